package attr

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// An invocation is a method or constructor with its arguments.
type invocation struct {
	method *types.Method
	// sig is the method's type at its site. Its type parameters are those that are left to infer.
	sig  types.Signature
	args []operand
	// at is where an error about the whole invocation goes.
	at syntax.Node
	// spread tells that the last arguments are gathered into an array.
	spread bool
	// generic is what sig was before written type arguments were put in, or nil.
	generic *types.Signature
	// tried tells that overload resolution has found it applicable. A lone candidate is not tried.
	tried bool
	// bounded tells that it, or a call among its arguments, has variables that begin with bounds.
	bounded bool
	// uncheckedBound tells that a written type argument meets its bound only by unchecked conversion.
	uncheckedBound bool
	// poly tells that the result depends on the target.
	poly bool
	// unchecked and inferred are set by invoke: an argument needs an unchecked conversion, and the inference variables
	// that stand for the type parameters.
	unchecked bool
	inferred  []types.Type
	// done, if set, is given the inferred result and exceptions, and returns the type of the expression.
	done func(result types.Type, throws []types.Type) types.Type
}

// formal returns the parameter type for the i'th argument.
func (inv *invocation) formal(i int) types.Type {
	params := inv.sig.Params
	if !inv.spread || i < len(params)-1 {
		return params[i]
	}
	if array, ok := params[len(params)-1].(*types.Array); ok {
		return array.Elem
	}
	return types.Invalid
}

// invoke makes the arguments compatible with the parameters, and returns the result and the exceptions in terms of
// new inference variables (JLS 18.5.1). Only a trial can fail: a session reports and goes on.
func (c *inference) invoke(inv *invocation, how context, s *session) (result types.Type, throws []types.Type, why *mismatch) {
	var fresh types.Substitution
	if len(inv.sig.TypeParams) > 0 {
		if fresh = c.solver.Fresh(inv.sig.TypeParams); s != nil {
			s.vars = append(s.vars, fresh.Args...)
		}
	}
	throws = fresh.ApplyAll(inv.sig.Throws)
	for i, t := range inv.sig.Throws {
		if v, ok := t.(*types.TypeVar); ok && !slices.Contains(inv.method.Owner.TypeParams, v) {
			c.solver.Throws(throws[i])
		}
	}
	before, lenient, stuck := c.solver.Unchecked, c.solver.Lenient, 0
	if s != nil {
		stuck = len(s.stuck)
	}
	for i, arg := range inv.args {
		param, unchecked := fresh.Apply(inv.formal(i)), c.solver.Unchecked
		if s != nil && s.failed {
			c.abandon(arg)
		} else if unfit := c.reduce(arg, param, how, s); unfit != nil {
			if s == nil {
				c.solver.Unchecked = before
				return nil, nil, unfit.inArgument(i)
			}
			c.reportArgument(inv, unfit.inArgument(i), s)
		}
		if s != nil && c.solver.Unchecked != unchecked && mentionsInputs(arg, param) {
			c.solver.Unchecked = unchecked
			s.noteUnchecked(arg)
		}
	}
	if s != nil && c.solver.Lenient != lenient {
		for i, arg := range inv.args {
			s.doubtful = append(s.doubtful, constraint{arg, fresh.Apply(inv.formal(i))})
		}
	}
	unchecked := c.solver.Unchecked != before || inv.uncheckedBound
	inv.unchecked, inv.inferred = unchecked, fresh.Args
	result = fresh.Apply(inv.sig.Result)
	if unchecked {
		result, throws, why = c.erased(inv, result, throws, s, stuck)
	}
	c.solver.Unchecked = before
	return result, throws, why
}

// erased gives the type of an invocation that needed an unchecked conversion. JLS 15.12.2.6 erases the declared
// type, but javac infers the type first, without a target. The constraints from stuck on are the invocation's own.
func (c *inference) erased(inv *invocation, result types.Type, throws []types.Type, s *session, stuck int) (types.Type, []types.Type, *mismatch) {
	all := append([]types.Type{result}, throws...)
	if s != nil {
		c.unstick(s, stuck)
		c.resolve(s, all...)
	} else if !c.solver.Resolve(all...) {
		return nil, nil, c.mismatched(inv.at, result, result, nil)
	}
	if !inv.method.IsConstructor() || types.MentionsVars(inv.sig.Result, inv.sig.TypeParams) {
		result = types.Erasure(result)
	}
	return result, types.EraseAll(throws), nil
}

// seen returns the method with its type at the site, for a message.
func (inv *invocation) seen() *types.Method {
	return &types.Method{Entity: inv.method.Entity, Signature: inv.sig, Owner: inv.method.Owner}
}

func (c *inference) reportArgument(inv *invocation, why *mismatch, s *session) {
	switch at, code := inv.blame(why); {
	case why.at == nil:
	case code == "prob.found.req":
		c.fail(s, at, code, fmt.Sprintf("argument %d of %s: %s", why.argument, inv.seen().Declared(), why.reason))
	default:
		c.fail(s, at, code, fmt.Sprintf("%s does not fit: argument %d: %s", lookup.Describe(inv.seen()), why.argument, why.reason))
	}
	s.failed = true
	c.solver.Abandon(s.vars)
}

