package attr

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/infer"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A session infers the type arguments of one invocation together with those of the invocations nested in it
// (JLS 18.5.2).
type session struct {
	at   syntax.Node
	vars []types.Type
	// stuck holds the lambdas and method references that wait for their parameter types.
	stuck []constraint
	// doubtful holds the arguments of calls whose bounds agreed only by way of a raw type.
	doubtful []constraint
	// results are recorded when the variables have been solved.
	results []result
	failed  bool
	// erased tells that a function that was stuck, as an argument of the outermost call, took an unchecked conversion.
	erased bool
	// late counts the operands in progress that overload resolution has not seen.
	late int
}

type constraint struct {
	operand
	target types.Type
}

type result struct {
	node   syntax.Expr
	typ    types.Type
	throws []types.Type
	// poly and done are as in an invocation. Functional marks a lambda or a method reference.
	poly, functional bool
	done             func(result types.Type, throws []types.Type) types.Type
}

func (c *inference) begin(at syntax.Node) *session {
	if c.open == len(c.sessions) {
		c.sessions = append(c.sessions, &session{})
	}
	s := c.sessions[c.open]
	c.open, c.solver.Conflict = c.open+1, nil
	s.at, s.vars, s.stuck, s.doubtful, s.results = at, s.vars[:0], s.stuck[:0], nil, s.results[:0]
	s.failed, s.erased, s.late = false, false, 0
	return s
}

// fail reports the first error of a session. What is still unsolved then becomes unknown.
func (c *inference) fail(s *session, at syntax.Node, code, reason string) {
	switch {
	case s.failed || at == nil:
	case s.late > 0 && len(s.vars) > 0 && at != s.at:
		// What only inference uncovers, javac blames on the invocation.
		whole := s.at
		if e, ok := whole.(syntax.Expr); ok {
			whole = syntax.Unparen(e)
		}
		c.in.Errorf(whole, code, "cannot infer the type arguments: %s", reason).Note(c.in.Location(c.in.Underline(at)), "because of this")
	default:
		c.in.Errorf(at, code, "%s", reason)
	}
	// Without variables the operands are independent, and each can have its own error.
	s.failed = len(s.vars) > 0
	c.solver.Abandon(s.vars)
}

func (c *inference) resolve(s *session, list ...types.Type) {
	if c.solver.Resolve(list...) {
		return
	}
	c.fail(s, s.at, "prob.found.req", "cannot infer the type arguments: "+c.describeConflict(c.solver.Conflict))
	c.solver.Conflict = nil
	for _, t := range list {
		types.Taint(t)
	}
}

// unstick reduces the stuck constraints from the given one on, each after solving what it needs (JLS 18.5.2.2).
func (c *inference) unstick(s *session, from int) {
	// While no constraint can influence another, they need not be compared again: a call can have thousands.
	apart := false
	for len(s.stuck) > from {
		i, count := 0, len(s.stuck)
		if !apart || !infer.Isolated(s.stuck[from].target) {
			i, apart = c.nextStuck(s.stuck[from:])
		}
		i += from
		next := s.stuck[i]
		if i == 0 && len(s.stuck) > 1 {
			s.stuck = s.stuck[1:]
		} else {
			s.stuck = slices.Delete(s.stuck, i, i+1)
		}
		if mayBeExact(next.operand) {
			forgetUnbounded(next.inputs())
		}
		c.resolve(s, next.inputs()...)
		unchecked := c.solver.Unchecked
		s.late++
		c.commit(next.operand, next.target, loose, s)
		s.late--
		if c.solver.Unchecked != unchecked {
			s.noteUnchecked(next.operand)
		}
		apart = apart && len(s.stuck) < count
	}
}

// noteUnchecked hears of a function that waited for inference, and then took an unchecked conversion.
func (s *session) noteUnchecked(function operand) {
	call, ok := syntax.Unparen(syntax.AsExpr(s.at)).(*syntax.Call)
	s.erased = s.erased || ok && slices.Contains(call.Args, function.node)
}

// mentionsInputs reports whether a function has input variables (JLS 18.5.2.2), even if they are already known.
func mentionsInputs(op operand, target types.Type) bool {
	sig, _ := types.FunctionType(types.WithoutWildcards(target))
	return needsParameters(op) && slices.ContainsFunc(sig.Params, types.Inferred)
}

// finish solves every variable and records the types.
func (c *inference) finish(s *session) {
	unchecked := c.solver.Unchecked
	c.unstick(s, 0)
	c.resolve(s, s.vars...)
	for i := range s.results {
		if r := &s.results[i]; s.erased && r.node == s.at {
			r.typ, r.throws = types.Erasure(r.typ), types.EraseAll(r.throws)
		}
		c.record(&s.results[i], s.failed)
	}
	c.recheck(s)
	c.solver.Unchecked = unchecked
	if c.open--; c.open == 0 {
		if c.solver.Exhausted() {
			c.in.Errorf(s.at, "limit.inference", "inferring the types of this expression takes more than %d steps; write some type arguments out", infer.MaxWork)
		}
		c.solver.Reset()
	}
}

