package maven

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Options describe the machine that a build would run on.
type Options struct {
	// JDK is the feature version that activates profiles. Zero means the newest.
	JDK int
	// JavaHome is that JDK's folder, if there is one.
	JavaHome string
	// Repository replaces the local repository that the settings name.
	Repository string
}

// Reactor is the modules of one Maven build.
type Reactor struct {
	// Dir holds the top POM.
	Dir string

	// mu guards the reader once the units are handed out.
	mu      sync.Mutex
	reader  *reader
	graph   graph
	modules map[string]*module
	// found are the modules whose units have not been handed out yet.
	found []*module
	// visiting holds the aggregators being read, by their real paths.
	visiting map[string]bool
}

// NewReactor starts the build whose top POM is in dir.
func NewReactor(dir string, options Options, problems *plan.Problems) *Reactor {
	s := readSettings(dir, options)
	return &Reactor{Dir: dir, reader: newReader(s, Remembering(s.repository), problems), modules: map[string]*module{}, visiting: map[string]bool{}}
}

// Has reports whether the pom.xml in dir has been read as a module.
func (r *Reactor) Has(dir string) bool { return r.modules[filepath.Join(dir, "pom.xml")] != nil }

// Add reads the pom.xml in dir and the modules that it lists, and returns the units that are new. It must not
// be called once a unit has been resolved. Unless it is wanted for its own sake, a POM that its parent leaves out of
// the build is not taken to compile.
func (r *Reactor) Add(dir string, wanted bool) []*plan.Unit {
	path := filepath.Join(dir, "pom.xml")
	var gaps []plan.Gap
	if pom := r.reader.pom(path); pom != nil && !wanted && r.modules[path] == nil {
		if parent := r.reader.reactor[pom.value("parent", "groupId")+":"+pom.value("parent", "artifactId")]; parent.get("modules") != nil {
			gaps = []plan.Gap{pom.get("parent").gap(plan.Built, "the Maven build around "+filepath.Base(dir)+" does not list it")}
		}
	}
	r.visit(path, gaps)
	// In a flat layout the aggregator lies beside its modules, which name it as their parent.
	if pom := r.reader.pom(path); pom != nil {
		if parent := r.reader.relativeParent(pom); parent != nil && rawName(parent) == pom.value("parent", "groupId")+":"+pom.value("parent", "artifactId") {
			r.visit(parent.path, nil)
		}
	}
	found := r.found
	r.found = nil
	for _, m := range found {
		if m.pom != nil {
			effective := r.reader.model(m.pom)
			if name := effective.Group + ":" + effective.Artifact; r.reader.reactor[name] == nil {
				r.reader.reactor[name] = m.pom
			}
		}
	}
	var units []*plan.Unit
	for _, m := range found {
		units = append(units, r.unitsOf(m)...)
	}
	return units
}

// visit reads a POM and its modules. Those of inactive profiles count too: they are code that people open.
func (r *Reactor) visit(path string, gaps []plan.Gap) {
	if r.modules[path] != nil {
		return
	}
	r.reader.inCheckout[path] = true
	m := &module{path: path, pom: r.reader.pom(path), gaps: gaps}
	r.modules[path], r.found = m, append(r.found, m)
	if m.pom == nil {
		return
	}
	if r.reader.reactor[rawName(m.pom)] == nil {
		r.reader.reactor[rawName(m.pom)] = m.pom
	}
	identity, _ := filepath.EvalSymlinks(path)
	r.visiting[identity] = true
	defer delete(r.visiting, identity)
	active, _ := r.reader.activeProfiles(m.pom, filepath.Dir(path))
	for _, layer := range slices.Concat([]*element{m.pom}, active, m.pom.list("profiles")) {
		for _, entry := range slices.Concat(layer.list("modules"), layer.list("subprojects")) {
			listed := pomAt(plan.Resolve(filepath.Dir(path), entry.text))
			switch target, err := filepath.EvalSymlinks(listed); {
			case err != nil:
				// A sparse checkout or an empty submodule is no fault of the POM.
				if layer == m.pom || slices.Contains(active, layer) {
					r.reader.report(plan.Problem{Path: path, Line: entry.line, Message: "the module " + entry.text + " has no POM here"})
				}
			case r.visiting[target]:
				r.reader.report(entry.broken("the modules form a cycle, through " + entry.text))
			case r.modules[target] == nil:
				r.visit(listed, slices.Concat(gaps, inactiveGap(layer, layer == m.pom || slices.Contains(active, layer))))
			}
		}
	}
}

// inactiveGap tells that a module is built only under a profile that is not active, and that brings settings of its own.
func inactiveGap(profile *element, active bool) []plan.Gap {
	if active || !slices.ContainsFunc(profile.children, func(e *element) bool {
		return !slices.Contains([]string{"id", "activation", "modules", "subprojects"}, e.name)
	}) {
		return nil
	}
	return []plan.Gap{profile.gap(plan.Anything, "some modules are built only under the profile "+profile.value("id"))}
}
