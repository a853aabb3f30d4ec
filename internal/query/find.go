package query

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// Groups are those that a Search can ask for.
var Groups = []string{"type", "method", "constructor", "field", "variable"}

// Search asks for symbols by name.
type Search struct {
	// Pattern is a part of a name, its initials or a glob. What stands before its last "." or "#" must fit the owner.
	Pattern string
	// Group, if set, is the only [sema.Kind.Group] wanted.
	Group string
	// Limit is the most that are wanted. Zero is no limit.
	Limit int
	// Libraries asks for the types of libraries instead of the workspace's declarations.
	Libraries bool
}

// Found is the answer to a Search.
type Found struct {
	// Symbols are the best first.
	Symbols []sema.Symbol
	// More tells that the limit cut some off, and Libraries that they are from libraries.
	More, Libraries bool
}

// Find returns the declarations outside bodies that fit a search.
func Find(ctx context.Context, w *ambit.Workspace, search Search) (found Found, err error) {
	p, err := parsePattern(search.Pattern)
	if err != nil {
		return found, err
	}
	limit, wantsTypes := cmp.Or(search.Limit, math.MaxInt-1), search.Group == sema.Type.Group()
	rank := func(d sema.Declared) int {
		if search.Group != "" && d.IsType != wantsTypes {
			return 0
		}
		return p.rank(d)
	}
	if found.Libraries = search.Libraries; search.Libraries {
		found.Symbols, err = libraryTypes(ctx, w, rank, limit+1)
	} else {
		found.Symbols, err = declarations(ctx, w, rank, search.Group, limit+1)
	}
	if found.More = len(found.Symbols) > limit; found.More {
		found.Symbols = found.Symbols[:limit]
	}
	return found, err
}

// FindAnywhere is Find, but turns to the libraries if nothing in the workspace fits.
func FindAnywhere(ctx context.Context, w *ambit.Workspace, search Search) (Found, error) {
	found, err := Find(ctx, w, search)
	if len(found.Symbols) > 0 || err != nil || search.Libraries {
		return found, err
	}
	search.Libraries = true
	return Find(ctx, w, search)
}

func libraryTypes(ctx context.Context, w *ambit.Workspace, rank sema.Ranking, limit int) (all []sema.Symbol, err error) {
	for _, program := range w.Programs() {
		if finder, ok := program.(sema.Finder); ok {
			types, err := finder.LibraryTypes(ctx, rank, limit)
			if all = append(all, types...); err != nil {
				return all, err
			}
		}
	}
	return all, nil
}

// ranked is a file with the best rank that it may hold or, if it has a Symbol, one declaration in it.
type ranked struct {
	sema.Symbol
	path string
	rank int
}

func byRank(a, b ranked) int { return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.path, b.path)) }

// declarations opens the most promising files first, and stops when no other can hold anything better.
func declarations(ctx context.Context, w *ambit.Workspace, rank sema.Ranking, group string, limit int) ([]sema.Symbol, error) {
	files, err := promisingFiles(ctx, w, rank)
	if err != nil {
		return nil, err
	}
	var best []ranked
	var failures []error
	for batch := 8; len(files) > 0 && ctx.Err() == nil && (len(best) < limit || byRank(files[0], best[limit-1]) < 0); batch += batch / 2 {
		var paths []string
		for ; len(files) > 0 && len(paths) < batch; files = files[1:] {
			paths = append(paths, files[0].path)
		}
		for fitting, err := range ambit.Each(ctx, w, paths, func(ctx context.Context, path string) ([]ranked, error) {
			outline, err := Outline(ctx, w, path)
			return rankEntries(nil, outline, path, rank, group), err
		}) {
			best, failures = append(best, fitting...), append(failures, err)
		}
		slices.SortStableFunc(best, byRank)
		best = best[:min(len(best), limit)]
	}
	symbols := make([]sema.Symbol, len(best))
	for i, one := range best {
		symbols[i] = one.Symbol
	}
	return symbols, errors.Join(failures...)
}

func promisingFiles(ctx context.Context, w *ambit.Workspace, rank sema.Ranking) (files []ranked, err error) {
	for _, program := range w.Programs() {
		ranks := slices.Repeat([]int{math.MaxInt}, len(program.Files()))
		if finder, ok := program.(sema.Finder); ok {
			if ranks, err = finder.BestRanks(ctx, rank); err != nil {
				return nil, err
			}
		}
		for i, path := range program.Files() {
			if ranks[i] > 0 {
				files = append(files, ranked{path: path, rank: ranks[i]})
			}
		}
	}
	slices.SortFunc(files, byRank)
	return files, nil
}

func rankEntries(fitting []ranked, entries []Entry, path string, rank sema.Ranking, group string) []ranked {
	owner := ""
	if len(entries) > 0 && entries[0].Owner() != nil {
		owner = QualifiedName(entries[0].Owner())
	}
	for _, e := range entries {
		r := rank(sema.Declared{Owner: owner, Name: e.Name(), IsType: IsType(e)})
		// A constructor would only repeat its class.
		if r > 0 && (group == e.Kind().Group() || group == "" && e.Kind() != sema.Constructor) {
			fitting = append(fitting, ranked{e.Symbol, path, r})
		}
		fitting = rankEntries(fitting, e.Children, path, rank, group)
	}
	return fitting
}
