package classpath

import (
	"strings"
	"sync"
)

// An Index gives the packages that have a class of some name. It lists its roots on first use.
type Index struct {
	once     sync.Once
	packages map[string][]string
}

// Find returns dotted package names, in no order. Every call must give the same roots.
func (x *Index) Find(class string, roots func() []Root) []string {
	x.once.Do(func() {
		x.packages = map[string][]string{}
		for _, root := range roots() {
			for _, folder := range root.Packages() {
				if !IsPackage(folder) {
					continue
				}
				pkg := strings.ReplaceAll(folder, "/", ".")
				for _, name := range root.Classes(folder) {
					if !strings.ContainsAny(name, "$-") {
						x.packages[name] = append(x.packages[name], pkg)
					}
				}
			}
		}
	})
	return x.packages[class]
}

// IsPackage tells the folder of a named package from META-INF and the like, which have a dot or a hyphen.
func IsPackage(folder string) bool { return folder != "" && !strings.ContainsAny(folder, ".-") }

// Roots returns the platform's modules.
func (p *Platform) Roots() []Root {
	var roots []Root
	for _, module := range p.Modules() {
		roots = append(roots, p.Module(module))
	}
	return roots
}

// PackagesWith returns the packages that have a top-level class of some name. All modules and snapshots share the index.
func (p *Platform) PackagesWith(class string) []string { return p.index.Find(class, p.Roots) }
