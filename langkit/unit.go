package langkit

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A search for a near spelling compares every name in scope letter by letter, so only so many are made in one file,
// and only for names of a length that people type.
const (
	maxSuggestions   = 100
	maxSuggestedName = 80
)

// Unit records the analysis of one file. What was not asked for is dropped at once, so a checker need not ask.
type Unit struct {
	Log
	// Options are the user's settings.
	Options sema.Options
	// Outline lists the top-level symbols. If it is left nil, they are those declared in the outermost scope.
	Outline []sema.Symbol

	want     sema.Want
	analysis sema.Analysis
	scopes   []*sema.Scope
	// types is nil unless they were asked for.
	types map[source.Span]string
}

// NewUnit returns an empty record for a file.
func NewUnit(file *source.File, options sema.Options, want sema.Want) *Unit {
	if want&sema.WantTrace != 0 {
		want |= sema.WantOccurrences | sema.WantScopes
	}
	return &Unit{Log: Log{File: file}, Options: options, want: want}
}

// Wants reports whether a part of the analysis was asked for.
func (u *Unit) Wants(part sema.Want) bool { return u.want&part != 0 }

// Def records the occurrence that declares s.
func (u *Unit) Def(s sema.Symbol) {
	if u.Wants(sema.WantOccurrences) && s.Declaration().File != nil && s.Traits()&sema.Implicit == 0 {
		u.occurs(sema.Occurrence{Span: s.Declaration().Span, Role: sema.Def, Symbol: s})
	}
}

// Ref records a use of s.
func (u *Unit) Ref(at source.Span, s sema.Symbol, usage sema.Usage) {
	if u.Wants(sema.WantOccurrences) {
		u.occurs(sema.Occurrence{Span: at, Usage: usage, Symbol: s})
	}
}

func (u *Unit) occurs(o sema.Occurrence) {
	if o.Start < o.End { // a name that the parser found missing is empty
		u.analysis.Occurrences = append(u.analysis.Occurrences, o)
	}
}

// Typed records the type of the expression whose node has the given span, for "ast" to show.
func (u *Unit) Typed(expression source.Span, t fmt.Stringer) {
	if u.types != nil {
		u.types[expression] = t.String()
	}
}

// Unbound records a name that has no meaning because of an error that is reported elsewhere.
func (u *Unit) Unbound(at source.Span) {
	if at.Start < at.End {
		u.analysis.Unknown = append(u.analysis.Unknown, at)
	}
}

// Unknown reports a name that cannot be bound, and suggests the candidate that is spelled most like it.
func (u *Unit) Unknown(at source.Span, candidates iter.Seq[string], code, format string, args ...any) *diag.Diagnostic {
	u.Unbound(at)
	d := u.Errorf(at, code, format, args...)
	if u.muted || len(u.analysis.Unknown) > maxSuggestions || at.End-at.Start > maxSuggestedName {
		return d
	}
	if near := diag.Nearest(u.File.Slice(at), candidates); near != "" {
		d.Note(source.Location{}, fmt.Sprintf("did you mean '%s'?", near))
		d.Fixes = []diag.Fix{{Title: fmt.Sprintf("Change to '%s'", near), Edits: []diag.Edit{{Span: at, Text: near}}}}
	}
	return d
}

// Duplicate reports a declaration that clashes with an earlier one, and points to that.
func (u *Unit) Duplicate(at source.Span, earlier sema.Symbol, code, format string, args ...any) *diag.Diagnostic {
	d := u.Errorf(at, code, format, args...)
	if where := earlier.Declaration(); where.File != nil {
		d.Note(where.Location, fmt.Sprintf("the earlier declaration of '%s' is here", earlier.Name()))
	}
	return d
}

// AddScope records a scope under its Parent. The first one without a parent is the outermost.
// It is for a checker that does not use [Scopes], and that has asked whether scopes are wanted.
func (u *Unit) AddScope(scope *sema.Scope) *sema.Scope {
	if scope.Parent != nil {
		scope.Parent.Children = append(scope.Parent.Children, scope)
	} else if u.analysis.Scope == nil {
		u.analysis.Scope = scope
	}
	u.scopes = append(u.scopes, scope)
	return scope
}

// Trace records an event.
func (u *Unit) Trace(event sema.Event) {
	if u.Wants(sema.WantTrace) {
		u.analysis.Trace = append(u.analysis.Trace, event)
	}
}

// Events returns the number of events recorded so far.
func (u *Unit) Events() int { return len(u.analysis.Trace) }

// Whole returns the extent of the file.
func (u *Unit) Whole() source.Span { return source.Span{End: source.Pos(len(u.File.Text))} }

// Finish puts all that was recorded into source order, whatever the order of the passes was.
func (u *Unit) Finish() *sema.Analysis {
	a := u.analysis
	a.File, a.Diagnostics = u.File, u.Diagnostics()
	slices.SortFunc(a.Unknown, func(x, y source.Span) int { return cmp.Compare(x.Start, y.Start) })
	slices.SortStableFunc(a.Occurrences, func(x, y sema.Occurrence) int { return cmp.Compare(x.Start, y.Start) })
	if a.Scope == nil && u.Wants(sema.WantScopes) {
		a.Scope = &sema.Scope{Kind: "global", Extent: u.Whole()}
	}
	for _, scope := range u.scopes {
		slices.SortStableFunc(scope.Children, func(x, y *sema.Scope) int { return cmp.Compare(x.Extent.Start, y.Extent.Start) })
		slices.SortStableFunc(scope.Symbols, func(x, y sema.Symbol) int {
			return cmp.Compare(x.Declaration().Start, y.Declaration().Start)
		})
	}
	if u.Outline == nil && a.Scope != nil {
		for _, s := range a.Scope.Symbols {
			if s.Declaration().File != nil {
				u.Outline = append(u.Outline, s)
			}
		}
	}
	return &a
}
