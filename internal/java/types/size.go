package types

// MaxSize limits the number of names in a type that is worked out. Types share their parts, so a call that doubles
// its argument's type can, when repeated, make one too large to ever be compared or printed.
const MaxSize = 100_000

// TooLarge reports whether t, written out, would have more than MaxSize parts.
func TooLarge(t Type) bool { return spend(t, MaxSize) < 0 }

// spend returns what is left of a budget after counting the parts of t, and stops early below zero.
func spend(t Type, budget int) int {
	if budget--; budget < 0 {
		return budget
	}
	var parts []Type
	switch t := t.(type) {
	case *ClassType:
		if parts = t.Args; t.outer != nil {
			budget = spend(t.outer, budget)
		}
	case *Intersection:
		parts = t.Parts
	case *Array:
		return spend(t.Elem, budget)
	case *Wildcard:
		return spend(t.Bound, budget)
	case *InferVar:
		return spend(t.Equal, budget+1)
	}
	for _, part := range parts {
		budget = spend(part, budget)
	}
	return budget
}
