package edit

import (
	"context"

	"github.com/ambit/ambit/sema"
)

// addDependents adds to a change what may rely on the names of some symbols, outside the code that was verified.
func addDependents(ctx context.Context, program sema.Program, symbols []sema.Symbol, change *sema.Change) error {
	if polyglot, ok := program.(sema.Polyglot); ok {
		searched := map[string]bool{}
		for _, s := range symbols {
			if searched[s.Name()] {
				continue
			}
			searched[s.Name()] = s.Traits()&(sema.Local|sema.Private) == 0
			places, err := polyglot.ForeignMentions(ctx, s)
			if err != nil {
				return err
			}
			for _, at := range places {
				change.Doubts = append(change.Doubts, note(at, "%s may be a use, in a language that ambit does not read", at.File.Slice(at.Span)))
			}
		}
	}
	guard, ok := program.(sema.Guard)
	if !ok {
		return nil
	}
	found, err := guard.Dependents(ctx, symbols)
	change.Doubts, change.Notes = append(change.Doubts, found.Doubts...), append(change.Notes, found.Notes...)
	return err
}
