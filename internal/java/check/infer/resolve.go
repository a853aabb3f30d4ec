package infer

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// Resolve solves the variables that the types mention, and those that they depend on (JLS 18.4).
func (s *Solver) Resolve(list ...types.Type) bool {
	for _, t := range list {
		for {
			var next *types.InferVar
			if types.EachFree(t, func(v *types.InferVar) bool { next = v; return false }) {
				break
			}
			if !s.resolveFrom(next) {
				return false
			}
		}
	}
	return true
}

// Feasible reports whether the variables that have gained bounds since mark can be solved, as applicability requires
// (JLS 18.5.1). It solves only those for which incorporation may have missed a contradiction, and then undoes that.
// Own are the variables of the candidate itself.
func (s *Solver) Feasible(mark int, own []types.Type) bool {
	end, unchecked := s.Mark(), s.Unchecked
	ok := true
	for i := mark; ok && i < end; i++ {
		if c := s.trail[i]; unsolved(c.v) && (c.v.Capture != nil || c.kind == addedUpper && mayLackSolution(c.v) && !awaitsTarget(c.v, own)) {
			ok = s.Resolve(c.v)
		}
	}
	for _, t := range own {
		if v := t.(*types.InferVar); ok && aboveLowerBound(v) {
			ok, s.Conflict = false, v
		}
	}
	s.Undo(end)
	s.Unchecked = unchecked
	return ok
}

// mayLackSolution reports whether v has no proper lower bound, and upper bounds that could have nothing below them.
func mayLackSolution(v *types.InferVar) bool {
	hard := len(v.Upper) > 1 || !isVariable(v.Upper[0]) && !types.Proper(v.Upper[0]) || isFleeting(v.Upper[0])
	return hard && !slices.ContainsFunc(v.Lower, types.Proper)
}

// awaitsTarget reports whether v belongs to a nested call, and has two parameterizations of one class as its bounds, which
// a target may yet make agree through a "? extends". javac finds such a call applicable.
func awaitsTarget(v *types.InferVar, own []types.Type) bool {
	if len(v.Upper) != 2 || slices.Contains(own, types.Type(v)) {
		return false
	}
	second, ok := v.Upper[1].(*types.ClassType)
	return ok && second.Sym == types.ClassOf(v.Upper[0]) && slices.ContainsFunc(second.Args, func(arg types.Type) bool {
		wildcard, ok := arg.(*types.Wildcard)
		return ok && !wildcard.Super && !types.Proper(wildcard)
	})
}

// eachDependency visits the unsolved variables that v's bounds mention. The JLS makes that relation mutual. Here, as
// javac's verdicts show, "α <: List<β>" has β solved first; only "α <: β" is a bound of both.
func eachDependency(v *types.InferVar, visit func(*types.InferVar)) {
	each := func(other *types.InferVar) bool {
		visit(other)
		return true
	}
	if v.Capture != nil {
		types.EachFree(v.Capture, each)
		// Whether its capture fits a lower bound hangs on the captures in that.
		for _, bound := range v.Lower {
			types.EachFree(bound, func(other *types.InferVar) bool { return other.Capture == nil || each(other) })
		}
		return
	}
	for _, earlier := range v.After {
		types.EachFree(earlier, each)
	}
	for _, bound := range v.Lower {
		types.EachFree(bound, each)
	}
	for _, bound := range v.Upper {
		types.EachFree(bound, each)
	}
}

// Isolated reports whether t is a variable that can be solved without solving any other.
func Isolated(t types.Type) bool {
	v, alone := types.Follow(t).(*types.InferVar)
	if alone {
		eachDependency(v, func(other *types.InferVar) { alone = alone && other == v })
	}
	return alone
}

// resolveFrom solves v after all that it depends on. Variables that depend on each other are solved together.
func (s *Solver) resolveFrom(v *types.InferVar) bool {
	if Isolated(v) {
		return s.resolveGroup([]*types.InferVar{v})
	}
	g := grouper{solver: s, first: s.marks + 1}
	g.visit(v)
	for _, group := range g.groups {
		if !s.resolveGroup(group) {
			return false
		}
	}
	return true
}

// A grouper finds the strongly connected components of the dependencies, leaves first, by Tarjan's algorithm.
// A variable that has been visited has a Mark of at least first, which is negated once it is in a group.
type grouper struct {
	solver *Solver
	first  int
	stack  []*types.InferVar
	groups [][]*types.InferVar
}

func (g *grouper) visit(v *types.InferVar) (lowest int) {
	g.solver.marks++
	v.Mark, lowest = g.solver.marks, g.solver.marks
	at := len(g.stack)
	g.stack = append(g.stack, v)
	eachDependency(v, func(other *types.InferVar) {
		if other.Mark >= g.first {
			lowest = min(lowest, other.Mark)
		} else if -other.Mark < g.first {
			lowest = min(lowest, g.visit(other))
		}
	})
	if lowest == v.Mark {
		group := slices.Clone(g.stack[at:])
		for _, member := range group {
			member.Mark = -member.Mark
		}
		g.stack, g.groups = g.stack[:at], append(g.groups, group)
	}
	return lowest
}

