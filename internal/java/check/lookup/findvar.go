package lookup

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// FindVar looks up a simple expression name (JLS 6.5.6.1).
func (e *Env) FindVar(name names.Name) (found Found) {
	s := e.search(name, Variables)
	s.variable(e, &found)
	return found
}

// variable searches outwards from a link. Of a field that is out of reach it tells only if nothing else has the name.
func (s *search) variable(from *Env, found *Found) {
	unreachable, static, frame := Found{Problem: Absent}, false, from.Frame
	s.tries(Step{Kind: Locals, Class: from.Class})
	for at := from; at.Kind != Top; at = at.Parent {
		if at = at.skipTo(Variable, s.name); at.Name == s.name && at.Kind == Variable {
			if *found = (Found{Symbol: at.Symbol}); static {
				found.Problem = NotStatic
			}
			return
		}
		if at.Kind != Body {
			continue
		}
		static = static || frame.Static
		switch *found = s.field(at.Class, at.Class); {
		case found.Problem == Unknown:
			var outer Found
			if s.unwatched().variable(at.Parent, &outer); outer.Exists() {
				found.Rival = outer.Symbol
			} else {
				found.Rival = outer.Rival
			}
			return
		case found.Exists():
			if found.Site = at.Class; found.Problem == None && !found.Symbol.Base().Is(types.Static) {
				found.Problem = Level{Static: static, Prologue: frame.Prologue}.Problem()
			}
			return
		default:
			unreachable.add(*found)
		}
		static, frame = static || at.Class.Is(types.Static), at.Parent.Frame
		s.tries(Step{Kind: Locals, Class: frame.Class})
	}
	if *found = s.importedField(); !found.Exists() {
		found.add(unreachable)
	}
}

// importedField searches the static imports, of which the single ones shadow the others (JLS 6.4.1).
func (s *search) importedField() Found {
	found := Found{Problem: Absent}
	offer := func(owners []*types.Class, broken bool) {
		for _, owner := range owners {
			if field := s.unwatched().field(owner, owner); field.Symbol == nil || field.Symbol.Base().Is(types.Static) {
				found.add(field)
			}
		}
		found.add(missed(broken))
	}
	s.tries(Step{Kind: SingleImports})
	if offer(s.env.File.StaticImports(s.name)); !found.Exists() && found.Problem != Unknown {
		s.tries(Step{Kind: OnDemandImports})
		offer(s.env.File.StaticOnDemand())
	}
	return found
}

// FindField looks up a field that c declares or inherits (JLS 8.3). The site is as for Accessible.
func (e *Env) FindField(c, site *types.Class, name names.Name) Found {
	s := e.search(name, Variables)
	return s.field(c, site)
}

func (s *search) field(c, site *types.Class) Found {
	if !s.watched {
		switch field := c.Field(s.name); {
		case field != nil && s.env.Accessible(&field.Entity, c, site):
			return Found{Symbol: field}
		case field == nil && !c.MayHaveField(s.name):
			return Found{Problem: Absent}
		}
	}
	return s.nearest(c, func(owner *types.Class) (types.Symbol, Problem) {
		switch field := owner.Field(s.name); {
		case field == nil:
			return nil, Absent
		case !s.env.Accessible(&field.Entity, owner, site):
			return field, Inaccessible
		default:
			return field, None
		}
	})
}

// FieldIn looks up a field of a class type, or of the parts of an intersection (JLS 4.9, 15.11.1).
func (e *Env) FieldIn(site types.Type, viaSuper bool, name names.Name) Found {
	s, found := e.search(name, Variables), Found{Problem: Absent}
	for _, part := range types.Components(site) {
		class := types.ClassOf(part)
		switch {
		case class == nil:
			found.add(missed(types.IsUnknown(part)))
		case viaSuper:
			found.add(s.field(class, nil))
		default:
			found.add(s.field(class, class))
		}
	}
	return found
}
