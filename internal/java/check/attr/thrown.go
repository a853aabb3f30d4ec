package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// inferThrown bounds the variables in a throws clause by what the body throws (JLS 18.2.5).
// Pending are the invocations in it that are still being inferred.
func (c *Checker) inferThrown(l *lambda, allowed []types.Type, pending []result) {
	for _, r := range pending {
		var thrown []types.Type
		for _, t := range r.throws {
			if v, ok := types.Follow(t).(*types.InferVar); ok && !r.functional {
				thrown = append(thrown, slices.DeleteFunc(slices.Clone(v.Lower), func(lower types.Type) bool { return !types.Proper(lower) })...)
			} else {
				thrown = append(thrown, types.Solved(t))
			}
		}
		c.u.SetThrown(syntax.Unparen(r.node), thrown)
	}
	c.boundThrown(reach.Thrown(c.u, l.node.Body), allowed)
}

// boundThrown makes each checked exception a subtype of the variables among those allowed, unless another allows it.
// It returns an exception that is not allowed, or nil.
func (c *Checker) boundThrown(thrown, allowed []types.Type) types.Type {
	var fixed, open []types.Type
	for _, t := range allowed {
		if c.solver.Throws(t); types.Proper(t) {
			fixed = append(fixed, t)
		} else {
			open = append(open, t)
		}
	}
	for _, t := range thrown {
		if types.IsUnknown(t) {
			for _, v := range open {
				types.Taint(v)
			}
		}
		if !types.IsChecked(t) || types.Doubtful(t) || types.Handles(fixed, t).Possible() {
			continue
		}
		if len(open) == 0 || slices.ContainsFunc(open, func(v types.Type) bool { return types.Subtype(t, v).No() }) {
			return t
		}
	}
	return nil
}
