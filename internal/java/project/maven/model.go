package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// reader reads POMs, each once. It is not safe for concurrent use.
type reader struct {
	*settings
	store    Store
	problems *plan.Problems
	files    map[string]*element
	models   map[string]*model
	// reactor holds the POMs of the checkout by "group:artifact".
	reactor map[string]*element
	// inCheckout tells the paths of the user's own POMs from the downloaded ones.
	inCheckout map[string]bool
	indexes    map[*element]*managedIndex
	numbers    map[string]int
	// bundled has the modules that are in some bundle, by the numbers of their keys.
	bundled map[int]*model
	// widest has the libraries that are in some bundle, with the widest scope that any gives them.
	widest map[int]scope
}

func newReader(s *settings, store Store, problems *plan.Problems) *reader {
	return &reader{
		settings: s, store: store, problems: problems,
		files: map[string]*element{}, models: map[string]*model{}, reactor: map[string]*element{}, inCheckout: map[string]bool{},
		indexes: map[*element]*managedIndex{}, numbers: map[string]int{}, bundled: map[int]*model{}, widest: map[int]scope{},
	}
}

// report records a problem. A fault in a downloaded POM is not the user's, and Maven goes on too.
func (r *reader) report(problem plan.Problem) {
	if r.problems != nil {
		problem.Broken = problem.Broken && r.inCheckout[problem.Path]
		r.problems.Add(problem)
	}
}

// pom returns the project element of a file, or nil.
func (r *reader) pom(path string) *element {
	root, known := r.files[path]
	if !known {
		var problem plan.Problem
		if root, problem = readXML(path); root != nil && root.name != "project" {
			root, problem = nil, root.broken("not a POM: the root element is not <project>")
		}
		if root == nil {
			r.report(problem)
		}
		r.files[path] = root
	}
	return root
}

func rawName(pom *element) string {
	return cmp.Or(pom.value("groupId"), pom.value("parent", "groupId")) + ":" + pom.value("artifactId")
}

// model is an effective POM. Nothing is merged: a question goes to each layer in turn.
type model struct {
	*reader
	plan.Coordinates
	pom *element
	dir string
	// lineage has an entry for the POM and then for each ancestor: the project element and its active profiles.
	lineage [][]*element
	// layers are the same elements, the one that takes precedence first.
	layers []*element
	// missing are the ancestors and BOMs that are not on this machine.
	missing []plan.Coordinates
	// damaged tells that an ancestor could not be read.
	damaged bool
	// doubts come from such ancestors, and from profiles that may be active.
	doubts []plan.Gap
	// module is set if the POM is one of the reactor's.
	module *module

	defined   map[string]*element
	expanded  map[string]string
	expanding map[string]bool
	// managedBy is the model that managing belongs to: this one, or an ancestor.
	managing  *management
	managedBy *model
	importing bool
	// direct is what dependencies returns, and links has one for each of those.
	direct []Dependency
	links  []link
	// passedOn is what bundle returns.
	passedOn plan.BundleSlot
}

// model returns the effective form of a POM.
func (r *reader) model(pom *element) *model {
	if m := r.models[pom.path]; m != nil {
		return m
	}
	m := &model{reader: r, pom: pom, dir: filepath.Dir(pom.path), defined: map[string]*element{}}
	r.models[pom.path] = m
	base := ""
	if r.inCheckout[pom.path] {
		base = m.dir
	}
	for at := pom; at != nil; at = m.parentOf(at) {
		active, undecided := r.activeProfiles(at, base)
		level := append([]*element{at}, active...)
		for _, profile := range undecided {
			m.doubts = append(m.doubts, profile.gap(plan.Anything, "whether the profile "+profile.value("id")+" is active is not known"))
		}
		if at == pom && base != "" {
			level = append(level, r.userProfiles...)
		}
		m.lineage = append(m.lineage, level)
		for _, layer := range slices.Backward(level) {
			m.layers = append(m.layers, layer)
		}
	}
	for _, layer := range slices.Backward(m.layers) {
		for _, property := range layer.list("properties") {
			m.defined[property.name] = property
		}
	}
	m.Coordinates = plan.Coordinates{Group: m.expand("${project.groupId}"), Artifact: m.expand(pom.value("artifactId")), Version: m.expand("${project.version}")}
	return m
}

// parentOf looks for a POM's parent at its relative path, then in the reactor, then in the repository.
func (m *model) parentOf(pom *element) *element {
	reference := pom.get("parent")
	if reference == nil {
		return nil
	}
	wanted := plan.Coordinates{Group: reference.value("groupId"), Artifact: reference.value("artifactId"), Version: reference.value("version")}
	var found *element
	if m.inCheckout[pom.path] {
		for _, candidate := range []*element{m.relativeParent(pom), m.reactor[wanted.Group+":"+wanted.Artifact]} {
			if found == nil && candidate != nil && isParent(candidate, wanted) {
				found = candidate
				m.inCheckout[found.path] = true
			}
		}
	}
	if found == nil {
		if path := m.store.Locate(pick(m.store, wanted), "", "pom"); path != "" {
			found = m.reader.pom(path)
			if m.damaged = found == nil; m.damaged {
				m.doubts = append(m.doubts, reference.gap(plan.Anything, "a parent POM could not be read"))
			}
		} else {
			m.missing = append(m.missing, wanted)
			m.doubts = append(m.doubts, reference.gap(plan.Anything, "the parent POM "+wanted.Artifact+" may hold plugins and options"))
		}
	}
	if slices.ContainsFunc(m.lineage, func(level []*element) bool { return level[0] == found }) {
		m.report(reference.broken("the parents of this POM form a cycle, through " + wanted.String()))
		m.damaged, m.doubts = true, append(m.doubts, reference.gap(plan.Anything, "a parent POM could not be read"))
		return nil
	}
	return found
}

