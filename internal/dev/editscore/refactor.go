package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A refactoring is applied at those of some places where an action with its title is offered.
type refactoring struct {
	name, title string
	places      func(*sema.Analysis, *sema.Node) []source.Span
}

// Each extraction follows its inverse, so that all but the conversions back meet mostly code that people wrote.
var refactorings = []refactoring{
	{"inline-variable", "Inline variable", named(func(a *sema.Analysis, o sema.Occurrence) bool {
		return o.Role == sema.Def && o.Symbol.Kind() == sema.Variable && uses(a, o.Symbol, 0) == 1 && uses(a, o.Symbol, sema.Written) == 0
	})},
	{"inline-method", "Inline this call", named(func(_ *sema.Analysis, o sema.Occurrence) bool { return o.Usage == sema.Called })},
	{"inline-own-method", "Inline this call", named(func(a *sema.Analysis, o sema.Occurrence) bool {
		return o.Usage == sema.Called && o.Symbol.Declaration().File == a.File
	})},
	{"move-parameter", "Move parameter", named(func(_ *sema.Analysis, o sema.Occurrence) bool { return isParameter(o) })},
	{"remove-parameter", "Remove parameter", named(func(_ *sema.Analysis, o sema.Occurrence) bool { return isParameter(o) })},
	{"to-var", "Replace the type with var", named(isVariable)},
	{"from-var", "Replace var with the type", named(isVariable)},
	{"to-lambda", "Replace with a lambda", closures},
	{"to-reference", "Replace with a method reference", closures},
	{"extract-variable", "Extract variable", expressions(isCompound)},
	{"extract-constant", "Extract constant", expressions(isConstant)},
	{"extract-parameter", "Extract parameter", expressions(isConstant)},
	{"extract-compound-parameter", "Extract parameter", expressions(isCompound)},
	{"extract-expression", "Extract method", expressions(isCompound)},
	{"extract-statements", "Extract method", statements},
}

func refactoringNames() (all []string) {
	for _, r := range refactorings {
		all = append(all, r.name)
	}
	return all
}

func isParameter(o sema.Occurrence) bool {
	return o.Role == sema.Def && o.Symbol.Kind() == sema.Parameter
}

func isVariable(_ *sema.Analysis, o sema.Occurrence) bool {
	return o.Role == sema.Def && o.Symbol.Kind() == sema.Variable
}

func isCompound(text string, e sema.Expression) bool {
	return e.Constant == "" && strings.ContainsAny(text, " .([")
}

func isConstant(_ string, e sema.Expression) bool { return e.Constant != "" }

func uses(a *sema.Analysis, s sema.Symbol, usage sema.Usage) (n int) {
	for _, o := range a.Occurrences {
		if o.Symbol == s && o.Role == sema.Ref && o.Usage&usage == usage && o.Usage&sema.InDoc == 0 {
			n++
		}
	}
	return n
}

func named(suits func(*sema.Analysis, sema.Occurrence) bool) func(*sema.Analysis, *sema.Node) []source.Span {
	return func(a *sema.Analysis, _ *sema.Node) (all []source.Span) {
		for _, o := range a.Occurrences {
			if suits(a, o) {
				all = append(all, source.Span{Start: o.Start, End: o.Start})
			}
		}
		return all
	}
}

func expressions(suits func(string, sema.Expression) bool) func(*sema.Analysis, *sema.Node) []source.Span {
	return func(a *sema.Analysis, _ *sema.Node) (all []source.Span) {
		for _, e := range a.Expressions {
			if suits(a.File.Slice(e.Span), e) {
				all = append(all, e.Span)
			}
		}
		return all
	}
}

func closures(a *sema.Analysis, _ *sema.Node) (all []source.Span) {
	for _, c := range a.Closures {
		all = append(all, source.Span{Start: c.Start, End: c.Start})
	}
	return all
}

// statements returns each run of one to three.
func statements(a *sema.Analysis, n *sema.Node) (all []source.Span) {
	for i, first := range n.Children {
		for _, last := range n.Children[i:min(i+3, len(n.Children))] {
			if first.Role == "statement" {
				all = append(all, source.Span{Start: first.Start, End: last.End})
			}
		}
		all = append(all, statements(a, first)...)
	}
	return all
}

