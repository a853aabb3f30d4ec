package editor

import (
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Wanted is what an editor needs of an open file's analysis.
const Wanted = sema.WantOccurrences | sema.WantHints

// Actions returns the changes on offer for a selection: the fixes of the diagnostics that it touches, and then those
// of the file's language.
func Actions(ctx context.Context, w *ambit.Workspace, analysis *sema.Analysis, selection source.Span, wanted sema.ActionKinds) ([]sema.Action, error) {
	var actions []sema.Action
	for _, d := range sema.Near(analysis.File, selection, analysis.Diagnostics, func(d diag.Diagnostic) source.Span { return d.Span }) {
		for _, fix := range d.Fixes {
			change := sema.Change{Files: []sema.FileChange{{File: analysis.File, Edits: fix.Edits}}}
			actions = append(actions, sema.Action{
				Kind: sema.QuickFix, Title: fix.Title, Cures: &d, Preferred: len(d.Fixes) == 1,
				Plan: func(context.Context) (sema.Change, error) { return change, nil },
			})
		}
	}
	program, err := w.Program(analysis.File.Path)
	if actor, ok := program.(sema.Actor); ok {
		var own []sema.Action
		own, err = actor.Actions(ctx, analysis, selection, wanted)
		actions = append(actions, own...)
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(actions, func(a sema.Action) bool {
		key := [2]string{string(a.Kind), a.Title}
		repeated := seen[key]
		seen[key] = true
		return repeated || !wanted.Wants(a.Kind)
	}), err
}
