package lookup

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// FindType returns the class or type variable that a simple name means, or nil.
func (e *Env) FindType(name names.Name) types.Symbol {
	if found := new(Resolver).SimpleType(e, name); found.Exists() && found.Problem != Ambiguous {
		return found.Symbol
	}
	return nil
}

func (r *Resolver) typeSearch(env *Env, name names.Name) search {
	s := env.search(name, Types)
	s.supers, s.types = r.Supers, r.TypeNames
	return s
}

// SimpleType looks up a simple type name (JLS 6.5.5.1).
func (r *Resolver) SimpleType(env *Env, name names.Name) Found {
	s := r.typeSearch(env, name)
	return s.simpleType(env)
}

// simpleType searches the local classes and type parameters up to the next class body, and then goes on from there.
func (s *search) simpleType(from *Env) Found {
	static := false
	s.tries(Step{Kind: Locals, Class: from.Class})
	for at := from; ; at = at.Parent {
		switch at.Kind {
		case LocalType:
			if at.Name == s.name {
				return fromStatic(Found{Symbol: at.Symbol}, static)
			}
		case Barrier:
			static = true
		case Body, Top:
			return fromStatic(s.remembered(at), static || from.Static)
		}
	}
}

// fromStatic marks a type that depends on an instance's type arguments, if it is named in a static context.
func fromStatic(found Found, static bool) Found {
	if !static || found.Problem != None {
		return found
	}
	switch s := found.Symbol.(type) {
	case *types.TypeVar:
		found.Problem = NotStatic
	case *types.Class:
		if s.Is(types.Inner) && s.Outer == found.Site && len(s.Outer.TypeParams) > 0 {
			found.Problem = NotStatic
		}
	}
	return found
}

// typeFrom searches from a Body or Top link. What is accessible is judged from there too, so that it can be remembered.
func (s search) typeFrom(at *Env) Found {
	if s.env = at; at.Kind == Top {
		return s.importedType()
	}
	c := at.Class
	if c.MemberClass(s.name) == nil {
		// A type parameter shadows the classes that are inherited, but not one that is declared beside it.
		for _, param := range c.TypeParams {
			if param.Name == s.name {
				s.tries(Step{Kind: ClassMembers, Class: c})
				return Found{Symbol: param}
			}
		}
	}
	member := s.memberType(c)
	if member.Exists() {
		member.Site = c
		return member
	}
	outer := fromStatic(s.simpleType(at.Parent), c.Is(types.Static))
	if !outer.Exists() {
		outer.add(member)
	} else if member.Problem == Unknown && !IsFundamental(outer.Symbol) && c.Universe().Incomplete() {
		outer.Assumed = true
	}
	return outer
}

// MemberType looks up a member class that c declares or inherits (JLS 8.5).
func (r *Resolver) MemberType(env *Env, c *types.Class, name names.Name) Found {
	s := r.typeSearch(env, name)
	return s.memberType(c)
}

func (s *search) memberType(c *types.Class) Found {
	return s.nearest(c, func(owner *types.Class) Found {
		member := owner.MemberClass(s.name)
		if member != nil && owner != c && member.Is(types.Private) {
			return Found{Symbol: member, Problem: Inaccessible}
		}
		return s.offer(member)
	})
}

// PackageMember looks up a top-level class (JLS 6.5.5.2).
func (r *Resolver) PackageMember(env *Env, pkg *types.Package, name names.Name) Found {
	s := r.typeSearch(env, name)
	s.tries(Step{Kind: PackageMembers, Package: pkg})
	return s.offer(pkg.Class(name))
}

// offer makes the outcome of finding c, which may be nil.
func (s *search) offer(c *types.Class) Found {
	switch {
	case c == nil:
		return Found{Problem: Absent}
	case !s.classAccessible(c):
		return Found{Symbol: c, Problem: Inaccessible}
	}
	return Found{Symbol: c}
}
