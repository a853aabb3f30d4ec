package langkit

import (
	"iter"
	"slices"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// Scopes works a [symtab.Scope] tree of symbols of type S on behalf of a checker, and tells its Unit of the scopes, the declarations and
// the trace. The scopes are symtab's own, so they can be read directly too.
type Scopes[S sema.Symbol] struct {
	unit *Unit
	// at is the name that is being looked up, which symtab does not know.
	at source.Span
}

// Header describes a scope to be opened. Its fields are those of sema.Scope.
type Header struct {
	Kind, Name string
	Extent     source.Span
	Owner      sema.Symbol
}

// NewScopes returns a recorder for one scope tree.
func NewScopes[S sema.Symbol](unit *Unit) *Scopes[S] { return &Scopes[S]{unit: unit} }

// Global opens the outermost scope that is shown. Any prelude symbols go in a scope around it, which only a
// lookup's trace mentions.
func (t *Scopes[S]) Global(name string, prelude ...S) *symtab.Scope[string, S] {
	scope := symtab.NewScope[string, S](name)
	if len(prelude) > 0 {
		outer, view := symtab.NewScope[string, S]("prelude"), &sema.Scope{Kind: "prelude", Name: "prelude"}
		for _, s := range prelude {
			outer.Define(s.Name(), s)
			view.Symbols = append(view.Symbols, s)
		}
		outer.Data = view
		scope = outer.Open(symtab.Global, name)
	}
	if t.unit.Wants(sema.WantTrace) {
		scope.Observe(t.observe)
	}
	t.show(scope, nil, Header{Kind: "global", Name: name, Extent: t.unit.Whole()})
	return scope
}

// Open opens a scope inside parent.
func (t *Scopes[S]) Open(parent *symtab.Scope[string, S], kind symtab.Kind, h Header) *symtab.Scope[string, S] {
	scope := parent.Open(kind, h.Name)
	t.show(scope, View(parent), h)
	return scope
}

func (t *Scopes[S]) show(scope *symtab.Scope[string, S], parent *sema.Scope, h Header) {
	if t.unit.Wants(sema.WantScopes) {
		scope.Data = t.unit.AddScope(&sema.Scope{Kind: h.Kind, Name: h.Name, Extent: h.Extent, Owner: h.Owner, Parent: parent})
		t.Enter(scope)
	}
}

// Enter notes that a later pass goes back into a scope, and returns it. The scope's Close method leaves it.
func (t *Scopes[S]) Enter(scope *symtab.Scope[string, S]) *symtab.Scope[string, S] {
	if t.unit.Wants(sema.WantTrace) {
		view := View(scope)
		t.unit.Trace(sema.Event{Kind: sema.OpenScope, At: Opening(view), Scope: view})
	}
	return scope
}

// Inherit makes scope inherit from super. It reports false, and does nothing, if that would close a cycle.
func (t *Scopes[S]) Inherit(scope, super *symtab.Scope[string, S]) bool {
	ok := scope.Inherit(super)
	if view := View(scope); ok && view != nil && !slices.Contains(view.Supers, View(super)) {
		view.Supers = append(view.Supers, View(super))
	}
	return ok
}

// Define records the declaration of s and adds it to scope. If scope has that name already, it keeps the earlier
// symbol, and returns it and false.
func (t *Scopes[S]) Define(scope *symtab.Scope[string, S], s S) (S, bool) {
	t.unit.Def(s)
	kept, added := scope.Define(s.Name(), s)
	if view := View(scope); added && view != nil {
		view.Symbols = append(view.Symbols, s)
	}
	return kept, added
}

// Lookup resolves a simple name, passing over the symbols that visible rejects; it may be nil.
// The caller records the occurrence, once it accepts the answer.
func (t *Scopes[S]) Lookup(scope *symtab.Scope[string, S], name string, at source.Span, visible func(S) bool) (S, bool) {
	t.at = at
	return scope.LookupFunc(name, visible)
}

// Member resolves the name after a dot.
func (t *Scopes[S]) Member(scope *symtab.Scope[string, S], name string, at source.Span) (S, bool) {
	t.at = at
	return scope.Member(name)
}

func (t *Scopes[S]) observe(e symtab.Event[string, S]) {
	event := sema.Event{Scope: View(e.Scope), Name: e.Key}
	switch e.Op {
	case symtab.Closed:
		event.Kind, event.At = sema.CloseScope, Closing(event.Scope)
	case symtab.Defined:
		event.Kind, event.At, event.Symbol = sema.Define, e.Value.Declaration().Span, e.Value
		if outer := shadowed(e.Scope, e.Value); e.Value.Kind() == sema.Method && slices.Contains(e.Value.Supers(), outer) {
			event.Overrides = outer
		} else {
			event.Shadows = outer
		}
	case symtab.Found, symtab.Missed:
		event.Kind, event.At = sema.Lookup, t.at
		if e.Op == symtab.Found {
			event.Symbol = e.Value
		}
		for _, scope := range e.Walked {
			event.Walked = append(event.Walked, View(scope))
		}
	default:
		return // Enter reports an opening, once the scope has its view
	}
	t.unit.Trace(event)
}

// shadowed returns the symbol that the name of s would mean if scope did not hold s.
func shadowed[S sema.Symbol](scope *symtab.Scope[string, S], s S) sema.Symbol {
	for outer := scope; outer != nil; outer = outer.Parent() {
		for next := range outer.Lineage() {
			other, ok := next.Own(s.Name())
			if ok && next != scope && (other.Kind() != sema.Variable || other.Declaration().Start < s.Declaration().Start) {
				return other
			}
		}
	}
	return nil
}

// View returns what is shown of a scope, or nil if scopes are not wanted.
func View[S sema.Symbol](scope *symtab.Scope[string, S]) *sema.Scope {
	view, _ := scope.Data.(*sema.Scope)
	return view
}

// Opening returns the place of the event that opens a scope.
func Opening(scope *sema.Scope) source.Span {
	return source.Span{Start: scope.Extent.Start, End: min(scope.Extent.Start+1, scope.Extent.End)}
}

// Closing returns the place of the event that closes a scope.
func Closing(scope *sema.Scope) source.Span {
	return source.Span{Start: max(scope.Extent.End-1, scope.Extent.Start), End: scope.Extent.End}
}

// Names yields the names of the bindings that keep accepts, as candidates for a near spelling. It may be nil.
func Names[S any](bindings iter.Seq2[string, S], keep func(S) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, s := range bindings {
			if (keep == nil || keep(s)) && !yield(name) {
				return
			}
		}
	}
}
