package types

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
)

// maxDepth ends, with a Maybe, the comparison of types that expand without end, which the subtyping of wildcards allows.
const maxDepth = 64

// A descent tells how far a comparison has gone into type arguments and bounds.
type descent struct {
	steps int
	// passed is a question that was asked on the way, once that has grown long.
	passed *[2]Type
}

// asWritten starts a comparison that does not capture.
var asWritten = descent{steps: 1}

func (d descent) next() descent { return descent{d.steps + 1, d.passed} }

// Subtype answers whether s <: t (JLS 4.10). For an inference variable, Yes means that the bound has been added.
func Subtype(s, t Type) Answer { return subtype(s, t, descent{}) }

// SubtypeAsWritten is like Subtype, but does not capture s.
func SubtypeAsWritten(s, t Type) Answer { return subtype(s, t, asWritten) }

// unknowable is the answer for two types of which one is unknown. That could have bounded their variables in any way.
func unknowable(s, t Type) Answer {
	Taint(s)
	Taint(t)
	if s != Invalid && Identical(s, t) && isRawUnknown(s) && isRawUnknown(t) {
		return Yes
	}
	return Maybe
}

func isRawUnknown(t Type) bool {
	unknown, ok := t.(*Unknown)
	return ok && len(unknown.Args) == 0
}

