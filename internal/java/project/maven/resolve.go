package maven

import (
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Resolve works out the class path of a file that lists artifacts as "group:artifact:version:classifier@type".
// One of the type "pom" is a BOM.
func Resolve(path string, artifacts []string, options Options, problems *plan.Problems) plan.ClassPath {
	node := func(name, text string, children ...*element) *element {
		return &element{name: name, text: text, children: children, path: path}
	}
	direct, managed := node("dependencies", ""), node("dependencies", "")
	var gaps []plan.Gap
	for _, artifact := range artifacts {
		coordinates, kind, _ := strings.Cut(artifact, "@")
		parts := append(strings.Split(coordinates, ":"), "", "", "")
		d := node("dependency", "", node("groupId", parts[0]), node("artifactId", parts[1]), node("version", parts[2]), node("classifier", parts[3]), node("type", kind))
		switch {
		case parts[1] == "" || strings.ContainsAny(artifact, "/$"):
			gaps = append(gaps, d.gap(plan.Sources|plan.Resolution, "the dependency "+artifact+" is not followed"))
		case kind == "pom":
			d.children, managed.children = append(d.children, node("scope", "import")), append(managed.children, d)
		default:
			direct.children = append(direct.children, d)
		}
	}
	r := NewReactor(filepath.Dir(path), options, problems)
	resolved := r.classPath(r.reader.model(node("project", "", direct, node("dependencyManagement", "", managed))), &plan.Unit{}, plan.Whole)
	resolved.Gaps = append(resolved.Gaps, gaps...)
	return resolved
}