func (r *reader) relativeParent(pom *element) *element {
	relative := "../pom.xml"
	if given := pom.get("parent", "relativePath"); given != nil {
		relative = given.text
	}
	path := pomAt(plan.Resolve(filepath.Dir(pom.path), relative))
	if relative == "" || pom.get("parent") == nil || !plan.IsFile(path) {
		return nil
	}
	return r.pom(path)
}

func pomAt(path string) string {
	if plan.IsDir(path) {
		return filepath.Join(path, "pom.xml")
	}
	return path
}

func isParent(pom *element, wanted plan.Coordinates) bool {
	if wanted.Artifact == "" {
		return true // Maven 4 takes the coordinates from the file
	}
	version := cmp.Or(pom.value("version"), pom.value("parent", "version"))
	return rawName(pom) == wanted.Group+":"+wanted.Artifact &&
		(wanted.Version == "" || isUnresolved(version) || isUnresolved(wanted.Version) || allows(wanted.Version, version))
}

// inherited returns the first layer's value at a path.
func (m *model) inherited(path ...string) string {
	for _, layer := range m.layers {
		if value := layer.value(path...); value != "" {
			return value
		}
	}
	return ""
}

func isUnresolved(text string) bool { return strings.Contains(text, "${") }

// The limits stop properties that are defined by doubling, or in an endless chain.
const (
	maxExpansion     = 1 << 16
	maxPropertyDepth = 200
)

// expand replaces each ${name} that is defined, and leaves the others.
func (m *model) expand(text string) string {
	var out strings.Builder
	for out.Len() < maxExpansion {
		before, rest, _ := strings.Cut(text, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !closed {
			break
		}
		out.WriteString(before)
		out.WriteString(m.lookup(name))
		text = after
	}
	if out.Len() == 0 {
		return text
	}
	return (out.String() + text)[:min(out.Len()+len(text), maxExpansion)]
}

func (m *model) lookup(name string) string {
	if value, known := m.expanded[name]; known {
		return value
	}
	if m.expanded == nil {
		m.expanded, m.expanding = map[string]string{}, map[string]bool{}
	}
	raw, defined := m.definition(name)
	if m.expanding[name] || len(m.expanding) > maxPropertyDepth {
		if at := cmp.Or(m.defined[name], m.pom); at != nil {
			m.report(at.broken("the property " + name + " is defined by way of itself, or of too many others"))
		}
		defined = false
	}
	if !defined {
		return "${" + name + "}"
	}
	m.expanding[name] = true
	m.expanded[name] = m.expand(raw)
	delete(m.expanding, name)
	return m.expanded[name]
}

var buildDefaults = map[string]string{
	"directory":           "target",
	"outputDirectory":     "${project.build.directory}/classes",
	"testOutputDirectory": "${project.build.directory}/test-classes",
	"sourceDirectory":     "src/main/java",
	"testSourceDirectory": "src/test/java",
}

// definition looks where Maven does: in the model, the command line's properties, and then the POM's.
func (m *model) definition(name string) (string, bool) {
	field, prefixed := strings.CutPrefix(name, "project.")
	if !prefixed {
		field, prefixed = strings.CutPrefix(name, "pom.")
	}
	if prefixed || name == "basedir" {
		if value := m.field(field); value != "" {
			return value, true
		}
	}
	if value := m.property(name); value != "" {
		return value, true
	}
	if property := m.defined[name]; property != nil {
		return property.text, true
	}
	if value := m.system[name]; value != "" {
		return value, true
	}
	value := m.field(name)
	return value, value != ""
}

// field returns the value at a dotted path of the effective POM.
func (m *model) field(name string) string {
	switch setting := strings.TrimPrefix(name, "build."); {
	case m.pom == nil:
		return ""
	case name == "basedir":
		return m.dir
	case name == "parent.basedir" && len(m.lineage) > 1:
		return filepath.Dir(m.lineage[1][0].path)
	case name == "groupId" || name == "version":
		return cmp.Or(m.pom.value(name), m.pom.value("parent", name), m.inherited(name), m.inherited("parent", name))
	case setting != name && buildDefaults[setting] != "":
		path := cmp.Or(m.inherited("build", setting), buildDefaults[setting])
		if strings.HasPrefix(path, "${") {
			return path
		}
		return plan.Resolve(m.dir, path)
	}
	return m.inherited(strings.Split(name, ".")...)
}

// folder expands a path, and makes it absolute.
func (m *model) folder(path string) string { return plan.Resolve(m.dir, m.expand(path)) }

func (m *model) addMissing(more []plan.Coordinates) {
	for _, absent := range more {
		if !slices.Contains(m.missing, absent) {
			m.missing = append(m.missing, absent)
		}
	}
}

// find returns the model of an artifact from the reactor or else the repository, or nil.
func (r *reader) find(c plan.Coordinates) *model {
	if pom := r.reactor[c.Group+":"+c.Artifact]; pom != nil {
		if m := r.model(pom); c.Version == "" || isUnresolved(c.Version) || isUnresolved(m.Version) || allows(c.Version, m.Version) {
			return m
		}
	}
	if path := r.store.Locate(pick(r.store, c), "", "pom"); path != "" {
		if pom := r.pom(path); pom != nil {
			return r.model(pom)
		}
	}
	return nil
}
