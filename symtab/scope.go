package symtab

import (
	"iter"
	"slices"
)

// Kind tells what opened a scope. It is a label: all scopes search alike.
type Kind uint8

// The kinds of scope.
const (
	Global   Kind = iota
	Function      // a function's parameters
	Local         // a block
	Named         // a class, record or module, whose members stay reachable from outside
)

func (k Kind) String() string { return [...]string{"global", "function", "local", "named"}[k] }

// scanLimit is how many bindings a scope searches one by one. Most scopes stay below it, and never need a map.
const scanLimit = 8

// Scope is a node of a scope tree. It keeps its bindings in the order of their definition.
//
// To make a function or class both a symbol and a scope, let its V hold a *Scope.
type Scope[K comparable, V any] struct {
	Kind Kind
	Name string
	// Data is the caller's, for such things as the scope's extent or its syntax node.
	Data any

	parent           *Scope[K, V]
	supers, children []*Scope[K, V]
	hasHeirs         bool
	bindings         []binding[K, V]
	index            map[K]int
	observer         Observer[K, V]
}

type binding[K comparable, V any] struct {
	key   K
	value V
}

// NewScope returns the global scope of a new tree.
func NewScope[K comparable, V any](name string) *Scope[K, V] { return &Scope[K, V]{Name: name} }

// Observe sets the observer of s and of the scopes that are opened under it from now on.
func (s *Scope[K, V]) Observe(observer Observer[K, V]) { s.observer = observer }

// Open adds a child to s and returns it.
func (s *Scope[K, V]) Open(kind Kind, name string) *Scope[K, V] {
	child := &Scope[K, V]{Kind: kind, Name: name, parent: s, observer: s.observer}
	s.children = append(s.children, child)
	if s.observer != nil {
		s.observer(Event[K, V]{Op: Opened, Scope: child})
	}
	return child
}

// Close returns the parent of s. The scope stays in the tree, and can still be searched and added to.
func (s *Scope[K, V]) Close() *Scope[K, V] {
	if s.observer != nil {
		s.observer(Event[K, V]{Op: Closed, Scope: s})
	}
	return s.parent
}

// Inherit makes s search super, and what super inherits, after its own bindings and its earlier supers, and before
// its parent. If that would make s inherit from itself, it changes nothing and reports false.
func (s *Scope[K, V]) Inherit(super *Scope[K, V]) bool {
	if s == super || s.hasHeirs && !super.lineage(func(ancestor *Scope[K, V]) bool { return ancestor != s }) {
		return false
	}
	if !slices.Contains(s.supers, super) {
		s.supers, super.hasHeirs = append(s.supers, super), true
	}
	return true
}

// Parent returns the scope around s, or nil.
func (s *Scope[K, V]) Parent() *Scope[K, V] { return s.parent }

// Super returns the first scope that s inherits from, or nil.
func (s *Scope[K, V]) Super() *Scope[K, V] {
	if len(s.supers) == 0 {
		return nil
	}
	return s.supers[0]
}

// Supers yields the scopes that s inherits from directly, in the order of the calls of Inherit.
func (s *Scope[K, V]) Supers() iter.Seq[*Scope[K, V]] { return slices.Values(s.supers) }

// Lineage yields s and all that it inherits from, in the order in which Member searches them: depth first, and a
// scope that is inherited along several paths only the first time.
func (s *Scope[K, V]) Lineage() iter.Seq[*Scope[K, V]] {
	return func(yield func(*Scope[K, V]) bool) { s.lineage(yield) }
}

// lineage reports whether visit accepted every scope.
func (s *Scope[K, V]) lineage(visit func(*Scope[K, V]) bool) bool {
	// Single inheritance meets no scope twice, so it needs no memory.
	for ; len(s.supers) == 1; s = s.supers[0] {
		if !visit(s) {
			return false
		}
	}
	if len(s.supers) == 0 {
		return visit(s)
	}
	return s.depthFirst(visit, map[*Scope[K, V]]bool{})
}

