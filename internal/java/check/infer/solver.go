package infer

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// MaxWork limits the bounds that one expression can add. Real code stays below a hundredth of it.
const MaxWork = 2_000_000

// maxNesting ends incorporation that keeps making larger types.
const maxNesting = 400

// Solver is the bound set of all the variables that it has made. It belongs to one goroutine.
type Solver struct {
	Universe *types.Universe
	// NewVar gives the memory for a variable.
	NewVar func() *types.InferVar
	// Unchecked counts the times that bounds have held only by unchecked conversion.
	Unchecked int
	// Lenient counts the times that a raw bound has stood for a parameterized one, even for one like List<?>.
	Lenient int
	// Doubts counts the times that they have held only maybe.
	Doubts int
	// Conflict is the variable whose bounds last contradicted each other.
	Conflict *types.InferVar

	trail         []change
	work, nesting int
	marks         int
	// fleeting tells that a bound may mention a fleeting capture variable.
	fleeting bool
	// unawaited is set during ReferenceResult.
	unawaited bool
}

type change struct {
	v    *types.InferVar
	kind changeKind
}

type changeKind uint8

const (
	setEqual changeKind = iota
	addedLower
	addedUpper
	setThrown
	addedAfter
	addedBelow
	droppedAlias
)

// Reset forgets the trail and the work done, between expressions.
func (s *Solver) Reset() {
	clear(s.trail)
	s.trail, s.work, s.fleeting = s.trail[:0], 0, false
}

// Exhausted reports whether MaxWork has been passed. From then on, bounds are accepted unchecked.
func (s *Solver) Exhausted() bool { return s.work > MaxWork }

// Mark returns the present state, for Undo.
func (s *Solver) Mark() int { return len(s.trail) }

// Undo takes back all that was added since mark.
func (s *Solver) Undo(mark int) {
	for _, c := range slices.Backward(s.trail[mark:]) {
		switch c.kind {
		case setEqual:
			if other, ok := c.v.Equal.(*types.InferVar); ok {
				other.Aliases--
			}
			c.v.Equal = nil
		case droppedAlias:
			c.v.Aliases++
		case addedAfter:
			c.v.After = c.v.After[:len(c.v.After)-1]
		case addedBelow:
			c.v.Below = c.v.Below[:len(c.v.Below)-1]
		case addedLower:
			c.v.Lower = c.v.Lower[:len(c.v.Lower)-1]
		case addedUpper:
			c.v.Upper = c.v.Upper[:len(c.v.Upper)-1]
		case setThrown:
			c.v.Thrown = false
		}
	}
	s.trail = s.trail[:mark]
}

// Fresh makes a variable for each type parameter, with its declared bounds (JLS 18.1.3).
func (s *Solver) Fresh(params []*types.TypeVar) types.Substitution {
	subst := types.Substitution{Vars: params, Args: make([]types.Type, len(params))}
	for i, p := range params {
		v := s.NewVar()
		v.Param, v.Solver, subst.Args[i] = p, s, v
	}
	for i, p := range params {
		if bound := p.Bound(); types.IsUnknown(bound) {
			// It may bound the others that it mentions in any way. The variable itself still follows its arguments.
			types.EachFree(subst.Apply(bound), func(v *types.InferVar) bool { return v == subst.Args[i] || types.Taint(v) })
		} else if !types.IsClass(bound, types.ObjectClass) {
			types.Subtype(subst.Args[i], subst.Apply(bound))
		}
	}
	return subst
}

// Throws notes that t, if it is a variable, appears in a throws clause.
func (s *Solver) Throws(t types.Type) {
	if v, ok := types.Follow(t).(*types.InferVar); ok && !v.Thrown {
		v.Thrown = true
		s.trail = append(s.trail, change{v, setThrown})
	}
}

// Abandon makes unknown those of the variables that are still unsolved.
func (s *Solver) Abandon(vars []types.Type) {
	for _, t := range vars {
		if v, ok := types.Follow(t).(*types.InferVar); ok {
			s.link(v, types.Invalid)
		}
	}
}

