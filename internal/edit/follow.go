package edit

import (
	"sort"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A place is a position in the file that has a path.
type place struct {
	path string
	at   source.Pos
}

// An identity tells declarations apart by their places, which unlike IDs can be followed through a change.
type identity struct {
	place
	group string
	// name is the ID of a symbol that has no one place. Implicit symbols share places, so they have their own names
	// here, and their owners' too.
	name, owner string
}

func identityOf(s sema.Symbol) identity { return identityAs(s, sema.Symbol.Name) }

// identityAs is the identity of s, if symbols have the given names.
func identityAs(s sema.Symbol, nameOf func(sema.Symbol) string) identity {
	d := s.Declaration()
	id := identity{group: s.Kind().Group()}
	if d.File == nil || s.Kind() == sema.Package {
		id.name = s.ID()
		return id
	}
	if id.place = (place{d.File.Path, d.Start}); d.Start == d.End {
		id.at = nameless
	}
	if owner := s.Owner(); owner != nil && s.Traits()&sema.Implicit != 0 && !isParameter(s) {
		if id.owner = nameOf(owner); s.Kind() != sema.Constructor {
			id.name = nameOf(s)
		}
	}
	return id
}

func isParameter(s sema.Symbol) bool { return s.Kind() == sema.Parameter || s.Kind() == sema.TypeParam }

// nameless is the position of a declaration whose name is not written.
const nameless = -1

// A shift maps the positions of one file to those after its edits.
type shift struct {
	sema.FileChange
	after *source.File
	// growth[i] is how much longer the first i edits make the text.
	growth []source.Pos
}

func newShift(f sema.FileChange) *shift {
	s := &shift{FileChange: f, after: f.After(), growth: []source.Pos{0}}
	for i, e := range f.Edits {
		s.growth = append(s.growth, s.growth[i]+source.Pos(len(e.Text))-(e.End-e.Start))
	}
	return s
}

// isNew reports whether a position of the new text lies in what an edit put there.
func (s *shift) isNew(at source.Pos) bool {
	i := sort.Search(len(s.Edits), func(i int) bool { return s.Edits[i].End+s.growth[i+1] > at })
	return i < len(s.Edits) && s.Edits[i].Start+s.growth[i] <= at
}

// A tracker follows places through a change.
type tracker struct {
	// from and to hold the shifts by old and by new path.
	from, to map[string]*shift
	// copies holds, by the path of the old text, where it is repeated.
	copies map[string][]copied
	// renamed has the new names.
	renamed map[identity]string
}

type copied struct {
	source.Span
	to place
}

func newTracker(change sema.Change, renamed map[identity]string) *tracker {
	t := &tracker{from: map[string]*shift{}, to: map[string]*shift{}, copies: map[string][]copied{}, renamed: renamed}
	for _, f := range change.Files {
		s := newShift(f)
		t.from[f.Before().Path], t.to[s.after.Path] = s, s
		for _, c := range f.Copies {
			t.copies[c.From.File.Path] = append(t.copies[c.From.File.Path], copied{c.From.Span, place{s.after.Path, c.To}})
		}
	}
	return t
}

func (t *tracker) pathAfter(path string) string {
	if s := t.from[path]; s != nil {
		return s.after.Path
	}
	return path
}

// kept returns where the character at a place ends up, unless an edit replaces it.
func (t *tracker) kept(p place) (place, bool) {
	s := t.from[p.path]
	if s == nil || p.at == nameless {
		return place{t.pathAfter(p.path), p.at}, true
	}
	i := sort.Search(len(s.Edits), func(i int) bool { return s.Edits[i].End > p.at })
	return place{s.after.Path, p.at + s.growth[i]}, i == len(s.Edits) || p.at < s.Edits[i].Start
}

// follow returns all the places that a character has afterwards: its own, and those of its copies.
func (t *tracker) follow(p place) (all []place) {
	if own, ok := t.kept(p); ok {
		all = append(all, own)
	}
	for _, c := range t.copies[p.path] {
		if c.Start <= p.at && p.at < c.End {
			all = append(all, place{c.to.path, c.to.at + p.at - c.Start})
		}
	}
	return all
}

func (t *tracker) nameAfter(s sema.Symbol) string {
	if name, ok := t.renamed[identityOf(s)]; ok {
		return name
	}
	return s.Name()
}

// becomes returns the identities that may stand for a symbol afterwards.
func (t *tracker) becomes(s sema.Symbol) (all []identity) {
	id := identityAs(s, t.nameAfter)
	for _, id.place = range t.follow(id.place) {
		all = append(all, id)
	}
	return all
}
