package java

import (
	"strings"
	"sync"
	"unsafe"

	"github.com/ambit/ambit/internal/java/project"
)

// sightings holds what the files say of the one target that a run will ask about. Each file is read for its package
// line anyway, so searching it then spares opening it again. The nil sightings knows nothing.
type sightings struct {
	query
	mu     sync.RWMutex
	byPath map[string]sighting
}

// A sighting tells whether a text may mention the last name of a query, and whether it may declare what that means.
type sighting struct{ mentioned, declared bool }

func newSightings(target string, files int) *sightings {
	if q := parseQuery(target); q.last != "" {
		return &sightings{query: q, byPath: make(map[string]sighting, files)}
	}
	return nil
}

func (q *query) sight(text string) sighting {
	_, ownerName := cutLast(q.owner)
	if hasEscapedWord(text, q.last, ownerName) {
		return sighting{mentioned: true, declared: true}
	}
	mentioned := q.last == "" || hasWord(text, q.last, anywhere)
	switch {
	case strings.Contains(q.written, "$"):
		return sighting{mentioned, mentioned || hasWord(text, ownerName, anywhere)}
	case ownerName == "":
		return sighting{mentioned, mentioned && declares(text, q.last)}
	default:
		return sighting{mentioned, mentioned && hasWord(text, q.last, namesType) || hasWord(text, ownerName, namesType)}
	}
}

func (s *sightings) see(path string, data []byte, _ *project.Compiler) {
	seen := s.sight(unsafe.String(unsafe.SliceData(data), len(data)))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byPath[path] = seen
}

func (s *sightings) of(path string) (seen sighting, ok bool) {
	if s == nil {
		return seen, false
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	seen, ok = s.byPath[path]
	return seen, ok
}
