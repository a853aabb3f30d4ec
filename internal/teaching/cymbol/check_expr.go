package cymbol

import (
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// expr checks an expression and returns its type.
func (c *checker) expr(e syntax.Expr) *typ { return c.usedAs(e, 0) }

// usedAs is expr for an expression that may be the target of an assignment.
func (c *checker) usedAs(e syntax.Expr, usage sema.Usage) *typ {
	t := unknownType
	switch e := e.(type) {
	case *syntax.Literal:
		t = literalTypes[e.Kind]
	case *syntax.Paren:
		t = c.usedAs(e.Inner, usage)
	case *syntax.Var, *syntax.Member:
		if name, s := c.named(e, usage, (*symbol).isValue); s != nil && s.isValue() {
			t = s.Of
		} else if s != nil {
			c.wrongKind(name, s, "value")
		}
	case *syntax.Call:
		t = c.call(e)
	case *syntax.Index:
		t = c.pointee(e.Pointer, "[]")
		if index := c.expr(e.Index); !index.isIntegral() && index != unknownType {
			c.Errorf(e.Index.Extent(), "bad.index", "an index must be char or int, but this is %s", index)
		}
	case *syntax.Unary:
		t = c.unary(e)
	case *syntax.Binary:
		t = c.binary(e)
	}
	c.types[e.ID()] = t
	c.Typed(e.Extent(), t)
	return t
}

var literalTypes = [...]*typ{syntax.IntLit: intType, syntax.RealLit: doubleType, syntax.CharLit: charType}

// named binds the name in a Var or a Member. The symbol is nil after an error.
func (c *checker) named(e syntax.Expr, usage sema.Usage, suits func(*symbol) bool) (syntax.Name, *symbol) {
	if e, ok := e.(*syntax.Member); ok {
		return e.Name, c.member(e, usage, suits)
	}
	name := e.(*syntax.Var).Name
	if name.Text == "this" {
		return name, c.receiver(name, usage)
	}
	return name, c.use(name, usage, suits)
}

// receiver binds "this". That is no keyword: a method's own variable can hide it, and outside a method it can be
// any declared name.
func (c *checker) receiver(name syntax.Name, usage sema.Usage) *symbol {
	var declared *symbol
	for s := c.scope; declared == nil && s != nil && (c.this == nil || s != c.function.scope.Parent()); s = s.Parent() {
		declared, _ = s.Own(name.Text)
	}
	switch {
	case declared != nil:
		return c.use(name, usage, (*symbol).isValue)
	case c.this != nil:
		return c.bind(name, c.this, usage)
	}
	c.Unbound(name.Span)
	c.Errorf(name.Span, "this.outside.method", "'this' can be used only in a method")
	return nil
}

// isReceiver reports whether e is the "this" of a method.
func (f *facts) isReceiver(e syntax.Expr) bool {
	v, ok := syntax.Unparen(e).(*syntax.Var)
	return ok && f.meaning(v.Name) != nil && f.meaning(v.Name).Flags&sema.Implicit != 0
}

// member searches the object's type and its superclasses, and never the scopes around them.
func (c *checker) member(e *syntax.Member, usage sema.Usage, suits func(*symbol) bool) *symbol {
	t := c.expr(e.Object)
	if e.Arrow && !c.isReceiver(e.Object) {
		t = c.follow(e.Object, t, "->")
	}
	if !t.isAggregate() {
		c.Unbound(e.Name.Span)
		if t != unknownType {
			c.Errorf(e.Name.Span, "no.members", "%s is not a struct or class, so it has no member '%s'", t, e.Name.Text)
		}
		return nil
	}
	members := t.name.scope
	if s, ok := c.scopes.Member(members, e.Name.Text, e.Name.Span); ok {
		return c.bind(e.Name, s, usage)
	}
	candidates := langkit.Names(members.Members(), suits)
	c.Unknown(e.Name.Span, candidates, "undefined.member", "%s has no member '%s'", t, e.Name.Text)
	return nil
}

func (c *checker) call(e *syntax.Call) *typ {
	name, f := c.named(e.Callee, sema.Called, (*symbol).isFunction)
	result := unknownType
	switch {
	case f == nil:
	case !f.isFunction():
		c.wrongKind(name, f, "function")
	case len(e.Args) != len(f.Of.params):
		declaredHere(c.Errorf(e.Span, "argument.count", "'%s' takes %s, not %d",
			f.Ident, langkit.Count(len(f.Of.params), "argument"), len(e.Args)), f)
		result = f.Of.result
	case f == printFunction:
		if t := c.expr(e.Args[0]); !t.isNumeric() && t != booleanType && t != unknownType {
			c.Errorf(e.Args[0].Extent(), "type.mismatch", "the argument must be numeric or boolean, but this is %s", t)
		}
		return voidType
	default:
		for i, arg := range e.Args {
			c.expect(arg, f.Of.params[i].Of, "the argument")
		}
		return f.Of.result
	}
	for _, arg := range e.Args { // they have no parameters to fit, but can be wrong in themselves
		c.expr(arg)
	}
	return result
}

// pointee checks an operand that must be a pointer, and returns the type that it points to.
func (c *checker) pointee(e syntax.Expr, op string) *typ { return c.follow(e, c.expr(e), op) }

func (c *checker) follow(e syntax.Expr, t *typ, op string) *typ {
	if t.isPointer() {
		return t.target
	}
	if t != unknownType {
		c.Errorf(e.Extent(), "not.a.pointer", "'%s' needs a pointer, but this is %s", op, t)
	}
	return unknownType
}

func (c *checker) unary(e *syntax.Unary) *typ {
	switch e.Op {
	case syntax.Not:
		c.condition(e.Operand)
		return booleanType
	case syntax.Star:
		return c.pointee(e.Operand, "*")
	case syntax.Ampersand:
		t := c.place(e.Operand, 0, "have its address taken")
		if v, ok := syntax.Unparen(e.Operand).(*syntax.Var); ok && t != unknownType {
			c.meaning(v.Name).addressed = true
		}
		return pointerTo(t)
	}
	t := c.expr(e.Operand)
	if t != intType && t != doubleType && t != unknownType {
		c.Errorf(e.Span, "bad.operands", "'-' cannot be applied to %s", t)
		return unknownType
	}
	return t
}

func (c *checker) binary(e *syntax.Binary) *typ {
	if e.Op == syntax.And || e.Op == syntax.Or {
		c.condition(e.Left)
		c.condition(e.Right)
		return booleanType
	}
	left, right := c.expr(e.Left), c.expr(e.Right)
	t, ok := operation(e.Op, left, right)
	if !ok && left != unknownType && right != unknownType {
		c.Errorf(e.Span, "bad.operands", "'%s' cannot be applied to %s and %s", e.Op, left, right)
	}
	return t
}

// operation returns the type of an arithmetic operation or a comparison, and whether its operands are allowed.
func operation(op syntax.Kind, left, right *typ) (*typ, bool) {
	numbers := left.isNumeric() && right.isNumeric()
	switch {
	case op.IsComparison():
		pointers := left.isPointer() && (right.isPointer() || right == intType) || left == intType && right.isPointer()
		truths := left == booleanType && right == booleanType && (op == syntax.Equal || op == syntax.NotEqual)
		return booleanType, numbers || pointers || truths
	case numbers:
		return wider(left, right), true
	case left.isPointer() && right.isIntegral() && (op == syntax.Plus || op == syntax.Minus):
		return left, true
	case left.isIntegral() && right.isPointer() && op == syntax.Plus:
		return right, true
	}
	return unknownType, false
}
