package types

import (
	"slices"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
)

// Code uses few of the members of another module's class, and each that is completed loads the classes in its type.
// So a class can complete its members name by name.

// A Lister is a Completer that can do so.
type Lister interface {
	// Roster has no MemberNames for a class that is to be completed whole.
	Roster(c *Class) Roster
}

// A Roster makes singly the members that Completer.Members would give.
type Roster struct {
	*MemberNames
	// Field makes the field at an index, and Namesakes the methods at some, which are all those of one name.
	Field     func(index int) *Var
	Namesakes func(indexes []int32) []*Method
}

// MemberNames finds the members of a class by name. It is the same in every module.
type MemberNames struct {
	// The maps give one more than the index of a name's first declaration, and next that of a method's next namesake.
	fieldAt, methodAt names.Map[int32]
	next              []int32
	fieldCount        int
	absent            absentNames
}

// NameMembers takes the names in order. It returns nil if two fields have one, since only Members marks a Duplicate.
func NameMembers(fields, methods []names.Name) *MemberNames {
	n := &MemberNames{
		fieldAt: names.NewMap[int32](len(fields)), methodAt: names.NewMap[int32](len(methods)),
		next: make([]int32, len(methods)), fieldCount: len(fields),
	}
	for i, name := range fields {
		if n.fieldAt.Get(name) != 0 {
			return nil
		}
		n.fieldAt.Set(name, int32(i+1))
	}
	for i, name := range slices.Backward(methods) {
		first := n.methodAt.At(name)
		n.next[i], *first = *first, int32(i+1)
	}
	n.absent = absentFrom(&n.methodAt)
	return n
}

// partialMembers holds the members that have been completed singly. Like a stage, each is published without a lock.
type partialMembers struct {
	Roster
	fields []atomic.Pointer[Var]
	// groups is set at the index of the first of some namesakes.
	groups []atomic.Pointer[namesakes]
}

// namesakes are the methods of one name. Those that lookups find are not Duplicate.
type namesakes struct{ all, found []*Method }

// whole stands for the partialMembers of a class that has none.
var whole = new(partialMembers)

func (c *Class) partial() *partialMembers {
	if p := c.parts.Load(); p != nil {
		return p
	}
	c.Header()
	// A trace shows the members of a class being completed in one step.
	if lister, ok := c.Completer.(Lister); ok && c.Universe().Observer == nil {
		p := publish(&c.parts, partsOf(lister.Roster(c)))
		if p != whole {
			c.methodSieve.set(p.absent)
		}
		return p
	}
	return publish(&c.parts, whole)
}

func partsOf(r Roster) *partialMembers {
	if r.MemberNames == nil {
		return whole
	}
	return &partialMembers{Roster: r, fields: make([]atomic.Pointer[Var], r.fieldCount), groups: make([]atomic.Pointer[namesakes], len(r.next))}
}

func (p *partialMembers) field(index int) *Var {
	if v := p.fields[index].Load(); v != nil {
		return v
	}
	return publish(&p.fields[index], p.Field(index))
}

// indexesFrom lists the places of a method and of its later namesakes.
func (p *partialMembers) indexesFrom(first int32) (indexes []int32) {
	for at := first + 1; at != 0; at = p.next[at-1] {
		indexes = append(indexes, at-1)
	}
	return indexes
}

func (p *partialMembers) group(first int32) *namesakes {
	if g := p.groups[first].Load(); g != nil {
		return g
	}
	all := slices.Clip(p.Namesakes(p.indexesFrom(first)))
	noteParams(all)
	g, isDuplicate := &namesakes{all, all}, func(m *Method) bool { return m.Is(Duplicate) }
	if slices.ContainsFunc(all, isDuplicate) {
		g.found = slices.Clip(slices.DeleteFunc(slices.Clone(all), isDuplicate))
	}
	return publish(&p.groups[first], g)
}

// members completes the rest, and keeps the symbols that have been handed out.
func (p *partialMembers) members() *Members {
	m := &Members{Fields: make([]*Var, len(p.fields)), Methods: make([]*Method, len(p.groups))}
	for i := range m.Fields {
		m.Fields[i] = p.field(i)
	}
	for first := range m.Methods {
		if m.Methods[first] != nil {
			continue
		}
		at := int32(first)
		for _, method := range p.group(at).all {
			m.Methods[at], at = method, p.next[at]-1
		}
	}
	return m
}

// Field returns the field of a name that c itself declares, or nil.
func (c *Class) Field(name names.Name) *Var {
	if m := c.members.Load(); m != nil {
		return m.Field(name)
	}
	if p := c.partial(); p == whole {
		return c.Members().Field(name)
	} else if at := p.fieldAt.Get(name); at != 0 {
		return p.field(int(at - 1))
	}
	return nil
}

// Named returns the methods of a name that c itself declares, in order. Constructors are named names.Init.
func (c *Class) Named(name names.Name) []*Method {
	if c.methodSieve.lacks(name) {
		return nil
	}
	return c.named(name)
}

func (c *Class) named(name names.Name) []*Method {
	if m := c.members.Load(); m != nil {
		return m.Named(name)
	}
	if p := c.partial(); p == whole {
		return c.Members().Named(name)
	} else if at := p.methodAt.Get(name); at != 0 {
		return p.group(at - 1).found
	}
	return nil
}
