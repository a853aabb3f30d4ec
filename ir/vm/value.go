package vm

import (
	"cmp"
	"math"

	"github.com/ambit/ambit/ir"
)

// value is the content of one word. It has no tag: the instruction that reads it knows its type.
//
//	integer  n
//	code     n indexes machine.functions
//	real     n and word are the two halves of its bits
//	string   block.text, or "" if there is no block
//	pointer  block.words[word], or null if there is no block; n is how far it is displaced
type value struct {
	block   *block
	n, word int32
}

// block is one allocation.
type block struct {
	words []value
	text  string
	// serial orders pointers to different blocks. census is the last one that counted this block.
	serial, census uint32
}

func integer(n int32) value { return value{n: n} }

func truth(b bool) value { return value{n: int32(ir.Bool(b))} }

func fromReal(f float64) value {
	bits := math.Float64bits(f)
	return value{n: int32(bits), word: int32(bits >> 32)}
}

func (v value) real() float64 {
	return math.Float64frombits(uint64(uint32(v.word))<<32 | uint64(uint32(v.n)))
}

func (v value) text() string {
	if v.block == nil {
		return ""
	}
	return v.block.text
}

// followable reports whether v points to something.
func (v value) followable() bool { return v.block != nil && v.n == 0 }

// words returns the rest of the block that a followable pointer points into.
func (v value) words() []value { return v.block.words[v.word:] }

// unfollowable returns the fault for following v.
func (v value) unfollowable() error {
	if v.block == nil {
		return trapf(ir.NullReference, "null reference")
	}
	return trapf(ir.StrayPointer, "the pointer is at offset %d from its variable, and only offset 0 can be followed", v.n)
}

func comparePointers(a, b value) int {
	serial := func(v value) uint32 {
		if v.block == nil {
			return 0
		}
		return v.block.serial
	}
	return cmp.Or(cmp.Compare(serial(a), serial(b)), cmp.Compare(a.word, b.word), cmp.Compare(a.n, b.n))
}

// power multiplies by repeated squaring, which wraps just as repeated multiplication does.
func power(base, exponent int32) int32 {
	result := int32(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 == 1 {
			result *= base
		}
		base *= base
	}
	return result
}