func (s *Solver) link(v *types.InferVar, t types.Type) {
	if other, ok := t.(*types.InferVar); ok {
		other.Aliases++
	}
	v.Equal = t
	s.trail = append(s.trail, change{v, setEqual})
}

// AddEqual adds "v = t". It makes v an alias of t, which must then be within the bounds that v had.
func (s *Solver) AddEqual(v *types.InferVar, t types.Type) bool {
	if v.Equal != nil {
		return types.Same(v, t).Possible()
	}
	if t = types.Follow(t); t == v {
		return true
	}
	if v.Capture != nil && !types.IsUnknown(t) {
		if other, ok := t.(*types.InferVar); ok && other.Capture == nil {
			return s.AddEqual(other, v)
		}
		return s.wait(v, t, addedLower) && s.wait(v, t, addedUpper)
	}
	if types.TooLarge(t) {
		s.work, t = MaxWork+1, types.Invalid
	}
	if t == types.Null || s.fleeting && types.Mentions(t, isFleeting) || !types.EachFree(t, func(inside *types.InferVar) bool { return inside != v }) {
		s.Conflict = v
		return false
	}
	if s.link(v, t); v.Thrown {
		s.Throws(t)
	}
	return s.withinBounds(v)
}

// withinBounds checks the type that v has been linked to against v's bounds.
func (s *Solver) withinBounds(v *types.InferVar) bool {
	for _, lower := range v.Lower {
		if !s.subtype(v, lower, v) {
			return false
		}
	}
	for _, upper := range v.Upper {
		if !s.subtype(v, v, upper) {
			return false
		}
	}
	return true
}

// AddLower adds "t <: v", which implies that t is a subtype of each upper bound (JLS 18.3.1).
func (s *Solver) AddLower(v *types.InferVar, t types.Type) bool {
	if s.Exhausted() || holdsLately(v.Lower, t) {
		return true
	}
	if v.Capture != nil && isOrdinary(t) {
		v.Below, s.trail = append(v.Below, t.(*types.InferVar)), append(s.trail, change{v, addedBelow})
		return true
	} else if v.Capture != nil {
		return s.wait(v, t, addedLower)
	}
	v.Lower = append(v.Lower, t)
	s.trail = append(s.trail, change{v, addedLower})
	for _, upper := range v.Upper {
		if !s.subtype(v, t, upper) {
			return false
		}
	}
	return true
}

// AddUpper adds "v <: t". Each lower bound is then a subtype of t, and the other upper bounds must agree with it.
func (s *Solver) AddUpper(v *types.InferVar, t types.Type) bool {
	if both, ok := t.(*types.Intersection); ok {
		return !slices.ContainsFunc(both.Parts, func(part types.Type) bool { return types.Subtype(v, part).No() })
	}
	if w, ok := t.(*types.Wildcard); ok {
		return w.Super && types.Subtype(v, w.Bound).Possible()
	}
	if types.IsUnknown(t) {
		return types.Taint(v) && types.Taint(t)
	}
	if types.IsClass(t, types.ObjectClass) || holds(v.Upper, t) {
		return true
	}
	if v.Capture != nil && isOrdinary(t) {
		return s.AddLower(t.(*types.InferVar), v)
	} else if v.Capture != nil {
		return s.wait(v, t, addedUpper)
	}
	earlier := v.Upper
	v.Upper = append(v.Upper, t)
	s.trail = append(s.trail, change{v, addedUpper})
	if other, ok := t.(*types.InferVar); ok && !s.AddLower(other, v) {
		return false
	}
	for _, lower := range v.Lower {
		if !s.subtype(v, lower, t) {
			return false
		}
	}
	for _, upper := range earlier {
		if !s.agree(upper, t) {
			s.Conflict = v
			return false
		}
	}
	return true
}

