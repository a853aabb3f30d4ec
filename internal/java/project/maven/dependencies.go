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
	// scope stands for Scope, number for Key, and target for the model of these very coordinates once it is known.
	scope  scope
	number int
	target *model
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
	case "", "bundle", "ejb", "maven-plugin", "modular-jar", "classpath-jar", "processor", "classpath-processor", "modular-processor":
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

// declared lists some dependencies of each layer of the POM and of its ancestors. A profile's replace those of its
// POM, and a POM's hide those of its parent.
func (m *model) declared(of func(layer *element) []*element) []Dependency {
	var list []Dependency
	index := map[string]int{}
	for _, level := range m.lineage {
		own := len(list)
		for _, layer := range level {
			for _, e := range of(layer) {
				d := Dependency{
					Coordinates: m.coordinates(e), Type: m.expand(e.value("type")), Classifier: m.expand(e.value("classifier")),
					Scope: m.expand(e.value("scope")), Optional: m.expand(e.value("optional")) == "true",
					systemPath: m.expand(e.value("systemPath")), at: e,
				}
				d.scope = scopeNamed(d.Scope)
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

// dependencies returns the direct dependencies, completed from the management.
func (m *model) dependencies() []Dependency {
	if m.direct != nil {
		return m.direct
	}
	m.management()
	m.direct = append([]Dependency{}, m.declared(func(layer *element) []*element { return layer.list("dependencies") })...)
	for i := range m.direct {
		d := &m.direct[i]
		d.number = m.numberOf(d)
		managed := m.managed(d)
		d.Version, d.Scope = cmp.Or(d.Version, managed.Version), cmp.Or(d.Scope, managed.Scope, "compile")
		d.systemPath, d.scope = cmp.Or(d.systemPath, managed.systemPath), scopeNamed(d.Scope)
		if d.Exclusions == nil {
			d.Exclusions = managed.Exclusions
		}
		// What is undefined here may be defined in a POM that is missing, which is reported already.
		explained := len(m.missing) > 0 || m.damaged || m.module != nil && m.module.gaps != nil || !m.inCheckout[m.pom.path] || m.reactor[d.Group+":"+d.Artifact] != nil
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
	m.links = linksOf(m.direct)
	return m.direct
}

// numberOf returns the number of a dependency's key. It is never zero.
func (r *reader) numberOf(d *Dependency) int {
	key := d.Key()
	if r.numbers[key] == 0 {
		r.numbers[key] = len(r.numbers) + 1
	}
	return r.numbers[key]
}

// relocation returns the coordinates that the artifact of a downloaded POM has now.
func (m *model) relocation(c plan.Coordinates) plan.Coordinates {
	if m.inCheckout[m.pom.path] {
		return c
	}
	to := m.coordinates(m.pom.get("distributionManagement", "relocation"))
	return plan.Coordinates{Group: cmp.Or(to.Group, c.Group), Artifact: cmp.Or(to.Artifact, c.Artifact), Version: cmp.Or(to.Version, c.Version)}
}

// relocate follows an artifact that has moved to other coordinates, and returns its model or nil.
func (r *reader) relocate(d *Dependency) *model {
	for range 10 {
		m := r.find(d.Coordinates)
		if m == nil || m.relocation(d.Coordinates) == d.Coordinates {
			return m
		}
		d.Coordinates = m.relocation(d.Coordinates)
	}
	return nil
}
