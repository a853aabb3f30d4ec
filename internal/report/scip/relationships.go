package scip

import (
	"context"
	"slices"
	"strings"

	"github.com/scip-code/scip/bindings/go/scip"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

type override struct{ method, overridden string }

// findOverriders goes through the outlines, since a method's document may be written before those of its overriders.
// A file that fails here fails again when its document is made, and is reported then.
func (x *indexer) findOverriders(ctx context.Context) {
	x.overriders = map[string][]string{}
	for overrides := range ambit.Each(ctx, x.workspace, x.workspace.Files(), x.overridesIn) {
		for _, o := range overrides {
			x.overriders[o.overridden] = append(x.overriders[o.overridden], o.method)
		}
	}
}

func (x *indexer) overridesIn(ctx context.Context, path string) (found []override, err error) {
	symbols, err := x.namerOf(path)
	if err != nil {
		return nil, err
	}
	pending, err := x.workspace.Outline(ctx, path)
	for pending = slices.Clip(pending); len(pending) > 0; pending = pending[1:] {
		s := pending[0]
		pending = append(pending, s.Members()...)
		if s.Kind() != sema.Method {
			continue
		}
		for _, super := range s.Supers() {
			if super.Declaration().File != nil && symbols.global(s) != "" {
				found = append(found, override{method: symbols.global(s), overridden: symbols.global(super)})
			}
		}
	}
	return found, err
}

// relationships links a type to all its supertypes, and a method both ways along overriding.
func (d *documentBuilder) relationships(s sema.Symbol, name string) []*scip.Relationship {
	var related []string
	isMethod := s.Kind() == sema.Method
	switch {
	case isMethod:
		for _, super := range s.Supers() {
			related = append(related, d.symbols.name(super))
		}
		related = append(related, d.overriders[name]...)
	case s.Kind().Group() == "type":
		related = d.supertypes(s)
	}
	slices.SortFunc(related, strings.Compare)
	var list []*scip.Relationship
	for _, other := range slices.Compact(related) {
		list = append(list, &scip.Relationship{Symbol: other, IsImplementation: true, IsReference: isMethod})
	}
	return list
}

func (d *documentBuilder) supertypes(s sema.Symbol) (names []string) {
	seen := map[string]bool{}
	for pending := slices.Clip(s.Supers()); len(pending) > 0; pending = pending[1:] {
		super := pending[0]
		if name := d.symbols.name(super); !seen[name] && !d.symbols.catalog.IsRoot(super) {
			seen[name], names = true, append(names, name)
			pending = append(pending, super.Supers()...)
		}
	}
	return names
}
