package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// methodsOf returns the methods called name that a class has. Some may be inaccessible.
func (c *overloads) methodsOf(class *types.Class, name names.Name) []*types.Method {
	return c.resolver.MethodsIn(c.env, class.Raw(), name).List
}

// methodsIn is like methodsOf for any reference type. It also reports whether there may be methods that are not known.
func (c *overloads) methodsIn(site types.Type, name names.Name) (methods []*types.Method, open bool) {
	found := c.resolver.MethodsIn(c.env, site, name)
	return found.List, found.Open
}

// simpleCandidates searches for a method without a receiver. It returns what stands in the way of an instance method.
func (c *overloads) simpleCandidates(q *search, name names.Name) lookup.Problem {
	if c.in.Lombok && c.exprs.helperCandidates(q, name) {
		return lookup.None
	}
	found, level := c.resolver.SimpleMethods(c.env, name)
	if q.candidates, q.open = found.List, found.Open; level.Class != nil {
		q.site = level.Class.Type()
	}
	return level.Problem()
}

// memberCandidates searches the type of a receiver.
func (c *overloads) memberCandidates(q *search, receiver qualifier, name names.Name) {
	q.site = c.exprs.siteOf(receiver, q.at)
	_, q.viaVariable = receiver.typ.(*types.TypeVar)
	q.viaSuper = receiver.kind == aSuper
	q.candidates, q.open = c.methodsIn(q.site, name)
	if q.open = q.open || name == 0; types.IsInterface(q.site) && len(q.candidates) > 0 && !q.candidates[len(q.candidates)-1].Is(types.Public) {
		// JLS 9.2: an interface has only the public methods of Object.
		q.candidates = slices.DeleteFunc(slices.Clone(q.candidates), func(m *types.Method) bool { return m.Is(types.Protected) })
	}
}

// memberSite returns the type whose members an expression of type t has (JLS 4.4, 6.5.6.2).
func memberSite(t types.Type) types.Type {
	switch bound := types.UpperBound(t).(type) {
	case *types.ClassType:
		return types.Capture(bound)
	case *types.Intersection:
		parts := make([]types.Type, len(bound.Parts))
		for i, part := range bound.Parts {
			parts[i] = memberSite(part)
		}
		return &types.Intersection{Parts: parts}
	default:
		return bound
	}
}
