// Package disk notices which of a workspace's files change on disk, for the servers that keep one open.
package disk

import (
	"cmp"
	"context"
	"hash/maphash"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

const (
	// clockSlack allows for the kernel's clock for files, which lags behind the true one.
	clockSlack = 20 * time.Millisecond
	// coarsestClock is the largest step in which a file system counts time.
	coarsestClock = 2 * time.Second
)

var buildSuffixes = []string{"pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", "lombok.config", "ambit.json"}

// IsBuildFile reports whether a change to a file can change how sources are compiled.
func IsBuildFile(path string) bool {
	return slices.ContainsFunc(buildSuffixes, func(suffix string) bool { return strings.HasSuffix(path, suffix) })
}

// Suffixes are the ends of the names of the files that are watched in folders.
func Suffixes(options ambit.Options) []string {
	suffixes := slices.Clone(buildSuffixes)
	for _, language := range options.Known() {
		suffixes = append(suffixes, language.Extension())
	}
	return suffixes
}

// Watcher remembers how the files looked. It is safe for concurrent use.
type Watcher struct {
	suffixes []string
	seed     maphash.Seed

	mu sync.Mutex
	// stamps is nil before the first look, at which the files newer than since count as changed.
	stamps map[string]stamp
	since  time.Time
	// roots are what the project reads besides the workspace's folders.
	roots []string

	building sync.Mutex
	// landmarks are the files and folders that decide how sources are compiled. One stays when the project no longer
	// has it, since a jar that was deleted may come back. It has no stamp before its first look.
	landmarks map[string]*stamp
}

// A stamp is zero for what does not exist.
type stamp struct {
	size, modified int64
	// contents is a hash, taken while the file is so new that another write could leave its time as it is.
	contents uint64
}

// NewWatcher returns a watcher of the changes from now on. Make it before the workspace is opened.
func NewWatcher(options ambit.Options) *Watcher {
	return &Watcher{suffixes: Suffixes(options), seed: maphash.MakeSeed(), landmarks: map[string]*stamp{}, since: time.Now().Add(-clockSlack)}
}

// Watch adds the inputs of some projects to what is looked at.
func (w *Watcher) Watch(projects []*sema.Project) {
	var roots, files []string
	for _, p := range projects {
		files = append(files, p.Landmarks...)
		for _, m := range p.Modules {
			if m.BuildFile != "" {
				roots, files = append(roots, m.Roots...), append(files, m.BuildFile)
			}
			files = append(files, m.ClassPath...)
		}
	}
	w.mu.Lock()
	w.roots = roots
	w.mu.Unlock()
	w.building.Lock()
	defer w.building.Unlock()
	for _, path := range files {
		if _, known := w.landmarks[path]; !known {
			w.landmarks[path] = nil
		}
	}
}

// Look returns what was created, changed or deleted since the last look. The known files are the sources that the
// workspace has, sorted.
func (w *Watcher) Look(ctx context.Context, folders, known []string) ([]string, error) {
	changed, err := w.LookAtSources(ctx, folders, known)
	if err != nil {
		return nil, err
	}
	return append(changed, w.LookAtBuild()...), nil
}

// LookAtBuild is the part of Look that covers the jars, the project file, and the folders that a build fills.
func (w *Watcher) LookAtBuild() (changed []string) {
	w.building.Lock()
	defer w.building.Unlock()
	for path, before := range w.landmarks {
		now, differs := w.restamp(path, *cmp.Or(before, &stamp{}))
		if w.landmarks[path] = &now; before != nil && differs || before == nil && now.modified > w.since.UnixNano() {
			changed = append(changed, path)
		}
	}
	slices.Sort(changed)
	return changed
}

// LookAtSources is the rest of Look: the source and build files in some folders.
func (w *Watcher) LookAtSources(ctx context.Context, folders, known []string) (changed []string, err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	walked := slices.DeleteFunc(slices.Concat(folders, w.roots), isGone)
	paths, _, err := project.Walk(ctx, walked, w.suffixes...)
	if err != nil {
		return nil, err
	}
	stamps := make(map[string]stamp, len(paths))
	// A build also compiles the files under its roots that a search leaves out.
	for _, path := range slices.Concat(paths, known) {
		if _, done := stamps[path]; done {
			continue
		}
		before, seen := w.stamps[path]
		now, differs := w.restamp(path, before)
		if stamps[path] = now; seen && differs || !seen && w.isNew(path, now, known) {
			changed = append(changed, path)
		}
	}
	for path, before := range w.stamps {
		if _, kept := stamps[path]; !kept && before != (stamp{}) && isGone(path) {
			changed = append(changed, path)
		}
	}
	w.stamps = stamps
	return changed, nil
}

// isNew judges a file that no earlier look has met. It may have been moved here, which keeps its time.
func (w *Watcher) isNew(path string, now stamp, known []string) bool {
	_, isLoaded := slices.BinarySearch(known, path)
	return isLoaded && now == stamp{} || w.stamps != nil && !isLoaded || now.modified > w.since.UnixNano()
}

func (w *Watcher) restamp(path string, before stamp) (now stamp, differs bool) {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}, before != stamp{}
	}
	now = stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	differs = now.size != before.size || now.modified != before.modified
	isFresh := time.Since(info.ModTime()).Abs() < coarsestClock
	if (isFresh || before.contents != 0) && info.Mode().IsRegular() && now.size <= source.MaxSize {
		data, _ := os.ReadFile(path) // What cannot be read counts as empty.
		contents := maphash.Bytes(w.seed, data) | 1
		if differs = differs || before.contents != 0 && before.contents != contents; isFresh {
			now.contents = contents
		}
	}
	return now, differs
}

func isGone(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
