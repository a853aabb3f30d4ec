package record

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/classfile"
)

// withUnpackedClasses returns the output folders that have a class which no source of their runs accounts for, as when
// a plugin unpacks a jar there. Sources cannot stand for such a folder.
func withUnpackedClasses(writers map[string][]*run) map[string]bool {
	found := map[string]bool{}
	for output, runs := range writers {
		if output != runs[0].Classes {
			continue
		}
		sources := map[string]bool{}
		for _, r := range runs {
			for _, root := range r.Roots {
				_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
					sources[filepath.Base(path)] = true
					return nil
				})
			}
		}
		_ = filepath.WalkDir(output, func(path string, _ fs.DirEntry, _ error) error {
			if strings.HasSuffix(path, ".class") && lacksSource(path, sources) {
				found[output] = true
				return fs.SkipAll
			}
			return nil
		})
	}
	return found
}

// lacksSource reports whether a class file comes from no Java file of these names. Those of other languages do not
// count: they are found by their sources.
func lacksSource(path string, sources map[string]bool) bool {
	outermost, _, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".class"), "$")
	if sources[outermost+".java"] || strings.HasSuffix(outermost, "-info") {
		return false
	}
	data, _ := os.ReadFile(path)
	class, err := classfile.Parse(string(data))
	return err == nil && !sources[class.SourceFile] && (class.SourceFile == "" || strings.HasSuffix(class.SourceFile, ".java"))
}