// resolveGroup solves variables that depend on each other, and on no others.
func (s *Solver) resolveGroup(group []*types.InferVar) bool {
	isCapture := func(v *types.InferVar) bool { return v.Capture != nil }
	if !slices.ContainsFunc(group, isCapture) {
		return s.resolveOrdinary(group)
	}
	return s.resolveOrdinary(slices.DeleteFunc(slices.Clone(group), isCapture)) &&
		!slices.ContainsFunc(group, func(v *types.InferVar) bool { return unsolved(v) && !s.instantiateCapture(v) })
}

// resolveOrdinary is the first attempt of JLS 18.4: the lub of a variable's lower bounds, or else the glb of its upper.
func (s *Solver) resolveOrdinary(group []*types.InferVar) bool {
	mark := s.Mark()
	for slices.ContainsFunc(group, unsolved) {
		progress, ok := s.instantiate(group, s.fromBelow)
		if !progress {
			progress, ok = s.instantiate(group, s.fromAbove)
		}
		if !ok || !progress {
			s.Undo(mark)
			return s.instantiateFresh(group)
		}
	}
	return true
}

func unsolved(v *types.InferVar) bool { return v.Equal == nil }

// instantiate solves each variable for which choose has a type. All are chosen before any is checked.
func (s *Solver) instantiate(group []*types.InferVar, choose func(*types.InferVar) (types.Type, bool)) (progress, ok bool) {
	var room [8]types.Type
	chosen := room[:0]
	for _, v := range group {
		var t types.Type
		if unsolved(v) {
			if t, ok = choose(v); !ok {
				s.Conflict = v
				return true, false
			}
		}
		chosen, progress = append(chosen, t), progress || t != nil
	}
	for i, v := range group {
		if chosen[i] != nil && !s.AddEqual(v, chosen[i]) {
			return true, false
		}
	}
	return progress, true
}

func properOnes(bounds, room []types.Type) []types.Type {
	for _, bound := range bounds {
		if types.Proper(bound) {
			room = append(room, types.Solved(bound))
		}
	}
	return room
}

// fromBelow chooses the lub of the proper lower bounds, or nil if there are none.
func (s *Solver) fromBelow(v *types.InferVar) (types.Type, bool) {
	var room [4]types.Type
	switch lower := properOnes(v.Lower, room[:0]); len(lower) {
	case 0:
		return nil, true
	case 1:
		return lower[0], true
	default:
		return s.Universe.Lub(lower), true
	}
}

// fromAbove chooses the glb of the proper upper bounds, but RuntimeException for a thrown variable that allows it.
func (s *Solver) fromAbove(v *types.InferVar) (types.Type, bool) {
	var room [4]types.Type
	if types.IsUnknown(v.Param.Bound()) {
		return types.Invalid, true
	}
	upper := properOnes(v.Upper, room[:0])
	if len(upper) == 0 && len(v.Upper) > 0 && !belowObject(v) && !slices.ContainsFunc(v.Upper, belowObject) {
		return nil, true
	}
	// Beside another bound, a fleeting capture is met at its lower bound.
	for i, t := range upper {
		if capture, ok := t.(*types.TypeVar); ok && capture.Fleeting && capture.Lower() != nil && len(v.Upper) > 1 {
			upper[i] = capture.Lower()
		}
	}
	if v.Thrown {
		unchecked := s.Universe.Type(types.RuntimeExceptionClass)
		if !slices.ContainsFunc(upper, func(t types.Type) bool { return types.Subtype(unchecked, t).No() }) {
			return unchecked, true
		}
	}
	t := s.glb(upper)
	return t, t != nil
}

// belowObject reports whether t is a variable with Object among its bounds, which are kept without it. The JLS gives
// that bound to every variable. javac does not give it to "T extends Comparable<T>", which so waits for the others.
func belowObject(t types.Type) bool {
	v, ok := types.Follow(t).(*types.InferVar)
	return ok && (v.Aliases > 0 || types.IsClass(types.Components(v.Param.Bound())[0], types.ObjectClass))
}

func (s *Solver) glb(list []types.Type) types.Type {
	switch len(list) {
	case 0:
		return s.Universe.Object()
	case 1:
		return list[0]
	}
	// javac does not see that an intersection is below a capture variable by way of that one's lower bound.
	glb := types.Glb(list)
	if both, ok := glb.(*types.Intersection); ok && slices.ContainsFunc(list, func(t types.Type) bool {
		v, isVar := t.(*types.TypeVar)
		return isVar && v.Lower() != nil && !slices.Contains(both.Parts, t) && slices.Contains(both.Parts, v.Lower())
	}) {
		return nil
	}
	return glb
}

