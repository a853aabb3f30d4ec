package project

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// seenFolders remembers what folders hold. The nil seenFolders remembers nothing.
type seenFolders struct {
	mu      sync.Mutex
	entries map[string][]fs.DirEntry
}

type seenFoldersKey struct{}

// ReadingFoldersOnce returns a context in which Load takes from Walk the folders that it has read. It is for one
// request, since it notices no change.
func ReadingFoldersOnce(ctx context.Context) context.Context {
	return context.WithValue(ctx, seenFoldersKey{}, &seenFolders{entries: map[string][]fs.DirEntry{}})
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
		s.entries[dir] = entries
	}
	return entries, err
}

// lacks reports whether a folder has been read, and had no name that fits.
func (s *seenFolders) lacks(dir string, fits func(name string) bool) bool {
	entries, ok := s.known(dir)
	return ok && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return fits(entry.Name()) })
}