// blame returns where javac reports a mismatch, and under which code. That is at an argument only if it alone is wrong.
func (inv *invocation) blame(why *mismatch) (syntax.Node, string) {
	i := why.argument - 1
	if i < 0 || why.inferred && len(inv.sig.TypeParams) > 0 || inv.spread && i >= len(inv.sig.Params)-1 {
		if inv.method.IsConstructor() && types.MentionsVars(inv.sig.Result, inv.sig.TypeParams) {
			return inv.at, "cant.apply.diamond.1"
		}
		return inv.at, "cant.apply.symbol"
	}
	if _, isCall := why.at.(*syntax.Call); isCall && inv.args[i].poly != nil && why.at == syntax.Unparen(inv.args[i].node) {
		return inv.at, "prob.found.req"
	}
	return why.at, "prob.found.req"
}

// trial tests whether a candidate accepts its arguments. It leaves no bound behind.
func (c *inference) trial(inv *invocation, how context) *mismatch {
	if inv.tried = inv.plainlyFits(); inv.tried {
		return nil
	}
	mark := c.solver.Mark()
	c.solver.Conflict = nil
	_, _, why := c.invoke(inv, how, nil)
	if why == nil && !c.solver.Feasible(mark, inv.inferred) {
		why = c.mismatched(inv.at, types.Invalid, types.Invalid, nil)
	}
	c.solver.Undo(mark)
	inv.tried = true
	return why
}

// invoked returns the operand for a chosen method. It is complete unless its type depends on a target.
func (c *inference) invoked(e syntax.Expr, inv *invocation) operand {
	if inv.done == nil && inv.plainlyFits() {
		c.recordInvocation(e, inv, inv.sig.Result, inv.sig.Throws)
		for i, arg := range inv.args {
			c.in.SetTargetType(arg.node, inv.formal(i))
		}
		return operand{node: e, typ: c.record(&result{node: e, typ: inv.sig.Result, throws: inv.sig.Throws}, false)}
	}
	return c.inferred(e, inv)
}

// plainlyFits reports whether the arguments are compatible without inference, as those of most calls are.
func (inv *invocation) plainlyFits() bool {
	if len(inv.sig.TypeParams) > 0 || inv.uncheckedBound {
		return false
	}
	for i := range inv.args {
		if !types.PlainlyStrict(inv.args[i].typ, inv.formal(i)).Yes() {
			return false
		}
	}
	return true
}

func (c *inference) inferred(e syntax.Expr, inv *invocation) operand {
	if len(inv.sig.TypeParams) > 0 {
		nests := slices.ContainsFunc(inv.args, bringsVariables)
		inv.bounded = inv.hasBounds() || nests && slices.ContainsFunc(inv.args, bringsBounds)
		// A nested call whose lambda is not typed yet may still be erased, which would take its bounds away.
		if !inv.tried && (inv.done != nil || nests && inv.bounded && !slices.ContainsFunc(inv.args, awaitsLambda)) {
			c.requireSolution(inv)
		}
	}
	// An anonymous class needs no target once its superclass is erased, and is then the type of the expression.
	if inv.poly = types.MentionsVars(inv.sig.Result, inv.sig.TypeParams) && (inv.done == nil || !inv.unchecked); inv.poly {
		kept, earlier := c.waiting.New(), len(c.waitingArgs)
		*kept, c.waitingArgs = *inv, append(c.waitingArgs, inv.args...)
		kept.args = slices.Clip(c.waitingArgs[earlier:])
		return operand{node: e, poly: kept}
	}
	c.complete(e, inv, nil)
	return operand{node: e, typ: c.in.TypeOf(e)}
}

// hasBounds reports whether a type parameter has a bound, or the result a wildcard.
func (inv *invocation) hasBounds() bool {
	class, _ := inv.sig.Result.(*types.ClassType)
	return class.HasWildcards() ||
		slices.ContainsFunc(inv.sig.TypeParams, func(p *types.TypeVar) bool { return !types.IsClass(p.Bound(), types.ObjectClass) })
}

// bringsVariables reports whether an argument adds inference variables of its own when applicability is tested.
func bringsVariables(op operand) bool { return hasCall(op, func(*invocation) bool { return true }) }

func bringsBounds(op operand) bool {
	return hasCall(op, func(inv *invocation) bool { return inv.bounded })
}

func awaitsLambda(op operand) bool {
	return hasCall(op, func(inv *invocation) bool {
		return slices.ContainsFunc(inv.args, lacksTypes) || slices.ContainsFunc(inv.args, awaitsLambda)
	})
}

