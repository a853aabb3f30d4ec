package attr

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// mostSpecific picks among candidates that all apply (JLS 15.12.2.5).
func (c *overloads) mostSpecific(applicable []invocation, chosen *choice) {
	best := 0
	for i := 1; i < len(applicable); i++ {
		if c.moreSpecific(&applicable[i], &applicable[best]) {
			best = i
		}
	}
	decided := true
	for i := range applicable {
		if i != best && (!c.moreSpecific(&applicable[best], &applicable[i]) || c.moreSpecific(&applicable[i], &applicable[best])) {
			decided = false
			break
		}
	}
	if decided {
		*chosen = choice{invocation: applicable[best]}
		return
	}
	var maximal []invocation
	for i := range applicable {
		beaten := false
		for j := range applicable {
			beaten = beaten || i != j && c.moreSpecific(&applicable[j], &applicable[i]) && !c.moreSpecific(&applicable[i], &applicable[j])
		}
		if !beaten {
			maximal = append(maximal, applicable[i])
		}
	}
	if len(maximal) == 0 {
		maximal = append(maximal, applicable...)
	}
	breakTie(slices.DeleteFunc(slices.Clone(maximal), func(inv invocation) bool { return isHidden(inv.method, maximal) }), chosen)
}

// isHidden reports whether a candidate hides m (JLS 8.4.8.2). Static imports can bring in both, and javac takes the one
// that hides.
func isHidden(m *types.Method, candidates []invocation) bool {
	return m.Is(types.Static) && m.Owner != nil && !m.Owner.Is(types.Interface) && slices.ContainsFunc(candidates, func(inv invocation) bool {
		other := inv.method
		return other.Is(types.Static) && other.Owner.Inherits(m.Owner) && !m.Owner.Inherits(other.Owner) && other.SameErasure(&m.Signature)
	})
}

// breakTie picks among maximally specific methods, which must then have equivalent signatures.
func breakTie(maximal []invocation, chosen *choice) {
	if len(maximal) == 1 {
		*chosen = choice{invocation: maximal[0]}
		return
	}
	// The JLS leaves the choice open. This order gives javac's: classes, then interfaces by rank, and the second first,
	// unless the first makes an inherited implementation abstract again.
	slices.SortStableFunc(maximal, func(a, b invocation) int {
		if x, y := a.method.Owner, b.method.Owner; x.Is(types.Interface) && y.Is(types.Interface) {
			return types.ByRank(x, y)
		}
		return cmp.Compare(a.method.Owner.Flags&types.Interface, b.method.Owner.Flags&types.Interface)
	})
	if !hidesImplementation(maximal[0].method) {
		maximal[0], maximal[1] = maximal[1], maximal[0]
	}
	*chosen = choice{invocation: maximal[0]}
	var concrete []invocation
	sigs := make([]types.Signature, len(maximal))
	equivalent, mergeable := true, true
	for i, inv := range maximal {
		sigs[i], equivalent = inv.sig, equivalent && inv.sig.OverrideEquivalent(&maximal[0].sig)
		mergeable = mergeable && inv.method.SameErasure(&maximal[0].method.Signature)
		if !inv.method.Is(types.Abstract | types.Default) {
			concrete = append(concrete, inv)
		}
	}
	if equivalent && len(concrete) == 1 {
		chosen.invocation = concrete[0]
		return
	}
	if equivalent && mergeable && len(concrete) == 0 {
		if i, merged := types.MergeAbstract(sigs); i >= 0 {
			chosen.invocation = maximal[i]
			chosen.sig = merged
			return
		}
	}
	chosen.problem, chosen.rival = lookup.Ambiguous, maximal[1].method
}

// hidesImplementation reports whether a method of a class overrides one with a body, other than Object's.
func hidesImplementation(m *types.Method) bool {
	for above := m.Owner.Superclass(); above != nil && above.Known != types.ObjectClass; above = above.Superclass() {
		for _, other := range above.Like(m) {
			if !other.Is(types.Abstract) && m.Overrides(other, m.Owner) {
				return true
			}
		}
	}
	return false
}

