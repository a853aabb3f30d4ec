package names

// Map is a table by Name. A program has several for each class and seldom finds one in the processor's cache, so it
// is one flat array: a built-in map takes twice the memory, and three loads to reach a value. The zero Map is empty.
type Map[V any] struct {
	slots []slot[V]
	count int
}

type slot[V any] struct {
	// key is one more than the Name, so that zero marks a free slot.
	key   Name
	value V
}

// NewMap returns a Map with room for n names.
func NewMap[V any](n int) Map[V] {
	if n == 0 {
		return Map[V]{}
	}
	return Map[V]{slots: make([]slot[V], slotsFor(n))}
}

func slotsFor(n int) int { return n + n/2 + 1 }

// home returns the slot at which the search for a name starts.
func home(name Name, slots int) int {
	const goldenRatio = 0x9E3779B9
	return int(uint64(name*goldenRatio) * uint64(slots) >> 32)
}

// find returns the slot that has a name, or else the free one where it belongs.
func (m *Map[V]) find(name Name) *slot[V] {
	for i := home(name, len(m.slots)); ; i++ {
		if i == len(m.slots) {
			i = 0
		}
		if s := &m.slots[i]; s.key == name+1 || s.key == 0 {
			return s
		}
	}
}

// Get returns the value of a name, or the zero value.
func (m *Map[V]) Get(name Name) (value V) {
	if m.count == 0 {
		return value
	}
	return m.find(name).value
}

// Set gives a name a value.
func (m *Map[V]) Set(name Name, value V) { *m.At(name) = value }

// At returns the place of a name's value, which is zero for a new name. It is good until another name is added.
func (m *Map[V]) At(name Name) *V {
	if len(m.slots) < slotsFor(m.count+1) && (m.count == 0 || m.find(name).key == 0) {
		old := m.slots
		m.slots = make([]slot[V], max(2*len(old), 8))
		for _, s := range old {
			if s.key != 0 {
				*m.find(s.key - 1) = s
			}
		}
	}
	s := m.find(name)
	if s.key == 0 {
		s.key = name + 1
		m.count++
	}
	return &s.value
}

// Names yields the names that have a value, in no order.
func (m *Map[V]) Names(yield func(Name) bool) {
	for i := range m.slots {
		if key := m.slots[i].key; key != 0 && !yield(key-1) {
			return
		}
	}
}
