package query

import (
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A dialectal program knows each file's version of the language, which can change the file's tree.
type dialectal interface {
	Syntax(path string) (*sema.Node, []diag.Diagnostic, error)
}

// Syntax returns a file's tree, as its project reads it, and its syntax errors. An analysis has to confirm those,
// since the project's release may be in doubt.
func Syntax(ctx context.Context, w *ambit.Workspace, path string, options sema.Options) (*sema.Node, []diag.Diagnostic, error) {
	tree, suspected, err := parse(w, path, options)
	if err != nil || !diag.HasErrors(suspected) {
		return tree, suspected, err
	}
	analysis, err := w.Analyze(ctx, path, 0)
	if err != nil {
		return nil, nil, err
	}
	starts := map[source.Pos]bool{}
	for _, d := range suspected {
		starts[d.Start] = true
	}
	return tree, slices.DeleteFunc(slices.Clone(analysis.Diagnostics), func(d diag.Diagnostic) bool { return !starts[d.Start] }), nil
}

func parse(w *ambit.Workspace, path string, options sema.Options) (*sema.Node, []diag.Diagnostic, error) {
	file, err := w.Source(path)
	if err != nil {
		return nil, nil, err
	}
	program, _ := w.Program(path) // Source has found it.
	if program, ok := program.(dialectal); ok {
		return program.Syntax(file.Path)
	}
	tree, list := w.Language(path).Syntax(file, options)
	return tree, list, nil
}
