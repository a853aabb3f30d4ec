package types

import "slices"

// Castable answers whether a cast from s to t is legal (JLS 5.5).
func (u *Universe) Castable(s, t Type) Answer {
	from, fromPrimitive := s.(*Primitive)
	to, toPrimitive := t.(*Primitive)
	switch {
	case IsUnknown(s) || IsUnknown(t):
		return Maybe
	case s == Void || t == Void:
		return No
	case fromPrimitive && toPrimitive:
		return YesIf(from == to || from.Numeric() && to.Numeric())
	case fromPrimitive || toPrimitive && s == Null:
		return u.Loose(s, t).Answer
	case toPrimitive:
		return max(u.Loose(s, t).Answer, Subtype(u.Box(t), UpperBound(s)))
	case !castable(s, t, 0):
		return No
	}
	return unlessDoubtful(s, t)
}

// unlessDoubtful is the answer where nothing that is known of two types speaks against a cast.
func unlessDoubtful(s, t Type) Answer {
	if Doubtful(s) || Doubtful(t) {
		return max(Maybe, Subtype(s, t))
	}
	return Yes
}

// castable reports whether a cast of a reference is possible (JLS 5.1.6.1).
func castable(s, t Type, depth int) bool {
	if s == Null || s == t || IsUnknown(s) || IsUnknown(t) || depth > maxDepth {
		return true
	}
	if _, ok := t.(*TypeVar); ok && Subtype(s, t).Possible() {
		return true
	}
	s, t = UpperBound(s), UpperBound(t)
	for _, sides := range [][2]Type{{s, t}, {t, s}} {
		if i, ok := sides[0].(*Intersection); ok {
			return !slices.ContainsFunc(i.Parts, func(part Type) bool { return !castable(part, sides[1], depth+1) })
		}
	}
	fromArray, isFromArray := s.(*Array)
	toArray, isToArray := t.(*Array)
	from, _ := s.(*ClassType)
	to, _ := t.(*ClassType)
	switch {
	case isFromArray && isToArray:
		if IsPrimitive(fromArray.Elem) || IsPrimitive(toArray.Elem) {
			return Same(fromArray.Elem, toArray.Elem).Possible()
		}
		return castable(fromArray.Elem, toArray.Elem, depth+1)
	case isFromArray && to != nil:
		return isArraySuper(to.Sym)
	case isToArray && from != nil:
		return isArraySuper(from.Sym)
	case from == nil || to == nil:
		return t == Null || IsUnknown(s) || IsUnknown(t)
	case from.Sym.Incomplete() || to.Sym.Incomplete():
		return true
	}
	return !disjoint(from.Sym, to.Sym, 0) && !distinctSupertypes(from, to, depth)
}

// Disjoint answers whether no class can inherit from both a and b (JLS 5.1.6.1).
func Disjoint(a, b *Class) Answer {
	if disjoint(a, b, 0) {
		return Yes
	}
	return MaybeIf(a == nil || b == nil || (a.Incomplete() || b.Incomplete()) && !a.Inherits(b) && !b.Inherits(a))
}

func disjoint(a, b *Class, depth int) bool {
	if a == nil || b == nil || a.Inherits(b) || b.Inherits(a) || a.Incomplete() || b.Incomplete() || depth > maxDepth {
		return false
	}
	if !a.Is(Interface) && !b.Is(Interface) || a.Is(Final|Enum) || b.Is(Final|Enum) {
		return true
	}
	for _, sides := range [][2]*Class{{a, b}, {b, a}} {
		sealed, other := sides[0], sides[1]
		meets := func(sub *Class) bool { return sub == nil || sub.Inherits(sealed) && !disjoint(sub, other, depth+1) }
		if sealed.Is(Sealed) && !slices.ContainsFunc(sealed.Header().Permitted, meets) {
			return true
		}
	}
	return false
}

// distinctSupertypes reports whether s and t have provably distinct parameterizations of some class as supertypes.
func distinctSupertypes(s, t *ClassType, depth int) bool {
	for _, c := range s.Sym.Ancestors() {
		// Where one class inherits the other, what lies above that says nothing more.
		if !c.generic || c != s.Sym && c != t.Sym && (s.Sym.Inherits(t.Sym) || t.Sym.Inherits(s.Sym)) {
			continue
		}
		if other := AsSuper(t, c); other != nil && distinctArgs(AsSuper(s, c), other, depth) {
			return true
		}
	}
	return conflictsOnSubclass(s, t, depth) || conflictsOnSubclass(t, s, depth)
}