// instantiateFresh is the second attempt, for bounds such as T extends Comparable<T>: it uses new type variables.
func (s *Solver) instantiateFresh(group []*types.InferVar) bool {
	// Each variable gets a type variable of its own, so two that must be equal have no solution.
	for _, v := range group {
		if unsolved(v) && v.Aliases > 0 && slices.ContainsFunc(v.Upper, func(t types.Type) bool { return !types.Proper(t) }) {
			s.Conflict = v
			return false
		}
	}
	// Variables that bound each other are one, and must not become type variables that extend each other.
	for _, v := range group {
		for _, upper := range v.Upper {
			if unsolved(v) && isVariable(upper) && slices.Contains(v.Lower, upper) && !s.AddEqual(v, upper) {
				return false
			}
		}
	}
	group = slices.DeleteFunc(slices.Clone(group), func(v *types.InferVar) bool { return !unsolved(v) })
	// A variable has all the upper bounds of those above it, so this order gives those their bounds first.
	slices.SortStableFunc(group, func(a, b *types.InferVar) int { return len(a.Upper) - len(b.Upper) })
	uppers := make([][]types.Type, len(group))
	chosen := make([]types.Type, len(group))
	for i, v := range group {
		uppers[i] = slices.DeleteFunc(slices.Clone(v.Upper), func(t types.Type) bool { return types.Follow(t) == v })
		if !slices.ContainsFunc(uppers[i], func(t types.Type) bool { return !types.Proper(t) }) {
			if chosen[i] = s.glb(properOnes(uppers[i], nil)); chosen[i] == nil || types.Mentions(chosen[i], isFleeting) {
				s.Conflict = v
				return false
			}
			uppers[i] = nil
			continue
		}
		fresh := &types.TypeVar{Entity: types.Entity{Name: v.Param.Name}}
		fresh.SetBounds(s.Universe.Object(), nil)
		chosen[i] = fresh
	}
	for i, v := range group {
		s.link(v, chosen[i])
	}
	for i, v := range group {
		if uppers[i] == nil {
			continue
		}
		bound := types.Glb(properOnes(uppers[i], nil))
		if bound == nil || extendsSelfBoundedClass(bound, chosen) {
			s.Conflict = v
			return false
		}
		chosen[i].(*types.TypeVar).SetBounds(bound, nil)
	}
	return !slices.ContainsFunc(group, func(v *types.InferVar) bool { return !s.withinBounds(v) })
}

// extendsSelfBoundedClass reports whether a glb adds proper interfaces to a fresh variable such as "T extends Enum<T>".
// javac takes that variable and its class for two classes then, and finds no glb.
func extendsSelfBoundedClass(glb types.Type, fresh []types.Type) bool {
	isFresh := func(t types.Type) bool { _, isVar := t.(*types.TypeVar); return isVar && slices.Contains(fresh, t) }
	parts := types.Components(glb)
	if len(parts) < 2 || !isFresh(parts[0]) || types.MentionsAny(parts[1:], isFresh) {
		return false
	}
	class, ok := types.Components(parts[0].(*types.TypeVar).Bound())[0].(*types.ClassType)
	return ok && !types.IsInterface(class) && types.Mentions(class, isFresh)
}

// aboveLowerBound reports whether v has become a fresh type variable that is below a capture variable only by having it
// as a bound. javac does not count that when it compares an argument's capture with "? super T" again.
func aboveLowerBound(v *types.InferVar) bool {
	fresh, ok := v.Equal.(*types.TypeVar)
	if !ok || fresh.Owner != nil || fresh.Captured != nil || slices.ContainsFunc(v.Upper, isOrdinary) {
		return false
	}
	return slices.ContainsFunc(v.Upper, func(upper types.Type) bool {
		capture, ok := upper.(*types.TypeVar)
		return ok && capture.Lower() != nil && types.Subtype(fresh, capture.Lower()).No()
	})
}

func isVariable(t types.Type) bool {
	_, ok := types.Follow(t).(*types.InferVar)
	return ok
}

// DependsOn reports whether solving the variables in from would solve any that is in one of the others.
func (s *Solver) DependsOn(from, others []types.Type) bool {
	s.marks++
	var reach func(v *types.InferVar)
	reach = func(v *types.InferVar) {
		if v.Mark != s.marks {
			v.Mark = s.marks
			eachDependency(v, reach)
		}
	}
	for _, t := range from {
		types.EachFree(t, func(v *types.InferVar) bool { reach(v); return true })
	}
	return slices.ContainsFunc(others, func(t types.Type) bool {
		return !types.EachFree(t, func(v *types.InferVar) bool { return v.Mark != s.marks })
	})
}
