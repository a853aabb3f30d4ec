package query

import (
	"context"
	"iter"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// Entry is a declaration in a file's outline.
type Entry struct {
	sema.Symbol
	Children []Entry
}

// Outline returns the declarations that are written in a file, outside bodies.
func Outline(ctx context.Context, w *ambit.Workspace, path string) ([]Entry, error) {
	top, err := w.Outline(ctx, path)
	return entriesOf(top), err
}

func entriesOf(symbols []sema.Symbol) []Entry {
	var entries []Entry
	for _, s := range symbols {
		switch {
		case s.Declaration().File == nil:
		case s.Traits()&sema.Implicit == 0:
			entries = append(entries, Entry{s, entriesOf(s.Members())})
		default: // such as the class of a compact source file
			entries = append(entries, entriesOf(s.Members())...)
		}
	}
	return entries
}

// Flatten yields the symbols of an outline with their depths, from 0, each before its members.
func Flatten(entries []Entry) iter.Seq2[int, sema.Symbol] {
	return func(yield func(int, sema.Symbol) bool) { walk(entries, 0, yield) }
}

func walk(entries []Entry, depth int, yield func(int, sema.Symbol) bool) bool {
	for _, e := range entries {
		if !yield(depth, e.Symbol) || !walk(e.Children, depth+1, yield) {
			return false
		}
	}
	return true
}
