// Package present presents Java's symbols and attributed files in the vocabulary of package sema.
package present

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Each of these wraps one pointer, so it becomes a sema.Symbol without an allocation, and equal symbols compare equal.
type (
	class     struct{ it *types.Class }
	method    struct{ it *types.Method }
	variable  struct{ it *types.Var }
	typeParam struct{ it *types.TypeVar }
	label     struct{ it *types.Label }
)

// Symbol returns the sema.Symbol of a Java symbol, and nil for nil.
func Symbol(s types.Symbol) sema.Symbol {
	switch s := s.(type) {
	case *types.Class:
		return classSymbol(s)
	case *types.Method:
		return method{s}
	case *types.Var:
		return variable{s}
	case *types.TypeVar:
		return typeParam{s}
	case *types.Label:
		return label{s}
	case *types.Package:
		return pkg{s}
	}
	return nil
}

// Unwrap is the inverse of Symbol. It returns nil for a module, and for a symbol of another language.
func Unwrap(s sema.Symbol) types.Symbol {
	switch s := s.(type) {
	case class:
		return s.it
	case method:
		return s.it
	case variable:
		return s.it
	case typeParam:
		return s.it
	case label:
		return s.it
	case pkg:
		return s.it
	}
	return nil
}

func classSymbol(c *types.Class) sema.Symbol {
	if c == nil {
		return nil
	}
	return class{c}
}

// Symbols applies Symbol to a list.
func Symbols[S types.Symbol](list []S) []sema.Symbol {
	symbols := make([]sema.Symbol, len(list))
	for i, s := range list {
		symbols[i] = Symbol(s)
	}
	return symbols
}

var flagTraits = [...]struct {
	flag  types.Flags
	trait sema.Traits
}{
	{types.Static, sema.Static}, {types.Abstract, sema.Abstract}, {types.Deprecated, sema.Deprecated},
	{types.Private, sema.Private}, {types.Implicit, sema.Implicit},
	{types.Public, sema.Public}, {types.Protected, sema.Protected},
}

func traitsOf(e *types.Entity, global, hasAccess bool) (traits sema.Traits) {
	for _, pair := range flagTraits {
		if e.Is(pair.flag) {
			traits |= pair.trait
		}
	}
	if e.Flags&types.Access == 0 && hasAccess {
		traits |= sema.PackagePrivate
	}
	if !global {
		traits |= sema.Local
	}
	return traits
}

func declarationOf(e *types.Entity) sema.Declaration {
	d := sema.Declaration{Location: e.Location(), Extent: e.NameSpan}
	if e.File != nil && e.Node != nil && e.Node.Span().Encloses(e.NameSpan) {
		d.Extent = e.Node.Span()
		if _, isVar := e.Node.(*syntax.VarDecl); isVar && strings.HasPrefix(d.File.Text[d.Extent.End:], ";") {
			d.Extent.End++
		}
	}
	return d
}

// symbolOfType returns the declaration of a type or of its elements, or nil.
func symbolOfType(t types.Type) sema.Symbol {
	switch t := t.(type) {
	case *types.Array:
		return symbolOfType(t.Elem)
	case *types.TypeVar:
		if t.Owner != nil {
			return typeParam{t}
		}
	}
	return classSymbol(types.ClassOf(t))
}

// typeText is "" for a type of which nothing is known.
func typeText(t types.Type) string {
	if unknown, ok := t.(*types.Unknown); t == nil || ok && unknown.Name == "" {
		return ""
	}
	return t.String()
}

func (c class) Name() string { return c.it.Name.String() }
func (c class) Traits() sema.Traits {
	return traitsOf(&c.it.Entity, isGlobal(c.it), !c.it.Is(types.Local))
}
func (c class) Declaration() sema.Declaration { return declarationOf(&c.it.Entity) }
func (c class) Type() string                  { return "" }
func (c class) ErasedType() string            { return "" }
func (c class) TypeSymbol() sema.Symbol       { return nil }
func (c class) Doc() string                   { return docOf(&c.it.Entity) }
func (c class) Supers() []sema.Symbol         { return Symbols(directSupers(c.it)) }

func (c class) Kind() sema.Kind {
	switch {
	case c.it.Is(types.Annotation):
		return sema.Annotation
	case c.it.Is(types.Interface):
		return sema.Interface
	case c.it.Is(types.Enum) && !c.it.Is(types.Anonymous):
		return sema.Enum
	case c.it.Is(types.Record):
		return sema.Record
	}
	return sema.Class
}

func (c class) Owner() sema.Symbol {
	switch {
	case c.it.Method != nil && c.it.Is(types.Local):
		return method{c.it.Method}
	case c.it.Outer != nil:
		return class{c.it.Outer}
	case c.it.Package.Path == "":
		return nil
	}
	return pkg{c.it.Package}
}

// directSupers leaves Object out where it is not really the superclass.
func directSupers(c *types.Class) []*types.Class {
	supers := c.Supers().Classes
	if len(supers) > 0 && (c.Is(types.Interface) || types.IsUnknown(c.Header().Super)) {
		return supers[1:]
	}
	return supers
}

