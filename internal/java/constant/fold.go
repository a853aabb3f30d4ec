package constant

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/ambit/ambit/internal/java/syntax"
)

// Unary applies a unary operator.
func Unary(op syntax.Operator, x Value) Value {
	if x.Kind == Boolean && op == syntax.Not {
		return OfBool(!x.IsTrue())
	}
	switch x = x.Convert(max(x.Kind, Int)); {
	case op == syntax.Add && x.Kind != String:
		return x
	case op == syntax.Sub && x.floating():
		return OfFloat(x.Kind, -x.float())
	case op == syntax.Sub && x.Integral():
		return OfInt(x.Kind, -x.Int())
	case op == syntax.Complement && x.Integral():
		return OfInt(x.Kind, ^x.Int())
	}
	return Value{}
}

// Binary applies a binary operator. Integer division by zero gives no constant.
func Binary(op syntax.Operator, x, y Value) Value {
	switch {
	case !x.Valid() || !y.Valid():
		return Value{}
	case x.Kind == String || y.Kind == String:
		return foldStrings(op, x, y)
	case x.Kind == Boolean && y.Kind == Boolean:
		return foldBooleans(op, x.IsTrue(), y.IsTrue())
	case x.Kind == Boolean || y.Kind == Boolean:
		return Value{}
	case op == syntax.Shl || op == syntax.Shr || op == syntax.Ushr:
		return foldShift(op, x, y)
	}
	kind := max(x.Kind, y.Kind, Int)
	x, y = x.Convert(kind), y.Convert(kind)
	if x.floating() {
		return foldFloats(op, kind, x.float(), y.float())
	}
	return foldIntegers(op, kind, x.Int(), y.Int())
}

func foldStrings(op syntax.Operator, x, y Value) Value {
	if op != syntax.Add {
		if x.Kind != y.Kind || op != syntax.Eq && op != syntax.Ne {
			return Value{}
		}
		return compare(op, x.String(), y.String())
	}
	left, right := x.asString(), y.asString()
	switch length := left.bits + right.bits; {
	case left.bits == 0:
		return right
	case right.bits == 0 || length > maxText:
		return left
	default:
		return Value{Kind: String, joined: true, bits: length, text: unsafe.Pointer(&rope{left, right})}
	}
}

func (v Value) asString() Value {
	if v.Kind != String {
		return OfString(v.String())
	}
	return v
}

func foldBooleans(op syntax.Operator, x, y bool) Value {
	switch op {
	case syntax.And, syntax.AndAnd:
		return OfBool(x && y)
	case syntax.Or, syntax.OrOr:
		return OfBool(x || y)
	case syntax.Xor, syntax.Ne:
		return OfBool(x != y)
	case syntax.Eq:
		return OfBool(x == y)
	}
	return Value{}
}

func foldShift(op syntax.Operator, x, y Value) Value {
	if !x.Integral() || !y.Integral() {
		return Value{}
	}
	kind, distance, unsigned := Long, y.Int()&63, x.bits
	if x.Kind != Long {
		kind, distance, unsigned = Int, distance&31, uint64(uint32(x.bits))
	}
	switch op {
	case syntax.Shl:
		return OfInt(kind, x.Int()<<distance)
	case syntax.Shr:
		return OfInt(kind, x.Int()>>distance)
	}
	return OfInt(kind, int64(unsigned>>distance))
}

func foldIntegers(op syntax.Operator, kind Kind, x, y int64) Value {
	switch op {
	case syntax.Add:
		return OfInt(kind, x+y)
	case syntax.Sub:
		return OfInt(kind, x-y)
	case syntax.Mul:
		return OfInt(kind, x*y)
	case syntax.And:
		return OfInt(kind, x&y)
	case syntax.Or:
		return OfInt(kind, x|y)
	case syntax.Xor:
		return OfInt(kind, x^y)
	case syntax.Div, syntax.Rem:
		if y == 0 {
			return Value{}
		}
		if op == syntax.Div {
			return OfInt(kind, x/y)
		}
		return OfInt(kind, x%y)
	}
	return compare(op, x, y)
}

func foldFloats(op syntax.Operator, kind Kind, x, y float64) Value {
	switch op {
	case syntax.Add:
		return OfFloat(kind, x+y)
	case syntax.Sub:
		return OfFloat(kind, x-y)
	case syntax.Mul:
		return OfFloat(kind, x*y)
	case syntax.Div:
		return OfFloat(kind, x/y)
	case syntax.Rem:
		return OfFloat(kind, math.Mod(x, y))
	}
	return compare(op, x, y)
}

func compare[T cmp.Ordered](op syntax.Operator, x, y T) Value {
	switch op {
	case syntax.Eq:
		return OfBool(x == y)
	case syntax.Ne:
		return OfBool(x != y)
	case syntax.Lt:
		return OfBool(x < y)
	case syntax.Gt:
		return OfBool(x > y)
	case syntax.Le:
		return OfBool(x <= y)
	case syntax.Ge:
		return OfBool(x >= y)
	}
	return Value{}
}
