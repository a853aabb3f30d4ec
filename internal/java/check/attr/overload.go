package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A search is one run of overload resolution (JLS 15.12.2).
type search struct {
	candidates []*types.Method
	// likely leaves out some candidates that surely do not apply. It is set by choose.
	likely []*types.Method
	// site is the type that is searched, and is nil for static imports.
	site     types.Type
	typeArgs []types.Type
	args     []operand
	at       syntax.Node
	// viaSuper lifts the limit on protected members. ViaVariable marks a type variable, which has no private ones.
	viaSuper, viaVariable bool
	// diamond tells that the type arguments of the site are to be inferred.
	diamond bool
	// open tells that there may be candidates that are not known.
	open bool
	// exhaustive has even a lone candidate tried. Otherwise that is left to be checked when it is committed.
	exhaustive bool
}

// A choice is the outcome of a search.
type choice struct {
	invocation
	// problem is Absent where no candidate applies. With any problem there is no invocation, but there may be a method.
	problem lookup.Problem
	rival   *types.Method
}

type phase struct {
	how    context
	spread bool
}

var phases = [...]phase{{strict, false}, {loose, false}, {loose, true}}

func arityFits(m *types.Method, count int, spread bool) bool {
	if spread {
		return m.Is(types.Varargs) && count >= len(m.Params)-1
	}
	return count == len(m.Params)
}

func (c *overloads) accessible(q *search, m *types.Method) bool {
	switch {
	case m.Is(types.Public):
		return true
	case m.Is(types.Private) && q.viaVariable:
		return false
	case m.Is(types.Protected) && q.viaSuper:
		return true
	case m.IsConstructor() && !m.Is(types.Private):
		return m.Owner.Package == c.env.File.Package
	case q.site == nil:
		return c.env.Accessible(&m.Entity, m.Owner, m.Owner)
	}
	site := types.ClassOf(q.site)
	if site == nil {
		site = m.Owner
	}
	return c.env.Accessible(&m.Entity, m.Owner, site)
}

// prepare sets inv to a candidate with its type at the site, and checks the type arguments that are written.
func (c *overloads) prepare(inv *invocation, q *search, m *types.Method, spread bool) *mismatch {
	*inv = invocation{}
	inv.method, inv.sig, inv.args, inv.at, inv.spread = m, m.Signature, q.args, q.at, spread
	if q.site != nil && m.Owner.Generic() {
		inv.sig = types.SignatureIn(q.site, m)
	}
	if m.IsConstructor() {
		if inv.sig.Result = q.site; q.diamond {
			inv.sig.TypeParams = slices.Concat(q.site.(*types.ClassType).Sym.TypeParams, inv.sig.TypeParams)
			return nil
		}
	}
	params := inv.sig.TypeParams
	if len(q.typeArgs) == 0 || len(params) == 0 {
		return nil
	}
	if len(q.typeArgs) != len(params) {
		return c.inference.refuse(q.at, nil, "it takes %d type arguments, not %d", len(params), len(q.typeArgs))
	}
	given := types.Substitution{Vars: params, Args: q.typeArgs}
	for i, param := range params {
		for _, bound := range types.Components(given.Apply(param.Bound())) {
			within := types.Strict(q.typeArgs[i], bound)
			if within.No() {
				return c.inference.refuse(q.at, nil, "type argument %s is not a subtype of %s", q.typeArgs[i], bound)
			}
			inv.uncheckedBound = inv.uncheckedBound || within.Unchecked
		}
	}
	generic := inv.sig
	inv.sig, inv.generic = given.Signature(&generic), &generic
	return nil
}

// choose finds the most specific of the candidates that apply in the first phase that has any.
func (c *overloads) choose(q *search, chosen *choice) {
	possible := c.narrow(q)
	*chosen = choice{}
	if possible == 1 && len(q.candidates) == 1 && !q.open && !q.exhaustive {
		if lone := q.candidates[0]; !lone.Is(types.Varargs) && c.accessible(q, lone) && c.prepare(&chosen.invocation, q, lone, false) == nil {
			return
		}
	}
	inDoubt := q.open || possible > 1 && c.inDoubt(q)
	if inDoubt && c.undecidable(q) {
		*chosen = choice{problem: lookup.Unknown}
		return
	}
	chosen.problem, chosen.method = lookup.Absent, nil
	doubts := c.solver.Doubts
	if possible > 0 {
		c.chooseByPhase(q, chosen)
	}
	// A choice is a binding, and so needs a yes.
	sure := possible < 2 || c.solver.Doubts == doubts || chosen.problem == lookup.None && chosen.fitsExactly()
	// A trial may have typed a lambda's body, and met something unknown there.
	if inDoubt || possible > 1 && slices.ContainsFunc(q.args, doubtful) {
		sure = c.beyondDoubt(q, chosen)
	}
	if !sure {
		*chosen = choice{problem: lookup.Unknown}
	}
}

func (c *overloads) chooseByPhase(q *search, chosen *choice) {
	for _, p := range phases {
		if c.contenders = c.applicable(q, p, c.contenders[:0], true); len(c.contenders) > 0 {
			c.mostSpecific(c.contenders, chosen)
			return
		}
	}
	for _, p := range phases {
		if hidden := c.applicable(q, p, nil, false); len(hidden) > 0 {
			chosen.problem, chosen.method = lookup.Inaccessible, hidden[0].method
			return
		}
	}
}

// applicable appends the candidates that apply in a phase, among those that are accessible or those that are not.
func (c *overloads) applicable(q *search, p phase, list []invocation, accessible bool) []invocation {
	var inv invocation
	for _, m := range q.likely {
		if arityFits(m, len(q.args), p.spread) && !plainlyRejects(m, q.args, p) && c.accessible(q, m) == accessible && c.prepare(&inv, q, m, p.spread) == nil && c.inference.trial(&inv, p.how) == nil {
			list = append(list, inv)
		}
	}
	return list
}

// plainlyRejects reports whether the erasure of an argument alone keeps a candidate from applying (JLS 5.3). That spares
// most trials, and their inference variables.
func plainlyRejects(m *types.Method, args []operand, p phase) bool {
	params := m.Params
	if p.spread {
		params = params[:len(params)-1]
	}
	for i, param := range params {
		if v, ok := param.(*types.TypeVar); ok && v.Owner == m {
			param = v.Bound()
		}
		arg := args[i].typ
		if call, ok := args[i].poly.(*invocation); ok {
			// Inference cannot change the class of a result.
			if result, ok := call.sig.Result.(*types.ClassType); ok && call.done == nil {
				arg = result
			}
		}
		if p.how == strict && types.PlainlyStrict(arg, param).No() || p.how != strict && types.PlainlyLoose(arg, param).No() {
			return true
		}
	}
	return false
}
