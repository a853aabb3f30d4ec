package names

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"unsafe"
)

// A Key stands for a text in 96 bits, so that finding its Name takes one load from memory, where comparing texts would
// take three. It is the text itself if that fits, and else a hash with random seeds: among a million names, the chance
// that any two share one is below 1 in 10^17.
type Key struct {
	low  uint64
	high uint32
	// hash picks the slot.
	hash uint32
}

const keySize = 12

var (
	lowSeed, highSeed = maphash.MakeSeed(), maphash.MakeSeed()
	lowSalt, highSalt = rand.Uint64(), rand.Uint64()
)

func newKey(low uint64, high uint32) Key {
	upper, lower := bits.Mul64(low^lowSalt, uint64(high)^highSalt)
	return Key{low, high, uint32((upper ^ lower) * 0x9E3779B97F4A7C15 >> 32)}
}

// KeyAt returns the key of text[start:end].
func KeyAt(text string, start, end int) Key {
	size := uint(end - start)
	// Zeros pad a short text, so one that ends in a zero would pass for another.
	if size-1 >= keySize || text[end-1] == 0 {
		word := text[start:end]
		return newKey(maphash.String(lowSeed, word), uint32(maphash.String(highSeed, word)))
	}
	var padded [keySize]byte
	window := unsafe.Slice(unsafe.StringData(text), len(text))[start:]
	if len(window) < keySize {
		copy(padded[:], window)
		window = padded[:]
	}
	mask := &masks[size]
	return newKey(binary.LittleEndian.Uint64(window)&mask.low, binary.LittleEndian.Uint32(window[8:])&mask.high)
}

// masks keep so many bytes of a key.
var masks = func() (masks [keySize + 1]Key) {
	for size := range masks {
		masks[size] = Key{low: 1<<(8*size) - 1, high: 1<<(8*max(size-8, 0)) - 1}
	}
	return masks
}()
