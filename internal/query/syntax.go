package query

import (
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A dialectal program knows each file's version of the language, which can change its tree and its errors.
type dialectal interface {
	Dialect(path string) (sema.Options, error)
}

// A wellFormer can tell that a file has no syntax errors for less than it costs to make its tree.
type wellFormer interface {
	IsWellFormed(path string) bool
}

// Tokens returns a file's tokens, as its project reads them, and its lexical errors.
func Tokens(ctx context.Context, w *ambit.Workspace, path string, options sema.Options) ([]sema.Token, []diag.Diagnostic, error) {
	file, options, err := dialectOf(w, path, options)
	if err != nil {
		return nil, nil, err
	}
	tokens, suspected := w.Language(path).Tokens(file, options)
	list, err := confirm(ctx, w, path, suspected)
	return tokens, list, err
}

// Syntax returns a file's tree, as its project reads it, and its syntax errors.
func Syntax(ctx context.Context, w *ambit.Workspace, path string, options sema.Options) (*sema.Node, []diag.Diagnostic, error) {
	file, options, err := dialectOf(w, path, options)
	if err != nil {
		return nil, nil, err
	}
	tree, suspected := w.Language(path).Syntax(file, options)
	list, err := confirm(ctx, w, path, suspected)
	return tree, list, err
}

// SyntaxErrors is Syntax without the tree.
func SyntaxErrors(ctx context.Context, w *ambit.Workspace, path string, options sema.Options) ([]diag.Diagnostic, error) {
	file, err := w.Source(path)
	if err != nil {
		return nil, err
	}
	program, _ := w.Program(path) // Source has found it.
	if quick, ok := program.(wellFormer); ok && quick.IsWellFormed(file.Path) {
		return nil, nil
	}
	_, list, err := Syntax(ctx, w, path, options)
	return list, err
}

// dialectOf returns a file, and the options to read it with.
func dialectOf(w *ambit.Workspace, path string, options sema.Options) (*source.File, sema.Options, error) {
	file, err := w.Source(path)
	if err != nil {
		return nil, options, err
	}
	if program, ok := dialectalOf(w, path); ok {
		options, err = program.Dialect(file.Path)
	}
	return file, options, err
}

func dialectalOf(w *ambit.Workspace, path string) (dialectal, bool) {
	program, _ := w.Program(path) // Source has found it.
	d, ok := program.(dialectal)
	return d, ok
}

// confirm keeps the errors that an analysis has too, where a file's version of the language may be in doubt.
func confirm(ctx context.Context, w *ambit.Workspace, path string, suspected []diag.Diagnostic) ([]diag.Diagnostic, error) {
	if _, ok := dialectalOf(w, path); !ok || !diag.HasErrors(suspected) {
		return suspected, nil
	}
	analysis, err := w.Analyze(ctx, path, 0)
	if err != nil {
		return nil, err
	}
	starts := map[source.Pos]bool{}
	for _, d := range suspected {
		starts[d.Start] = true
	}
	return slices.DeleteFunc(slices.Clone(analysis.Diagnostics), func(d diag.Diagnostic) bool { return !starts[d.Start] }), nil
}
