package lookup

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A Resolver turns written types into types. Its zero value is silent, and is what completes classes. A file's
// attribution resolves the same text again with an Info, so that every error comes from the file that has it.
type Resolver struct {
	// Info, if set, receives the meanings and the errors.
	Info *info.Info
	// Annotations, if set, is given the type annotations that are met.
	Annotations func(env *Env, list []*syntax.Annotation)
	// Supers, if set, stands in for Class.Supers while that is being worked out.
	Supers func(*types.Class) *types.Supers
	// Methods, if set, spares searching a class for one name twice.
	Methods MethodCache
	// TypeNames, if set, does the same for simple type names.
	TypeNames TypeCache
	// Absences counts the classes that it has met and that surely do not exist, and Assumptions the names that it has
	// bound though something missing may shadow them.
	Absences, Assumptions int

	suspicions
	inBound bool
}

// Forget empties the caches.
func (r *Resolver) Forget() {
	clear(r.Methods)
	clear(r.TypeNames)
	r.slips = nil
}

// Type resolves a type. The result is never nil.
func (r *Resolver) Type(env *Env, e syntax.Expr) types.Type {
	t := r.resolve(env, e)
	if r.Info != nil {
		r.Info.SetType(e.ID(), t)
	}
	return t
}

// Types resolves each of a list.
func (r *Resolver) Types(env *Env, list []syntax.Expr) []types.Type {
	if len(list) == 0 {
		return nil
	}
	resolved := make([]types.Type, len(list))
	for i, e := range list {
		resolved[i] = r.Type(env, e)
	}
	return resolved
}

// Reference resolves a type that must not be primitive.
func (r *Resolver) Reference(env *Env, e syntax.Expr) types.Type {
	t := r.Type(env, e)
	if types.IsPrimitive(t) {
		r.errorf(e, "type.found.req", "%s is not a reference type, which is needed here", t)
		return types.Invalid
	}
	return t
}

func (r *Resolver) resolve(env *Env, e syntax.Expr) types.Type {
	switch e := e.(type) {
	case *syntax.PrimitiveType:
		return types.PrimitiveOf(e.Kind)
	case *syntax.Ident, *syntax.Select:
		return r.named(env, e, false).Type
	case *syntax.GenericType:
		return r.generic(env, e).Type
	case *syntax.AnnotatedType:
		r.annotate(env, e.Annotations)
		return r.Type(env, e.Type)
	case *syntax.ArrayType:
		r.annotate(env, e.Annotations)
		elem := r.Type(env, e.Elem)
		if elem == types.Void {
			r.errorf(e.Elem, "void.not.allowed.here", "there are no arrays of void")
			elem = types.Invalid
		}
		return types.ArrayOf(elem)
	case *syntax.WildcardType:
		if e.Bound == nil {
			return types.Unbounded
		}
		return &types.Wildcard{Bound: r.Reference(env, e.Bound), Super: e.Super}
	case *syntax.IntersectionType:
		return Intersection(r.Types(env, e.Types))
	case *syntax.BadExpr, *syntax.VarType:
		return types.Invalid
	}
	r.errorf(e, "illegal.start.of.type", "a type is needed here")
	return types.Invalid
}

// Intersection joins written bounds, and leaves out any that cannot be one.
func Intersection(parts []types.Type) types.Type {
	kept := parts[:0]
	for i, part := range parts {
		if _, ok := part.(*types.ClassType); ok || i == 0 && !types.IsPrimitive(part) || types.IsUnknown(part) {
			kept = append(kept, part)
		}
	}
	if len(kept) == 0 {
		return types.Invalid
	}
	return types.Intersect(kept)
}

func (r *Resolver) annotate(env *Env, list []*syntax.Annotation) {
	if r.Annotations != nil && len(list) > 0 {
		r.Annotations(env, list)
	}
}

// Meaning is what a name that is no expression stands for: a package, or else a type.
type Meaning struct {
	Package *types.Package
	Type    types.Type
	// outer is the type of which a class was named as a member, or nil.
	outer *types.ClassType
}

// named resolves a type name or, if it may be a package, a qualifier (JLS 6.5.4, 6.5.5).
func (r *Resolver) named(env *Env, e syntax.Expr, mayBePackage bool) Meaning {
	var m Meaning
	switch e := e.(type) {
	case *syntax.Ident:
		return r.Simple(env, e, mayBePackage)
	case *syntax.Select:
		m = r.Qualified(env, r.named(env, e.X, true), e, mayBePackage)
	case *syntax.AnnotatedType:
		r.annotate(env, e.Annotations)
		m = r.named(env, e.Type, false)
	case *syntax.GenericType:
		m = r.generic(env, e)
	default:
		return Meaning{Type: r.Type(env, e)}
	}
	if r.Info != nil && m.Type != nil {
		r.Info.SetType(e.ID(), m.Type)
	}
	return m
}

