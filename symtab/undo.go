package symtab

import (
	"iter"
	"slices"
)

// Undo is the imperative symbol table: one chained hash table for all the open scopes.
//
// A new binding goes at the head of its bucket's chain, in front of any that it hides, and is pushed on an undo
// stack. Opening a scope marks the stack's height. Closing the scope pops back to that marker; what is popped is
// always the head of its chain, so taking it out needs no search. A lookup costs the same however deep the nesting.
type Undo[K comparable, V any] struct {
	hash     func(K) uint32
	buckets  []link
	stack    []entry[K, V]
	markers  []int
	observer Observer[K, V]
}

// link is a slot of the undo stack, plus one. Zero ends a chain.
type link int32

type entry[K comparable, V any] struct {
	key   K
	value V
	hash  uint32
	next  link // in the bucket's chain
}

const firstBuckets = 8

// NewUndo returns an empty table with its outermost scope open. A nil hash stands for Go's own hash of K.
// An interned name can be its own hash.
func NewUndo[K comparable, V any](hash func(K) uint32) *Undo[K, V] {
	if hash == nil {
		hash = hashAny[K]
	}
	return &Undo[K, V]{hash: hash, buckets: make([]link, firstBuckets)}
}

// Observe sets the table's observer.
func (t *Undo[K, V]) Observe(observer Observer[K, V]) { t.observer = observer }

// Open begins a scope.
func (t *Undo[K, V]) Open() {
	t.markers = append(t.markers, len(t.stack))
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Opened, Slot: len(t.stack)})
	}
}

// Close ends the innermost scope, and uncovers what its bindings hid. It panics if there is no Open to match.
func (t *Undo[K, V]) Close() {
	if len(t.markers) == 0 {
		panic("symtab: Close without Open")
	}
	for marker := t.marker(); len(t.stack) > marker; {
		t.pop()
	}
	t.markers = t.markers[:len(t.markers)-1]
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Closed, Slot: len(t.stack)})
	}
}

// Depth returns the number of Opens that are not yet closed.
func (t *Undo[K, V]) Depth() int { return len(t.markers) }

// Define binds key in the innermost scope. The binding hides any other of that key, even one in the same scope;
// a language that forbids that asks [Undo.Own] first.
func (t *Undo[K, V]) Define(key K, value V) {
	if len(t.stack) == len(t.buckets) {
		t.grow()
	}
	e := entry[K, V]{key: key, value: value, hash: t.hash(key)}
	t.stack = append(t.stack, e)
	t.prepend(link(len(t.stack)))
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Defined, Key: key, Value: value, Bucket: t.bucket(e.hash), Slot: len(t.stack) - 1})
	}
}

// Lookup returns the newest binding of key.
func (t *Undo[K, V]) Lookup(key K) (value V, found bool) {
	hash := t.hash(key)
	l := t.find(key, hash)
	if found = l != 0; found {
		value = t.at(l).value
	}
	if t.observer != nil {
		t.observer(Event[K, V]{Op: outcome(found), Key: key, Value: value, Bucket: t.bucket(hash), Slot: int(l) - 1})
	}
	return value, found
}

// Own returns the newest binding of key if it is in the innermost scope. It is not observed.
func (t *Undo[K, V]) Own(key K) (value V, found bool) {
	if l := t.find(key, t.hash(key)); int(l) > t.marker() {
		return t.at(l).value, true
	}
	return value, false
}

// All yields the visible bindings, newest first.
func (t *Undo[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for l := link(len(t.stack)); l > 0; l-- {
			if e := t.at(l); t.find(e.key, e.hash) == l && !yield(e.key, e.value) {
				return
			}
		}
	}
}

// Buckets returns the number of buckets, which doubles as the table fills.
func (t *Undo[K, V]) Buckets() int { return len(t.buckets) }

// Chain returns the slots on the undo stack of the bindings in a bucket, in the order that a lookup tries them:
// newest first, hidden ones included.
func (t *Undo[K, V]) Chain(bucket int) []int { return slices.Collect(t.Slots(bucket)) }

// Slots yields what Chain returns, for a caller that may stop early.
func (t *Undo[K, V]) Slots(bucket int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for l := t.buckets[bucket]; l != 0 && yield(int(l)-1); {
			l = t.at(l).next
		}
	}
}

func (t *Undo[K, V]) at(l link) *entry[K, V] { return &t.stack[l-1] }

func (t *Undo[K, V]) bucket(hash uint32) int { return int(hash & uint32(len(t.buckets)-1)) }

// marker returns the height of the stack when the innermost scope began.
func (t *Undo[K, V]) marker() int {
	if len(t.markers) == 0 {
		return 0
	}
	return t.markers[len(t.markers)-1]
}

// find returns the first entry of key in its chain, or zero.
func (t *Undo[K, V]) find(key K, hash uint32) link {
	l := t.buckets[t.bucket(hash)]
	for l != 0 {
		e := t.at(l)
		if e.hash == hash && e.key == key {
			break
		}
		l = e.next
	}
	return l
}

// prepend makes an entry the head of its chain.
func (t *Undo[K, V]) prepend(l link) {
	e := t.at(l)
	head := &t.buckets[t.bucket(e.hash)]
	e.next, *head = *head, l
}

func (t *Undo[K, V]) pop() {
	top := len(t.stack) - 1
	e := t.stack[top]
	t.buckets[t.bucket(e.hash)] = e.next
	clear(t.stack[top:])
	t.stack = t.stack[:top]
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Undone, Key: e.key, Value: e.value, Bucket: t.bucket(e.hash), Slot: top})
	}
}

// grow enters the bindings again, oldest first, so that each chain still has its newest at the head.
func (t *Undo[K, V]) grow() {
	t.buckets = make([]link, 2*len(t.buckets))
	for slot := range t.stack {
		t.prepend(link(slot + 1))
	}
}
