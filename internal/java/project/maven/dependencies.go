package maven

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Dependency is an edge of the dependency graph.
type Dependency struct {
	plan.Coordinates
	Type, Classifier, Scope string
	Optional                bool
	// Exclusions have no version, and "*" stands for any group or artifact.
	Exclusions []plan.Coordinates
	systemPath string
	at         *element
}

// Key is what two dependencies share if only one of them can be on a class path.
func (d Dependency) Key() string {
	extension, classifier := d.File()
	return d.Group + ":" + d.Artifact + ":" + extension + ":" + classifier
}

// File returns what the dependency's type says of its file.
func (d Dependency) File() (extension, classifier string) {
	switch d.Type {
	case "test-jar":
		return "jar", cmp.Or(d.Classifier, "tests")
	case "ejb-client":
		return "jar", cmp.Or(d.Classifier, "client")
	case "", "bundle", "ejb", "maven-plugin", "modular-jar", "classpath-jar":
		return "jar", d.Classifier
	}
	return d.Type, d.Classifier
}

// ExcludedBy reports whether one of the exclusions matches d.
func (d Dependency) ExcludedBy(exclusions []plan.Coordinates) bool {
	return slices.ContainsFunc(exclusions, func(e plan.Coordinates) bool {
		return (e.Group == "*" || e.Group == d.Group) && (e.Artifact == "*" || e.Artifact == d.Artifact)
	})
}

func (m *model) coordinates(e *element) plan.Coordinates {
	return plan.Coordinates{Group: m.expand(e.value("groupId")), Artifact: m.expand(e.value("artifactId")), Version: m.expand(e.value("version"))}
}

// declared lists the dependencies at a path of the POM and of its ancestors. A profile's replace those of its
// POM, and a POM's hide those of its parent.
func (m *model) declared(path ...string) []Dependency {
	var list []Dependency
	index := map[string]int{}
	for _, level := range m.lineage {
		own := len(list)
		for _, layer := range level {
			for _, e := range layer.list(path...) {
				d := Dependency{
					Coordinates: m.coordinates(e), Type: m.expand(e.value("type")), Classifier: m.expand(e.value("classifier")),
					Scope: m.expand(e.value("scope")), Optional: m.expand(e.value("optional")) == "true",
					systemPath: m.expand(e.value("systemPath")), at: e,
				}
				for _, exclusion := range e.list("exclusions") {
					d.Exclusions = append(d.Exclusions, m.coordinates(exclusion))
				}
				if i, seen := index[d.Key()]; !seen {
					index[d.Key()], list = len(list), append(list, d)
				} else if i >= own {
					list[i] = d
				}
			}
		}
	}
	return list
}

// management returns the dependency management by Key, with its BOMs imported.
func (m *model) management() map[string]Dependency {
	if m.managed != nil {
		return m.managed
	}
	m.managed, m.importing = map[string]Dependency{}, true
	var boms []Dependency
	for _, d := range m.declared("dependencyManagement", "dependencies") {
		if d.Scope == "import" {
			boms = append(boms, d)
		} else {
			m.managed[d.Key()] = d
		}
	}
	for _, d := range boms {
		switch bom := m.find(d.Coordinates); {
		case bom == nil:
			m.missing = append(m.missing, d.Coordinates)
		case bom.importing:
			m.report(d.at.broken("the imported BOMs form a cycle, through " + d.String()))
		default:
			for key, imported := range bom.management() {
				if _, own := m.managed[key]; !own {
					m.managed[key] = imported
				}
			}
			for _, absent := range bom.missing {
				if !slices.Contains(m.missing, absent) {
					m.missing = append(m.missing, absent)
				}
			}
		}
	}
	m.importing = false
	return m.managed
}

// dependencies returns the direct dependencies, completed from the management.
func (m *model) dependencies() []Dependency {
	if m.direct != nil {
		return m.direct
	}
	management := m.management()
	m.direct = m.declared("dependencies")
	for i := range m.direct {
		d := &m.direct[i]
		managed := management[d.Key()]
		d.Version, d.Scope = cmp.Or(d.Version, managed.Version), cmp.Or(d.Scope, managed.Scope, "compile")
		d.systemPath = cmp.Or(d.systemPath, managed.systemPath)
		if d.Exclusions == nil {
			d.Exclusions = managed.Exclusions
		}
		// What is undefined here may be defined in a POM that is missing, which is reported already.
		explained := len(m.missing) > 0 || m.damaged || !m.inCheckout[m.pom.path] || m.reactor[d.Group+":"+d.Artifact] != nil
		if problem := d.at.broken("the dependency " + d.String()); !explained && d.Version == "" {
			problem.Message += " has no version"
			m.report(problem)
		} else if !explained && isUnresolved(d.String()+d.Classifier) {
			problem.Message, problem.Broken = problem.Message+" uses a property that no POM defines", false
			m.report(problem)
		}
		if isUnresolved(d.Version) {
			d.Version = ""
		}
	}
	return m.direct
}

// relocate follows an artifact that has moved to other coordinates, and returns its model or nil.
func (r *reader) relocate(d *Dependency) *model {
	for range 10 {
		m := r.find(d.Coordinates)
		if m == nil {
			return nil
		}
		relocation := m.pom.get("distributionManagement", "relocation")
		if relocation == nil || r.inCheckout[m.pom.path] {
			return m
		}
		to := m.coordinates(relocation)
		to = plan.Coordinates{Group: cmp.Or(to.Group, d.Group), Artifact: cmp.Or(to.Artifact, d.Artifact), Version: cmp.Or(to.Version, d.Version)}
		if to == d.Coordinates {
			return m
		}
		d.Coordinates = to
	}
	return nil
}

// Library reads the POMs of downloaded artifacts for another build tool. It is not safe for concurrent use.
type Library struct{ reader *reader }

// NewLibrary returns a Library over a store.
func NewLibrary(store Store, jdk int, problems *plan.Problems) *Library {
	return &Library{newReader(&settings{jdk: cmp.Or(jdk, 25)}, store, problems)}
}

// Descriptor is what an artifact's effective POM says.
type Descriptor struct {
	Dependencies []Dependency
	// Management is by Key.
	Management map[string]Dependency
	// Missing are the parents and BOMs that the store lacks.
	Missing []plan.Coordinates
	// Aggregate tells that the artifact has no jar.
	Aggregate bool
}

// Describe returns the descriptor of d's artifact, or nil. If the artifact has moved, it updates d.
func (l *Library) Describe(d *Dependency) *Descriptor {
	m := l.reader.relocate(d)
	if m == nil {
		return nil
	}
	dependencies := m.dependencies()
	return &Descriptor{Dependencies: dependencies, Management: m.management(), Missing: m.missing, Aggregate: m.pom.value("packaging") == "pom"}
}
