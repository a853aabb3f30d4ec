package types

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
)

// maxDepth ends the comparison of types that expand without end, which the subtyping of wildcards allows.
const maxDepth = 64

// Subtype reports whether s <: t (JLS 4.10).
func Subtype(s, t Type) bool { return subtype(s, t, 0) }

// SubtypeAsWritten is like Subtype, but does not capture s.
func SubtypeAsWritten(s, t Type) bool { return subtype(s, t, 1) }

// subtype captures s only at depth 0. Inside type arguments, wildcards are compared as they are (JLS 4.5.1).
func subtype(s, t Type, depth int) bool {
	s, t = Follow(s), Follow(t)
	if s == t || depth > maxDepth {
		return true
	}
	switch s := s.(type) {
	case *Unknown:
		return Taint(t) && Taint(s)
	case *Primitive:
		p, ok := t.(*Primitive)
		return ok && widens(s, p) || IsUnknown(t)
	case *NullType:
		return !IsPrimitive(t)
	case *InferVar:
		return !IsPrimitive(t) && t != Null && s.Solver.AddUpper(s, t)
	case *Wildcard:
		// One gets here from T[], in a supertype of a type that was not captured.
		upper := s.Upper()
		return IsClass(t, ObjectClass) || upper != nil && subtype(upper, t, depth)
	}
	switch t := t.(type) {
	case *ClassType:
		return subtypeOfClass(s, t, depth)
	case *Unknown:
		return Taint(s) && Taint(t)
	case *InferVar:
		return t.Solver.AddLower(t, s)
	case *Intersection:
		for _, part := range t.Parts {
			if !subtype(s, part, depth) {
				return false
			}
		}
		return true
	case *TypeVar:
		if boundedBy(s, t) {
			return true
		}
		if lower := t.Lower(); lower != nil {
			return subtype(s, lower, depth+1)
		}
	case *Array:
		if a, ok := s.(*Array); ok {
			if IsPrimitive(a.Elem) || IsPrimitive(t.Elem) {
				return a.Elem == t.Elem || IsUnknown(a.Elem) || IsUnknown(t.Elem)
			}
			return subtype(a.Elem, t.Elem, depth+1)
		}
	case *Wildcard:
		return t.Super && subtype(s, t.Bound, depth+1)
	default:
		return false
	}
	switch s := s.(type) {
	case *TypeVar:
		return subtype(s.Bound(), t, depth+1)
	case *Intersection:
		return slices.ContainsFunc(s.Parts, func(part Type) bool { return subtype(part, t, depth+1) })
	}
	return false
}

// widens reports whether s is a proper subtype of t (JLS 4.10.1).
func widens(s, t *Primitive) bool {
	return s.Numeric() && t.Numeric() && s.Kind < t.Kind && t.Kind != syntax.Char
}

// boundedBy reports whether v is s, or is found among its bounds.
func boundedBy(s Type, v *TypeVar) bool {
	switch s := s.(type) {
	case *TypeVar:
		return s == v || boundedBy(s.Bound(), v)
	case *Intersection:
		return slices.ContainsFunc(s.Parts, func(part Type) bool { return boundedBy(part, v) })
	}
	return false
}

func subtypeOfClass(s Type, t *ClassType, depth int) bool {
	if t.Sym.Known == ObjectClass {
		return true
	}
	switch s := s.(type) {
	case *ClassType:
		if !t.Parameterized() {
			return s.Sym.Inherits(t.Sym) || mayInherit(s.Sym, t)
		}
		if !s.Sym.Inherits(t.Sym) {
			return mayInherit(s.Sym, t)
		}
		if depth == 0 {
			s = captureClass(s)
		}
		return containsArgs(AsSuper(s, t.Sym), t, depth)
	case *TypeVar:
		return subtype(s.Bound(), t, depth+1)
	case *Intersection:
		for _, part := range s.Parts {
			if AsSuper(part, t.Sym) != nil {
				return subtype(part, t, depth)
			}
		}
		return slices.ContainsFunc(s.Parts, func(part Type) bool { return subtype(part, t, depth) })
	case *Array:
		return isArraySuper(t.Sym)
	}
	return false
}

// mayInherit reports whether t could be among the unresolved supertypes of c.
func mayInherit(c *Class, t *ClassType) bool {
	return c.Incomplete() && !t.Sym.Is(Final) && !t.Sym.Inherits(c) && Taint(t)
}

// containsArgs reports whether each type argument of t contains that of s, which has the same class.
func containsArgs(s, t *ClassType, depth int) bool {
	if s == t {
		return true
	}
	if len(s.Args) != len(t.Args) {
		return len(t.Args) == 0
	}
	for i := range t.Args {
		if !contains(t.Args[i], s, i, depth+1) {
			return false
		}
	}
	outer := t.Outer()
	if outer == nil {
		return true
	}
	inner := s.Outer()
	return inner != nil && containsArgs(inner, outer, depth)
}

