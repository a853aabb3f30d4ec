package edit

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// CanRename returns the reason, if it is plain without a search, why a symbol must keep its name.
func CanRename(s sema.Symbol) error {
	switch {
	case s.Kind() == sema.Module:
		return sema.Refuse(source.Location{}, "a module cannot be renamed")
	case s.Kind() != sema.Package && s.Declaration().File == nil:
		return sema.Refuse(source.Location{}, "%s is not declared in this workspace", describe(s))
	}
	return nil
}

// Rename returns the change that gives a symbol a new name, together with all that must be spelled like it, and all
// whose name is made from it. A package's new name is the whole one. The workspace must hold the whole project: see [Open].
func Rename(ctx context.Context, w *ambit.Workspace, target ambit.Target, name string) (sema.Change, error) {
	if target.Kind() == sema.Package {
		return renamePackage(ctx, w, target, name)
	}
	if err := CanRename(target.Symbol); err != nil || name == target.Name() {
		return sema.Change{}, err
	}
	home := target.Declaration()
	if !isName(w.Language(home.File.Path), name) {
		return sema.Change{}, sema.Refuse(source.Location{}, "%q is not a valid name", name)
	}
	if isGenerated(w, home.File.Path) {
		return sema.Change{}, sema.Refuse(home.Location, "%s is declared in a generated file", describe(target))
	}
	r := &renaming{w: w, names: map[identity]string{}, derived: map[identity]bool{}}
	r.renamer, _ = target.Program.(sema.Renamer)
	if err := r.add(ctx, target, name); err != nil {
		return sema.Change{}, err
	}
	if err := r.check(); err != nil {
		return sema.Change{}, err
	}
	change, err := r.change(ctx)
	if err != nil {
		return sema.Change{}, err
	}
	t, err := prove(ctx, w, &change, r.names)
	if err != nil {
		return sema.Change{}, err
	}
	for _, f := range r.families {
		if err := t.compareFamilies(ctx, f); err != nil {
			return sema.Change{}, err
		}
		change.Doubts = append(change.Doubts, f.doubts()...)
	}
	if err := addDependents(ctx, target.Program, r.symbols(), &change); err != nil {
		return sema.Change{}, err
	}
	return settle(w, change)
}

