package project

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/reuse"
)

// plainRoot is a source root that no build file describes. Each is a module of its own, so that unrelated
// programs never clash.
type plainRoot struct {
	dir    string
	module *Module
	// known are the files that led to the root. They are all of its files if a requested folder holds it.
	known []File
	// javaModule and requires come from the root's module-info.java.
	javaModule string
	requires   []string
	// closed are the folders that could not be read when the files were listed.
	closed []string
}

// plainRoots are all the roots without a build in one project.
type plainRoots struct {
	*loader
	byDir map[string]*plainRoot
	// list is sorted by folder, once loading is done.
	list     []*plainRoot
	programs func() *programs
	// unreadable gives the gaps for what cannot be read in any root, since nothing tells which program that is in.
	unreadable func() []Gap
	// unread maps a folder to the gaps from the builds around it that ambit does not read.
	unread sync.Map
}

// rootOf returns the folder of f less the names that it shares with the end of f's package, and whether those
// are the whole package.
func rootOf(f File) (root string, exact bool) {
	root = parent(f.Path)
	for rest := f.Package; rest != ""; {
		dot := strings.LastIndexByte(rest, '.')
		if filepath.Base(root) != rest[dot+1:] {
			return root, false
		}
		root, rest = parent(root), rest[:max(dot, 0)]
	}
	return root, true
}

// loadPlain makes modules for files by their package lines.
func (l *loader) loadPlain(paths []string) {
	if len(paths) == 0 {
		return
	}
	p := &plainRoots{loader: l, byDir: map[string]*plainRoot{}}
	p.programs = sync.OnceValue(p.findPrograms)
	p.unreadable = sync.OnceValue(func() (gaps []Gap) {
		for _, r := range p.list {
			files := r.module.Files()
			gaps = append(gaps, unreadable(listing{closed: r.closed}, files)...)
		}
		return gaps[:min(len(gaps), 1)]
	})
	p.place(l.addScripts(l.readHeads(paths)))
	for queue := p.sorted(); len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if info := child(r.dir, "module-info.java"); !isShared(r.dir) || withinAny(info, l.Paths) {
			r.javaModule, r.requires = moduleHeader(l.text(info, l.encoding))
		}
		for _, dir := range r.neighbours(withinAny(r.dir, l.Paths)) {
			if p.byDir[dir] == nil && !withinAny(dir, l.Paths) && l.project.byRoot[dir] == nil {
				queue = append(queue, p.root(dir))
			}
		}
	}
	p.list = p.sorted()
	for _, r := range p.list {
		r.module = &Module{Name: cmp.Or(r.javaModule, p.nameOf(r.dir)), Tool: NoTool, Dir: r.dir, Roots: []string{r.dir}, Test: isTestRoot(r.dir)}
		l.add(r.module, func() []File { return p.filesOf(r) }, func() *Dependencies { return p.dependenciesOf(r) })
		for _, f := range r.known {
			l.project.owners[f.Path] = r.module
		}
	}
}

func (p *plainRoots) sorted() []*plainRoot {
	return slices.SortedFunc(maps.Values(p.byDir), func(a, b *plainRoot) int { return strings.Compare(a.dir, b.dir) })
}

func (p *plainRoots) root(dir string) *plainRoot {
	if p.byDir[dir] == nil {
		p.byDir[dir] = &plainRoot{dir: dir}
	}
	return p.byDir[dir]
}

func (p *plainRoots) nameOf(dir string) string {
	for _, path := range p.Paths {
		if dir != path && within(dir, path) {
			return strings.Join(segments(dir, path), "/")
		}
	}
	return filepath.Base(dir)
}

// place gives each file a root. A file whose package does not match its folder goes with the others in its
// folder, or with the Java module around it.
func (p *plainRoots) place(files []File) {
	ofFolder, javaModules := map[string]string{}, map[string]bool{}
	for _, f := range files {
		if isModuleInfo(f.Path) {
			javaModules[parent(f.Path)] = true
		} else if f.Package != "" && ofFolder[parent(f.Path)] == "" {
			if dir, exact := rootOf(f); exact {
				ofFolder[parent(f.Path)] = dir
			}
		}
	}
	for _, f := range files {
		dir, exact := rootOf(f)
		if (!exact || f.Package == "") && !isModuleInfo(f.Path) {
			if shared := ofFolder[parent(f.Path)]; shared != "" {
				dir = shared
			} else if !exact {
				for above := range ancestors(dir) {
					if javaModules[above] {
						dir = above
						break
					}
				}
			}
		}
		r := p.root(dir)
		r.known = append(reuse.Grow(r.known, 1), f)
	}
}

var (
	mainLayouts = []string{filepath.FromSlash("src/main/java"), filepath.FromSlash("src/main"), filepath.FromSlash("src/java"), "src"}
	testLayouts = []string{filepath.FromSlash("src/test/java"), filepath.FromSlash("src/test"), filepath.FromSlash("test/java"), "test", "tests"}
)

// projectFolder returns the folder that a root is the src or test folder of, or "".
func projectFolder(root string, layouts []string) string {
	for _, layout := range layouts {
		if dir, ok := strings.CutSuffix(root, separator+layout); ok && dir != "" && !isShared(dir) {
			return dir
		}
	}
	return ""
}

func isTestRoot(root string) bool { return projectFolder(root, testLayouts) != "" }

// neighbours returns the roots that r evidently needs, even if they were not asked for: the code that its tests
// test, and the Java modules that it requires and that lie beside it.
func (r *plainRoot) neighbours(whole bool) []string {
	var dirs []string
	if home := projectFolder(r.dir, testLayouts); home != "" {
		if i := slices.IndexFunc(mainLayouts, func(layout string) bool { return plan.IsDir(child(home, layout)) }); i >= 0 {
			dirs = append(dirs, child(home, mainLayouts[i]))
		}
	}
	before, after, named := strings.Cut(r.dir+separator, separator+r.javaModule+separator)
	for _, name := range append([]string{"java.base"}, r.requires...) {
		// A whole module of the JDK is compiled against the classes of the others, as with javac's --patch-module.
		if named && (!whole || !strings.HasPrefix(name, "java.") && !strings.HasPrefix(name, "jdk.")) {
			if dir := filepath.Join(before+separator, name, after); plan.IsFile(child(dir, "module-info.java")) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

func (p *plainRoots) dependenciesOf(r *plainRoot) *Dependencies {
	d := &Dependencies{Siblings: p.programs().siblingsOf(r), Jars: p.userJars()}
	if len(p.ClassPath) == 0 {
		d.Jars = p.libraryJars(r.dir)
	}
	p.adopt(r.dir, d)
	d.Gaps = slices.Concat(d.Gaps, p.unreadable())
	return d
}

// libraryJars returns the jars in the lib folders of a root and of the project's folders above it.
func (p *plainRoots) libraryJars(root string) []Jar {
	home := cmp.Or(projectFolder(root, testLayouts), projectFolder(root, mainLayouts), root)
	var jars []Jar
	for dir := range ancestors(root) {
		if !within(dir, home) && !withinAny(dir, p.Paths) || isShared(dir) {
			break
		}
		for _, name := range []string{"lib", "libs", "WebContent/WEB-INF/lib", "web/WEB-INF/lib", "src/main/webapp/WEB-INF/lib"} {
			if lib := child(dir, filepath.FromSlash(name)); plan.IsDir(lib) {
				for _, path := range walkAll([]string{lib}, &p.problems, ".jar") {
					jars = append(jars, Jar{Path: path})
				}
			}
		}
	}
	return jars
}
