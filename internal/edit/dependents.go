package edit

import (
	"context"

	"github.com/ambit/ambit/sema"
)

// addDependents adds to a change what may rely on the names of some symbols, outside the code that was verified.
func addDependents(ctx context.Context, program sema.Program, symbols []sema.Symbol, change *sema.Change) error {
	guard, ok := program.(sema.Guard)
	if !ok {
		return nil
	}
	found, err := guard.Dependents(ctx, symbols)
	change.Doubts, change.Notes = append(change.Doubts, found.Doubts...), append(change.Notes, found.Notes...)
	return err
}
