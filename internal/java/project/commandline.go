package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/javacargs"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// commandLine is what the user's options for javac say about where classes and sources are.
type commandLine struct {
	// isRun tells that they describe a whole run of javac, so that no build file is asked.
	isRun bool
	// sourceRoots are where javac would look for the sources that it was not given.
	sourceRoots []string
}

// readCommandLine adds the module path to the class path, since the compilation sorts the two apart by itself.
func (l *loader) readCommandLine() {
	var modules, patches, sources, generated []string
	hasSourcePath, severalModules := false, false
	for _, a := range javacargs.Split(l.Arguments) {
		switch a.Name {
		case "--module-path":
			for _, entry := range absolutePaths(a.Value) {
				modules = append(modules, modulesIn(entry)...)
			}
		case "--patch-module":
			_, list, _ := strings.Cut(a.Value, "=")
			patches = append(patches, absolutePaths(list)...)
		case "--source-path":
			sources, hasSourcePath = absolutePaths(a.Value), true
		case "-s":
			generated = absolutePaths(a.Value)
		case "--module-source-path":
			severalModules = true
		case "-d":
		default:
			continue
		}
		l.isRun = true
	}
	if !hasSourcePath {
		sources = l.ClassPath
	}
	l.sourceRoots = slices.DeleteFunc(slices.Concat(sources, patches, generated), func(path string) bool { return !plan.IsDir(path) })
	if l.isRun {
		// Builds pass folders that they have not made yet.
		l.ClassPath = slices.DeleteFunc(slices.Concat(patches, modules, l.ClassPath), func(entry string) bool {
			return !plan.Exists(entry) && filepath.Ext(entry) != ".jar" && filepath.Base(entry) != "*"
		})
	}
	l.isRun = l.isRun && !severalModules
}

func absolutePaths(list string) (paths []string) {
	for _, entry := range filepath.SplitList(list) {
		if path, err := filepath.Abs(entry); err == nil && entry != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// modulesIn returns the modules that an entry of a module path stands for: itself, or those in it.
func modulesIn(entry string) []string {
	isExploded := func(dir string) bool { return plan.IsFile(child(dir, "module-info.class")) }
	if !plan.IsDir(entry) || isExploded(entry) {
		return []string{entry}
	}
	return append(slices.DeleteFunc(plan.Subfolders(entry), func(dir string) bool { return !isExploded(dir) }), child(entry, "*"))
}

// sourcePathFiles lists the sources that javac could find under some roots: those whose folder is their package.
func (l *loader) sourcePathFiles(roots []string) []File {
	paths := slices.DeleteFunc(walkAll(roots, &l.problems, ".java"), func(path string) bool { return l.project.owners[path] != nil })
	return slices.DeleteFunc(l.readHeads(paths), func(f File) bool {
		root, exact := rootOf(f)
		return !exact || !slices.Contains(roots, root)
	})
}

// loadRun makes one module of all the requested files, as javac compiles them together.
func (l *loader) loadRun() {
	if len(l.Files) == 0 {
		return
	}
	named := l.readHeads(l.Files)
	m := &Module{Name: "javac", Tool: NoTool, Roots: slices.Clone(l.sourceRoots)}
	for _, f := range named {
		l.project.owners[f.Path] = m
		if root, _ := rootOf(f); !slices.Contains(m.Roots, root) {
			m.Roots = append(m.Roots, root)
		}
	}
	m.Dir, _ = rootOf(named[0])
	files := func() []File {
		all := append(l.sourcePathFiles(l.sourceRoots), named...)
		slices.SortFunc(all, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
		return all
	}
	l.add(m, files, func() *Dependencies {
		// The options that name files have been followed here, so only those that ambit does not know are in doubt.
		var unknown []string
		for _, a := range javacargs.Split(l.Arguments) {
			if a.Effect == javacargs.Unknown {
				unknown = append(unknown, a.Words...)
			}
		}
		return &Dependencies{Jars: l.userJars(), Gaps: plan.ArgumentGaps(unknown, "", 0)}
	})
}

// loadSourcePath lets every module see the sources that lie on the user's class path.
func (l *loader) loadSourcePath() {
	roots := slices.DeleteFunc(slices.Clone(l.sourceRoots), func(root string) bool { return l.project.byRoot[root] != nil || !plan.HasJava(root) })
	if len(roots) == 0 {
		return
	}
	users := slices.Clone(l.project.Modules)
	m := &Module{Name: "class path", Tool: NoTool, Dir: roots[0], Roots: roots}
	l.add(m, func() []File { return l.sourcePathFiles(roots) }, func() *Dependencies { return &Dependencies{Jars: l.userJars(), Siblings: listSiblings(users)} })
	for _, user := range users {
		own := user.dependencies
		user.setContents(user.files, func() *Dependencies {
			d := *own()
			d.Siblings = listSiblings(append(slices.Clip(d.Siblings.InOrder()), m))
			return &d
		})
	}
}
