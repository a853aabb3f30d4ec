package maven

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// node is an artifact that won mediation.
type node struct {
	Dependency
	model *model
	// scope is the effective one.
	scope    string
	direct   bool
	excluded []plan.Coordinates
	// children are the artifacts that won by way of this one. Edges lead to the winner for each dependency.
	children []*node
	edges    []edge
}

type edge struct {
	to    *node
	scope string
}

// mediate builds a project's dependency graph breadth first, so that the nearest version wins and then the first
// declared. It returns the winners in class path order.
func (m *model) mediate() []*node {
	root := &node{Dependency: Dependency{Coordinates: m.Coordinates}, model: m}
	winners := map[string]*node{root.Key(): root}
	queue := []*node{root}
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		if extension, _ := from.File(); from.model == nil || extension == "war" || extension == "ear" {
			continue
		}
		for _, d := range from.model.dependencies() {
			if from != root {
				if d.Optional || d.Scope == "test" || d.Scope == "provided" || d.ExcludedBy(from.excluded) {
					continue
				}
				managed := m.management()[d.Key()]
				d.Version, d.Scope = cmp.Or(managed.Version, d.Version), cmp.Or(managed.Scope, d.Scope)
				d.Exclusions = slices.Concat(d.Exclusions, managed.Exclusions)
			}
			to := winners[d.Key()]
			if to == nil {
				fresh := m.newNode(d, from)
				if to = winners[fresh.Key()]; to == nil {
					to, fresh.direct = fresh, from == root
					from.children, queue = append(from.children, to), append(queue, to)
				}
				winners[d.Key()], winners[to.Key()] = to, to
			}
			from.edges = append(from.edges, edge{to, d.Scope})
		}
	}
	settleScopes(queue[1:])
	return root.preorder(nil)[1:]
}

func (m *model) newNode(d Dependency, from *node) *node {
	n := &node{Dependency: d, excluded: slices.Concat(from.excluded, d.Exclusions)}
	if d.Scope != "system" {
		n.model = m.relocate(&n.Dependency)
		n.Coordinates = Pick(m.store, n.Coordinates)
	}
	return n
}

func (n *node) preorder(list []*node) []*node {
	list = append(list, n)
	for _, c := range n.children {
		list = c.preorder(list)
	}
	return list
}

// settleScopes gives a direct dependency its declared scope, and any other the widest that a path to it has.
func settleScopes(nodes []*node) {
	width := map[string]int{"test": 1, "provided": 2, "runtime": 3, "system": 4, "compile": 5}
	for _, n := range nodes {
		if n.direct {
			n.scope = n.Scope
		}
	}
	for changed := true; changed; {
		changed = false
		for _, from := range nodes {
			for _, e := range from.edges {
				if scope := deriveScope(from.scope, e.scope); !e.to.direct && width[scope] > width[e.to.scope] {
					e.to.scope, changed = scope, true
				}
			}
		}
	}
}

func deriveScope(parent, declared string) string {
	switch {
	case parent == "compile" || declared == "system" || declared == "test":
		return declared
	case parent == "system":
		return "provided"
	}
	return parent
}

// classPath selects from the graph what the main code or the tests are compiled against.
func (r *Reactor) classPath(m *model, graph []*node, test bool) plan.ClassPath {
	path := plan.ClassPath{Missing: slices.Clone(m.missing)}
	if m.damaged {
		path.Gaps = append(path.Gaps, plan.Gap{Affects: plan.Sources, Reason: "a parent POM could not be read"})
	}
	for _, n := range graph {
		if !test && n.scope != "compile" && n.scope != "provided" && n.scope != "system" {
			continue
		}
		extension, classifier := n.File()
		if n.model != nil {
			path.Missing = append(path.Missing, n.model.missing...)
			if sibling := r.modules[n.model.pom.path]; sibling != nil {
				sibling.addTo(&path, extension, classifier)
				continue
			}
		}
		file := m.store.Locate(n.Coordinates, classifier, extension)
		if n.Scope == "system" {
			if file = m.folder(n.systemPath); !plan.IsFile(file) {
				file = ""
			}
		}
		if file != "" && extension == "jar" {
			path.Jars = append(path.Jars, plan.Jar{Path: file, Coordinates: n.Coordinates})
		}
		if file == "" && extension != "war" && extension != "zip" || n.model == nil && n.Scope != "system" {
			path.Missing = append(path.Missing, n.Coordinates)
		}
		if plan.LooksLikeProcessor(n.Coordinates) && file == "" {
			path.Gaps = append(path.Gaps, plan.ProcessorGaps(n.Coordinates, plan.HasJava(m.generated(test)), "", 0)...)
		}
	}
	return path
}