// Simple resolves an identifier as a type or, failing that and if allowed, as a package.
func (r *Resolver) Simple(env *Env, id *syntax.Ident, mayBePackage bool) Meaning {
	if id.Name == 0 {
		return Meaning{Type: types.Invalid}
	}
	if r.Info != nil {
		r.Info.SetScope(id.Span(), env)
	}
	var found Found
	s := r.typeSearch(env, id.Name)
	s.simpleType(env, &found)
	if mayBePackage && !found.Exists() && found.Missing == nil && (found.Problem != Inaccessible || !isCapitalized(id.Name)) {
		pkg := env.File.Package.Universe.Unnamed().Sub(id.Name)
		if r.Info != nil {
			r.Info.SetSymbol(id.Number, pkg)
		}
		return Meaning{Package: pkg}
	}
	var outer *types.ClassType
	if c, ok := found.Symbol.(*types.Class); ok && c.Is(types.Local) {
		outer = c.Outer.Type()
	} else if found.Site != nil {
		outer = found.Site.Type()
	}
	return r.accept(env, &found, id, id, outer, nil)
}

// Qualified resolves the last name of e, given what the rest means.
func (r *Resolver) Qualified(env *Env, owner Meaning, e *syntax.Select, mayBePackage bool) Meaning {
	id := &e.Name
	if id.Name == 0 {
		return Meaning{Type: types.Invalid}
	}
	if pkg := owner.Package; pkg != nil {
		found := r.PackageMember(env, pkg, id.Name)
		c, _ := found.Symbol.(*types.Class)
		switch {
		case c == nil && mayBePackage:
			pkg = pkg.Sub(id.Name)
			if r.Info != nil {
				r.Info.SetSymbol(id.Number, pkg)
			}
			return Meaning{Package: pkg}
		case c == nil:
			r.missingFromPackage(env, pkg, e)
			return Meaning{Type: missingClass(e)}
		case r.Info != nil && env.File.Hidden(c) != "":
			r.errorf(e.X, "package.not.visible", "package %s is not visible: %s", pkg.Path, env.File.Hidden(c))
		}
		return r.accept(env, &found, e, id, nil, nil)
	}
	switch t := owner.Type.(type) {
	case *types.ClassType:
		found := r.MemberType(env, t.Sym, id.Name)
		if c, ok := found.Symbol.(*types.Class); ok && !c.Is(types.Inner) && isGeneric(e.X) {
			r.errorf(e.X, "cant.select.static.class.from.param.type", "%s is static, so %s takes no type arguments here", c.Name, t.Sym.Name)
		}
		return r.accept(env, &found, e, id, t, t.Sym)
	case *types.TypeVar:
		switch bound := r.writtenBound(env, t, e).(type) {
		case *types.ClassType, *types.Unknown:
			return r.Qualified(env, Meaning{Type: bound}, e, false)
		}
		r.errorf(e, "type.var.cant.be.deref", "%s is a type variable, and has no member classes", t)
	case *types.Unknown:
		if t.Name != "" {
			r.unbound(id)
			return Meaning{Type: &types.Unknown{Name: t.Name + "$" + id.Name.String()}}
		}
	default:
		r.errorf(e, "cant.deref", "%s has no member classes", t)
	}
	r.unbound(id)
	return Meaning{Type: types.Invalid}
}

// writtenBound returns the bound of a type parameter that has the member class that e names, or else the first, or nil.
// javac lets those be named through the parameter. The bounds may not be worked out yet, so this reads them afresh.
func (r *Resolver) writtenBound(env *Env, v *types.TypeVar, e *syntax.Select) types.Type {
	decl, ok := v.Node.(*syntax.TypeParam)
	if !ok || len(decl.Bounds) == 0 || r.inBound {
		return nil
	}
	silent := Resolver{Supers: r.Supers, inBound: true}
	bounds := silent.Types(env, decl.Bounds)
	chosen := bounds[0]
	var first types.Symbol
	for _, bound := range bounds {
		class, ok := bound.(*types.ClassType)
		if !ok {
			continue
		}
		if member := silent.MemberType(env, class.Sym, e.Name.Name).Symbol; first == nil && member != nil {
			chosen, first = bound, member
		} else if member != nil && member != first {
			r.errorf(e, "ref.ambiguous", "%s is ambiguous: both %s and %s have one", e.Name.Name, chosen, bound)
		}
	}
	return chosen
}

