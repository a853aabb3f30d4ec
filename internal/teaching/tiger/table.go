package tiger

import (
	"iter"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/symtab"
)

// A table is one environment. The imperative and the functional tables differ in how they leave a scope: one
// undoes its changes, and the others return to the version that they had on entering.
type table interface {
	Open()
	Close()
	Define(name string, s *symbol)
	Lookup(name string) (*symbol, bool)
	All() iter.Seq2[string, *symbol]
}

// A watcher follows a table for the trace.
type watcher interface {
	// step tells what the table has done for an event, which has the given number, or that it had no part in it.
	step(event sema.Event, number int) (sema.TableStep, bool)
}

// newTable returns an empty table of the kind that --table names and, if asked, a watcher for it.
func newTable(kind string, watched bool) (table, watcher) {
	switch kind {
	case "bst":
		return newVersions(kind, symtab.NewPlainTree[string, *symbol](), watched)
	case "tree":
		return newVersions(kind, symtab.Tree[string, *symbol]{}, watched)
	case "hash":
		return newVersions(kind, symtab.NewHash[string, *symbol](symtab.HashString), watched)
	}
	undo := symtab.NewUndo[string, *symbol](symtab.HashString)
	if !watched {
		return undo, nil
	}
	w := &undoWatcher{table: undo}
	undo.Observe(w.observe)
	return undo, w
}

// persistent is what symtab's Tree and Hash have in common.
type persistent[T any] interface {
	With(name string, s *symbol) T
	Lookup(name string) (*symbol, bool)
	All() iter.Seq2[string, *symbol]
	Root() node
	Observed(symtab.Observer[string, *symbol]) T
}

type node = symtab.Node[string, *symbol]

// versions makes a table of a persistent one, by remembering the version at the start of each open scope.
type versions[T persistent[T]] struct {
	current T
	saved   []T
	// base holds the built-in names, which every version extends. So a version has only the program's own.
	base *nameSet
}

func newVersions[T persistent[T]](kind string, empty T, watched bool) (table, watcher) {
	v := &versions[T]{current: empty, base: newNameSet()}
	if !watched {
		return v, nil
	}
	w := newNodeWatcher(kind, func() node { return v.current.Root() })
	v.current = empty.Observed(w.observe)
	return v, w
}

func (v *versions[T]) Open() { v.saved = append(v.saved, v.current) }

func (v *versions[T]) Close() {
	last := len(v.saved) - 1
	v.current, v.saved = v.saved[last], v.saved[:last]
}

func (v *versions[T]) Define(name string, s *symbol) {
	if s.Where.File == nil {
		v.base.Define(name, s)
	} else {
		v.current = v.current.With(name, s)
	}
}

func (v *versions[T]) Lookup(name string) (*symbol, bool) {
	if s, ok := v.current.Lookup(name); ok {
		return s, true
	}
	return v.base.Own(name)
}

func (v *versions[T]) All() iter.Seq2[string, *symbol] {
	return func(yield func(string, *symbol) bool) {
		for _, part := range []iter.Seq2[string, *symbol]{v.current.All(), v.base.All()} {
			for name, s := range part {
				if !yield(name, s) {
					return
				}
			}
		}
	}
}

// maxHeight bounds the plain tree, in which each definition of a sorted run would copy all the earlier ones.
const maxHeight = 1000

func isFull(t table) bool {
	v, ok := t.(*versions[symtab.Tree[string, *symbol]])
	return ok && v.current.Height() >= maxHeight
}
