package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (c *checker) typeList(list []syntax.Expr) {
	for _, e := range list {
		c.typ(e)
	}
}

// lenientTypes checks supertypes, bounds, thrown types or the type arguments of a call.
func (c *checker) lenientTypes(list ...syntax.Expr) {
	c.scopesUnchecked = true
	c.typeList(list)
	c.scopesUnchecked = false
}

// typ checks a type as written. It may be nil.
func (c *checker) typ(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Ident:
		c.use(e, e)
	case *syntax.Select:
		c.typeName(e)
		if class := c.classNamed(e); class != nil && len(class.TypeParams) > 0 && hasArguments(e.X) && class.Is(types.Inner) {
			c.missingArguments(e, class)
		}
	case *syntax.GenericType:
		c.parameterized(e)
	case *syntax.ArrayType:
		c.arrayType(e)
	case *syntax.WildcardType:
		c.typ(e.Bound)
	case *syntax.AnnotatedType:
		c.typeAnnotations(e.Annotations)
		c.typ(e.Type)
	case *syntax.UnionType:
		c.typeList(e.Types)
	case *syntax.IntersectionType:
		c.typeList(e.Types)
		c.intersection(e, e.Types)
	}
}

// rawInner checks the class of "outer.new Name()" (JLS 4.8).
func (c *checker) rawInner(e *syntax.New) {
	class := c.classNamed(e.Type)
	if class == nil || len(class.TypeParams) == 0 || !class.Is(types.Inner) || hasArguments(e.Type) {
		return
	}
	if outer := types.AsSuper(c.TypeOf(e.Outer), class.Outer); outer != nil && outer.Parameterized() {
		c.missingArguments(e.Type, class)
	}
}

func (c *checker) missingArguments(at syntax.Expr, inner *types.Class) {
	c.Errorf(at, "improperly.formed.type.param.missing", "%s needs type arguments, since the class around it has them", inner.Name)
}

// typeName checks the name of a class, to which type arguments may be applied.
func (c *checker) typeName(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.AnnotatedType:
		c.typeAnnotations(e.Annotations)
		c.typeName(e.Type)
	case *syntax.Select:
		c.typ(e.X)
		c.use(e, &e.Name)
		if v, ok := c.Referent(e.X).(*types.TypeVar); ok && c.inOwnSupertypes(v, e) {
			c.Errorf(e, "type.var.cant.be.deref", "%s is a type variable, and a supertype cannot name a class through it", v)
		}
		if !c.scopesUnchecked && c.isOnlyScoping(e) {
			c.annotatedScope(e.X)
		}
	default:
		c.typ(e)
	}
}

// inOwnSupertypes reports whether e is in the extends or implements clause of the class that declares v.
func (c *checker) inOwnSupertypes(v *types.TypeVar, e syntax.Expr) bool {
	if v.Owner != c.class || c.class.Decl() == nil {
		return false
	}
	decl := c.class.Decl()
	return decl.TypeParams[len(decl.TypeParams)-1].End <= e.Span().Start && e.Span().End <= decl.Lbrace && decl.Kind != syntax.RecordForm
}

// hasArguments reports whether any part of a class's name has type arguments.
func hasArguments(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Select:
		return hasArguments(e.X)
	case *syntax.AnnotatedType:
		return hasArguments(e.Type)
	}
	_, ok := e.(*syntax.GenericType)
	return ok
}

func unannotated(e syntax.Expr) syntax.Expr {
	if annotated, ok := e.(*syntax.AnnotatedType); ok {
		return annotated.Type
	}
	return e
}

