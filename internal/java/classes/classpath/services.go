package classpath

import (
	"os"
	"path/filepath"
	"strings"
)

// processorService lists the annotation processors of a jar, in the format that java.util.ServiceLoader documents.
const processorService = "META-INF/services/javax.annotation.processing.Processor"

// Processors returns the binary names of the annotation processors that a jar or a class folder provides.
func Processors(root Root) []string {
	var text string
	switch root := root.(type) {
	case *Jar:
		text = root.processors
	case *folder:
		if path := filepath.Join(root.path, processorService); isFile(path) {
			data, _ := os.ReadFile(path)
			text = string(data)
		}
	}
	var names []string
	for line := range strings.Lines(text) {
		listed, _, _ := strings.Cut(line, "#")
		names = append(names, strings.Fields(listed)...)
	}
	return names
}
