package project

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// OtherFiles are the files of a project that are not Java, and that can name what its Java declares. Both lists are sorted.
type OtherFiles struct {
	// Sources are in Kotlin, Groovy, Scala and the JVM's other languages. Build scripts are not among them.
	Sources []string
	// Resources are the files in folders of resources, and settings such as XML and properties anywhere.
	Resources []string
}

var (
	resourceExtensions = []string{".xml", ".properties", ".yml", ".yaml", ".json", ".jsp", ".fxml", ".xhtml", ".gradle", ".kts", ".pro", ".MF", ".conf"}
	resourceFolders    = []string{"resources", "webapp", "META-INF"}
)

// OtherFiles searches the builds around the request, and the folders that it names.
func (p *Project) OtherFiles(ctx context.Context) (OtherFiles, error) {
	all, _, err := Walk(ctx, slices.DeleteFunc(slices.Clone(p.folders), func(dir string) bool { return !plan.Exists(dir) }), "")
	var found OtherFiles
	for _, path := range all {
		switch extension := filepath.Ext(path); {
		case extension == ".java" || extension == ".class" || extension == ".jar" || p.isOutput(path):
		case slices.Contains(sourceExtensions(), extension):
			found.Sources = append(found.Sources, path)
		case slices.Contains(resourceExtensions, extension) || slices.ContainsFunc(resourceFolders, func(name string) bool {
			return strings.Contains(strings.TrimPrefix(path, p.root), separator+name+separator)
		}):
			found.Resources = append(found.Resources, path)
		}
	}
	return found, err
}

// IsGenerated reports whether a build wrote a source file, and will write it again: the file lies in the build's
// output folder, or in a source root that Git ignores.
func (p *Project) IsGenerated(path string) bool {
	m := p.ModuleOf(path)
	return m != nil && m.generated != nil && withinAny(path, m.generated())
}

func (p *Project) isOutput(path string) bool {
	for dir := range ancestors(path) {
		if p.outputs[dir] {
			return true
		}
	}
	return false
}
