package cymbol

import (
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A place is some storage that has been found but not yet read or written: a variable, or else the words at an
// offset from a pointer.
type place struct {
	typ      *typ
	variable *ir.Var
	pointer  ir.Operand
	offset   int
	// at is the text to blame if the pointer cannot be followed.
	at source.Span
}

// place evaluates what it takes to find a place. A struct that is no place, such as a call's result, has a block
// all the same.
func (l *lowerer) place(e syntax.Expr) place {
	t, at := l.types[e.ID()], e.Extent()
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Var:
		return l.named(l.meaning(e.Name), at)
	case *syntax.Member:
		object := l.object(e)
		return place{typ: t, pointer: object.pointer, offset: object.offset + l.offsets[l.meaning(e.Name)], at: at}
	case *syntax.Index:
		return place{typ: t, pointer: l.Binary(ir.Displace, l.expr(e.Pointer), l.expr(e.Index), at), at: at}
	case *syntax.Unary:
		return place{typ: t, pointer: l.expr(e.Operand), at: at}
	}
	return place{typ: t, pointer: l.expr(e), at: at}
}

// named returns the place of a variable, of "this", or of a field of "this".
func (l *lowerer) named(s *symbol, at source.Span) place {
	v := l.variables[s]
	switch {
	case s.Is == sema.Field || s.Flags&sema.Implicit != 0:
		return place{typ: s.Of, pointer: l.this, offset: l.offsets[s], at: at}
	case v.Home == ir.InSlot:
		return place{typ: s.Of, variable: v}
	}
	return place{typ: s.Of, pointer: l.Address(v), at: at}
}

// object returns the struct or object that a member is selected from.
func (l *lowerer) object(e *syntax.Member) place {
	if e.Arrow && !l.isReceiver(e.Object) {
		return place{pointer: l.expr(e.Object), at: e.Span}
	}
	return l.place(e.Object)
}

// address returns a pointer to a place, once it is known to be there.
func (l *lowerer) address(p place) ir.Operand {
	if v, ok := p.pointer.(*ir.Var); ok && p.offset == 0 && (v == l.this || v.Home != ir.InSlot) {
		return v
	}
	return l.Offset(p.pointer, p.offset, p.at)
}

func (l *lowerer) load(p place) ir.Operand {
	switch {
	case p.variable != nil && p.variable.Role == ir.Global:
		return l.Copy(p.variable) // a call later in the expression could assign it
	case p.variable != nil:
		return p.variable
	case p.typ.isAggregate():
		return l.address(p)
	}
	return l.Load(p.pointer, p.offset, p.at)
}

func (l *lowerer) store(p place, value ir.Operand) {
	switch {
	case p.variable != nil:
		l.Set(p.variable, value)
	case p.typ.isAggregate():
		l.CopyWords(l.address(p), value, l.layout(p.typ).Words, p.at)
	default:
		l.Store(p.pointer, p.offset, value, p.at)
	}
}

// addressOf is the & operator. As in C, "&*p" and "&p[i]" do not follow the pointer.
func (l *lowerer) addressOf(e syntax.Expr) ir.Operand {
	switch p := l.place(e); syntax.Unparen(e).(type) {
	case *syntax.Index, *syntax.Unary:
		return p.pointer
	default:
		return l.address(p)
	}
}
