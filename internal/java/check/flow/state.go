package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// A bitSet is an immutable set of small numbers. It allocates only for those above 63.
type bitSet struct {
	low  uint64
	high *[]uint64
}

func (s bitSet) words() []uint64 {
	if s.high == nil {
		return nil
	}
	return *s.high
}

func (s bitSet) word(i int) uint64 {
	if words := s.words(); i < len(words) {
		return words[i]
	}
	return 0
}

// build returns the set with the given low word and count high words.
func build(low uint64, count int, word func(i int) uint64) bitSet {
	for count > 0 && word(count-1) == 0 {
		count--
	}
	if count == 0 {
		return bitSet{low: low}
	}
	high := make([]uint64, count)
	for i := range high {
		high[i] = word(i)
	}
	return bitSet{low, &high}
}

func (s bitSet) empty() bool { return s.low == 0 && s.high == nil }

func (s bitSet) has(n int) bool {
	if n < 64 {
		return s.low&(1<<n) != 0
	}
	return s.word(n/64-1)&(1<<(n%64)) != 0
}

func (s bitSet) with(n int) bitSet    { return s.set(n, true) }
func (s bitSet) without(n int) bitSet { return s.set(n, false) }

func (s bitSet) set(n int, member bool) bitSet {
	switch {
	case s.has(n) == member:
		return s
	case n < 64:
		return bitSet{s.low ^ 1<<n, s.high}
	}
	return build(s.low, max(len(s.words()), n/64), func(i int) uint64 {
		if i == n/64-1 {
			return s.word(i) ^ 1<<(n%64)
		}
		return s.word(i)
	})
}

func (s bitSet) union(t bitSet) bitSet {
	if t.high == nil || t.high == s.high {
		return bitSet{s.low | t.low, s.high}
	}
	return build(s.low|t.low, max(len(s.words()), len(t.words())), func(i int) uint64 { return s.word(i) | t.word(i) })
}

func (s bitSet) intersection(t bitSet) bitSet {
	return build(s.low&t.low, len(s.words()), func(i int) uint64 { return s.word(i) & t.word(i) })
}

// below returns the members that are less than n.
func (s bitSet) below(n int) bitSet {
	if n < 64 {
		return bitSet{low: s.low & (1<<n - 1)}
	}
	return build(s.low, min(len(s.words()), n/64), func(i int) uint64 { return s.word(i) & (1<<(n-64*(i+1)) - 1) })
}

// A state holds the complements of the two properties of JLS 16, by slot. So paths meet by union, and the zero
// state is that of a point that no path reaches, where everything is vacuously true.
type state struct {
	unassigned bitSet // not definitely assigned
	assigned   bitSet // not definitely unassigned
}

func (s state) join(t state) state {
	return state{s.unassigned.union(t.unassigned), s.assigned.union(t.assigned)}
}

// A marker is a slot without a variable, put in the assigned set at some point. It is still there later unless
// every path between the two is one that cannot be taken. The first is set at the start of each body.
const liveMarker = 0

func (s state) live() bool { return s.assigned.has(liveMarker) }

// slots numbers the variables whose state is in question: blank finals, and locals that are declared without a
// value. They are a stack, which follows the scopes.
type slots struct {
	list []slot
	// far finds the variables beyond those that are searched one by one.
	far map[*types.Var]int
}

type slot struct {
	v *types.Var
	// initializers is set for an instance field while its class's initializers are walked.
	initializers *initializers
}

const (
	nearSlots = 32
	noSlot    = -1
)

func (s *slots) mark() int { return len(s.list) }

// add gives v a slot, and makes it unassigned. For nil it makes a marker.
func (s *slots) add(v *types.Var, at *state) int {
	n := len(s.list)
	s.list = append(s.list, slot{v: v})
	if n >= nearSlots && v != nil {
		if s.far == nil {
			s.far = map[*types.Var]int{}
		}
		s.far[v] = n
	}
	*at = state{at.unassigned.set(n, v != nil), at.assigned.set(n, v == nil)}
	return n
}

func (s *slots) find(v *types.Var) int {
	if n := slices.IndexFunc(s.list[:min(len(s.list), nearSlots)], func(s slot) bool { return s.v == v }); n >= 0 {
		return n
	}
	if n, ok := s.far[v]; ok {
		return n
	}
	return noSlot
}

// release frees the slots from mark on.
func (a *analyzer) release(mark int) {
	s := &a.slots
	if len(s.list) == mark {
		return
	}
	for n := max(mark, nearSlots); n < len(s.list); n++ {
		delete(s.far, s.list[n].v)
	}
	s.list = s.list[:mark]
	a.state = state{a.unassigned.below(mark), a.assigned.below(mark)}
}
