package attr

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// settle reports a choice that has a problem, completes the arguments, and returns the method to bind, or nil.
func (c *overloads) settle(q *search, chosen *choice, name string) *types.Method {
	// An argument that is wrong in itself fits no candidate. It has its own error.
	flawed := slices.ContainsFunc(q.args, func(arg operand) bool {
		mark := c.solver.Mark()
		defer c.solver.Undo(mark)
		return arg.typ == types.Void || arg.poly != nil && c.inference.reduce(arg, types.Invalid, loose, nil) != nil
	})
	switch {
	case flawed:
	case chosen.problem == lookup.Inaccessible:
		c.resolver.Inaccessible(chosen.method, q.at)
	case chosen.problem == lookup.Ambiguous:
		d := c.in.Errorf(q.at, "ref.ambiguous", "the use of %s is ambiguous", name)
		for _, m := range []*types.Method{chosen.method, chosen.rival} {
			d.Note(m.Location(), "it could be "+lookup.Describe(m))
		}
	case chosen.problem == lookup.Absent:
		c.reportInapplicable(q, name)
	}
	c.inference.abandon(q.args...)
	if chosen.problem == lookup.Inaccessible {
		return chosen.method
	}
	return nil
}

// A rejection is the one reason that a candidate does not apply, with the place and code that it would have alone.
type rejection struct {
	at           syntax.Node
	code, reason string
}

func (c *overloads) whyNot(q *search, m *types.Method) rejection {
	spread := m.Is(types.Varargs)
	var inv invocation
	c.inference.explaining = true
	defer func() { c.inference.explaining = false }()
	unfit := c.prepare(&inv, q, m, spread)
	switch {
	case !arityFits(m, len(q.args), spread):
		count := fmt.Sprint(len(m.Params))
		if spread {
			count = fmt.Sprint("at least ", len(m.Params)-1)
		}
		unfit = &mismatch{reason: fmt.Sprintf("the number of arguments must be %s, not %d", count, len(q.args))}
	case unfit == nil:
		unfit = cmp.Or(c.inference.trial(&inv, loose), &mismatch{reason: "it is not accessible"})
	}
	why := rejection{reason: unfit.reason}
	if why.at, why.code = inv.blame(unfit); unfit.argument > 0 {
		why.reason = fmt.Sprintf("argument %d: %s", unfit.argument, why.reason)
	}
	return why
}

func (c *overloads) reportInapplicable(q *search, name string) {
	reasons := make([]rejection, len(q.candidates))
	possible, last := 0, 0
	for i, m := range q.candidates {
		if reasons[i] = c.whyNot(q, m); arityFits(m, len(q.args), m.Is(types.Varargs)) {
			possible, last = possible+1, i
		}
	}
	if len(q.candidates) == 1 {
		c.in.Errorf(reasons[0].at, reasons[0].code, "%s does not fit: %s", lookup.Describe(q.seen(q.candidates[0])), reasons[0].reason)
		return
	}
	at, code := q.at, "cant.apply.symbols"
	if possible == 1 {
		at, code = reasons[last].at, reasons[last].code
	} else if q.diamond {
		code = "cant.apply.diamond"
	}
	d := c.in.Errorf(at, code, "no %s fits the arguments (%s)", name, describeArguments(q.args))
	for i, m := range q.candidates {
		d.Notes = append(d.Notes, diag.Note{Message: fmt.Sprintf("%s: %s", q.seen(m).Declared(), reasons[i].reason)})
	}
}

// seen returns a candidate as a member of the site, for a message.
func (q *search) seen(m *types.Method) *types.Method {
	if q.diamond {
		return m
	}
	return m.In(q.site)
}

func describeArguments(args []operand) string {
	words := make([]string, len(args))
	for i, arg := range args {
		switch poly := arg.poly.(type) {
		case nil:
			words[i] = arg.typ.String()
		case *invocation:
			words[i] = types.Erasure(poly.sig.Result).String() // Its type arguments are yet to be inferred.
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

// reportImplicitSuper tells that a constructor's unwritten "super()" has no constructor to call (JLS 8.8.7, 8.8.9).
func (c *overloads) reportImplicitSuper(q *search, chosen *choice, super *types.Class) {
	caller := "this constructor begins with an implicit 'super()'"
	if c.env.Method.Is(types.Implicit) {
		caller = fmt.Sprintf("%s declares no constructor, so it has one that calls 'super()'", c.env.Class)
	}
	before := len(c.in.Diagnostics)
	if c.settle(q, chosen, "constructor of "+super.String()); len(c.in.Diagnostics) == before {
		return
	}
	d := &c.in.Diagnostics[before]
	if chosen.problem == lookup.Absent {
		d.Message, d.Notes = fmt.Sprintf("%s has no constructor without parameters", super), nil
		for _, m := range q.candidates {
			d.Note(m.Location(), "it has "+m.Declared())
		}
	}
	d.Message = caller + ", but " + d.Message
}
