package project

import (
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Siblings are the modules whose sources a module sees. In a large build each sees a good part of all the others, and
// seldom needs their order. So they are a set, and may not be listed until that is asked for. The zero value is empty.
type Siblings struct {
	// set has their indexes.
	set  plan.BitSet
	list func() []*Module
}

func listSiblings(modules []*Module) Siblings {
	s := Siblings{list: func() []*Module { return modules }}
	for _, m := range modules {
		s.set.Add(m.Index)
	}
	return s
}

// Has reports whether m is one of them.
func (s Siblings) Has(m *Module) bool { return s.set.Has(m.Index) }

// Count returns how many they are.
func (s Siblings) Count() int { return s.set.Count() }

// InOrder lists them in class path order. The caller must not change the list.
func (s Siblings) InOrder() []*Module {
	if s.list == nil {
		return nil
	}
	return s.list()
}

// Among returns those of some modules that are siblings, in class path order.
func (s Siblings) Among(modules []*Module) (found []*Module) {
	for _, m := range modules {
		if s.Has(m) {
			found = append(found, m)
		}
	}
	if len(found) < 2 {
		return found
	}
	wanted := listSiblings(found)
	return slices.DeleteFunc(slices.Clone(s.InOrder()), func(m *Module) bool { return !wanted.Has(m) })
}

// bundled is the modules of some bundles, at any depth.
type bundled struct {
	modules plan.BitSet
	// bringsMore tells that one of them brings outputs or gaps with it.
	bringsMore bool
}

func (l *loader) unpack(bundles []*plan.Bundle) (all bundled) {
	for _, bundle := range bundles {
		known, ok := l.bundles.Load(bundle)
		if !ok {
			known, _ = l.bundles.LoadOrStore(bundle, l.unpackOne(bundle))
		}
		one := known.(bundled)
		all.modules.AddAll(one.modules)
		all.bringsMore = all.bringsMore || one.bringsMore
	}
	return all
}

func (l *loader) unpackOne(bundle *plan.Bundle) bundled {
	all := l.unpack(bundle.Bundles)
	for _, unit := range bundle.Units {
		if entry := l.parts[unit]; entry != nil {
			if entry.module != nil {
				all.modules.Add(entry.module.Index)
			}
			p := l.partOf(unit, entry)
			all.bringsMore = all.bringsMore || !p.isEmpty()
		}
	}
	return all
}

// resolve works out a module's class path. It returns the siblings, and what those bring with them, in order.
func (l *loader) resolve(m *Module) (path plan.ClassPath, siblings Siblings, parts []*part) {
	unit := l.units[m]
	path = unit.Resolve(plan.Abridged)
	rest := l.unpack(path.Bundles)
	// Outputs go on the class path in the order of their modules, which only a whole walk tells.
	if rest.bringsMore {
		path, rest = unit.Resolve(plan.Whole), bundled{}
	}
	listed, parts := l.visibleFrom(unit, path.Siblings)
	if siblings = listSiblings(listed); len(rest.modules) > 0 {
		siblings.set.AddAll(rest.modules)
		siblings.set.Remove(m.Index)
		siblings.list = sync.OnceValue(func() []*Module {
			all, _ := l.visibleFrom(unit, unit.Resolve(plan.Whole).Siblings)
			return all
		})
	}
	return path, siblings, parts
}

// visibleFrom returns the modules of some units, each once and apart from own's, and the parts that are not empty.
func (l *loader) visibleFrom(own *plan.Unit, units []*plan.Unit) (modules []*Module, parts []*part) {
	modules = make([]*Module, 0, len(units))
	var seen plan.BitSet
	seen.Add(l.parts[own].index)
	for _, unit := range units {
		if entry := l.parts[unit]; entry != nil && !seen.Has(entry.index) {
			if seen.Add(entry.index); entry.module != nil {
				modules = append(modules, entry.module)
			}
			if p := l.partOf(unit, entry); !p.isEmpty() {
				parts = append(parts, p)
			}
		}
	}
	return modules, parts
}
