package project

import (
	"bufio"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/index"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// workTree is a checkout of a Git repository.
type workTree struct {
	top string
	// tracked returns the sorted paths in the index, from the top and with slashes. It reports false if the index
	// is in a form that cannot be read.
	tracked func() ([]string, bool)
}

// enterWorkTree starts afresh in the top folder of a checkout: the rules of one around it do not apply.
func enterWorkTree(top string) folder {
	gitDir, common := GitFolders(top)
	tree := &workTree{top: top, tracked: sync.OnceValues(func() ([]string, bool) { return readIndex(child(gitDir, "index")) })}
	return folder{path: top, tree: tree, ignores: (*ignoreFile)(nil).with(top, filepath.Join(common, "info", "exclude"))}
}

// GitFolders returns where Git keeps the files of one checkout, and those that all of the repository's share.
func GitFolders(top string) (own, common string) {
	own = linkedFolder(top, child(top, ".git"), "gitdir: ", child(top, ".git"))
	return own, linkedFolder(own, child(own, "commondir"), "", own)
}

// linkedFolder returns the folder that a file names, as those of submodules and linked work trees do.
func linkedFolder(dir, path, prefix, otherwise string) string {
	if !plan.IsFile(path) {
		return otherwise
	}
	text, _ := os.ReadFile(path)
	return plan.Resolve(dir, strings.TrimSpace(strings.TrimPrefix(string(text), prefix)))
}

func readIndex(path string) (names []string, ok bool) {
	if !plan.IsFile(path) {
		return nil, true // nothing has been added yet
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer file.Close()
	var entries index.Index
	if err := index.NewDecoder(bufio.NewReader(file)).Decode(&entries); err != nil {
		return nil, false
	}
	for _, entry := range entries.Entries {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names, true
}

// tracks reports whether the index has a file, or anything under a folder, and whether there is an index to tell.
func (t *workTree) tracks(path string) (tracked, known bool) {
	if t == nil {
		return false, false
	}
	names, known := t.tracked()
	name := strings.Join(segments(path, t.top), "/")
	_, tracked = slices.BinarySearch(names, name)
	i, _ := slices.BinarySearch(names, name+"/")
	return tracked || i < len(names) && strings.HasPrefix(names[i], name+"/"), known
}

// folderRules finds what folders inherit from the Git repository around them, and reads each of its files once.
type folderRules struct {
	// entered maps a path to its folder, with the rules of its own .gitignore too.
	entered sync.Map
}

// at returns dir with the rules that it inherits.
func (r *folderRules) at(dir string) folder {
	if plan.Exists(child(dir, ".git")) {
		return enterWorkTree(dir)
	}
	if parent(dir) == dir {
		return folder{path: dir}
	}
	f := r.inside(parent(dir))
	f.path, f.ignored = dir, f.ignored || f.ignores.ignores(dir, true)
	return f
}

func (r *folderRules) inside(dir string) folder {
	known, ok := r.entered.Load(dir)
	if !ok {
		f := r.at(dir)
		if f.tree != nil {
			f.ignores = f.ignores.with(dir, child(dir, ".gitignore"))
		}
		known, _ = r.entered.LoadOrStore(dir, f)
	}
	return known.(folder)
}

// isIgnored reports whether Git ignores a folder, and tracks nothing in it.
func (r *folderRules) isIgnored(dir string) bool {
	f := r.at(dir)
	if !f.ignored {
		return false
	}
	tracked, known := f.tree.tracks(dir)
	return known && !tracked
}

// isPackageFolder reports whether a folder is a Java package, by the first source on the way down.
func isPackageFolder(dir string) bool {
	for at, depth := dir, 0; at != "" && depth < 8; depth++ {
		entries, _ := os.ReadDir(at)
		next := ""
		for _, entry := range entries {
			path := child(at, entry.Name())
			if entry.Type().IsRegular() && strings.HasSuffix(path, ".java") {
				root, exact := rootOf(Machine{}.readHead(path, nil, nil, new([]byte)))
				return exact && len(root) < len(dir)
			}
			if entry.IsDir() && next == "" {
				next = path
			}
		}
		at = next
	}
	return false
}
