package maven

import (
	"cmp"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// bundle returns what a module passes on to a project with the same management, or nil if that is more than modules.
func (m *model) bundle() *plan.Bundle {
	return m.passedOn.Get(func() *plan.Bundle {
		bundle, declared := new(plan.Bundle), m.dependencies()
		for i := range declared {
			d := &declared[i]
			if !d.isPassedOn() {
				continue
			}
			to := m.plainSibling(d)
			if to == nil || to.bundle() == nil {
				return nil
			}
			m.bundled[d.number] = to
			bundle.Units, bundle.Bundles = append(bundle.Units, to.module.main), append(bundle.Bundles, to.bundle())
		}
		return bundle
	})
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
	return n.model.bundle()
}

// bundlesHold reports whether the nodes that were left out could have changed nothing else. They could where the rest
// of the graph has one of them with another version, another scope or exclusions.
func (g *graph) bundlesHold() bool {
	abridged := false
	for i := range g.nodes {
		if n := &g.nodes[i]; n.bundle != nil && len(n.bundle.Units) > 0 {
			if abridged = true; n.scope != compileScope && n.scope != testScope {
				return false
			}
		}
	}
	if !abridged {
		return true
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
