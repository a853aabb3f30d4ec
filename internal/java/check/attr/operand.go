package attr

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// An operand is an expression that has been attributed as far as it can be without a target type (JLS 15.2).
// Each expression is made into one exactly once. Overload resolution may then try it against many targets, which
// records nothing, before it is committed to one.
type operand struct {
	node syntax.Expr
	// typ is set for a standalone expression. Otherwise poly is an *invocation, *lambda, *reference or *branches.
	typ  types.Type
	poly any
}

// context tells which conversions are allowed (JLS 5.2, 5.3).
type context uint8

const (
	strict context = iota
	loose
	assignment
)

func (c *expressions) operand(e syntax.Expr) operand {
	switch n := e.(type) {
	case *syntax.Paren:
		inner := c.operand(n.X)
		if inner.poly != nil {
			return operand{node: e, poly: inner.poly}
		}
		c.in.SetValue(n.Number, c.in.ValueOf(n.X))
		return c.typed(e, inner.typ)
	case *syntax.Call:
		return c.call(n)
	case *syntax.New:
		return c.instantiation(n)
	case *syntax.Lambda:
		c.in.Meet(info.Nests)
		c.in.Functions = append(c.in.Functions, e)
		return operand{node: e, poly: c.inference.lambda(n)}
	case *syntax.MethodRef:
		c.in.Functions = append(c.in.Functions, e)
		return operand{node: e, poly: c.inference.reference(n)}
	case *syntax.Conditional:
		return c.conditional(n)
	case *syntax.Switch:
		return c.stmts.switchExpr(n)
	}
	return operand{node: e, typ: c.expr(e)}
}

// typed records the type of a standalone expression.
func (c *expressions) typed(e syntax.Expr, t types.Type) operand {
	c.in.SetType(e.ID(), t)
	return operand{node: e, typ: t}
}

// setType records the type of an expression, and of the parentheses around it.
func (c *expressions) setType(e syntax.Expr, t types.Type) {
	for {
		c.in.SetType(e.ID(), t)
		paren, ok := e.(*syntax.Paren)
		if !ok {
			return
		}
		e = paren.X
	}
}

// standalone completes an operand that has no target, and returns its type.
func (c *inference) standalone(op operand) types.Type {
	switch poly := op.poly.(type) {
	case nil:
		return op.typ
	case *invocation:
		c.complete(op.node, poly, nil)
	case *branches:
		c.exprs.setType(op.node, c.exprs.join(poly))
	case *lambda:
		c.in.Errorf(poly.node, "unexpected.lambda", "a lambda needs a target type, and has none here")
		c.abandon(op)
	case *reference:
		c.in.Errorf(poly.node, "unexpected.mref", "a method reference needs a target type, and has none here")
		c.abandon(op)
	}
	return c.in.TypeOf(op.node)
}

// abandon completes operands whose targets are not known.
func (c *inference) abandon(ops ...operand) {
	for _, op := range ops {
		if op.poly != nil {
			c.convert(op, types.Invalid)
		}
	}
}

// assign attributes an expression in an assignment context (JLS 5.2).
func (c *inference) assign(e syntax.Expr, target types.Type) {
	if array, ok := e.(*syntax.ArrayInit); ok {
		c.in.SetTargetType(e, target)
		c.exprs.arrayInit(array, target)
	} else {
		c.convert(c.exprs.operand(e), target)
	}
}

// convert completes an operand in an assignment context.
func (c *inference) convert(op operand, target types.Type) {
	c.in.SetTargetType(op.node, target)
	if op.poly == nil && c.converts(op, target, assignment) {
		return
	}
	s := c.begin(op.node)
	c.commit(op, target, assignment, s)
	c.finish(s)
}

// commit adds an operand to a session for good, and reports it if it does not fit.
func (c *inference) commit(op operand, target types.Type, how context, s *session) {
	if s.failed {
		target = types.Invalid
	}
	why := c.reduce(op, target, how, s)
	if why == nil {
		return
	}
	if why.inferred {
		s.late++
		defer func() { s.late-- }()
	}
	c.fail(s, why.at, "prob.found.req", why.reason)
}

// reduce makes an operand compatible with a target, by adding bounds (JLS 18.2.1). Without a session it is a trial,
// which looks only at what is pertinent to applicability (JLS 15.12.2.2).
func (c *inference) reduce(op operand, target types.Type, how context, s *session) *mismatch {
	// The arguments of a method reference have no nodes of their own.
	if _, isReference := op.node.(*syntax.MethodRef); s != nil && (op.poly != nil || !isReference) {
		c.in.SetTargetType(op.node, target)
	}
	switch poly := op.poly.(type) {
	case *invocation:
		return c.reduceInvocation(op.node, poly, target, how, s)
	case *lambda:
		return c.reduceLambda(op, poly, target, how, s)
	case *reference:
		return c.reduceReference(op, poly, target, s)
	case *branches:
		return c.reduceBranches(op.node, poly, target, how, s)
	}
	if c.converts(op, target, how) {
		return nil
	}
	return c.mismatched(op.node, op.typ, target, s)
}

func (c *inference) converts(op operand, target types.Type, how context) bool {
	t := op.typ
	if types.PlainlyStrict(t, target).Yes() {
		return true
	}
	if t == target {
		return t != types.Void
	}
	if how == assignment && types.IsPrimitive(t) && types.Proper(target) && c.universe.Assignable(t, c.in.ValueOf(op.node), types.Follow(target)).Possible() {
		return true
	}
	// As javac does, infer from the bound of a captured argument and not from the capture itself.
	if _, isVar := t.(*types.TypeVar); isVar && how != assignment && !types.Proper(target) {
		t = types.Capture(uncaptured(t))
	}
	var conversion types.Conversion
	if how == strict {
		conversion = types.Strict(t, target)
	} else {
		conversion = c.universe.Loose(t, target)
	}
	c.noteLimit(op.node, conversion.Answer, t, target)
	return c.solver.Holds(conversion) || how == assignment && c.mayNarrow(op, target) || c.mayFitErased(op.node, t, target)
}

// uncaptured returns the upper bound of a capture variable, or else t.
func uncaptured(t types.Type) types.Type {
	for {
		v, ok := t.(*types.TypeVar)
		if !ok || v.Captured == nil {
			return t
		}
		t = v.Bound()
	}
}
