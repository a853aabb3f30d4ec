package compose

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Class returns the shortest name that means c in a scope of the draft's file, and imports what that needs.
func (d *Draft) Class(env *lookup.Env, c *types.Class) string {
	meant := env.FindType(c.Name)
	switch name := c.Name.String(); {
	case meant == c || c.Is(types.Local) || c.Outer != nil && c.Outer.Is(types.Anonymous|types.Implicit):
		return name
	case c.Outer != nil:
		return d.Class(env, c.Outer) + "." + name
	case meant == nil && c.Package.Path != "" && d.Import(c.QualifiedName()):
		return name
	}
	return c.QualifiedName()
}

// Named is Class for a top-level class that is given by its qualified name, such as "java.util.Objects".
func (d *Draft) Named(env *lookup.Env, qualified string) string {
	if c := env.File.Package.Universe.TopLevel(qualified); c != nil {
		return d.Class(env, c)
	}
	return qualified
}

// Import adds a single-type import, unless the file has it. It reports false if another import has that simple name.
func (d *Draft) Import(qualified string) bool {
	simple := qualified[strings.LastIndexByte(qualified, '.'):]
	for _, imp := range d.allImports() {
		if strings.HasSuffix(imp.Name, simple) {
			return imp.Name == qualified
		}
	}
	d.imports = append(d.imports, lookup.NewImport{Name: qualified})
	return true
}

// ImportStatic adds a single static import, unless the file has it.
func (d *Draft) ImportStatic(owner *types.Class, name names.Name) {
	d.AddImport(lookup.NewImport{Name: owner.QualifiedName() + "." + name.String(), Static: true})
}

// AddImport adds a single import of either sort, unless the file has it.
func (d *Draft) AddImport(imp lookup.NewImport) {
	if !slices.Contains(d.allImports(), imp) {
		d.imports = append(d.imports, imp)
	}
}

func (d *Draft) allImports() []lookup.NewImport {
	all := slices.Clone(d.imports)
	for _, imp := range d.File.Imports {
		if !imp.OnDemand && !imp.Module {
			all = append(all, lookup.NewImport{Name: syntax.Dotted(imp.Name), Static: imp.Static})
		}
	}
	return all
}

// Type writes a type for a scope of the draft's file, and imports what it names. If the type may be one that cannot
// be written there, pass it through Writable first.
func (d *Draft) Type(env *lookup.Env, t types.Type) string {
	switch t := types.Follow(t).(type) {
	case *types.ClassType:
		var name string
		if outer := t.Outer(); outer != nil && !t.Sym.Is(types.Local) && !isImplied(env, t.Sym, outer) {
			name = d.Type(env, outer) + "." + t.Sym.Name.String()
		} else {
			name = d.Class(env, t.Sym)
		}
		if len(t.Args) > 0 {
			name += "<" + d.Types(env, t.Args, ", ") + ">"
		}
		return name
	case *types.Array:
		return d.Type(env, t.Elem) + "[]"
	case *types.Wildcard:
		if t.Super {
			return "? super " + d.Type(env, t.Bound)
		} else if t.Bound != nil && !types.IsClass(t.Bound, types.ObjectClass) {
			return "? extends " + d.Type(env, t.Bound)
		}
		return "?"
	case *types.Intersection:
		return d.Types(env, t.Parts, " & ")
	case *types.Unknown:
		return d.missing(env, t)
	default:
		return t.String()
	}
}

// isImplied reports whether the simple name of an inner class has a given enclosing type in a scope.
func isImplied(env *lookup.Env, inner *types.Class, outer *types.ClassType) bool {
	found := new(lookup.Resolver).SimpleType(env, inner.Name)
	if found.Symbol != inner || found.Site == nil || found.Problem != lookup.None {
		return false
	}
	implied := types.AsSuper(found.Site.Type(), inner.Outer)
	return implied != nil && types.Identical(implied, outer)
}

// missing writes a class that is known only by name.
func (d *Draft) missing(env *lookup.Env, t *types.Unknown) string {
	if t.Name == "" {
		return d.Type(env, env.File.Package.Universe.Object())
	}
	top, _, _ := strings.Cut(t.Name, "$")
	name := strings.ReplaceAll(t.Name, "$", ".")
	if dot := strings.LastIndexByte(top, '.'); dot >= 0 && env.FindType(names.Of(top[dot+1:])) == nil && d.Import(top) {
		name = name[dot+1:]
	}
	if len(t.Args) > 0 {
		name += "<" + d.Types(env, t.Args, ", ") + ">"
	}
	return name
}

