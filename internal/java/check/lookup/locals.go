package lookup

import "github.com/ambit/ambit/internal/java/names"

// longRun is how many declarations in a row are searched one by one. Generated code has methods with thousands.
const longRun = 64

// A localIndex finds the links of a long run by name. Like the links it never changes, and shares most of its nodes
// with the index of the link before.
type localIndex struct {
	// before is the last link of the run that is not in the index.
	before *Env
	root   *localNode
}

// A localNode is one of a digital search tree: the bits of a name, from the lowest, lead to its link.
type localNode struct {
	link *Env
	next [2]*localNode
}

// indexWith returns the index for a link that follows e.
func (e *Env) indexWith(link *Env) *localIndex {
	index := localIndex{before: e}
	if e.index != nil {
		index = *e.index
	}
	index.root = index.root.with(link, link.Name)
	return &index
}

func (n *localNode) with(link *Env, bits names.Name) *localNode {
	if n == nil {
		return &localNode{link: link}
	}
	changed := *n
	if n.link.Name == link.Name && n.link.Kind == link.Kind {
		changed.link = link
	} else {
		changed.next[bits&1] = n.next[bits&1].with(link, bits>>1)
	}
	return &changed
}

// skipTo returns e, or a link further out if those between do not declare a name.
func (e *Env) skipTo(kind Kind, name names.Name) *Env {
	if e.index == nil {
		return e
	}
	return e.index.find(kind, name)
}

// skipIndexed returns e, or a link further out if there are only declarations between.
func (e *Env) skipIndexed() *Env {
	if e.index == nil {
		return e
	}
	return e.index.before
}

func (x *localIndex) find(kind Kind, name names.Name) *Env {
	for n, bits := x.root, name; n != nil; n, bits = n.next[bits&1], bits>>1 {
		if n.link.Name == name && n.link.Kind == kind {
			return n.link
		}
	}
	return x.before
}
