package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

type methodKey struct {
	class *types.Class
	name  names.Name
}

// methodsOf returns the methods called name that a class has, less those that are overridden or hidden.
// Those of classes come first, nearest first. Some may be inaccessible.
func (c *Checker) methodsOf(class *types.Class, name names.Name) []*types.Method {
	key := methodKey{class, name}
	found, ok := c.methods[key]
	if !ok {
		if found = collectMethods(class, name); !isLocal(class) {
			c.methods[key] = found
		}
	}
	return found
}

func isLocal(class *types.Class) bool {
	for ; class != nil; class = class.Outer {
		if class.Is(types.Local) {
			return true
		}
	}
	return false
}

func collectMethods(class *types.Class, name names.Name) []*types.Method {
	var found []*types.Method
	for _, owner := range class.Ancestors() {
		declared := owner.Members().Named(name)
		if len(found) == 0 && (owner == class || !owner.Is(types.Interface)) {
			found = slices.Clip(declared)
			continue
		}
		for _, m := range declared {
			if !m.Is(types.Static) || !owner.Is(types.Interface) {
				found = addMethod(found, m, class)
			}
		}
	}
	return found
}

// addMethod adds an inherited method, unless one in the list overrides it, and drops any that it overrides.
func addMethod(found []*types.Method, m *types.Method, origin *types.Class) []*types.Method {
	for _, earlier := range found {
		if replaces(earlier, m, origin) {
			return found
		}
	}
	if m.Owner.Is(types.Interface) {
		overridden := func(earlier *types.Method) bool { return replaces(m, earlier, origin) }
		if slices.ContainsFunc(found, overridden) {
			found = slices.DeleteFunc(slices.Clone(found), overridden)
		}
	}
	return append(found, m)
}

func replaces(m, other *types.Method, origin *types.Class) bool {
	if origin.Is(types.Interface) && m.Owner.Known == types.ObjectClass {
		return false // JLS 9.2: an interface has Object's methods only where it has none of its own
	}
	return m.Overrides(other, origin) || m.Owner != other.Owner && m.Owner.Inherits(other.Owner) && m.Is(types.Static) && m.SameErasure(&other.Signature)
}

// methodsIn is like methodsOf for any reference type. It also reports whether there may be methods that are not known.
func (c *Checker) methodsIn(site types.Type, name names.Name) (found []*types.Method, open bool) {
	switch site := site.(type) {
	case *types.ClassType:
		return c.methodsOf(site.Sym, name), site.Sym.MayHideMembers()
	case *types.Array:
		return c.methodsIn(c.object, name)
	case *types.TypeVar:
		return c.methodsIn(site.Bound(), name)
	case *types.Intersection:
		for _, part := range site.Parts {
			methods, partOpen := c.methodsIn(part, name)
			open = open || partOpen
			for _, m := range methods {
				if !slices.Contains(found, m) {
					found = addMethod(slices.Clip(found), m, m.Owner)
				}
			}
		}
		return found, open
	}
	return nil, true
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
