package java

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/assume"
	"github.com/ambit/ambit/internal/java/check/attr"
	"github.com/ambit/ambit/internal/java/check/lint"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/present/trace"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A bench is the memory that a worker uses from file to file.
type bench struct {
	checker *attr.Checker
	// info is nil if a symbol has escaped from the last one.
	info *info.Info
}

// benches are not put back after a panic, which may leave them in any state.
var benches = sync.Pool{New: func() any { return &bench{checker: attr.NewChecker()} }}

func (b *bench) takeInfo(u *types.Universe, tree *syntax.File) (in *info.Info) {
	if in, b.info = b.info, nil; in == nil {
		return info.New(u, tree)
	}
	in.Reset(u, tree)
	return in
}

// open returns a file's outline, and the compilation that it is a part of.
func (p *program) open(ctx context.Context, path string) (*compilation, *syntax.File, error) {
	m, file, err := p.locate(path)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, nil, err
	}
	return m.open(file)
}

func (m *module) open(file *sourceFile) (*compilation, *syntax.File, error) {
	tree, err := file.outline()
	if err != nil {
		return nil, nil, err
	}
	c, err := m.compilation()
	return c, tree, err
}

func (p *program) Outline(ctx context.Context, path string) ([]sema.Symbol, error) {
	classes, err := p.classesOf(ctx, path)
	return present.Symbols(classes), err
}

func (p *program) classesOf(ctx context.Context, path string) ([]*types.Class, error) {
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	return c.table.File(tree).Classes, nil
}

func (p *program) Analyze(ctx context.Context, path string, want sema.Want) (*sema.Analysis, error) {
	if want&sema.WantAlone == 0 {
		p.thorough.Store(true)
	}
	m, file, err := p.locate(path)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	b := benches.Get().(*bench) // before anything that can block, and so move this goroutine away from its last one
	c, tree, err := m.open(file)
	if err == nil && want&sema.WantTrace != 0 {
		// A trace shows classes being completed, so it starts with none.
		c, err = m.compile()
	}
	if err != nil {
		return nil, err
	}
	if p.worksAhead {
		c.completeAhead(m)
	}
	in := b.takeInfo(c.universe, tree)
	warnings := m.warnings(want)
	if want&sema.WantTypes != 0 || warnings.NeedsTypes() {
		in.WantTypes()
	}
	in.ForgoScopes()
	var recorder *trace.Recorder
	if want&sema.WantTrace != 0 {
		recorder = trace.Record(in)
		recorder.EnterAndComplete(func() { c.table.File(tree) })
	}
	view := c.attributeOn(b, attr.Options{}, in, nil)
	if recorder != nil {
		recorder.Stop()
	}
	check(in, warnings)

	analysis := &sema.Analysis{File: tree.Source, Diagnostics: in.Findings(), Unknown: unknownNames(in), Assumed: in.Assumed}
	if want&^sema.WantAlone != 0 || len(analysis.Diagnostics) > 0 || len(m.staleClasses()) > 0 {
		analysis.File = tree.Text()
	}
	if err := file.verify(); err != nil {
		return nil, err
	}
	diag.Sort(analysis.Diagnostics)
	if want&(sema.WantOccurrences|sema.WantTrace) != 0 {
		analysis.Occurrences, analysis.Closures = view.Occurrences(), view.Closures()
	}
	if want&sema.WantTypes != 0 {
		analysis.Expressions = view.Expressions()
	}
	if want&(sema.WantScopes|sema.WantTrace) != 0 {
		analysis.Scope = view.Scopes()
	}
	if recorder != nil {
		analysis.Trace = recorder.Events(view, analysis.Scope)
	}
	if want&^sema.WantAlone == 0 {
		b.info = in
	}
	benches.Put(b)
	return analysis, p.settleDoubt(ctx, m, path, analysis)
}

// Typed runs every phase on a file, and returns all that they record.
func (p *program) Typed(ctx context.Context, path string) (*present.View, error) {
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	in := info.New(c.universe, tree)
	in.WantTypes()
	view := c.attribute(in, nil)
	check(in, lint.Settings{})
	return view, nil
}

