package compose

import (
	"context"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A Selection is the part of a file that a user wants actions for. Its Place is at its start, and has the members
// on its lines attributed.
type Selection struct {
	*Place
	source.Span
	// Analysis has the diagnostics and unknown names of the whole file.
	Analysis *sema.Analysis
	Wanted   sema.ActionKinds
	// Whole attributes all of the file. Its bodies and local symbols are not those of the Place.
	Whole func() *info.Info
}

// Touches reports whether a span overlaps the selection, or meets it.
func (s *Selection) Touches(span source.Span) bool { return span.Start <= s.End && s.Start <= span.End }

// Offer makes an action whose edits are to the selection's own file.
func (s *Selection) Offer(kind sema.ActionKind, title string, write func(*Draft)) sema.Action {
	return Offer(s.File, kind, title, write)
}

// Offer makes an action whose edits are to one file, and are written only when they are asked for.
func Offer(file *syntax.File, kind sema.ActionKind, title string, write func(*Draft)) sema.Action {
	return sema.Action{Kind: kind, Title: title, Plan: func(context.Context) (sema.Change, error) {
		d := NewDraft(file)
		write(d)
		return Change(d), nil
	}}
}
