package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Calls are those between a function and one other, which is a caller or a callee.
type Calls struct {
	// Symbol is the other function. A caller may also be a field or a class, for the calls in its initializers.
	Symbol sema.Symbol
	// Sites are the called names, in the caller's file.
	Sites []source.Location
	// Through is the overridden method that the calls name, or nil if any of them names the callee itself.
	Through sema.Symbol
	// Next are the calls one step further. Repeated tells that they are at another place of the tree instead.
	Next     []*Calls
	Repeated bool
}

// CallTree is the answer about a function's callers or callees.
type CallTree struct {
	// Root has only its Symbol and Next.
	Root *Calls
	// Inward is set for callers.
	Inward bool
	Doubts
}

// A callList gathers calls by the function at their other end.
type callList struct {
	calls   []*Calls
	index   map[sema.Key]*Calls
	unknown []source.Location
}

func (l *callList) add(other sema.Symbol, at source.Location, through sema.Symbol) {
	key := sema.KeyOf(other)
	calls := l.index[key]
	if calls == nil {
		if l.index == nil {
			l.index = map[sema.Key]*Calls{}
		}
		calls = &Calls{Symbol: other, Through: through}
		l.index[key], l.calls = calls, append(l.calls, calls)
	}
	if calls.Sites = append(calls.Sites, at); through == nil {
		calls.Through = nil
	}
}

func byPlace(a, b source.Location) int {
	return cmp.Or(cmp.Compare(a.File.Path, b.File.Path), cmp.Compare(a.Start, b.Start))
}

func sortedPlaces(places []source.Location) []source.Location {
	slices.SortFunc(places, byPlace)
	return slices.CompactFunc(places, func(a, b source.Location) bool { return byPlace(a, b) == 0 })
}

func (l *callList) sorted() []*Calls {
	for _, calls := range l.calls {
		calls.Sites = sortedPlaces(calls.Sites)
	}
	slices.SortStableFunc(l.calls, func(a, b *Calls) int { return byPlace(a.Sites[0], b.Sites[0]) })
	return l.calls
}

// grow builds the tree level by level, so that each function is followed once, where it is nearest to the root.
func (t *CallTree) grow(ctx context.Context, depth int, step func(of sema.Symbol, levelSize int) (*callList, error)) (err error) {
	seen := map[sema.Key]*Calls{sema.KeyOf(t.Root.Symbol): t.Root}
	var repeats []*Calls
	for level, reached := []*Calls{t.Root}, 0; len(level) > 0 && ctx.Err() == nil && (depth == 0 || reached < depth); reached++ {
		var next []*Calls
		for _, parent := range level {
			list, stepErr := step(parent.Symbol, len(level))
			parent.Next, t.Unknown, err = list.sorted(), append(t.Unknown, list.unknown...), cmp.Or(err, stepErr)
			for _, calls := range parent.Next {
				if key := sema.KeyOf(calls.Symbol); seen[key] == nil {
					seen[key], next = calls, append(next, calls)
				} else {
					repeats = append(repeats, calls)
				}
			}
		}
		level = next
	}
	for _, calls := range repeats {
		calls.Repeated = len(seen[sema.KeyOf(calls.Symbol)].Next) > 0
	}
	t.Unknown = sortedPlaces(t.Unknown)
	return cmp.Or(ctx.Err(), err)
}

// functionsOf returns what is called when a symbol is: a class's constructors, or a record component's accessor.
func functionsOf(s sema.Symbol) []sema.Symbol {
	switch {
	case IsCallable(s):
		return []sema.Symbol{s}
	case IsType(s):
		return slices.DeleteFunc(slices.Clone(s.Members()), func(member sema.Symbol) bool { return member.Kind() != sema.Constructor })
	case s.Kind() == sema.RecordComponent:
		return slices.DeleteFunc(slices.Clone(s.Owner().Members()), func(member sema.Symbol) bool {
			return member.Kind() != sema.Method || member.Name() != s.Name() || member.Traits()&sema.Implicit == 0
		})
	}
	return nil
}

// maxSearches is how many functions are searched for by name. Each search reads every file, so past a few it is
// cheaper to analyse them all.
const maxSearches = 16

// Callers returns the tree of the calls that can run a function, those of the methods that it overrides included.
// The depth 0 is no limit.
func (x *Index) Callers(ctx context.Context, target ambit.Target, depth int) (CallTree, error) {
	tree := CallTree{Root: &Calls{Symbol: target.Symbol}, Inward: true}
	if len(functionsOf(target.Symbol)) == 0 {
		return tree, wrongKind(target, "cannot be called; ask for its references")
	}
	searches := 0
	err := tree.grow(ctx, depth, func(of sema.Symbol, levelSize int) (list *callList, err error) {
		list = new(callList)
		for _, function := range functionsOf(of) {
			if searches++; searches+levelSize > maxSearches {
				searches, err = maxSearches, cmp.Or(err, x.callersInGraph(ctx, function, list))
			} else {
				err = cmp.Or(err, x.callersByName(ctx, ambit.Target{Symbol: function, Program: target.Program}, list))
			}
		}
		return list, err
	})
	foreign, foreignErr := foreignMentions(ctx, target)
	tree.Foreign = foreign
	return tree, cmp.Or(err, foreignErr)
}

