package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// A cell is a part of the heap: one field of all objects, the elements of all arrays of a sort, or what the platform
// keeps for some of its objects.
type cell struct {
	name string
	// settled tells that only constructors assign the field, so that no call changes it in an object that exists.
	settled bool
}

var (
	everything = cell{name: "*"}
	builders   = cell{name: "the text of a StringBuilder"}
	contents   = cell{name: "the elements of a collection"}
)

func elementsOf(array types.Type) cell {
	if t, ok := types.Erasure(array).(*types.Array); !ok {
		return everything
	} else if types.IsPrimitive(t.Elem) {
		return cell{name: t.String()}
	}
	return cell{name: "Object[]"}
}

func (c cell) overlaps(o cell) bool { return c.name == o.name || c == everything || o == everything }

// effects are what running some code may do, and what it may depend on. The initialization of a class is left out.
type effects struct {
	// reads and writes hold local variables and final fields, which no call can change.
	reads, writes []*types.Var
	// sees and changes hold the rest. fills is what it changes in the object that it runs on, which may be new.
	sees, changes, fills []cell
	// acts tells that it may do anything, as unknown code does.
	acts bool
	// creates tells that each run gives another object.
	creates bool
	// mayMeetNull and mayFail tell that it can throw a NullPointerException, or another.
	mayMeetNull, mayFail bool
	// jumps tells that it may return or break out, and loops that it may never end.
	jumps, loops bool
	// handled tells that a catch or finally block could see one of the writes.
	handled bool
}

var anything = effects{acts: true, creates: true}

func (e effects) throws() bool { return e.acts || e.mayMeetNull || e.mayFail }

// looks reports whether it reads what other code can change.
func (e effects) looks() bool { return e.acts || len(e.sees) > 0 }

// alters reports whether it changes what other code can read.
func (e effects) alters() bool { return e.acts || len(e.changes)+len(e.fills) > 0 }

// harmless reports whether nobody can tell if the code has run.
func (e effects) harmless() bool {
	return !e.throws() && !e.alters() && !e.jumps && !e.loops && len(e.writes) == 0
}

// timeless reports whether it is harmless, and gives the same value whenever its variables have the same.
func (e effects) timeless() bool { return e.harmless() && !e.looks() && !e.creates }

// repeatable reports whether a second run, in the same state, adds nothing to the first.
func (e effects) repeatable() bool { return !e.alters() && !e.creates && len(e.writes) == 0 }

// completed returns the effects of a run that is known to end normally.
func (e effects) completed() effects {
	e.mayMeetNull, e.mayFail, e.loops = false, false, false
	return e
}

func (e effects) and(o effects) effects {
	return effects{
		reads: union(e.reads, o.reads), writes: union(e.writes, o.writes),
		sees: union(e.sees, o.sees), changes: union(e.changes, o.changes), fills: union(e.fills, o.fills),
		acts: e.acts || o.acts, creates: e.creates || o.creates, mayMeetNull: e.mayMeetNull || o.mayMeetNull, mayFail: e.mayFail || o.mayFail,
		jumps: e.jumps || o.jumps, loops: e.loops || o.loops, handled: e.handled || o.handled,
	}
}

func union[T comparable](set, more []T) []T {
	for _, item := range more {
		if !slices.Contains(set, item) {
			set = append(slices.Clip(set), item)
		}
	}
	return set
}

// conflicts reports whether the order of two pieces of code can matter.
func (e effects) conflicts(o effects) bool { return e.disturbs(o) || o.disturbs(e) }

func (e effects) disturbs(o effects) bool {
	touched := slices.Concat(o.sees, o.changes, o.fills)
	return e.acts && slices.ContainsFunc(touched, func(c cell) bool { return !c.settled }) ||
		(e.alters() || e.mayFail || e.handled) && o.throws() || e.jumps && !o.harmless() ||
		slices.ContainsFunc(slices.Concat(e.changes, e.fills), func(c cell) bool { return slices.ContainsFunc(touched, c.overlaps) }) ||
		slices.ContainsFunc(e.writes, func(v *types.Var) bool { return slices.Contains(o.reads, v) || slices.Contains(o.writes, v) })
}

// readsMutable reports whether some effects read a local variable that is assigned again.
func (f *file) readsMutable(e effects) bool {
	return slices.ContainsFunc(e.reads, func(v *types.Var) bool { return !f.EffectivelyFinal(v) })
}