// conflictsOnSubclass reports whether no parameterization of sub's class can be a subtype of super and agree with
// sub. It finds what comparing supertypes misses when sub has wildcards, as for "class D<T> extends P<T, T>".
func conflictsOnSubclass(super, sub *ClassType, depth int) bool {
	if super.Sym == sub.Sym || len(sub.Args) == 0 {
		return false
	}
	declared := AsSuper(sub.Sym.Type(), super.Sym)
	if declared == nil || len(declared.Args) != len(super.Args) {
		return false
	}
	for i, arg := range declared.Args {
		if _, ok := arg.(*TypeVar); !ok {
			continue
		}
		for j := range i {
			if declared.Args[j] == arg && distinct(super.Args[i], super.Args[j], depth) {
				return true
			}
		}
	}
	return false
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

// argumentRange returns the bounds of the types that a type argument can stand for, with nil for none.
// For an ordinary type it reports exact.
func argumentRange(t Type) (lower, upper Type, exact bool) {
	switch t := t.(type) {
	case *Wildcard:
		if !t.Super {
			return nil, t.Bound, false
		}
		if _, isVar := t.Bound.(*TypeVar); isVar {
			return nil, nil, false
		}
		return t.Bound, nil, false
	case *TypeVar:
		if lower := t.Lower(); lower != nil && !isTypeVar(lower) {
			return lower, t.Bound(), false
		}
		return nil, t.Bound(), false
	}
	return t, t, true
}

func isTypeVar(t Type) bool {
	_, ok := t.(*TypeVar)
	return ok
}

// distinct reports whether two type arguments are provably distinct (JLS 4.5).
func distinct(s, t Type, depth int) bool {
	if depth > maxDepth || HasUnknown(s) || HasUnknown(t) {
		return false
	}
	sLower, sUpper, sExact := argumentRange(s)
	tLower, tUpper, tExact := argumentRange(t)
	switch {
	case sExact && tExact:
		return !mayBeSame(s, t, depth)
	case sLower != nil && tUpper != nil && !mayBeSubtype(sLower, tUpper, depth):
		return true
	case tLower != nil && sUpper != nil && !mayBeSubtype(tLower, sUpper, depth):
		return true
	}
	return sUpper != nil && tUpper != nil && !sExact && !tExact && !castable(Erasure(sUpper), Erasure(tUpper), depth+1)
}

// mayBeSame reports whether two types are the same for some choice of the type variables in them.
func mayBeSame(s, t Type, depth int) bool {
	if !Mentions(s, isTypeVar) && !Mentions(t, isTypeVar) && !Mentions(s, isWildcard) {
		return Same(s, t).Possible()
	}
	switch s := s.(type) {
	case *ClassType:
		t, ok := t.(*ClassType)
		if !ok || s.Sym != t.Sym {
			return false
		}
		if !Mentions(s, isTypeVar) && !Mentions(t, isTypeVar) {
			return Same(s, t).Possible()
		}
		return !distinctArgs(s, t, depth)
	case *Array:
		t, ok := t.(*Array)
		return ok && IsPrimitive(s.Elem) == IsPrimitive(t.Elem) && !distinct(s.Elem, t.Elem, depth+1)
	}
	return true
}

func isWildcard(t Type) bool {
	_, ok := t.(*Wildcard)
	return ok
}

// mayBeSubtype reports whether s <: t for some choice of the type variables in them.
func mayBeSubtype(s, t Type, depth int) bool {
	if !Mentions(s, isTypeVar) && !Mentions(t, isTypeVar) {
		return Strict(s, t).Possible()
	}
	for _, part := range Components(UpperBound(t)) {
		if _, isArray := s.(*Array); isArray {
			if !castable(s, part, depth+1) {
				return false
			}
		} else if Subtype(s, Erasure(part)).No() {
			return false
		}
	}
	return true
}

// CheckedCast answers whether a legal cast from s to t is wholly checked at run time (JLS 5.1.6.2).
func CheckedCast(s, t Type) Answer {
	switch {
	case Reifiable(t) && !HasUnknown(t):
		return Yes
	case Doubtful(s) || Doubtful(t):
		return unlessDoubtful(s, t)
	}
	if answer := Subtype(s, t); answer != No {
		return answer
	}
	switch t := t.(type) {
	case *Array:
		if from, ok := UpperBound(s).(*Array); ok {
			return CheckedCast(from.Elem, t.Elem)
		}
	case *Intersection:
		return All(t.Parts, func(part Type) Answer { return CheckedCast(s, part) })
	case *ClassType:
		implied := ImpliedSubtype(s, t.Sym)
		if outer := t.Outer(); outer != nil && outer == t.Sym.declared.outer {
			// As javac does, take an inner class that is named from inside its outer class to be of this instance.
			implied = Instance(outer, t.Sym, implied.Args)
		}
		return Subtype(implied, t)
	}
	return No
}

// ImpliedSubtype returns the parameterization of class sub that a value of type s must have if it is an instance
// of sub. Type arguments that s does not determine are wildcards.
func ImpliedSubtype(s Type, sub *Class) *ClassType {
	found := map[*TypeVar]Type{}
	for _, c := range SuperClasses(s) {
		if declared := AsSuper(sub.Type(), c); declared != nil && c.generic {
			matchArgs(declared, AsSuper(s, c), found)
		}
	}
	var build func(t *ClassType) *ClassType
	build = func(t *ClassType) *ClassType {
		if t == nil {
			return nil
		}
		args := make([]Type, len(t.Args))
		for i, param := range t.Sym.TypeParams {
			if args[i] = found[param]; args[i] == nil {
				args[i] = Unbounded
			}
		}
		return Instance(build(t.outer), t.Sym, args)
	}
	return build(sub.Type())
}

// matchArgs finds what the type variables in pattern stand for in actual.
func matchArgs(pattern, actual Type, found map[*TypeVar]Type) {
	switch pattern := pattern.(type) {
	case *TypeVar:
		if old := found[pattern]; old == nil || isWildcard(old) {
			found[pattern] = actual
		}
	case *Array:
		if a, ok := actual.(*Array); ok {
			matchArgs(pattern.Elem, a.Elem, found)
		}
	case *Wildcard:
		if w, ok := actual.(*Wildcard); ok && w.Super == pattern.Super && w.Bound != nil && pattern.Bound != nil {
			matchArgs(pattern.Bound, w.Bound, found)
		}
	case *ClassType:
		c, ok := actual.(*ClassType)
		if !ok || c.Sym != pattern.Sym || len(c.Args) != len(pattern.Args) {
			return
		}
		for i, arg := range pattern.Args {
			matchArgs(arg, c.Args[i], found)
		}
		if outer, actualOuter := pattern.Outer(), c.Outer(); outer != nil && actualOuter != nil {
			matchArgs(outer, actualOuter, found)
		}
	}
}
