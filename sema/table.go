package sema

// TableStep is what an event did to one symbol table. Replaying the steps in order rebuilds the table.
//
// Entries of an undo stack are numbered from 1 at the bottom, and nodes from 1 as they are made. Zero is none.
type TableStep struct {
	// Table is the name space, such as "types" or "values". Kind is "undo", "bst", "tree" or "hash".
	Table string `json:"table"`
	Kind  string `json:"kind"`

	// Height is the number of entries on the undo stack afterwards: a definition pushes one, and closing a scope
	// pops some. Opening a scope sets a marker at this height. Markers counts those that are set afterwards.
	Height  int `json:"height,omitzero"`
	Markers int `json:"markers,omitzero"`
	// Buckets is the size of the undo table afterwards. Chains has the new state of each bucket that was changed or
	// searched, which is all of them when the table has grown.
	Buckets int          `json:"buckets,omitzero"`
	Chains  []TableChain `json:"chains,omitempty"`
	// Entry is the one that was pushed or found. Hides is the older one of the same name, further down its chain.
	Entry int `json:"entry,omitzero"`
	Hides int `json:"hides,omitzero"`
	// Popped has the bucket of each entry that closing a scope took off the stack, from the top. Each was the head there.
	Popped []int `json:"popped,omitempty"`

	// Root is the top node of a persistent table's current version afterwards. Closing a scope returns to an old one.
	Root int `json:"root,omitzero"`
	// Nodes are those that a definition made, parents first. All others that they link to are shared.
	Nodes []TableNode `json:"nodes,omitempty"`
	// Visited lists the nodes that a lookup touched, in order.
	Visited []int `json:"visited,omitempty"`
	// Base tells that the lookup went on to the built-in names, which no version holds.
	Base bool `json:"base,omitzero"`
}

// TableChain is a bucket of an undo table, counted from 0, with its entries in the order that a lookup tries them.
type TableChain struct {
	Bucket  int   `json:"bucket"`
	Entries []int `json:"entries"`
	// Longer tells that the end of a very long chain is left out.
	Longer bool `json:"longer,omitzero"`
}

// TableNode is a cell of a persistent table. It never changes.
type TableNode struct {
	ID int `json:"id"`
	// Name is the name that it binds, or empty for an array of buckets.
	Name string `json:"name,omitzero"`
	// Defined is the number, from 1, of the event in the trace that defined its symbol.
	Defined int `json:"defined,omitzero"`
	// Links are a tree node's left and right, a chain cell's next, or an array's buckets.
	Links []int `json:"links"`
	// Copies is the node of the previous version that this one stands in for.
	Copies int `json:"copies,omitzero"`
}