// parameterized checks that a parameterized type is well-formed (JLS 4.5, 4.8).
func (c *checker) parameterized(e *syntax.GenericType) {
	c.typeName(e.Type)
	outer := c.inArguments
	c.inArguments = true
	c.typeList(e.Args)
	c.inArguments = outer
	t, ok := c.TypeOf(e).(*types.ClassType)
	if !ok || len(e.Args) == 0 || len(t.Args) != len(e.Args) {
		return
	}
	if t.Sym.Is(types.Inner) && t.Sym.Outer.Generic() && t.Outer() == nil {
		if !c.troubled(e) {
			c.Errorf(e, "improperly.formed.type.inner.raw.param", "%s cannot have type arguments, since the class around it has none here", t.Sym.Name)
		}
		return
	}
	for i, param := range t.Sym.TypeParams {
		if declared := param.Bound(); !types.IsClass(declared, types.ObjectClass) && !c.withinBound(t, i, declared) {
			d := c.Errorf(e.Args[i], "not.within.bounds", "%s does not fit the type parameter '%s extends %s' of %s", t.Args[i], param.Name, declared, t.Sym)
			related(d, param, "the type parameter is declared here")
			return
		}
	}
}

// withinBound reports whether a type argument fits its parameter. As in javac, a wildcard fits if some type could
// satisfy both it and the bound.
func (c *checker) withinBound(t *types.ClassType, i int, declared types.Type) bool {
	arg := t.Args[i]
	wildcard, isWildcard := arg.(*types.Wildcard)
	if isWildcard && wildcard.Bound == nil {
		return true
	}
	for _, part := range types.Components(declared) {
		var fits bool
		switch bound := (&types.Substitution{Site: t}).Apply(part).(type) {
		case *types.Wildcard:
			fits = c.fitsWildcard(arg, bound, (&types.Substitution{Site: types.Capture(t).(*types.ClassType)}).Apply(part))
		default:
			fits = isWildcard && c.couldMeet(wildcard, bound) || !isWildcard && types.Subtype(arg, bound).Possible()
		}
		if !fits {
			return types.Doubtful(t)
		}
	}
	return true
}

// fitsWildcard is for a parameter that is bounded by another, whose argument is a wildcard with the given capture.
func (c *checker) fitsWildcard(arg types.Type, bound *types.Wildcard, captured types.Type) bool {
	w, isWildcard := arg.(*types.Wildcard)
	switch {
	case !isWildcard:
		return bound.Super && types.Subtype(arg, bound.Bound).Possible()
	case w.Super:
		return bound.Super && types.Subtype(w.Bound, bound.Bound).Possible()
	case types.Glb([]types.Type{w.Bound, captured}) == nil && (bound.Super && types.ClassOf(w.Bound) != nil || isTypeVariable(w.Bound)):
		return false
	case bound.Super:
		return true
	case types.IsInterface(w.Bound) || isTypeVariable(w.Bound):
		return c.Universe.Castable(captured, w.Bound).Possible()
	}
	return types.Subtype(captured, types.Erasure(w.Bound)).Possible()
}

func (c *checker) couldMeet(w *types.Wildcard, bound types.Type) bool {
	// A type variable counts as a class, and nothing extends two unrelated classes.
	if !w.Super && isTypeVariable(bound) && types.Glb([]types.Type{w.Bound, bound}) == nil {
		return false
	}
	if class, ok := bound.(*types.ClassType); ok && !w.Super && isTypeVariable(w.Bound) && !class.Sym.Is(types.Interface) {
		return types.AsSuper(w.Bound, class.Sym) != nil && c.Universe.Castable(bound, w.Bound).Possible()
	}
	if isTypeVariable(w.Bound) || !w.Super {
		return c.Universe.Castable(bound, w.Bound).Possible()
	}
	if isTypeVariable(bound) {
		bound = types.Erasure(bound)
	}
	return types.Subtype(w.Bound, bound).Possible()
}

// typeParameters checks those of a class or method (JLS 4.4, 8.1.2).
func (c *checker) typeParameters(params []*syntax.TypeParam) {
	for i, p := range params {
		if j := slices.IndexFunc(params[:i], func(q *syntax.TypeParam) bool { return q.Name.Name == p.Name.Name }); j >= 0 && p.Name.Name != 0 {
			c.Errorf(&p.Name, "already.defined", "there is already a type parameter %s", p.Name.Name).
				Note(c.Location(params[j].Name.Span()), "it is first declared here")
		}
		c.annotationsOn(p.Annotations, onTypeParameter|onTypeUse, true)
		if boundsItself(params, i) {
			c.Errorf(p, "cyclic.inheritance", "the bound of %s leads back to %[1]s", p.Name.Name)
		} else if len(p.Bounds) > 0 {
			c.lenientTypes(p.Bounds...)
			c.intersection(p, p.Bounds)
		}
	}
}

