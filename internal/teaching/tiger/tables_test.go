package tiger_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/langtest"
	"github.com/ambit/ambit/internal/teaching/tiger"
	"github.com/ambit/ambit/sema"
)

// A generator writes programs that parse. It draws names from a small pool, so they hide and clash a great deal.
type generator struct {
	*rand.Rand
	pool int
}

func randomProgram(seed uint64) string {
	g := generator{rand.New(rand.NewPCG(seed, 0)), 2 + int(seed%40)}
	return g.let(3)
}

func (g generator) name() string { return fmt.Sprint("name", g.IntN(g.pool)) }

func (g generator) typeName() string { return []string{"int", "string", g.name(), g.name()}[g.IntN(4)] }

func (g generator) let(depth int) string {
	text := "let\n"
	for range g.IntN(5 * (depth + 1)) {
		switch name := g.name(); g.IntN(7) {
		case 0:
			text += fmt.Sprintf("type %s = %s\n", name, g.typeName())
		case 1:
			text += fmt.Sprintf("type %s = {%s: %s}\n", name, g.name(), g.typeName())
		case 2:
			text += fmt.Sprintf("type %s = array of %s\n", name, g.typeName())
		case 3, 4:
			text += fmt.Sprintf("function %s(%s: %s): int = %s\n", name, g.name(), g.typeName(), g.expr(depth-1))
		default:
			text += fmt.Sprintf("var %s := %s\n", name, g.expr(depth-1))
		}
	}
	return text + "in " + g.expr(depth-1) + " end"
}

func (g generator) expr(depth int) string {
	if depth < 0 {
		return []string{"1", g.name(), g.name() + "." + g.name()}[g.IntN(3)]
	}
	switch inner := g.expr(depth - 1); g.IntN(6) {
	case 0:
		return fmt.Sprintf("%s(%s)", g.name(), inner)
	case 1:
		return fmt.Sprintf("%s{%s = %s}", g.name(), g.name(), inner)
	case 2:
		return fmt.Sprintf("(for %s := 1 to %s do %s := %s; %s)", g.name(), g.name(), g.name(), inner, g.name())
	case 3:
		return fmt.Sprintf("(%s + %s)", inner, g.name())
	}
	return g.let(depth)
}

func trace(t *testing.T, table, text string) *sema.Analysis {
	return langtest.Open(t, tiger.Language{}, sema.Options{Table: table}, text).Analyze(sema.WantTrace)
}

// result is all of an analysis but the insides of the table.
func result(a *sema.Analysis) (lines []string) {
	identify := func(s sema.Symbol) string {
		if s == nil {
			return ""
		}
		return s.ID() + " " + s.Signature()
	}
	for _, d := range a.Diagnostics {
		lines = append(lines, fmt.Sprint(d.Span, d.Message, len(d.Notes), d.Fixes))
	}
	for _, o := range a.Occurrences {
		lines = append(lines, fmt.Sprint(o.Span, o.Role, identify(o.Symbol)))
	}
	for _, e := range a.Trace {
		lines = append(lines, fmt.Sprint(e.Kind, e.At, identify(e.Symbol), identify(e.Shadows), len(e.Walked)))
	}
	return lines
}

func TestTablesAgree(t *testing.T) {
	for seed := range uint64(60) {
		text := randomProgram(seed)
		undo := trace(t, "undo", text)
		langtest.Consistent(t, undo)
		if len(undo.Diagnostics) > 0 && undo.Diagnostics[0].Code == "syntax" {
			t.Fatalf("seed %d does not parse", seed)
		}
		for _, table := range tables[1:] {
			if !slices.Equal(result(trace(t, table, text)), result(undo)) {
				t.Fatalf("seed %d: %s and undo differ on\n%s", seed, table, text)
			}
		}
	}
}

// A replica rebuilds one table from the trace alone, as a picture of it must.
type replica struct {
	stack  []sema.Symbol
	chains map[int][]int
	nodes  map[int]sema.TableNode
	root   int
	base   map[string]sema.Symbol
	// opened holds the height or the root at the start of each open scope.
	opened []int
}

