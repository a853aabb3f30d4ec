// Package fixes offers quick fixes for Java. Each starts from an error or an unknown name, and reads the tree there.
package fixes

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/ide/refactor"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A Trial counts the errors and unknown names that the selection's file would have after a change.
type Trial func(context.Context, sema.Change) (int, error)

// maxTrials is the most forms of one fix that are tried.
const maxTrials = 12

type fixer struct {
	*compose.Selection
	program refactor.Program
	project assist.Project
	try     Trial
	// listing ends with the request for the list, before any plan is made.
	listing context.Context
	// cures is the diagnostic that is being fixed, or nil.
	cures   *diag.Diagnostic
	actions []sema.Action
}

// For returns the fixes for a selection.
func For(ctx context.Context, s *compose.Selection, program refactor.Program, project assist.Project, try Trial) []sema.Action {
	f := &fixer{Selection: s, program: program, project: project, try: try, listing: ctx}
	if s.Wanted.Wants(sema.QuickFix) {
		f.quickFixes()
	}
	if s.Wanted.Wants(sema.AddImports) && f.mayLackImports(1) {
		f.actions = append(f.actions, f.importAction(sema.AddImports, "Add missing imports"))
	}
	if s.Wanted.Wants(sema.OrganizeImports) {
		f.actions = append(f.actions, f.importAction(sema.OrganizeImports, "Organize imports"))
	}
	return f.actions
}

func (f *fixer) quickFixes() {
	diagnostics := f.Analysis.Diagnostics
	for _, name := range sema.Near(f.File.Source, f.Span, f.Analysis.Unknown, func(name source.Span) source.Span { return name }) {
		f.cures = nil
		if i := slices.IndexFunc(diagnostics, func(d diag.Diagnostic) bool { return d.Contains(name.End) }); i >= 0 {
			f.cures = &diagnostics[i]
		}
		f.unknown(f.at(name.Start))
	}
	for _, d := range sema.Near(f.File.Source, f.Span, diagnostics, func(d diag.Diagnostic) source.Span { return d.Span }) {
		f.cures = &d
		f.diagnostic(f.at(f.cures.Start))
	}
	f.cures = nil
	f.moreCases()
	f.packageLine()
}

func (f *fixer) diagnostic(p *assist.Place) {
	switch code := f.cures.Code; {
	case code == "does.not.override.abstract":
		f.implement(p)
	case strings.HasPrefix(code, "unreported.exception"):
		f.unreported(p)
	case strings.HasPrefix(code, "not.exhaustive"):
		f.addCases(p, compose.Innermost[*syntax.Switch](p.Place), true)
	case f.cures.Tags&diag.Unused != 0 && len(f.cures.Fixes) == 0:
		f.removeUnused(p)
	case code == "report.access":
		if name, ok := p.Around(0).(*syntax.Ident); ok && useOf(p) == name && !p.IsType(name) {
			f.createField(p, name, nil)
		}
	case code == "prob.found.req" || strings.HasPrefix(code, "cant.apply"):
		f.mismatch(p)
		f.inapplicable(p)
	}
}

func (f *fixer) at(pos source.Pos) *assist.Place {
	return &assist.Place{Place: compose.NewPlace(f.Info, f.Table, pos), Project: f.project}
}

// inWhole is at, with all of the file attributed. It is for a plan, not for a list.
func (f *fixer) inWhole(pos source.Pos) *assist.Place {
	return &assist.Place{Place: compose.NewPlace(f.Whole(), f.Table, pos), Project: f.project}
}

// offer adds a fix that edits the selection's file.
func (f *fixer) offer(title string, write func(*compose.Draft)) {
	f.add(compose.Offer(f.File, sema.QuickFix, title, write))
}

func (f *fixer) add(action sema.Action) {
	action.Kind, action.Cures = sema.QuickFix, f.cures
	f.actions = append(f.actions, action)
}

// prefer marks the last fix as the likeliest.
func (f *fixer) prefer() { f.actions[len(f.actions)-1].Preferred = true }

// offerBest adds a fix that has several forms, the likeliest first. It takes the one that leaves the fewest errors.
func (f *fixer) offerBest(title string, forms iter.Seq[*compose.Draft]) {
	f.add(sema.Action{Title: title, Plan: func(ctx context.Context) (best sema.Change, err error) {
		fewest, tried := math.MaxInt, 0
		for form := range forms {
			change := compose.Change(form)
			left, err := f.try(ctx, change)
			if err != nil {
				return best, err
			} else if left < fewest {
				best, fewest = change, left
			}
			if tried++; fewest == 0 || tried == maxTrials {
				break
			}
		}
		return best, nil
	}})
}

// culprit returns the outermost node around the start of the diagnostic that it underlines, or nil.
func (f *fixer) culprit(p *assist.Place) syntax.Node {
	for _, n := range p.Path[1:] {
		if _, isExpr := n.(syntax.Expr); isExpr && p.Underline(n) == f.cures.Span {
			return n
		}
	}
	return nil
}
