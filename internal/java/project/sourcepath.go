package project

import (
	"os"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// filesOf lists the sources of a root. If the request holds only a part of it, the rest is found as on javac's
// source path. The root may then be any folder at all, such as Downloads, so a subfolder is read only if a file
// already found names it as a package.
func (p *plainRoots) filesOf(r *plainRoot) []File {
	if withinAny(r.dir, p.Paths) {
		return p.withIgnored(r)
	}
	var paths []string
	unvisited := map[string]bool{}
	entries, _ := os.ReadDir(r.dir)
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".java") && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, child(r.dir, name))
		} else if !entry.Type().IsRegular() && !strings.ContainsFunc(name, func(c rune) bool { return !isNamePart(c) }) {
			unvisited[name] = true
		}
	}
	if len(r.known) > 0 && r.javaModule == "" && !slices.ContainsFunc(r.known, func(f File) bool { return parent(f.Path) == r.dir }) {
		paths = nil // no package can name the unnamed one
	}
	var named []string
	for name := range unvisited {
		if len(r.known) == 0 || r.javaModule != "" || slices.ContainsFunc(r.known, func(f File) bool { return within(f.Path, child(r.dir, name)) }) {
			named = append(named, name)
		}
	}
	files, scanned := slices.Clone(r.known), 0
	for {
		files = append(files, p.members(r, paths, named, unvisited)...)
		if paths, named = nil, p.namedFolders(r.dir, files[scanned:], unvisited); len(named) == 0 {
			break
		}
		scanned = len(files)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b File) bool { return a.Path == b.Path })
}

// withIgnored returns the files of a root that was asked for whole. Those that Git ignores were not, but javac would
// find them. A subfolder that holds only other roots is not searched.
func (p *plainRoots) withIgnored(r *plainRoot) []File {
	var paths, subfolders []string
	own := map[string]bool{}
	for _, f := range r.known {
		own[segments(f.Path, r.dir)[0]] = true
	}
	entries, _ := os.ReadDir(r.dir)
	for _, entry := range entries {
		name, path := entry.Name(), child(r.dir, entry.Name())
		next, _ := slices.BinarySearch(p.Files, path+separator)
		switch {
		case strings.HasSuffix(name, ".java") && name[0] != '.' && !entry.IsDir():
			paths = append(paths, path)
		case !entry.IsDir() || name == "node_modules" || strings.ContainsFunc(name, func(c rune) bool { return !isNamePart(c) }):
		case own[name] || next == len(p.Files) || !within(p.Files[next], path):
			subfolders = append(subfolders, name)
		}
	}
	ignored := p.members(r, paths, subfolders, nil)
	if len(ignored) == 0 {
		return r.known
	}
	return slices.SortedFunc(slices.Values(slices.Concat(r.known, ignored)), func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}

// members returns the files of r, other than those asked for, among paths and under some of its subfolders.
func (p *plainRoots) members(r *plainRoot, paths, subfolders []string, unvisited map[string]bool) []File {
	var dirs []string
	for _, name := range subfolders {
		delete(unvisited, name)
		if dir := child(r.dir, name); plan.IsDir(dir) {
			dirs = append(dirs, dir)
		}
	}
	listed := p.loader.list(dirs, ".java")
	r.closed = append(r.closed, listed.closed...)
	paths = p.withUnsaved(append(paths, listed.paths...), func(path string) bool {
		return parent(path) == r.dir || withinAny(path, dirs)
	})
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return p.project.owners[path] != nil || isModuleInfo(path) && r.javaModule == ""
	})
	return slices.DeleteFunc(p.readHeads(paths), func(f File) bool {
		dir, _ := rootOf(f)
		return dir != r.dir && f.Err == nil
	})
}

// namedFolders returns the unvisited subfolders of root with which a qualified name in one of the files starts.
func (p *plainRoots) namedFolders(root string, files []File, unvisited map[string]bool) []string {
	var named []string
	tried := map[string]bool{}
	for _, f := range files {
		if len(named) == len(unvisited) {
			break
		}
		s := words{text: p.text(f.Path, p.encoding)}
		for previous, word := "", s.next(); word != ""; previous, word = word, s.next() {
			if previous == "." || !unvisited[word] || slices.Contains(named, word) {
				continue
			}
			ahead := s
			if ahead.next() != "." {
				continue
			}
			second := ahead.next()
			if path := child(child(root, word), second); !tried[path] {
				tried[path] = true
				if second == "*" || plan.IsDir(path) || plan.IsFile(path+".java") {
					named = append(named, word)
				}
			}
		}
	}
	return named
}
