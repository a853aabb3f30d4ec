package editor

import (
	"context"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// maxFixedNames is the most unknown names of one selection for which imports are sought.
const maxFixedNames = 16

// Fix is a change to one file.
type Fix struct {
	diag.Fix
	// Cures is the diagnostic that it removes, if there is one.
	Cures *diag.Diagnostic
}

// Fixes returns the imports for the unknown names that a selection touches, and then its diagnostics' own fixes.
func Fixes(ctx context.Context, w *ambit.Workspace, analysis *sema.Analysis, selection source.Span) ([]Fix, error) {
	var fixes []Fix
	touches := func(s source.Span) bool { return s.Start <= selection.End && selection.Start <= s.End }
	if assistant, ok := assistantOf(w, analysis.File.Path); ok {
		sought := map[string]bool{}
		for _, name := range analysis.Unknown {
			if !touches(name) || sought[analysis.File.Slice(name)] || len(sought) == maxFixedNames {
				continue
			}
			sought[analysis.File.Slice(name)] = true
			imports, err := assistant.Imports(ctx, analysis.File.Path, name)
			if err != nil {
				return nil, err
			}
			var cures *diag.Diagnostic
			if i := slices.IndexFunc(analysis.Diagnostics, func(d diag.Diagnostic) bool { return d.Contains(name.End) }); i >= 0 {
				cures = &analysis.Diagnostics[i]
			}
			for _, fix := range imports {
				fixes = append(fixes, Fix{fix, cures})
			}
		}
	}
	for i, d := range analysis.Diagnostics {
		for _, fix := range d.Fixes {
			if touches(d.Span) && !slices.ContainsFunc(fixes, func(f Fix) bool { return slices.Equal(f.Edits, fix.Edits) }) {
				fixes = append(fixes, Fix{fix, &analysis.Diagnostics[i]})
			}
		}
	}
	return fixes, nil
}
