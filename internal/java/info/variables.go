package info

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// SetReassigned records the local variables and parameters that can be assigned when they already have a value.
func (in *Info) SetReassigned(vars []*types.Var) { in.reassigned, in.reassignedSet = vars, nil }

// EffectivelyFinal reports whether a local variable or parameter is final or could be declared so (JLS 4.12.4).
// Flow analysis finds that out, so it must have run. It needs WantTypes, except for a variable that is captured.
func (in *Info) EffectivelyFinal(v *types.Var) bool {
	if in.reassignedSet == nil {
		in.reassignedSet = make(map[*types.Var]bool, len(in.reassigned))
		for _, changed := range in.reassigned {
			in.reassignedSet[changed] = true
		}
	}
	return v.Is(types.Final) || v.Kind != types.Field && !in.reassignedSet[v]
}

// Captured returns the local variables and parameters that are used inside n and declared outside it, in the order
// of their first uses. For a lambda or a local class, those are what it captures (JLS 6.5.6.1).
func (in *Info) Captured(n syntax.Node) []*types.Var {
	var vars []*types.Var
	in.Inspect(n, func(inner syntax.Node) bool {
		if id, ok := inner.(*syntax.Ident); ok {
			v, ok := in.SymbolOf(id).(*types.Var)
			if ok && v.Kind != types.Field && !n.Span().Encloses(v.NameSpan) && !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
		return true
	})
	return vars
}

// Inspect is syntax.Inspect, but goes on into the bodies that have been parsed.
func (in *Info) Inspect(root syntax.Node, visit func(syntax.Node) bool) {
	syntax.Inspect(root, func(n syntax.Node) bool {
		b, ok := n.(*syntax.Block)
		if !ok || !b.Deferred {
			return visit(n)
		}
		if in.facts[b.Number].link != 0 {
			in.Inspect(in.Body(b), visit)
		}
		return false
	})
}