func foreignMentions(ctx context.Context, target ambit.Target) ([]source.Location, error) {
	if polyglot, ok := target.Program.(sema.Polyglot); ok {
		return polyglot.ForeignMentions(ctx, target.Symbol)
	}
	return nil, nil
}

func (x *Index) callersByName(ctx context.Context, target ambit.Target, list *callList) error {
	references, err := x.workspace.References(ctx, target, ambit.Exact)
	for _, r := range references.Found {
		if r.Usage&sema.Called != 0 {
			list.add(orTopLevel(r.Enclosing, r.File), source.Location{File: r.File, Span: r.Span}, nil)
		}
	}
	for _, r := range references.Indirect {
		list.add(orTopLevel(r.Enclosing, r.File), source.Location{File: r.File, Span: r.Span}, r.Symbol)
	}
	list.unknown = append(list.unknown, references.Unknown...)
	return err
}

func (x *Index) callersInGraph(ctx context.Context, function sema.Symbol, list *callList) error {
	g, err := x.graph(ctx)
	if err != nil {
		return err
	}
	n := g.node(function)
	for _, u := range n.uses {
		if u.Usage&sema.Called != 0 {
			list.add(u.from.Symbol, u.location(), nil)
		}
	}
	for _, overridden := range n.above {
		for _, u := range overridden.dispatchedTo(n) {
			list.add(u.from.Symbol, u.location(), u.Symbol)
		}
	}
	for _, u := range g.unknown[function.Name()] {
		list.unknown = append(list.unknown, u.location())
	}
	return g.err
}

// Callees returns the tree of the functions that one can run, the overriders of those that it names included.
// The depth 0 is no limit.
func (x *Index) Callees(ctx context.Context, target ambit.Target, depth int) (CallTree, error) {
	tree := CallTree{Root: &Calls{Symbol: target.Symbol}}
	if !isNode(target) {
		return tree, wrongKind(target, "holds no code")
	}
	g, err := x.graph(ctx)
	if err != nil {
		return tree, err
	}
	err = tree.grow(ctx, depth, func(of sema.Symbol, _ int) (*callList, error) {
		list := new(callList)
		for _, code := range g.codeOf(of) {
			list.addCallees(code)
		}
		return list, g.err
	})
	return tree, err
}

// codeOf adds to a constructor the initializers that run with it.
func (g *graph) codeOf(s sema.Symbol) []*node {
	code := []*node{g.node(s)}
	if s.Kind() == sema.Constructor && s.Owner() != nil {
		class := g.node(s.Owner())
		code = append(code, class)
		for _, member := range class.members {
			if member.Kind() == sema.Field && member.Traits()&sema.Static == 0 {
				code = append(code, member)
			}
		}
	}
	return code
}

func (l *callList) addCallees(n *node) {
	for _, u := range n.body {
		if u.Usage&sema.Called == 0 || !IsCallable(u.to) {
			continue
		}
		l.add(u.to.Symbol, u.location(), nil)
		for _, overrider := range u.to.below {
			if overrider.program != nil && overrider.Traits()&sema.Abstract == 0 && u.MayDispatchTo(overrider.Symbol) {
				l.add(overrider.Symbol, u.location(), u.Symbol)
			}
		}
	}
	for _, u := range n.unknown {
		l.unknown = append(l.unknown, u.location())
	}
}

// CallsIn returns the calls that are written in a function, by callee. It reads only that function's file.
func CallsIn(ctx context.Context, w *ambit.Workspace, target ambit.Target) ([]*Calls, error) {
	d := target.Declaration()
	if d.File == nil {
		return nil, nil
	}
	a, err := w.Analyze(ctx, d.File.Path, sema.WantOccurrences)
	if err != nil {
		return nil, err
	}
	var list callList
	nesting := a.Nesting()
	for _, o := range a.Occurrences {
		if o.Usage&sema.Called != 0 && d.Extent.Encloses(o.Span) && IsCallable(o.Symbol) && sema.Same(orTopLevel(nesting.Enclosing(o.Start), a.File), target.Symbol) {
			list.add(o.Symbol, source.Location{File: a.File, Span: o.Span}, nil)
		}
	}
	return list.calls, nil
}
