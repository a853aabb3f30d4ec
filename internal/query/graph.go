package query

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Index answers the questions that may need every file of a workspace. It analyses them once, when one first does.
// It is safe for concurrent use.
type Index struct {
	workspace *ambit.Workspace

	mu    sync.Mutex
	built *graph
}

// NewIndex does no work yet.
func NewIndex(w *ambit.Workspace) *Index { return &Index{workspace: w} }

// A graph has a node for each type, field and function, and an edge for each use of one in the code of another.
type graph struct {
	nodes map[sema.Key]*node
	// declared are the nodes of the workspace's own declarations, in the order of their files.
	declared []*node
	// unknown holds the uses whose meaning is not known, by spelling.
	unknown  map[string][]*use
	closures []Closure
	// err tells which files are left out.
	err error
}

type node struct {
	sema.Symbol
	// program is nil for a symbol that the workspace does not declare.
	program sema.Program
	// uses are those of the symbol, and body those in its code. unknown are the names there that could not be bound.
	uses, body, unknown []*use
	// above are a type's direct supertypes, or the methods that a method overrides. below is the inverse.
	above, below []*node
	members      []*node
	// holder is the declaration whose code creates an anonymous class, for that class and its members.
	holder *node
}

type use struct {
	from, to *node
	file     *source.File
	sema.Occurrence
}

func (u *use) location() source.Location { return source.Location{File: u.file, Span: u.Span} }

func (x *Index) graph(ctx context.Context) (*graph, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.built != nil {
		return x.built, nil
	}
	g := &graph{nodes: map[sema.Key]*node{}, unknown: map[string][]*use{}}
	var failures []error
	for _, program := range x.workspace.Programs() {
		digest := func(a *sema.Analysis) *fileGraph { return newFileGraph(a, program) }
		for file, err := range ambit.Map(ctx, x.workspace, program.Files(), sema.WantOccurrences, digest) {
			if failures = append(failures, err); err == nil {
				g.merge(file)
			}
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	g.err, x.built = errors.Join(failures...), g
	return g, nil
}

// A fileGraph is one file's share, which a worker makes. Its nodes are its own, and have no edges yet.
type fileGraph struct {
	program  sema.Program
	nodes    map[sema.Symbol]*node
	keys     map[*node]sema.Key
	declared []*node
	uses     []use
	// links lead from a subtype or an overrider upward, and members from an owner to a member.
	links, members [][2]*node
	closures       []Closure
}

func newFileGraph(a *sema.Analysis, program sema.Program) *fileGraph {
	f := &fileGraph{program: program, nodes: map[sema.Symbol]*node{}, keys: map[*node]sema.Key{}}
	nesting := a.Nesting()
	around := func(p source.Pos) sema.Symbol { return orTopLevel(nesting.Enclosing(p), a.File) }
	for _, o := range a.Occurrences {
		switch {
		case !isNode(o.Symbol) || o.Usage&(sema.InDoc|sema.InImport) != 0:
		case o.Role == sema.Ref:
			f.uses = append(f.uses, use{from: f.node(around(o.Start)), to: f.node(o.Symbol), file: a.File, Occurrence: o})
		default:
			n := f.declare(o.Symbol)
			if owner := o.Symbol.Owner(); owner != nil && IsType(owner) && owner.Name() == "" {
				n.holder = f.node(around(owner.Declaration().Start))
				f.declare(owner).holder = n.holder
			}
		}
	}
	for _, span := range a.Unknown {
		if from := nesting.Enclosing(span.Start); from != nil {
			f.uses = append(f.uses, use{from: f.node(from), file: a.File, Occurrence: sema.Occurrence{Span: span}})
		}
	}
	for _, c := range a.Closures {
		f.closures = append(f.closures, Closure{Closure: c, File: a.File, Enclosing: around(c.Start)})
	}
	return f
}

func isNode(s sema.Symbol) bool {
	return IsType(s) || IsCallable(s) || s.Kind().Group() == sema.Field.Group() || s.Kind() == sema.Variable && s.Traits()&sema.Local == 0
}

func (f *fileGraph) node(s sema.Symbol) *node {
	n := f.nodes[s]
	if n == nil {
		n = &node{Symbol: s}
		f.nodes[s], f.keys[n] = n, sema.KeyOf(s)
	}
	return n
}

// declare takes in a declaration and, for a type, its members, since some are implicit and have no occurrence.
func (f *fileGraph) declare(s sema.Symbol) *node {
	n := f.node(s)
	if n.program != nil {
		return n
	}
	n.program, f.declared = f.program, append(f.declared, n)
	for _, super := range s.Supers() {
		f.links = append(f.links, [2]*node{n, f.node(super)})
	}
	if !IsType(s) {
		return n
	}
	for _, member := range s.Members() {
		f.members = append(f.members, [2]*node{n, f.declare(member)})
	}
	if inheritor, ok := f.program.(sema.Inheritor); ok {
		for _, pair := range inheritor.InheritedOverrides(s) {
			f.links = append(f.links, [2]*node{f.node(pair.Method), f.node(pair.Overridden)})
		}
	}
	return n
}

func (g *graph) merge(f *fileGraph) {
	merged := make(map[*node]*node, len(f.keys))
	for n, key := range f.keys {
		if g.nodes[key] == nil {
			g.nodes[key] = &node{Symbol: n.Symbol}
		}
		merged[n] = g.nodes[key]
	}
	for _, own := range f.declared {
		n := merged[own]
		n.Symbol, n.program, n.holder = own.Symbol, own.program, merged[own.holder]
		g.declared = append(g.declared, n)
	}
	for _, link := range f.links {
		if below, above := merged[link[0]], merged[link[1]]; !slices.Contains(below.above, above) {
			below.above, above.below = append(below.above, above), append(above.below, below)
		}
	}
	for _, pair := range f.members {
		merged[pair[0]].members = append(merged[pair[0]].members, merged[pair[1]])
	}
	for i := range f.uses {
		u := &f.uses[i]
		if u.from, u.to = merged[u.from], merged[u.to]; u.to == nil {
			name := u.file.Slice(u.Span)
			g.unknown[name], u.from.unknown = append(g.unknown[name], u), append(u.from.unknown, u)
		} else {
			u.to.uses, u.from.body = append(u.to.uses, u), append(u.from.body, u)
		}
	}
	g.closures = append(g.closures, f.closures...)
}

// node returns one without edges for a symbol that no file mentions.
func (g *graph) node(s sema.Symbol) *node {
	if n := g.nodes[sema.KeyOf(s)]; n != nil {
		return n
	}
	n := &node{Symbol: s}
	for _, super := range s.Supers() {
		if above := g.nodes[sema.KeyOf(super)]; above != nil {
			n.above = append(n.above, above)
		}
	}
	return n
}

// dispatchedTo returns the calls of a method that can run one of its overriders.
func (n *node) dispatchedTo(overrider *node) (calls []*use) {
	for _, u := range n.uses {
		if u.MayDispatchTo(overrider.Symbol) {
			calls = append(calls, u)
		}
	}
	return calls
}
