package attr

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/scope"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A search is one run of overload resolution (JLS 15.12.2).
type search struct {
	candidates []*types.Method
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
	problem scope.Problem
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

func (c *Checker) accessible(q *search, m *types.Method) bool {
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

// prepare sets inv to a candidate with its type at the site, and reports whether the type arguments suit it.
func (c *Checker) prepare(inv *invocation, q *search, m *types.Method, spread bool) bool {
	*inv = invocation{method: m, sig: m.Signature, args: q.args, at: q.at, spread: spread}
	if q.site != nil {
		inv.sig = types.SignatureIn(q.site, m)
	}
	if m.IsConstructor() {
		if inv.sig.Result = q.site; q.diamond {
			inv.sig.TypeParams = slices.Concat(q.site.(*types.ClassType).Sym.TypeParams, inv.sig.TypeParams)
			return true
		}
	}
	params := inv.sig.TypeParams
	if len(q.typeArgs) == 0 || len(params) == 0 {
		return true
	}
	c.failedArgument = -1
	if len(q.typeArgs) != len(params) {
		return c.refuse(q.at, nil, "it takes %d type arguments, not %d", len(params), len(q.typeArgs))
	}
	given := types.Substitution{Vars: params, Args: q.typeArgs}
	for i, param := range params {
		for _, bound := range types.Components(given.Apply(param.Bound())) {
			if types.Strict(q.typeArgs[i], bound) == types.Incompatible {
				return c.refuse(q.at, nil, "type argument %s is not a subtype of %s", q.typeArgs[i], bound)
			}
		}
	}
	inv.sig = given.Signature(&inv.sig)
	return true
}

// choose finds the most specific of the candidates that apply in the first phase that has any.
func (c *Checker) choose(q *search, chosen *choice) {
	possible, last := 0, (*types.Method)(nil)
	for _, m := range q.candidates {
		if arityFits(m, len(q.args), m.Is(types.Varargs)) {
			possible, last = possible+1, m
		}
	}
	*chosen = choice{}
	if possible == 1 && len(q.candidates) == 1 && !q.open && !q.exhaustive && !last.Is(types.Varargs) && c.accessible(q, last) &&
		c.prepare(&chosen.invocation, q, last, false) {
		return
	}
	chosen.problem, chosen.method = scope.Absent, nil
	if possible > 0 {
		c.chooseByPhase(q, chosen)
	}
	if (q.open || possible > 1 && c.inDoubt(q)) && !c.beyondDoubt(q, chosen) {
		*chosen = choice{problem: scope.Unknown}
	}
}

func (c *Checker) chooseByPhase(q *search, chosen *choice) {
	for _, p := range phases {
		if c.contenders = c.applicable(q, p, c.contenders[:0], true); len(c.contenders) > 0 {
			c.mostSpecific(c.contenders, chosen)
			return
		}
	}
	for _, p := range phases {
		if hidden := c.applicable(q, p, nil, false); len(hidden) > 0 {
			chosen.problem, chosen.method = scope.Inaccessible, hidden[0].method
			return
		}
	}
}

// applicable appends the candidates that apply in a phase, among those that are accessible or those that are not.
func (c *Checker) applicable(q *search, p phase, list []invocation, accessible bool) []invocation {
	var inv invocation
	for _, m := range q.candidates {
		if arityFits(m, len(q.args), p.spread) && c.accessible(q, m) == accessible && c.prepare(&inv, q, m, p.spread) && c.applies(&inv, p.how) {
			list = append(list, inv)
		}
	}
	return list
}

// settle reports a choice that has a problem, completes the arguments, and returns the method to bind, or nil.
func (c *Checker) settle(q *search, chosen *choice, name string) *types.Method {
	// An argument that is wrong in itself fits no candidate. It has its own error.
	flawed := slices.ContainsFunc(q.args, func(arg operand) bool {
		mark := c.solver.Mark()
		defer c.solver.Undo(mark)
		return arg.typ == types.Void || arg.poly != nil && !c.reduce(arg, types.Invalid, loose, nil)
	})
	switch {
	case flawed:
	case chosen.problem == scope.Inaccessible:
		c.resolver.Inaccessible(chosen.method, q.at)
	case chosen.problem == scope.Ambiguous:
		d := c.u.Errorf(q.at, "ref.ambiguous", "the use of %s is ambiguous", name)
		for _, m := range []*types.Method{chosen.method, chosen.rival} {
			d.Note(m.Location(), "it could be "+scope.Describe(m))
		}
	case chosen.problem == scope.Absent:
		c.reportInapplicable(q, name)
	}
	c.abandon(q.args...)
	if chosen.problem == scope.Inaccessible {
		return chosen.method
	}
	return nil
}

// A rejection is the one reason that a candidate does not apply, with the place and code that it would have alone.
type rejection struct {
	at           syntax.Node
	code, reason string
}

func (c *Checker) whyNot(q *search, m *types.Method) rejection {
	spread := m.Is(types.Varargs)
	var inv invocation
	c.explaining = true
	defer func() { c.explaining = false }()
	switch prepared := c.prepare(&inv, q, m, spread); {
	case !arityFits(m, len(q.args), spread):
		count := fmt.Sprint(len(m.Params))
		if spread {
			count = fmt.Sprint("at least ", len(m.Params)-1)
		}
		c.failedArgument, c.mismatch = -1, mismatch{reason: fmt.Sprintf("the number of arguments must be %s, not %d", count, len(q.args))}
	case prepared && c.applies(&inv, loose):
		c.failedArgument, c.mismatch = -1, mismatch{reason: "it is not accessible"}
	}
	why := rejection{reason: c.mismatch.reason}
	if why.at, why.code = inv.blame(c.failedArgument, c.mismatch); c.failedArgument >= 0 {
		why.reason = fmt.Sprintf("argument %d: %s", c.failedArgument+1, why.reason)
	}
	return why
}

func (c *Checker) reportInapplicable(q *search, name string) {
	reasons := make([]rejection, len(q.candidates))
	possible, last := 0, 0
	for i, m := range q.candidates {
		if reasons[i] = c.whyNot(q, m); arityFits(m, len(q.args), m.Is(types.Varargs)) {
			possible, last = possible+1, i
		}
	}
	if len(q.candidates) == 1 {
		c.u.Errorf(reasons[0].at, reasons[0].code, "%s does not fit: %s", scope.Describe(q.candidates[0]), reasons[0].reason)
		return
	}
	at, code := q.at, "cant.apply.symbols"
	if possible == 1 {
		at, code = reasons[last].at, reasons[last].code
	} else if q.diamond {
		code = "cant.apply.diamond"
	}
	d := c.u.Errorf(at, code, "no %s fits the arguments (%s)", name, describeArguments(q.args))
	for i, m := range q.candidates {
		d.Notes = append(d.Notes, diag.Note{Message: fmt.Sprintf("%s: %s", m, reasons[i].reason)})
	}
}

func describeArguments(args []operand) string {
	words := make([]string, len(args))
	for i, arg := range args {
		switch poly := arg.poly.(type) {
		case nil:
			words[i] = arg.typ.String()
		case *invocation:
			words[i] = poly.sig.Result.String()
		case *lambda:
			words[i] = "lambda"
		case *reference:
			words[i] = "method reference"
		case *branches:
			words[i] = describeArguments(poly.arms[:1])
		}
	}
	return strings.Join(words, ", ")
}
