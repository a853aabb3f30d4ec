package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/disk"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/source"
)

// A session keeps a workspace in step with the disk. Only the holder of its turn may use it.
type session struct {
	view.Printer
	options ambit.Options
	turn    chan struct{}

	watcher *disk.Watcher
	// workspace is nil if it has to be opened anew.
	workspace *ambit.Workspace
	index     *query.Index
	checked   checked
}

func newSession(dir string, options ambit.Options) *session {
	return &session{Printer: view.Printer{Dir: dir}, options: options, turn: make(chan struct{}, 1)}
}

// refresh takes in what has changed on disk since the last call.
func (s *session) refresh(ctx context.Context) (err error) {
	// A cancelled call must not lose the changes that it was told of.
	ctx = context.WithoutCancel(ctx)
	if s.workspace == nil {
		return s.open(ctx)
	}
	changed, err := s.watcher.Look(ctx, []string{s.Dir}, s.workspace.Files())
	if err != nil || len(changed) == 0 {
		return err
	}
	if slices.ContainsFunc(changed, func(path string) bool { return s.workspace.Language(path) == nil }) {
		return s.open(ctx)
	}
	return s.reread(ctx, changed)
}

func (s *session) reread(ctx context.Context, changed []string) (err error) {
	texts := map[string]*source.File{}
	for _, path := range changed {
		texts[path] = nil
	}
	s.workspace, err = s.workspace.With(ctx, texts)
	s.index, s.checked.changed = query.NewIndex(s.workspace), append(s.checked.changed, changed...)
	return err
}

func (s *session) open(ctx context.Context) error {
	s.workspace, s.checked, s.watcher = nil, checked{}, disk.NewWatcher(s.options)
	w, err := ambit.Open(ctx, []string{s.Dir}, s.options)
	if err != nil {
		return err
	}
	projects, err := w.Projects(ctx)
	if err != nil {
		return err
	}
	s.watcher.Watch(projects)
	changed, err := s.watcher.Look(ctx, []string{s.Dir}, w.Files())
	if err != nil {
		return err
	}
	s.workspace = w
	return s.reread(ctx, changed)
}

func (s *session) path(given string) string {
	if filepath.IsAbs(given) {
		return filepath.Clean(given)
	}
	return filepath.Join(s.Dir, given)
}

// namedPlace is FILE:LINE:NAME, which spares a model the counting of columns.
var namedPlace = lazy.Regexp(`^(.+):(\d+):([\pL_$][\pL\pN_$]*)$`)

func (s *session) resolve(ctx context.Context, w *ambit.Workspace, target string) (ambit.Target, error) {
	if path, at, ok := ambit.SplitPlace(target); ok {
		return w.Resolve(ctx, fmt.Sprintf("%s:%d:%d", s.path(path), at.Line, at.Column))
	}
	parts := namedPlace().FindStringSubmatch(target)
	if parts == nil {
		return query.Resolve(ctx, w, target)
	}
	line, _ := strconv.Atoi(parts[2]) // No file has a line that overflows.
	return query.ResolveOnLine(ctx, w, s.path(parts[1]), line, parts[3])
}

// doubts returns the remarks on what could add to an answer: unknown names, and what could not be read.
func (s *session) doubts(ctx context.Context, doubts query.Doubts, unknownNames string, err error) []string {
	remarks, missing := s.Doubts(doubts, unknownNames), s.workspace.Missing(ctx)
	if len(doubts.Unknown) > 0 {
		remarks[len(remarks)-1] += view.Missing(missing, maxMissing)
	}
	if err != nil {
		remarks = append(remarks, "the answer may lack something: "+s.message(err))
	}
	for _, problem := range missing.Problems {
		if problem.Broken && len(remarks) < maxMissing {
			remarks = append(remarks, "the answer may lack something: "+s.Problem(problem))
		}
	}
	return remarks
}

// maxMissing is how many missing artifacts, or faults, an answer names.
const maxMissing = 5
