package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// Candidates are the methods that a name could mean, before their parameters are looked at (JLS 15.12.1).
type Candidates struct {
	// List has those of classes first, nearest first. Some may be inaccessible. It is shared.
	List []*types.Method
	// Open tells that there may be more, in something that is missing.
	Open bool
}

// A MethodCache remembers the methods that were last looked up in classes. It belongs to one goroutine, and nil
// remembers nothing.
type MethodCache []cachedMethods

type cachedMethods struct {
	class *types.Class
	name  names.Name
	found Candidates
}

// NewMethodCache returns a cache for 1<<bits lookups.
func NewMethodCache(bits int) MethodCache { return make(MethodCache, 1<<bits) }

// MethodsOf returns the methods of a name that c declares or inherits, wherever they may be used from.
func MethodsOf(c *types.Class, name names.Name) []*types.Method {
	found := (&search{name: name}).methods(c, nil).List
	return slices.DeleteFunc(slices.Clone(found), func(m *types.Method) bool { return m.Owner != c && m.Is(types.Private) })
}

// methods returns those that a class has, less the ones that are overridden or hidden. A method hides no other merely
// by its name, so this is the search that always goes to the top (JLS 8.4.8).
func (s *search) methods(c *types.Class, cache MethodCache) Candidates {
	slot := slotOf(c, s.name, len(cache))
	if cache != nil && cache[slot].class == c && cache[slot].name == s.name && !s.watched {
		return cache[slot].found
	}
	var found Candidates
	var crowd []*types.Method
	found.Open = s.inherited(c, func(owner *types.Class) bool {
		declared := owner.Named(s.name)
		if len(found.List) == 0 && (owner == c || !owner.Is(types.Interface)) {
			found.List = slices.Clip(declared)
			return false
		}
		for _, m := range declared {
			switch {
			case m.Is(types.Static) && owner.Is(types.Interface):
			case len(found.List) > types.ManyOverloads:
				crowd = append(crowd, m)
			default:
				found.List = addMethod(found.List, m, c)
			}
		}
		return false
	})
	if crowd != nil {
		found.List = addMethods(found.List, crowd, c)
	}
	if cache != nil && !c.InLocal() {
		cache[slot] = cachedMethods{c, s.name, found}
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

// addMethods is addMethod for each of many, which it compares only with those that are like it.
func addMethods(found, inherited []*types.Method, origin *types.Class) []*types.Method {
	all := slices.Concat(found, inherited)
	index, kept := types.NewOverloads(all), make(map[*types.Method]bool, len(all))
	dropped := func(m *types.Method) bool { return !kept[m] }
	for _, m := range found {
		kept[m] = true
	}
	for _, m := range inherited {
		rivals := slices.DeleteFunc(slices.Clone(index.Like(m)), dropped)
		for _, rival := range rivals {
			kept[rival] = false
		}
		for _, left := range addMethod(rivals, m, origin) {
			kept[left] = true
		}
	}
	return slices.DeleteFunc(all, dropped)
}

func replaces(m, other *types.Method, origin *types.Class) bool {
	if origin.Is(types.Interface) && m.Owner.Known == types.ObjectClass {
		return false // JLS 9.2: an interface has Object's methods only where it has none of its own
	}
	return m.Overrides(other, origin) || m.Owner != other.Owner && m.Owner.Inherits(other.Owner) && m.Is(types.Static) && m.SameErasure(&other.Signature)
}

// MethodsIn looks up the methods of any reference type (JLS 4.4, 4.9, 10.7).
func (r *Resolver) MethodsIn(env *Env, site types.Type, name names.Name) Candidates {
	s := env.search(name, Methods)
	return s.methodsIn(site, r.Methods)
}

func (s *search) methodsIn(site types.Type, cache MethodCache) (found Candidates) {
	switch site := site.(type) {
	case *types.ClassType:
		return s.methods(site.Sym, cache)
	case *types.Array:
		return s.methodsIn(s.env.File.Package.Universe.Object(), cache)
	case *types.TypeVar:
		return s.methodsIn(site.Bound(), cache)
	case *types.Intersection:
		for _, part := range site.Parts {
			more := s.methodsIn(part, cache)
			found.Open = found.Open || more.Open
			for _, m := range more.List {
				if !slices.Contains(found.List, m) {
					found.List = addMethod(slices.Clip(found.List), m, m.Owner)
				}
			}
		}
		return found
	}
	return Candidates{Open: true}
}

// SimpleMethods searches the innermost class that has a method of the name, or else the static imports (JLS 15.12.1).
// For the imports, the level has no class.
func (r *Resolver) SimpleMethods(env *Env, name names.Name) (Candidates, Level) {
	s := env.search(name, Methods)
	// Methods that a class does not inherit end no search, but explain one that fails.
	var uninherited Candidates
	var uninheritedAt Level
	for level := range env.Levels {
		found := s.methods(level.Class, r.Methods)
		for _, m := range found.List {
			if types.InheritedIn(m.Flags, m.Owner, level.Class) || m.Is(types.Protected) && !level.Class.Is(types.Interface) {
				return found, level
			}
		}
		if found.Open {
			return found, Level{Class: level.Class}
		}
		if uninherited.List == nil && !level.Class.Is(types.Interface) {
			uninherited, uninheritedAt = found, Level{Class: level.Class}
		}
	}
	s.tries(Step{Kind: SingleImports})
	classes, broken := env.File.StaticImports(name)
	found := s.unwatched().importedMethods(classes, broken, r.Methods)
	// JLS 6.4.1 shadows only equal signatures, but javac looks no further once a single import has the name.
	if len(found.List) == 0 && !found.Open {
		s.tries(Step{Kind: OnDemandImports})
		classes, broken = env.File.StaticOnDemand()
		found = s.unwatched().importedMethods(classes, broken, r.Methods)
	}
	if len(found.List) == 0 && !found.Open {
		return uninherited, uninheritedAt
	}
	return found, Level{}
}

func (s *search) importedMethods(classes []*types.Class, broken bool, cache MethodCache) Candidates {
	found := Candidates{Open: broken}
	for _, class := range classes {
		offered := s.methods(class, cache)
		found.Open = found.Open || offered.Open
		if len(found.List) == 0 && !slices.ContainsFunc(offered.List, func(m *types.Method) bool { return !m.Is(types.Static) || !m.Is(types.Public) }) {
			found.List = slices.Clip(offered.List)
			continue
		}
		earlier := found.List
		for _, m := range offered.List {
			reachable := m.Is(types.Public) || m.Owner.Package == s.env.File.Package && s.env.Accessible(&m.Entity, m.Owner, m.Owner)
			if m.Is(types.Static) && reachable && !slices.Contains(earlier, m) {
				found.List = append(found.List, m)
			}
		}
	}
	return found
}
