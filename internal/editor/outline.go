package editor

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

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

// Flatten yields the symbols of an outline, each before its members.
func Flatten(entries []Entry) iter.Seq[sema.Symbol] {
	return func(yield func(sema.Symbol) bool) {
		for _, e := range entries {
			if !yield(e.Symbol) {
				return
			}
			for s := range Flatten(e.Children) {
				if !yield(s) {
					return
				}
			}
		}
	}
}

// Search returns the workspace's declarations that a query abbreviates, the best first. What stands before the
// query's last "." or "#" must be a part of the owner's name.
// If some files cannot be read, it returns what the others hold together with an error.
func Search(ctx context.Context, w *ambit.Workspace, query string, limit int) ([]sema.Symbol, error) {
	cut := strings.LastIndexAny(query, ".#")
	owner, word := strings.ToLower(query[:max(cut, 0)]), strings.TrimSpace(query[cut+1:])
	type match struct {
		sema.Symbol
		fit sema.Fit
	}
	var matches []match
	var failures []error
	for _, path := range w.Files() {
		if ctx.Err() != nil || query == "" && len(matches) >= limit {
			break
		}
		outline, err := Outline(ctx, w, path)
		failures = append(failures, err)
		for s := range Flatten(outline) {
			fit := sema.FitOf(word, s.Name())
			if fit == sema.NoFit || s.Kind() == sema.Constructor {
				continue
			}
			if owner == "" || s.Owner() != nil && strings.Contains(strings.ToLower(QualifiedName(s.Owner())), owner) {
				matches = append(matches, match{s, fit})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.fit, a.fit), cmp.Compare(len(a.Name()), len(b.Name())), cmp.Compare(a.Kind(), b.Kind()))
	})
	found := make([]sema.Symbol, min(len(matches), limit))
	for i := range found {
		found[i] = matches[i].Symbol
	}
	return found, errors.Join(failures...)
}
