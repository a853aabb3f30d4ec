package maven

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// A scope is ordered by width: of the paths to an artifact, the widest counts.
type scope uint8

const (
	noScope scope = iota
	testRuntimeScope
	testScope
	providedScope
	runtimeScope
	systemScope
	compileScope
)

// scopeNamed takes Maven 4's scopes for those of Maven 3 that javac cannot tell them from.
func scopeNamed(name string) scope {
	switch name {
	case "test", "test-only":
		return testScope
	case "test-runtime", "none":
		return testRuntimeScope
	case "provided", "compile-only":
		return providedScope
	case "runtime":
		return runtimeScope
	case "system":
		return systemScope
	}
	return compileScope
}

// node is an artifact that won mediation.
type node struct {
	*Dependency
	model *model
	// scope is the effective one.
	scope    scope
	direct   bool
	excluded []plan.Coordinates
	// bundle stands for all that is under the node, in an abridged graph.
	bundle *plan.Bundle
	// The children, which won by way of this node, follow each other in the graph's nodes, and so do the edges.
	children, edges struct{ from, to int32 }
}

// An edge leads to the winner for a dependency.
type edge struct {
	to    int32
	scope scope
	// managed tells that the project's management gives the scope, which the path to the edge then does not narrow.
	managed bool
}

// A winner is what a walk has decided about a key.
type winner struct {
	// at is one more than the index of its node.
	at int32
	// plain tells that the project's management is known to give the key no scope and no range.
	plain bool
}

// A link is as much of a dependency as a walk needs if the key has a plain winner. In a large graph most edges lead
// to one, and reading the whole of each would be most of the work.
type link struct {
	number int32
	scope  scope
	// plain tells that it is passed on, and that its version is no range.
	plain bool
}

func (d *Dependency) isPassedOn() bool { return !d.Optional && d.scope > providedScope }

func linksOf(declared []Dependency) []link {
	links := make([]link, len(declared))
	for i := range declared {
		d := &declared[i]
		links[i] = link{int32(d.number), d.scope, d.isPassedOn() && !isRange(d.Version)}
	}
	return links
}

// A graph is the dependencies of one project. One graph serves each project in turn, since most of the work on a
// large reactor would otherwise be to allocate them.
type graph struct {
	of *model
	// abridged tells that the graph leaves out what bundles hold.
	abridged bool
	nodes    []node
	edges    []edge
	// winners are by the number of a key.
	winners []winner
	// won has the numbers that have a winner.
	won plan.BitSet
	// ranges are the hard requirements, by the number of a key.
	ranges map[int][]string
}

// mediate builds a project's graph breadth first, so that the nearest version wins and then the first declared.
// A range rules out the versions outside it, wherever it stands, so meeting one can mean starting again.
func (g *graph) mediate(m *model, detail plan.Detail) {
	if g.of == m && (!g.abridged || detail == plan.Abridged) {
		return
	}
	g.of, g.abridged, g.ranges = m, detail == plan.Abridged, map[int][]string{}
	for tries := 0; !g.walk(m) && tries < 100; tries++ {
	}
	if g.settleScopes(); g.abridged && !g.bundlesHold() {
		g.mediate(m, plan.Whole)
	}
}

func (g *graph) winner(number int) *winner {
	if number >= len(g.winners) {
		g.winners = append(g.winners, make([]winner, number+1-len(g.winners))...)
	}
	return &g.winners[number]
}

