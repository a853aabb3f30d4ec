package lookup

import (
	"github.com/ambit/ambit/internal/java/types"
)

// ClassAccessible reports whether the modifiers of c let code in env name it (JLS 6.6.1). It needs no header.
func (r *Resolver) ClassAccessible(env *Env, c *types.Class) bool {
	return (&search{env: env, resolver: r}).classAccessible(c)
}

func (s *search) classAccessible(c *types.Class) bool {
	switch env := s.env; {
	case c.Is(types.Public|types.Local) || env.Provider:
		return true
	case c.Is(types.Private) && c.Outer != nil:
		return env.Class != nil && env.Class.Outermost() == c.Outermost()
	case c.Package == env.File.Package:
		return true
	case c.Is(types.Protected):
		for inside := env.Class; inside != nil; inside = inside.Outer {
			inherits := false
			open := s.unwatched().inherited(inside, func(super *types.Class) bool {
				inherits = inherits || super == c.Outer
				return inherits
			})
			if inherits || open {
				return true
			}
		}
	}
	return false
}

// TypeAccessible reports whether the class of a type, or of its elements, is accessible.
func (e *Env) TypeAccessible(t types.Type) bool {
	switch t := t.(type) {
	case *types.ClassType:
		return t.Sym.Is(types.Public) && e.File.Hidden(t.Sym) == "" || !t.Sym.Is(types.Public) && new(Resolver).ClassAccessible(e, t.Sym)
	case *types.Array:
		return e.TypeAccessible(t.Elem)
	}
	return true
}

// Hidden returns why the file's module cannot use the package of c, or "" (JLS 7.3).
func (f *File) Hidden(c *types.Class) string {
	u := f.Package.Universe
	if u.Modules == nil || c.Module == u.Module {
		return ""
	}
	return u.Modules.Hidden(c)
}

// Accessible reports whether a field or method of owner is a member of site that code in e may use (JLS 6.6).
// The site is nil where "super" qualifies the name.
func (e *Env) Accessible(member *types.Entity, owner, site *types.Class) bool {
	switch {
	case member.Is(types.Public):
		return true
	case member.Is(types.Private):
		return e.Class != nil && (site == nil || site == owner) && e.Class.Outermost() == owner.Outermost()
	case !member.Is(types.Protected):
		return owner.Package == e.File.Package && (site == nil || types.InheritedIn(member.Flags, owner, site))
	case owner.Package == e.File.Package || site == nil:
		return true
	}
	// JLS 6.6.2.1: a subclass may use the member only on its own instances.
	for inside := e.Class; inside != nil; inside = inside.Outer {
		if inside.Incomplete() {
			return true
		}
		if inside.Inherits(owner) && !inside.Is(types.Interface) && (member.Is(types.Static) || site.Inherits(inside) || site.Incomplete()) {
			return true
		}
	}
	return false
}
