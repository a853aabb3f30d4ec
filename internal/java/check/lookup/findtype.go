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
	s.resolver = r
	return s
}

// SimpleType looks up a simple type name (JLS 6.5.5.1).
func (r *Resolver) SimpleType(env *Env, name names.Name) (found Found) {
	s := r.typeSearch(env, name)
	s.simpleType(env, &found)
	return found
}

// simpleType searches the local classes and type parameters up to the next class body, and then goes on from there.
func (s *search) simpleType(from *Env, found *Found) {
	static := false
	s.tries(Step{Kind: Locals, Class: from.Class})
	for at := from; ; at = at.Parent {
		switch at = at.skipTo(LocalType, s.name); at.Kind {
		case LocalType:
			if at.Name == s.name {
				*found = Found{Symbol: at.Symbol}
				found.fromStatic(static)
				return
			}
		case Barrier:
			static = true
		case Body, Top:
			s.remembered(at, found)
			found.fromStatic(static || from.Static)
			return
		}
	}
}

// fromStatic marks a type that depends on an instance's type arguments, if it is named in a static context.
func (f *Found) fromStatic(static bool) {
	if !static || f.Problem != None {
		return
	}
	switch s := f.Symbol.(type) {
	case *types.TypeVar:
		f.Problem = NotStatic
	case *types.Class:
		if s.Is(types.Inner) && s.Outer == f.Site && len(s.Outer.TypeParams) > 0 {
			f.Problem = NotStatic
		}
	}
}

// typeFrom searches from a Body or Top link. What is accessible is judged from there too, so that it can be remembered.
func (s search) typeFrom(at *Env) Found {
	if s.env = at; at.Kind == Top {
		return s.importedType()
	}
	c := at.Class
	// A type parameter shadows the classes that are inherited, but not one that is declared beside it.
	for _, param := range c.TypeParams {
		if param.Name == s.name && c.MemberClass(s.name) == nil {
			s.tries(Step{Kind: ClassMembers, Class: c})
			return Found{Symbol: param}
		}
	}
	member := s.memberType(c)
	if member.Exists() {
		member.Site = c
		return member
	}
	var outer Found
	s.simpleType(at.Parent, &outer)
	if outer.fromStatic(c.Is(types.Static)); !outer.Exists() {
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
	if !s.watched && (s.resolver == nil || s.resolver.Supers == nil) && !c.MayHaveMemberClass(s.name) {
		return Found{Problem: Absent}
	}
	return s.nearest(c, func(owner *types.Class) (types.Symbol, Problem) {
		switch member := owner.MemberClass(s.name); {
		case member == nil:
			return nil, Absent
		case owner != c && member.Is(types.Private) || !s.classAccessible(member):
			return member, Inaccessible
		default:
			return member, None
		}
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
