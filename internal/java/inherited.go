package java

import (
	"slices"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

var _ sema.Inheritor = (*program)(nil)

// InheritedOverrides finds the methods of a superclass that implement an interface which it lacks (JLS 8.4.8.1).
func (p *program) InheritedOverrides(class sema.Symbol) (pairs []sema.Override) {
	c, ok := present.Unwrap(class).(*types.Class)
	if !ok || c.Is(types.Interface) || len(c.Supers().Classes) < 2 {
		return nil
	}
	super := c.Supers().Classes[0]
	for _, added := range c.Ancestors()[1:] {
		if !added.Is(types.Interface) || super.Inherits(added) {
			continue
		}
		for _, overridden := range added.Members().Methods {
			if m := implementation(c, overridden); m != nil && m.Owner != c {
				pairs = append(pairs, sema.Override{Method: present.Symbol(m), Overridden: present.Symbol(overridden)})
			}
		}
	}
	return pairs
}

// implementation returns the method of c or of its nearest superclass that overrides an interface's method, or nil.
func implementation(c *types.Class, overridden *types.Method) *types.Method {
	if overridden.Is(types.Static | types.Private) {
		return nil
	}
	for _, owner := range c.Ancestors() {
		named := owner.Named(overridden.Name)
		if i := slices.IndexFunc(named, func(m *types.Method) bool { return m.Overrides(overridden, c) }); i >= 0 && !owner.Is(types.Interface) {
			return named[i]
		}
	}
	return nil
}
