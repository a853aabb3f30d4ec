package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/disk"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// A session gathers what the client and the disk say, and makes a snapshot of it when one is needed. A burst of
// edits therefore costs one snapshot.
type session struct {
	server  *server
	started bool
	disk    *disk.Watcher
	// spellings maps the client's path for each open file to the workspace's.
	spellings sync.Map

	mu   sync.Mutex
	next inputs
	// current is nil before the first snapshot. It is outdated once its context has ended.
	current *snapshot
	outdate context.CancelFunc
	// unchecked are the changes, up to the current snapshot, that the checker has not heard of.
	unchecked changes
}

type inputs struct {
	folders   []string
	documents map[string]document
	changes
}

// changes tell how a snapshot differs from an earlier one.
type changes struct {
	paths []string
	// reopen tells that the project must be found anew.
	reopen bool
}

func (c *changes) add(more changes) {
	c.paths, c.reopen = append(c.paths, more.paths...), c.reopen || more.reopen
	slices.Sort(c.paths)
	c.paths = slices.Compact(c.paths)
}

func newSession(s *server, folders []string) *session {
	return &session{server: s, disk: disk.NewWatcher(s.Options), next: inputs{folders: folders, documents: map[string]document{}}}
}

func (s *session) change(apply func(next *inputs)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	apply(&s.next)
	if s.outdate != nil {
		s.outdate()
	}
}

func (s *session) document(path string) (document, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, open := s.next.documents[path]
	return d, open
}

// setDocument opens or edits a file or, given the zero document, closes it.
func (s *session) setDocument(path string, d document) {
	s.change(func(next *inputs) {
		_, wasOpen := next.documents[path]
		if next.documents[path] = d; d.file == nil {
			delete(next.documents, path)
		}
		switch {
		case s.server.isLibrary(path):
		case wasOpen != (d.file != nil) && !holdsAny(next.folders, path) && (wasOpen || s.current == nil || !holdsAny(s.current.folders, path)):
			next.reopen = true
		default:
			next.add(changes{paths: []string{path}})
		}
	})
}

// snapshot returns the state after all the changes so far.
func (s *session) snapshot() *snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.update()
}

// snapshotToCheck also tells what has changed since it was last called.
func (s *session) snapshotToCheck() (*snapshot, changes) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v, since := s.update(), s.unchecked
	s.unchecked = changes{}
	return v, since
}

func (s *session) update() *snapshot {
	before := s.current
	if before != nil && before.fresh.Err() == nil {
		return before
	}
	v := &snapshot{server: s.server, folders: s.next.folders, documents: maps.Clone(s.next.documents)}
	v.fresh, s.outdate = context.WithCancel(s.server.ctx)
	if before == nil || before.workspace == nil || s.next.reopen {
		s.next.reopen = true
		v.workspace, v.err = v.openAll()
	} else {
		v.folders = before.folders
		v.workspace, v.err = v.after(before.workspace, s.next.paths)
	}
	s.unchecked.add(s.next.changes)
	s.current, s.next.changes = v, changes{}
	return v
}

// openAll finds the project in the client's folders or, if it names none, around the open files.
func (v *snapshot) openAll() (_ *ambit.Workspace, err error) {
	defer confine(&err)
	if len(v.folders) == 0 {
		for _, path := range v.openFiles() {
			if !holdsAny(v.folders, path) {
				v.folders = append(v.folders, v.surroundings(path)...)
			}
		}
	}
	return v.open(v.folders)
}

// open reads some folders and files, and the open files that lie outside them. With neither, there is no workspace.
func (v *snapshot) open(folders []string) (_ *ambit.Workspace, err error) {
	defer confine(&err)
	paths := slices.DeleteFunc(slices.Clone(folders), func(path string) bool { return !plan.IsDir(path) && !plan.IsFile(path) })
	for _, path := range v.openFiles() {
		if !holdsAny(paths, path) {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil, nil
	}
	return ambit.Open(v.ctx, paths, v.withOverlay(v.openFiles()))
}

// withOverlay returns the server's options, with the texts of some open files.
func (v *snapshot) withOverlay(paths []string) ambit.Options {
	options := v.Options
	options.Overlay = map[string]string{}
	for _, path := range paths {
		options.Overlay[path] = v.documents[path].file.Text
	}
	return options
}

func (v *snapshot) after(before *ambit.Workspace, changed []string) (_ *ambit.Workspace, err error) {
	defer confine(&err)
	texts := map[string]*source.File{}
	for _, path := range changed {
		texts[path] = v.documents[path].file
	}
	return before.With(v.ctx, texts)
}
