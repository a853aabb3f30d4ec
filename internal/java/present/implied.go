package present

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// impliedCalls adds the calls that no name spells.
func (c *collector) impliedCalls() {
	for _, call := range c.Implied {
		o := sema.Occurrence{Span: c.impliedAt(call.Node), Usage: sema.Called | sema.Implied | sema.Keyword | sema.Secondary, Symbol: method{call.Method}}
		if !call.Method.IsConstructor() {
			o.Receiver = classSymbol(receiverClass(call.Receiver, call.Method))
		}
		if o.End > o.Start {
			c.found = append(c.found, o)
		}
	}
}

// impliedAt returns the text that stands for a call: a name if there is one, and never more than a line.
func (c *collector) impliedAt(n syntax.Node) source.Span {
	switch n := n.(type) {
	case *syntax.ForEach:
		return source.Span{Start: n.Start, End: n.Start + source.Pos(len("for"))}
	case *syntax.ClassDecl:
		return n.Name.Span()
	case *syntax.TypePattern:
		return n.Var.Name.Span()
	case *syntax.RecordPattern:
		if name := typeName(n.Type); name != nil {
			return name.Span()
		}
	case *syntax.Select:
		return n.Name.Span()
	}
	span, src := c.Underline(n), c.File.Text()
	span.End = min(span.End, src.LineSpan(src.Line(span.Start)).End)
	return span
}

// receiverClass returns the class, among the bounds of t, in which m was found.
func receiverClass(t types.Type, m *types.Method) *types.Class {
	for _, part := range types.Components(types.UpperBound(t)) {
		if c := types.ClassOf(part); c != nil && m.Owner != nil && c.Inherits(m.Owner) {
			return c
		}
	}
	return nil
}

// dispatch tells how a call or a method reference with the qualifier x, which may be nil, picks its code
// (JLS 15.12.4.4).
func (c *collector) dispatch(name *syntax.Ident, x syntax.Expr) mark {
	called := mark{name: name, usage: sema.Called}
	m, ok := c.SymbolOf(name).(*types.Method)
	if !ok || m.Is(types.Static) || m.IsConstructor() {
		return called
	}
	if _, isSuper := x.(*syntax.Super); isSuper {
		called.usage |= sema.Direct
	}
	if x != nil {
		called.receiver = receiverClass(c.TypeOf(x), m)
	}
	inner := c.classAround(name.Start)
	for around := inner; x == nil && around != nil && called.receiver == nil; around = around.Outer {
		if m.Owner == around || around.Inherits(m.Owner) && types.InheritedIn(m.Flags, m.Owner, around) {
			called.receiver = around
		}
	}
	if inner != nil && !inner.Is(types.Anonymous) && (x == nil && called.receiver == inner || isSelf(x)) {
		called.usage |= sema.OnSelf
	}
	return called
}

func isSelf(x syntax.Expr) bool {
	this, isThis := x.(*syntax.This)
	super, isSuper := x.(*syntax.Super)
	return isThis && this.Qualifier == nil || isSuper && super.Qualifier == nil
}

// classAround returns the innermost class whose body holds p, which may not lie before the last place asked for.
func (c *collector) classAround(p source.Pos) *types.Class {
	for len(c.open) > 0 && c.open[len(c.open)-1].Node.Span().End <= p {
		c.open = c.open[:len(c.open)-1]
	}
	if len(c.open) == 0 {
		return nil
	}
	return c.open[len(c.open)-1]
}
