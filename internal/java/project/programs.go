package project

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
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
	libraries   []library
	librarySet  plan.BitSet
	javaModules map[string][]*plainRoot
	// inSight gives, by a program's first root, what all its roots may see.
	inSight lazy.Map[*plainRoot, sight]
}

// A sight has the indexes of a program's modules and of the libraries.
type sight struct {
	all plan.BitSet
	// named leaves out the roots that have the unnamed package.
	named plan.BitSet
}

// A library is a root that every program sees. Its own program goes by its first root.
type library struct {
	module  *Module
	program *plainRoot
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
			g.libraries = append(g.libraries, library{r.module, g.of[r][0]})
			g.librarySet.Add(r.module.Index)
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

// siblingsOf returns the modules that r sees.
func (g *programs) siblingsOf(r *plainRoot) Siblings {
	program := g.of[r]
	switch {
	case r.javaModule != "":
		return listSiblings(g.required(r))
	case program == nil: // it is the only root
		return Siblings{}
	}
	seen := g.inSight.Get(program[0], func() sight { return g.sightOf(program) })
	set := slices.Clone(seen.all)
	if g.packages[r][""] {
		// One exercise's List.java must not hide java.util.List in the next one's folder.
		set = slices.Clone(seen.named)
		if isTestRoot(r.dir) || len(g.Paths) > 1 {
			for _, other := range program {
				if g.joined(r, other) {
					set.Add(other.module.Index)
				}
			}
		}
	}
	set.Remove(r.module.Index)
	return Siblings{set: set, list: sync.OnceValue(func() []*Module { return g.inOrder(r, set) })}
}

func (g *programs) sightOf(program []*plainRoot) (s sight) {
	s.all, s.named = slices.Clone(g.librarySet), slices.Clone(g.librarySet)
	for _, r := range program {
		if s.all.Add(r.module.Index); !g.packages[r][""] {
			s.named.Add(r.module.Index)
		}
	}
	return s
}

// inOrder lists the modules that r sees: those of its program, nearest first, and then the libraries.
func (g *programs) inOrder(r *plainRoot, seen plan.BitSet) []*Module {
	program := g.of[r]
	modules := make([]*Module, 0, seen.Count())
	for other := range nearestFirst(program, r) {
		if seen.Has(other.module.Index) {
			modules = append(modules, other.module)
		}
	}
	for _, library := range g.libraries {
		if library.program != program[0] {
			modules = append(modules, library.module)
		}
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
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for nearest := range nearestFirst(g.javaModules[queue[0]], r) {
			modules, queue = append(modules, nearest.module), append(queue, nearest.requires...)
			break
		}
	}
	return modules
}

// nearestFirst yields roots that are sorted by folder, first those that share the most folders with one.
func nearestFirst(roots []*plainRoot, to *plainRoot) iter.Seq[*plainRoot] {
	return func(yield func(*plainRoot) bool) {
		taken, left := make([]bool, len(roots)), len(roots)
		take := func(i int) bool {
			if taken[i] {
				return true
			}
			taken[i], left = true, left-1
			return yield(roots[i]) && left > 0
		}
		first := func(from string) (int, bool) {
			return slices.BinarySearchFunc(roots, from, func(r *plainRoot, dir string) int { return strings.Compare(r.dir, dir) })
		}
		for dir := range ancestors(to.dir) {
			if i, isRoot := first(dir); isRoot && !take(i) {
				return
			}
			name := strings.TrimSuffix(dir, separator)
			from, _ := first(name + separator)
			end, _ := first(name + string(filepath.Separator+1))
			for i := from; i < end; i++ {
				if !take(i) {
					return
				}
			}
		}
		for i := range roots { // on other volumes
			if !take(i) {
				return
			}
		}
	}
}