// holds reports whether t is among bounds. A variable that has been solved does not stand for its solution here,
// since that has yet to be compared with the other bounds.
func holds(bounds []types.Type, t types.Type) bool {
	if v, ok := t.(*types.InferVar); ok && unsolved(v) {
		return holdsVariable(bounds, v)
	}
	for _, bound := range bounds {
		if _, isVar := bound.(*types.InferVar); bound == t || !isVar && types.Identical(bound, t) {
			return true
		}
	}
	return false
}

// holdsVariable looks from the end. In a chain of variables each has all those above it as bounds, and the newest
// reaches it along every path.
func holdsVariable(bounds []types.Type, v *types.InferVar) bool {
	for _, bound := range slices.Backward(bounds) {
		if other, _ := bound.(*types.InferVar); other == v {
			return true
		}
	}
	return false
}

// knownBelow reports whether two types are unsolved variables, of which the first has the second as an upper bound.
func knownBelow(sub, super types.Type) bool {
	a, _ := sub.(*types.InferVar)
	b, _ := super.(*types.InferVar)
	return a != nil && b != nil && unsolved(a) && unsolved(b) && holdsVariable(a.Upper, b)
}

// holdsLately is holds for a list that a call with thousands of arguments can make long. A bound that comes twice does
// no harm, as long as one that leads back to itself is noticed.
func holdsLately(bounds []types.Type, t types.Type) bool {
	const window = 32
	if len(bounds) <= 2*window {
		return holds(bounds, t)
	}
	return holds(bounds[:window], t) || holds(bounds[len(bounds)-window:], t)
}

// subtype incorporates two bounds of v (JLS 18.3.1). As javac does, it allows an unchecked conversion.
func (s *Solver) subtype(v *types.InferVar, sub, super types.Type) bool {
	if s.work++; s.nesting > maxNesting {
		s.work += MaxWork
	}
	if s.Exhausted() || knownBelow(sub, super) {
		return true
	}
	s.nesting++
	// Solving one variable of super has the two compared again, which bounds its others by a second capture.
	seen, again := s.glimpse(sub, super), false
	if seen != sub {
		count := 0
		again = !types.EachFree(super, func(*types.InferVar) bool { count++; return count < 2 })
	}
	conversion := types.Strict(seen, super)
	if again && conversion.Possible() {
		conversion = types.Strict(s.glimpse(sub, super), super)
	}
	if conversion.FromRaw {
		s.Lenient++
	}
	ok := s.Holds(conversion)
	if s.nesting--; !ok {
		s.Conflict = v
	}
	return ok
}

// agree equates the type arguments that two upper bounds give to a generic class that both inherit (JLS 18.3.1).
func (s *Solver) agree(a, b types.Type) bool {
	if _, isVar := a.(*types.InferVar); isVar || s.Exhausted() {
		return true
	}
	s.work++
	return eachSharedGeneric(a, b, func(x, y *types.ClassType) bool {
		for i, arg := range x.Args {
			_, xWild := arg.(*types.Wildcard)
			_, yWild := y.Args[i].(*types.Wildcard)
			if !xWild && !yWild && types.Same(arg, y.Args[i]).No() {
				return false
			}
		}
		return true
	})
}

// eachSharedGeneric visits the parameterizations that a and b have of each nearest class that both inherit, until
// visit returns false. Those further up say nothing more, and with wildcards can say what is not so.
func eachSharedGeneric(a, b types.Type, visit func(x, y *types.ClassType) bool) bool {
	var room [16]*types.Class
	shared, others := room[:0], types.SuperClasses(b)
	for _, c := range types.SuperClasses(a) {
		if len(c.TypeParams) > 0 && slices.Contains(others, c) {
			shared = append(shared, c)
		}
	}
	for _, c := range shared {
		if slices.ContainsFunc(shared, func(sub *types.Class) bool { return sub != c && sub.Inherits(c) }) {
			continue
		}
		if x, y := types.AsSuper(a, c), types.AsSuper(b, c); len(x.Args) > 0 && len(y.Args) > 0 && !visit(x, y) {
			return false
		}
	}
	return true
}