func (s *Scope[K, V]) depthFirst(visit func(*Scope[K, V]) bool, seen map[*Scope[K, V]]bool) bool {
	if seen[s] = true; !visit(s) {
		return false
	}
	for _, super := range s.supers {
		if !seen[super] && !super.depthFirst(visit, seen) {
			return false
		}
	}
	return true
}

// Children yields the scopes directly inside s, in the order they were opened.
func (s *Scope[K, V]) Children() iter.Seq[*Scope[K, V]] { return slices.Values(s.children) }

// Len returns the number of bindings in s itself.
func (s *Scope[K, V]) Len() int { return len(s.bindings) }

// All yields the bindings of s itself, in the order of their definition.
func (s *Scope[K, V]) All() iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for _, b := range s.bindings {
			if !yield(b.key, b.value) {
				return
			}
		}
	}
}

// Define binds key in s. If s binds it already, Define keeps that binding, and returns its value and false.
func (s *Scope[K, V]) Define(key K, value V) (V, bool) {
	if earlier, ok := s.Own(key); ok {
		return earlier, false
	}
	s.bindings = append(s.bindings, binding[K, V]{key, value})
	if len(s.bindings) > scanLimit {
		if s.index == nil {
			s.index = make(map[K]int, 2*scanLimit)
		}
		for i := len(s.index); i < len(s.bindings); i++ {
			s.index[s.bindings[i].key] = i
		}
	}
	if s.observer != nil {
		s.observer(Event[K, V]{Op: Defined, Key: key, Value: value, Scope: s})
	}
	return value, true
}

// Own returns the binding of key in s itself. It is not observed.
func (s *Scope[K, V]) Own(key K) (value V, ok bool) {
	if s.index != nil {
		if i, ok := s.index[key]; ok {
			return s.bindings[i].value, true
		}
		return value, false
	}
	for i := range s.bindings {
		if s.bindings[i].key == key {
			return s.bindings[i].value, true
		}
	}
	return value, false
}

// Lookup resolves a simple name: it searches s and what s inherits, then likewise each scope around it.
func (s *Scope[K, V]) Lookup(key K) (V, bool) { return s.search(key, nil, nil) }

// LookupFunc is like Lookup, but passes over the bindings that visible rejects, such as a variable that is declared
// further down.
func (s *Scope[K, V]) LookupFunc(key K, visible func(V) bool) (V, bool) {
	return s.search(key, nil, visible)
}

// Member resolves the name after a dot: it searches s and what s inherits, but not the scopes around them.
func (s *Scope[K, V]) Member(key K) (V, bool) { return s.search(key, s.parent, nil) }

// search walks outward from s until it reaches limit.
func (s *Scope[K, V]) search(key K, limit *Scope[K, V], visible func(V) bool) (value V, found bool) {
	var walked []*Scope[K, V]
	misses := func(scope *Scope[K, V]) bool {
		if s.observer != nil {
			walked = append(walked, scope)
		}
		if v, ok := scope.Own(key); ok && (visible == nil || visible(v)) {
			value, found = v, true
		}
		return !found
	}
	for outer := s; outer != limit && !found; outer = outer.parent {
		if len(outer.supers) == 0 {
			misses(outer)
		} else {
			outer.lineage(misses)
		}
	}
	if s.observer != nil {
		s.observer(Event[K, V]{Op: outcome(found), Key: key, Value: value, Scope: s, Walked: walked})
	}
	return value, found
}

// Reachable yields every binding that Lookup could pass, nearest first, hidden ones included.
func (s *Scope[K, V]) Reachable() iter.Seq2[K, V] { return s.upTo(nil) }

// Members yields every binding that Member could pass, nearest first, hidden ones included.
func (s *Scope[K, V]) Members() iter.Seq2[K, V] { return s.upTo(s.parent) }

func (s *Scope[K, V]) upTo(limit *Scope[K, V]) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) {
		for outer := s; outer != limit; outer = outer.parent {
			for scope := range outer.Lineage() {
				for _, b := range scope.bindings {
					if !yield(b.key, b.value) {
						return
					}
				}
			}
		}
	}
}
