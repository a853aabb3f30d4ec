package picture

import (
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Narrow returns a copy of a scope tree with only the scopes that a lookup at a position can reach: those around
// it and those that they inherit from, each with the scopes around it.
func Narrow(root *sema.Scope, at source.Pos) *sema.Scope {
	copies := map[*sema.Scope]*sema.Scope{}
	var keep func(scope *sema.Scope) *sema.Scope
	keep = func(scope *sema.Scope) *sema.Scope {
		if scope == nil || copies[scope] != nil {
			return copies[scope]
		}
		kept := &sema.Scope{Kind: scope.Kind, Name: scope.Name, Extent: scope.Extent, Owner: scope.Owner, Symbols: scope.Symbols}
		copies[scope] = kept
		kept.Parent = keep(scope.Parent)
		for _, super := range scope.Supers {
			kept.Supers = append(kept.Supers, keep(super))
		}
		return kept
	}
	keep(root.Innermost(at))

	for scope, kept := range copies {
		for _, child := range scope.Children {
			if copies[child] != nil {
				kept.Children = append(kept.Children, copies[child])
			}
		}
	}
	return copies[root]
}
