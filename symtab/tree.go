package symtab

import (
	"cmp"
	"iter"
)

// Tree is a persistent symbol table: a binary search tree. Adding a binding copies the path from the root
// to its place, and shares every other node with the old version. To leave a scope, go back to the old version.
//
// The zero Tree is empty and ready to use. It keeps itself balanced (AVL); one from [NewPlainTree] does not.
type Tree[K cmp.Ordered, V any] struct {
	root     *treeNode[K, V]
	observer Observer[K, V]
	plain    bool
}

// NewPlainTree returns an empty tree that never rotates, as lectures draw it: a binding that lands at depth d copies
// exactly the d nodes above it. Keys that arrive in order make it a list, so it is for showing, not for large inputs.
func NewPlainTree[K cmp.Ordered, V any]() Tree[K, V] { return Tree[K, V]{plain: true} }

// A treeNode never changes once it is made.
type treeNode[K cmp.Ordered, V any] struct {
	binding[K, V]
	left, right *treeNode[K, V]
	height      int32
}

// Observed returns t with an observer, which the versions made from it inherit.
func (t Tree[K, V]) Observed(observer Observer[K, V]) Tree[K, V] {
	t.observer = observer
	return t
}

// With returns a table in which key is bound to value. It leaves t as it was.
func (t Tree[K, V]) With(key K, value V) Tree[K, V] {
	t.root = t.root.insert(binding[K, V]{key, value}, t.plain)
	if t.observer != nil {
		t.observer(Event[K, V]{Op: Defined, Key: key, Value: value, Root: t.Root()})
	}
	return t
}

// Lookup returns the binding of key.
func (t Tree[K, V]) Lookup(key K) (value V, found bool) {
	var visited []Node[K, V]
	for n := t.root; n != nil && !found; {
		if t.observer != nil {
			visited = append(visited, n)
		}
		switch order := cmp.Compare(key, n.key); {
		case order < 0:
			n = n.left
		case order > 0:
			n = n.right
		default:
			value, found = n.value, true
		}
	}
	if t.observer != nil {
		t.observer(Event[K, V]{Op: outcome(found), Key: key, Value: value, Root: t.Root(), Visited: visited})
	}
	return value, found
}

// All yields the bindings in the order of their keys.
func (t Tree[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { t.root.walk(yield) }
}

// Root returns the top node, or nil for an empty tree.
func (t Tree[K, V]) Root() Node[K, V] { return t.root.view() }

// Height returns the number of nodes on the longest path from the root.
func (t Tree[K, V]) Height() int { return int(t.root.depth()) }

func (n *treeNode[K, V]) insert(b binding[K, V], plain bool) *treeNode[K, V] {
	if n == nil {
		return join(nil, b, nil)
	}
	left, right := n.left, n.right
	switch order := cmp.Compare(b.key, n.key); {
	case order < 0:
		left = left.insert(b, plain)
	case order > 0:
		right = right.insert(b, plain)
	default:
		return join(left, b, right)
	}
	if plain {
		return join(left, n.binding, right)
	}
	return balance(left, n.binding, right)
}

// balance joins two trees whose heights differ by two at most, and rotates if they differ by that much.
func balance[K cmp.Ordered, V any](left *treeNode[K, V], b binding[K, V], right *treeNode[K, V]) *treeNode[K, V] {
	switch lean := left.depth() - right.depth(); {
	case lean > 1 && left.left.depth() >= left.right.depth():
		return join(left.left, left.binding, join(left.right, b, right))
	case lean > 1:
		middle := left.right
		return join(join(left.left, left.binding, middle.left), middle.binding, join(middle.right, b, right))
	case lean < -1 && right.right.depth() >= right.left.depth():
		return join(join(left, b, right.left), right.binding, right.right)
	case lean < -1:
		middle := right.left
		return join(join(left, b, middle.left), middle.binding, join(middle.right, right.binding, right.right))
	default:
		return join(left, b, right)
	}
}

func join[K cmp.Ordered, V any](left *treeNode[K, V], b binding[K, V], right *treeNode[K, V]) *treeNode[K, V] {
	return &treeNode[K, V]{b, left, right, 1 + max(left.depth(), right.depth())}
}

func (n *treeNode[K, V]) depth() int32 {
	if n == nil {
		return 0
	}
	return n.height
}

func (n *treeNode[K, V]) walk(yield func(K, V) bool) bool {
	return n == nil || n.left.walk(yield) && yield(n.key, n.value) && n.right.walk(yield)
}

func (n *treeNode[K, V]) view() Node[K, V] {
	if n == nil {
		return nil
	}
	return n
}

func (n *treeNode[K, V]) Binding() (K, V, bool) { return n.key, n.value, true }

func (n *treeNode[K, V]) Links() []Node[K, V] { return []Node[K, V]{n.left.view(), n.right.view()} }