// moreSpecific reports whether a is at least as specific as b for their arguments (JLS 18.5.4).
func (c *overloads) moreSpecific(a, b *invocation) bool {
	mark := c.solver.Mark()
	defer c.solver.Undo(mark)
	// Type arguments that are written play no part.
	if a.generic != nil {
		a = &invocation{sig: *a.generic, args: a.args, spread: a.spread}
	}
	if b.generic != nil {
		b = &invocation{sig: *b.generic, spread: b.spread}
	}
	var fresh types.Substitution
	if len(b.sig.TypeParams) > 0 {
		fresh = c.solver.Fresh(b.sig.TypeParams)
	}
	count := len(a.args)
	if a.spread {
		count = max(count, len(a.sig.Params), len(b.sig.Params))
	}
	for i := range count {
		s, t := a.formal(i), fresh.Apply(b.formal(i))
		if i < len(a.args) && isFunctional(a.args[i]) && unrelatedInterfaces(s, t) {
			if !c.moreSpecificFunction(s, t, a.args[i]) {
				return false
			}
		} else if types.SubtypeAsWritten(s, t).No() {
			return false
		}
	}
	return true
}

// isFunctional reports whether an operand is made of explicitly typed lambdas and exact method references.
func isFunctional(op operand) bool {
	switch poly := op.poly.(type) {
	case *lambda:
		return poly.explicit && !slices.ContainsFunc(poly.results, lacksTypes)
	case *reference:
		return poly.exact != nil
	case *branches:
		return !slices.ContainsFunc(poly.arms, func(arm operand) bool { return !isFunctional(arm) })
	}
	return false
}

// unrelatedInterfaces reports whether both types are functional interfaces, and neither inherits the other.
func unrelatedInterfaces(s, t types.Type) bool {
	a, aIsClass := s.(*types.ClassType)
	b, bIsClass := t.(*types.ClassType)
	if !aIsClass || !bIsClass || a.Sym.Inherits(b.Sym) || b.Sym.Inherits(a.Sym) {
		return false
	}
	_, aProblem := a.Sym.FunctionMethod()
	_, bProblem := b.Sym.FunctionMethod()
	return aProblem == "" && bProblem == ""
}

func (c *overloads) moreSpecificFunction(s, t types.Type, arg operand) bool {
	captured, _ := types.FunctionType(types.Capture(s))
	plain, _ := types.FunctionType(types.WithoutWildcards(s))
	other, _ := types.FunctionType(types.WithoutWildcards(t))
	// No variable can stand for a type that mentions the function's own type parameters.
	escapes := func(mine, theirs types.Type) bool {
		return !types.Proper(theirs) && types.MentionsVars(mine, captured.TypeParams)
	}
	for i, p := range captured.TypeParams {
		if i < len(other.TypeParams) && escapes(p.Bound(), other.TypeParams[i].Bound()) || escapes(captured.Result, other.Result) {
			return false
		}
	}
	other, sameVars := captured.Adapt(&other)
	if plain, _ = captured.Adapt(&plain); !sameVars || len(captured.Params) != len(other.Params) {
		return false
	}
	for i, param := range other.Params {
		if types.Subtype(param, captured.Params[i]).No() || types.Same(param, plain.Params[i]).No() {
			return false
		}
	}
	return c.moreSpecificResult(captured.Result, other.Result, arg)
}

func (c *overloads) moreSpecificResult(s, t types.Type, arg operand) bool {
	if _, isSwitch := syntax.Unparen(arg.node).(*syntax.Switch); isSwitch {
		return false // javac does not look into one
	}
	if t == types.Void || s == types.Void {
		return t == types.Void
	}
	mixed := types.IsPrimitive(s) != types.IsPrimitive(t)
	switch poly := arg.poly.(type) {
	case *branches:
		return !slices.ContainsFunc(poly.arms, func(arm operand) bool { return !c.moreSpecificResult(s, t, arm) })
	case *reference:
		if mixed {
			return types.IsPrimitive(poly.exact.Result) == types.IsPrimitive(s)
		}
	case *lambda:
		if len(poly.results) == 0 {
			break
		}
		return !slices.ContainsFunc(poly.results, func(returned operand) bool {
			switch {
			case isFunctional(returned) && unrelatedInterfaces(s, t):
				return !c.moreSpecificFunction(s, t, returned)
			case mixed:
				return types.IsPrimitive(returned.typ) != types.IsPrimitive(s)
			}
			return types.SubtypeAsWritten(s, t).No()
		})
	}
	return types.SubtypeAsWritten(s, t).Possible()
}
