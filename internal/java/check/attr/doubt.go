package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/types"
)

// This file keeps overload resolution from guessing where classes are missing. A candidate is kept unless a relation
// says no, so one that does not apply surely does not, while one that applies only may.

// inDoubt reports whether something unknown about the arguments or the parameters could sway the choice.
func (c *overloads) inDoubt(q *search) bool {
	if len(q.args) == 0 {
		return false
	}
	if slices.ContainsFunc(q.args, doubtful) {
		return true
	}
	// An argument that is known has only supertypes that are known, but null and functions fit other types too.
	unsure := types.HasUnknown
	fitsMore := slices.ContainsFunc(q.args, func(arg operand) bool { return arg.poly != nil || arg.typ == types.Null })
	if fitsMore {
		unsure = func(t types.Type) bool { return types.Doubtful(t) || c.universe.Incomplete() && hasDoubtfulFunction(t) }
	}
	return slices.ContainsFunc(q.likely, func(m *types.Method) bool {
		if !q.mayTake(m) {
			return false
		}
		params := m.Params
		if q.site != nil && c.universe.Incomplete() {
			params = types.ParamsIn(q.site, m).Params
		} else if m.OrdinaryParams && !fitsMore {
			params = nil
		}
		return slices.ContainsFunc(params, unsure) ||
			slices.ContainsFunc(m.TypeParams, func(p *types.TypeVar) bool { return types.HasUnknown(p.Bound()) })
	})
}

// hasDoubtfulFunction reports whether t is a functional interface whose method has a type that is in doubt.
func hasDoubtfulFunction(t types.Type) bool {
	if !types.IsInterface(t) {
		return false
	}
	m, _ := types.ClassOf(t).FunctionMethod()
	return m != nil && (types.Doubtful(m.Result) || slices.ContainsFunc(m.Params, types.Doubtful))
}

func doubtful(op operand) bool {
	switch poly := op.poly.(type) {
	case *invocation:
		return types.Doubtful(poly.sig.Result) || slices.ContainsFunc(poly.args, doubtful) || types.MentionsAny(poly.sig.Params, types.IsUnknown)
	case *branches:
		return slices.ContainsFunc(poly.arms, doubtful)
	case *lambda:
		return poly.shape != nil && poly.shape.unsure && poly.shape.void || poly.explicit && (types.MentionsAny(poly.params, types.IsUnknown) || slices.ContainsFunc(poly.results, doubtful))
	case *reference:
		return poly.open || poly.exact != nil && (types.Doubtful(poly.exact.Result) || types.MentionsAny(poly.exact.Params, types.IsUnknown))
	}
	return types.Doubtful(op.typ)
}

// undecidable reports early that beyondDoubt would find no choice. An unknown argument fits nearly every candidate,
// and ranking the ninety of an assertion library would be all in vain.
func (c *overloads) undecidable(q *search) bool {
	mayFitExactly := !slices.ContainsFunc(q.args, func(arg operand) bool { return arg.typ == types.Invalid })
	rivals := 0
	var inv invocation
	for _, m := range q.likely {
		switch settled := q.open || rivals > 1; {
		case settled && !mayFitExactly:
			return true
		case !arityFits(m, len(q.args), false) || !c.accessible(q, m) || c.prepare(&inv, q, m, false) != nil:
		case mayFitExactly && inv.fitsExactly():
			return false
		case !settled && c.inference.trial(&inv, loose) == nil && !inv.ruledOut():
			rivals++
		}
	}
	return q.open || rivals > 1
}

// beyondDoubt looks for a choice that stands whatever the unknown turns out to be, and reports whether there is one:
// the arguments have just the types of the parameters, or nothing else could apply as early.
func (c *overloads) beyondDoubt(q *search, chosen *choice) bool {
	var byPhase [len(phases)][]invocation
	for i, p := range phases {
		byPhase[i] = slices.DeleteFunc(c.applicable(q, p, nil, true), func(inv invocation) bool { return inv.ruledOut() })
	}
	fixed, all := byPhase[1], slices.Concat(byPhase[:]...)
	if i := slices.IndexFunc(fixed, func(inv invocation) bool { return inv.fitsExactly() }); i >= 0 {
		if chosen.problem != lookup.None || !chosen.fitsExactly() {
			*chosen = choice{invocation: fixed[i]}
		}
		return !q.open || !mayBeOverridden(chosen.method, q.site)
	}
	switch {
	case q.open:
		return false
	case len(all) == 0:
		return chosen.problem == lookup.Absent || chosen.problem == lookup.Inaccessible
	case !slices.ContainsFunc(all, func(inv invocation) bool { return inv.method != all[0].method }),
		len(fixed) == 1 && fixed[0].surelyApplies():
		*chosen = choice{invocation: all[0]}
		return true
	}
	return false
}

