// Package reuse holds memory that a worker uses again from file to file, and that so makes no garbage.
package reuse

import "sync"

// Grow is slices.Grow for a buffer that is kept. It doubles, where that grows by a quarter and leaves four times the
// final size behind.
func Grow[T any](buffer []T, n int) []T {
	if n <= cap(buffer)-len(buffer) {
		return buffer
	}
	return append(make([]T, 0, max(len(buffer)+n, 2*cap(buffer))), buffer...)
}

// GrowRarely is Grow for a buffer that serves many jobs, and so will meet a large one. It gets there in a few steps.
func GrowRarely[T any](buffer []T, n int) []T {
	const large = 32 << 10
	need := len(buffer) + n
	if need <= cap(buffer) {
		return buffer
	}
	room := max(need, cap(buffer)+cap(buffer)/2)
	for step := large; step >= need && step > 256; step /= 8 {
		room = step
	}
	return append(make([]T, 0, room), buffer...)
}

// GrowInStep is Grow for a buffer that fills in step with some work, of which a part is done. Once it is large, it takes
// about what the rest will need, since doubling that leaves much behind and takes long to copy.
func GrowInStep[T any](buffer []T, n int, part float64) []T {
	const large, spare, mostTimes = 16 << 10, 1.125, 8
	need := len(buffer) + n
	if need <= cap(buffer) || need < large {
		return Grow(buffer, n)
	}
	times := min(spare/part, mostTimes)
	return append(make([]T, 0, int(float64(need)*max(times, 1.5))), buffer...)
}

// Spares holds values that are not in use, for good. A sync.Pool makes another whenever a worker has moved to another
// processor, which is dear for values with large buffers. The zero Spares is empty.
type Spares[T any] struct {
	mu   sync.Mutex
	idle []*T
}

// Take returns the latest that was put back, or else a zero value.
func (s *Spares[T]) Take() (value *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := len(s.idle) - 1
	if last < 0 {
		return new(T)
	}
	value, s.idle = s.idle[last], s.idle[:last]
	return value
}

// Put takes a value back.
func (s *Spares[T]) Put(value *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, value)
}

// Emptied returns a buffer with no length, and with nothing in it that would keep memory alive.
func Emptied[T any](buffer []T) []T {
	clear(buffer[:cap(buffer)])
	return buffer[:0]
}

const chunkLength = 64

// Slab hands out values of one type. The zero Slab is empty.
type Slab[T any] struct {
	chunks []*[chunkLength]T
	used   int
}

// New returns a zero value.
func (s *Slab[T]) New() *T {
	chunk, i := s.used/chunkLength, s.used%chunkLength
	if chunk == len(s.chunks) {
		s.chunks = append(s.chunks, new([chunkLength]T))
	}
	s.used++
	return &s.chunks[chunk][i]
}

// Len returns how many values are in use.
func (s *Slab[T]) Len() int { return s.used }

// Reset takes back all the values. None may still be in use.
func (s *Slab[T]) Reset() {
	for i := 0; s.used > 0; i++ {
		n := min(s.used, chunkLength)
		clear(s.chunks[i][:n])
		s.used -= n
	}
}
