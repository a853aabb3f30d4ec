package attr

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// expr attributes an expression that has no target, and returns its type.
func (c *expressions) expr(e syntax.Expr) types.Type {
	c.in.SetScope(e.Span(), c.env)
	var t types.Type
	switch e := e.(type) {
	case *syntax.Ident, *syntax.Select:
		return c.name(e, read).typ
	case *syntax.Call, *syntax.New, *syntax.Paren, *syntax.Lambda, *syntax.MethodRef, *syntax.Conditional, *syntax.Switch:
		return c.bounded(e, c.inference.standalone(c.operand(e)))
	case *syntax.Literal:
		t = c.literal(e)
	case *syntax.This:
		t = c.this(e)
	case *syntax.Binary:
		if e.Op == syntax.AndAnd || e.Op == syntax.OrOr {
			c.stmts.matches(e)
			return c.in.TypeOf(e)
		}
		t = c.binary(e)
	case *syntax.Unary:
		t = c.unary(e)
	case *syntax.Assign:
		t = c.assignment(e)
	case *syntax.Index:
		t = types.Capture(c.index(e))
	case *syntax.Cast:
		t = c.cast(e)
	case *syntax.InstanceOf:
		c.stmts.instanceOf(e)
		t = types.Boolean
	case *syntax.NewArray:
		t = c.newArray(e)
	case *syntax.ClassLit:
		t = c.classLiteral(e)
	case *syntax.ConstructorCall:
		t = c.constructorCall(e)
	default:
		c.notAnExpression(e)
		t = types.Invalid
	}
	c.in.SetType(e.ID(), t)
	return t
}

func (c *expressions) notAnExpression(e syntax.Expr) {
	c.in.Meet(info.Throws)
	switch e := e.(type) {
	case *syntax.BadExpr:
		c.salvage(e.Parts)
	case *syntax.Super:
		c.super(e)
	case *syntax.ArrayInit:
		c.arrayInit(e, types.Invalid)
	case *syntax.Annotation:
		c.decls.annotation(e)
	default:
		c.resolver.Type(c.env, e)
		c.in.Errorf(e, "illegal.start.of.expr", "an expression is needed here, not a type")
	}
}

// salvage binds the names in what a syntax error has broken up. Its errors would only follow from that one.
func (c *expressions) salvage(parts []syntax.Expr) {
	reported := len(c.in.Diagnostics)
	for _, part := range parts {
		switch part.(type) {
		case *syntax.Ident, *syntax.Select, *syntax.GenericType, *syntax.ArrayType, *syntax.PrimitiveType, *syntax.AnnotatedType:
			c.qualifier(part)
		default:
			c.inference.assign(part, types.Invalid)
		}
	}
	c.in.Diagnostics = c.in.Diagnostics[:reported]
}

// value is like expr, for a place where void is an error.
func (c *expressions) value(e syntax.Expr) types.Type {
	t := c.expr(e)
	if t == types.Void {
		c.in.Errorf(e, "void.not.allowed.here", "a value is needed here, and this is void")
		return types.Invalid
	}
	return t
}

var literalTypes = [...]types.Type{
	syntax.IntLit: types.Int, syntax.LongLit: types.Long, syntax.FloatLit: types.Float, syntax.DoubleLit: types.Double,
	syntax.CharLit: types.Char, syntax.BoolLit: types.Boolean, syntax.NullLit: types.Null,
}

func (c *expressions) literal(e *syntax.Literal) types.Type {
	c.in.SetValue(e.Number, literalValue(e))
	if e.Kind == syntax.StringLit {
		return c.string
	}
	return literalTypes[e.Kind]
}

// index follows JLS 15.10.3.
func (c *expressions) index(e *syntax.Index) types.Type {
	t := c.expr(e.X)
	c.inference.assign(e.Index, types.Int)
	if array, ok := t.(*types.Array); ok {
		return array.Elem
	}
	if !types.IsUnknown(types.UpperBound(t)) {
		c.in.Errorf(e, "array.req.but.found", "%s is not an array", t)
	}
	return types.Invalid
}

// cast follows JLS 15.16. Only lambdas and method references take their type from it.
func (c *expressions) cast(e *syntax.Cast) types.Type {
	t := c.resolver.Type(c.env, e.Type)
	op := c.operand(e.X)
	if needsTarget(op) {
		c.inference.convert(op, t)
		return types.Capture(t)
	}
	if from := c.inference.standalone(op); c.universe.Castable(from, t).No() {
		c.in.Errorf(e.X, "prob.found.req", "%s cannot be cast to %s", from, t)
	}
	c.polymorphicResult(e.X, t)
	c.in.SetValue(e.Number, constantAs(c.in.ValueOf(e.X), t))
	return types.Capture(t)
}

func needsTarget(op operand) bool {
	switch op.poly.(type) {
	case *lambda, *reference:
		return true
	}
	return false
}

func (c *expressions) newArray(e *syntax.NewArray) types.Type {
	t := c.resolver.Type(c.env, e.Type)
	for _, dim := range e.Dims {
		c.inference.assign(dim, types.Int)
	}
	if !types.Reifiable(t) {
		c.in.Errorf(e, "generic.array.creation", "an array of type %s cannot be made, since its elements are generic", t)
	}
	if e.Init != nil {
		c.elements(e.Init, t)
	}
	return t
}

// arrayInit follows JLS 10.6.
func (c *expressions) arrayInit(e *syntax.ArrayInit, target types.Type) {
	if _, ok := target.(*types.Array); !ok && !types.IsUnknown(target) {
		c.in.Errorf(e, "illegal.initializer.for.type", "%s is not an array type, so it takes no array initializer", target)
	} else if !types.Reifiable(target) {
		c.in.Errorf(e, "generic.array.creation", "an array of type %s cannot be made, since its elements are generic", target)
	}
	c.elements(e, target)
}

func (c *expressions) elements(e *syntax.ArrayInit, t types.Type) {
	var elem types.Type = types.Invalid
	if array, ok := t.(*types.Array); ok {
		elem = array.Elem
		c.in.SetType(e.Number, t)
	}
	for _, value := range e.Elems {
		if nested, ok := value.(*syntax.ArrayInit); ok && !types.Reifiable(t) {
			c.elements(nested, elem)
		} else {
			c.inference.assign(value, elem)
		}
	}
}

// classLiteral follows JLS 15.8.2.
func (c *expressions) classLiteral(e *syntax.ClassLit) types.Type {
	t := c.resolver.Type(c.env, e.Type)
	elem := t
	for array, ok := t.(*types.Array); ok; array, ok = elem.(*types.Array) {
		elem = array.Elem
	}
	if _, isVar := elem.(*types.TypeVar); isVar {
		c.in.Errorf(e, "type.var.cant.be.deref", "%s is a type variable, and has no class literal", elem)
		return types.Invalid
	}
	return c.universe.Parameterize(types.ClassClass, c.universe.Box(types.Erasure(t)))
}

// bounded returns the type of e, unless that is past the limit.
func (c *expressions) bounded(e syntax.Expr, t types.Type) types.Type {
	if !types.TooLarge(t) {
		return t
	}
	c.in.Errorf(e, "limit.type.size", "the type of this expression has more than the limit of %d parts", types.MaxSize)
	c.setType(e, types.Invalid)
	return types.Invalid
}
