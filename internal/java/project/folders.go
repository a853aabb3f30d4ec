package project

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// seenFolders remembers what folders hold. One that is nil, or has no map, remembers nothing.
type seenFolders struct {
	mu      sync.Mutex
	entries map[string][]fs.DirEntry
}

type seenFoldersKey struct{}

// ReadingFoldersOnce returns a context in which Walk, Load and the project that it gives read no folder twice, and so
// notice no change, until done is called. Of nested calls, the outermost decides when that is.
func ReadingFoldersOnce(ctx context.Context) (_ context.Context, done func()) {
	if seenFoldersOf(ctx) != nil {
		return ctx, func() {}
	}
	seen := &seenFolders{entries: map[string][]fs.DirEntry{}}
	return context.WithValue(ctx, seenFoldersKey{}, seen), func() {
		seen.mu.Lock()
		defer seen.mu.Unlock()
		seen.entries = nil
	}
}

// Walk is the package's Walk, and spares the folders that the project's loading has read if it may.
func (p *Project) Walk(ctx context.Context, paths []string, extensions ...string) ([]string, []Problem, error) {
	return Walk(context.WithValue(ctx, seenFoldersKey{}, p.seen), paths, extensions...)
}

func seenFoldersOf(ctx context.Context) *seenFolders {
	seen, _ := ctx.Value(seenFoldersKey{}).(*seenFolders)
	return seen
}

func (s *seenFolders) known(dir string) (entries []fs.DirEntry, ok bool) {
	if s == nil {
		return nil, false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, ok = s.entries[dir]
	return entries, ok
}

// read is os.ReadDir. The caller must not change the list.
func (s *seenFolders) read(dir string) ([]fs.DirEntry, error) {
	if entries, ok := s.known(dir); ok {
		return entries, nil
	}
	entries, err := os.ReadDir(dir)
	if s != nil && err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.entries != nil {
			s.entries[dir] = entries
		}
	}
	return entries, err
}

// lacks reports whether a folder has been read, and had no name that fits.
func (s *seenFolders) lacks(dir string, fits func(name string) bool) bool {
	entries, ok := s.known(dir)
	return ok && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return fits(entry.Name()) })
}
