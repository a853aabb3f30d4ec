package types

import "slices"

// ManyOverloads is how many methods of one name are worth an Overloads. A visitor can have thousands.
const ManyOverloads = 32

// Overloads sorts methods by the class of the one parameter that tells them apart best.
type Overloads struct {
	// Position is the index of that parameter.
	Position int

	methods []*Method
	// byClass has indexes into methods, and so has rest for those with no class there, or with an unknown type anywhere.
	byClass map[*Class][]int32
	rest    []int32
}

// NewOverloads indexes a list, which must not change afterwards.
func NewOverloads(methods []*Method) *Overloads {
	const maxPositions = 4
	best := sortOverloads(methods, 0)
	for i := 1; i < maxPositions && 2*len(best.byClass) < len(methods); i++ {
		if other := sortOverloads(methods, i); len(other.byClass) > len(best.byClass) {
			best = other
		}
	}
	return best
}

func sortOverloads(methods []*Method, position int) *Overloads {
	o := &Overloads{Position: position, methods: methods, byClass: map[*Class][]int32{}}
	for i, m := range methods {
		if class := m.classAt(position); class != nil && !m.HasUnknownParams() {
			o.byClass[class] = append(o.byClass[class], int32(i))
		} else {
			o.rest = append(o.rest, int32(i))
		}
	}
	return o
}

// classAt returns the class of a parameter, or nil if there is no such parameter or it has no class type.
func (m *Method) classAt(position int) *Class {
	if position < len(m.Params) {
		if t, ok := m.Params[position].(*ClassType); ok {
			return t.Sym
		}
	}
	return nil
}

// Taking returns the methods in order, less those whose parameter at Position has a class other than the given ones.
func (o *Overloads) Taking(classes ...*Class) []*Method {
	var room [8]int32
	indexes := append(room[:0], o.rest...)
	for _, class := range classes {
		indexes = append(indexes, o.byClass[class]...)
	}
	slices.Sort(indexes)
	indexes = slices.Compact(indexes)
	methods := make([]*Method, len(indexes))
	for i, index := range indexes {
		methods[i] = o.methods[index]
	}
	return methods
}

// Like returns the methods in order, less some that cannot have m's signature or its erasure in any class.
func (o *Overloads) Like(m *Method) []*Method {
	if class := m.classAt(o.Position); class != nil || len(m.Params) <= o.Position {
		return o.Taking(class)
	}
	return o.methods
}

// Like is Named for the name of a method, less some that can neither override it, be overridden by it, nor clash with it.
func (c *Class) Like(method *Method) []*Method {
	named := c.Named(method.Name)
	if len(named) <= ManyOverloads {
		return named
	}
	return c.Members().overloads[method.Name].Like(method)
}
