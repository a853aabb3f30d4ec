package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A lambda's body is attributed once: at once if its parameters have types, and otherwise when it is committed.
// The expressions that it returns stay operands until the result type is known (JLS 15.27).
type lambda struct {
	node     *syntax.Lambda
	around   place
	explicit bool
	// entered tells that the body has been attributed.
	entered bool
	params  []types.Type
	results []operand
	// bare holds the return statements without a value.
	bare  []*syntax.Return
	shape *shape
	// misshapen tells that the shape has been reported as fitting no function.
	misshapen bool
}

func (c *inference) lambda(e *syntax.Lambda) *lambda {
	l := &lambda{node: e, around: c.place, explicit: true}
	for _, param := range e.Params {
		if _, isVar := param.Type.(*syntax.VarType); isVar || param.Type == nil {
			l.explicit = false
		}
	}
	if l.explicit {
		for _, param := range e.Params {
			l.params = append(l.params, c.decls.variableType(param))
		}
		c.lambdaBody(l, l.params)
	}
	return l
}

func (c *inference) lambdaBody(l *lambda, params []types.Type) {
	l.entered = true
	outside, unchecked := c.place, c.solver.Unchecked
	c.place = place{env: l.around.env, lambda: l}
	for i, param := range l.node.Params {
		var t types.Type = types.Invalid
		if i < len(params) {
			t = types.Solved(params[i])
		}
		c.decls.annotations(c.env, param.Annotations)
		c.decls.declare(c.decls.newVariable(param, types.Parameter, t))
	}
	if block, ok := l.node.Body.(*syntax.Block); ok {
		c.stmts.block(block)
		if len(l.bare) > 0 && len(l.results) > 0 {
			if !l.misshapen {
				c.in.Errorf(block, "lambda.body.neither.value.nor.void.compatible", "this lambda returns a value in one place and none in another")
			}
			c.abandon(l.results...)
			l.results, l.bare, l.shape = nil, nil, &shape{void: true, value: true}
		}
	} else {
		l.results = append(l.results, c.exprs.operand(l.node.Body.(syntax.Expr)))
	}
	c.place, c.solver.Unchecked = outside, unchecked
}

// isStatementExpression follows JLS 14.8.
func isStatementExpression(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Call, *syntax.New, *syntax.Assign, *syntax.ConstructorCall, *syntax.BadExpr:
		return true
	case *syntax.Unary:
		return e.Op == syntax.Inc || e.Op == syntax.Dec
	}
	return false
}

// functionFor returns the function type that a lambda or method reference must have to be of the ground type.
func (c *inference) functionFor(at syntax.Node, ground types.Type, s *session) (types.Signature, *mismatch) {
	sig, problem := types.FunctionType(ground)
	if problem != "" {
		return sig, c.refuse(at, s, "%s is not a functional interface: %s", ground, problem)
	}
	return sig, nil
}

// isOpen reports whether a target is a type parameter that is being inferred. A trial ignores what it is equal to.
func isOpen(target types.Type, s *session) bool {
	if s != nil {
		target = types.Follow(target)
	}
	_, inferred := target.(*types.InferVar)
	return inferred
}

func unknownFunction(target types.Type) bool {
	if both, ok := target.(*types.Intersection); ok {
		return slices.ContainsFunc(both.Parts, unknownFunction)
	}
	class, ok := target.(*types.ClassType)
	return types.IsUnknown(target) || ok && class.Sym.Is(types.Interface) && class.Sym.MayHideMembers()
}

// reduceLambda follows JLS 15.27.3 and 18.2.1.
func (c *inference) reduceLambda(op operand, l *lambda, target types.Type, how context, s *session) *mismatch {
	if isOpen(target, s) {
		if s != nil {
			s.stuck = append(s.stuck, constraint{op, target})
		}
		return nil
	}
	if target = types.Follow(target); unknownFunction(target) {
		c.giveUp(l, s)
		types.Taint(target)
		return nil
	}
	ground, sig, why := c.lambdaType(l, target, s)
	if why == nil && (s == nil || how != assignment && !l.explicit) {
		why = c.checkShape(l, sig.Result, s)
	}
	if why != nil {
		c.giveUp(l, s)
		return why
	}
	if s == nil {
		return c.tryLambda(l, sig.Result)
	}
	if !l.entered && allProper(sig.Params) {
		c.lambdaBody(l, sig.Params)
	}
	if !l.entered || len(l.results) > 1 && !allProper(inputsOf(l.results, sig.Result)) {
		s.stuck = append(s.stuck, constraint{op, target})
		return nil
	}
	if !l.explicit {
		s.late++
		defer func() { s.late-- }()
	}
	first := len(s.results)
	c.commitResults(l, sig.Result, s)
	if !allProper(sig.Throws) || l.explicit && len(sig.Throws) > 1 {
		c.inferThrown(l, sig.Throws, s.results[first:], s)
	}
	s.results = append(s.results, result{node: op.node, typ: ground, throws: sig.Throws, functional: true})
	c.checkFunctionAccess(l.node, ground, &sig)
	return nil
}

