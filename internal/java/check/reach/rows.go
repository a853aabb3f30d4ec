package reach

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A rowIndex sorts rows by the class that their first pattern matches, so that the many subclasses of a sealed class
// need not each look at all of them.
type rowIndex struct {
	rows []row
	// classes has that class for each row, or nil.
	classes []*types.Class
	// of has the indexes of the rows for a class, and below those for it and its subclasses. Both are nil for few rows.
	of, below map[*types.Class][]int
	// byOpenness has the indexes of the rows by the openness of their classes.
	byOpenness [unknownClass + 1][]int
}

// The openness of a class. Two that do not inherit from each other can have a common subclass only if their openness
// adds up to at least that of a class and an interface (JLS 5.1.6.1).
const (
	finalClass = iota
	openClass
	openInterface
	unknownClass
)

func openness(c *types.Class) int {
	switch {
	case c == nil || c.Incomplete():
		return unknownClass
	case c.Is(types.Final | types.Enum):
		return finalClass
	case c.Is(types.Interface):
		return openInterface
	}
	return openClass
}

func (c *coverage) indexRows(rows []row) *rowIndex {
	const few = 16
	x := &rowIndex{rows: rows, classes: make([]*types.Class, len(rows))}
	for i, r := range rows {
		if syntax.IsPattern(r[0]) {
			x.classes[i] = types.ClassOf(c.TypeOf(r[0]))
		}
	}
	if len(rows) <= few {
		return x
	}
	x.of, x.below = map[*types.Class][]int{}, map[*types.Class][]int{}
	for i, class := range x.classes {
		if x.byOpenness[openness(class)] = append(x.byOpenness[openness(class)], i); class != nil {
			x.of[class] = append(x.of[class], i)
			for _, super := range class.Ancestors() {
				x.below[super] = append(x.below[super], i)
			}
		}
	}
	return x
}

// mayMatch drops the rows that start with a pattern for a class that has nothing in common with class.
func (x *rowIndex) mayMatch(class *types.Class) (rows []row) {
	for _, i := range x.candidates(class) {
		if matched := x.classes[i]; matched == nil || !types.Disjoint(matched, class).Yes() {
			rows = append(rows, x.rows[i])
		}
	}
	return rows
}

func (x *rowIndex) candidates(class *types.Class) (indexes []int) {
	if x.of == nil {
		for i := range x.rows {
			indexes = append(indexes, i)
		}
		return indexes
	}
	indexes = slices.Concat(x.below[class], slices.Concat(x.byOpenness[openClass+openInterface-openness(class):]...))
	for _, super := range class.Ancestors()[1:] {
		indexes = append(indexes, x.of[super]...)
	}
	slices.Sort(indexes)
	return slices.Compact(indexes)
}
