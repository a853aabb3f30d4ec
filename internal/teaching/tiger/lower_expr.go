package tiger

import (
	"slices"

	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/ir"
)

// expr writes the code for an expression, and returns the operand that holds its value.
func (l *lowerer) expr(e syntax.Expr) ir.Operand {
	switch e := e.(type) {
	case *syntax.Int:
		return ir.Int(e.Value)
	case *syntax.String:
		return ir.String(e.Value)
	case *syntax.Nil:
		return ir.Null{}
	case *syntax.Var:
		return l.Get(l.variables[l.meaning(e.Name)])
	case *syntax.Field:
		return l.Load(l.expr(e.Record), l.offsets[l.meaning(e.Name)], e.Name.Span)
	case *syntax.Index:
		return l.Load(l.Element(l.held(e.Array, e.Span), l.expr(e.Index), e.Span), 0, e.Span)
	case *syntax.Call:
		return l.call(e)
	case *syntax.NewRecord:
		record := l.New(l.records[l.meaning(e.Type).Of], e.Span)
		for _, field := range e.Fields {
			l.Store(record, l.offsets[l.meaning(field.Name)], l.expr(field.Value), e.Span)
		}
		return record
	case *syntax.NewArray:
		return l.NewArray(l.held(e.Size, e.Span), l.expr(e.Fill), e.Span)
	case *syntax.Negate:
		return l.Unary(ir.Neg, l.expr(e.Operand), e.Span)
	case *syntax.Binary:
		return l.binary(e)
	case *syntax.Sequence:
		return l.sequence(e.Items)
	case *syntax.If:
		return l.conditional(e)
	case *syntax.Let:
		return l.let(e)
	case *syntax.Assign:
		l.assign(e)
	case *syntax.While:
		l.whileLoop(e)
	case *syntax.For:
		l.forLoop(e)
	case *syntax.Break:
		l.Jump(l.loopEnd)
	}
	return noValue
}

func (l *lowerer) call(e *syntax.Call) ir.Operand {
	args := make([]ir.Operand, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.held(arg, e.Span)
	}
	f := l.meaning(e.Func)
	if code := l.functions[f]; code != nil {
		return l.Call(code, args, e.Span)
	}
	if f == not {
		return l.Unary(ir.Not, args[0], e.Span)
	}
	entry := slices.IndexFunc(library, func(entry libraryFunction) bool { return entry.symbol == f })
	return l.CallBuiltin(library[entry].code, args, e.Span)
}

var operations = map[syntax.Kind]ir.Op{
	syntax.Plus: ir.Add, syntax.Minus: ir.Sub, syntax.Star: ir.Mul, syntax.Slash: ir.Div,
	syntax.Equal: ir.Eq, syntax.NotEqual: ir.Ne,
	syntax.Less: ir.Lt, syntax.LessEqual: ir.Le, syntax.Greater: ir.Gt, syntax.GreaterEqual: ir.Ge,
}

func (l *lowerer) binary(e *syntax.Binary) ir.Operand {
	switch e.Op {
	case syntax.And:
		return l.choose(e.Left, e.Right, &syntax.Int{Value: 0})
	case syntax.Or:
		return l.choose(e.Left, &syntax.Int{Value: 1}, e.Right)
	}
	left, right := l.held(e.Left, e.Span), l.expr(e.Right)
	if l.onStrings[e] {
		left, right = l.Binary(ir.CompareStrings, left, right, e.Span), ir.Int(0)
	}
	return l.Binary(operations[e.Op], left, right, e.Span)
}

func (l *lowerer) sequence(items []syntax.Expr) ir.Operand {
	var last ir.Operand = noValue
	for _, item := range items {
		last = l.expr(item)
	}
	return last
}

func (l *lowerer) assign(e *syntax.Assign) {
	switch place := e.Place.(type) {
	case *syntax.Var:
		l.Set(l.variables[l.meaning(place.Name)], l.expr(e.Value))
	case *syntax.Field:
		l.Store(l.held(place.Record, e.Span), l.offsets[l.meaning(place.Name)], l.expr(e.Value), place.Name.Span)
	case *syntax.Index:
		array, index, value := l.held(place.Array, e.Span), l.held(place.Index, e.Span), l.expr(e.Value)
		l.Store(l.Element(array, index, place.Span), 0, value, place.Span)
	}
}

func (l *lowerer) conditional(e *syntax.If) ir.Operand {
	if e.Else != nil {
		return l.choose(e.Cond, e.Then, e.Else)
	}
	end := l.NewLabel()
	l.JumpUnless(l.expr(e.Cond), end)
	l.expr(e.Then)
	l.Mark(end)
	return noValue
}

func (l *lowerer) choose(cond, then, otherwise syntax.Expr) ir.Operand {
	decision := l.expr(cond)
	result, second, end := l.Temp(), l.NewLabel(), l.NewLabel()
	l.JumpUnless(decision, second)
	l.Move(result, l.expr(then))
	l.Jump(end)
	l.Mark(second)
	l.Move(result, l.expr(otherwise))
	l.Mark(end)
	return result
}

func (l *lowerer) whileLoop(e *syntax.While) {
	test, end := l.NewLabel(), l.NewLabel()
	l.Mark(test)
	l.JumpUnless(l.expr(e.Cond), end)
	l.loopBody(e.Body, end)
	l.Jump(test)
	l.Mark(end)
}

// forLoop tests the counter before it adds to it, so that a loop up to the largest int still ends.
func (l *lowerer) forLoop(e *syntax.For) {
	body, end := l.NewLabel(), l.NewLabel()
	counter := l.local(e.Var, l.expr(e.Low))
	high := l.Copy(l.expr(e.High))
	l.JumpIf(l.Binary(ir.Gt, l.Get(counter), high, e.Span), end)
	l.Mark(body)
	l.loopBody(e.Body, end)
	count := l.Get(counter)
	l.JumpIf(l.Binary(ir.Ge, count, high, e.Span), end)
	l.Set(counter, l.Binary(ir.Add, count, ir.Int(1), e.Span))
	l.Jump(body)
	l.Mark(end)
}

func (l *lowerer) loopBody(body syntax.Expr, end ir.Label) {
	outer := l.loopEnd
	l.loopEnd = end
	l.expr(body)
	l.loopEnd = outer
}
