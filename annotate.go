package ambit

import (
	"context"

	"github.com/ambit/ambit/sema"
)

// Annotate gives the expressions in a file's syntax tree their types, if its language can tell them.
func (w *Workspace) Annotate(ctx context.Context, path string, tree *sema.Node) (err error) {
	path = absolute(path)
	defer confine(path, &err)
	program, err := w.Program(path)
	typer, ok := program.(sema.Typer)
	if !ok || tree == nil {
		return err
	}
	types, err := typer.Types(ctx, path)
	tree.Annotate(types)
	return err
}