// Types writes several types with a separator between them.
func (d *Draft) Types(env *lookup.Env, list []types.Type, separator string) string {
	texts := make([]string, len(list))
	for i, t := range list {
		texts[i] = d.Type(env, t)
	}
	return strings.Join(texts, separator)
}

// TypeParams writes "<T extends B, U>", or "" for none.
func (d *Draft) TypeParams(env *lookup.Env, params []*types.TypeVar) string {
	if len(params) == 0 {
		return ""
	}
	texts := make([]string, len(params))
	for i, p := range params {
		if texts[i] = p.Name.String(); !types.IsClass(p.Bound(), types.ObjectClass) {
			texts[i] += " extends " + d.Type(env, p.Bound())
		}
	}
	return "<" + strings.Join(texts, ", ") + ">"
}

// Writable returns the nearest supertype of t that a declaration in a scope can have, and whether that is t itself.
// It has no captured, anonymous, inaccessible or intersection type in it, and no type variable that is out of scope.
func Writable(env *lookup.Env, t types.Type) (_ types.Type, exact bool) {
	w := widener{env: env, exact: true}
	return w.widen(t), w.exact
}

type widener struct {
	env   *lookup.Env
	exact bool
}

func (w *widener) widen(t types.Type) types.Type {
	t = types.Follow(t)
	if projected := types.Project(t); projected != t && projected != nil {
		t, w.exact = projected, false
	}
	switch t := t.(type) {
	case *types.Primitive:
		return t
	case *types.Unknown:
		w.exact = w.exact && t.Name != ""
		return t
	case *types.Array:
		return types.ArrayOf(w.widen(t.Elem))
	case *types.TypeVar:
		if found := new(lookup.Resolver).SimpleType(w.env, t.Name); found.Symbol == t && found.Problem == lookup.None {
			return t
		}
		w.exact = false
		return w.widen(types.Erasure(t))
	case *types.Intersection:
		w.exact = false
		if types.IsClass(t.Parts[0], types.ObjectClass) {
			return w.widen(t.Parts[1])
		}
		return w.widen(t.Parts[0])
	case *types.ClassType:
		return w.widenClass(t)
	}
	w.exact = false
	return w.env.File.Package.Universe.Object()
}

func (w *widener) widenClass(t *types.ClassType) types.Type {
	if !CanName(w.env, t.Sym) {
		w.exact = false
		supers := t.Sym.Supers().Classes
		if len(supers) == 0 {
			return types.Invalid
		}
		super := supers[0]
		if super.Known == types.ObjectClass && len(supers) > 1 {
			super = supers[1]
		}
		return w.widen(types.AsSuper(t, super))
	}
	args := slices.Clone(t.Args)
	for i, arg := range args {
		wildcard, isWildcard := types.Follow(arg).(*types.Wildcard)
		if isWildcard && wildcard.Bound == nil {
			continue
		} else if isWildcard {
			arg = wildcard.Bound
		}
		if wider, exact := Writable(w.env, arg); !exact {
			if args[i], w.exact = types.Unbounded, false; !isWildcard || !wildcard.Super {
				args[i] = &types.Wildcard{Bound: wider}
			}
		}
	}
	outer := t.Outer()
	if outer != nil && !t.Sym.Is(types.Local) {
		if wider, ok := w.widen(outer).(*types.ClassType); ok && wider.Sym == outer.Sym {
			outer = wider
		}
	}
	return types.Instance(outer, t.Sym, args)
}

// CanName reports whether code in a scope may name a class, given any import that it needs.
func CanName(env *lookup.Env, c *types.Class) bool {
	switch {
	case c == nil || c.Is(types.Anonymous|types.Implicit):
		return false
	case env.FindType(c.Name) == c:
		return true
	case c.Is(types.Local) || env.File.Hidden(c) != "" || !new(lookup.Resolver).ClassAccessible(env, c):
		return false
	case c.Outer != nil:
		return CanName(env, c.Outer)
	}
	return c.Package.Path != ""
}

// RemoveImports deletes some of the file's imports, and the blank line after a group that is left empty.
func (d *Draft) RemoveImports(imports []*syntax.Import) {
	src := d.File.Source
	for i := 0; i < len(imports); i++ {
		run := imports[i].Span()
		for ; i+1 < len(imports) && strings.TrimSpace(src.Text[run.End:imports[i+1].Start]) == "" && src.Line(imports[i+1].Start) <= src.Line(run.End)+1; i++ {
			run.End = imports[i+1].End
		}
		d.Delete(run)
	}
}
