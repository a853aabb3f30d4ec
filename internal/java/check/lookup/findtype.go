package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// FindType returns the class or type variable that a simple name means, or nil.
func (e *Env) FindType(name names.Name) types.Symbol {
	if found := new(Resolver).SimpleType(e, name); found.Exists() && found.Problem != Ambiguous {
		return found.Symbol
	}
	return nil
}

// SimpleType looks up a simple type name (JLS 6.5.5.1).
func (r *Resolver) SimpleType(env *Env, name names.Name) Found {
	static := false
	for e := env; ; e = e.Parent {
		switch e.Kind {
		case LocalType:
			if e.Name == name {
				return fromStatic(Found{Symbol: e.Symbol}, static)
			}
		case Barrier:
			static = true
		case Body, Top:
			return fromStatic(r.remembered(e, name), static || env.Static)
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

func (r *Resolver) remembered(e *Env, name names.Name) Found {
	if r.Supers != nil {
		return r.typeFrom(e, name)
	}
	e.known.mu.RLock()
	known := e.known.found[name]
	e.known.mu.RUnlock()
	if known != nil {
		return *known
	}
	found := r.typeFrom(e, name)
	e.known.mu.Lock()
	defer e.known.mu.Unlock()
	if e.known.found == nil {
		e.known.found = map[names.Name]*Found{}
	}
	e.known.found[name] = &found
	return found
}

func (r *Resolver) typeFrom(e *Env, name names.Name) Found {
	if e.Kind == Top {
		return r.topLevelType(e, name)
	}
	c := e.Class
	if member := c.MemberClass(name); member != nil {
		return Found{Symbol: member, Site: c}
	}
	for _, param := range c.TypeParams {
		if param.Name == name {
			return Found{Symbol: param}
		}
	}
	inherited := r.MemberType(e, c, name)
	if inherited.Exists() {
		inherited.Site = c
		return inherited
	}
	outer := fromStatic(r.SimpleType(e.Parent, name), c.Is(types.Static))
	if !outer.Exists() {
		outer.add(inherited)
	} else if inherited.Problem == Unknown && e.File.mayMeanInherited(outer.Symbol) {
		return inherited
	}
	return outer
}

// memberNames are names that libraries often give to member classes.
var memberNames = []string{
	"Adapter", "Builder", "Callback", "Config", "Context", "Entry", "Event", "Factory", "Handler", "Item", "Key", "Kind", "Listener", "Mode",
	"Module", "Node", "Options", "Package", "Process", "Provider", "Record", "State", "Status", "Strategy", "Type", "Value", "Visitor",
}

// mayMeanInherited reports whether a missing supertype is likely to have a member class that shadows s. In principle
// it could shadow even String, so a class is trusted if the file declares or imports it, or its name is not typical.
func (f *File) mayMeanInherited(s types.Symbol) bool {
	likely := s.Base().File != f.Syntax && slices.Contains(memberNames, s.Base().Name.String())
	if likely {
		f.single(s.Base().Name, func(*syntax.Import, *syntax.Select) { likely = false })
	}
	return likely && f.Package.Universe.Incomplete()
}

func (r *Resolver) supersOf(c *types.Class) *types.Supers {
	if r.Supers != nil {
		return r.Supers(c)
	}
	return c.Supers()
}

// MemberType looks up a member class that c declares or inherits (JLS 8.5).
func (r *Resolver) MemberType(env *Env, c *types.Class, name names.Name) Found {
	var room [16]*types.Class
	found, _ := r.memberType(env, c, name, room[:0])
	return found
}

func (r *Resolver) memberType(env *Env, c *types.Class, name names.Name, seen []*types.Class) (Found, []*types.Class) {
	found := Found{Problem: Absent}
	if c.Known == types.ObjectClass || slices.Contains(seen, c) {
		return found, seen
	}
	if member := c.MemberClass(name); member != nil {
		found = r.offer(env, member)
		if len(seen) > 0 && member.Is(types.Private) {
			found.Problem = Inaccessible
		}
		return found, append(seen, c)
	}
	seen = append(seen, c)
	supers := r.supersOf(c)
	if supers.Incomplete || c.Is(types.Partial) {
		found.Problem = Unknown
	}
	for _, super := range supers.Classes {
		var inherited Found
		inherited, seen = r.memberType(env, super, name, seen)
		found.add(inherited)
	}
	return found, seen
}

// offer makes the outcome of finding c, which may be nil.
func (r *Resolver) offer(env *Env, c *types.Class) Found {
	switch {
	case c == nil:
		return Found{Problem: Absent}
	case !r.ClassAccessible(env, c):
		return Found{Symbol: c, Problem: Inaccessible}
	}
	return Found{Symbol: c}
}
