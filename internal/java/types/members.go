package types

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
)

// Members are the fields, methods and constructors that a class itself declares, in order.
type Members struct {
	// methods gives each name's part of grouped, which has those that are not Duplicate, with namesakes together.
	methods names.Map[stretch]
	grouped []*Method
	// overloads has the names with more than ManyOverloads methods.
	overloads map[names.Name]*Overloads
	fields    names.Map[*Var]

	Fields  []*Var
	Methods []*Method
	// Abstract are those of Methods that are.
	Abstract []*Method
	// Components are a record's components, as fields. They are among Fields only for a class from source.
	Components []*Var
}

type stretch struct{ start, end int32 }

func (m *Members) index() {
	m.fields = names.NewMap[*Var](len(m.Fields))
	for _, f := range m.Fields {
		if first := m.fields.At(f.Name); *first == nil {
			*first = f
		} else {
			f.Flags |= Duplicate
		}
	}
	m.methods, m.grouped = names.NewMap[stretch](len(m.Methods)), m.Methods
	together, crowded, abstract := true, false, 0
	for i, method := range m.Methods {
		if method.Is(Abstract) {
			abstract++
		}
		if method.Is(Duplicate) {
			together = false
			continue
		}
		s := m.methods.At(method.Name)
		if s.end == 0 {
			s.start, s.end = int32(i), int32(i)
		}
		together, crowded = together && s.end == int32(i), crowded || s.end-s.start == ManyOverloads
		s.end++
	}
	if abstract == len(m.Methods) {
		m.Abstract = m.Methods
	} else if abstract > 0 {
		m.Abstract = slices.DeleteFunc(slices.Clone(m.Methods), func(method *Method) bool { return !method.Is(Abstract) })
	}
	if !together {
		m.regroup()
	}
	if crowded {
		m.indexOverloads()
	}
}

// regroup takes only the lengths of the stretches to be right.
func (m *Members) regroup() {
	var size int32
	for name := range m.methods.Names {
		s := m.methods.At(name)
		s.start, s.end, size = size, size, size+s.end-s.start
	}
	m.grouped = make([]*Method, size)
	for _, method := range m.Methods {
		if !method.Is(Duplicate) {
			s := m.methods.At(method.Name)
			m.grouped[s.end] = method
			s.end++
		}
	}
}

func (m *Members) indexOverloads() {
	m.overloads = map[names.Name]*Overloads{}
	for name := range m.methods.Names {
		if named := m.Named(name); len(named) > ManyOverloads {
			m.overloads[name] = NewOverloads(named)
		}
	}
}

// Field returns the declared field with the given name, or nil.
func (m *Members) Field(name names.Name) *Var { return m.fields.Get(name) }

// Named returns the declared methods with the given name, in order. Constructors are named names.Init.
func (m *Members) Named(name names.Name) []*Method {
	if s := m.methods.Get(name); s.end > 0 {
		return m.grouped[s.start:s.end:s.end]
	}
	return nil
}
