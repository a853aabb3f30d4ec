package plan

import "math/bits"

// A BitSet is a set of small numbers. The zero value is empty.
type BitSet []uint64

// Has reports whether n is in the set.
func (s BitSet) Has(n int) bool { return n/64 < len(s) && s[n/64]&(1<<(n%64)) != 0 }

// HasAll reports whether each number of another set is in this one.
func (s BitSet) HasAll(other BitSet) bool {
	for i, word := range other {
		if i < len(s) {
			word &^= s[i]
		}
		if word != 0 {
			return false
		}
	}
	return true
}

// All yields the numbers, in order.
func (s BitSet) All(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Count returns how many they are.
func (s BitSet) Count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

func (s *BitSet) grow(words int) {
	if words > len(*s) {
		*s = append(*s, make(BitSet, words-len(*s))...)
	}
}

// Add puts n in the set.
func (s *BitSet) Add(n int) {
	s.grow(n/64 + 1)
	(*s)[n/64] |= 1 << (n % 64)
}

// AddAll puts the numbers of another set in this one.
func (s *BitSet) AddAll(other BitSet) {
	s.grow(len(other))
	for i, word := range other {
		(*s)[i] |= word
	}
}

// Remove takes n out.
func (s BitSet) Remove(n int) {
	if s.Has(n) {
		s[n/64] &^= 1 << (n % 64)
	}
}
