package sema

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Actor is a Program that offers changes to its code.
type Actor interface {
	// Actions lists those for a selection in an analysed file, the likeliest first. Editors ask at every move of the
	// cursor, so the costly work is left to each one's Plan. It need not leave out the kinds that are not wanted.
	Actions(ctx context.Context, analysis *Analysis, selection source.Span, wanted ActionKinds) ([]Action, error)
}

// Action is a change on offer. Its kind and title tell it from the others for the same selection.
type Action struct {
	Kind  ActionKind
	Title string
	// Cures is the diagnostic that it removes, if there is one.
	Cures *diag.Diagnostic
	// Preferred marks the fix that is most likely right.
	Preferred bool
	// Wide marks a fix that reaches into other files. Like a refactoring, it needs the whole project, and is verified.
	Wide bool
	// Plan works the edits out. Its error tells the user why the change is refused.
	Plan func(ctx context.Context) (Change, error)
}

// ActionKind is a dotted name, as in the Language Server Protocol. A kind includes those that start with it.
type ActionKind string

// The kinds of action.
const (
	QuickFix        ActionKind = "quickfix"
	Refactor        ActionKind = "refactor"
	RefactorExtract ActionKind = "refactor.extract"
	RefactorInline  ActionKind = "refactor.inline"
	RefactorMove    ActionKind = "refactor.move"
	RefactorRewrite ActionKind = "refactor.rewrite"
	Source          ActionKind = "source"
	AddImports      ActionKind = "source.addMissingImports"
	OrganizeImports ActionKind = "source.organizeImports"
	Generate        ActionKind = "source.generate"
)

// Includes reports whether other is k, or a kind of it.
func (k ActionKind) Includes(other ActionKind) bool {
	return k == "" || k == other || strings.HasPrefix(string(other), string(k)+".")
}

// ActionKinds is a choice of kinds. The empty one chooses all.
type ActionKinds []ActionKind

// Wants reports whether some actions of a kind are chosen.
func (c ActionKinds) Wants(kind ActionKind) bool {
	return len(c) == 0 || slices.ContainsFunc(c, func(k ActionKind) bool { return k.Includes(kind) || kind.Includes(k) })
}

// maxNear is the most problems of one selection that get fixes.
const maxNear = 8

// Lines widens a span to whole lines.
func Lines(file *source.File, span source.Span) source.Span {
	return source.Span{Start: file.LineSpan(file.Line(span.Start)).Start, End: max(span.End, file.LineSpan(file.Line(span.End)).End)}
}

// Near returns the first few problems that a selection touches or, if it touches none, those on its lines.
func Near[T any](file *source.File, selection source.Span, problems []T, spanOf func(T) source.Span) (found []T) {
	for _, wanted := range []source.Span{selection, Lines(file, selection)} {
		for _, problem := range problems {
			if span := spanOf(problem); len(found) < maxNear && span.Start <= wanted.End && wanted.Start <= span.End {
				found = append(found, problem)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}
