package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Walk lists the files with one of the extensions (".java") among and under paths, as sorted absolute paths.
//
// It leaves out hidden folders, node_modules and what Git ignores, unless one of paths names it. It
// follows a symbolic link to a folder that it would not reach otherwise. The problems are the folders that
// could not be read and the links that form a cycle. One of paths that does not exist is an error.
func Walk(ctx context.Context, paths []string, extensions ...string) ([]string, []Problem, error) {
	w := newWalker(ctx, extensions)
	var around folderRules
	var folders []folder
	for _, given := range paths {
		path, err := filepath.Abs(given)
		if err != nil {
			return nil, nil, err
		}
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, nil, fmt.Errorf("%s: %w", given, errors.Unwrap(err))
		case info.IsDir():
			f := around.at(path)
			if f.ignored {
				f = folder{path: path} // it was asked for by name
			}
			folders = append(folders, f)
		case !info.Mode().IsRegular():
			return nil, nil, fmt.Errorf("%s: not a regular file", given)
		case w.wants(path):
			w.files = append(w.files, path)
		}
	}
	return w.run(folders), w.problems.Sorted(), ctx.Err()
}

// walkAll lists files as a build tool does, whatever .gitignore says.
func walkAll(dirs []string, found *plan.Problems, extensions ...string) []string {
	return newWalker(context.Background(), extensions).all(dirs, found)
}

func (w *walker) all(dirs []string, found *plan.Problems) []string {
	w.problems, w.unfiltered = found, true
	folders := make([]folder, len(dirs))
	for i, dir := range dirs {
		folders[i].path = dir
	}
	return w.run(folders)
}

type walker struct {
	ctx        context.Context
	extensions []string
	unfiltered bool
	seen       *seenFolders
	problems   *plan.Problems
	slots      chan struct{}
	running    sync.WaitGroup

	mu    sync.Mutex
	files []string
	links []folder
}

// folder is a folder to read, with the rules that hold in it.
type folder struct {
	path    string
	ignores *ignoreFile
	// tree is the Git checkout around the folder, or nil.
	tree *workTree
	// ignored tells that a rule ignores the folder or one above it, so that only tracked files count.
	ignored bool
}

func newWalker(ctx context.Context, extensions []string) *walker {
	return &walker{ctx: ctx, extensions: extensions, seen: seenFoldersOf(ctx), problems: new(plan.Problems), slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

func (w *walker) wants(name string) bool {
	return slices.ContainsFunc(w.extensions, func(extension string) bool { return strings.HasSuffix(name, extension) })
}

// run reads the folders, and then in rounds the links that they hold, so that the name under which a file is
// listed does not depend on timing.
func (w *walker) run(folders []folder) []string {
	var walked []string
	for _, f := range folders {
		w.read(f)
	}
	w.running.Wait()
	if len(w.links) > 0 {
		for _, f := range folders {
			if resolved, err := filepath.EvalSymlinks(f.path); err == nil {
				walked = append(walked, resolved)
			}
		}
	}
	for len(w.links) > 0 {
		links := w.links
		w.links = nil
		slices.SortFunc(links, func(a, b folder) int { return strings.Compare(a.path, b.path) })
		for _, link := range links {
			target, err := filepath.EvalSymlinks(link.path)
			holder, _ := filepath.EvalSymlinks(parent(link.path))
			switch {
			case err != nil:
				w.problems.AddError(link.path, err)
			case within(holder, target):
				w.problems.Add(Problem{Path: link.path, Message: linkCycle})
			case !withinAny(target, walked):
				walked = append(walked, target)
				w.read(link)
			}
		}
		w.running.Wait()
	}
	slices.Sort(w.files)
	return slices.Compact(w.files)
}

const linkCycle = "symbolic links form a cycle here, so this one was not followed"

func (w *walker) read(f folder) {
	if w.ctx.Err() != nil {
		return
	}
	entries, err := w.seen.read(f.path)
	if err != nil {
		w.problems.AddError(f.path, err)
	}
	has := func(name string) bool {
		return !w.unfiltered && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	}
	if has(".git") && (f.tree == nil || f.tree.top != f.path) {
		f = enterWorkTree(f.path)
	}
	if has(".gitignore") {
		f.ignores = f.ignores.with(f.path, child(f.path, ".gitignore"))
	}
	var files []string
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if kind.IsRegular() && !w.wants(name) || name[0] == '.' || name == "node_modules" && !w.unfiltered {
			continue
		}
		path, isLink := child(f.path, name), kind&fs.ModeSymlink != 0
		if isLink {
			kind = w.kindBehind(path)
		}
		switch {
		case kind.IsDir():
			w.enter(folder{path: path, ignores: f.ignores, tree: f.tree, ignored: f.ignored}, isLink)
		case kind.IsRegular() && w.wants(name) && f.keeps(path):
			files = append(files, path)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.files = append(w.files, files...)
}

// keeps reports whether a file in the folder counts. Git never ignores a file that it tracks.
func (f folder) keeps(path string) bool {
	if !f.ignored && !f.ignores.ignores(path, false) {
		return true
	}
	tracked, _ := f.tree.tracks(path)
	return tracked
}

// kindBehind takes a link that leads nowhere for a file, so that whoever reads it says what is wrong.
func (w *walker) kindBehind(link string) fs.FileMode {
	info, err := os.Stat(link)
	if err == nil {
		return info.Mode().Type()
	}
	if errors.Is(err, syscall.ELOOP) {
		w.problems.Add(Problem{Path: link, Message: linkCycle})
		return fs.ModeIrregular
	}
	return 0
}

func (w *walker) enter(f folder, isLink bool) {
	if f.ignored {
		w.enterIgnored(f, isLink)
	} else if f.ignores.ignores(f.path, true) {
		w.running.Go(func() { w.enterIgnored(f, isLink) }) // The rest of the walk need not wait for Git's index.
	} else {
		w.queue(f, isLink)
	}
}

func (w *walker) enterIgnored(f folder, isLink bool) {
	// Without an index, as in a downloaded archive, a package is taken to have been tracked.
	if tracked, known := f.tree.tracks(f.path); tracked || !known && isPackageFolder(f.path) {
		f.ignored = known
		w.queue(f, isLink)
	}
}

func (w *walker) queue(f folder, isLink bool) {
	if isLink {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.links = append(w.links, f)
		return
	}
	select {
	case w.slots <- struct{}{}:
		w.running.Go(func() {
			w.read(f)
			<-w.slots
		})
	default:
		w.read(f)
	}
}
