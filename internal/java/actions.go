package java

import (
	"context"
	"sync"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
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
	attributed := func(covers func(source.Span) bool) *info.Info {
		in := info.New(c.universe, tree)
		c.attribute(in, covers)
		return in
	}
	s := &compose.Selection{Span: span, Analysis: analysis, Wanted: wanted, Whole: sync.OnceValue(func() *info.Info { return attributed(nil) })}
	s.Place = compose.NewPlace(attributed(s.Touches), c.table, span.Start)
	var actions []sema.Action
	for _, name := range analysis.Unknown {
		if s.Touches(name) {
			for _, fix := range assist.NewPlace(s.Info, c.table, name.Start).Imports() {
				actions = append(actions, s.Offer(sema.QuickFix, fix.Title, func(d *compose.Draft) { d.Splice(fix.Edits[0].Span, fix.Edits[0].Text) }))
			}
		}
	}
	return actions, nil
}
