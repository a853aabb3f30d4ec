package symtab

import "hash/maphash"

// HashString is a folded 32-bit FNV-1a hash. It is quick on short names, and the same in every run, so a table that
// uses it can be drawn reproducibly.
func HashString(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	// Tables take the low bits, which FNV mixes least.
	return h ^ h>>16
}

var seed = maphash.MakeSeed()

// hashAny is the default hash. Its seed differs from run to run.
func hashAny[K comparable](key K) uint32 { return uint32(maphash.Comparable(seed, key)) }
