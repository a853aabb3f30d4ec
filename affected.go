package ambit

import (
	"context"
	"slices"

	"github.com/ambit/ambit/sema"
)

// Affected lists the files whose diagnostics or bindings may differ from those in an earlier snapshot, sorted.
// The changed files are all that were passed to [Workspace.With] in between, and are among the result.
func (w *Workspace) Affected(ctx context.Context, before *Workspace, changed []string) (impact sema.Impact, err error) {
	defer confine("affected files", &err)
	byLanguage := map[string][]string{}
	for _, path := range changed {
		impact.Files = append(impact.Files, absolute(path))
		if language := w.Language(path); language != nil {
			byLanguage[language.Name()] = append(byLanguage[language.Name()], absolute(path))
		}
	}
	for name, own := range byLanguage {
		if program, ok := w.programs[name].(sema.Interdependent); ok && before.programs[name] != nil {
			part, err := program.Affected(ctx, before.programs[name], own)
			if err != nil {
				return sema.Impact{}, err
			}
			impact.Files, impact.Declarations = append(impact.Files, part.Files...), impact.Declarations || part.Declarations
		}
	}
	slices.Sort(impact.Files)
	impact.Files = slices.Compact(impact.Files)
	return impact, nil
}
