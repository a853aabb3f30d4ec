package cymbol

import (
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/sema"
)

// expr writes the code for an expression, and returns the operand that holds its value.
func (l *lowerer) expr(e syntax.Expr) ir.Operand {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Literal:
		if e.Kind == syntax.RealLit {
			return ir.Real(e.Value)
		}
		return ir.Int(e.Value)
	case *syntax.Var:
		if s := l.meaning(e.Name); s == trueConstant || s == falseConstant {
			return ir.Bool(s == trueConstant)
		}
	case *syntax.Call:
		return l.call(e)
	case *syntax.Unary:
		return l.unary(e)
	case *syntax.Binary:
		return l.binary(e)
	}
	return l.load(l.place(e))
}

// converted evaluates e as a value of a type that it is assignable to. Only a promotion to double takes any code.
func (l *lowerer) converted(e syntax.Expr, to *typ) ir.Operand {
	value := l.expr(e)
	if to == doubleType && l.types[e.ID()] != doubleType {
		return l.Unary(ir.ToReal, value, e.Extent())
	}
	return value
}

// copied is converted for an argument or a result, which must not share a block with anything.
func (l *lowerer) copied(e syntax.Expr, to *typ) ir.Operand {
	value := l.converted(e, to)
	if to.isAggregate() {
		return l.Clone(l.layout(to).Record, value, e.Extent())
	}
	return value
}

// condition returns an integer that is 0 exactly when e does not hold.
func (l *lowerer) condition(e syntax.Expr) ir.Operand {
	value := l.expr(e)
	if l.types[e.ID()] == doubleType {
		return l.Binary(ir.FNe, value, ir.Real(0), e.Extent())
	}
	return value
}

func (l *lowerer) call(e *syntax.Call) ir.Operand {
	var f *symbol
	var args []ir.Operand
	switch callee := e.Callee.(type) {
	case *syntax.Member:
		f, args = l.meaning(callee.Name), append(args, l.address(l.object(callee)))
	case *syntax.Var:
		if f = l.meaning(callee.Name); f.Is == sema.Method {
			args = append(args, l.this)
		}
	}
	if f == printFunction {
		l.CallBuiltin(printers[l.types[e.Args[0].ID()]], []ir.Operand{l.expr(e.Args[0])}, e.Span)
		return l.CallBuiltin(ir.PrintString, []ir.Operand{ir.String("\n")}, e.Span)
	}
	for i, arg := range e.Args {
		args = append(args, l.copied(arg, f.Of.params[i].Of))
	}
	return l.Call(l.functions[f], args, e.Span)
}

var printers = map[*typ]ir.Builtin{
	intType: ir.PrintInt, charType: ir.PrintChar, booleanType: ir.PrintBool, doubleType: ir.PrintReal,
}

func (l *lowerer) unary(e *syntax.Unary) ir.Operand {
	switch {
	case e.Op == syntax.Star:
		return l.load(l.place(e))
	case e.Op == syntax.Ampersand:
		return l.addressOf(e.Operand)
	case e.Op == syntax.Not:
		return l.Unary(ir.Not, l.condition(e.Operand), e.Span)
	case l.types[e.ID()] == doubleType:
		return l.Unary(ir.FNeg, l.expr(e.Operand), e.Span)
	}
	return l.Unary(ir.Neg, l.expr(e.Operand), e.Span)
}

var operations = map[syntax.Kind]struct{ integer, real ir.Op }{
	syntax.Plus: {ir.Add, ir.FAdd}, syntax.Minus: {ir.Sub, ir.FSub},
	syntax.Star: {ir.Mul, ir.FMul}, syntax.Slash: {ir.Div, ir.FDiv}, syntax.Caret: {ir.Pow, ir.FPow},
	syntax.Equal: {ir.Eq, ir.FEq}, syntax.NotEqual: {ir.Ne, ir.FNe},
	syntax.Less: {ir.Lt, ir.FLt}, syntax.LessEqual: {ir.Le, ir.FLe},
	syntax.Greater: {ir.Gt, ir.FGt}, syntax.GreaterEqual: {ir.Ge, ir.FGe},
}

func (l *lowerer) binary(e *syntax.Binary) ir.Operand {
	left, right, op := l.types[e.Left.ID()], l.types[e.Right.ID()], operations[e.Op]
	switch {
	case e.Op == syntax.And || e.Op == syntax.Or:
		return l.logical(e)
	case left.isPointer() || right.isPointer():
		return l.onPointer(e)
	case left == doubleType || right == doubleType:
		return l.Binary(op.real, l.converted(e.Left, doubleType), l.converted(e.Right, doubleType), e.Span)
	}
	result := l.Binary(op.integer, l.expr(e.Left), l.expr(e.Right), e.Span)
	if l.types[e.ID()] == charType {
		return l.Unary(ir.ToByte, result, e.Span)
	}
	return result
}

func (l *lowerer) onPointer(e *syntax.Binary) ir.Operand {
	left, right := l.expr(e.Left), l.expr(e.Right)
	switch {
	case e.Op.IsComparison():
		return l.Binary(operations[e.Op].integer, l.Binary(ir.ComparePointers, left, right, e.Span), ir.Int(0), e.Span)
	case e.Op == syntax.Minus:
		right = l.Unary(ir.Neg, right, e.Span)
	case l.types[e.Right.ID()].isPointer():
		left, right = right, left
	}
	return l.Binary(ir.Displace, left, right, e.Span)
}

// logical skips the right side when the left decides.
func (l *lowerer) logical(e *syntax.Binary) ir.Operand {
	left := l.truth(e.Left)
	result, end := l.Temp(), l.NewLabel()
	l.Move(result, left)
	if e.Op == syntax.And {
		l.JumpUnless(result, end)
	} else {
		l.JumpIf(result, end)
	}
	l.Move(result, l.truth(e.Right))
	l.Mark(end)
	return result
}

// truth returns a condition as 1 or 0.
func (l *lowerer) truth(e syntax.Expr) ir.Operand {
	value := l.condition(e)
	if l.types[e.ID()].isIntegral() {
		return l.Binary(ir.Ne, value, ir.Int(0), e.Extent())
	}
	return value
}
