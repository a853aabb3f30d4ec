package assist

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A member is a symbol as seen from a place.
type member struct {
	types.Symbol
	// site is the type that it is a member of, or nil.
	site     types.Type
	distance int
}

// The distances of what is not a local variable. An inherited member is one further away than a declared one.
const (
	nearMember  = 10
	nearImport  = 100
	nearObject  = 200
	nearKeyword = 300
	nearClass   = 400
)

// members lists the fields, methods and classes of a receiver that the place may use and whose names pass a test.
func (p *Place) members(r receiver, wanted func(names.Name) bool) []member {
	owners := types.SuperClasses(r.typ)
	if _, isArray := types.UpperBound(r.typ).(*types.Array); isArray {
		owners = []*types.Class{p.Universe.Class(types.ObjectClass)}
	}
	var found []member
	seen := map[names.Name][]types.Symbol{}
	for i, owner := range owners {
		site := owners[0]
		if !site.Inherits(owner) {
			site = owner // another part of an intersection
		}
		distance := nearMember + min(i, 1)
		if owner.Known == types.ObjectClass {
			distance = nearObject
		}
		for _, s := range declared(owner) {
			e := s.Base()
			if e.Name == names.Init || e.Is(types.Duplicate) || !wanted(e.Name) || !p.canUse(r, s, owner, site) ||
				slices.ContainsFunc(seen[e.Name], func(nearer types.Symbol) bool { return hides(r.typ, nearer, s) }) {
				continue
			}
			seen[e.Name], found = append(seen[e.Name], s), append(found, member{s, r.typ, distance})
		}
	}
	return found
}

func declared(c *types.Class) (all []types.Symbol) {
	for _, f := range c.Members().Fields {
		all = append(all, f)
	}
	for _, m := range c.Members().Methods {
		all = append(all, m)
	}
	for _, inner := range c.MemberClasses() {
		all = append(all, inner)
	}
	return all
}

func (p *Place) canUse(r receiver, s types.Symbol, owner, site *types.Class) bool {
	switch s := s.(type) {
	case *types.Class:
		return new(lookup.Resolver).ClassAccessible(p.env, s)
	case *types.Method:
		// An interface's static method is not inherited, and is called only through the interface's name (JLS 8.4.8).
		if s.Is(types.Static) && owner.Is(types.Interface) && (owner != site || !r.isName) {
			return false
		}
	}
	if r.isSuper {
		site = nil
	}
	return p.env.Accessible(s.Base(), owner, site)
}

// hides reports whether the first of two members with one name hides or overrides the second.
func hides(site types.Type, nearer, farther types.Symbol) bool {
	a, aIsMethod := nearer.(*types.Method)
	b, bIsMethod := farther.(*types.Method)
	if aIsMethod && bIsMethod {
		mine, theirs := types.SignatureIn(site, a), types.SignatureIn(site, b)
		return mine.SameErasure(&theirs)
	}
	return present.Symbol(nearer).Kind().Group() == present.Symbol(farther).Kind().Group()
}

func isStatic(m member) bool {
	_, isClass := m.Symbol.(*types.Class)
	return isClass || m.Base().Is(types.Static)
}

func keep(list []member, test func(member) bool) []member {
	return slices.DeleteFunc(list, func(m member) bool { return !test(m) })
}

// inScope lists what a simple name can mean, apart from the classes of packages (JLS 6.4.1).
func (p *Place) inScope(wanted func(names.Name) bool) []member {
	type meaning struct {
		name  names.Name
		group string
	}
	var found []member
	shadowed := map[meaning]bool{}
	addLevel := func(level []member, distance int) {
		meaningOf := func(m member) meaning { return meaning{m.Base().Name, groupOf(m.Symbol)} }
		level = keep(level, func(m member) bool { return !shadowed[meaningOf(m)] })
		for _, m := range level {
			m.distance += distance
			shadowed[meaningOf(m)], found = true, append(found, m)
		}
	}
	levels := slices.Collect(p.env.Levels)
	for e, depth := p.env, 0; e != nil; e = e.Parent {
		switch {
		case e.Symbol != nil && e.Name != names.Underscore && wanted(e.Name):
			addLevel([]member{{Symbol: e.Symbol}}, 0)
		case e.Kind == lookup.Body:
			usable := levels[depth].Problem() == lookup.None
			all := keep(p.members(receiver{typ: e.Class.Type(), isName: true}, wanted), func(m member) bool { return usable || isStatic(m) })
			for _, param := range e.Class.TypeParams {
				if usable && wanted(param.Name) {
					all = append(all, member{Symbol: param})
				}
			}
			addLevel(all, 2*depth)
			depth++
		}
	}
	addLevel(p.imported(wanted), nearImport)
	return found
}

// groupOf names the name space of a symbol (JLS 6.5).
func groupOf(s types.Symbol) string {
	switch s.(type) {
	case *types.Var:
		return "variable"
	case *types.Method:
		return "method"
	}
	return "type"
}

// imported lists the classes and members that a file imports by name or from a class.
func (p *Place) imported(wanted func(names.Name) bool) (found []member) {
	file := p.env.File
	for _, imp := range p.File.Imports {
		from, only := imp.Name, wanted
		if single, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand {
			if !wanted(single.Name.Name) {
				continue
			} else if imp.Static {
				from, only = single.X, func(name names.Name) bool { return name == single.Name.Name }
			}
		}
		switch c, ok := file.Canonical(from).(*types.Class); {
		case !ok || imp.Module:
		case imp.Static || imp.OnDemand:
			found = append(found, keep(p.members(receiver{typ: c.Type(), isName: true}, only), func(m member) bool {
				return isStatic(m) && (imp.Static || groupOf(m.Symbol) == "type")
			})...)
		default:
			found = append(found, member{Symbol: c})
		}
	}
	for _, c := range file.Classes {
		if wanted(c.Name) && !c.Is(types.Implicit) {
			found = append(found, member{Symbol: c})
		}
	}
	return found
}
