package maven

import (
	"cmp"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// bundle returns what a module passes on to a project with the same management, or nil if that is more than modules
// and plain libraries.
func (m *model) bundle() *plan.Bundle {
	return m.passedOn.Get(func() *plan.Bundle {
		bundle, declared := new(plan.Bundle), m.dependencies()
		for i := range declared {
			d := &declared[i]
			if !d.isPassedOn() {
				continue
			}
			if m.isPlainLibrary(d) {
				m.widest[d.number] = max(m.widest[d.number], d.scope)
				bundle.Libraries.Add(d.number)
				continue
			}
			to := m.plainSibling(d)
			if to == nil || to.bundle() == nil {
				return nil
			}
			m.bundled[d.number] = to
			bundle.Add(to.module.main, to.bundle())
		}
		return bundle
	})
}

// isPlainLibrary reports whether a dependency on a library that has a winner can do no more than widen its scope.
func (m *model) isPlainLibrary(d *Dependency) bool {
	managed := m.managed(d)
	return m.reactor[d.Group+":"+d.Artifact] == nil && d.scope != systemScope && managed.Scope == "" && !isRange(cmp.Or(managed.Version, d.Version))
}

// plainSibling returns the module that a dependency names, if it adds just that module's sources to a class path.
func (m *model) plainSibling(d *Dependency) *model {
	managed := m.managed(d)
	named := plan.Coordinates{Group: d.Group, Artifact: d.Artifact, Version: cmp.Or(managed.Version, d.Version)}
	if m.reactor[d.Group+":"+d.Artifact] == nil || d.scope != compileScope || managed.Scope != "" || isRange(named.Version) ||
		cmp.Or(d.Type, "jar") != "jar" || d.Classifier != "" || len(d.Exclusions)+len(managed.Exclusions) > 0 {
		return nil
	}
	to := m.find(named)
	if to == nil || to.module == nil || to.management() != m.management() || cmp.Or(m.bundled[d.number], to) != to ||
		len(to.missing)+len(to.module.repackaged) > 0 || to.module.isProcessor() {
		return nil
	}
	return to
}

// bundleUnder returns the bundle that can stand for the nodes under one, or nil.
func (g *graph) bundleUnder(n *node) *plan.Bundle {
	if !g.abridged || n.model.module == nil || n.model == g.of || len(n.excluded) > 0 || n.model.management() != g.of.management() {
		return nil
	}
	if bundle := n.model.bundle(); bundle != nil && len(bundle.Units) > 0 && g.won.HasAll(bundle.Libraries) {
		return bundle
	}
	return nil
}

// bundlesHold reports whether the nodes that were left out could have changed nothing else. They could where the rest
// of the graph has one of them with another version, another scope or exclusions, or has one of their libraries
// with a narrower scope.
func (g *graph) bundlesHold() bool {
	var compiled, tested plan.BitSet
	abridged := false
	for i := range g.nodes {
		switch n := &g.nodes[i]; {
		case n.bundle == nil:
			continue
		case n.scope == compileScope:
			compiled.AddAll(n.bundle.Libraries)
		case n.scope == testScope:
			tested.AddAll(n.bundle.Libraries)
		default:
			return false
		}
		abridged = true
	}
	if !abridged {
		return true
	}
	if g.couldWiden(compiled, compileScope) || g.couldWiden(tested, testScope) {
		return false
	}
	for number, won := range g.winners {
		if won.at == 0 || g.of.bundled[number] == nil {
			continue
		}
		n := &g.nodes[won.at-1]
		if n.model != g.of.bundled[number] || won.at > 1 && n.scope != compileScope || len(n.excluded) > 0 || g.ranges[number] != nil {
			return false
		}
	}
	return true
}

// couldWiden reports whether a module with a scope could widen that of one of some libraries by passing it on.
func (g *graph) couldWiden(libraries plan.BitSet, from scope) bool {
	for number := range libraries.All {
		if n := &g.nodes[g.winners[number].at-1]; !n.direct && n.scope < deriveScope(from, g.of.widest[number]) {
			return true
		}
	}
	return false
}
