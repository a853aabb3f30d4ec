package ambit

import (
	"context"
	"fmt"
	"iter"
	"runtime/debug"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
)

// InternalError is a bug in ambit that was met in one file. The other files' results stand.
type InternalError struct {
	Path string
	// Value is what was passed to panic, and Stack is where.
	Value any
	Stack []byte
}

func (e *InternalError) Error() string { return fmt.Sprintf("%s: internal error: %v", e.Path, e.Value) }

// confine, when deferred, turns a panic into an InternalError.
func confine(path string, err *error) {
	if value := recover(); value != nil {
		*err = &InternalError{Path: path, Value: value, Stack: debug.Stack()}
	}
}

// Analyze binds the names in one file. Errors in the program are among the analysis's diagnostics;
// an error result means that the job could not be done.
func (w *Workspace) Analyze(ctx context.Context, path string, want sema.Want) (_ *sema.Analysis, err error) {
	path = absolute(path)
	defer confine(path, &err)
	program, err := w.Program(path)
	if err != nil {
		return nil, err
	}
	return program.Analyze(ctx, path, want)
}

// Outline returns the top-level symbols of a file without looking into bodies.
func (w *Workspace) Outline(ctx context.Context, path string) (_ []sema.Symbol, err error) {
	path = absolute(path)
	defer confine(path, &err)
	program, err := w.Program(path)
	if err != nil {
		return nil, err
	}
	return program.Outline(ctx, path)
}

// Analyses analyses all files in parallel, and yields the results in the order of their paths.
// A file that cannot be analysed yields an error, and the others still follow.
func (w *Workspace) Analyses(ctx context.Context, want sema.Want) iter.Seq2[*sema.Analysis, error] {
	return Map(ctx, w, w.files, want, func(analysis *sema.Analysis) *sema.Analysis { return analysis })
}

// Map is like [Workspace.Analyses] for the given files, in the given order, but yields what digest makes of
// each analysis. The workers call digest, so it runs in parallel, and only its results wait in memory.
func Map[T any](ctx context.Context, w *Workspace, files []string, want sema.Want, digest func(*sema.Analysis) T) iter.Seq2[T, error] {
	return Each(ctx, w, files, func(ctx context.Context, path string) (result T, err error) {
		analysis, err := w.Analyze(ctx, path, want)
		if err != nil {
			return result, err
		}
		return digest(analysis), nil
	})
}

// Diagnostics returns the errors and warnings of all files, sorted by path and position.
// If some files cannot be analysed, it returns those of the others together with an error.
// No diagnostics prove a program valid only if no names stay unknown: see [sema.Analysis] and [Workspace.Missing].
func (w *Workspace) Diagnostics(ctx context.Context) ([]diag.Diagnostic, error) {
	return gather(Map(ctx, w, w.files, 0, func(analysis *sema.Analysis) []diag.Diagnostic { return analysis.Diagnostics }))
}