// subtype captures s only at depth 0. Inside type arguments, wildcards are compared as they are (JLS 4.5.1).
func subtype(s, t Type, depth descent) Answer {
	s, t = Follow(s), Follow(t)
	switch {
	case s == t && s != Invalid:
		return Yes
	case depth.steps < maxDepth/4:
	case depth.steps > maxDepth:
		return Maybe
	case depth.passed == nil:
		depth.passed = &[2]Type{s, t}
	case Identical(s, depth.passed[0]) && Identical(t, depth.passed[1]) && Proper(s) && Proper(t):
		return No // It would hold only because it holds.
	}
	switch s := s.(type) {
	case *Unknown:
		// A type without a name could be primitive.
		return max(unknowable(t, s), YesIf(s.Name != "" && IsClass(t, ObjectClass)))
	case *Primitive:
		p, ok := t.(*Primitive)
		return max(YesIf(ok && widens(s, p)), MaybeIf(IsUnknown(t)))
	case *NullType:
		if t == Invalid {
			return Maybe
		}
		return YesIf(!IsPrimitive(t))
	case *InferVar:
		if IsUnknown(t) {
			return unknowable(s, t)
		}
		return YesIf(!IsPrimitive(t) && t != Null && s.Solver.AddUpper(s, t))
	case *Wildcard:
		// One gets here from T[], in a supertype of a type that was not captured.
		if upper := s.Upper(); upper != nil && !IsClass(t, ObjectClass) {
			return subtype(upper, t, depth)
		}
		return YesIf(IsClass(t, ObjectClass))
	}
	switch t := t.(type) {
	case *ClassType:
		return subtypeOfClass(s, t, depth)
	case *Unknown:
		return unknowable(s, t)
	case *InferVar:
		return YesIf(t.Solver.AddLower(t, s))
	case *Intersection:
		return All(t.Parts, func(part Type) Answer { return subtype(s, part, depth) })
	case *TypeVar:
		if boundedBy(s, t) {
			return Yes
		}
		if lower := t.Lower(); lower != nil {
			return subtype(s, lower, depth.next())
		}
	case *Array:
		if a, ok := s.(*Array); ok {
			if IsPrimitive(a.Elem) || IsPrimitive(t.Elem) {
				return max(YesIf(a.Elem == t.Elem), MaybeIf(IsUnknown(a.Elem) || IsUnknown(t.Elem)))
			}
			return subtype(a.Elem, t.Elem, descent{max(depth.steps, 1), depth.passed})
		}
	case *Wildcard:
		if !t.Super {
			return No
		}
		return subtype(s, t.Bound, depth.next())
	default:
		return No
	}
	switch s := s.(type) {
	case *TypeVar:
		return subtype(s.Bound(), t, depth.next())
	case *Intersection:
		return Any(s.Parts, func(part Type) Answer { return subtype(part, t, depth.next()) })
	}
	return No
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

func subtypeOfClass(s Type, t *ClassType, depth descent) Answer {
	if t.Sym.Known == ObjectClass {
		return Yes
	}
	switch s := s.(type) {
	case *ClassType:
		switch {
		case !s.Sym.Inherits(t.Sym):
			return MaybeIf(s.Sym.Subclass(t.Sym).Possible() && Taint(t))
		case !t.Parameterized():
			return Yes
		case depth.steps == 0:
			s = captureClass(s)
		case s.Sym != t.Sym:
			s = withDeclaredBounds(s)
		}
		return containsArgs(AsSuper(s, t.Sym), t, depth)
	case *TypeVar:
		return subtype(s.Bound(), t, depth.next())
	case *Intersection:
		for _, part := range s.Parts {
			if AsSuper(part, t.Sym) != nil {
				return subtype(part, t, depth)
			}
		}
		return Any(s.Parts, func(part Type) Answer { return subtype(part, t, depth) })
	case *Array:
		return YesIf(isArraySuper(t.Sym))
	}
	return No
}

// withDeclaredBounds spells out what each "?" of t is bounded by, which a supertype of t would not tell.
func withDeclaredBounds(t *ClassType) *ClassType {
	spelled := t
	for i, arg := range t.Args {
		if w, ok := arg.(*Wildcard); !ok || w.Bound != nil || i >= len(t.Sym.TypeParams) {
			continue
		}
		if bound := t.Sym.TypeParams[i].Bound(); !IsClass(bound, ObjectClass) && !Mentions(bound, isTypeVar) {
			spelled = &ClassType{Sym: t.Sym, Args: slices.Clone(spelled.Args), outer: t.outer}
			spelled.Args[i] = &Wildcard{Bound: bound}
		}
	}
	return spelled
}

// containsArgs answers whether each type argument of t contains that of s, which has the same class.
func containsArgs(s, t *ClassType, depth descent) Answer {
	if s == t {
		return Yes
	}
	if len(s.Args) != len(t.Args) {
		return YesIf(len(t.Args) == 0)
	}
	answer := Yes
	for i := range t.Args {
		if answer = min(answer, contains(t.Args[i], s, i, depth.next())); answer == No {
			return No
		}
	}
	outer := t.Outer()
	if outer == nil {
		return answer
	}
	if inner := s.Outer(); inner != nil {
		return min(answer, containsArgs(inner, outer, depth))
	}
	return No
}

// contains answers whether t contains the i'th type argument of s (JLS 4.5.1, 18.2.3).
func contains(t Type, s *ClassType, i int, depth descent) Answer {
	arg := Follow(s.Args[i])
	w, ok := t.(*Wildcard)
	switch {
	case !ok && isWildcard(arg):
		return max(same(arg, t, depth), onlyBound(arg, t, s.Sym.TypeParams[i], depth))
	case !ok:
		return same(arg, t, depth)
	case w.Bound == nil || w == arg:
		return Yes
	}
	inner, nested := arg.(*Wildcard)
	switch {
	case !nested && w.Super:
		return subtype(w.Bound, arg, depth)
	case !nested:
		return subtype(arg, w.Bound, depth)
	case w.Super && inner.Super:
		return max(subtype(w.Bound, inner.Bound, depth), MaybeIf(HasUnknown(w.Bound)))
	case w.Super:
		return MaybeIf(HasUnknown(w.Bound))
	}
	upper := inner.Upper()
	if upper != nil {
		if answer := subtype(upper, w.Bound, depth); answer != No {
			return answer
		}
	}
	declared := s.Sym.TypeParams[i].Bound()
	if upper != nil && (IsClass(declared, ObjectClass) || !Proper(w.Bound)) {
		return No
	}
	return subtype(replace(declared, &Substitution{Site: s}), w.Bound, depth)
}

// Same answers whether s and t are the same type (JLS 4.3.4, 18.2.4).
func Same(s, t Type) Answer { return same(s, t, descent{}) }

func same(s, t Type, depth descent) Answer {
	s, t = Follow(s), Follow(t)
	if s == t && s != Invalid {
		return Yes
	}
	if IsUnknown(s) || IsUnknown(t) {
		return unknowable(s, t)
	}
	if _, ok := t.(*InferVar); ok {
		s, t = t, s
	}
	switch s := s.(type) {
	case *InferVar:
		_, wild := t.(*Wildcard)
		return YesIf(!wild && !IsPrimitive(t) && s.Solver.AddEqual(s, t))
	case *ClassType:
		if t, ok := t.(*ClassType); ok && s.Sym == t.Sym && len(s.Args) == len(t.Args) {
			return sameArgs(s, t, depth)
		}
	case *Array:
		if t, ok := t.(*Array); ok {
			return same(s.Elem, t.Elem, depth)
		}
	case *Wildcard:
		if t, ok := t.(*Wildcard); ok {
			return sameWildcard(s, t, depth)
		}
	case *Intersection:
		if t, ok := t.(*Intersection); ok {
			return min(sameParts(s.Parts, t.Parts, depth), sameParts(t.Parts, s.Parts, depth))
		}
	}
	return No
}

func sameArgs(s, t *ClassType, depth descent) Answer {
	answer := Yes
	for i, arg := range s.Args {
		this := same(arg, t.Args[i], depth)
		if this == No {
			this = sameByDeclaredBound(s, t, i, depth)
		}
		if answer = min(answer, this); answer == No {
			return No
		}
	}
	so, to := s.Outer(), t.Outer()
	if so == to || so == nil || to == nil {
		return min(answer, YesIf(so == to))
	}
	return min(answer, same(so, to, depth))
}

// sameByDeclaredBound accepts "?" beside "? extends B", where B is the type parameter's own bound,
// and "? super B" beside B.
func sameByDeclaredBound(s, t *ClassType, i int, depth descent) Answer {
	a, aWild := s.Args[i].(*Wildcard)
	b, bWild := t.Args[i].(*Wildcard)
	if aWild != bWild {
		return max(onlyBound(s.Args[i], t.Args[i], s.Sym.TypeParams[i], depth), onlyBound(t.Args[i], s.Args[i], s.Sym.TypeParams[i], depth))
	}
	if !aWild || a.Bound != nil && b.Bound != nil || !Proper(a) || !Proper(b) {
		return No
	}
	if answer := contains(a, t, i, depth.next()); answer != No {
		return min(answer, contains(b, s, i, depth.next()))
	}
	return No
}

// onlyBound answers whether arg is "? super B" and other is B, the bound of their type parameter. Nothing else fits.
func onlyBound(arg, other Type, param *TypeVar, depth descent) Answer {
	if w, ok := arg.(*Wildcard); ok && w.Super && Identical(other, param.Bound()) {
		return same(w.Bound, other, depth)
	}
	return No
}

func sameWildcard(s, t *Wildcard, depth descent) Answer {
	if s.Bound == nil {
		s, t = t, s
	}
	switch {
	case s.Bound == nil:
		return Yes
	case t.Bound != nil && s.Super == t.Super:
		return same(s.Bound, t.Bound, depth)
	case t.Bound != nil || s.Super:
		return No
	}
	bound := Follow(s.Bound)
	if v, ok := bound.(*InferVar); ok {
		return YesIf(v.Solver.AddEqual(v, v.Param.universe().Object()))
	}
	return max(YesIf(IsClass(bound, ObjectClass)), MaybeIf(IsUnknown(bound)))
}

func (v *TypeVar) universe() *Universe {
	if m, ok := v.Owner.(*Method); ok {
		return m.Owner.Universe()
	}
	return v.Owner.(*Class).Universe()
}

// sameParts answers whether each of some has its equal among others.
func sameParts(some, others []Type, depth descent) Answer {
	return All(some, func(part Type) Answer {
		if IsClass(part, ObjectClass) {
			return Yes
		}
		if i := slices.IndexFunc(others, func(other Type) bool { return Identical(Erasure(part), Erasure(other)) }); i >= 0 {
			return same(part, others[i], depth)
		}
		return MaybeIf(IsUnknown(part) || slices.ContainsFunc(others, IsUnknown))
	})
}

// SameAll answers whether two lists hold the same types.
func SameAll(s, t []Type) Answer {
	answer := YesIf(len(s) == len(t))
	for i := 0; i < len(s) && answer != No; i++ {
		answer = min(answer, Same(s[i], t[i]))
	}
	return answer
}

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