// isMissingClass reports whether t is known to be a class, though nothing else is known about it.
func isMissingClass(t types.Type) bool {
	unknown, ok := t.(*types.Unknown)
	return ok && unknown.Name != ""
}

// ruledOut reports whether an argument cannot fit after all. A missing class is no primitive, array or final class,
// and it is no supertype of a type whose supertypes are all known.
func (inv *invocation) ruledOut() bool {
	for i, arg := range inv.args {
		param := inv.formal(i)
		_, isArray := param.(*types.Array)
		class, isClass := param.(*types.ClassType)
		if isMissingClass(arg.typ) && (isArray || types.IsPrimitive(param) || isClass && class.Sym.Is(types.Final)) ||
			isMissingClass(param) && arg.poly == nil && arg.typ != types.Null && !types.Doubtful(arg.typ) {
			return true
		}
	}
	return false
}

// surelyApplies reports whether a candidate that applies does so for no reason that is in doubt.
func (inv *invocation) surelyApplies() bool {
	for i, arg := range inv.args {
		param := inv.formal(i)
		takesAnything := types.IsClass(param, types.ObjectClass)
		if v, ok := param.(*types.TypeVar); ok && slices.Contains(inv.sig.TypeParams, v) {
			elsewhere := func(other types.Type) bool { return other != param && types.MentionsVars(other, []*types.TypeVar{v}) }
			takesAnything = types.IsClass(v.Bound(), types.ObjectClass) && !slices.ContainsFunc(inv.sig.Params, elsewhere)
		}
		if !takesAnything && (arg.poly != nil || doubtful(arg) || types.Doubtful(param)) {
			return false
		}
	}
	return true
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
		if class, ok := t.(*types.ClassType); ok && class.Sym.Is(types.Anonymous) {
			// No parameter can have its class, so the one supertype counts instead.
			if t = class.Sym.Header().Super; len(class.Sym.Header().Interfaces) > 0 {
				t = class.Sym.Header().Interfaces[0]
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
		if class, ok := param.(*types.ClassType); ok && class.Parameterized() && (types.Doubtful(t) || types.HasUnknown(param)) && !namedAlike(t, param) {
			return false // it is the type arguments that are in doubt
		}
		erased := types.Erasure(t)
		return !types.Mentions(erased, func(part types.Type) bool { return part == types.Invalid }) && types.Identical(erased, types.Erasure(param))
	})
}

func namedAlike(s, t types.Type) bool {
	return types.Identical(s, t) && !types.Mentions(s, func(part types.Type) bool { return types.IsUnknown(part) && !isMissingClass(part) })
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

// onlyCandidate returns the method that a reference must mean whatever its target is, or nil.
func (r *reference) onlyCandidate() *types.Method {
	if r.open || len(r.candidates) != 1 {
		return nil
	}
	return r.candidates[0]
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
	case unbound.problem == lookup.None && direct.problem == lookup.Unknown && !knownStatic && !unbound.method.Is(types.Static):
		direct.problem = lookup.Absent
	case direct.problem == lookup.None && unbound.problem == lookup.Unknown && direct.method.Is(types.Static) && direct.fitsExactly():
		unbound.problem = lookup.Absent
	case direct.problem == lookup.None && unbound.problem == lookup.None && knownStatic &&
		(slices.ContainsFunc(args, doubtful) || types.MentionsAny(direct.sig.Params, types.IsUnknown) || types.MentionsAny(unbound.sig.Params, types.IsUnknown)):
		direct.problem = lookup.Unknown
	}
}

func withUnknownArguments(class *types.Class) *types.ClassType {
	var outer *types.ClassType
	if class.Is(types.Inner) && class.Outer != nil && class.Outer.Generic() {
		outer = withUnknownArguments(class.Outer)
	}
	return types.Instance(outer, class, slices.Repeat([]types.Type{types.Invalid}, len(class.TypeParams)))
}

// mayNarrow reports whether an operand could be a constant that fits a narrower type, if all were known (JLS 5.2).
func (c *inference) mayNarrow(op operand, target types.Type) bool {
	return types.IsPrimitive(op.typ) && !c.in.ValueOf(op.node).Valid() &&
		c.universe.Assignable(op.typ, zero, types.Follow(target)).Possible() && c.in.IsConstant(op.node).Possible()
}

var zero = constant.OfInt(constant.Int, 0)
