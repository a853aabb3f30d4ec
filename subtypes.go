package ambit

import (
	"context"
	"errors"
	"slices"

	"github.com/ambit/ambit/sema"
)

// Subtypes returns the types in the workspace's files that name a type as a direct supertype, local and anonymous
// ones included; for a method, it returns the methods there that override it. They are in the order of their files.
// If some files cannot be analysed, it returns what the others hold together with an error.
func (w *Workspace) Subtypes(ctx context.Context, target Target) (subtypes []sema.Symbol, err error) {
	defer confine(target.Name(), &err)
	if target.Kind() == sema.Method {
		references, err := w.References(ctx, target, Overriders)
		for _, reference := range references.Found {
			if reference.Role == sema.Def && !sema.Same(reference.Symbol, target.Symbol) {
				subtypes = append(subtypes, reference.Symbol)
			}
		}
		return subtypes, err
	}
	if !isType(target) {
		return nil, nil
	}
	files, err := usersOf(ctx, target)
	if err != nil {
		return nil, err
	}
	isTarget := func(super sema.Symbol) bool { return sema.Same(super, target.Symbol) }
	return gather(Each(ctx, w, files, func(ctx context.Context, path string) (_ []sema.Symbol, err error) {
		var analysis *sema.Analysis
		if searcher, ok := target.Program.(sema.Searcher); ok {
			analysis, err = searcher.AnalyzeSubtypes(ctx, path, target.Symbol)
		} else {
			analysis, err = target.Program.Analyze(ctx, path, sema.WantScopes)
		}
		if err != nil {
			return nil, err
		}
		return slices.DeleteFunc(typesIn(nil, analysis.Scope), func(s sema.Symbol) bool {
			return !slices.ContainsFunc(s.Supers(), isTarget)
		}), nil
	}))
}

// maxSearches is how many types are searched for by name. Each search reads every file, so past a few it is cheaper
// to analyse them all.
const maxSearches = 16

// Descendants is like [Workspace.Subtypes], but adds the subtypes' subtypes at any depth, the nearest first.
func (w *Workspace) Descendants(ctx context.Context, target Target) (_ []sema.Symbol, err error) {
	defer confine(target.Name(), &err)
	if !isType(target) {
		return w.Subtypes(ctx, target)
	}
	found, seen := []sema.Symbol{target.Symbol}, map[sema.Key]bool{sema.KeyOf(target.Symbol): true}
	var all map[sema.Key][]sema.Symbol
	var failures []error
	for i := 0; i < len(found) && ctx.Err() == nil; i++ {
		var direct []sema.Symbol
		var err error
		if all == nil && len(found) > maxSearches {
			all, err = w.directSubtypes(ctx, target.Program)
		}
		if all != nil {
			direct = all[sema.KeyOf(found[i])]
		} else if found[i].Name() != "" {
			direct, err = w.Subtypes(ctx, Target{Symbol: found[i], Program: target.Program})
		}
		failures = append(failures, err)
		for _, s := range direct {
			if key := sema.KeyOf(s); !seen[key] {
				seen[key], found = true, append(found, s)
			}
		}
	}
	return found[1:], errors.Join(append(failures, ctx.Err())...)
}

// directSubtypes returns those of every type.
func (w *Workspace) directSubtypes(ctx context.Context, program sema.Program) (map[sema.Key][]sema.Symbol, error) {
	types, err := gather(Map(ctx, w, program.Files(), sema.WantScopes, func(a *sema.Analysis) []sema.Symbol { return typesIn(nil, a.Scope) }))
	direct := map[sema.Key][]sema.Symbol{}
	for _, s := range types {
		for _, super := range s.Supers() {
			direct[sema.KeyOf(super)] = append(direct[sema.KeyOf(super)], s)
		}
	}
	return direct, err
}

func isType(s sema.Symbol) bool { return s.Kind().Group() == sema.Type.Group() }

// typesIn appends the types that own a scope at or under scope.
func typesIn(types []sema.Symbol, scope *sema.Scope) []sema.Symbol {
	if scope == nil {
		return types
	}
	// A type may own two scopes, one inside the other, such as those of its type parameters and its members.
	if owner := scope.Owner; owner != nil && isType(owner) && (scope.Parent == nil || scope.Parent.Owner != owner) {
		types = append(types, owner)
	}
	for _, child := range scope.Children {
		types = typesIn(types, child)
	}
	return types
}