func (c class) Members() []sema.Symbol {
	declared := c.it.Members()
	members := slices.Concat(Symbols(declared.Fields), Symbols(declared.Methods), Symbols(c.it.MemberClasses()))
	if c.it.File == nil {
		members = append(Symbols(declared.Components), members...)
		return slices.DeleteFunc(members, func(s sema.Symbol) bool {
			return s.Traits()&sema.Private != 0 && s.Kind() != sema.RecordComponent
		})
	}
	slices.SortStableFunc(members, func(a, b sema.Symbol) int { return int(a.Declaration().Start - b.Declaration().Start) })
	return members
}

func (m method) Traits() sema.Traits           { return traitsOf(&m.it.Entity, isGlobal(m.it.Owner), true) }
func (m method) Owner() sema.Symbol            { return classSymbol(m.it.Owner) }
func (m method) Declaration() sema.Declaration { return declarationOf(&m.it.Entity) }
func (m method) ErasedType() string            { return "" }
func (m method) TypeSymbol() sema.Symbol       { return symbolOfType(m.it.Result) }
func (m method) Doc() string                   { return docOf(&m.it.Entity) }
func (m method) Members() []sema.Symbol        { return nil }

func (m method) Name() string {
	if m.it.IsConstructor() {
		return m.it.Owner.Name.String()
	}
	return m.it.Name.String()
}

func (m method) Kind() sema.Kind {
	if m.it.IsConstructor() {
		return sema.Constructor
	}
	return sema.Method
}

func (m method) Type() string {
	params := "(" + types.Join(m.it.Params, ", ") + ")"
	if m.it.IsConstructor() {
		return params
	}
	return params + " -> " + m.it.Result.String()
}

func (m method) Supers() []sema.Symbol {
	if m.it.Owner == nil {
		return nil
	}
	return Symbols(m.it.Overridden())
}

func (v variable) Name() string                  { return v.it.Name.String() }
func (v variable) Declaration() sema.Declaration { return declarationOf(&v.it.Entity) }
func (v variable) Type() string                  { return typeText(v.it.Type) }
func (v variable) TypeSymbol() sema.Symbol       { return symbolOfType(v.it.Type) }
func (v variable) Members() []sema.Symbol        { return nil }
func (v variable) Supers() []sema.Symbol         { return nil }

func (v variable) Kind() sema.Kind {
	switch {
	case v.it.Kind == types.Parameter:
		return sema.Parameter
	case v.it.Kind != types.Field:
		return sema.Variable
	case v.it.Is(types.Enum):
		return sema.EnumConstant
	case v.it.Is(types.Record):
		return sema.RecordComponent
	}
	return sema.Field
}

func (v variable) Traits() sema.Traits {
	traits := traitsOf(&v.it.Entity, v.it.Kind == types.Field && isGlobal(v.it.Owner), v.it.Kind == types.Field)
	if v.it.Is(types.Final) {
		traits |= sema.ReadOnly
	}
	if decl, ok := v.it.Node.(*syntax.VarDecl); ok {
		if _, isVar := decl.Type.(*syntax.VarType); isVar || decl.Type == nil {
			traits |= sema.Inferred
		}
	}
	return traits
}

func (v variable) Owner() sema.Symbol {
	if v.it.Method != nil {
		return method{v.it.Method}
	}
	return classSymbol(v.it.Owner)
}

func (v variable) Doc() string {
	if v.it.Kind != types.Field {
		return ""
	}
	return docOf(&v.it.Entity)
}

func (p typeParam) Name() string                  { return p.it.Name.String() }
func (p typeParam) Kind() sema.Kind               { return sema.TypeParam }
func (p typeParam) Traits() sema.Traits           { return sema.Local }
func (p typeParam) Owner() sema.Symbol            { return Symbol(p.it.Owner) }
func (p typeParam) Declaration() sema.Declaration { return declarationOf(&p.it.Entity) }
func (p typeParam) Type() string                  { return "" }
func (p typeParam) ErasedType() string            { return "" }
func (p typeParam) TypeSymbol() sema.Symbol       { return nil }
func (p typeParam) Doc() string                   { return "" }
func (p typeParam) Members() []sema.Symbol        { return nil }

func (p typeParam) Supers() []sema.Symbol {
	var supers []sema.Symbol
	for _, bound := range types.Components(p.it.Bound()) {
		if s := symbolOfType(bound); s != nil {
			supers = append(supers, s)
		}
	}
	return supers
}

func (l label) Name() string                  { return l.it.Name.String() }
func (l label) Kind() sema.Kind               { return sema.Label }
func (l label) Traits() sema.Traits           { return sema.Local }
func (l label) Owner() sema.Symbol            { return nil }
func (l label) Declaration() sema.Declaration { return declarationOf(&l.it.Entity) }
func (l label) Type() string                  { return "" }
func (l label) ErasedType() string            { return "" }
func (l label) TypeSymbol() sema.Symbol       { return nil }
func (l label) Doc() string                   { return "" }
func (l label) Members() []sema.Symbol        { return nil }
func (l label) Supers() []sema.Symbol         { return nil }
