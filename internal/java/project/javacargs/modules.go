package javacargs

import (
	"os"
	"path/filepath"
	"strings"
)

// ModuleFolders returns the source folders of the modules that "--module" asks javac to compile, in the place of files.
func ModuleFolders(words []string) (folders []string) {
	var modules, places []string
	for _, a := range Split(words) {
		switch a.Name {
		case "--module":
			modules = append(modules, strings.Split(a.Value, ",")...)
		case "--module-source-path":
			places = append(places, a.Value)
		}
	}
	for _, module := range modules {
		for _, place := range places {
			owner, paths, specific := strings.Cut(place, "=")
			if !specific {
				paths = place
			} else if owner != module {
				continue
			}
			for _, path := range filepath.SplitList(paths) {
				if !specific && !strings.Contains(path, "*") {
					path = filepath.Join(path, "*")
				}
				path = strings.Replace(path, "*", module, 1)
				if _, err := os.Stat(path); err == nil {
					folders = append(folders, path)
				}
			}
		}
	}
	return folders
}
