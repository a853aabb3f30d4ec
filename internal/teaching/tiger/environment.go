package tiger

import (
	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// An environment is one of the two name spaces.
type environment struct {
	name string
	table
	watcher watcher // nil unless there is a trace
}

// environments works the two tables, and tells the unit what they do. The tables forget a scope when it closes,
// so the tree that is shown is built here, and only when it is wanted.
type environments struct {
	unit          *langkit.Unit
	types, values *environment

	scope *sema.Scope
	// homes has the scope of each symbol, for the trace.
	homes map[*symbol]*sema.Scope
}

func newEnvironments(unit *langkit.Unit) environments {
	newEnvironment := func(name string) *environment {
		table, watcher := newTable(unit.Options.Table, unit.Wants(sema.WantTrace))
		return &environment{name, table, watcher}
	}
	return environments{unit: unit, types: newEnvironment("types"), values: newEnvironment("values"), homes: map[*symbol]*sema.Scope{}}
}

func (e *environments) tracing() bool { return e.unit.Wants(sema.WantTrace) }

// open begins a scope in both tables. The owner may be nil.
func (e *environments) open(kind string, extent source.Span, owner *symbol) {
	e.types.Open()
	e.values.Open()
	e.beginView(kind, extent, owner, e.types, e.values)
}

func (e *environments) close() {
	e.types.Close()
	e.values.Close()
	e.endView(e.types, e.values)
}

func (e *environments) define(env *environment, s *symbol) {
	if isFull(env.table) {
		e.unit.Errorf(s.Where.Span, "limit.tree", "the plain tree has reached its limit of %d levels; --table tree stays balanced", maxHeight)
		e.unit.Mute()
		return
	}
	var hidden *symbol
	if e.tracing() {
		hidden, _ = env.Lookup(s.Ident)
	}
	env.Define(s.Ident, s)
	e.showDefinition(s, hidden, env)
}

func (e *environments) lookup(env *environment, name syntax.Name) *symbol {
	s, _ := env.Lookup(name.Text)
	if e.tracing() {
		var walked []*sema.Scope
		for scope := e.scope; scope != nil && !endsAt(walked, e.homes[s]); scope = scope.Parent {
			if scope.Kind != "record" { // field names hide nothing
				walked = append(walked, scope)
			}
		}
		e.showLookup(name, s, walked, env)
	}
	return s
}

func endsAt(walked []*sema.Scope, home *sema.Scope) bool {
	return len(walked) > 0 && walked[len(walked)-1] == home
}

// field looks a name up among the fields of a record.
func (e *environments) field(r *record, name syntax.Name) *symbol {
	s, _ := r.fields.Member(name.Text)
	if e.tracing() {
		e.showLookup(name, s, []*sema.Scope{r.scope})
	}
	return s
}

func (e *environments) beginView(kind string, extent source.Span, owner *symbol, changed ...*environment) {
	if !e.unit.Wants(sema.WantScopes) {
		return
	}
	e.scope = e.unit.AddScope(&sema.Scope{Kind: kind, Extent: extent, Parent: e.scope})
	if owner != nil {
		e.scope.Name, e.scope.Owner = owner.Ident, owner
	}
	e.trace(sema.Event{Kind: sema.OpenScope, At: langkit.Opening(e.scope)}, changed)
}

func (e *environments) endView(changed ...*environment) {
	if e.scope != nil {
		e.trace(sema.Event{Kind: sema.CloseScope, At: langkit.Closing(e.scope)}, changed)
		e.scope = e.scope.Parent
	}
}

func (e *environments) showDefinition(s, hidden *symbol, changed ...*environment) {
	if e.scope != nil {
		e.scope.Symbols = append(e.scope.Symbols, s)
	}
	if e.tracing() {
		e.homes[s] = e.scope
		e.trace(sema.Event{Kind: sema.Define, At: s.Where.Span, Name: s.Ident, Symbol: s, Shadows: orNil(hidden)}, changed)
	}
}

func (e *environments) showLookup(name syntax.Name, s *symbol, walked []*sema.Scope, searched ...*environment) {
	e.trace(sema.Event{Kind: sema.Lookup, At: name.Span, Name: name.Text, Symbol: orNil(s), Walked: walked}, searched)
}

// trace records an event in the current scope, with the work that it took in some tables.
func (e *environments) trace(event sema.Event, tables []*environment) {
	if !e.tracing() {
		return
	}
	event.Scope = e.scope
	for _, env := range tables {
		if step, changed := env.watcher.step(event, e.unit.Events()+1); changed {
			step.Table = env.name
			event.Tables = append(event.Tables, step)
		}
	}
	e.unit.Trace(event)
}

// orNil keeps a nil pointer from becoming an interface value that is not nil.
func orNil(s *symbol) sema.Symbol {
	if s == nil {
		return nil
	}
	return s
}
