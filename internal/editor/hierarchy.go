package editor

import (
	"context"
	"errors"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Implementations returns all the subtypes of a type, direct or not, or the methods that override a method.
// If some files cannot be analysed, it returns what the others hold together with an error.
func Implementations(ctx context.Context, w *ambit.Workspace, target ambit.Target) ([]sema.Symbol, error) {
	if !isType(target) {
		return w.Subtypes(ctx, target)
	}
	// A search by name reads every file, so past a few of them it is cheaper to analyse all the rest.
	const maxSearches = 16
	found, seen := []sema.Symbol{target.Symbol}, map[sema.Key]bool{sema.KeyOf(target.Symbol): true}
	direct, analysed := map[sema.Key][]sema.Symbol{}, map[string]bool{}
	var failures []error
	for i := 0; i < len(found) && ctx.Err() == nil; i++ {
		var files []string
		var err error
		switch s := found[i]; {
		case i == maxSearches:
			files = target.Program.Files()
		case i < maxSearches && isConfined(s):
			files = []string{s.Declaration().File.Path}
		case i < maxSearches:
			files, err = target.Program.Users(ctx, s)
			failures = append(failures, err)
		}
		files = slices.DeleteFunc(slices.Clone(files), func(path string) bool { return analysed[path] })
		for _, path := range files {
			analysed[path] = true
		}
		for declared, err := range ambit.Map(ctx, w, files, sema.WantScopes, func(a *sema.Analysis) []sema.Symbol { return typesUnder(nil, a.Scope) }) {
			failures = append(failures, err)
			for _, s := range declared {
				for _, super := range s.Supers() {
					direct[sema.KeyOf(super)] = append(direct[sema.KeyOf(super)], s)
				}
			}
		}
		for _, s := range direct[sema.KeyOf(found[i])] {
			if key := sema.KeyOf(s); !seen[key] {
				seen[key], found = true, append(found, s)
			}
		}
	}
	return found[1:], errors.Join(failures...)
}

func typesUnder(types []sema.Symbol, scope *sema.Scope) []sema.Symbol {
	if scope.Owner != nil && isType(scope.Owner) {
		types = append(types, scope.Owner)
	}
	for _, child := range scope.Children {
		types = typesUnder(types, child)
	}
	return types
}

// Calls are those between a function and one other.
type Calls struct {
	// Symbol is the other function. A caller may also be a class, for the calls in its initializers.
	Symbol sema.Symbol
	// File is the caller's, and Spans are the called names in it.
	File  *source.File
	Spans []source.Span
}

type callList struct {
	calls []Calls
	index map[sema.Key]int
}

func (l *callList) add(s sema.Symbol, file *source.File, at source.Span) {
	key := sema.KeyOf(s)
	if _, known := l.index[key]; !known {
		l.index[key], l.calls = len(l.calls), append(l.calls, Calls{Symbol: s, File: file})
	}
	calls := &l.calls[l.index[key]]
	calls.Spans = append(calls.Spans, at)
}

// Callers returns the calls of a function, by caller. They include those of the methods that it overrides, which
// may reach it when the program runs.
func Callers(ctx context.Context, w *ambit.Workspace, target ambit.Target) ([]Calls, error) {
	files, err := target.Program.Users(ctx, target.Symbol)
	if err != nil {
		return nil, err
	}
	callees := append(target.Supers(), target.Symbol)
	list := callList{index: map[sema.Key]int{}}
	var failures []error
	for calls, err := range ambit.Map(ctx, w, files, sema.WantOccurrences|sema.WantScopes, func(a *sema.Analysis) (calls []Calls) {
		for _, o := range a.Occurrences {
			if o.Usage&sema.Called == 0 || !slices.ContainsFunc(callees, func(s sema.Symbol) bool { return sema.Same(s, o.Symbol) }) {
				continue
			}
			if caller := callerAt(a.Scope, o.Start); caller != nil {
				calls = append(calls, Calls{Symbol: caller, File: a.File, Spans: []source.Span{o.Span}})
			}
		}
		return calls
	}) {
		failures = append(failures, err)
		for _, call := range calls {
			list.add(call.Symbol, call.File, call.Spans[0])
		}
	}
	return list.calls, errors.Join(failures...)
}

// Callees returns the calls in a function's body, by callee.
func Callees(ctx context.Context, w *ambit.Workspace, target ambit.Target) ([]Calls, error) {
	d := target.Declaration()
	if d.File == nil {
		return nil, nil
	}
	a, err := w.Analyze(ctx, d.File.Path, sema.WantOccurrences|sema.WantScopes)
	if err != nil {
		return nil, err
	}
	list := callList{index: map[sema.Key]int{}}
	for _, o := range a.Occurrences {
		if o.Usage&sema.Called == 0 || !d.Extent.Encloses(o.Span) || !IsCallable(o.Symbol) {
			continue
		}
		if caller := callerAt(a.Scope, o.Start); caller != nil && sema.Same(caller, target.Symbol) {
			list.add(o.Symbol, a.File, o.Span)
		}
	}
	return list.calls, nil
}

// callerAt returns the innermost class or named function around a position, or nil.
func callerAt(root *sema.Scope, at source.Pos) sema.Symbol {
	for scope := root.Innermost(at); scope != nil; scope = scope.Parent {
		if owner := scope.Owner; owner != nil && scope.Kind != "lambda" && (isType(owner) || IsCallable(owner)) {
			return owner
		}
	}
	return nil
}
