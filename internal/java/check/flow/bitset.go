package flow

// A bitSet is an immutable set of small numbers. It allocates only for those above 63. It is a tree of words, so that a
// changed set shares nearly all with the one before, and a class can have any number of blank finals.
type bitSet struct {
	low uint64
	// high has the odd words and the even ones of the rest. It is nil if both are empty.
	high *[2]bitSet
}

const wordSize = 64

// locate returns which half of high has a number above the low word, and what it is called there.
func locate(n int) (half, there int) {
	word := n/wordSize - 1
	return word % 2, word/2*wordSize + n%wordSize
}

func (s bitSet) halves() [2]bitSet {
	if s.high == nil {
		return [2]bitSet{}
	}
	return *s.high
}

// rebuilt returns the set of the given parts. It allocates only if the halves are not those of s.
func (s bitSet) rebuilt(low uint64, halves [2]bitSet) bitSet {
	switch halves {
	case [2]bitSet{}:
		return bitSet{low: low}
	case s.halves():
		return bitSet{low, s.high}
	}
	return bitSet{low, new(halves)}
}

func (s bitSet) empty() bool { return s == bitSet{} }

func (s bitSet) has(n int) bool {
	for n >= wordSize {
		half, there := locate(n)
		s, n = s.halves()[half], there
	}
	return s.low&(1<<n) != 0
}

func (s bitSet) with(n int) bitSet    { return s.set(n, true) }
func (s bitSet) without(n int) bitSet { return s.set(n, false) }

func (s bitSet) set(n int, member bool) bitSet {
	switch {
	case n >= wordSize:
		halves := s.halves()
		half, there := locate(n)
		halves[half] = halves[half].set(there, member)
		return s.rebuilt(s.low, halves)
	case member:
		return bitSet{s.low | 1<<n, s.high}
	}
	return bitSet{s.low &^ (1 << n), s.high}
}

func (s bitSet) union(t bitSet) bitSet {
	switch {
	case t.high == nil || t.high == s.high:
		return bitSet{s.low | t.low, s.high}
	case s.high == nil:
		return bitSet{s.low | t.low, t.high}
	}
	return s.rebuilt(s.low|t.low, [2]bitSet{s.high[0].union(t.high[0]), s.high[1].union(t.high[1])})
}

func (s bitSet) intersection(t bitSet) bitSet {
	switch {
	case s.high == nil || t.high == nil:
		return bitSet{low: s.low & t.low}
	case s.high == t.high:
		return bitSet{s.low & t.low, s.high}
	}
	return s.rebuilt(s.low&t.low, [2]bitSet{s.high[0].intersection(t.high[0]), s.high[1].intersection(t.high[1])})
}

// below returns the members that are less than n.
func (s bitSet) below(n int) bitSet {
	switch {
	case n < wordSize:
		return bitSet{low: s.low & (1<<n - 1)}
	case s.high == nil:
		return s
	}
	// The half that n is not in keeps whole words: those before n's.
	half, there := locate(n)
	var halves [2]bitSet
	halves[half], halves[1-half] = s.high[half].below(there), s.high[1-half].below((there/wordSize+half)*wordSize)
	return s.rebuilt(s.low, halves)
}
