package query

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Closure is a lambda or a method reference, with its place.
type Closure struct {
	sema.Closure
	File      *source.File
	Enclosing sema.Symbol
}

// Implementations are all that can stand for a type or a method when the program runs.
type Implementations struct {
	// Symbols are the subtypes at any depth, or the methods that override.
	Symbols  []sema.Symbol
	Closures []Closure
	Doubts
}

// Implementations returns those of a type or a method.
func (x *Index) Implementations(ctx context.Context, target ambit.Target) (found Implementations, err error) {
	if !IsType(target) && target.Kind() != sema.Method {
		return found, wrongKind(target, "cannot be extended or overridden")
	}
	references, referencesErr := x.workspace.References(ctx, target, ambit.Exact)
	found.Doubts = Doubts{Unknown: references.Unknown, Foreign: references.Foreign}
	if _, ok := target.Program.(sema.Qualifier); ok && target.Kind() == sema.Type && target.Declaration().File == nil {
		// No class is known to extend one that is absent, but any that names it may.
		for _, r := range references.Found {
			if r.Enclosing != nil && IsType(r.Enclosing) {
				found.Unknown = append(found.Unknown, source.Location{File: r.File, Span: r.Span})
			}
		}
		return found, referencesErr
	}
	found.Symbols, err = x.workspace.Descendants(ctx, target)
	if err = cmp.Or(referencesErr, err); !mayBeFunctional(target.Symbol, found.Symbols) {
		return found, err
	}
	g, graphErr := x.graph(ctx)
	if graphErr != nil {
		return found, graphErr
	}
	all := map[sema.Key]bool{sema.KeyOf(target.Symbol): true}
	for _, s := range found.Symbols {
		all[sema.KeyOf(s)] = true
	}
	if !IsType(target) {
		// A class may implement it by inheriting a method.
		for _, overrider := range g.node(target.Symbol).below {
			if key := sema.KeyOf(overrider.Symbol); !all[key] {
				all[key], found.Symbols = true, append(found.Symbols, overrider.Symbol)
			}
		}
	}
	for _, c := range g.closures {
		if c.Interface != nil && all[sema.KeyOf(c.Interface)] || c.Method != nil && all[sema.KeyOf(c.Method)] {
			found.Closures = append(found.Closures, c)
		}
	}
	return found, cmp.Or(err, g.err)
}

// mayBeFunctional spares the search of every file for what no lambda and no inherited method can implement.
func mayBeFunctional(target sema.Symbol, subtypes []sema.Symbol) bool {
	if !IsType(target) {
		return sema.IsVirtual(target) && target.Owner() != nil && target.Owner().Kind() == sema.Interface
	}
	return target.Kind() == sema.Interface && slices.ContainsFunc(append([]sema.Symbol{target}, subtypes...), func(s sema.Symbol) bool {
		names := map[string]bool{}
		for _, member := range s.Members() {
			ofClass := func(overridden sema.Symbol) bool { return overridden.Owner().Kind() == sema.Class }
			if member.Kind() == sema.Method && member.Traits()&sema.Abstract != 0 && !slices.ContainsFunc(member.Supers(), ofClass) {
				names[member.Name()] = true
			}
		}
		return s.Kind() == sema.Interface && len(names) <= 1
	})
}
