package infer

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// CaptureResult gives each wildcard in the result type of a nested generic call a variable, which it appends to vars.
//
// JLS 18.5.2.1 lets such a variable pass its bounds on to the wildcard's. In javac it passes nothing on, so that
// "String s = first(none())" fails for "<T> List<? extends T> none()". And where a capture would not fit, the variable
// becomes the wildcard's upper bound, so that "List<Integer> l = same(below(1))" passes, although that is unsound.
func (s *Solver) CaptureResult(result *types.ClassType, vars []types.Type) (types.Type, []types.Type) {
	captured := types.Capture(types.Solved(result)).(*types.ClassType)
	args := slices.Clone(captured.Args)
	for i, arg := range args {
		_, wild := result.Args[i].(*types.Wildcard)
		if capture, ok := arg.(*types.TypeVar); ok && wild {
			args[i] = &types.InferVar{Param: result.Sym.TypeParams[i], Solver: s, Capture: capture}
			vars = append(vars, args[i])
		}
	}
	return types.Instance(captured.Outer(), captured.Sym, args), vars
}

// isOrdinary reports whether t is a variable that stands for a type parameter.
func isOrdinary(t types.Type) bool {
	v, ok := t.(*types.InferVar)
	return ok && v.Capture == nil
}

// wait keeps a bound of a capture's variable until that is solved. The bound may tell more about its own variables then.
func (s *Solver) wait(v *types.InferVar, bound types.Type, kind changeKind) bool {
	if kind == addedLower {
		v.Lower = append(v.Lower, bound)
	} else {
		v.Upper = append(v.Upper, bound)
	}
	s.trail = append(s.trail, change{v, kind})
	return types.EachFree(bound, func(other *types.InferVar) bool {
		if other.Capture == nil && !s.unawaited {
			other.After, s.trail = append(other.After, v), append(s.trail, change{other, addedAfter})
		}
		return true
	})
}

// instantiateCapture solves a capture's variable, after those that its wildcard mentions.
func (s *Solver) instantiateCapture(v *types.InferVar) bool {
	mark, bound := s.Mark(), v.Capture.Bound()
	// What is not proper by now mentions v itself.
	if types.Proper(v.Capture) {
		if s.link(v, v.Capture); s.withinBounds(v) && !slices.ContainsFunc(v.Below, s.lacksRoom) {
			return true
		}
		s.Undo(mark)
	} else if !types.Proper(bound) {
		bound = s.Universe.Object()
	}
	s.link(v, bound)
	return s.withinBounds(v)
}

// lacksRoom reports whether an unsolved variable has upper bounds with nothing below them all.
func (s *Solver) lacksRoom(v *types.InferVar) bool {
	return unsolved(v) && mayLackSolution(v) && s.glb(properOnes(v.Upper, nil)) == nil
}

// glimpse captures a lower bound that is compared with an upper bound that has variables. Each comparison captures
// anew, so what this one makes can bound a variable, but can never be its solution.
func (s *Solver) glimpse(lower, upper types.Type) types.Type {
	class, ok := types.Follow(lower).(*types.ClassType)
	if !ok || !class.HasWildcards() || isVariable(upper) || types.Proper(upper) {
		return lower
	}
	captured := types.Capture(class).(*types.ClassType)
	for i, arg := range captured.Args {
		if v, ok := arg.(*types.TypeVar); ok && arg != class.Args[i] && v.Captured == class.Args[i] {
			v.Fleeting, s.fleeting = true, true
		}
	}
	return captured
}

func isFleeting(t types.Type) bool {
	v, ok := t.(*types.TypeVar)
	return ok && v.Fleeting
}

// ReferenceResult is Result for the generic method of a method reference in a generic call. Nothing waits for the
// variables of its wildcards, so their bounds are checked only if another variable comes to depend on them.
func (s *Solver) ReferenceResult(result, target types.Type) bool {
	if class, ok := result.(*types.ClassType); ok && class.HasWildcards() {
		result, _ = s.CaptureResult(class, nil)
	}
	s.unawaited = true
	defer func() { s.unawaited = false }()
	return s.Result(result, target)
}
