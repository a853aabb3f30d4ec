package fixes

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// lacks yields, for each of the file's unknown names that an import could bind, those imports.
func (f *fixer) lacks(yield func([]lookup.NewImport) bool) {
	seen := map[string]bool{}
	for _, span := range f.Analysis.Unknown {
		name, before := f.File.Source.Slice(span), strings.TrimRight(f.File.Source.Text[:span.Start], " \t\r\n")
		if seen[name] || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...") || !f.isMistake(span) {
			continue
		}
		seen[name] = true
		if imports := Imports(f.inWhole(span.Start)); len(imports) > 0 && !yield(imports) {
			return
		}
	}
}

// isMistake reports whether an unknown name is taken for one. Where classes are missing, any other may well mean one
// of those, and an import that the user has not chosen would change that.
func (f *fixer) isMistake(name source.Span) bool {
	return !f.Universe.Incomplete() || slices.ContainsFunc(f.Analysis.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Severity != diag.Info && d.Start <= name.Start && name.End <= d.End
	})
}

// mayLackImports is a cheap test of whether the file has so many unknown names that are simple and not imported.
func (f *fixer) mayLackImports(least int) bool {
	seen := map[string]bool{}
	for _, span := range f.Analysis.Unknown {
		name := f.File.Source.Slice(span)
		if !strings.HasSuffix(f.File.Source.Text[:span.Start], ".") && !isImported(f.File, names.Of(name)) && f.isMistake(span) {
			if seen[name] = true; len(seen) == least {
				return true
			}
		}
	}
	return false
}

// missingImports chooses an import for each name that lacks one: the likeliest of those that leave the fewest errors.
// It leaves out one that changes nothing, as when the name is inherited from a class that is imported with it.
func (f *fixer) missingImports(ctx context.Context) (chosen []lookup.NewImport, err error) {
	lacks := slices.Collect(f.lacks)
	for _, choices := range lacks {
		chosen = append(chosen, choices[0])
	}
	left := func(imports []lookup.NewImport) (count int) {
		d := compose.NewDraft(f.File)
		for _, imp := range imports {
			if imp.Name != "" {
				d.AddImport(imp)
			}
		}
		if err == nil {
			count, err = f.try(ctx, compose.Change(d))
		}
		return count
	}
	fewest := left(chosen)
	for i, choices := range lacks {
		// The zero import stands for none.
		var others []lookup.NewImport
		if f.isMember(choices[0]) {
			others = append(others, lookup.NewImport{})
		}
		if fewest > 0 {
			others = append(others, choices[1:min(len(choices), maxTrials)]...)
		}
		for _, other := range others {
			tried := slices.Clone(chosen)
			tried[i] = other
			if count := left(tried); count < fewest || count == fewest && other.Name == "" {
				chosen, fewest = tried, count
			}
		}
	}
	return slices.DeleteFunc(chosen, func(imp lookup.NewImport) bool { return imp.Name == "" }), err
}

// importAction adds what is missing and, if it organizes, removes what is unused or repeated. The rest stay as they are.
func (f *fixer) importAction(kind sema.ActionKind, title string) sema.Action {
	return sema.Action{Kind: kind, Title: title, Plan: func(ctx context.Context) (sema.Change, error) {
		missing, err := f.missingImports(ctx)
		d := compose.NewDraft(f.File)
		for _, imp := range missing {
			d.AddImport(imp)
		}
		if kind == sema.OrganizeImports {
			d.RemoveImports(slices.DeleteFunc(slices.Clone(f.File.Imports), f.isNeeded))
		}
		return compose.Change(d), err
	}}
}

func (f *fixer) isNeeded(imp *syntax.Import) bool {
	repeats := slices.ContainsFunc(f.File.Imports, func(other *syntax.Import) bool {
		return other.Start < imp.Start && f.File.Source.Slice(other.Span()) == f.File.Source.Slice(imp.Span())
	})
	return !repeats && !slices.ContainsFunc(f.Analysis.Diagnostics, func(d diag.Diagnostic) bool {
		return d.Tags&diag.Unused != 0 && imp.Span().Encloses(d.Span)
	})
}

// isMember reports whether an import is from a class, and not from a package.
func (f *fixer) isMember(imp lookup.NewImport) bool {
	return imp.Static || f.Universe.TopLevel(imp.Name) == nil
}

// byTrial orders the first few of some rival imports by the errors that each leaves.
func (f *fixer) byTrial(imports []lookup.NewImport) []lookup.NewImport {
	const most = 4
	rivals, left := imports[:min(len(imports), most)], map[lookup.NewImport]int{}
	if len(rivals) < 2 {
		return imports
	}
	for i, imp := range rivals {
		d := compose.NewDraft(f.File)
		d.AddImport(imp)
		count, err := f.try(f.listing, compose.Change(d))
		if left[imp] = count; err != nil || count == 0 {
			rivals = rivals[:i+1]
			break
		}
	}
	slices.SortStableFunc(rivals, func(a, b lookup.NewImport) int { return left[a] - left[b] })
	return imports
}
