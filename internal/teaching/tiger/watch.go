package tiger

import (
	"slices"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/symtab"
)

// maxChain is how much of a chain is reported, unless a lookup found its name further down. A name that is defined
// again and again would otherwise make the trace grow with the square of the program.
const maxChain = 100

// An undoWatcher reports the buckets and the undo stack.
type undoWatcher struct {
	table *symtab.Undo[string, *symbol]
	// What the last step reported.
	height, buckets int
	// What has happened since.
	touched, popped []int
	entry, hides    int
}

func (w *undoWatcher) observe(e symtab.Event[string, *symbol]) {
	switch e.Op {
	case symtab.Opened, symtab.Closed:
		w.height = e.Slot
		return
	case symtab.Defined:
		// A traced definition comes after a lookup of the same name.
		w.height, w.entry, w.hides = e.Slot+1, e.Slot+1, w.entry
	case symtab.Found, symtab.Missed:
		w.entry = e.Slot + 1
	case symtab.Undone:
		w.popped = append(w.popped, e.Bucket)
	}
	w.touched = append(w.touched, e.Bucket)
}

func (w *undoWatcher) step(sema.Event, int) (sema.TableStep, bool) {
	step := sema.TableStep{
		Kind: "undo", Height: w.height, Markers: w.table.Depth(), Buckets: w.table.Buckets(),
		Entry: w.entry, Hides: w.hides, Popped: w.popped,
	}
	if step.Buckets != w.buckets {
		for bucket := range step.Buckets {
			w.touched = append(w.touched, bucket)
		}
	}
	slices.Sort(w.touched)
	for _, bucket := range slices.Compact(w.touched) {
		chain := sema.TableChain{Bucket: bucket, Entries: []int{}}
		for slot := range w.table.Slots(bucket) {
			if chain.Longer = len(chain.Entries) >= maxChain && (w.entry == 0 || slot+1 < w.entry); chain.Longer {
				break
			}
			chain.Entries = append(chain.Entries, slot+1)
		}
		step.Chains = append(step.Chains, chain)
	}
	*w = undoWatcher{table: w.table, height: w.height, buckets: step.Buckets}
	return step, true
}

// A nodeWatcher reports the nodes of a persistent table. A node that it has not met before is new; any other is
// shared with an older version.
type nodeWatcher struct {
	kind    string
	root    func() node
	ids     map[node]int
	defined map[*symbol]int
	// previous is the root at the last step, and last is the latest event since.
	previous node
	last     symtab.Event[string, *symbol]
}

func newNodeWatcher(kind string, root func() node) *nodeWatcher {
	return &nodeWatcher{kind: kind, root: root, ids: map[node]int{nil: 0}, defined: map[*symbol]int{}}
}

func (w *nodeWatcher) observe(e symtab.Event[string, *symbol]) { w.last = e }

func (w *nodeWatcher) step(event sema.Event, number int) (sema.TableStep, bool) {
	step, root, last := sema.TableStep{Kind: w.kind}, w.root(), w.last
	if w.last = (symtab.Event[string, *symbol]{}); event.Kind == sema.Define && last.Op != symtab.Defined {
		return step, false // a built-in name
	}
	if last.Op == symtab.Defined {
		w.defined[last.Value] = number
		step.Nodes = w.describeNew(root)
	}
	for _, n := range last.Visited {
		step.Visited = append(step.Visited, w.ids[n])
	}
	step.Root, step.Base, w.previous = w.ids[root], last.Op == symtab.Missed, root
	return step, true
}

func (w *nodeWatcher) describeNew(root node) []sema.TableNode {
	shared := map[node]bool{nil: true}
	made := collect(nil, root, func(n node) bool {
		_, shared[n] = w.ids[n]
		return shared[n]
	})
	dropped := collect(nil, w.previous, func(n node) bool { return shared[n] })
	for _, n := range made {
		w.ids[n] = len(w.ids)
	}

	nodes := make([]sema.TableNode, len(made))
	for i, n := range made {
		name, s, _ := n.Binding()
		nodes[i] = sema.TableNode{ID: w.ids[n], Name: name, Defined: w.defined[s]}
		for _, link := range n.Links() {
			nodes[i].Links = append(nodes[i].Links, w.ids[link])
		}
		// Arrays hold no symbol, so they pair up in their order from the root.
		if j := slices.IndexFunc(dropped, func(old node) bool { _, other, _ := old.Binding(); return other == s }); j >= 0 {
			nodes[i].Copies = w.ids[dropped[j]]
			dropped = slices.Delete(dropped, j, j+1)
		}
	}
	return nodes
}

// collect appends n and the nodes under it, parents first, down to those that stop accepts.
func collect(nodes []node, n node, stop func(node) bool) []node {
	if stop(n) {
		return nodes
	}
	nodes = append(nodes, n)
	for _, link := range n.Links() {
		nodes = collect(nodes, link, stop)
	}
	return nodes
}
