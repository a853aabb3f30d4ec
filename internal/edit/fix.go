package edit

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Fix returns the change that makes, in some files, the fixes that have one right answer. It also returns the errors
// that are left, and the warnings about unknown names, as they are after the change.
//
// A file that cannot be changed is left as it is, with a note.
func Fix(ctx context.Context, w *ambit.Workspace, paths []string) (change sema.Change, left []diag.Diagnostic, err error) {
	repairs, customs := map[string]*repair{}, map[sema.Importer]func() (map[string]sema.Import, error){}
	for _, program := range w.Programs() {
		if importer, ok := program.(sema.Importer); ok {
			customs[importer] = sync.OnceValues(func() (map[string]sema.Import, error) { return importer.Customs(ctx) })
		}
	}
	for _, path := range paths {
		file, err := w.Source(path)
		if err != nil {
			return change, nil, err
		}
		program, _ := w.Program(path)
		importer, _ := program.(sema.Importer)
		repairs[file.Path] = &repair{original: w, FileChange: sema.FileChange{File: file}, customs: customs[importer], unfit: map[sema.Import]bool{}}
	}
	// What one file gains can settle a choice in another, so the rounds go on until none gains anything.
	paths, now := slices.Sorted(maps.Keys(repairs)), w
	for open := paths; len(open) > 0; {
		gained := false
		for progress, err := range ambit.Each(ctx, w, open, func(ctx context.Context, path string) (bool, error) { return repairs[path].round(ctx, now) }) {
			if err != nil {
				return change, nil, err
			}
			gained = gained || progress
		}
		if !gained {
			break
		}
		change = changeOf(repairs, paths)
		if now, err = Try(ctx, w, change); err != nil {
			return change, nil, err
		}
		open = slices.DeleteFunc(slices.Clone(open), func(path string) bool { return len(repairs[path].left) == 0 })
	}
	change = changeOf(repairs, paths)
	for _, path := range paths {
		left, change.Notes = append(left, repairs[path].left...), append(change.Notes, repairs[path].notes...)
	}
	return change, left, nil
}

func changeOf(repairs map[string]*repair, paths []string) (change sema.Change) {
	for _, path := range paths {
		if r := repairs[path]; len(r.Edits) > 0 {
			change.Files = append(change.Files, r.FileChange)
		}
	}
	return change
}

// A repair is the fixes that one file has got so far.
type repair struct {
	sema.FileChange
	original *ambit.Workspace
	// marks are the insertions of missing punctuation.
	marks   []diag.Edit
	imports []sema.Import
	// customs are those of the workspace as it was. unfit has the imports that have been ruled out.
	customs func() (map[string]sema.Import, error)
	unfit   map[sema.Import]bool
	left    []diag.Diagnostic
	notes   []diag.Note
	// blocked tells that the file cannot be changed.
	blocked bool
}

// An attempt is a file with some fixes, and what is known of it then.
type attempt struct {
	sema.FileChange
	*sema.Analysis
	importer sema.Importer // or nil
}

func (r *repair) attempt(ctx context.Context, w *ambit.Workspace, marks []diag.Edit, imports []sema.Import) (a attempt, err error) {
	path := r.File.Path
	a.FileChange = sema.FileChange{File: r.File, Edits: slices.Clone(marks)}
	if len(imports) > 0 {
		program, _ := r.original.Program(path)
		edits, err := program.(sema.Importer).AddImports(ctx, path, imports)
		if err != nil {
			return a, err
		}
		a.Edits = append(a.Edits, edits...)
		slices.SortStableFunc(a.Edits, func(a, b diag.Edit) int { return cmp.Compare(a.Start, b.Start) })
	}
	if current, _ := w.Source(path); current.Text != a.After().Text {
		if w, err = Try(ctx, w, sema.Change{Files: []sema.FileChange{a.FileChange}}); err != nil {
			return a, err
		}
	}
	program, _ := w.Program(path)
	a.importer, _ = program.(sema.Importer)
	a.Analysis, err = w.Analyze(ctx, path, sema.WantOccurrences)
	return a, err
}

