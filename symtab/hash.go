package symtab

import "iter"

// Hash is a persistent symbol table: a hash table whose versions share their chains.
//
// Adding a binding copies the array of buckets, and puts a new cell in front of one chain. The old version still
// points behind that cell, so it sees no change. Copying one large array would be slow, so arrays stay small: a
// chain that grows too long gives way to a further array, indexed by the next bits of the hash.
//
// The zero Hash is empty and ready to use, with Go's own hash of K.
type Hash[K comparable, V any] struct {
	root     *hashArray[K, V]
	hash     func(K) uint32
	observer Observer[K, V]
}

const (
	arrayBits = 3
	arraySize = 1 << arrayBits
	hashBits  = 32
	maxChain  = 4
)

// Neither an array nor a cell changes once a version holds it.
type hashArray[K comparable, V any] [arraySize]hashBucket[K, V]

// A hashBucket holds a chain or a further array, never both.
type hashBucket[K comparable, V any] struct {
	chain *hashCell[K, V]
	array *hashArray[K, V]
}

type hashCell[K comparable, V any] struct {
	binding[K, V]
	hash uint32
	next *hashCell[K, V]
}

// NewHash returns an empty table that uses the given hash function.
func NewHash[K comparable, V any](hash func(K) uint32) Hash[K, V] { return Hash[K, V]{hash: hash} }

// Observed returns t with an observer, which the versions made from it inherit.
func (t Hash[K, V]) Observed(observer Observer[K, V]) Hash[K, V] {
	t.observer = observer
	return t
}

// With returns a table in which key is bound to value. It leaves t as it was.
func (t Hash[K, V]) With(key K, value V) Hash[K, V] {
	t.root = t.root.insert(hashCell[K, V]{binding: binding[K, V]{key, value}, hash: t.hashOf(key)}, 0)
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Defined, Key: key, Value: value, Root: t.Root()})
	}
	return t
}

// Lookup returns the newest binding of key.
func (t Hash[K, V]) Lookup(key K) (value V, found bool) {
	var visited []Node[K, V]
	hash, bucket := t.hashOf(key), hashBucket[K, V]{array: t.root}
	for rest := hash; bucket.array != nil; rest >>= arrayBits {
		if t.observer != nil {
			visited = append(visited, bucket.array)
		}
		bucket = bucket.array[rest%arraySize]
	}
	for cell := bucket.chain; cell != nil && !found; cell = cell.next {
		if t.observer != nil {
			visited = append(visited, cell)
		}
		if cell.hash == hash && cell.key == key {
			value, found = cell.value, true
		}
	}
	if t.observer != nil {
		t.observer(Event[K, V]{Op: outcome(found), Key: key, Value: value, Root: t.Root(), Visited: visited})
	}
	return value, found
}

// All yields the newest binding of each key, in no particular order.
func (t Hash[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { hashBucket[K, V]{array: t.root}.walk(yield) }
}

// Root returns the top array of buckets, or nil for an empty table.
func (t Hash[K, V]) Root() Node[K, V] { return hashBucket[K, V]{array: t.root}.view() }

func (t Hash[K, V]) hashOf(key K) uint32 {
	if t.hash == nil {
		return hashAny(key)
	}
	return t.hash(key)
}

// insert returns a copy of a, which may be nil, with cell added. The arrays above a used up shift bits of the hash.
func (a *hashArray[K, V]) insert(cell hashCell[K, V], shift int) *hashArray[K, V] {
	copied := new(hashArray[K, V])
	if a != nil {
		*copied = *a
	}
	bucket := &copied[cell.hash>>shift%arraySize]
	if bucket.array != nil {
		bucket.array = bucket.array.insert(cell, shift+arrayBits)
	} else if *bucket = bucket.prepend(cell); bucket.chain.length() > maxChain {
		*bucket = bucket.chain.spread(shift + arrayBits)
	}
	return copied
}

func (b hashBucket[K, V]) prepend(cell hashCell[K, V]) hashBucket[K, V] {
	cell.next = b.chain
	return hashBucket[K, V]{chain: &cell}
}

// spread rebuilds a long chain without its hidden cells, as a further array if it would still be too long.
func (c *hashCell[K, V]) spread(shift int) (b hashBucket[K, V]) {
	cells := make([]*hashCell[K, V], 0, 2*maxChain)
	for cell := range c.visible {
		cells = append(cells, cell)
	}
	if len(cells) > maxChain && shift < hashBits {
		b.array = new(hashArray[K, V])
	}
	for _, cell := range cells {
		into := &b
		if b.array != nil {
			into = &b.array[cell.hash>>shift%arraySize]
		}
		*into = into.prepend(*cell)
	}
	return b
}

func (c *hashCell[K, V]) length() (n int) {
	for ; c != nil; c = c.next {
		n++
	}
	return n
}

// visible yields the cells of a chain that no earlier cell hides.
func (c *hashCell[K, V]) visible(yield func(*hashCell[K, V]) bool) {
	for cell := c; cell != nil; cell = cell.next {
		first := c
		for first != cell && first.key != cell.key {
			first = first.next
		}
		if first == cell && !yield(cell) {
			return
		}
	}
}

func (b hashBucket[K, V]) walk(yield func(K, V) bool) bool {
	for cell := range b.chain.visible {
		if !yield(cell.key, cell.value) {
			return false
		}
	}
	if b.array != nil {
		for _, inner := range b.array {
			if !inner.walk(yield) {
				return false
			}
		}
	}
	return true
}

func (b hashBucket[K, V]) view() Node[K, V] {
	switch {
	case b.array != nil:
		return b.array
	case b.chain != nil:
		return b.chain
	}
	return nil
}

func (a *hashArray[K, V]) Binding() (key K, value V, ok bool) { return key, value, false }

func (a *hashArray[K, V]) Links() []Node[K, V] {
	links := make([]Node[K, V], arraySize)
	for i, bucket := range a {
		links[i] = bucket.view()
	}
	return links
}

func (c *hashCell[K, V]) Binding() (K, V, bool) { return c.key, c.value, true }

func (c *hashCell[K, V]) Links() []Node[K, V] {
	return []Node[K, V]{hashBucket[K, V]{chain: c.next}.view()}
}
