package symtab

import (
	"sync"
	"sync/atomic"
)

// Once holds a part of a symbol that is worked out on first use, such as a class's members. Once it is filled,
// reading it costs one atomic load. The zero Once is empty; embed it by value.
//
// Use it for parts that cannot depend on themselves, and a [Completer] for those that can.
type Once[T any] struct {
	done  atomic.Bool
	mu    sync.Mutex
	value T
}

// Get returns the value, calling fill if there is none yet. Other goroutines wait for that call, so fill must not
// ask for the same Once. If fill panics, the Once stays empty.
func (o *Once[T]) Get(fill func() T) T {
	if !o.done.Load() {
		o.complete(fill)
	}
	return o.value
}

// Peek returns the value, if there is one yet.
func (o *Once[T]) Peek() (value T, ok bool) {
	if o.done.Load() {
		return o.value, true
	}
	return value, false
}

func (o *Once[T]) complete(fill func() T) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.done.Load() {
		o.value = fill()
		o.done.Store(true)
	}
}
