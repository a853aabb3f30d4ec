package maven

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// classPath selects from a project's graph what a unit is compiled against.
func (r *Reactor) classPath(m *model, unit *plan.Unit, detail plan.Detail) plan.ClassPath {
	g := &r.graph
	g.mediate(m, detail)
	path := plan.ClassPath{Missing: slices.Clone(m.missing), Siblings: make([]*plan.Unit, 0, len(g.nodes))}
	for seen := unit.Main; seen != nil; seen = seen.Main {
		path.Siblings = append(path.Siblings, seen)
	}
	discovers := unit.ProcessorPath == nil && unit.Proc != "none"
	lacksPOM := len(m.missing) > 0
	g.inOrder(0, func(n *node) {
		lacksPOM = lacksPOM || n.model == nil && n.scope != systemScope || n.model != nil && len(n.model.missing) > 0
		if n.scope == testRuntimeScope || !unit.Test && (n.scope == testScope || n.scope == runtimeScope) {
			return
		}
		if n.bundle != nil {
			path.Bundles = append(path.Bundles, n.bundle)
		}
		extension, classifier := n.File()
		if n.model != nil {
			if path.Missing = append(path.Missing, n.model.missing...); n.model.module != nil {
				n.model.module.addTo(&path, extension, classifier, discovers)
				return
			}
		}
		file := m.store.Locate(n.Coordinates, classifier, extension)
		if n.Scope == "system" {
			if file = m.folder(n.systemPath); !plan.IsFile(file) {
				file = ""
			}
		}
		switch {
		case extension != "jar" && extension != "aar" || strings.HasSuffix(n.Type, "processor"):
		case file == "":
			path.Absent = append(path.Absent, n.Coordinates)
		default:
			path.Jars = append(path.Jars, plan.Jar{Path: file, Coordinates: n.Coordinates, Settled: n.direct && g.ranges[n.number] == nil, Behind: len(path.Absent)})
		}
		if file == "" && !slices.Contains([]string{"war", "zip", "tar.gz", "so", "dll", "dylib", "exe"}, extension) || n.model == nil && n.Scope != "system" {
			path.Missing = append(path.Missing, n.Coordinates)
		}
		if strings.HasSuffix(n.Type, "processor") || file == "" && discovers && plan.LooksLikeProcessor(n.Coordinates) {
			path.Gaps = append(path.Gaps, plan.ProcessorGaps(n.Coordinates, m.hasProcessed(unit.Test), n.at.path, n.at.line)...)
		}
		if ranges := g.ranges[n.number]; slices.ContainsFunc(ranges, isOpen) {
			path.Gaps = append(path.Gaps, n.at.gap(plan.Resolution, "a range may allow a later "+n.Artifact+" than was downloaded"))
		}
	})
	if lacksPOM && slices.ContainsFunc(path.Jars, func(jar plan.Jar) bool { return !jar.Settled }) {
		path.Gaps = append(path.Gaps, plan.Gap{Affects: plan.Versions, Reason: "a missing POM may ask for other versions of the jars that are here"})
	}
	return path
}

// addTo puts a module of the reactor on a class path.
func (m *module) addTo(path *plan.ClassPath, extension, classifier string, discovers bool) {
	if extension != "jar" {
		return
	}
	path.Gaps = append(path.Gaps, m.repackaged...)
	if classifier == "tests" || classifier == "test" {
		path.Siblings = append(path.Siblings, m.test)
		return
	}
	if path.Siblings = append(path.Siblings, m.main); classifier != "" && classifier != "classes" {
		path.Siblings = append(path.Siblings, m.test)
		path.Gaps = append(path.Gaps, m.pom.gap(plan.Sources, "what the jar "+classifier+" of "+m.main.Name+" holds is up to its build"))
	}
	if discovers && m.isProcessor() {
		path.Gaps = append(path.Gaps, m.pom.gap(plan.Sources, "the annotation processor "+m.main.Name+" may write classes"))
	}
}
