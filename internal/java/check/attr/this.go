package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// instance finds the class that "this" or "super" belongs to, or nil (JLS 15.8.3, 15.8.4).
func (c *expressions) instance(e syntax.Node, named *types.Class) *types.Class {
	for level := range c.env.Levels {
		if named == nil || level.Class == named {
			c.checkInstance(e, level, false)
			c.in.SetSymbol(e.ID(), level.Class)
			return level.Class
		}
	}
	if named == nil {
		c.in.Errorf(e, "non-static.cant.be.ref", "there is no instance outside a class")
	} else {
		c.in.Errorf(e, "not.encl.class", "%s is not an enclosing class", named)
	}
	return nil
}

// qualifyingClass resolves what stands before ".this" or ".super". It reports false if that is no class.
func (c *expressions) qualifyingClass(e syntax.Expr) (*types.Class, bool) {
	if e == nil {
		return nil, true
	}
	t := c.resolver.Type(c.env, e)
	class, ok := t.(*types.ClassType)
	if !ok {
		if !types.IsUnknown(t) {
			c.in.Errorf(e, "not.encl.class", "%s is not an enclosing class", t)
		}
		return nil, false
	}
	return class.Sym, true
}

func (c *expressions) this(e *syntax.This) types.Type {
	if named, ok := c.qualifyingClass(e.Qualifier); ok {
		if class := c.instance(e, named); class != nil {
			return class.Type()
		}
	}
	return types.Invalid
}

func (c *expressions) super(e *syntax.Super) types.Type {
	named, ok := c.qualifyingClass(e.Qualifier)
	if !ok {
		return types.Invalid
	}
	if named != nil && named.Is(types.Interface) && c.env.Class != nil && named != c.env.Class {
		return c.superinterface(e, named)
	}
	class := c.instance(e, named)
	switch {
	case class == nil:
		return types.Invalid
	case class.Is(types.Interface) || class.Header().Super == nil:
		c.in.Errorf(e, "cant.resolve.location", "%s has no superclass", class)
		return types.Invalid
	}
	return class.Header().Super
}

// superinterface attributes "I.super" (JLS 15.12.1).
func (c *expressions) superinterface(e *syntax.Super, named *types.Class) types.Type {
	class := c.instance(e, nil)
	supers := class.Supers()
	if !slices.Contains(supers.Classes, named) {
		if !supers.Incomplete {
			c.in.Errorf(e, "not.encl.class", "%s is not a direct superinterface of %s", named, class)
		}
		return types.Invalid
	}
	for _, other := range supers.Classes {
		if other != named && other.Inherits(named) {
			c.in.Errorf(e, "illegal.default.super.call", "%s cannot be named here, since %s also inherits it", named, other)
			return types.Invalid
		}
	}
	if t := types.AsSuper(class.Type(), named); t != nil {
		return t
	}
	return types.Invalid
}