// visible returns what the replica would answer for a name, by a search of all of it.
func (r *replica) visible(trace []sema.Event, name string) sema.Symbol {
	for _, chain := range r.chains {
		for _, entry := range chain {
			if r.stack[entry-1].Name() == name {
				return r.stack[entry-1]
			}
		}
	}
	for pending := []int{r.root}; len(pending) > 0; pending = append(pending[1:], r.nodes[pending[0]].Links...) {
		if n := r.nodes[pending[0]]; n.Name == name {
			return trace[n.Defined-1].Symbol
		}
	}
	return r.base[name]
}

func (r *replica) apply(trace []sema.Event, e sema.Event, step sema.TableStep) (ok bool) {
	ok = e.Kind != sema.Define || r.visible(trace, e.Name) == e.Shadows
	switch state := step.Height + step.Root; e.Kind {
	case sema.OpenScope:
		r.opened = append(r.opened, state)
	case sema.CloseScope:
		ok, r.opened = r.opened[len(r.opened)-1] == state, r.opened[:len(r.opened)-1]
	case sema.Define:
		r.stack = append(r.stack, e.Symbol)
	}
	r.stack, r.root = r.stack[:step.Height], step.Root
	for _, chain := range step.Chains {
		r.chains[chain.Bucket] = chain.Entries
	}
	for _, n := range step.Nodes {
		_, known := r.nodes[n.ID]
		isCopy := n.Name != "" && trace[n.Defined-1].Symbol != e.Symbol
		ok = ok && !known && (!isCopy || r.nodes[n.Copies].Defined == n.Defined)
		r.nodes[n.ID] = n
	}
	entry := func(n int) sema.Symbol {
		if n == 0 {
			return nil
		}
		return r.stack[n-1]
	}
	if step.Kind == "undo" {
		ok = ok && entry(step.Entry) == e.Symbol && entry(step.Hides) == e.Shadows && step.Markers == len(r.opened)
	} else if e.Kind == sema.Lookup {
		path := append([]int{0}, step.Visited...)
		ok = ok && (len(path) == 1 || path[1] == r.root) && (r.nodes[path[len(path)-1]].Name == e.Name) != step.Base
	}
	return ok && (e.Name == "" || r.visible(trace, e.Name) == e.Symbol)
}

func TestTraceRebuildsTheTables(t *testing.T) {
	for _, table := range tables {
		shown := 0
		for seed := range uint64(20) {
			events := trace(t, table, randomProgram(seed*3)).Trace
			replicas := map[string]*replica{}
			for _, name := range strings.Fields("types values") {
				replicas[name] = &replica{chains: map[int][]int{}, nodes: map[int]sema.TableNode{}, base: map[string]sema.Symbol{}}
			}
			for i, e := range events {
				if e.Kind == sema.Define && e.Tables == nil && e.Scope.Kind == "base" {
					replicas[map[bool]string{true: "types", false: "values"}[e.Symbol.Kind() == sema.Type]].base[e.Name] = e.Symbol
				}
				for _, step := range e.Tables {
					if step.Kind != table || !replicas[step.Table].apply(events, e, step) {
						t.Fatalf("%s, seed %d: event %d (%s %s) does not fit: %+v", table, seed*3, i+1, e.Kind, e.Name, step)
					}
				}
			}
			shown += len(replicas["values"].chains) + len(replicas["values"].nodes)
		}
		if shown == 0 {
			t.Fatalf("%s: the trace shows no table", table)
		}
	}
}

func TestPlainTreeRefusesToBecomeALongList(t *testing.T) {
	text := "let\n"
	for i := range 20_000 {
		text += fmt.Sprintf("var v%05d := 0\n", i)
	}
	found := langtest.Open(t, tiger.Language{}, sema.Options{Table: "bst"}, text+"in 0 end").Analyze(0).Diagnostics
	if len(found) != 1 || found[0].Code != "limit.tree" {
		t.Errorf("the errors are %v", found)
	}
}

func TestTraceOfARepeatedNameStaysLinear(t *testing.T) {
	const definitions = 5000
	reported := 0
	for _, e := range trace(t, "undo", "let "+strings.Repeat("var x := 0 ", definitions)+"in x end").Trace {
		for _, step := range e.Tables {
			for _, chain := range step.Chains {
				reported += len(chain.Entries)
			}
		}
	}
	if reported < definitions || reported > 110*definitions {
		t.Errorf("the chains have %d entries in all", reported)
	}
}
