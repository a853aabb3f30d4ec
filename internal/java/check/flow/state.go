package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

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
