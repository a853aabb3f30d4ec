package project

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// programs tells which roots without a build belong together. A folder is one program if no two roots under it
// have a file of the same name in the same package; otherwise each of its subfolders is considered alone.
type programs struct {
	*plainRoots
	// of gives the roots of a root's program.
	of map[*plainRoot][]*plainRoot
	// packages are those that a root declares, with "" for the unnamed one.
	packages map[*plainRoot]map[string]bool
	// libraries are the roots whose packages are named, and declared in no other program.
	libraries   []*plainRoot
	javaModules map[string][]*plainRoot
}

func (p *plainRoots) findPrograms() *programs {
	g := &programs{plainRoots: p, of: map[*plainRoot][]*plainRoot{}, packages: map[*plainRoot]map[string]bool{}, javaModules: map[string][]*plainRoot{}}
	for _, r := range p.list {
		if r.javaModule != "" {
			g.javaModules[r.javaModule] = append(g.javaModules[r.javaModule], r)
		}
	}
	if len(p.list) == 1 || !slices.ContainsFunc(p.list, func(r *plainRoot) bool { return r.javaModule == "" }) {
		return g
	}
	g.split(p.list)
	declaredIn, contested := map[string]*plainRoot{}, map[string]bool{"": true}
	for _, r := range p.list {
		g.packages[r] = map[string]bool{}
		for _, f := range r.module.Files() {
			if !isModuleInfo(f.Path) {
				g.packages[r][f.Package] = true
			}
		}
		for name := range g.packages[r] {
			if other := declaredIn[name]; other != nil && other != g.of[r][0] {
				contested[name] = true
			}
			declaredIn[name] = g.of[r][0]
		}
	}
	for _, r := range p.list {
		if !slices.ContainsFunc(slices.Collect(maps.Keys(g.packages[r])), func(name string) bool { return contested[name] }) {
			g.libraries = append(g.libraries, r)
		}
	}
	return g
}

// split divides roots into programs.
func (g *programs) split(roots []*plainRoot) {
	if len(roots) == 1 || !clash(roots) {
		for _, r := range roots {
			g.of[r] = roots
		}
		return
	}
	dir := "" // the folder at which the roots part
	for above := range ancestors(roots[0].dir) {
		if !slices.ContainsFunc(roots, func(r *plainRoot) bool { return !within(r.dir, above) }) {
			dir = above
			break
		}
	}
	parts := map[string][]*plainRoot{}
	for _, r := range roots {
		part := r.dir
		if dir != "" && r.dir != dir {
			part = child(dir, segments(r.dir, dir)[0])
		}
		parts[part] = append(parts[part], r)
	}
	for _, inside := range parts {
		g.split(inside)
	}
}

func clash(roots []*plainRoot) bool {
	type class struct{ pkg, file string }
	count := 0
	for _, r := range roots {
		count += len(r.module.Files())
	}
	seen := make(map[class]*plainRoot, count)
	for _, r := range roots {
		for _, f := range r.module.Files() {
			c := class{f.Package, filepath.Base(f.Path)}
			if other := seen[c]; other != nil && other != r && c.file != "package-info.java" && c.file != "module-info.java" {
				return true
			}
			seen[c] = r
		}
	}
	return false
}

// siblingsOf returns the modules that r sees, nearest first.
func (g *programs) siblingsOf(r *plainRoot) []*Module {
	if r.javaModule != "" {
		return g.required(r)
	}
	var visible []*plainRoot
	for _, other := range g.of[r] {
		// One exercise's List.java must not hide java.util.List in the next one's folder.
		sharesUnnamed := g.packages[r][""] && g.packages[other][""]
		if other != r && (!sharesUnnamed || g.joined(r, other)) {
			visible = append(visible, other)
		}
	}
	sortByNearness(visible, r)
	for _, library := range g.libraries {
		if g.of[library][0] != g.of[r][0] {
			visible = append(visible, library)
		}
	}
	modules := make([]*Module, len(visible))
	for i, other := range visible {
		modules[i] = other.module
	}
	return modules
}

// joined reports whether r is meant to see the unnamed package of other: it holds other's tests, or the user
// named both.
func (g *programs) joined(r, other *plainRoot) bool {
	named := func(root *plainRoot) bool {
		return slices.ContainsFunc(g.Paths, func(path string) bool { return path == root.dir || parent(path) == root.dir && plan.IsFile(path) })
	}
	if home := projectFolder(r.dir, testLayouts); home != "" && within(other.dir, home) {
		return true
	}
	return len(g.Paths) > 1 && named(r) && named(other)
}

// required returns the Java modules that r requires, directly or not. Of several with one name it takes the nearest.
func (g *programs) required(r *plainRoot) []*Module {
	var modules []*Module
	seen := map[string]bool{r.javaModule: true}
	for queue := append([]string{"java.base"}, r.requires...); len(queue) > 0; queue = queue[1:] {
		if candidates := slices.Clone(g.javaModules[queue[0]]); len(candidates) > 0 && !seen[queue[0]] {
			seen[queue[0]] = true
			sortByNearness(candidates, r)
			modules = append(modules, candidates[0].module)
			queue = append(queue, candidates[0].requires...)
		}
	}
	return modules
}

func sortByNearness(roots []*plainRoot, to *plainRoot) {
	shared := func(r *plainRoot) int {
		for dir := range ancestors(to.dir) {
			if within(r.dir, dir) {
				return len(dir)
			}
		}
		return 0
	}
	slices.SortStableFunc(roots, func(a, b *plainRoot) int { return cmp.Compare(shared(b), shared(a)) })
}
