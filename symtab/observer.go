package symtab

// Op is what a table did.
type Op uint8

// The operations.
const (
	Opened  Op = iota // a scope began
	Closed            // a scope ended
	Defined           // a binding was added
	Found             // a lookup succeeded
	Missed            // a lookup failed
	Undone            // an [Undo] table removed a binding, as its scope was closing
)

func (op Op) String() string {
	return [...]string{"opened", "closed", "defined", "found", "missed", "undone"}[op]
}

// Observer is told of each operation just after it has happened. It may inspect the table but not change it.
type Observer[K comparable, V any] func(Event[K, V])

// Event describes one operation. Each kind of table fills in its own group of fields.
type Event[K comparable, V any] struct {
	Op    Op
	Key   K
	Value V

	// Scope is the [Scope] that was opened, closed, defined in or searched from.
	// Walked lists those that a lookup searched, in order.
	Scope  *Scope[K, V]
	Walked []*Scope[K, V]

	// Bucket is where the key belongs in an [Undo] table. Slot is the binding's place on the undo stack, or -1
	// after a miss; for a scope, it is the height of the stack at its marker.
	Bucket, Slot int

	// Root is the version of a [Tree] or [Hash] that was made or searched.
	// Visited lists the nodes that a lookup touched, in order.
	Root    Node[K, V]
	Visited []Node[K, V]
}

// Node is a view of one cell of a persistent table, for drawing it. Two Nodes are equal exactly when they are the
// same cell, which tells what two versions share.
type Node[K comparable, V any] interface {
	// Binding returns what the cell holds. It reports false for an array of buckets, which holds only links.
	Binding() (K, V, bool)
	// Links returns a tree node's left and right, a chain cell's next, or an array's buckets. Any may be nil.
	Links() []Node[K, V]
}

func outcome(found bool) Op {
	if found {
		return Found
	}
	return Missed
}
