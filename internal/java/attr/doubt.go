package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/scope"
	"github.com/ambit/ambit/internal/java/types"
)

// This file keeps overload resolution from guessing where classes are missing. Every relation holds for an unknown
// type, so a candidate that does not apply surely does not, while one that applies only may.

// inDoubt reports whether something unknown about the arguments or the parameters could sway the choice.
func (c *Checker) inDoubt(q *search) bool {
	if len(q.args) == 0 {
		return false
	}
	if slices.ContainsFunc(q.args, doubtful) {
		return true
	}
	// An argument that is known has only supertypes that are known, but null and functions fit other types too.
	unsure := types.HasUnknown
	if slices.ContainsFunc(q.args, func(arg operand) bool { return arg.poly != nil || arg.typ == types.Null }) {
		unsure = types.Doubtful
	}
	return slices.ContainsFunc(q.candidates, func(m *types.Method) bool {
		if !arityFits(m, len(q.args), m.Is(types.Varargs)) {
			return false
		}
		params := m.Params
		if q.site != nil && c.universe.Incomplete() {
			params = types.SignatureIn(q.site, m).Params
		}
		return slices.ContainsFunc(params, unsure) ||
			slices.ContainsFunc(m.TypeParams, func(p *types.TypeVar) bool { return types.HasUnknown(p.Bound()) })
	})
}

func doubtful(op operand) bool {
	switch poly := op.poly.(type) {
	case *invocation:
		return types.Doubtful(poly.sig.Result) || slices.ContainsFunc(poly.args, doubtful) || types.MentionsAny(poly.sig.Params, types.IsUnknown)
	case *branches:
		return slices.ContainsFunc(poly.arms, doubtful)
	case *lambda:
		return poly.explicit && (types.MentionsAny(poly.params, types.IsUnknown) || slices.ContainsFunc(poly.results, doubtful))
	case *reference:
		return poly.open || poly.exact != nil && (types.Doubtful(poly.exact.Result) || types.MentionsAny(poly.exact.Params, types.IsUnknown))
	}
	return types.Doubtful(op.typ)
}

// beyondDoubt reports whether a choice stands whatever the unknown turns out to be: the arguments have just the
// types of the parameters, or nothing else could apply.
func (c *Checker) beyondDoubt(q *search, chosen *choice) bool {
	var all []invocation
	for _, p := range phases[1:] {
		all = c.applicable(q, p, all, true)
	}
	if i := slices.IndexFunc(all, func(inv invocation) bool { return inv.fitsExactly() }); i >= 0 {
		if chosen.problem != scope.None || !chosen.fitsExactly() {
			*chosen = choice{invocation: all[i]}
		}
		return !q.open || !mayBeOverridden(chosen.method, q.site)
	}
	return !q.open && !slices.ContainsFunc(all, func(inv invocation) bool { return inv.method != all[0].method })
}

// fitsExactly reports whether each argument has the very class of its parameter, so that no method is more specific.
func (inv *invocation) fitsExactly() bool {
	return !inv.spread && slices.EqualFunc(inv.args, inv.sig.Params, func(arg operand, param types.Type) bool {
		t := arg.typ
		if call, ok := arg.poly.(*invocation); ok {
			if _, isClass := call.sig.Result.(*types.ClassType); isClass {
				t = call.sig.Result
			}
		}
		if t == nil {
			return false
		}
		// A type variable is a subtype of more than its erasure.
		if _, isVar := t.(*types.TypeVar); isVar && t == param {
			return true
		} else if len(types.Components(types.UpperBound(t))) > 1 {
			return false
		}
		erased := types.Erasure(t)
		return !types.Mentions(erased, func(part types.Type) bool { return part == types.Invalid }) && types.Identical(erased, types.Erasure(param))
	})
}

// mayBeOverridden reports whether a missing supertype of the site could override or hide a method that it inherits.
func mayBeOverridden(m *types.Method, site types.Type) bool {
	if site == nil || m.Is(types.Final|types.Private) || m.IsConstructor() {
		return false
	}
	// The code of a class wins over whatever interfaces declare (JLS 8.4.8).
	beatsInterfaces := !m.Owner.Is(types.Interface) && !m.Is(types.Abstract) && !types.IsInterface(site)
	return slices.ContainsFunc(types.Components(site), types.IsUnknown) || slices.ContainsFunc(types.SuperClasses(site), func(c *types.Class) bool {
		super := c.Header().Super
		return c.Supers().Incomplete && !m.Owner.Inherits(c) && (!beatsInterfaces || super != nil && types.IsUnknown(super))
	})
}

// mayBeExact reports whether a method reference is taken to be inexact only because its class is not all known.
func mayBeExact(op operand) bool {
	r, ok := op.poly.(*reference)
	return ok && r.open
}

// forgetUnbounded makes unknown the variables that nothing but a reference of unknown type could have bounded.
func forgetUnbounded(list []types.Type) {
	for _, t := range list {
		types.EachFree(t, func(v *types.InferVar) bool { return len(v.Lower) > 0 || types.Taint(v) })
	}
}

// settleDoubt narrows what the two searches for a method reference found (JLS 15.13.1). In a valid program at most
// one of them gives a method, so one that surely does rules the other out.
func (r *reference) settleDoubt(direct, unbound *choice, args []operand) {
	knownStatic := slices.ContainsFunc(r.candidates, func(m *types.Method) bool {
		return m.Is(types.Static) && arityFits(m, len(args), m.Is(types.Varargs))
	})
	switch {
	case unbound.problem == scope.None && direct.problem == scope.Unknown && !knownStatic && !unbound.method.Is(types.Static):
		direct.problem = scope.Absent
	case direct.problem == scope.None && unbound.problem == scope.Unknown && direct.method.Is(types.Static) && direct.fitsExactly():
		unbound.problem = scope.Absent
	case direct.problem == scope.None && unbound.problem == scope.None && knownStatic &&
		(slices.ContainsFunc(args, doubtful) || types.MentionsAny(direct.sig.Params, types.IsUnknown) || types.MentionsAny(unbound.sig.Params, types.IsUnknown)):
		direct.problem = scope.Unknown
	}
}

func withUnknownArguments(class *types.Class) types.Type {
	return types.Instance(nil, class, slices.Repeat([]types.Type{types.Invalid}, len(class.TypeParams)))
}

// mayNarrow reports whether an operand could be a constant that fits a narrower type, if all were known (JLS 5.2).
func (c *Checker) mayNarrow(op operand, target types.Type) bool {
	return types.IsPrimitive(op.typ) && !c.u.ValueOf(op.node).Valid() &&
		c.universe.Assignable(op.typ, zero, types.Follow(target)) && c.mayBeConstant(op.node)
}

var zero = constant.OfInt(constant.Int, 0)
