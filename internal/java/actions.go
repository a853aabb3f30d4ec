package java

import (
	"context"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/ide/fixes"
	"github.com/ambit/ambit/internal/java/ide/generate"
	"github.com/ambit/ambit/internal/java/ide/refactor"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var _ sema.Actor = (*program)(nil)

func (p *program) Actions(ctx context.Context, analysis *sema.Analysis, span source.Span, wanted sema.ActionKinds) ([]sema.Action, error) {
	c, tree, err := p.open(ctx, analysis.File.Path)
	if err != nil {
		return nil, err
	}
	s := &compose.Selection{Span: span, Analysis: analysis, Wanted: wanted, Whole: sync.OnceValue(func() *info.Info { return c.attributed(tree, nil) })}
	lines := &compose.Selection{Span: sema.Lines(tree.Source, span)}
	s.Place = compose.NewPlace(c.attributed(tree, lines.Touches), c.table, span.Start)
	actions := fixes.For(ctx, s, p, p.surroundings(c, tree.Source.Path), func(ctx context.Context, change sema.Change) (int, error) {
		return p.problemsAfter(ctx, change, tree.Source.Path)
	})
	if wanted.Wants(sema.Generate) {
		actions = append(actions, generate.For(s)...)
	}
	return append(actions, refactor.Actions(ctx, p, s)...), nil
}

// problemsAfter counts the errors and unknown names that a file would have after some edits.
func (p *program) problemsAfter(ctx context.Context, change sema.Change, path string) (int, error) {
	texts := map[string]*source.File{}
	for _, file := range change.Files {
		texts[file.File.Path] = file.After()
	}
	after, err := p.With(ctx, texts)
	if err != nil {
		return 0, err
	}
	analysis, err := after.Analyze(ctx, path, 0)
	if err != nil {
		return 0, err
	}
	count := len(analysis.Unknown)
	for _, d := range analysis.Diagnostics {
		if d.Severity == diag.Error {
			count++
		}
	}
	return count, nil
}
