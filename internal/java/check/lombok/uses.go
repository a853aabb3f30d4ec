package lombok

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Use is a use of a written member by the code that an annotation generates.
type Use struct {
	// Span is the text inside a string that names the member or, unless the use is Spelled, the annotation's name.
	source.Span
	Spelled bool
	Symbol  types.Symbol
}

type uses struct {
	*class
	found []Use
}

// Uses lists those of the annotations on a class from source, and on its members.
func (g *Generator) Uses(symbol *types.Class) []Use {
	u := &uses{class: g.class(symbol, symbol.Members())}
	u.objectMethod("EqualsAndHashCode", "replaces", "equalsandhashcode", types.Transient)
	u.objectMethod("ToString", "name", "tostring", 0)
	for _, m := range u.members.Methods {
		if !m.Is(types.Implicit) {
			u.spelled(on(&m.Entity, "Synchronized", "Locked", "Locked$Read", "Locked$Write"), "value", u.fieldNamed)
		}
	}
	for _, b := range u.builders() {
		u.builder(b)
	}
	return u.found
}

// CleanupUse returns the call that @Cleanup adds for a local variable of a type, if a string names its method.
func CleanupUse(file *syntax.File, local *syntax.VarDecl, t types.Type) []Use {
	var u uses
	u.spelled(find(file, &local.Modifiers, "Cleanup"), "value", func(name names.Name) types.Symbol {
		return methodIn(types.SuperClasses(t), name, 0)
	})
	return u.found
}

func methodIn(classes []*types.Class, name names.Name, params int) types.Symbol {
	for _, c := range classes {
		for _, m := range c.Named(name) {
			if len(m.Params) == params {
				return m
			}
		}
	}
	return nil
}

func (u *uses) fieldNamed(name names.Name) types.Symbol {
	for _, c := range u.Ancestors() {
		if field := c.Field(name); field != nil {
			return field
		}
	}
	return nil
}

// spelled adds the members that the strings of an element name.
func (u *uses) spelled(a *annotation, element string, lookUp func(names.Name) types.Symbol) {
	for _, value := range a.values(element) {
		if literal, ok := value.(*syntax.Literal); ok && literal.Kind == syntax.StringLit && literal.End-literal.Start > 2 {
			inside := source.Span{Start: literal.Start + 1, End: literal.End - 1}
			if s := lookUp(names.Of(a.file.Text().Slice(inside))); s != nil {
				u.found = append(u.found, Use{inside, true, s})
			}
		}
	}
}

func (u *uses) implied(a *annotation, s types.Symbol) {
	if s != nil && !s.Base().Is(types.Implicit) {
		u.found = append(u.found, Use{Span: a.origin().NameSpan, Symbol: s})
	}
}

// objectMethod adds what a generated equals or toString reads. A method that is included stands in for the field
// that an element of its annotation names, or else for that of its own name.
func (u *uses) objectMethod(kind, replacing, configKey string, skipped types.Flags) {
	a := u.annotation(kind)
	u.spelled(a, "of", u.fieldNamed)
	u.spelled(a, "exclude", u.fieldNamed)
	if a == nil {
		a = u.annotation("Data", "Value")
	}
	if a == nil || !slices.ContainsFunc(u.members.Methods, func(m *types.Method) bool {
		return m.Is(types.Implicit) && m.Name.String() == map[string]string{"EqualsAndHashCode": "equals", "ToString": "toString"}[kind]
	}) {
		return
	}
	excluded := a.texts("exclude")
	for _, m := range u.members.Methods {
		if include := on(&m.Entity, kind+"$Include"); include != nil && !m.Is(types.Implicit) {
			u.implied(a, m)
			u.spelled(include, replacing, u.fieldNamed)
			excluded = append(excluded, include.text(replacing, m.Name.String()))
		}
	}
	listed := a.values("of") != nil || a.flag("onlyExplicitlyIncluded", u.config.flag(configKey+".onlyexplicitlyincluded", false))
	direct := a.flag("doNotUseGetters", u.config.flag(configKey+".donotusegetters", false))
	usual := u.fields()
	for _, f := range u.members.Fields {
		name := f.Name.String()
		asked := on(&f.Entity, kind+"$Include") != nil || slices.Contains(a.texts("of"), name)
		if !asked && (listed || f.Is(skipped) || !slices.Contains(usual, f) || slices.Contains(excluded, name) || on(&f.Entity, kind+"$Exclude") != nil) {
			continue
		}
		if getter := u.writtenGetter(f); getter != nil && !direct {
			u.implied(a, getter)
		} else {
			u.implied(a, f)
		}
	}
	if kind == "EqualsAndHashCode" {
		u.implied(a, methodIn([]*types.Class{u.Class}, names.Of("canEqual"), 1))
	}
}

func (u *uses) writtenGetter(f *types.Var) *types.Method {
	for _, name := range u.style(f).spellings("get", f.Name.String(), f.Type == types.Boolean) {
		for _, m := range u.members.Methods {
			if len(m.Params) == 0 && !m.Is(types.Static|types.Implicit) && strings.EqualFold(name, m.Name.String()) {
				return m
			}
		}
	}
	return nil
}

// builder adds what build() and toBuilder() use of a builder that is partly written by hand.
func (u *uses) builder(b builder) {
	built := u.MemberClass(b.name)
	for _, p := range u.properties(b) {
		via := on(&p.origin, "Builder$ObtainVia")
		u.spelled(via, "field", u.fieldNamed)
		u.spelled(via, "method", func(name names.Name) types.Symbol {
			if via.flag("isStatic", false) {
				return methodIn(u.Ancestors(), name, 1)
			}
			return methodIn(u.Ancestors(), name, 0)
		})
		copies := b.flag("toBuilder", false)
		if copies && b.method != nil && via == nil {
			u.implied(b.annotation, u.fieldNamed(p.name))
		}
		if built == nil {
			continue
		}
		if field := built.Field(p.name); field != nil {
			u.implied(b.annotation, field)
		}
		if copies {
			u.implied(b.annotation, methodIn([]*types.Class{built}, names.Of(accessors{}.join(b.text("setterPrefix", ""), p.name.String())), 1))
		}
	}
}

// Delegated returns the methods that m calls, if @Delegate has generated it.
func Delegated(m *types.Method) (called []*types.Method) {
	if !m.Is(types.Implicit) || on(&m.Entity, "Delegate") == nil {
		return nil
	}
	var delegate types.Type
	for _, f := range m.Owner.Members().Fields {
		if f.Node == m.Node {
			delegate = f.Type
		}
	}
	for _, getter := range m.Owner.Members().Methods {
		if getter.Node == m.Node && !getter.Is(types.Implicit) {
			delegate = getter.Result
		}
	}
	for _, c := range types.SuperClasses(delegate) {
		for _, other := range c.Named(m.Name) {
			if signature := types.SignatureIn(delegate, other); m.SameErasure(&signature) {
				called = append(called, other)
			}
		}
	}
	return called
}
