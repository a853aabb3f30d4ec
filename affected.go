package ambit

import (
	"context"
	"slices"

	"github.com/ambit/ambit/sema"
)

// Affected returns the files whose diagnostics or bindings may differ from those in an earlier snapshot, sorted.
// The changed files are all that were passed to [Workspace.With] in between, and are among the result.
func (w *Workspace) Affected(ctx context.Context, before *Workspace, changed []string) (affected []string, err error) {
	defer confine("affected files", &err)
	byLanguage := map[string][]string{}
	for _, path := range changed {
		affected = append(affected, absolute(path))
		if language := w.Language(path); language != nil {
			byLanguage[language.Name()] = append(byLanguage[language.Name()], absolute(path))
		}
	}
	for name, own := range byLanguage {
		if program, ok := w.programs[name].(sema.Interdependent); ok && before.programs[name] != nil {
			dependents, err := program.Affected(ctx, before.programs[name], own)
			if err != nil {
				return nil, err
			}
			affected = append(affected, dependents...)
		}
	}
	slices.Sort(affected)
	return slices.Compact(affected), nil
}
