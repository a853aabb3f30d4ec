// Package editor works out what an editor asks for: hovers, hierarchies, completions, fixes and renames.
// It speaks of offsets and symbols, and knows neither the protocol nor any language's syntax tree.
package editor

import (
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Name is the name under a cursor, with its meaning.
type Name struct {
	source.Span
	Usage  sema.Usage
	Target ambit.Target
}

// NameAt returns [ambit.ErrNoMatch] if no name is at a position, or if its meaning is unknown.
func NameAt(ctx context.Context, w *ambit.Workspace, path string, at source.Pos) (Name, error) {
	program, err := w.Program(path)
	if err != nil {
		return Name{}, err
	}
	var analysis *sema.Analysis
	if searcher, ok := program.(sema.Searcher); ok {
		analysis, err = searcher.AnalyzeAt(ctx, path, at)
	} else {
		analysis, err = program.Analyze(ctx, path, sema.WantOccurrences)
	}
	if err != nil {
		return Name{}, err
	}
	o := analysis.At(at)
	if o == nil {
		return Name{}, ambit.ErrNoMatch
	}
	return Name{Span: o.Span, Usage: o.Usage, Target: ambit.Target{Symbol: o.Symbol, Program: program}}, nil
}

// Declared finds the symbol of a given ID and kind among those that a file declares.
func Declared(ctx context.Context, w *ambit.Workspace, path, id string, kind sema.Kind) (ambit.Target, error) {
	analysis, err := w.Analyze(ctx, path, sema.WantScopes)
	if err != nil {
		return ambit.Target{}, err
	}
	program, err := w.Program(path)
	fits := func(s sema.Symbol) bool { return s != nil && s.Kind() == kind && s.ID() == id }
	for scopes := []*sema.Scope{analysis.Scope}; len(scopes) > 0; scopes = append(scopes[1:], scopes[0].Children...) {
		if i := slices.IndexFunc(scopes[0].Symbols, fits); i >= 0 {
			return ambit.Target{Symbol: scopes[0].Symbols[i], Program: program}, err
		}
		if fits(scopes[0].Owner) {
			return ambit.Target{Symbol: scopes[0].Owner, Program: program}, err
		}
	}
	return ambit.Target{}, ambit.ErrNoMatch
}

// TypeOf returns the type that a symbol is, has, returns or constructs, or nil.
func TypeOf(s sema.Symbol) sema.Symbol {
	switch {
	case query.IsType(s), s.Kind() == sema.TypeParam:
		return s
	case s.Kind() == sema.Constructor:
		return s.Owner()
	}
	return s.TypeSymbol()
}