func isGeneric(e syntax.Expr) bool {
	_, ok := e.(*syntax.GenericType)
	return ok
}

// accept records and reports the outcome of looking a type up. Within is the class that was searched, or nil.
func (r *Resolver) accept(env *Env, found *Found, at syntax.Node, id *syntax.Ident, outer *types.ClassType, within *types.Class) Meaning {
	m := Meaning{Type: types.Invalid, outer: outer}
	if found.Missing != nil {
		m.Type = found.Missing
	}
	if found.Assumed {
		r.Assumptions++
	} else if found.Problem == Absent || found.Refuted {
		r.Absences++
	}
	if found.Problem != Ambiguous {
		switch s := found.Symbol.(type) {
		case *types.TypeVar:
			if found.Problem == None {
				m.Type = s
			}
		case *types.Class:
			if s.Caution == types.Internal && r.Info != nil {
				r.Info.UsesInternal = true
				r.Info.Meet(info.Discouraged)
			}
			if m.Type = s.Raw(); s.Generic() && len(s.TypeParams) == 0 {
				m.Type = types.Instance(outer, s, nil)
			}
		}
	}
	if r.Info != nil {
		r.Info.SetType(id.Number, m.Type)
		if found.Problem == None && !found.Assumed {
			r.Info.SetSymbol(id.Number, found.Symbol)
		} else {
			r.Record(env, *found, Use{At: at, Name: id, What: "class", Within: within})
		}
	}
	return m
}

// Member resolves the class of "outer.new Name<Args>()", which is a member of the outer instance's type.
func (r *Resolver) Member(env *Env, outer *types.ClassType, e syntax.Expr) Meaning {
	var m Meaning
	switch e := e.(type) {
	case *syntax.Ident:
		if outer == nil {
			// Nothing in scope tells what a member of an unknown class is, so the name is no suspect.
			r.unbound(e)
			m.Type = types.Invalid
			break
		}
		found := r.MemberType(env, outer.Sym, e.Name)
		return r.accept(env, &found, e, e, outer, outer.Sym)
	case *syntax.AnnotatedType:
		r.annotate(env, e.Annotations)
		m = r.Member(env, outer, e.Type)
	case *syntax.GenericType:
		m = r.apply(env, r.Member(env, outer, e.Type), e)
	default:
		m = r.named(env, e, false)
	}
	r.Info.SetType(e.ID(), m.Type)
	return m
}

// Instantiated resolves the type after "new". For a diamond it gives the raw class; see Meaning.Outer.
func (r *Resolver) Instantiated(env *Env, e syntax.Expr) Meaning { return r.named(env, e, false) }

// Outer returns the type of which a class was named as a member, or nil.
func (m Meaning) Outer() *types.ClassType { return m.outer }

func (r *Resolver) generic(env *Env, e *syntax.GenericType) Meaning {
	return r.apply(env, r.named(env, e.Type, false), e)
}

// apply gives a class its type arguments (JLS 4.5).
func (r *Resolver) apply(env *Env, m Meaning, e *syntax.GenericType) Meaning {
	if len(e.Args) == 0 {
		return m
	}
	args := make([]types.Type, len(e.Args))
	for i, arg := range e.Args {
		args[i] = r.Reference(env, arg)
	}
	raw, ok := m.Type.(*types.ClassType)
	switch {
	case types.IsUnknown(m.Type):
		m.Type = m.Type.(*types.Unknown).With(args)
		return m
	case !ok:
		r.errorf(e.Type, "type.found.req", "%s is not a class, and takes no type arguments", m.Type)
	case len(raw.Sym.TypeParams) == 0:
		r.errorf(e, "type.doesnt.take.params", "%s takes no type arguments", raw.Sym)
	case len(raw.Sym.TypeParams) != len(args):
		r.errorf(e, "wrong.number.type.args", "%s takes %d type arguments, not %d", raw.Sym, len(raw.Sym.TypeParams), len(args))
	default:
		if raw.Sym.Caution == types.MayHoldWeakly && r.Info != nil {
			r.Info.Notable = append(r.Info.Notable, e)
		}
		m.Type = types.Instance(m.outer, raw.Sym, args)
		return m
	}
	return Meaning{Type: types.Invalid}
}
