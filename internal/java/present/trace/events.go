package trace

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A replay turns steps into events.
type replay struct {
	*tree
	names  nameIndex
	events []sema.Event
	// open is the innermost scope that is open.
	open *sema.Scope
	// choices holds the last overload resolution at each name, by the name's end.
	choices map[source.Pos][]info.Verdict
	defined map[sema.Symbol]bool
}

// Events returns what was recorded, given the file's scope tree. The recording must have stopped.
func (r *Recorder) Events(view *present.View, root *sema.Scope) []sema.Event {
	p := &replay{
		tree: newTree(view, root), names: indexNames(view.Info),
		choices: map[source.Pos][]info.Verdict{}, defined: map[sema.Symbol]bool{},
	}
	last := map[*name]int{}
	for i, s := range r.steps {
		last[p.names.of(s)] = i
	}
	p.moveTo(root)
	for i, s := range r.steps {
		switch s := s.(type) {
		case reached:
			p.reach(p.innermost(source.Pos(s)))
		case moved:
			p.move(s)
		case chosen:
			p.choices[chosenAt(s.at).End] = s.verdicts
		case completed:
			p.complete(s)
		case attributed:
			if c, ok := view.SymbolOf(s.decl).(*types.Class); ok {
				p.moveTo(p.ofClass(c))
				p.complete(completed{c, "attributed", attributedCause(c), subject(s.decl)})
			}
		case bound:
			if n := p.names.of(s); n != nil && last[n] == i {
				p.bind(n, s.walked)
			}
		case unbound:
			if n := p.names.of(s); n != nil && last[n] == i {
				p.bind(n, s.walked)
			}
		}
	}
	p.moveTo(nil)
	return p.events
}

func (p *replay) emit(event sema.Event) { p.events = append(p.events, event) }

func attributedCause(c *types.Class) string {
	if c.Outer == nil {
		return "taken from the todo queue"
	}
	return "with the class around it"
}

// reach goes to the scope in which a declaration or statement starts. A local class is not opened until it is defined.
func (p *replay) reach(scope *sema.Scope) {
	if classOf(scope) != nil && p.homes[scope.Owner] != nil && !p.defined[scope.Owner] {
		scope = scope.Parent
	}
	p.moveTo(scope)
}

// moveTo closes and opens scopes until the given one is the innermost.
func (p *replay) moveTo(scope *sema.Scope) {
	switch {
	case scope == p.open:
	case p.depths[scope] > p.depths[p.open]:
		p.moveTo(scope.Parent)
		p.opened(scope)
		p.open = scope
	default:
		p.closed(p.open)
		p.open = p.open.Parent
		p.moveTo(scope)
	}
}

func (p *replay) opened(scope *sema.Scope) {
	start := scope.Extent.Start
	p.emit(sema.Event{Kind: sema.OpenScope, At: source.Span{Start: start, End: min(start+1, scope.Extent.End)}, Scope: scope})
}

func (p *replay) closed(scope *sema.Scope) {
	end := scope.Extent.End
	p.emit(sema.Event{Kind: sema.CloseScope, At: source.Span{Start: max(end-1, scope.Extent.Start), End: end}, Scope: scope})
}

// define adds symbols to a scope. Lazy completion does that wherever attribution is, and then returns there.
func (p *replay) define(scope *sema.Scope, symbols ...sema.Symbol) {
	symbols = slices.DeleteFunc(slices.Clone(symbols), func(s sema.Symbol) bool { return p.defined[s] })
	if len(symbols) > 0 && scope != p.open {
		p.opened(scope)
		defer p.closed(scope)
	}
	for _, s := range symbols {
		p.defined[s] = true
		event := sema.Event{Kind: sema.Define, At: s.Declaration().Span, Scope: scope, Name: s.Name(), Symbol: s, Shadows: p.shadowed(s, scope)}
		if s.Kind() == sema.Method {
			if overridden := s.Supers(); len(overridden) > 0 {
				event.Overrides = overridden[0]
			}
		}
		p.emit(event)
	}
}

func (p *replay) complete(s completed) {
	class := present.Symbol(s.class)
	if scope := p.ofClass(s.class); p.depths[scope] > 0 {
		switch home := p.homes[class]; {
		case s.stage == "entered" && home != nil:
			p.define(home, class)
		case s.stage == "header":
			p.define(scope, present.Symbols(s.class.TypeParams)...)
		case s.stage == "members":
			scope.Symbols = append(selves(s.class), scope.Symbols...)
			p.define(scope, scope.Symbols...)
		}
	}
	p.emit(sema.Event{Kind: sema.Complete, At: s.at, Name: class.Name(), Symbol: class, Stage: s.stage, Cause: s.cause})
}

// bind tells what attribution made of a name in the end.
func (p *replay) bind(n *name, walked []lookup.Step) {
	found, scope := p.SymbolOf(n.node), p.innermost(n.Start)
	symbol := present.Symbol(found)
	if _, isPackage := found.(*types.Package); isPackage {
		return
	}
	_, isName := n.node.(*syntax.Ident)
	declares := isName && found != nil && found.Base().File == p.File && found.Base().NameSpan == n.Span
	if declares && p.defined[symbol] {
		return // when its class was entered or completed
	}
	if p.moveTo(scope); declares {
		if home := p.homes[symbol]; home != nil {
			scope = home
		}
		p.define(scope, symbol)
		return
	}
	event := sema.Event{Kind: sema.Lookup, At: n.Span, Scope: scope, Name: p.File.Source.Slice(n.Span), Symbol: symbol}
	verdicts := p.choices[n.End]
	if found != nil || len(verdicts) == 0 {
		event.Walked = p.walk(n, found, walked)
		p.emit(event)
	}
	if len(verdicts) > 1 || len(verdicts) == 1 && found == nil {
		event.Kind, event.Walked = sema.Overload, nil
		for _, verdict := range verdicts {
			event.Candidates = append(event.Candidates, sema.Candidate{Symbol: present.Symbol(verdict.Method), Verdict: verdict.Reason})
		}
		p.emit(event)
	}
}
