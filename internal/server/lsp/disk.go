package lsp

import (
	"context"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
)

// Not every client watches files, and none watches a jar, so the server also looks for itself.
const (
	pollInterval = time.Second
	// pollRest is how many times longer the server waits than a look took, if that is more than the interval.
	pollRest = 100
	// clockSlack allows for file systems that round times.
	clockSlack = 20 * time.Millisecond
)

var buildSuffixes = []string{"pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", "lombok.config"}

func watchedSuffixes(options ambit.Options) []string {
	suffixes := slices.Clone(buildSuffixes)
	for _, language := range options.Known() {
		suffixes = append(suffixes, language.Extension())
	}
	return suffixes
}

// disk remembers how the files looked.
type disk struct {
	mu sync.Mutex
	// stamps is nil before the first look, at which the files newer than since count as changed.
	stamps map[string]stamp
	since  time.Time
	// roots and files are what the project reads besides the workspace's folders.
	roots, files []string
}

type stamp struct{ size, modified int64 }

func newDisk() disk { return disk{since: time.Now().Add(-clockSlack)} }

// watch adds the inputs of some projects to what is looked at.
func (d *disk) watch(projects []*sema.Project) {
	var roots, files []string
	for _, p := range projects {
		for _, m := range p.Modules {
			if m.BuildFile != "" {
				roots, files = append(roots, m.Roots...), append(files, m.BuildFile)
			}
			files = append(files, m.ClassPath...)
		}
	}
	slices.Sort(files)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.roots, d.files = roots, slices.Compact(files)
}

// look returns the files that were created, changed or deleted since the last look. The known ones are the
// sources that the workspace has, sorted.
func (d *disk) look(ctx context.Context, folders, suffixes, known []string) (changed []string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	walked := slices.DeleteFunc(slices.Concat(folders, d.roots), func(path string) bool { return stampOf(path) == stamp{} })
	paths, _, err := project.Walk(ctx, walked, suffixes...)
	if err != nil {
		return nil
	}
	stamps := make(map[string]stamp, len(paths))
	for _, path := range slices.Concat(paths, d.files) {
		now := stampOf(path)
		before, seen := d.stamps[path]
		_, isLoaded := slices.BinarySearch(known, path)
		// A file that is new to a later look may have been moved here, which keeps its time.
		arrived := d.stamps != nil && !isLoaded && !slices.Contains(d.files, path)
		if stamps[path] = now; seen && now != before || !seen && (arrived || now.modified > d.since.UnixNano()) {
			changed = append(changed, path)
		}
	}
	for path := range d.stamps {
		if _, kept := stamps[path]; !kept && stampOf(path) == (stamp{}) {
			changed = append(changed, path)
		}
	}
	if d.stamps == nil {
		changed = append(changed, slices.DeleteFunc(slices.Clone(known), func(path string) bool {
			return stamps[path] != stamp{} || stampOf(path) != stamp{}
		})...)
	}
	d.stamps = stamps
	return changed
}

// stampOf is zero for what does not exist.
func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// scanDisk takes in what has changed on disk. The reported files count as changed even if they look the same.
func (s *session) scanDisk(ctx context.Context, reported ...string) {
	s.mu.Lock()
	folders, current := s.next.folders, s.current
	s.mu.Unlock()
	var loaded []string
	if current != nil && current.workspace != nil {
		loaded = current.workspace.Files()
	}
	changed := s.disk.look(ctx, folders, watchedSuffixes(s.server.Options), loaded)
	for _, path := range reported {
		if _, known := slices.BinarySearch(loaded, path); known {
			changed = append(changed, path)
		}
	}
	// The text of an open file is the client's.
	changed = slices.DeleteFunc(changed, func(path string) bool {
		_, open := s.document(path)
		return open || s.server.isLibrary(path)
	})
	if len(changed) > 0 {
		inBuild := slices.ContainsFunc(changed, func(path string) bool { return s.server.Options.LanguageOf(path) == nil })
		s.change(func(next *inputs) { next.add(changes{paths: changed, reopen: inBuild}) })
	}
}

func (s *session) pollDisk() {
	for pause := pollInterval; sleep(s.server.ctx, pause); {
		start := time.Now()
		s.scanDisk(s.server.ctx)
		pause = max(pollInterval, min(pollRest*time.Since(start), time.Minute))
	}
}

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
