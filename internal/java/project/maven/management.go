package maven

import (
	"slices"
	"strings"
)

// management is a model's dependency management. A parent may list thousands of artifacts for thousands of modules,
// so an entry is only worked out when it is asked for.
type management struct {
	boms    []*model
	entries map[string]*Dependency // by Key; nil for what is not managed
	// byNumber repeats entries by the numbers of the keys, for walks that ask very often.
	byNumber []*Dependency
}

// managedIndex sorts the entries that one layer manages.
type managedIndex struct {
	byArtifact map[string][]*element
	// computed are the entries whose artifact is named by a property, and imports those that may name a BOM.
	computed, imports []*element
	// personal tells that an entry reads something that differs for each module, such as its name or its folder.
	personal bool
}

func (r *reader) indexOf(layer *element) *managedIndex {
	if index := r.indexes[layer]; index != nil {
		return index
	}
	index := &managedIndex{byArtifact: map[string][]*element{}}
	r.indexes[layer] = index
	for _, e := range layer.list("dependencyManagement", "dependencies") {
		if artifact := e.value("artifactId"); isUnresolved(artifact) {
			index.computed = append(index.computed, e)
		} else {
			index.byArtifact[artifact] = append(index.byArtifact[artifact], e)
		}
		if scope := e.value("scope"); scope == "import" || isUnresolved(scope) {
			index.imports = append(index.imports, e)
		}
		index.personal = index.personal || slices.ContainsFunc(e.children, isPersonal)
	}
	index.personal = index.personal || slices.ContainsFunc(layer.list("properties"), func(e *element) bool {
		return strings.Contains(e.text, "parent.")
	})
	return index
}

func isPersonal(e *element) bool {
	return isUnresolved(e.text) && (e.name != "version" && e.name != "groupId" || strings.Contains(e.text, "parent."))
}

// manager returns the model whose management m shares: its parent, if m changes nothing that this could read.
func (m *model) manager() *model {
	if len(m.lineage) < 2 || !m.inCheckout[m.lineage[1][0].path] || m.damaged {
		return m
	}
	parent := m.model(m.lineage[1][0])
	for _, layer := range m.lineage[0] {
		if layer.get("properties") != nil || layer.get("dependencyManagement") != nil {
			return m
		}
	}
	if m.Group != parent.Group || m.Version != parent.Version || !slices.Equal(m.layers[len(m.lineage[0]):], parent.layers) ||
		slices.ContainsFunc(parent.layers, func(layer *element) bool { return m.indexOf(layer).personal }) {
		return m
	}
	return parent
}

// management imports the BOMs, once.
func (m *model) management() *management {
	if m.managing != nil {
		return m.managing
	}
	if manager := m.manager(); manager != m {
		m.managing = manager.management()
		m.managedBy = manager.managedBy
		m.addMissing(manager.missing)
		return m.managing
	}
	m.managing, m.managedBy, m.importing = &management{entries: map[string]*Dependency{}}, m, true
	for _, d := range m.declared(func(layer *element) []*element { return m.indexOf(layer).imports }) {
		if d.Scope != "import" {
			continue
		}
		switch bom := m.find(d.Coordinates); {
		case bom == nil:
			m.missing = append(m.missing, d.Coordinates)
		case bom.importing:
			m.report(d.at.broken("the imported BOMs form a cycle, through " + d.String()))
		default:
			bom.management()
			m.managing.boms = append(m.managing.boms, bom)
			m.addMissing(bom.missing)
		}
	}
	m.importing = false
	return m.managing
}

var unmanaged Dependency

// managed returns what the management says of a dependency. The result is empty if it says nothing.
func (m *model) managed(d *Dependency) *Dependency {
	all := m.management()
	if d.number < len(all.byNumber) && all.byNumber[d.number] != nil {
		return all.byNumber[d.number]
	}
	entry := m.managedBy.managedEntry(d.Artifact, d.Key())
	if entry == nil {
		entry = &unmanaged
	}
	if m.managedBy != m && d.number > 0 {
		all.byNumber = append(all.byNumber, make([]*Dependency, max(0, d.number+1-len(all.byNumber)))...)
		all.byNumber[d.number] = entry
	}
	return entry
}

func (m *model) managedEntry(artifact, key string) *Dependency {
	all := m.management()
	if entry, known := all.entries[key]; known {
		return entry
	}
	all.entries[key] = nil
	for _, d := range m.declared(func(layer *element) []*element {
		return slices.Concat(m.indexOf(layer).byArtifact[artifact], m.indexOf(layer).computed)
	}) {
		if d.Scope != "import" && d.Key() == key {
			all.entries[key] = &d
			return &d
		}
	}
	for _, bom := range all.boms {
		if entry := bom.managedBy.managedEntry(artifact, key); entry != nil {
			all.entries[key] = entry
			return entry
		}
	}
	return nil
}

// allManaged lists the whole management, the entry that takes precedence first.
func (m *model) allManaged(seen map[*model]bool) []Dependency {
	if seen[m] {
		return nil
	}
	seen[m] = true
	all := m.declared(func(layer *element) []*element { return layer.list("dependencyManagement", "dependencies") })
	all = slices.DeleteFunc(all, func(d Dependency) bool { return d.Scope == "import" })
	for _, bom := range m.management().boms {
		all = append(all, bom.allManaged(seen)...)
	}
	return all
}
