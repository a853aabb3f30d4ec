package check

import (
	"slices"

	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/sema"
)

// expr checks an expression, and records and returns its type.
func (c *checker) expr(x syntax.Expr) *Type {
	t := Error
	switch x := x.(type) {
	case *syntax.IntLit:
		t = Int
	case *syntax.StringLit:
		t = String
	case *syntax.Word:
		t = c.word(x)
	case *syntax.Select:
		t = c.operand(x, use{})
	case *syntax.Index:
		t = c.index(x)
	case *syntax.Call:
		t = c.call(x)
	case *syntax.Unary:
		t = c.unary(x)
	case *syntax.Binary:
		t = c.binary(x)
	case *syntax.NewObject:
		t = c.newObject(x)
	case *syntax.NewArray:
		t = c.newArray(x)
	case *syntax.InstanceOf:
		c.classTest(x, x.X, x.Class)
		t = Bool
	case *syntax.Cast:
		t = c.classTest(x, x.X, x.Class)
	case *syntax.Lambda:
		t = c.lambda(x)
	}
	c.of(x).typ = t
	c.unit.Typed(x.Where().Span, t)
	return t
}

func (c *checker) word(x *syntax.Word) *Type {
	switch x.Keyword {
	case syntax.KwThis:
		if c.method.IsStatic() {
			c.errorAt(x.Pos, "this.in.static", "can not use this in static function")
		}
		return c.class.Of
	case syntax.KwNull:
		return Null
	case syntax.KwReadInteger:
		return Int
	case syntax.KwReadLine:
		return String
	default:
		return Bool
	}
}

func (c *checker) index(x *syntax.Index) *Type {
	array, index := c.expr(x.Array), c.expr(x.Index)
	switch {
	case array == Error:
		return Error
	case array.Elem == nil:
		c.errorAt(x.Array.Where().Pos, "not.an.array", "[] can only be applied to arrays")
		return Error
	case index != Int:
		c.errorAt(x.Pos, "bad.subscript", "array subscript must be an integer")
	}
	return array.Elem
}

func (c *checker) call(x *syntax.Call) *Type {
	callee := c.operand(x.Callee, use{Usage: sema.Called})
	if !callee.isFunc() {
		if callee != Error {
			c.errorAt(x.Pos, "not.callable", "%s is not a callable type", callee)
		}
		outer := c.quiet
		c.quiet = true
		for _, arg := range x.Args {
			c.expr(arg)
		}
		c.quiet = outer
		return Error
	}

	for _, arg := range x.Args {
		c.expr(arg)
	}
	if want, have := len(callee.Params), len(x.Args); want != have {
		what := "lambda expression"
		if sel, ok := x.Callee.(*syntax.Select); ok {
			what = "function '" + sel.Name.Text + "'"
		}
		c.errorAt(x.Pos, "argument.count", "%s expects %d argument(s) but %d given", what, want, have)
	}
	for i, arg := range x.Args[:min(len(x.Args), len(callee.Params))] {
		if t := c.TypeOf(arg); !t.fits(callee.Params[i]) {
			c.errorAt(arg.Where().Pos, "bad.argument", "incompatible argument %d: %s given, %s expected", i+1, t, callee.Params[i])
		}
	}
	return callee.Result
}

func (c *checker) unary(x *syntax.Unary) *Type {
	want := Int
	if x.Op == syntax.Bang {
		want = Bool
	}
	if t := c.expr(x.X); !t.fits(want) {
		c.errorAt(x.Pos, "bad.operand", "incompatible operand: %s %s", x.Op, t)
	}
	return want
}

func (c *checker) binary(x *syntax.Binary) *Type {
	left, right := c.expr(x.X), c.expr(x.Y)
	result, ok := Bool, left == Int && right == Int
	switch x.Op {
	case syntax.Plus, syntax.Minus, syntax.Star, syntax.Slash, syntax.Percent:
		result = Int
	case syntax.AndAnd, syntax.OrOr:
		ok = left == Bool && right == Bool
	case syntax.Equal, syntax.NotEqual:
		ok = left.fits(right) || right.fits(left)
	}
	if !ok && left != Error && right != Error {
		c.errorAt(x.Pos, "bad.operands", "incompatible operands: %s %s %s", left, x.Op, right)
	}
	return result
}

func (c *checker) newObject(x *syntax.NewObject) *Type {
	class := c.findClass(x.Class, x.Pos)
	if class != nil && class.IsAbstract() {
		c.errorAt(x.Pos, "abstract.instance", "cannot instantiate abstract class '%s'", class.Ident)
	}
	c.of(x).symbol = class
	return typeOfClass(class)
}

func (c *checker) newArray(x *syntax.NewArray) *Type {
	t := arrayType(c.resolve(x.Elem))
	if t.Elem == Void {
		c.voidElement(x.Elem)
		t = Error
	}
	if !c.expr(x.Length).fits(Int) {
		c.errorAt(x.Length.Where().Pos, "bad.array.length", "new array length must be an integer")
	}
	return t
}

// classTest checks an instanceof or a cast, and returns the type that it names.
func (c *checker) classTest(x, operand syntax.Expr, name syntax.Name) *Type {
	if t := c.expr(operand); t.Class == nil {
		c.errorAt(x.Where().Pos, "not.a.class", "%s is not a class type", t)
	}
	c.of(x).symbol = c.findClass(name, x.Where().Pos)
	return typeOfClass(c.SymbolOf(x))
}

func (c *checker) lambda(x *syntax.Lambda) *Type {
	lambda, outer := c.SymbolOf(x), c.context
	c.context = context{scope: c.scopes.Enter(lambda.Scope), class: c.class, method: c.method, function: lambda}
	var result *Type
	switch body := x.Body.(type) {
	case *syntax.Block:
		result = c.lambdaBlock(body)
	case syntax.Expr:
		c.reopen(body)
		result = c.expr(body)
		c.closeScope()
	}
	c.closeScope()
	c.context = outer

	lambda.Of = Error
	if result != Error {
		params := make([]*Type, len(lambda.Params))
		for i, param := range lambda.Params {
			params[i] = param.Of
		}
		lambda.Of = c.limited(funcType(params, result), x)
	}
	return lambda.Of
}

// lambdaBlock infers a lambda's result type from its return statements.
func (c *checker) lambdaBlock(body *syntax.Block) *Type {
	yields := c.stmt(body)
	if !slices.ContainsFunc(c.returns, func(t *Type) bool { return t != Void }) {
		return Void
	}
	if !yields {
		c.missingReturn(body)
	}
	result := bound(c.returns, join)
	if result == nil {
		c.errorAt(body.Pos, "bad.return.types", "incompatible return types in blocked expression")
		return Error
	}
	return result
}
