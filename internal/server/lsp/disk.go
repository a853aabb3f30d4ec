package lsp

import (
	"context"
	"slices"
	"time"
)

// Not every client watches files, and none watches a jar, so the server also looks for itself.
const (
	pollInterval = time.Second
	// pollRest is how many times longer the server waits than a look took, if that is more than the interval.
	pollRest = 100
	// buildInterval and buildRest are the same for what a build makes, which costs far less to look at.
	buildInterval, buildRest = 400 * time.Millisecond, 20
	// longestBuildWait is how long a reload is put off while a build keeps writing.
	longestBuildWait = 10 * time.Second
)

// scanDisk takes in what has changed on disk. The reported files count as changed even if they look the same.
func (s *session) scanDisk(ctx context.Context, reported ...string) {
	s.mu.Lock()
	folders, current := s.next.folders, s.current
	s.mu.Unlock()
	var loaded []string
	if current != nil && current.workspace != nil {
		folders, loaded = current.folders, current.workspace.Files()
	}
	changed, _ := s.disk.LookAtSources(ctx, folders, loaded) // The next look tries again.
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

func (s *session) pollSources() {
	for pause := pollInterval; sleep(s.server.ctx, pause); {
		start := time.Now()
		s.scanDisk(s.server.ctx)
		pause = max(pollInterval, min(pollRest*time.Since(start), time.Minute))
	}
}

// pollBuild reloads the project when a build, a download or a sync has changed what it is made of, and has paused.
func (s *session) pollBuild() {
	var since time.Time // of the first change that has not been taken in
	for pause := buildInterval; sleep(s.server.ctx, pause); {
		start := time.Now()
		busy := len(s.disk.LookAtBuild()) > 0
		pause = max(buildInterval, min(buildRest*time.Since(start), time.Minute))
		if busy && since.IsZero() {
			since = start
		}
		if !since.IsZero() && (!busy || time.Since(since) > longestBuildWait) {
			since = time.Time{}
			s.change(func(next *inputs) { next.reopen = true })
		}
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
