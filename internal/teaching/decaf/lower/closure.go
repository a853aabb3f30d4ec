package lower

import (
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/source"
)

// lambda lowers the body first, to learn what it captures. If this function is a lambda too, fetching those values
// makes it capture them in its turn.
func (f *function) lambda(x *syntax.Lambda) ir.Operand {
	lambda := f.SymbolOf(x)
	code := f.program.NewClosureFunc(lambda.Ident, lambda.Where.Span)
	inner := f.newFunction(code, f.this, lambda.Params)
	switch body := x.Body.(type) {
	case *syntax.Block:
		inner.stmt(body)
	case syntax.Expr:
		inner.b.Return(inner.expr(body))
	}

	copies := make([]ir.Operand, len(inner.captured))
	for i, s := range inner.captured {
		copies[i] = f.variable(s)
	}
	return f.b.NewClosure(code, copies, lambda.Where.Span)
}

// methodValue makes a closure that holds the receiver, if the method needs one.
func (f *function) methodValue(method *check.Symbol, receiver ir.Operand, at source.Span) ir.Operand {
	if method.IsStatic() {
		return f.b.NewClosure(f.adapter(method), nil, at)
	}
	receiver = f.b.Offset(receiver, 0, at) // a null receiver is blamed here, not in the adapter
	return f.b.NewClosure(f.adapter(method), []ir.Operand{receiver}, at)
}

// adapter returns a function that takes a method's arguments and passes them on.
func (l *lowerer) adapter(method *check.Symbol) *ir.Func {
	if l.adapters[method] != nil {
		return l.adapters[method]
	}
	owner, receiverType := "array", "array"
	if method != check.Length {
		owner, receiverType = method.In.Name(), method.In.Type()
	}
	code := l.program.NewClosureFunc(owner+"."+method.Ident+"$value", method.Where.Span)
	f := l.newFunction(code, nil, method.Params)
	var receiver ir.Operand
	if !method.IsStatic() {
		receiver = f.b.Get(code.Capture("this", receiverType))
	}
	args := make([]ir.Operand, len(method.Params))
	for i, param := range method.Params {
		args[i] = f.variable(param)
	}
	f.b.Return(l.callMethod(f.b, method, receiver, args, method.Where.Span))
	l.adapters[method] = code
	return code
}
