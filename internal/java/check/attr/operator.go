package attr

import (
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// target attributes what is assigned to, and returns the variable's type (JLS 15.26).
func (c *expressions) target(e syntax.Expr, how use) types.Type {
	var t types.Type
	switch x := syntax.Unparen(e).(type) {
	case *syntax.Ident, *syntax.Select:
		t = c.name(x, how).typ
		if v, ok := c.in.Referent(x).(*types.Var); ok && (v.Is(types.Final) || v.Kind > types.Parameter) {
			c.in.Meet(info.TracksValues)
		}
	case *syntax.Index:
		t = c.index(x)
		c.in.SetType(x.Number, t)
	case *syntax.This:
		c.expr(x)
		t = types.Invalid
		c.in.Errorf(x, "cant.assign.val.to.this", "'this' is not a variable")
	default:
		if t = types.Invalid; !types.IsUnknown(c.expr(x)) {
			c.in.Errorf(x, "unexpected.type", "a variable is needed here, not a value")
		}
	}
	c.setType(e, t)
	return t
}

func (c *expressions) assignment(e *syntax.Assign) types.Type {
	if e.Op == syntax.NoOp {
		t := c.target(e.X, assigned)
		c.inference.assign(e.Y, t)
		return types.Capture(t)
	}
	t, right := c.target(e.X, read), c.value(e.Y)
	result := c.operate(e, e.Op, t, right)
	if result == c.string {
		c.concatenating(e.X, t)
		c.concatenating(e.Y, right)
	}
	// JLS 15.26.2
	if c.universe.Castable(result, t).No() {
		c.in.Errorf(e.Y, "prob.found.req", "%s cannot be converted to %s", result, t)
	}
	return t
}

// unary follows JLS 15.14 and 15.15.
func (c *expressions) unary(e *syntax.Unary) types.Type {
	if e.Op != syntax.Inc && e.Op != syntax.Dec {
		return c.prefixed(e, c.value(e.X))
	}
	t := c.target(e.X, read)
	if !types.Unbox(t).Numeric() {
		return c.badOperand(e, t)
	}
	return t
}

func (c *expressions) prefixed(e *syntax.Unary, t types.Type) types.Type {
	var result types.Type
	switch p := types.Unbox(t); {
	case e.Op == syntax.Not && (p == types.Boolean || types.IsUnknown(t)):
		result = types.Boolean
	case e.Op == syntax.Complement && p.Integral(), (e.Op == syntax.Add || e.Op == syntax.Sub) && p.Numeric():
		result = types.Promote(p, p)
	default:
		return c.badOperand(e, t)
	}
	if value := c.in.ValueOf(e.X); value.Valid() {
		c.in.SetValue(e.Number, constant.Unary(e.Op, value))
	}
	return result
}

func (c *expressions) badOperand(e *syntax.Unary, t types.Type) types.Type {
	if !types.IsUnknown(types.UpperBound(t)) {
		c.in.Errorf(e, "operator.cant.be.applied", "operator %s does not apply to %s", e.Op, t)
	}
	return types.Invalid
}

func (c *expressions) binary(e *syntax.Binary) types.Type {
	left := c.value(e.X)
	return c.fold(e, left, c.value(e.Y))
}

// fold returns the type of a binary operation, and records its value if it is a constant.
func (c *expressions) fold(e *syntax.Binary, left, right types.Type) types.Type {
	t := c.operate(e, e.Op, left, right)
	if t == c.string {
		c.concatenating(e.X, left)
		c.concatenating(e.Y, right)
	}
	if x, y := c.in.ValueOf(e.X), c.in.ValueOf(e.Y); x.Valid() && y.Valid() && t != types.Invalid {
		c.in.SetValue(e.Number, constant.Binary(e.Op, x, y))
	}
	return t
}

// operate returns the type that an operator gives (JLS 15.17 to 15.24).
func (c *expressions) operate(at syntax.Node, op syntax.Operator, left, right types.Type) types.Type {
	x, y := types.Unbox(left), types.Unbox(right)
	numeric, logical := x.Numeric() && y.Numeric(), x == types.Boolean && y == types.Boolean
	comparison := false
	switch op {
	case syntax.AndAnd, syntax.OrOr:
		if comparison = true; logical {
			return types.Boolean
		}
	case syntax.Lt, syntax.Gt, syntax.Le, syntax.Ge:
		if comparison = true; numeric {
			return types.Boolean
		}
	case syntax.Eq, syntax.Ne:
		if comparison = true; c.comparable(at, left, right, numeric || logical) {
			return types.Boolean
		}
	case syntax.And, syntax.Or, syntax.Xor:
		if logical {
			return types.Boolean
		}
		if x.Integral() && y.Integral() {
			return types.Promote(x, y)
		}
	case syntax.Shl, syntax.Shr, syntax.Ushr:
		if x.Integral() && y.Integral() {
			return types.Promote(x, x)
		}
	default:
		if numeric {
			return types.Promote(x, y)
		}
		if op == syntax.Add && (types.IsClass(types.UpperBound(left), types.StringClass) || types.IsClass(types.UpperBound(right), types.StringClass)) {
			return c.string
		}
	}
	if !types.IsUnknown(types.UpperBound(left)) && !types.IsUnknown(types.UpperBound(right)) {
		c.in.Errorf(at, "operator.cant.be.applied.1", "operator %s does not apply to %s and %s", op, left, right)
	} else if comparison {
		return types.Boolean
	}
	return types.Invalid
}

// comparable reports whether there is an equality operator for two types (JLS 15.21).
func (c *expressions) comparable(at syntax.Node, left, right types.Type, unboxAlike bool) bool {
	if types.IsPrimitive(left) || types.IsPrimitive(right) {
		return unboxAlike
	}
	if left != types.Null && right != types.Null && c.universe.Castable(left, right).No() && c.universe.Castable(right, left).No() {
		c.in.Errorf(at, "incomparable.types", "%s and %s cannot be compared", left, right)
	}
	return true
}
