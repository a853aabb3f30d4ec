package reach

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (w *walker) exprs(list []syntax.Expr) {
	for _, e := range list {
		w.expr(e)
	}
}

// expr gathers what an expression can throw (JLS 11.2.1), and walks the bodies in it. It may be nil.
func (w *walker) expr(e syntax.Expr) {
	if w.mode == statementsOnly || w.quiet {
		return
	}
	switch e := e.(type) {
	case *syntax.Select:
		w.expr(e.X)
	case *syntax.Call:
		w.expr(e.X)
		w.invocation(e, e.Args, nil)
	case *syntax.New:
		w.expr(e.Outer)
		w.invocation(e, e.Args, e.Body)
	case *syntax.ConstructorCall:
		w.expr(e.Outer)
		w.invocation(e, e.Args, nil)
	case *syntax.Binary:
		w.expr(e.X)
		w.expr(e.Y)
	case *syntax.Assign:
		w.expr(e.X)
		w.expr(e.Y)
	case *syntax.Unary:
		w.expr(e.X)
	case *syntax.Paren:
		w.expr(e.X)
	case *syntax.Cast:
		w.expr(e.X)
	case *syntax.InstanceOf:
		w.expr(e.X)
	case *syntax.MethodRef:
		w.expr(e.X)
	case *syntax.Index:
		w.expr(e.X)
		w.expr(e.Index)
	case *syntax.Conditional:
		w.expr(e.Cond)
		w.expr(e.Then)
		w.expr(e.Else)
	case *syntax.NewArray:
		if w.exprs(e.Dims); e.Init != nil {
			w.exprs(e.Init.Elems)
		}
	case *syntax.ArrayInit:
		w.exprs(e.Elems)
	case *syntax.Lambda:
		if w.mode == reporting {
			w.lambda(e)
		}
	case *syntax.Switch:
		w.switchExpression(e)
	case *syntax.BadExpr:
		w.throwsUnknown()
	}
}

func (w *walker) invocation(n syntax.Node, args []syntax.Expr, anonymous *syntax.ClassDecl) {
	w.exprs(args)
	if w.throwsDeclared(n); anonymous != nil {
		w.class(anonymous)
	}
}

// lambda checks a body against its function type (JLS 15.27.3).
func (w *walker) lambda(l *syntax.Lambda) {
	around := w.enterBody()
	w.code(l.Body)
	if _, isBlock := l.Body.(*syntax.Block); isBlock && w.surely(types.Yes) {
		if result := w.ResultOf(l); result != types.Void && !types.IsUnknown(result) && !w.troubled(around.statement.Span()) {
			w.errorf(l, "prob.found.req", "this lambda must return %s, but its body can end without a 'return'", result)
		}
	}
	if len(w.pending) > around.pending && !types.IsUnknown(w.ResultOf(l)) {
		w.requireDeclared(around.pending, w.Thrown(l), "the lambda's functional interface does not allow it")
	}
	w.leaveBody(around)
}