func (g *graph) walk(m *model) (settled bool) {
	clear(g.winners)
	clear(g.won)
	root := &Dependency{Coordinates: m.Coordinates}
	g.nodes, g.edges, settled = append(g.nodes[:0], node{Dependency: root, model: m}), g.edges[:0], true
	g.winner(m.numberOf(root)).at = 1
	for i := 0; i < len(g.nodes); i++ { //nolint:intrange // the nodes grow
		from := g.nodes[i]
		from.children.from, from.edges.from = int32(len(g.nodes)), int32(len(g.edges))
		var declared []Dependency
		if from.model != nil && from.Type != "war" && from.Type != "ear" && from.Type != "rar" {
			if g.nodes[i].bundle = g.bundleUnder(&from); g.nodes[i].bundle == nil {
				declared = from.model.dependencies()
			}
		}
		for j := range declared {
			if l := from.model.links[j]; l.plain && len(from.excluded) == 0 {
				if won := g.winner(int(l.number)); won.plain && won.at > 0 {
					g.edges = append(g.edges, edge{to: won.at - 1, scope: l.scope})
					continue
				}
			}
			d := &declared[j]
			version, width := d.Version, d.scope
			managed := &unmanaged
			if i > 0 {
				if !d.isPassedOn() || len(from.excluded) > 0 && d.ExcludedBy(from.excluded) {
					continue
				}
				if managed = m.managed(d); managed.Scope != "" {
					width = managed.scope
				}
				version = cmp.Or(managed.Version, version)
				g.winner(d.number).plain = managed.Scope == "" && !isRange(managed.Version)
			}
			if isRange(version) && !slices.Contains(g.ranges[d.number], version) {
				g.ranges[d.number] = append(g.ranges[d.number], version)
				if at := g.winner(d.number).at; at > 0 && !allows(version, g.nodes[at-1].Version) {
					settled = false
				}
			}
			if g.winner(d.number).at == 0 && !g.add(m, d, version, managed, &from) {
				continue
			}
			to := g.winner(d.number).at - 1
			if g.edges = append(g.edges, edge{to, width, managed.Scope != ""}); i == 0 && to > 0 {
				g.nodes[to].direct, g.nodes[to].scope = true, width
			}
		}
		from.children.to, from.edges.to = int32(len(g.nodes)), int32(len(g.edges))
		g.nodes[i].children, g.nodes[i].edges = from.children, from.edges
	}
	return settled
}

// add lets a dependency win, unless a range rules its version out.
func (g *graph) add(m *model, d *Dependency, version string, managed *Dependency, from *node) bool {
	n := node{Dependency: d, excluded: from.excluded}
	if len(d.Exclusions)+len(managed.Exclusions) > 0 {
		n.excluded = slices.Concat(from.excluded, d.Exclusions, managed.Exclusions)
	}
	if ranges := g.ranges[d.number]; ranges != nil {
		inAll := func(v string) bool { return !slices.ContainsFunc(ranges, func(r string) bool { return !allows(r, v) }) }
		if !isRange(version) && !inAll(version) {
			return false
		}
		if isRange(version) {
			version = cmp.Or(highest(m.store.Versions(d.Group, d.Artifact), inAll), version)
		}
	}
	if version == d.Version && d.target != nil {
		n.model = d.target
	} else if d.scope != systemScope {
		chosen := *d
		chosen.Version = version
		if n.model = m.relocate(&chosen); chosen.Coordinates == d.Coordinates {
			d.target = n.model
		} else {
			n.Dependency, chosen.number = &chosen, m.numberOf(&chosen)
		}
	}
	if g.winner(n.number).at == 0 {
		g.nodes = append(g.nodes, n)
		g.winner(n.number).at = int32(len(g.nodes))
	}
	g.winner(d.number).at = g.winner(n.number).at
	g.won.Add(d.number)
	return true
}

// inOrder visits the nodes under one in class path order.
func (g *graph) inOrder(at int32, visit func(*node)) {
	for i := g.nodes[at].children.from; i < g.nodes[at].children.to; i++ {
		visit(&g.nodes[i])
		g.inOrder(i, visit)
	}
}

// settleScopes leaves a direct dependency its declared scope, and gives any other the widest that a path to it has.
func (g *graph) settleScopes() {
	for again := true; again; {
		again = false
		for i := 1; i < len(g.nodes); i++ {
			from := &g.nodes[i]
			for _, e := range g.edges[from.edges.from:from.edges.to] {
				width := e.scope
				if !e.managed {
					width = deriveScope(from.scope, width)
				}
				if to := &g.nodes[e.to]; !to.direct && width > to.scope {
					to.scope, again = width, again || int(e.to) <= i
				}
			}
		}
	}
}

func deriveScope(parent, declared scope) scope {
	switch {
	case parent == compileScope || declared == systemScope || declared == testScope:
		return declared
	case parent == systemScope:
		return providedScope
	}
	return parent
}
