package lazy

import "sync"

// Map makes each of its values once, for many goroutines. It suits many keys that are each asked for a few times, where
// a sync.Map takes several more loads from memory. The zero Map is empty.
type Map[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]V
}

// Get returns the value of a key. If it has none yet, create gives one, and must not use the Map.
func (m *Map[K, V]) Get(key K, create func() V) V {
	m.mu.RLock()
	value, ok := m.values[key]
	m.mu.RUnlock()
	if ok {
		return value
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if value, ok = m.values[key]; !ok {
		if m.values == nil {
			m.values = map[K]V{}
		}
		value = create()
		m.values[key] = value
	}
	return value
}

// Find returns the value of a key, or the zero value if it has none yet.
func (m *Map[K, V]) Find(key K) V {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.values[key]
}

// Filter returns a Map of the values whose keys are to be kept.
func (m *Map[K, V]) Filter(keep func(K) bool) *Map[K, V] {
	m.mu.RLock()
	defer m.mu.RUnlock()
	kept := &Map[K, V]{values: make(map[K]V, len(m.values))}
	for key, value := range m.values {
		if keep(key) {
			kept.values[key] = value
		}
	}
	return kept
}