// recheck compares arguments with their solved parameters. Bounds allow an unchecked conversion that a type argument does
// not: List<T> and T[] can give T the bounds Set<?> and Set, but a List<Set<?>> is no List<Set>.
func (c *inference) recheck(s *session) {
	for _, k := range s.doubtful {
		t := k.typ
		if inv, ok := k.poly.(*invocation); ok && types.Capture(inv.sig.Result) == inv.sig.Result {
			t = c.in.TypeOf(k.node)
		}
		if target := types.Solved(k.target); t != nil && c.universe.Loose(t, target).No() {
			c.fail(s, k.node, "prob.found.req", c.in.Phrase("%s cannot be converted to %s", t, target))
		}
	}
}

func (c *inference) record(r *result, failed bool) types.Type {
	t := types.Solved(r.typ)
	throws := r.throws
	if slices.ContainsFunc(throws, func(t types.Type) bool { return types.Solved(t) != t }) {
		throws = make([]types.Type, len(r.throws))
		for i, thrown := range r.throws {
			throws[i] = types.Solved(thrown)
		}
	}
	if failed && r.poly {
		t = types.Invalid
	}
	if r.done != nil {
		t = r.done(t, throws)
	}
	if !r.functional {
		t = types.Capture(t)
	}
	if r.node != nil {
		c.exprs.setType(r.node, t)
		c.in.SetThrown(syntax.Unparen(r.node), throws)
	}
	return t
}

// function returns the function type of the constraint's target, if it has one yet.
func (k *constraint) function() (sig types.Signature, ok bool) {
	sig, problem := types.FunctionType(types.WithoutWildcards(types.Solved(k.target)))
	return sig, problem == ""
}

// inputs returns the types that must be solved before the constraint can be reduced.
func (k *constraint) inputs() []types.Type {
	if b, ok := k.poly.(*branches); ok {
		return inputsOf(b.arms, k.target)
	}
	if _, open := types.Follow(k.target).(*types.InferVar); open {
		return []types.Type{k.target}
	}
	sig, ok := k.function()
	if l, isLambda := k.poly.(*lambda); ok && isLambda && l.entered {
		return inputsOf(l.results, sig.Result)
	}
	if !ok || !needsParameters(k.operand) {
		return nil
	}
	return sig.Params
}

// inputsOf returns the inputs of alternatives that have one target: arms, or what a lambda returns (JLS 18.5.2.2).
func inputsOf(alternatives []operand, target types.Type) (all []types.Type) {
	for _, op := range alternatives {
		if _, isCall := op.poly.(*invocation); op.poly != nil && !isCall {
			all = append(all, (&constraint{op, target}).inputs()...)
		}
	}
	return all
}

func needsParameters(op operand) bool {
	switch poly := op.poly.(type) {
	case *lambda:
		return !poly.explicit
	case *reference:
		return poly.exact == nil
	}
	return false
}

// lacksTypes reports whether an operand is not pertinent to applicability, whatever its target (JLS 15.12.2.2).
func lacksTypes(op operand) bool {
	switch poly := op.poly.(type) {
	case *lambda:
		return !poly.explicit || slices.ContainsFunc(poly.results, lacksTypes)
	case *branches:
		return slices.ContainsFunc(poly.arms, lacksTypes)
	}
	return needsParameters(op)
}

// outputs returns the types that reducing the constraint can bound.
func (k *constraint) outputs() []types.Type {
	sig, ok := k.function()
	if !ok {
		return nil
	}
	inputs := k.inputs()
	var outputs []types.Type
	for _, t := range append([]types.Type{sig.Result}, sig.Throws...) {
		types.EachFree(t, func(v *types.InferVar) bool {
			isInput := func(input types.Type) bool {
				return !types.EachFree(input, func(other *types.InferVar) bool { return other != v })
			}
			if !slices.ContainsFunc(inputs, isInput) {
				outputs = append(outputs, v)
			}
			return true
		})
	}
	return outputs
}

// nextStuck picks a constraint whose inputs no other can influence or, from a cycle of them, the leftmost. Apart
// tells that none has an output.
func (c *inference) nextStuck(stuck []constraint) (index int, apart bool) {
	if len(stuck) == 1 || allProper(stuck[0].inputs()) {
		return 0, false
	}
	inputs := make([][]types.Type, len(stuck))
	for i := range stuck {
		if inputs[i] = stuck[i].inputs(); allProper(inputs[i]) {
			return i, false
		}
	}
	outputs := make([][]types.Type, len(stuck))
	for i := range stuck {
		outputs[i] = stuck[i].outputs()
	}
	if !slices.ContainsFunc(outputs, func(list []types.Type) bool { return list != nil }) {
		return 0, infer.Isolated(stuck[0].target)
	}
	// Follow the influences from the first until they lead to nothing new.
	var path []int
	for at := 0; ; {
		path = append(path, at)
		next, cycle := -1, len(path)-1
		for other := range stuck {
			if other == at || outputs[other] == nil || !c.solver.DependsOn(inputs[at], outputs[other]) {
				continue
			}
			if seen := slices.Index(path, other); seen >= 0 {
				cycle = min(cycle, seen)
			} else {
				next = other
				break
			}
		}
		if next < 0 {
			return slices.MinFunc(path[cycle:], func(a, b int) int { return cmp.Compare(stuck[a].node.Span().Start, stuck[b].node.Span().Start) }), false
		}
		at = next
	}
}

func allProper(list []types.Type) bool {
	for _, t := range list {
		if !types.Proper(t) {
			return false
		}
	}
	return true
}
