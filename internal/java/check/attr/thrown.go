package attr

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// inferThrown bounds the variables in a throws clause by what the body throws (JLS 18.2.5). Pending are the invocations
// in it that are still being inferred. A variable that one of them throws goes through the body's try statements as a
// stand-in, and then becomes a bound itself.
func (c *inference) inferThrown(l *lambda, allowed []types.Type, pending []result, s *session) {
	standsFor := map[types.Type]types.Type{}
	for _, r := range pending {
		thrown := make([]types.Type, len(r.throws))
		for i, t := range r.throws {
			thrown[i] = types.Solved(t)
			if v, ok := thrown[i].(*types.InferVar); ok && !r.functional {
				thrown[i] = c.standIn(v)
				standsFor[thrown[i]] = v
			}
		}
		c.in.SetThrown(syntax.Unparen(r.node), thrown)
	}
	thrown := reach.Thrown(c.in, l.node.Body)
	for i, t := range thrown {
		thrown[i] = cmp.Or(standsFor[t], t)
	}
	// With one variable, a later phase will blame the statement that throws.
	if t := c.boundThrown(thrown, allowed, l.explicit); t != nil && c.solver.Conflict != nil && len(allowed) > 1 {
		c.fail(s, s.at, "prob.found.req", "cannot infer the type arguments: "+c.describeConflict(c.solver.Conflict))
	}
	c.solver.Conflict = nil
}

// standIn returns a type variable for what is known so far of a thrown variable.
func (c *inference) standIn(v *types.InferVar) types.Type {
	bound := types.Erasure(v)
	if lower := slices.DeleteFunc(slices.Clone(v.Lower), func(t types.Type) bool { return !types.Proper(t) }); len(lower) > 0 {
		bound = c.universe.Lub(lower)
	}
	standIn := &types.TypeVar{Entity: v.Param.Entity}
	standIn.SetBounds(bound, nil)
	return standIn
}

// boundThrown makes each checked exception a subtype of all the variables among those allowed, unless a proper type
// allows it. It returns an exception that is not allowed, or nil. Early tells that no variable has been resolved yet, so
// that one still counts as such when it is known to equal a type.
func (c *inference) boundThrown(thrown, allowed []types.Type, early bool) types.Type {
	var fixed, open []types.Type
	for _, t := range allowed {
		if c.solver.Throws(t); !types.Proper(t) || early && types.Inferred(t) {
			open = append(open, t)
		} else {
			fixed = append(fixed, t)
		}
	}
	for _, t := range thrown {
		if types.IsUnknown(t) {
			for _, v := range open {
				types.Taint(v)
			}
		}
		if types.Proper(t) && (!types.IsChecked(t) || types.Doubtful(t) || types.Handles(fixed, t).Possible()) {
			continue
		}
		if len(open) == 0 || slices.ContainsFunc(open, func(v types.Type) bool { return !c.solver.Bound(t, v) }) {
			return t
		}
	}
	return nil
}
