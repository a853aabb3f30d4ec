package types

import "slices"

// This file tells when type arguments rule a cast out. JLS 4.5 and 5.1.6.1 compare the parameterizations that the two
// types have of each common supertype. That alone would refuse "(Rows<?>) s" for a Supplier<String[]>, where Rows<T>
// extends Supplier<T[]>. So between a class and its subclass the arguments are compared at the subclass, as javac's
// verdicts show. Where those verdicts follow no rule that could be told, the cast is allowed.

// distinctSupertypes reports whether the type arguments of s and t show that no value has both types.
func distinctSupertypes(s, t *ClassType, depth int) bool {
	switch {
	case t.Sym.Inherits(s.Sym):
		return distinctFromSubclass(s, t, depth)
	case s.Sym.Inherits(t.Sym):
		return distinctFromSubclass(t, s, depth)
	}
	return slices.ContainsFunc(s.Sym.Ancestors(), func(c *Class) bool {
		return c.generic && distinctArgs(AsSuper(s, c), AsSuper(t, c), depth)
	})
}

// distinctFromSubclass works out which parameterization of sub's class a value of type super would have, and compares.
func distinctFromSubclass(super, sub *ClassType, depth int) bool {
	super, sub = uncapture(super), uncapture(sub)
	switch view := AsSuper(sub, super.Sym); {
	case !super.Parameterized() || !view.Parameterized() || Doubtful(super) || Doubtful(sub):
		return super.Sym == sub.Sym && distinctArgs(super, sub, depth)
	case super.Sym == sub.Sym:
		return distinctArgs(super, sub, depth)
	}
	implied := ImpliedSubtype(super, sub.Sym)
	return distinctArgs(implied, sub, depth) || !reaches(implied, super, depth)
}

// reaches reports whether the parameterization that super implies for a subclass could be a subtype of super.
func reaches(implied, super *ClassType, depth int) bool {
	vague := func(arg Type) bool {
		w, ok := arg.(*Wildcard)
		return ok && Mentions(w, isTypeVar) && (len(super.Args) > 1 || w.Super && isTypeVar(w.Bound))
	}
	if slices.ContainsFunc(super.Args, vague) {
		return true
	}
	declared, view := AsSuper(implied.Sym.Type(), super.Sym), AsSuper(captureClass(implied), super.Sym)
	for i, pattern := range declared.Args {
		have, want := view.Args[i], super.Args[i]
		switch w, wild := want.(*Wildcard); {
		case isTypeVar(pattern):
			// The variable stands for this argument, so only its other uses can disagree.
			if have = super.Args[slices.Index(declared.Args, pattern)]; wild && isWildcard(have) {
				continue
			}
		case !Mentions(pattern, isTypeVar) && (!wild || !Mentions(w, isTypeVar)):
		case wild && w.Bound != nil:
			have, want = Erasure(have), &Wildcard{Bound: Erasure(w.Bound), Super: w.Super}
			if _, isArray := have.(*Array); isArray {
				continue
			}
		case Mentions(pattern, isWildcard) && !wild && !isTypeVar(want):
			if !Mentions(want, isOpenEnded) {
				return false
			}
			have, want = Erasure(have), Erasure(want)
		case !wild && Mentions(want, isWildcard) && !Mentions(want, isCaptured) && Mentions(have, isCaptured):
			return false // No type variable can stand for a wildcard.
		}
		if have != want && distinct(have, want, depth+1) {
			return false
		}
	}
	return !distinctArgs(view.Outer(), super.Outer(), depth)
}

// uncapture puts back the wildcards that t's own type arguments were captured from.
func uncapture(t *ClassType) *ClassType {
	if !slices.ContainsFunc(t.Args, isCaptured) {
		return t
	}
	open := &ClassType{Sym: t.Sym, Args: slices.Clone(t.Args), outer: t.outer}
	for i, arg := range t.Args {
		if v, ok := arg.(*TypeVar); ok && v.Captured != nil {
			open.Args[i] = v.Captured
		}
	}
	return open
}

func distinctArgs(s, t *ClassType, depth int) bool {
	if s == nil || t == nil || len(s.Args) != len(t.Args) {
		return false
	}
	for i := range s.Args {
		if distinct(s.Args[i], t.Args[i], depth+1) {
			return true
		}
	}
	return distinctArgs(s.Outer(), t.Outer(), depth)
}

// distinct reports whether two type arguments are provably distinct (JLS 4.5).
func distinct(s, t Type, depth int) bool {
	if depth > maxDepth || Doubtful(s) || Doubtful(t) {
		return false
	}
	s, t = withoutInnerCaptures(s), withoutInnerCaptures(t)
	a, _ := s.(*Wildcard)
	b, _ := t.(*Wildcard)
	switch {
	case a != nil && a.Bound == nil || b != nil && b.Bound == nil:
		return false
	case a != nil && b != nil && a.Super == b.Super:
		return !a.Super && !castable(a.Bound, b.Bound, depth+1)
	case a != nil && b != nil && a.Super:
		return !mayBeSubtype(a.Bound, b.Bound, depth)
	case a != nil && b != nil:
		return !mayBeSubtype(b.Bound, a.Bound, depth)
	case a != nil:
		return distinct(t, s, depth)
	case b != nil && b.Super:
		return !mayBeSubtype(b.Bound, s, depth)
	case b != nil:
		return !mayBeSubtype(s, b.Bound, depth)
	case isTypeVar(s) || isTypeVar(t):
		return !mayBeSubtype(s, t, depth) || !mayBeSubtype(t, s, depth)
	}
	return Same(s, t).No()
}

// withoutInnerCaptures widens a type argument that has a capture variable inside to one that its erasure bounds.
func withoutInnerCaptures(arg Type) Type {
	w, wild := arg.(*Wildcard)
	switch {
	case isTypeVar(arg) || wild && isTypeVar(w.Bound) || !Mentions(arg, isCaptured):
		return arg
	case wild && w.Super:
		return Unbounded
	}
	return &Wildcard{Bound: Erasure(arg)}
}

// mayBeSubtype reports whether s <: t, where each that is itself a type variable may be any type within its bound.
func mayBeSubtype(s, t Type, depth int) bool {
	switch {
	case isTypeVar(s):
		return castable(s, looseBound(t), depth+1)
	case isTypeVar(t):
		t = looseBound(t)
	}
	return Subtype(s, t).Possible()
}

// looseBound returns t, or for a type variable its bound, less the type arguments that depend on a type variable.
func looseBound(t Type) Type {
	if !isTypeVar(t) {
		return t
	}
	parts := slices.Clone(Components(UpperBound(t)))
	for i, part := range parts {
		if Mentions(part, isTypeVar) {
			parts[i] = Erasure(part)
		}
	}
	return Intersect(parts)
}

func isTypeVar(t Type) bool {
	_, ok := t.(*TypeVar)
	return ok
}

func isWildcard(t Type) bool {
	_, ok := t.(*Wildcard)
	return ok
}

// isOpenEnded reports whether a part of a type argument is one that javac lets pass for a wildcard in a supertype.
func isOpenEnded(t Type) bool { return isWildcard(t) || isTypeVar(t) || IsClass(t, ObjectClass) }
