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
		// A wildcard that admits all that its type parameter does asks nothing.
		for i, arg := range t.Args {
			if w, ok := arg.(*Wildcard); ok && w.Upper() != nil && Subtype(t.Sym.TypeParams[i].Bound(), w.Bound).Yes() {
				implied.Args[i] = w
			}
		}
		return Subtype(implied, t)
	}
	return No
}

// Unconditional answers whether a type pattern of type p matches every value of type t (JLS 14.30.3, and 5.7.2 as
// primitive patterns have it).
func (u *Universe) Unconditional(p, t Type) Answer {
	p, t = Erasure(p), Erasure(t)
	to, toPrimitive := p.(*Primitive)
	from, fromPrimitive := t.(*Primitive)
	switch {
	case HasUnknown(p) || HasUnknown(t):
		return Maybe
	case t == Null || toPrimitive && !fromPrimitive:
		return No
	case toPrimitive:
		rounds := to == Float && (from == Int || from == Long) || to == Double && from == Long
		return YesIf(from == to || widens(from, to) && !rounds)
	}
	return Subtype(u.Box(t), p)
}
