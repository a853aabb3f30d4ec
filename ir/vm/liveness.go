package vm

import (
	"slices"

	"github.com/ambit/ambit/ir"
)

// A temporary keeps its last value, which the program cannot see. If that is the head of a list that the program has
// walked away from, it would keep all of the list alive. So from time to time the dead temporaries are cleared.

// A lifetime is the stretch of a function's code outside which a slot is dead.
type lifetime struct{ slot, first, last int }

// clearDead empties the dead slots of all the calls in progress.
func (m *machine) clearDead() {
	m.sinceClearing = 0
	for _, caller := range m.calls {
		m.clearDeadOf(caller, caller.next) // the callee has its own copy of the arguments
	}
	m.clearDeadOf(m.allocating, m.allocating.next-1)
}

// clearDeadOf empties the slots that are not yet written, or that no instruction from unread on can read.
func (m *machine) clearDeadOf(call activation, unread int) {
	f := call.function
	if f.lifetimes == nil {
		f.lifetimes = lifetimes(f)
	}
	for _, life := range f.lifetimes {
		if call.next <= life.first || life.last < unread {
			m.stack[call.base+life.slot] = value{}
		}
	}
}

// lifetimes covers the slots that stand for no variable: temporaries, and parameters that have moved to the frame.
func lifetimes(f *function) []lifetime {
	const unused = -2
	all := make([]lifetime, f.slots)
	for slot := range all {
		all[slot] = lifetime{slot, unused, unused}
	}
	// ends has the last jump back to each instruction that starts a loop.
	ends := map[int]int{}
	var starts []int
	for i, in := range f.code {
		for _, read := range append([]address{in.a, in.b}, in.args...) {
			if read >= 0 {
				all[read].first, all[read].last = max(all[read].first, -1), i
			}
		}
		if in.source.Dst != nil && in.dst >= 0 {
			if all[in.dst].last = i; all[in.dst].first == unused {
				all[in.dst].first = i
			}
		}
		if target := int(in.n); in.jumps() && target <= i {
			ends[target], starts = i, append(starts, target)
		}
	}
	slices.Sort(starts)

	all = slices.DeleteFunc(all, func(life lifetime) bool {
		v := f.source.Vars[life.slot]
		return v.Role != ir.Temporary && v.Home != ir.InFrame
	})
	for i := range all {
		// A value from before a loop is needed in every turn of it.
		life := &all[i]
		for next, _ := slices.BinarySearch(starts, life.first+1); next < len(starts) && starts[next] <= life.last; next++ {
			life.last = max(life.last, ends[starts[next]])
		}
	}
	return all
}