// Types implements sema.Typer.
func (p *program) Types(ctx context.Context, path string) (map[source.Span]string, error) {
	view, err := p.Typed(ctx, path)
	if err != nil {
		return nil, err
	}
	shown := map[source.Span]string{}
	for _, e := range view.Expressions() {
		if e.Type != nil {
			shown[e.Span] = e.Type.String()
		}
	}
	return shown, nil
}

// attribute binds the names in the parts of a file that are covered, which for nil are all.
func (c *compilation) attribute(in *info.Info, covers func(source.Span) bool) *present.View {
	return c.attributeWith(attr.Options{}, in, covers)
}

func (c *compilation) attributeWith(options attr.Options, in *info.Info, covers func(source.Span) bool) *present.View {
	b := benches.Get().(*bench)
	view := c.attributeOn(b, options, in, covers)
	benches.Put(b)
	return view
}

func (c *compilation) attributeOn(b *bench, options attr.Options, in *info.Info, covers func(source.Span) bool) *present.View {
	if covers == nil {
		covers = func(source.Span) bool { return true }
	} else {
		options.Parts = func(n syntax.Node) bool {
			// An enum constant calls a constructor, and may extend its class, without naming either.
			_, isConstant := n.(*syntax.EnumConstant)
			doc := syntax.DocSpan(n)
			return isConstant || covers(n.Span()) || doc.End > doc.Start && covers(doc)
		}
	}
	b.checker.Check(c.table, in, options)
	assume.Spread(in)
	return &present.View{
		Info: in, Covers: covers,
		HasModule: func(name string) bool { return c.graph.Find(name) != nil },
		FindType: func(inside *types.Class, name names.Name) types.Symbol {
			if inside == nil {
				return c.table.File(in.File).Env.FindType(name)
			}
			return c.table.EnvOf(inside).FindType(name)
		},
	}
}

func (p *program) AnalyzeAt(ctx context.Context, path string, at source.Pos) (*sema.Analysis, error) {
	return p.analyzePart(ctx, path, sema.WantOccurrences, attr.Options{}, func(_ *source.File, part source.Span) bool { return part.Contains(at) })
}

func (p *program) AnalyzeMentions(ctx context.Context, path string, s sema.Symbol) (*sema.Analysis, error) {
	words, implies, anyConstructor := searchWords(s), impliedBy(s), mayBeImplicitSuper(s)
	if s.Kind() == sema.Constructor {
		words = append(words, "this", "super")
	}
	return p.analyzePart(ctx, path, sema.WantOccurrences, attr.Options{Statements: true}, func(file *source.File, part source.Span) bool {
		text := file.Slice(part)
		return anyConstructor || mentionsAny(text, words) || implies != nil && implies(text)
	})
}

func (p *program) AnalyzeSubtypes(ctx context.Context, path string, s sema.Symbol) (*sema.Analysis, error) {
	_, file, err := p.locate(path)
	if err != nil {
		return nil, err
	}
	likely := true
	if file.glance(func(text string) { likely = extends(text, s.Name()) }); !likely {
		return &sema.Analysis{}, nil
	}
	return p.analyzePart(ctx, path, sema.WantScopes, attr.Options{}, func(file *source.File, part source.Span) bool { return extends(file.Slice(part), s.Name()) })
}

// A selection picks parts of a file.
type selection func(*source.File, source.Span) bool

// analyzePart binds the names in the imports, members and doc comments that are picked, and checks nothing.
func (p *program) analyzePart(ctx context.Context, path string, want sema.Want, options attr.Options, picks selection) (*sema.Analysis, error) {
	c, tree, err := p.open(ctx, path)
	if err != nil {
		return nil, err
	}
	in, text := info.New(c.universe, tree), tree.Text()
	in.ForgoScopes()
	view := c.attributeWith(options, in, func(part source.Span) bool { return picks(text, part) })
	_, file, _ := p.locate(path)
	if err := file.verify(); err != nil {
		return nil, err
	}
	if want == sema.WantScopes {
		return &sema.Analysis{File: text, Scope: view.Scopes()}, nil
	}
	return &sema.Analysis{File: text, Unknown: unknownNames(in), Assumed: in.Assumed, Occurrences: view.Occurrences(), Closures: view.Closures()}, nil
}

func unknownNames(in *info.Info) []source.Span {
	slices.SortFunc(in.Unknown, func(a, b source.Span) int { return cmp.Compare(a.Start, b.Start) })
	return slices.Compact(in.Unknown)
}