func isName(language sema.Language, name string) bool {
	tokens, faults := language.Tokens(source.New("", name), sema.Options{})
	return len(faults) == 0 && len(tokens) == 1 && tokens[0].Kind == "identifier" && int(tokens[0].End-tokens[0].Start) == len(name) &&
		!strings.Contains(name, `\`)
}

// A renaming is the families that get new names together.
type renaming struct {
	w        *ambit.Workspace
	renamer  sema.Renamer // or nil
	families []*family
	names    map[identity]string
	// derived has the implicit symbols that will follow another's name.
	derived map[identity]bool
}

// add takes in a symbol's family, and those of the symbols whose names are made from it.
func (r *renaming) add(ctx context.Context, target ambit.Target, name string) error {
	f, err := findFamily(ctx, r.w, target)
	if err != nil {
		return err
	}
	r.families = append(r.families, f)
	for id := range f.keys {
		r.names[id] = name
	}
	followers, err := r.followers(ctx, f)
	for _, follower := range followers {
		id := identityOf(follower.Symbol)
		if r.derived[id] = true; err == nil && r.names[id] == "" {
			err = r.add(ctx, ambit.Target{Symbol: follower.Symbol, Program: target.Program}, follower.name)
		}
	}
	return err
}

func (r *renaming) symbols() (all []sema.Symbol) {
	for _, f := range r.families {
		all = append(all, f.symbols...)
	}
	return all
}

// check returns the reason why some symbol must keep its name.
func (r *renaming) check() error {
	for _, s := range r.symbols() {
		d := s.Declaration()
		switch {
		case d.File == nil || !slices.Contains(r.w.Files(), d.File.Path):
			return sema.Refuse(source.Location{}, "%s would need the new name too, and is not declared in this workspace", describe(s))
		case r.derived[identityOf(s)] || s.Kind() == sema.Constructor:
		case r.renamer != nil:
			if err := r.renamer.CheckRename(s); err != nil {
				return sema.Refuse(d.Location, "%v", err)
			}
		case s.Traits()&sema.Implicit != 0 && d.File.Slice(d.Span) != s.Name():
			return sema.Refuse(d.Location, "%s is declared implicitly, so its name is not free to choose", describe(s))
		}
	}
	return nil
}

func (r *renaming) change(ctx context.Context) (change sema.Change, err error) {
	files := map[string]namesakes{}
	for _, f := range r.families {
		for _, file := range f.files {
			files[file.Path] = namesakes{File: file.File, named: slices.Concat(files[file.Path].named, file.named)}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		f, err := r.fileChange(ctx, files[path])
		if err != nil {
			return change, err
		} else if len(f.Edits) > 0 {
			change.Files = append(change.Files, f)
		}
	}
	return change, nil
}

func (r *renaming) nameOf(o sema.Occurrence) string { return r.names[identityOf(o.Symbol)] }

func (r *renaming) fileChange(ctx context.Context, file namesakes) (sema.FileChange, error) {
	f := sema.FileChange{File: file.File}
	named := slices.DeleteFunc(slices.Clone(file.named), func(o sema.Occurrence) bool { return o.Usage&sema.Keyword != 0 })
	slices.SortStableFunc(named, func(a, b sema.Occurrence) int { return cmp.Compare(a.Start, b.Start) })
	var growth source.Pos
	for len(named) > 0 {
		meanings := meaningsAt(&sema.Analysis{Occurrences: named}, named[0].Start)
		first := meanings[0]
		named = named[len(meanings):]
		moving := slices.IndexFunc(meanings, func(o sema.Occurrence) bool { return r.nameOf(o) != "" })
		staying := slices.IndexFunc(meanings, func(o sema.Occurrence) bool { return r.nameOf(o) == "" })
		e := diag.Edit{Span: first.Span, Text: r.nameOf(first)}
		switch {
		case first.Usage&sema.InImport != 0 && r.renamer != nil && moving >= 0 && staying >= 0:
			var err error
			if e, err = r.renamer.CopyImport(ctx, file.Path, first.Span, r.nameOf(meanings[moving])); err != nil {
				return f, err
			}
		case moving == 0:
			f.Copies = append(f.Copies, sema.Copy{From: source.Location{File: file.File, Span: e.Span}, To: e.Start + growth})
			if first.Role == sema.Def && r.renamer != nil {
				f.NewPath = cmp.Or(r.renamer.RenamedFile(first.Symbol, e.Text), f.NewPath)
			}
		default:
			continue
		}
		f.Edits, growth = append(f.Edits, e), growth+source.Pos(len(e.Text))-(e.End-e.Start)
	}
	return f, nil
}

// compareFamilies catches two methods that only a third class would link, by inheriting both.
func (t *trial) compareFamilies(ctx context.Context, f *family) error {
	i := slices.IndexFunc(f.symbols, func(s sema.Symbol) bool { return s.Kind() == sema.Method })
	if i < 0 {
		return nil
	}
	target, ok := t.declaredAfter(f.symbols[i])
	if !ok {
		return nil
	}
	now, err := findFamily(ctx, t.after, target)
	if err != nil {
		return err
	}
	for _, s := range f.symbols {
		for _, id := range t.becomes(s) {
			delete(now.keys, id)
		}
	}
	if i := slices.IndexFunc(now.symbols, now.has); i >= 0 {
		return sema.Refuse(now.symbols[i].Declaration().Location, "overriding would then link %s to %s", describe(target), describe(now.symbols[i]))
	}
	return nil
}

// declaredAfter finds what has become of a symbol that an edited file declares.
func (t *trial) declaredAfter(s sema.Symbol) (ambit.Target, bool) {
	for _, id := range t.becomes(s) {
		program, err := t.after.Program(id.path)
		if now := t.edited[id.path]; now != nil && err == nil {
			all := declaredIn(now)
			if i := slices.IndexFunc(all, func(s sema.Symbol) bool { return identityOf(s) == id }); i >= 0 {
				return ambit.Target{Symbol: all[i], Program: program}, true
			}
		}
	}
	return ambit.Target{}, false
}

// declaredIn lists the symbols that a file declares, each type with its implicit members.
func declaredIn(a *sema.Analysis) (all []sema.Symbol) {
	for _, o := range a.Occurrences {
		if o.Role == sema.Def && o.Usage&sema.Secondary == 0 {
			if all = append(all, o.Symbol); isType(o.Symbol) {
				all = append(all, implicitMembers(o.Symbol)...)
			}
		}
	}
	return all
}
