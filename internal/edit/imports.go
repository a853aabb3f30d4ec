package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// maxTried is the most imports that are tried for one name. With more, hardly ever does only one fit.
const maxTried = 80

// A choosing picks imports by trying them. A name that is still unknown causes no errors, so each choice can be tried
// by itself, and an import that causes one is not tried again.
type choosing struct {
	*repair
	w   *ambit.Workspace
	now attempt
	// excused has the origins of the errors that count against no import: those that are there already, and those of
	// names that still wait for theirs.
	excused map[int]bool
}

// choose returns the next imports that are settled. Classes come before members, which may be inherited from one, and
// custom has the last word.
func (r *repair) choose(ctx context.Context, w *ambit.Workspace, now attempt) ([]sema.Import, error) {
	choices, err := now.importer.ImportChoices(ctx, now.Analysis)
	if err != nil {
		return nil, err
	}
	c := &choosing{r, w, now, map[int]bool{}}
	for _, d := range now.Diagnostics {
		c.excused[now.origin(d.Start)] = c.excused[now.origin(d.Start)] || d.Severity == diag.Error
	}
	for _, choice := range choices {
		for _, use := range choice.Uses {
			c.excused[now.origin(use.Start)] = true
		}
	}
	var classes, members []sema.ImportChoice
	for _, choice := range choices {
		switch {
		case !c.isReported(choice) || slices.ContainsFunc(choice.Imports, func(imp sema.Import) bool { return slices.Contains(r.imports, imp) }):
		case slices.ContainsFunc(choice.Imports, func(imp sema.Import) bool { return !imp.Static }):
			classes = append(classes, choice)
		default:
			members = append(members, choice)
		}
	}
	for _, step := range []struct {
		choices []sema.ImportChoice
		pick    func(context.Context, []sema.ImportChoice) ([]sema.Import, error)
	}{{classes, c.unrivalled}, {classes, c.onlyFitting}, {classes, c.customary}, {members, c.unrivalled}, {members, c.onlyFitting}, {members, c.customary}} {
		if chosen, err := step.pick(ctx, step.choices); len(chosen) > 0 || err != nil {
			return chosen, err
		}
	}
	return nil, nil
}

// isReported tells a name that lacks something from one that a missing class may declare.
func (c *choosing) isReported(choice sema.ImportChoice) bool {
	return slices.ContainsFunc(c.now.Diagnostics, func(d diag.Diagnostic) bool {
		return slices.ContainsFunc(choice.Uses, func(use source.Span) bool { return isAbout(d, use) })
	})
}

// fits reports whether some imports cause no error, and leave none at the names that they are for.
func (c *choosing) fits(ctx context.Context, uses []source.Span, imports ...sema.Import) (bool, error) {
	if c.unfit[imports[0]] {
		return false, nil
	}
	tried, err := c.attempt(ctx, c.w, c.marks, slices.Concat(c.imports, imports))
	fits := err == nil && !slices.ContainsFunc(tried.Diagnostics, func(d diag.Diagnostic) bool {
		at := tried.origin(d.Start)
		return d.Severity == diag.Error && (!c.excused[at] || slices.ContainsFunc(uses, func(use source.Span) bool { return c.now.origin(use.Start) == at }))
	})
	c.unfit[imports[0]] = !fits && len(imports) == 1
	return fits, err
}

// unrivalled tries together the many names that have only one import.
func (c *choosing) unrivalled(ctx context.Context, choices []sema.ImportChoice) (chosen []sema.Import, _ error) {
	var uses []source.Span
	for _, choice := range choices {
		if len(choice.Imports)-choice.Internal == 1 && !choice.Open && !c.unfit[choice.Imports[0]] {
			chosen, uses = append(chosen, choice.Imports[0]), append(uses, choice.Uses...)
		}
	}
	if len(chosen) == 0 {
		return nil, nil
	} else if ok, err := c.fits(ctx, uses, chosen...); !ok {
		return nil, err
	}
	return chosen, nil
}

// onlyFitting picks each import whose rivals all cause errors. A library's internals are no rivals of what is meant to
// be used.
func (c *choosing) onlyFitting(ctx context.Context, choices []sema.ImportChoice) (chosen []sema.Import, _ error) {
	for _, choice := range choices {
		var fitting []sema.Import
		for i, imp := range choice.Imports {
			if choice.Open || len(choice.Imports) > maxTried || len(fitting) > 1 || len(fitting) > 0 && i == len(choice.Imports)-choice.Internal {
				break
			} else if ok, err := c.fits(ctx, choice.Uses, imp); err != nil {
				return nil, err
			} else if ok {
				fitting = append(fitting, imp)
			}
		}
		if len(fitting) == 1 {
			chosen = append(chosen, fitting[0])
		} else if len(fitting) == 0 {
			// The right one may have failed only because some supertype still lacks its import.
			for _, imp := range choice.Imports {
				delete(c.unfit, imp)
			}
		}
	}
	return chosen, nil
}

// customary picks the imports that the other files agree on, where they fit.
func (c *choosing) customary(ctx context.Context, choices []sema.ImportChoice) (chosen []sema.Import, _ error) {
	for _, choice := range choices {
		customs, err := c.customs()
		if err != nil {
			return nil, err
		}
		imp := customs[c.now.Analysis.File.Slice(choice.Uses[0])]
		if !slices.Contains(choice.Imports, imp) {
			continue
		} else if ok, err := c.fits(ctx, choice.Uses, imp); err != nil {
			return nil, err
		} else if ok {
			chosen = append(chosen, imp)
			c.notes = append(c.notes, note(pointAt(c.File, 0), "%s is assumed, since the project's other files import that one", imp.Name))
		}
	}
	return chosen, nil
}

// isUnused reports whether all the names that are spelled as an import's last are known to mean something else.
func (a attempt) isUnused(imp sema.Import) bool {
	file := a.Analysis.File
	simple := imp.Name[strings.LastIndexByte(imp.Name, '.')+1:]
	namesakes := slices.DeleteFunc(slices.Clone(a.Occurrences), func(o sema.Occurrence) bool { return file.Slice(o.Span) != simple })
	for _, use := range namesakes {
		if use.Usage&sema.InImport == 0 && slices.ContainsFunc(namesakes, func(o sema.Occurrence) bool { return o.Usage&sema.InImport != 0 && sema.Same(o.Symbol, use.Symbol) }) {
			return false
		}
	}
	return !slices.ContainsFunc(a.Unknown, func(name source.Span) bool { return file.Slice(name) == simple })
}