// A spot is a place in the main sources. Its text, not its position, tells it from others, since edits move it.
type spot struct {
	path, text string
	span       source.Span
}

// A survey is the spots of a file, in one snapshot.
type survey struct {
	workspace *ambit.Workspace
	analysis  *sema.Analysis
	spots     []spot
}

func (l *library) spotsIn(ctx context.Context, w *ambit.Workspace, r refactoring, path string) (a *sema.Analysis, all []spot, err error) {
	if known := l.surveys[path]; known.workspace == w {
		return known.analysis, known.spots, nil
	}
	if a, err = w.Analyze(ctx, path, sema.WantOccurrences|sema.WantTypes); err != nil {
		return nil, nil, err
	}
	tree, _ := w.Language(path).Syntax(a.File, sema.Options{})
	seen := map[string]int{}
	for _, span := range r.places(a, tree) {
		line := a.File.LineSpan(a.File.Line(span.End))
		text := fmt.Sprint(a.File.Text[span.Start:line.End], span.End-span.Start)
		seen[text]++
		all = append(all, spot{path, fmt.Sprint(text, " ", seen[text]), span})
	}
	l.surveys[path] = survey{w, a, all}
	return a, all, nil
}

func (l *library) refactor(ctx context.Context, t *tally, name string) error {
	i := slices.IndexFunc(refactorings, func(r refactoring) bool { return r.name == name })
	if i < 0 {
		return fmt.Errorf("no job is called %s", name)
	}
	w, err := l.open(ctx)
	if err != nil {
		return err
	}
	l.surveys = map[string]survey{}
	var spots []spot
	for _, path := range w.Files() {
		if ambit.Holds(roots[0], path) {
			_, own, err := l.spotsIn(ctx, w, refactorings[i], path)
			if spots = append(spots, own...); err != nil {
				return err
			}
		}
	}
	l.random.Shuffle(len(spots), func(i, j int) { spots[i], spots[j] = spots[j], spots[i] })
	for ; len(spots) > 0 && t.places < *count; spots = spots[1:] {
		if w, err = l.refactorAt(ctx, w, t, refactorings[i], spots[0]); err != nil {
			return err
		}
	}
	return nil
}

// refactorAt returns the workspace as it is afterwards.
func (l *library) refactorAt(ctx context.Context, w *ambit.Workspace, t *tally, r refactoring, at spot) (*ambit.Workspace, error) {
	a, now, err := l.spotsIn(ctx, w, r, at.path)
	i := slices.IndexFunc(now, func(s spot) bool { return s.text == at.text })
	if err != nil || i < 0 {
		return w, err
	}
	program, _ := w.Program(at.path)
	actions, err := program.(sema.Actor).Actions(ctx, a, now[i].span, sema.ActionKinds{sema.Refactor})
	chosen := slices.IndexFunc(actions, func(a sema.Action) bool { return strings.HasPrefix(a.Title, r.title) })
	if err != nil || chosen < 0 {
		return w, err
	}
	t.places++
	first, _, _ := strings.Cut(at.text, "\n")
	what := fmt.Sprintf("%s at %s:%d `%.70s`", r.name, filepath.Base(at.path), a.File.Line(now[i].span.Start), first)
	change, err := edit.Refactor(ctx, w, actions[chosen])
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok {
		if refusal.Forced != nil {
			t.doubted++
		}
		if t.refused++; strings.Contains(err.Error(), "in this workspace") {
			t.outside++
		}
		fmt.Printf("REFUSED %s: %v\n", what, err)
		return w, nil
	}
	noted := func(words string) bool {
		return slices.ContainsFunc(change.Notes, func(n diag.Note) bool { return strings.Contains(n.Message, words) })
	}
	if noted("it is assumed") {
		t.assumed++
	}
	if noted(" becomes ") {
		t.widened++
	}
	if *dry && err == nil {
		t.applied++
		return w, nil
	}
	before := l.texts()
	if err = errors.Join(err, edit.Write(ctx, l.dir, change)); err == nil {
		err = l.judge(t, what, before)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", what, err)
	}
	saved := map[string]*source.File{}
	for _, f := range change.Files {
		saved[f.File.Path] = nil
	}
	clear(l.surveys)
	return w.With(ctx, saved)
}
