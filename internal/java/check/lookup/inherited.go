package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// inherited is the one walk over the members of a class (JLS 8.2, 9.2). It visits c, its superclasses from the nearest,
// and then its interfaces, each once. Where visit reports that a class hides the name, it goes no further up that way.
// It reports whether a class that it went through may have members that are not known.
func (s *search) inherited(c *types.Class, visit func(owner *types.Class) (hides bool)) (open bool) {
	var room [24]*types.Class
	open, _ = s.climb(c, visit, room[:0], 0)
	return open
}

// climb remembers only the classes that there can be several ways to. Past MaxRank, it is in a cycle or beyond the limit.
func (s *search) climb(c *types.Class, visit func(*types.Class) bool, seen []*types.Class, rank int) (bool, []*types.Class) {
	if c.Is(types.Interface) || c.Known == types.ObjectClass {
		if slices.Contains(seen, c) {
			return false, seen
		}
		seen = append(seen, c)
	}
	if s.tries(Step{Kind: ClassMembers, Class: c}); visit(c) {
		return false, seen
	}
	if rank > types.MaxRank {
		return true, seen
	}
	var supers *types.Supers
	if s.resolver != nil && s.resolver.Supers != nil {
		supers = s.resolver.Supers(c)
	} else {
		supers = c.Supers()
	}
	open := supers.Incomplete || c.Is(types.Partial)
	for _, super := range supers.Classes {
		var above bool
		above, seen = s.climb(super, visit, seen, rank+1)
		open = open || above
	}
	return open, seen
}

// nearest finds the field or member class that c declares or inherits. One that a class declares hides those above it,
// even if it is not accessible, and two that reach c by different ways are ambiguous (JLS 8.3, 8.5).
func (s *search) nearest(c *types.Class, declared func(owner *types.Class) (types.Symbol, Problem)) Found {
	found := Found{Problem: Absent}
	open := s.inherited(c, func(owner *types.Class) bool {
		own, problem := declared(owner)
		if own != nil && found.Symbol == nil {
			found.Symbol, found.Problem = own, problem
		} else if own != nil {
			found.add(Found{Symbol: own, Problem: problem})
		}
		return own != nil
	})
	// A missing namesake would make one that was found ambiguous, so in a valid program there is none.
	if open && !found.Exists() {
		return Found{Problem: Unknown}
	}
	return Found{Symbol: found.Symbol, Rival: found.Rival, Problem: found.Problem}
}

// FieldOf returns the field of a name that c declares or inherits, wherever it may be used from, or nil.
func FieldOf(c *types.Class, name names.Name) *types.Var {
	field, _ := memberOf(c, func(owner *types.Class) types.Symbol { return orNil(owner.Field(name)) }).(*types.Var)
	return field
}

// MemberClassOf is like FieldOf, for a member class.
func MemberClassOf(c *types.Class, name names.Name) *types.Class {
	class, _ := memberOf(c, func(owner *types.Class) types.Symbol { return orNil(owner.MemberClass(name)) }).(*types.Class)
	return class
}

func memberOf(c *types.Class, declared func(*types.Class) types.Symbol) types.Symbol {
	found := new(search).nearest(c, func(owner *types.Class) (types.Symbol, Problem) {
		member := declared(owner)
		if member != nil && owner != c && member.Base().Is(types.Private) {
			return member, Inaccessible
		}
		return member, None
	})
	if !found.Exists() {
		return nil
	}
	return found.Symbol
}

// orNil keeps a nil pointer from becoming a Symbol that is not nil.
func orNil[S interface {
	*types.Var | *types.Class
	types.Symbol
}](s S) types.Symbol {
	if s == nil {
		return nil
	}
	return s
}