// hasCall reports whether an operand is a generic call that passes a test, or has one as an arm or a result.
func hasCall(op operand, test func(*invocation) bool) bool {
	var parts []operand
	switch poly := op.poly.(type) {
	case *invocation:
		return test(poly)
	case *branches:
		parts = poly.arms
	case *lambda:
		parts = poly.results
	}
	return slices.ContainsFunc(parts, func(part operand) bool { return hasCall(part, test) })
}

// requireSolution reports a lone candidate whose variables cannot be solved without the target (JLS 18.5.1). Any other
// reason why it does not apply comes out when it is committed.
func (c *inference) requireSolution(inv *invocation) {
	mark := c.solver.Mark()
	if _, _, why := c.invoke(inv, loose, nil); why == nil && !c.solver.Feasible(mark, inv.inferred) {
		at, code := inv.blame(wordless)
		c.in.Errorf(at, code, "%s does not fit: %s", lookup.Describe(inv.seen()), c.describeConflict(c.solver.Conflict))
		inv.sig.Result, inv.sig.Throws = types.Invalid, unknownThrows
		inv.sig.TypeParams, inv.sig.Params = nil, slices.Repeat([]types.Type{types.Invalid}, len(inv.sig.Params))
	}
	c.solver.Undo(mark)
	c.solver.Conflict = nil
}

// returns makes the result of a generic call compatible with a target (JLS 18.5.2.1). Nested tells that the call is
// inferred together with another.
func (c *inference) returns(result, target types.Type, nested bool, s *session) bool {
	if class, ok := result.(*types.ClassType); ok && nested && class.HasWildcards() && types.Inferred(class) {
		if s != nil {
			result, s.vars = c.solver.CaptureResult(class, s.vars)
		} else {
			result, _ = c.solver.CaptureResult(class, nil)
		}
	}
	return c.solver.Result(result, target)
}

// complete infers an invocation on its own, for a target that is proper or nil.
func (c *inference) complete(e syntax.Expr, inv *invocation, target types.Type) *mismatch {
	s := c.begin(e)
	why := c.addInvocation(e, inv, target, s)
	if why != nil {
		c.fail(s, nil, "", "")
	}
	c.finish(s)
	return why
}

// addInvocation adds an invocation to a session, and makes its result fit the target, which may be nil.
func (c *inference) addInvocation(e syntax.Expr, inv *invocation, target types.Type, s *session) *mismatch {
	returned, throws, _ := c.invoke(inv, loose, s)
	c.recordInvocation(e, inv, returned, throws)
	done := inv.done
	if done == nil && inv.poly && target != nil && slices.ContainsFunc(inv.args, isRawOperand) {
		done = inv.eraseIfUnchecked()
	}
	s.results = append(s.results, result{node: e, typ: returned, throws: throws, poly: inv.poly, done: done})
	if target == nil {
		return nil
	}
	if s.failed {
		types.Taint(target)
		return nil
	}
	if c.mayFitErased(e, returned, target) && !c.mayReturn(returned, target) {
		types.Taint(returned)
		types.Taint(target)
		return nil
	}
	if c.returns(returned, target, types.Inferred(target), s) {
		return nil
	}
	return c.mismatched(syntax.Unparen(e), returned, target, s)
}

func isRawOperand(op operand) bool {
	t := op.typ
	for array, ok := t.(*types.Array); ok; array, ok = t.(*types.Array) {
		t = array.Elem
	}
	class, ok := t.(*types.ClassType)
	return ok && class.IsRaw()
}

// eraseIfUnchecked returns a done for a call whose target may give type arguments to the parameter for a raw argument,
// as in "Optional<List<String>> o = Optional.of(rawList)". javac then erases the result after all.
// It takes a copy, so that other calls stay off the heap.
func (inv invocation) eraseIfUnchecked() func(types.Type, []types.Type) types.Type {
	fresh := types.Substitution{Vars: inv.sig.TypeParams, Args: inv.inferred}
	return func(result types.Type, _ []types.Type) types.Type {
		for i, arg := range inv.args {
			if param := types.Solved(fresh.Apply(inv.formal(i))); isRawOperand(arg) && types.Proper(param) && types.Strict(arg.typ, param).Unchecked {
				return types.Erasure(result)
			}
		}
		return result
	}
}

func (c *inference) reduceInvocation(e syntax.Expr, inv *invocation, target types.Type, how context, s *session) *mismatch {
	switch {
	case s != nil && types.Proper(target):
		return c.complete(e, inv, target)
	case s != nil:
		return c.addInvocation(e, inv, target, s)
	}
	returned, _, why := c.invoke(inv, loose, nil)
	if why != nil {
		return why
	}
	if how == strict && types.IsPrimitive(target) {
		return c.refuse(e, nil, "%s cannot be converted to %s", returned, target)
	}
	if c.mayFitErased(e, returned, target) && !c.mayReturn(returned, target) {
		types.Taint(returned)
		types.Taint(target)
		return nil
	}
	if c.returns(returned, target, types.Inferred(target), nil) {
		return nil
	}
	return c.mismatched(syntax.Unparen(e), returned, target, nil)
}
