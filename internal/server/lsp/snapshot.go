package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A snapshot is the workspace and the open files at one moment. Requests are its methods.
type snapshot struct {
	*server
	// fresh ends with the next change.
	fresh     context.Context
	folders   []string
	documents map[string]document
	// workspace is nil if nothing is open, or if there is an err.
	workspace *ambit.Workspace
	err       error

	analyses sync.Map // the path of an open file to its *pendingAnalysis
	pairs    sync.Map // a *source.File with a long line to its surrogatePairs
}

// openFiles lists the open files that are the user's own, sorted.
func (v *snapshot) openFiles() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.documents)), v.isLibrary)
}

func (v *snapshot) mapper(file *source.File) *mapper {
	return &mapper{file: file, encoding: v.client.encoding, marked: v.documents[file.Path].marked, pairs: &v.pairs}
}

// uriOf keeps the spelling of an open file's URI, since some clients compare them as strings.
func (v *snapshot) uriOf(path string) uri.URI {
	if d, open := v.documents[path]; open {
		return d.uri
	}
	return uri.File(path)
}

func (v *snapshot) location(at source.Location) protocol.Location {
	return protocol.Location{URI: v.uriOf(at.File.Path), Range: v.mapper(at.File).rangeOf(at.Span)}
}

// A subject is the file that a request is about.
type subject struct {
	*mapper
	path string
	// workspace is the snapshot's, unless the file is a library's.
	workspace *ambit.Workspace
}

// subject returns ambit.ErrNoMatch, which is answered with nothing, for a file that is not source code.
func (v *snapshot) subject(ctx context.Context, id protocol.TextDocumentIdentifier) (s subject, err error) {
	s = subject{path: v.session.fileOf(id.URI), workspace: v.workspace}
	if v.isLibrary(s.path) {
		if s.workspace, err = v.libraryWorkspace(ctx, s.path); err != nil {
			return s, err
		}
	}
	if s.workspace == nil || s.workspace.Language(s.path) == nil {
		return s, ambit.ErrNoMatch
	}
	file, err := s.workspace.Source(s.path)
	if err != nil {
		return s, err
	}
	s.mapper = v.mapper(file)
	return s, nil
}

// analysis binds all the names of a file.
func (v *snapshot) analysis(ctx context.Context, id protocol.TextDocumentIdentifier) (subject, *sema.Analysis, error) {
	s, err := v.subject(ctx, id)
	if err != nil {
		return s, nil, err
	}
	analysis, err := v.analyzeOnce(ctx, s.workspace, s.path)
	if err != nil && v.fresh.Err() != nil {
		err = protocol.ErrContentModified
	}
	return s, analysis, err
}

// A pendingAnalysis has its result once done is closed.
type pendingAnalysis struct {
	done     chan struct{}
	analysis *sema.Analysis
	err      error
}

// analyzeOnce lets an open file's diagnostics, and the several requests that follow an edit, share the work. A request
// that is cancelled stops waiting, and the work goes on for the others.
func (v *snapshot) analyzeOnce(ctx context.Context, w *ambit.Workspace, path string) (*sema.Analysis, error) {
	pending, isUnderWay := &pendingAnalysis{done: make(chan struct{})}, false
	if _, open := v.documents[path]; open {
		var shared any
		shared, isUnderWay = v.analyses.LoadOrStore(path, pending)
		pending = shared.(*pendingAnalysis)
	}
	if !isUnderWay {
		go func() {
			defer close(pending.done)
			pending.analysis, pending.err = w.Analyze(v.fresh, path, editor.Wanted)
		}()
	}
	select {
	case <-pending.done:
		return pending.analysis, pending.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// A cursor is the name that a request points at.
type cursor struct {
	subject
	editor.Name
}

func (v *snapshot) cursor(ctx context.Context, at *protocol.TextDocumentPositionParams) (c cursor, err error) {
	if c.subject, err = v.subject(ctx, at.TextDocument); err != nil {
		return c, err
	}
	c.Name, err = editor.NameAt(ctx, c.workspace, c.path, c.offset(at.Position))
	if err == nil && c.workspace != v.workspace {
		if own, ok := v.withID(ctx, c.Target.ID(), c.Target.Kind()); ok {
			c.workspace, c.Target = v.workspace, own
		}
	}
	return c, err
}

// withID finds a symbol that is not local in the user's workspace.
func (v *snapshot) withID(ctx context.Context, id string, kind sema.Kind) (ambit.Target, bool) {
	if v.workspace != nil && id != "" && id[0] != '@' {
		found, _ := v.workspace.Find(ctx, id) // What cannot be found is no match.
		if i := slices.IndexFunc(found, func(t ambit.Target) bool { return t.ID() == id && t.Kind() == kind }); i >= 0 {
			return found[i], true
		}
	}
	return ambit.Target{}, false
}

// partial logs the error of a search in which some files could not be read, so that what was found still counts.
func (v *snapshot) partial(ctx context.Context, err error) error {
	v.log(err)
	return ctx.Err()
}