// boundsItself reports whether a type parameter is the first of a cycle of bounds.
func boundsItself(params []*syntax.TypeParam, start int) bool {
	at := start
	for range params {
		if len(params[at].Bounds) == 0 {
			return false
		}
		bound, ok := unannotated(params[at].Bounds[0]).(*syntax.Ident)
		if !ok {
			return false
		}
		if at = slices.IndexFunc(params, func(p *syntax.TypeParam) bool { return p.Name.Name == bound.Name }); at <= start {
			return at == start
		}
	}
	return false
}

// intersection checks the bounds of a type parameter, or the types of a cast (JLS 4.4, 4.9, 15.16).
func (c *checker) intersection(at syntax.Node, parts []syntax.Expr) {
	var classes []types.Type
	switch first := c.TypeOf(parts[0]).(type) {
	case *types.TypeVar:
		if len(parts) > 1 {
			c.Errorf(parts[1], "type.var.may.not.be.followed.by.other.bounds", "no other bound can follow the type variable %s", first)
		}
		return
	case *types.Primitive, *types.Array:
		c.Errorf(parts[0], "type.found.req", "a bound must be a class, an interface or a type variable, which %s is not", first)
		return
	case *types.ClassType:
		if len(parts) == 1 {
			return
		}
		classes = append(classes, first)
	}
	for i, part := range parts[1:] {
		if t := c.superinterface(part, parts[:i+1]); t != nil {
			classes = append(classes, t)
		}
	}
	if len(classes) == len(parts) && c.class != nil {
		notional := notionalClass(c.class, classes)
		c.sameParameterizations(notional, at)
		c.inheritedMethods(notional, at)
		c.capturedResults(classes[0].(*types.ClassType), at)
	}
}

// capturedResults reports a class with a wildcard, as the first of several bounds, in which a method returns that
// wildcard and overrides another. javac compares the two again, with a different capture for each.
func (c *checker) capturedResults(first *types.ClassType, at syntax.Node) {
	if !first.HasWildcards() || first.Sym.Is(types.Interface) {
		return
	}
	var methods []*types.Method
	for class := first.Sym; class != nil; class = class.Superclass() {
		methods = append(methods, class.Members().Methods...)
	}
	for _, m := range methods {
		if _, wild := types.SignatureIn(first, m).Result.(*types.Wildcard); !wild {
			continue
		}
		for _, other := range m.Overridden() {
			if _, wild := types.SignatureIn(first, other).Result.(*types.Wildcard); wild && other.Is(types.Abstract) {
				c.Errorf(at, "override.incompatible.ret", "in %s, %s and %s return different captures of a wildcard", first, qualified(m), qualified(other))
			}
		}
	}
}

// notionalClass returns the class that gives an intersection its members (JLS 4.9).
func notionalClass(within *types.Class, parts []types.Type) *types.Class {
	header := &types.Header{Super: parts[0], Interfaces: parts[1:]}
	if types.IsInterface(parts[0]) {
		header = &types.Header{Super: within.Universe().Object(), Interfaces: parts}
	}
	return types.NewClass(&types.Class{Entity: types.Entity{Flags: types.Abstract}, Package: within.Package, Completer: memberless{header}})
}

// memberless completes a class that has supertypes and nothing else.
type memberless struct{ header *types.Header }

func (m memberless) Supers(*types.Class) *types.Supers {
	supers := new(types.Supers)
	for _, t := range append([]types.Type{m.header.Super}, m.header.Interfaces...) {
		if class := types.ClassOf(t); class != nil {
			supers.Classes = append(supers.Classes, class)
		}
	}
	return supers
}

func (m memberless) Header(*types.Class) *types.Header               { return m.header }
func (memberless) Members(*types.Class) *types.Members               { return new(types.Members) }
func (memberless) MemberClass(*types.Class, names.Name) *types.Class { return nil }
func (memberless) MemberClasses(*types.Class) []*types.Class         { return nil }
func (memberless) Meta(*types.Class) *types.AnnotationMeta           { return nil }
