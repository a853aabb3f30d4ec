package attr

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// shape tells what a lambda's body could be compatible with (JLS 15.27.2).
type shape struct {
	void, value bool
	// unsure tells that value hangs on a condition that may be a constant.
	unsure bool
}

// shapeOf is needed by overload resolution, and so before the body of an implicitly typed lambda is attributed.
func (c *inference) shapeOf(l *lambda) *shape {
	if l.shape != nil {
		return l.shape
	}
	block, ok := l.node.Body.(*syntax.Block)
	if !ok {
		l.shape = &shape{void: isStatementExpression(syntax.AsExpr(l.node.Body)), value: true}
		return l.shape
	}
	completes := c.bodyCompletes(l, block)
	l.shape = &shape{void: true, value: block.Damaged || !completes.Yes(), unsure: completes == types.Maybe}
	syntax.Inspect(block, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Return:
			l.shape.void, l.shape.value = l.shape.void && n.X == nil, l.shape.value && n.X != nil
		case *syntax.Switch:
			return !n.IsExpr
		case syntax.Expr, *syntax.ClassDecl:
			return false
		}
		return true
	})
	return l.shape
}

func (c *inference) bodyCompletes(l *lambda, body *syntax.Block) types.Answer {
	if l.explicit {
		return reach.Completes(c.in, body)
	}
	return reach.CompletesGiven(unattributed{&c.exprs, l}, body)
}

// unattributed gives the reach.Facts of a lambda's body from its text and the scope around it.
type unattributed struct {
	exprs  *expressions
	lambda *lambda
}

func (unattributed) TypeOf(syntax.Node) types.Type { return types.Invalid }

func (u unattributed) Always(cond syntax.Expr, value bool) types.Answer {
	e := u.exprs.evaluator()
	known := e.evaluate(u.scopeOf(cond), cond)
	if known.Valid() {
		return types.YesIf(value && known.IsTrue() || !value && known.IsFalse())
	}
	return types.MaybeIf(e.unsure && !e.varies)
}

// scopeOf declares the lambda's variables that are in scope at a condition. They have values, but no types.
func (u unattributed) scopeOf(cond syntax.Expr) *lookup.Env {
	env, at := u.lambda.around.env, cond.Span()
	syntax.Inspect(u.lambda.node, func(n syntax.Node) bool {
		if n.Span().Start >= at.Start {
			return false
		}
		switch n := n.(type) {
		case *syntax.VarDecl:
			v := &types.Var{Entity: types.Entity{Name: n.Name.Name}, Kind: types.LocalVar, Type: types.Invalid}
			if e := u.exprs.evaluator(); n.Flags&syntax.Final != 0 && n.Init != nil {
				value := e.evaluate(env, n.Init)
				if !isInferred(n) {
					value = constantAs(value, e.silent.Type(env, n.Type))
				}
				v.Flags = types.Final
				v.SetConstant(value)
			}
			env = env.Declare(v)
			return false
		case *syntax.Block, *syntax.For, *syntax.ForEach, *syntax.Try, *syntax.Catch, *syntax.Switch, *syntax.Lambda, *syntax.ClassDecl:
			return n.Span().Encloses(at)
		}
		return true
	})
	return env
}