// contains reports whether t contains the i'th type argument of s (JLS 4.5.1, 18.2.3).
func contains(t Type, s *ClassType, i, depth int) bool {
	arg := Follow(s.Args[i])
	w, ok := t.(*Wildcard)
	switch {
	case !ok:
		return same(arg, t, depth)
	case w.Bound == nil || w == arg:
		return true
	}
	inner, nested := arg.(*Wildcard)
	switch {
	case !nested && w.Super:
		return subtype(w.Bound, arg, depth)
	case !nested:
		return subtype(arg, w.Bound, depth)
	case w.Super:
		return inner.Super && subtype(w.Bound, inner.Bound, depth) || HasUnknown(w.Bound)
	}
	upper := inner.Upper()
	if upper != nil && subtype(upper, w.Bound, depth) {
		return true
	}
	declared := s.Sym.TypeParams[i].Bound()
	if upper != nil && (IsClass(declared, ObjectClass) || !Proper(w.Bound)) {
		return false
	}
	return subtype(replace(declared, &Substitution{Site: s}), w.Bound, depth)
}

// Same reports whether s and t are the same type (JLS 4.3.4, 18.2.4).
func Same(s, t Type) bool { return same(s, t, 0) }

func same(s, t Type, depth int) bool {
	s, t = Follow(s), Follow(t)
	if s == t {
		return true
	}
	if IsUnknown(s) || IsUnknown(t) {
		return Taint(s) && Taint(t)
	}
	if _, ok := t.(*InferVar); ok {
		s, t = t, s
	}
	switch s := s.(type) {
	case *InferVar:
		_, wild := t.(*Wildcard)
		return !wild && !IsPrimitive(t) && s.Solver.AddEqual(s, t)
	case *ClassType:
		t, ok := t.(*ClassType)
		if !ok || s.Sym != t.Sym || len(s.Args) != len(t.Args) {
			return false
		}
		for i, arg := range s.Args {
			if !same(arg, t.Args[i], depth) && !sameByDeclaredBound(s, t, i, depth) {
				return false
			}
		}
		so, to := s.Outer(), t.Outer()
		return so == to || so != nil && to != nil && same(so, to, depth)
	case *Array:
		t, ok := t.(*Array)
		return ok && same(s.Elem, t.Elem, depth)
	case *Wildcard:
		t, ok := t.(*Wildcard)
		return ok && sameWildcard(s, t, depth)
	case *Intersection:
		t, ok := t.(*Intersection)
		return ok && sameParts(s.Parts, t.Parts, depth) && sameParts(t.Parts, s.Parts, depth)
	}
	return false
}

// sameByDeclaredBound accepts "?" beside "? extends B", where B is the type parameter's own bound,
// and "? super Object" beside Object.
func sameByDeclaredBound(s, t *ClassType, i, depth int) bool {
	a, aWild := s.Args[i].(*Wildcard)
	b, bWild := t.Args[i].(*Wildcard)
	if aWild != bWild {
		onlyObject := func(w *Wildcard, other Type) bool {
			return w != nil && w.Super && IsClass(w.Bound, ObjectClass) && IsClass(other, ObjectClass)
		}
		return onlyObject(a, t.Args[i]) || onlyObject(b, s.Args[i])
	}
	return aWild && bWild && (a.Bound == nil || b.Bound == nil) && Proper(a) && Proper(b) && contains(a, t, i, depth+1) && contains(b, s, i, depth+1)
}

func sameWildcard(s, t *Wildcard, depth int) bool {
	if s.Bound == nil {
		s, t = t, s
	}
	switch {
	case s.Bound == nil:
		return true
	case t.Bound != nil:
		return s.Super == t.Super && same(s.Bound, t.Bound, depth)
	case s.Super:
		return false
	}
	bound := Follow(s.Bound)
	if v, ok := bound.(*InferVar); ok {
		return v.Solver.AddEqual(v, v.Param.universe().Object())
	}
	return IsClass(bound, ObjectClass) || IsUnknown(bound)
}

func (v *TypeVar) universe() *Universe {
	if m, ok := v.Owner.(*Method); ok {
		return m.Owner.Universe()
	}
	return v.Owner.(*Class).Universe()
}

// sameParts reports whether each of some has its equal among others.
func sameParts(some, others []Type, depth int) bool {
	for _, part := range some {
		if IsClass(part, ObjectClass) {
			continue
		}
		i := slices.IndexFunc(others, func(other Type) bool { return Identical(Erasure(part), Erasure(other)) })
		if i < 0 || !same(part, others[i], depth) {
			return false
		}
	}
	return true
}

// SameAll reports whether two lists hold the same types.
func SameAll(s, t []Type) bool { return slices.EqualFunc(s, t, Same) }

// Identical reports whether s and t are written alike. Unlike Same it infers nothing, and an unknown type is
// identical only to a missing class of the same name, or to itself.
func Identical(s, t Type) bool {
	s, t = Follow(s), Follow(t)
	if s == t {
		return true
	}
	switch s := s.(type) {
	case *ClassType:
		t, ok := t.(*ClassType)
		if !ok || s.Sym != t.Sym || !slices.EqualFunc(s.Args, t.Args, Identical) {
			return false
		}
		so, to := s.Outer(), t.Outer()
		return so == to || so != nil && to != nil && Identical(so, to)
	case *Array:
		t, ok := t.(*Array)
		return ok && Identical(s.Elem, t.Elem)
	case *Wildcard:
		t, ok := t.(*Wildcard)
		return ok && s.Super == t.Super && Identical(s.Bound, t.Bound)
	case *Intersection:
		t, ok := t.(*Intersection)
		return ok && slices.EqualFunc(s.Parts, t.Parts, Identical)
	case *Unknown:
		t, ok := t.(*Unknown)
		return ok && s.Name != "" && s.Name == t.Name
	}
	return false
}
