package lower

import (
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// In Decaf, && and || evaluate both sides, so they are operations like the rest.
var operations = map[syntax.Kind]ir.Op{
	syntax.Plus: ir.Add, syntax.Minus: ir.Sub, syntax.Star: ir.Mul, syntax.Slash: ir.Div, syntax.Percent: ir.Mod,
	syntax.Less: ir.Lt, syntax.LessEqual: ir.Le, syntax.Greater: ir.Gt, syntax.GreaterEqual: ir.Ge,
	syntax.Equal: ir.Eq, syntax.NotEqual: ir.Ne, syntax.AndAnd: ir.And, syntax.OrOr: ir.Or,
}

// expr emits the code for an expression, and returns where its value is.
func (f *function) expr(x syntax.Expr) ir.Operand {
	switch x := x.(type) {
	case *syntax.IntLit:
		return ir.Int(x.Value)
	case *syntax.StringLit:
		return ir.String(x.Value())
	case *syntax.Word:
		return f.word(x)
	case *syntax.Select:
		switch named := f.SymbolOf(x); named.Is {
		case sema.Field:
			return f.b.Load(f.receiver(x), f.place[named], x.Name.Span)
		case sema.Method:
			return f.methodValue(named, f.receiver(x), x.Name.Span)
		default:
			return f.variable(named)
		}
	case *syntax.Index:
		return f.b.Load(f.element(x), 0, x.Span)
	case *syntax.Call:
		return f.call(x)
	case *syntax.Unary:
		if x.Op == syntax.Bang {
			return f.b.Unary(ir.Not, f.expr(x.X), x.Span)
		}
		return f.b.Unary(ir.Neg, f.expr(x.X), x.Span)
	case *syntax.Binary:
		left, right, operator := f.expr(x.X), f.expr(x.Y), mark(x.Pos)
		if f.TypeOf(x.X) == check.String {
			left, right = f.b.Binary(ir.CompareStrings, left, right, operator), ir.Int(0)
		}
		return f.b.Binary(operations[x.Op], left, right, operator)
	case *syntax.NewObject:
		return f.b.New(f.classes[f.SymbolOf(x)], x.Span)
	case *syntax.NewArray:
		return f.b.NewArray(f.expr(x.Length), zero(f.TypeOf(x).Elem), x.Span)
	case *syntax.InstanceOf:
		return f.b.Binary(ir.InstanceOf, f.expr(x.X), f.classes[f.SymbolOf(x)].Table, x.Span)
	case *syntax.Cast:
		return f.b.Binary(ir.Cast, f.expr(x.X), f.classes[f.SymbolOf(x)].Table, x.Span)
	default:
		return f.lambda(x.(*syntax.Lambda))
	}
}

// mark is the extent of a punctuation mark.
func mark(pos source.Pos) source.Span { return source.Span{Start: pos, End: pos + 1} }

func (f *function) word(x *syntax.Word) ir.Operand {
	switch x.Keyword {
	case syntax.KwThis:
		return f.variable(f.this)
	case syntax.KwNull:
		return ir.Null{}
	case syntax.KwReadInteger:
		return f.b.CallBuiltin(ir.ReadInt, nil, x.Span)
	case syntax.KwReadLine:
		return f.b.CallBuiltin(ir.ReadLine, nil, x.Span)
	default:
		return ir.Bool(x.Keyword == syntax.KwTrue)
	}
}

func (f *function) element(x *syntax.Index) ir.Operand {
	return f.b.Element(f.expr(x.Array), f.expr(x.Index), source.Span{Start: x.Pos, End: x.Index.Where().End + 1})
}

// receiver evaluates the object whose member x names. A static method has none, but one that is written still runs.
func (f *function) receiver(x *syntax.Select) ir.Operand {
	switch {
	case x.Receiver != nil && !f.NamesClass(x.Receiver):
		return f.expr(x.Receiver)
	case f.SymbolOf(x).IsStatic():
		return nil
	default:
		return f.variable(f.this)
	}
}

func (f *function) call(x *syntax.Call) ir.Operand {
	if method := f.Named(x.Callee); method != nil && method.Is == sema.Method {
		callee := x.Callee.(*syntax.Select)
		return f.callMethod(f.b, method, f.receiver(callee), f.exprs(x.Args), callee.Name.Span)
	}
	return f.b.CallClosure(f.expr(x.Callee), f.exprs(x.Args), mark(x.Pos))
}

func (f *function) exprs(list []syntax.Expr) []ir.Operand {
	values := make([]ir.Operand, len(list))
	for i, x := range list {
		values[i] = f.expr(x)
	}
	return values
}

func (l *lowerer) callMethod(b *ir.Builder, method *check.Symbol, receiver ir.Operand, args []ir.Operand, at source.Span) ir.Operand {
	switch {
	case method == check.Length:
		return b.Unary(ir.Length, receiver, at)
	case method.IsStatic():
		return b.Call(l.code[method], args, at)
	default:
		return b.CallMethod(receiver, l.place[method], args, at)
	}
}