// origin returns a position's distance from the end of the text, which imports do not change.
func (a attempt) origin(at source.Pos) int { return len(a.Analysis.File.Text) - int(at) }

// round makes all the fixes that can be settled while the other files stay as they are. It reports whether it made any.
func (r *repair) round(ctx context.Context, w *ambit.Workspace) (gained bool, err error) {
	now, err := r.attempt(ctx, w, r.marks, r.imports)
	if err != nil {
		return false, err
	}
	if r.left = unresolved(now.Analysis); len(r.left) == 0 || r.blocked {
		return false, nil
	}
	if obstacles := r.obstacles(); obstacles != nil {
		r.notes, r.blocked = obstacles, true
		return false, nil
	}
	before := len(r.marks) + len(r.imports)
	if before == 0 {
		if now, err = r.punctuate(ctx, w, now); err != nil {
			return false, err
		}
	}
	for now.importer != nil {
		chosen, err := r.choose(ctx, w, now)
		if err != nil {
			return false, err
		} else if len(chosen) == 0 {
			break
		}
		r.imports = append(r.imports, chosen...)
		if now, err = r.attempt(ctx, w, r.marks, r.imports); err != nil {
			return false, err
		}
	}
	// A name may turn out to be inherited from a class that has been imported since.
	if used := slices.DeleteFunc(slices.Clone(r.imports), now.isUnused); len(used) < len(r.imports) {
		r.imports = used
		if now, err = r.attempt(ctx, w, r.marks, r.imports); err != nil {
			return false, err
		}
	}
	r.FileChange, r.left = now.FileChange, unresolved(now.Analysis)
	return len(r.marks)+len(r.imports) > before, nil
}

func (r *repair) obstacles() []diag.Note {
	if refusal, ok := errors.AsType[*sema.Refusal](CheckFiles(sema.Change{Files: []sema.FileChange{r.FileChange}})); ok {
		return refusal.Reasons
	} else if isGenerated(r.original, r.File.Path) {
		return []diag.Note{note(pointAt(r.File, 0), "this file is generated, so it stays as it is")}
	}
	return nil
}

// unresolved returns a file's errors, and the warnings that stand for errors where classes are missing.
func unresolved(a *sema.Analysis) []diag.Diagnostic {
	return slices.DeleteFunc(slices.Clone(a.Diagnostics), func(d diag.Diagnostic) bool {
		return d.Severity != diag.Error && !slices.ContainsFunc(a.Unknown, func(name source.Span) bool { return isAbout(d, name) })
	})
}

func isAbout(d diag.Diagnostic, name source.Span) bool {
	return d.Encloses(name) && (d.Start == name.Start || d.End == name.End)
}

// punctuate inserts the marks that are missing at the ends of lines, if the file then parses.
func (r *repair) punctuate(ctx context.Context, w *ambit.Workspace, now attempt) (attempt, error) {
	var marks []diag.Edit
	for _, d := range now.Diagnostics {
		if d.Severity != diag.Error || len(d.Fixes) != 1 || len(d.Fixes[0].Edits) != 1 {
			continue
		}
		e := d.Fixes[0].Edits[0]
		rest := strings.TrimSpace(r.File.Text[e.End:max(e.End, r.File.LineSpan(r.File.Line(e.End)).End)])
		if e.Start == e.End && !strings.ContainsFunc(e.Text, unicode.IsLetter) && (rest == "" || strings.HasPrefix(rest, "//")) {
			marks = append(marks, e)
		}
	}
	if len(marks) == 0 {
		return now, nil
	}
	mended, err := r.attempt(ctx, w, marks, nil)
	if err != nil {
		return now, err
	}
	if _, faults := w.Language(r.File.Path).Syntax(mended.Analysis.File, sema.Options{}); diag.HasErrors(faults) {
		return now, nil
	}
	r.marks = marks
	return mended, nil
}
