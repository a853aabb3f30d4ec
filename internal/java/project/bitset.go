package project

import "math/bits"

// A bitSet is a set of small numbers. The zero value is empty.
type bitSet []uint64

func (s bitSet) has(n int) bool { return n/64 < len(s) && s[n/64]&(1<<(n%64)) != 0 }

func (s bitSet) count() (count int) {
	for _, word := range s {
		count += bits.OnesCount64(word)
	}
	return count
}

func (s *bitSet) grow(words int) {
	if words > len(*s) {
		*s = append(*s, make(bitSet, words-len(*s))...)
	}
}

func (s *bitSet) add(n int) {
	s.grow(n/64 + 1)
	(*s)[n/64] |= 1 << (n % 64)
}

func (s *bitSet) addAll(other bitSet) {
	s.grow(len(other))
	for i, word := range other {
		(*s)[i] |= word
	}
}

func (s bitSet) remove(n int) {
	if s.has(n) {
		s[n/64] &^= 1 << (n % 64)
	}
}
