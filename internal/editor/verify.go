package editor

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A trial compares a workspace with the one that a rename would make of it.
type trial struct {
	family  *family
	newName string
	moves   map[string]*move
}

// A move maps the positions of an edited file to those after the edits.
type move struct {
	FileEdit
	result *source.File
	// growth[i] is how much longer the first i edits make the text.
	growth []source.Pos
}

func newMove(f FileEdit) *move {
	m := &move{FileEdit: f, result: f.Result(), growth: []source.Pos{0}}
	for i, e := range f.Edits {
		m.growth = append(m.growth, m.growth[i]+source.Pos(len(e.Text))-(e.End-e.Start))
	}
	return m
}

func (t *trial) follow(path string, at source.Pos) (string, source.Pos) {
	m := t.moves[path]
	if m == nil {
		return path, at
	}
	return m.result.Path, at + m.growth[sort.Search(len(m.Edits), func(i int) bool { return m.Edits[i].End > at })]
}

// expected returns the identity that a symbol should have afterwards.
func (t *trial) expected(s sema.Symbol) identity {
	id := identityOf(s)
	if t.family.keys[id] || id.kind == sema.Constructor && t.family.has(s.Owner()) {
		id.name = t.newName
	}
	id.path, id.at = t.follow(id.path, id.at)
	return id
}

// verify applies the edits to a copy of the workspace. Every name there must mean what it meant, no error may be
// new, and the family must not have grown.
func verify(ctx context.Context, before *ambit.Workspace, f *family, edits []FileEdit, newName string) error {
	t, texts := &trial{family: f, newName: newName, moves: map[string]*move{}}, map[string]*source.File{}
	for _, edit := range edits {
		m := newMove(edit)
		// A file that gets a new name leaves an empty one behind.
		t.moves[edit.File.Path], texts[edit.File.Path] = m, source.New(edit.File.Path, "")
		texts[m.result.Path] = m.result
	}
	after, err := before.With(ctx, texts)
	if err != nil {
		return err
	}
	impact, err := after.Affected(ctx, before, slices.Sorted(maps.Keys(texts)))
	if err != nil {
		return err
	}
	affected := slices.DeleteFunc(impact.Files, func(path string) bool {
		_, existed := slices.BinarySearch(before.Files(), path)
		return !existed
	})
	for objection, err := range ambit.Map(ctx, before, affected, sema.WantOccurrences, func(old *sema.Analysis) error {
		path, _ := t.follow(old.File.Path, 0)
		now, err := after.Analyze(ctx, path, sema.WantOccurrences)
		if err != nil {
			return err
		}
		return t.compare(old, now)
	}) {
		if err != nil {
			return err
		} else if objection != nil {
			return objection
		}
	}
	return t.compareFamilies(ctx, after)
}

func (t *trial) compare(old, now *sema.Analysis) error {
	if err := t.compareErrors(old, now); err != nil {
		return err
	}
	for _, o := range old.Occurrences {
		// An import matters only through the names that it binds.
		if o.Usage&sema.InImport != 0 || o.Usage&sema.InDoc != 0 && o.Usage&sema.Secondary != 0 {
			continue
		}
		_, at := t.follow(old.File.Path, o.Start)
		want, meanings := t.expected(o.Symbol), meaningsAt(now, at)
		switch {
		case len(meanings) == 0:
			return fmt.Errorf("%s at %s would lose its meaning", old.File.Slice(o.Span), place(old.File, o.Start))
		case !slices.ContainsFunc(meanings, func(m sema.Occurrence) bool { return identityOf(m.Symbol) == want }):
			return captured(old.File, o.Span, meanings[0].Symbol)
		}
	}
	for _, span := range old.Unknown {
		_, at := t.follow(old.File.Path, span.Start)
		if meanings := meaningsAt(now, at); len(meanings) > 0 && len(meaningsAt(old, span.Start)) == 0 {
			return captured(old.File, span, meanings[0].Symbol)
		}
	}
	return nil
}

func captured(file *source.File, name source.Span, by sema.Symbol) error {
	return fmt.Errorf("%s at %s would then mean the %s %s", file.Slice(name), place(file, name.Start), by.Kind(), QualifiedName(by))
}

func meaningsAt(a *sema.Analysis, at source.Pos) []sema.Occurrence {
	from := sort.Search(len(a.Occurrences), func(i int) bool { return a.Occurrences[i].Start >= at })
	to := from
	for to < len(a.Occurrences) && a.Occurrences[to].Start == at {
		to++
	}
	return a.Occurrences[from:to]
}

func (t *trial) compareErrors(old, now *sema.Analysis) error {
	type finding struct {
		at   source.Pos
		code string
	}
	known := map[finding]bool{}
	for _, d := range old.Diagnostics {
		_, at := t.follow(old.File.Path, d.Start)
		known[finding{at, d.Code}] = true
	}
	for _, d := range now.Diagnostics {
		if d.Severity == diag.Error && !known[finding{d.Start, d.Code}] {
			return fmt.Errorf("that would cause an error at %s: %s", place(d.File, d.Start), d.Message)
		}
	}
	return nil
}

// compareFamilies catches a method that starts to override another, or to be overridden. That changes no name's
// binding, but which code a call runs.
func (t *trial) compareFamilies(ctx context.Context, after *ambit.Workspace) error {
	i := slices.IndexFunc(t.family.symbols, func(s sema.Symbol) bool { return s.Kind() == sema.Method })
	if i < 0 {
		return nil
	}
	home := t.expected(t.family.symbols[i])
	name, err := NameAt(ctx, after, home.path, home.at)
	if err != nil {
		return err
	}
	now, err := findFamily(ctx, after, name.Target)
	if err != nil {
		return err
	}
	for _, s := range t.family.symbols {
		delete(now.keys, t.expected(s))
	}
	if i := slices.IndexFunc(now.symbols, now.has); i >= 0 {
		return fmt.Errorf("overriding would then link it to %s", QualifiedName(now.symbols[i]))
	}
	return nil
}
