package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/types"
)

// A crowd is a long list of candidates, which goes by its place in memory, with the number of a call's arguments.
type crowd struct {
	first           **types.Method
	size, arguments int
}

// A crowdIndex has those of a crowd whose arity fits.
type crowdIndex struct {
	count int
	*types.Overloads
}

// maxCrowds is how many are kept. A library of assertions has a few that all tests call, and other lists are made anew
// for each call.
const maxCrowds = 256

// narrow sets the likely candidates of a search, and returns how many of them all have an arity that fits.
func (c *overloads) narrow(q *search) (possible int) {
	q.likely = q.candidates
	if len(q.candidates) > types.ManyOverloads {
		index := c.indexOf(q)
		if supers := argumentClasses(q.args, index.Position); supers != nil {
			q.likely = index.Taking(append(slices.Clip(supers), types.ClassOf(c.object))...)
		}
		return index.count
	}
	for _, m := range q.candidates {
		if q.mayTake(m) {
			possible++
		}
	}
	return possible
}

func (q *search) mayTake(m *types.Method) bool { return arityFits(m, len(q.args), m.Is(types.Varargs)) }

func (c *overloads) indexOf(q *search) *crowdIndex {
	key := crowd{&q.candidates[0], len(q.candidates), len(q.args)}
	index := c.crowds[key]
	if index == nil {
		if c.crowds == nil || len(c.crowds) == maxCrowds {
			c.crowds = map[crowd]*crowdIndex{}
		}
		fitting := slices.DeleteFunc(slices.Clone(q.candidates), func(m *types.Method) bool { return !q.mayTake(m) })
		index = &crowdIndex{len(fitting), types.NewOverloads(fitting)}
		c.crowds[key] = index
	}
	return index
}

// argumentClasses returns the classes other than Object that a parameter must have one of, if it has any, to take
// the argument at a position (JLS 5.3). It returns nil if that is not certain.
func argumentClasses(args []operand, position int) []*types.Class {
	if position >= len(args) || slices.ContainsFunc(args, doubtful) {
		return nil
	}
	if t, ok := args[position].typ.(*types.ClassType); ok && !t.Sym.Incomplete() {
		return t.Sym.Ancestors()
	}
	return nil
}
