package infer

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// Result makes the result type of a generic invocation compatible with its target (JLS 18.5.2.1).
func (s *Solver) Result(result, target types.Type) bool {
	// Variables that the call itself has found equal are one to the call around it.
	types.EachFree(result, func(v *types.InferVar) bool {
		for ; v.Aliases > 0; v.Aliases-- {
			s.trail = append(s.trail, change{v, droppedAlias})
		}
		return true
	})
	variable, _ := result.(*types.InferVar)
	result, target = types.Follow(result), types.Follow(target)
	// A target with wildcards needs no capture, so it is just one more bound of the variable.
	if class, ok := target.(*types.ClassType); ok && variable != nil && class.HasWildcards() {
		if s.glimpse(result, target) != result {
			conflicts := func(lower types.Type) bool { return !s.subtype(variable, lower, target) }
			return !conflicts(result) && !slices.ContainsFunc(variable.Lower, conflicts)
		}
	}
	if v, ok := result.(*types.InferVar); ok && needsSolvingFirst(v, target) {
		if !s.Resolve(v) {
			return false
		}
	}
	return s.Holds(s.Universe.Loose(types.Capture(types.Solved(result)), target))
}

// Holds reports whether a conversion is possible, and counts it if it is unchecked or in doubt.
func (s *Solver) Holds(conversion types.Conversion) bool {
	if conversion.Unchecked {
		s.Unchecked++
	}
	if conversion.Answer == types.Maybe {
		s.Doubts++
	}
	return conversion.Possible()
}

// needsSolvingFirst reports whether reaching the target may take a capture, an unboxing or an unchecked conversion.
func needsSolvingFirst(v *types.InferVar, target types.Type) bool {
	if v.Capture != nil {
		return types.IsPrimitive(target)
	}
	if types.IsPrimitive(target) {
		boxed := func(t types.Type) bool { return types.Unbox(types.Follow(t)) != nil }
		return slices.ContainsFunc(v.Lower, boxed) || slices.ContainsFunc(v.Upper, boxed)
	}
	class, _ := target.(*types.ClassType)
	if class != nil && class.Parameterized() {
		if slices.ContainsFunc(v.Lower, func(t types.Type) bool { super := types.AsSuper(t, class.Sym); return super != nil && super.IsRaw() }) {
			return true
		}
		if class.HasWildcards() {
			return false
		}
	}
	for i, a := range v.Lower {
		if c, ok := types.Follow(a).(*types.ClassType); ok && c.HasWildcards() {
			return true
		}
		if i > 0 && types.Proper(a) && types.Proper(v.Lower[0]) && !eachSharedGeneric(a, v.Lower[0], sameArguments) {
			return true
		}
	}
	return false
}

func sameArguments(x, y *types.ClassType) bool { return types.Same(x, y).Possible() }

// Parameterization returns the functional interface type of a lambda with the given parameter types, for a target
// that has wildcards. It is nil if there is none (JLS 18.5.3).
func (s *Solver) Parameterization(target *types.ClassType, params []types.Type) types.Type {
	vars := make([]types.Type, len(target.Args))
	for i, p := range target.Sym.TypeParams {
		vars[i] = &types.InferVar{Param: p, Solver: s}
	}
	sig, problem := types.FunctionType(types.Instance(target.Outer(), target.Sym, vars))
	if problem != "" || types.SameAll(sig.Params, params).No() {
		return nil
	}
	for i, v := range vars {
		if vars[i] = types.Solved(v); isVariable(v) {
			vars[i] = target.Args[i]
		}
	}
	ground := types.WithoutWildcards(types.Instance(target.Outer(), target.Sym, vars))
	if types.Subtype(ground, target).No() {
		return nil
	}
	return ground
}

// Bound makes t a subtype of a variable, and notes the conflict if it cannot be.
func (s *Solver) Bound(t, variable types.Type) bool {
	ok := types.Subtype(t, variable).Possible()
	if v, isVar := variable.(*types.InferVar); isVar && !ok {
		s.Conflict = v
	}
	return ok
}
