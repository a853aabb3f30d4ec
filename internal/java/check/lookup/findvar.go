package lookup

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// FindVar looks up a simple expression name (JLS 6.5.6.1).
func (e *Env) FindVar(name names.Name) Found {
	best, static, frame := Found{Problem: Absent}, false, e.Frame
	for at := e; at.Kind != Top; at = at.Parent {
		if at.Name == name && at.Kind == Variable {
			if static {
				return Found{Symbol: at.Symbol, Problem: NotStatic}
			}
			return Found{Symbol: at.Symbol}
		}
		if at.Kind != Body {
			continue
		}
		static = static || frame.Static
		found := e.FindField(at.Class, at.Class, name)
		if found.Exists() || found.Problem == Unknown {
			found.Site = at.Class
			if found.Problem == None && !found.Symbol.Base().Is(types.Static) {
				found.Problem = Level{Static: static, Prologue: frame.Prologue}.Problem()
			}
			return found
		}
		best.add(found)
		static, frame = static || at.Class.Is(types.Static), at.Parent.Frame
	}
	found := e.importedField(name)
	if !found.Exists() {
		found.add(best)
	}
	return found
}

func (e *Env) importedField(name names.Name) Found {
	found := Found{Problem: Absent}
	offer := func(owners []*types.Class, broken bool) {
		for _, owner := range owners {
			if field := e.FindField(owner, owner, name); field.Symbol == nil || field.Symbol.Base().Is(types.Static) {
				found.add(field)
			}
		}
		if broken {
			found.add(Found{Problem: Unknown})
		}
	}
	if offer(e.File.StaticImports(name)); !found.Exists() && found.Problem != Unknown {
		offer(e.File.StaticOnDemand())
	}
	return found
}

// FindField looks up a field that c declares or inherits (JLS 8.3). The site is as for Accessible.
func (e *Env) FindField(c, site *types.Class, name names.Name) Found {
	found := Found{Problem: Absent}
	var room [4]*types.Class
	declaring := room[:0]
	for _, owner := range c.Ancestors() {
		if owner.Members().Field(name) != nil {
			if declaring = append(declaring, owner); owner == c {
				break
			}
		}
	}
	for _, owner := range declaring {
		if len(declaring) > 1 && !reachesUnhidden(c, owner, declaring, map[*types.Class]bool{}) {
			continue
		}
		field := owner.Members().Field(name)
		if e.Accessible(&field.Entity, owner, site) {
			found.add(Found{Symbol: field})
		} else {
			found.add(Found{Symbol: field, Problem: Inaccessible})
		}
	}
	if !found.Exists() && c.MayHideMembers() {
		return Found{Problem: Unknown}
	}
	return found
}

// reachesUnhidden reports whether some chain of supertypes leads from c to owner without passing a class that hides.
func reachesUnhidden(c, owner *types.Class, hiding []*types.Class, seen map[*types.Class]bool) bool {
	if c == owner || seen[c] || slices.Contains(hiding, c) {
		return c == owner
	}
	seen[c] = true
	for _, super := range c.Supers().Classes {
		if reachesUnhidden(super, owner, hiding, seen) {
			return true
		}
	}
	return false
}
