package flow

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (a *analyzer) optional(e syntax.Expr) {
	if e != nil {
		a.expr(e)
	}
}

func (a *analyzer) exprs(list []syntax.Expr) {
	for _, e := range list {
		a.expr(e)
	}
}

// expr walks an expression in the order of evaluation (JLS 16.1).
func (a *analyzer) expr(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Ident:
		if v, ok := a.SymbolOf(e).(*types.Var); ok {
			a.read(e, v)
		}
	case *syntax.Select:
		a.expr(e.X)
		if !a.unassigned.empty() {
			if v, direct := a.variable(e); v != nil && direct {
				a.read(e, v)
			}
		}
	case *syntax.Call:
		a.optional(e.X)
		a.exprs(e.Args)
	case *syntax.Binary:
		if e.Op == syntax.AndAnd || e.Op == syntax.OrOr {
			a.joinBranches(a.logical(e))
		} else {
			a.expr(e.X)
			a.expr(e.Y)
		}
	case *syntax.Assign:
		a.assignment(e.X, e.Op != syntax.NoOp, e.Y)
	case *syntax.Unary:
		if e.Op == syntax.Inc || e.Op == syntax.Dec {
			a.assignment(e.X, true, nil)
		} else {
			a.expr(e.X)
		}
	case *syntax.Paren:
		a.expr(e.X)
	case *syntax.Cast:
		a.expr(e.X)
	case *syntax.InstanceOf:
		a.expr(e.X)
	case *syntax.MethodRef:
		a.expr(e.X)
	case *syntax.Index:
		a.expr(e.X)
		a.expr(e.Index)
	case *syntax.Conditional:
		whenFalse := a.branch(e.Cond)
		a.expr(e.Then)
		afterThen := a.state
		a.state = whenFalse
		a.expr(e.Else)
		a.joinBranches(afterThen, a.state)
	case *syntax.New:
		a.optional(e.Outer)
		a.instantiation(e.Args, e.Body)
	case *syntax.ConstructorCall:
		a.constructorCall(e)
	case *syntax.NewArray:
		a.exprs(e.Dims)
		if e.Init != nil {
			a.exprs(e.Init.Elems)
		}
	case *syntax.ArrayInit:
		a.exprs(e.Elems)
	case *syntax.Lambda:
		a.lambda(e)
	case *syntax.Switch:
		a.joinBranches(a.switchExpression(e))
	case *syntax.BadExpr:
		a.unassigned = bitSet{}
	}
}

func (a *analyzer) joinBranches(x, y state) { a.state = x.join(y) }

// assignment walks a simple or compound assignment, or with no value an increment (JLS 16.1.8, 16.1.9).
func (a *analyzer) assignment(target syntax.Expr, readsTarget bool, value syntax.Expr) {
	target = syntax.Unparen(target)
	switch t := target.(type) {
	case *syntax.Ident:
		if readsTarget {
			a.expr(t)
		}
	case *syntax.Select:
		if readsTarget {
			a.expr(t)
		} else {
			a.expr(t.X)
		}
	default:
		a.expr(t)
	}
	a.optional(value)
	a.write(target)
}

// branch walks a condition, goes on where it is true, and returns the state where it is false.
func (a *analyzer) branch(e syntax.Expr) (whenFalse state) {
	a.state, whenFalse = a.condition(e)
	return whenFalse
}

// condition walks a boolean expression (JLS 16.1.1 to 16.1.7).
func (a *analyzer) condition(e syntax.Expr) (whenTrue, whenFalse state) {
	e = syntax.Unparen(e)
	if value := a.ValueOf(e); value.IsTrue() {
		return a.state, state{}
	} else if value.IsFalse() {
		return state{}, a.state
	}
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == syntax.Not {
			whenFalse, whenTrue = a.condition(e.X)
			return whenTrue, whenFalse
		}
	case *syntax.Binary:
		if e.Op == syntax.AndAnd || e.Op == syntax.OrOr {
			return a.logical(e)
		}
	case *syntax.Conditional:
		if a.TypeOf(e.Then) == types.Boolean && a.TypeOf(e.Else) == types.Boolean {
			beforeElse := a.branch(e.Cond)
			thenTrue, thenFalse := a.condition(e.Then)
			a.state = beforeElse
			elseTrue, elseFalse := a.condition(e.Else)
			return thenTrue.join(elseTrue), thenFalse.join(elseFalse)
		}
	case *syntax.Switch:
		return a.switchExpression(e)
	}
	if a.expr(e); !a.unassigned.empty() && a.IsConstant(e).Possible() {
		a.unassigned = bitSet{} // If it is a constant, every variable is assigned on the branch that it rules out.
	}
	return a.state, a.state
}

func (a *analyzer) logical(e *syntax.Binary) (whenTrue, whenFalse state) {
	leftTrue, leftFalse := a.condition(e.X)
	if e.Op == syntax.AndAnd {
		a.state = leftTrue
		whenTrue, whenFalse = a.condition(e.Y)
		return whenTrue, whenFalse.join(leftFalse)
	}
	a.state = leftFalse
	whenTrue, whenFalse = a.condition(e.Y)
	return whenTrue.join(leftTrue), whenFalse
}

// instantiation walks the rest of a *New or an *EnumConstant.
func (a *analyzer) instantiation(args []syntax.Expr, anonymous *syntax.ClassDecl) {
	a.exprs(args)
	if anonymous != nil {
		a.class(anonymous)
	}
}

// lambda walks a body that runs later, if at all, so nothing in it changes the state (JLS 16.1.10).
func (a *analyzer) lambda(l *syntax.Lambda) {
	around := a.enterBody()
	a.lambdaStart, a.construction = l.Start, nil
	if b, ok := l.Body.(*syntax.Block); ok {
		a.bodyBlock(b)
	} else {
		a.expr(syntax.AsExpr(l.Body))
	}
	a.leaveBody(around)
}
