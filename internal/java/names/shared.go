package names

import (
	"sync"
	"sync/atomic"
)

// Shared is a table by Name for many goroutines, in which a name's first value stays. Readers take no lock, so the
// workers do not fight over the tables that they all read, such as that of java.lang. The zero Shared is empty.
type Shared[V any] struct {
	slots atomic.Pointer[sharedSlots[V]]
	mu    sync.Mutex
	count int
}

type sharedSlots[V any] []sharedSlot[V]

type sharedSlot[V any] struct {
	// key is one more than the Name. It is written once, after the value.
	key   atomic.Uint32
	value V
}

// find returns the slot that has a name, or else the free one where it belongs.
func (slots sharedSlots[V]) find(name Name) (_ *sharedSlot[V], found bool) {
	for i := home(name, len(slots)); ; i++ {
		if i == len(slots) {
			i = 0
		}
		if key := slots[i].key.Load(); key == uint32(name+1) || key == 0 {
			return &slots[i], key != 0
		}
	}
}

func (slots sharedSlots[V]) add(name Name, value V) {
	s, _ := slots.find(name)
	s.value = value
	s.key.Store(uint32(name + 1))
}

// Load returns the value of a name, if it has one.
func (t *Shared[V]) Load(name Name) (value V, ok bool) {
	if slots := t.slots.Load(); slots != nil {
		if s, found := slots.find(name); found {
			return s.value, true
		}
	}
	return value, false
}

// Keep gives a name a value unless it has one, and returns the one that it then has.
func (t *Shared[V]) Keep(name Name, value V) V {
	t.mu.Lock()
	defer t.mu.Unlock()
	if first, ok := t.Load(name); ok {
		return first
	}
	var slots sharedSlots[V]
	if current := t.slots.Load(); current != nil {
		slots = *current
	}
	if t.count++; len(slots) < slotsFor(t.count) {
		larger := make(sharedSlots[V], max(2*len(slots), 8))
		for i := range slots {
			if key := slots[i].key.Load(); key != 0 {
				larger.add(Name(key-1), slots[i].value)
			}
		}
		slots = larger
		t.slots.Store(&larger)
	}
	slots.add(name, value)
	return value
}
