package query

import (
	"context"
	"errors"
	"slices"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Changed finds the declarations that differ between two snapshots, in some files: in their tokens, or in what their
// names mean. Comments, layout and imports do not count as such.
func Changed(ctx context.Context, before, after *ambit.Workspace, files []string) (change Change, err error) {
	var failures []error
	for part, err := range ambit.Each(ctx, after, files, func(ctx context.Context, path string) (Change, error) {
		now, err := fingerprintsOf(ctx, after, path)
		if err != nil {
			return Change{}, err
		}
		old, _ := fingerprintsOf(ctx, before, path) // Without them, all count as new.
		return now.changeSince(old), nil
	}) {
		change.Changed, change.Shrunk = append(change.Changed, part.Changed...), append(change.Shrunk, part.Shrunk...)
		failures = append(failures, err)
	}
	return change, errors.Join(failures...)
}

// A fingerprint is the tokens of a declaration, without those of the declarations in it, and the IDs that they mean.
type fingerprint struct {
	// symbols are several for local declarations that only their places would tell apart.
	symbols []sema.Symbol
	text    []byte
}

type fingerprints struct {
	byName map[string]*fingerprint
	names  []string
}

// stableName is the same in two versions of a file, unlike a local symbol's ID.
func stableName(s sema.Symbol) string {
	if s.Traits()&sema.Local != 0 {
		return QualifiedName(s)
	}
	return s.ID()
}

func fingerprintsOf(ctx context.Context, w *ambit.Workspace, path string) (fingerprints, error) {
	all := fingerprints{byName: map[string]*fingerprint{}}
	a, err := w.Analyze(ctx, path, sema.WantOccurrences)
	if err != nil {
		return all, err
	}
	nesting, known := a.Nesting(), map[sema.Symbol]*fingerprint{}
	add := func(at source.Pos, text string) {
		s := nesting.Enclosing(at)
		if s == nil {
			return
		}
		if known[s] == nil {
			known[s] = all.of(s)
		}
		known[s].text = append(append(known[s].text, text...), 0)
	}
	tokens, _ := w.Language(path).Tokens(a.File, sema.Options{})
	for _, token := range tokens {
		add(token.Start, a.File.Slice(token.Span))
	}
	for _, o := range a.Occurrences {
		if o.Role == sema.Ref && o.Usage&sema.InDoc == 0 && o.Symbol.Traits()&sema.Local == 0 {
			add(o.Start, o.Symbol.ID())
		}
	}
	return all, nil
}

func (f *fingerprints) of(s sema.Symbol) *fingerprint {
	name := stableName(s)
	if f.byName[name] == nil {
		f.byName[name], f.names = new(fingerprint), append(f.names, name)
	}
	f.byName[name].symbols = append(f.byName[name].symbols, s)
	return f.byName[name]
}

func (f fingerprints) changeSince(old fingerprints) (change Change) {
	for _, name := range f.names {
		if was := old.byName[name]; was == nil || !slices.Equal(was.text, f.byName[name].text) {
			change.Changed = append(change.Changed, f.byName[name].symbols...)
		}
	}
	for _, name := range old.names {
		if f.byName[name] != nil {
			continue
		}
		gone := old.byName[name].symbols[0]
		if owner := gone.Owner(); owner != nil && f.byName[stableName(owner)] != nil && IsType(owner) {
			change.Shrunk = append(change.Shrunk, f.byName[stableName(owner)].symbols...)
			// The calls that ran it now run what it overrode.
			if supers := gone.Supers(); gone.Kind() == sema.Method && len(supers) > 0 && supers[0].Declaration().File != nil {
				change.Changed = append(change.Changed, supers[0])
			}
		}
	}
	return change
}
