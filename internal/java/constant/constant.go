// Package constant evaluates Java's constant expressions (JLS 15.29).
package constant

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unsafe"

	"github.com/ambit/ambit/internal/java/syntax"
)

// Kind is the type of a constant.
type Kind uint8

// The kinds. None marks what is not a constant.
const (
	None Kind = iota
	Boolean
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
	String
)

// KindOf returns the kind of the constants of a primitive type.
func KindOf(p syntax.PrimitiveKind) Kind { return Kind(p) + Boolean }

// Value is a constant. The zero Value is not one.
type Value struct {
	Kind   Kind
	joined bool
	// bits holds a number, or the length of the text.
	bits uint64
	// text is the first byte of a string, or a *rope if it is joined. A program has too many literals to wrap each.
	text unsafe.Pointer
}

// A rope makes concatenation take constant time, so that a long chain of "+" is linear.
type rope struct{ left, right Value }

// maxText is far above the 65,535 bytes that a class file holds. Doubling a string cannot get past it.
const maxText = 1 << 24

// OfBool returns a boolean constant.
func OfBool(b bool) Value {
	if b {
		return Value{Kind: Boolean, bits: 1}
	}
	return Value{Kind: Boolean}
}

// OfInt returns a constant of an integral kind, or a boolean, truncating n to fit.
func OfInt(kind Kind, n int64) Value {
	switch kind {
	case Byte:
		n = int64(int8(n))
	case Short:
		n = int64(int16(n))
	case Char:
		n = int64(uint16(n))
	case Int:
		n = int64(int32(n))
	}
	return Value{Kind: kind, bits: uint64(n)}
}

// OfFloat returns a Float or Double constant.
func OfFloat(kind Kind, f float64) Value {
	if kind == Float {
		f = float64(float32(f))
	}
	return Value{Kind: kind, bits: math.Float64bits(f)}
}

// OfString returns a String constant.
func OfString(s string) Value {
	return Value{Kind: String, bits: uint64(len(s)), text: unsafe.Pointer(unsafe.StringData(s))}
}

// Len returns the length in bytes of a String constant.
func (v Value) Len() int { return int(v.bits) }

// Valid reports whether v is a constant.
func (v Value) Valid() bool { return v.Kind != None }

// Integral reports whether v is a byte, short, char, int or long.
func (v Value) Integral() bool { return Byte <= v.Kind && v.Kind <= Long }

func (v Value) floating() bool { return v.Kind == Float || v.Kind == Double }

// IsTrue reports whether v is the constant true.
func (v Value) IsTrue() bool { return v.Kind == Boolean && v.bits != 0 }

// IsFalse reports whether v is the constant false.
func (v Value) IsFalse() bool { return v.Kind == Boolean && v.bits == 0 }

// Int returns the value of an integral constant.
func (v Value) Int() int64 { return int64(v.bits) }

func (v Value) float() float64 {
	if v.floating() {
		return math.Float64frombits(v.bits)
	}
	return float64(v.Int())
}

// Fits reports whether v is of type int or narrower, and has a value of the given kind (JLS 5.2).
func (v Value) Fits(kind Kind) bool {
	return Byte <= v.Kind && v.Kind <= Int && Byte <= kind && kind <= Int && OfInt(kind, v.Int()).bits == v.bits
}

// Convert casts v (JLS 5.1.2, 5.1.3). It returns no constant where there is no such cast.
func (v Value) Convert(kind Kind) Value {
	switch {
	case v.Kind == kind:
		return v
	case v.Kind < Byte || v.Kind > Double || kind < Byte || kind > Double:
		return Value{}
	case kind == Float && v.Integral():
		return OfFloat(Float, float64(float32(v.Int())))
	case kind >= Float:
		return OfFloat(kind, v.float())
	case v.Integral():
		return OfInt(kind, v.Int())
	}
	low, high := int64(math.MinInt32), int64(math.MaxInt32)
	if kind == Long {
		low, high = math.MinInt64, math.MaxInt64
	}
	switch f := v.float(); {
	case math.IsNaN(f):
		return OfInt(kind, 0)
	case f <= float64(low):
		return OfInt(kind, low)
	case f >= float64(high):
		return OfInt(kind, high)
	default:
		return OfInt(kind, int64(f))
	}
}

// String returns the result of string conversion (JLS 5.1.11).
func (v Value) String() string {
	switch v.Kind {
	case None:
		return ""
	case Boolean:
		return strconv.FormatBool(v.IsTrue())
	case Char:
		if r := rune(v.bits); utf16.IsSurrogate(r) {
			return string([]byte{0xe0 | byte(r>>12), 0x80 | byte(r>>6)&0x3f, 0x80 | byte(r)&0x3f})
		}
		return string(rune(v.bits))
	case Float:
		return formatFloat(v.float(), 32)
	case Double:
		return formatFloat(v.float(), 64)
	case String:
		return v.flatten()
	}
	return strconv.FormatInt(v.Int(), 10)
}

func (v Value) flatten() string {
	if !v.joined {
		return unsafe.String((*byte)(v.text), v.Len())
	}
	var out strings.Builder
	out.Grow(v.Len())
	for stack := []Value{v}; len(stack) > 0; {
		v, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if !v.joined {
			out.WriteString(v.flatten())
		} else {
			r := (*rope)(v.text)
			stack = append(stack, r.right, r.left)
		}
	}
	return out.String()
}

// formatFloat follows the documentation of Double.toString.
func formatFloat(f float64, size int) string {
	switch abs := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case abs == 0 || 1e-3 <= abs && abs < 1e7:
		return withFraction(strconv.FormatFloat(f, 'f', -1, size))
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, size), "e")
	power, _ := strconv.Atoi(exponent)
	return withFraction(digits) + "E" + strconv.Itoa(power)
}

func withFraction(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
