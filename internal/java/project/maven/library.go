package maven

import (
	"fmt"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Library reads the POMs of downloaded artifacts for another build tool. It is not safe for concurrent use.
type Library struct {
	reader *reader
	// overridden holds a Library for each set of overrides.
	overridden map[string]*Library
	managed    map[*model][]Dependency
}

// NewLibrary returns a Library over a store.
func NewLibrary(store Store, options Options, problems *plan.Problems) *Library {
	return &Library{reader: newReader(newSettings(options), store, problems), overridden: map[string]*Library{}, managed: map[*model][]Dependency{}}
}

// With returns a Library in which some properties override those that the POMs define.
func (l *Library) With(properties map[string]string) *Library {
	if len(properties) == 0 {
		return l
	}
	key := fmt.Sprint(properties)
	if l.overridden[key] == nil {
		other := NewLibrary(l.reader.store, Options{JDK: l.reader.jdk}, l.reader.problems)
		other.reader.properties, other.reader.files = properties, l.reader.files
		l.overridden[key] = other
	}
	return l.overridden[key]
}

// Descriptor is what an artifact's effective POM says.
type Descriptor struct {
	// MovedTo is set if the artifact has other coordinates now.
	MovedTo      plan.Coordinates
	Dependencies []Dependency
	// Management lists the managed dependencies, each once.
	Management func() []Dependency
	// Missing are the parents and BOMs that the store lacks.
	Missing   []plan.Coordinates
	Packaging string
	// HasModuleFile tells that Gradle's metadata was published beside the POM.
	HasModuleFile bool
}

// Describe returns the descriptor of an artifact, or nil if its POM is not there.
func (l *Library) Describe(c plan.Coordinates) *Descriptor {
	m := l.reader.find(c)
	if m == nil {
		return nil
	}
	d := &Descriptor{Dependencies: m.dependencies(), Packaging: m.expand(m.pom.value("packaging")), HasModuleFile: m.pom.hasModuleFile}
	if d.Missing = m.missing; m.damaged {
		d.Missing = append(d.Missing[:len(d.Missing):len(d.Missing)], c)
	}
	if to := m.relocation(c); to != c {
		d.MovedTo = to
	}
	d.Management = func() []Dependency {
		if l.managed[m] == nil {
			seen := map[string]bool{}
			for _, entry := range m.allManaged(map[*model]bool{}) {
				if !seen[entry.Key()] {
					seen[entry.Key()], l.managed[m] = true, append(l.managed[m], entry)
				}
			}
		}
		return l.managed[m]
	}
	return d
}