func (c *inference) lambdaType(l *lambda, target types.Type, s *session) (ground types.Type, sig types.Signature, why *mismatch) {
	ground = types.WithoutWildcards(target)
	if sig, why = c.functionFor(l.node, ground, s); why != nil {
		return nil, sig, why
	}
	switch {
	case len(sig.TypeParams) > 0:
		return nil, sig, c.refuse(l.node, s, "a lambda cannot implement the generic method of %s", ground)
	case len(sig.Params) != len(l.node.Params):
		return nil, sig, c.refuse(l.node, s, "a lambda for %s must have %d parameters, not %d", ground, len(sig.Params), len(l.node.Params))
	case len(l.params) == 0 && ground != target && !wellFormed(ground):
		return nil, sig, c.refuse(l.node, s, "%s has no function type, since %s is not within its bounds", target, ground)
	case len(l.params) == 0 || s == nil && slices.ContainsFunc(l.results, lacksTypes):
		return ground, sig, nil
	}
	if ground = c.parameterization(target, l.params); ground != nil {
		sig, _ = types.FunctionType(ground)
	}
	if ground == nil || types.SameAll(l.params, sig.Params).No() {
		return nil, sig, c.refuse(l.node, s, "the lambda's parameter types (%s) do not suit %s", types.Join(l.params, ", "), target)
	}
	return ground, sig, nil
}

// parameterization returns the ground type of a lambda whose parameters have types, or nil (JLS 18.5.3).
func (c *inference) parameterization(target types.Type, params []types.Type) types.Type {
	switch target := target.(type) {
	case *types.ClassType:
		if _, problem := target.Sym.FunctionMethod(); problem == "" && target.HasWildcards() {
			if ground := c.solver.Parameterization(target, params); ground != nil && wellFormed(ground) {
				return ground
			}
			return nil
		}
	case *types.Intersection:
		parts := make([]types.Type, len(target.Parts))
		for i, part := range target.Parts {
			if parts[i] = c.parameterization(part, params); parts[i] == nil {
				return nil
			}
		}
		return types.Intersect(parts)
	}
	return types.WithoutWildcards(target)
}

// wellFormed reports whether the type arguments that have been solved are within their bounds (JLS 4.5).
func wellFormed(t types.Type) bool {
	class, ok := t.(*types.ClassType)
	if !ok || !types.Proper(class) {
		return true
	}
	site := types.Substitution{Site: class}
	for i, arg := range class.Args {
		if types.Strict(arg, site.Apply(class.Sym.TypeParams[i].Bound())).No() {
			return false
		}
	}
	return true
}

// giveUp attributes a lambda that has no function type, for the sake of the names in it.
func (c *inference) giveUp(l *lambda, s *session) {
	if s == nil {
		return
	}
	if !l.entered {
		c.lambdaBody(l, nil)
	}
	c.abandon(l.results...)
	c.in.SetThrown(l.node, unknownThrows)
}

// checkShape requires a lambda to be potentially compatible with a result type (JLS 15.12.2.1).
func (c *inference) checkShape(l *lambda, result types.Type, s *session) *mismatch {
	switch shape := c.shapeOf(l); {
	case types.IsUnknown(result) || result == types.Void && shape.void || result != types.Void && shape.value:
		return nil
	case !shape.void && !shape.value && !l.explicit:
		if s == nil {
			return nil
		}
		c.in.Errorf(l.node.Body, "lambda.body.neither.value.nor.void.compatible", "this lambda returns a value on some paths only")
		l.misshapen = true
		return &mismatch{}
	case result == types.Void:
		return c.refuse(l.node, s, "the lambda must not give a value")
	}
	why := c.refuse(l.node, s, "the lambda must give a value of type %s", result)
	if why != wordless {
		why.inferred = types.Inferred(result)
	}
	return why
}

func (c *inference) tryLambda(l *lambda, result types.Type) *mismatch {
	if result == types.Void || types.IsUnknown(result) || slices.ContainsFunc(l.results, lacksTypes) {
		return nil
	}
	if len(l.results) > 1 && !allProper(inputsOf(l.results, result)) {
		return nil
	}
	for _, returned := range l.results {
		if why := c.reduce(returned, result, assignment, nil); why != nil {
			return why
		}
	}
	return nil
}

// commitResults gives the result type to what a lambda returns. An unchecked conversion there counts as one of the
// argument, so that javac erases the type of the call that the lambda is passed to.
func (c *inference) commitResults(l *lambda, result types.Type, s *session) {
	_, isBlock := l.node.Body.(*syntax.Block)
	for _, returned := range l.results {
		switch {
		case result != types.Void:
			c.commit(returned, result, assignment, s)
		case isBlock || !isStatementExpression(l.node.Body.(syntax.Expr)):
			c.in.Errorf(returned.node, "prob.found.req", "the lambda must not give a value")
			c.abandon(returned)
		default:
			c.standalone(returned)
		}
	}
	if result != types.Void && !types.IsUnknown(result) {
		for _, bare := range l.bare {
			c.in.Errorf(bare, "prob.found.req", "the lambda must return a value of type %s", result)
		}
	}
}

// checkFunctionAccess requires the classes of a function type to be accessible (JLS 15.27.3).
func (c *inference) checkFunctionAccess(at syntax.Node, ground types.Type, sig *types.Signature) {
	check := func(t types.Type) {
		if class, ok := types.Follow(t).(*types.ClassType); ok && !class.Sym.Is(types.Public) && !c.env.TypeAccessible(class) {
			c.resolver.Inaccessible(class.Sym, at)
		}
	}
	check(ground)
	check(sig.Result)
	for _, param := range sig.Params {
		check(param)
	}
}
