package edit

import (
	"context"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Verify tries a change that should keep a program's meaning on a snapshot. Each name that stays or is copied must
// mean what it meant, each method must override what it overrode, and no error may be new. Otherwise, and if
// anything is in doubt, the error is a [*sema.Refusal].
func Verify(ctx context.Context, w *ambit.Workspace, change sema.Change) (sema.Change, error) {
	if _, err := prove(ctx, w, &change, nil); err != nil {
		return sema.Change{}, err
	}
	return settle(w, change)
}

// A trial compares a workspace with the one that a change would make of it.
type trial struct {
	*tracker
	after *ambit.Workspace
	// edited has the analyses of the changed files, by their new paths.
	edited map[string]*sema.Analysis
}

// prove is Verify for a change that may rename symbols. It adds to the change's doubts.
func prove(ctx context.Context, before *ambit.Workspace, change *sema.Change, renamed map[identity]string) (*trial, error) {
	if err := CheckFiles(*change); err != nil {
		return nil, err
	}
	texts := textsAfter(*change)
	after, err := before.With(ctx, texts)
	if err != nil {
		return nil, err
	}
	t := &trial{tracker: newTracker(*change, renamed), after: after, edited: map[string]*sema.Analysis{}}
	for now, err := range ambit.Map(ctx, after, slices.Sorted(maps.Keys(t.to)), sema.WantOccurrences, func(a *sema.Analysis) *sema.Analysis { return a }) {
		if err != nil {
			return nil, err
		}
		t.edited[now.File.Path] = now
	}
	impact, err := after.Affected(ctx, before, slices.Sorted(maps.Keys(texts)))
	if err != nil {
		return nil, err
	}
	paths := slices.DeleteFunc(slices.AppendSeq(impact.Files, maps.Keys(t.copies)), func(path string) bool { return t.to[path] != nil && t.from[path] == nil })
	slices.Sort(paths)
	var excused []place
	for unknown, err := range ambit.Each(ctx, before, slices.Compact(paths), func(ctx context.Context, path string) ([]place, error) {
		return t.compare(ctx, before, path)
	}) {
		if err != nil {
			return nil, err
		}
		excused = append(excused, unknown...)
	}
	change.Doubts = append(change.Doubts, t.newlyUnknown(excused)...)
	return t, nil
}

// compare checks one file. It returns the places where the change repeats names of that file which were unknown.
func (t *trial) compare(ctx context.Context, before *ambit.Workspace, path string) (unknown []place, err error) {
	old := &sema.Analysis{File: source.New(path, "")}
	if s := t.from[path]; s == nil || s.File != nil {
		if old, err = before.Analyze(ctx, path, sema.WantOccurrences); err != nil {
			return nil, err
		}
	}
	now := t.edited[t.pathAfter(path)]
	if now == nil {
		if now, err = t.after.Analyze(ctx, path, sema.WantOccurrences); err != nil {
			return nil, err
		}
	}
	if err := t.compareErrors(old, now); err != nil {
		return nil, err
	}
	if t.copies[path] != nil {
		for _, name := range old.Unknown {
			unknown = append(unknown, t.follow(place{path, name.Start})...)
		}
	}
	return unknown, t.compareNames(old, now)
}

func (t *trial) compareErrors(old, now *sema.Analysis) error {
	type finding struct {
		place
		code string
	}
	known := map[finding]bool{}
	for _, d := range old.Diagnostics {
		for _, p := range t.follow(place{old.File.Path, d.Start}) {
			known[finding{p, d.Code}] = true
		}
	}
	for _, d := range now.Diagnostics {
		if d.Severity == diag.Error && !known[finding{place{now.File.Path, d.Start}, d.Code}] {
			return sema.Refuse(d.Location, "that would cause an error: %s", d.Message)
		}
	}
	return nil
}

// matters reports whether an occurrence is part of a program's meaning. An import or a package is so only through the
// names that it leads to.
func matters(o sema.Occurrence) bool {
	return o.Usage&sema.InImport == 0 && o.Symbol.Kind() != sema.Package && (o.Usage&sema.InDoc == 0 || o.Usage&sema.Secondary == 0)
}

func (t *trial) compareNames(old, now *sema.Analysis) error {
	accounted := map[*sema.Occurrence]bool{}
	for _, o := range old.Occurrences {
		if !matters(o) {
			continue
		}
		here, wanted := source.Location{File: old.File, Span: o.Span}, t.becomes(o.Symbol)
		own, isKept := t.kept(place{old.File.Path, o.Start})
		for _, p := range t.follow(place{old.File.Path, o.Start}) {
			in := now
			if p != own || !isKept {
				// What no name spells depends on the code around it, which a copy leaves behind.
				if in = t.edited[p.path]; o.Usage&sema.Secondary != 0 {
					continue
				}
			}
			meanings, same := meaningsAt(in, p.at), -1
			for i, m := range meanings {
				if slices.Contains(wanted, identityOf(m.Symbol)) || isSameCall(o, m, wanted) {
					same, accounted[&meanings[i]] = i, true
				}
			}
			if same < 0 {
				return changedMeaning(here, o, meanings)
			}
			if o.Role == sema.Def && meanings[same].Role == sema.Def {
				if err := t.compareOverriding(here, o.Symbol, meanings[same].Symbol); err != nil {
					return err
				}
			}
		}
	}
	edits := t.to[now.File.Path]
	for i, o := range now.Occurrences {
		if accounted[&now.Occurrences[i]] || !matters(o) || o.Usage&sema.InDoc != 0 || edits != nil && edits.isNew(o.Start) {
			continue
		}
		here := source.Location{File: now.File, Span: o.Span}
		if o.Usage&sema.Keyword != 0 {
			return sema.Refuse(here, "%s would start to use %s", now.File.Slice(o.Span), describe(o.Symbol))
		}
		return captured(here, o.Symbol)
	}
	return nil
}

// isSameCall reports whether a call that is dispatched now names an overrider of the method that it should. That only
// shows that more is known of its receiver.
func isSameCall(old, now sema.Occurrence, wanted []identity) bool {
	return old.Usage&sema.Called != 0 && (old.Usage|now.Usage)&sema.Direct == 0 && now.Symbol.Kind() == sema.Method &&
		slices.ContainsFunc(now.Symbol.Supers(), func(s sema.Symbol) bool { return slices.Contains(wanted, identityOf(s)) })
}

func changedMeaning(here source.Location, old sema.Occurrence, now []sema.Occurrence) error {
	switch text := here.File.Slice(here.Span); {
	case old.Usage&sema.Keyword != 0:
		return sema.Refuse(here, "%s would no longer use %s", text, describe(old.Symbol))
	case len(now) == 0:
		return sema.Refuse(here, "%s would lose its meaning", text)
	}
	return captured(here, now[0].Symbol)
}

func captured(name source.Location, by sema.Symbol) error {
	meaning := describe(by)
	if i := strings.IndexByte(by.ID(), '('); i >= 0 {
		meaning += by.ID()[i:]
	}
	return sema.Refuse(name, "%s would then mean the %s %s", name.File.Slice(name.Span), by.Kind(), meaning)
}

func meaningsAt(a *sema.Analysis, at source.Pos) []sema.Occurrence {
	from := sort.Search(len(a.Occurrences), func(i int) bool { return a.Occurrences[i].Start >= at })
	to := from
	for to < len(a.Occurrences) && a.Occurrences[to].Start == at {
		to++
	}
	return a.Occurrences[from:to]
}

// An override is a method with one that it overrides.
type override struct{ method, overridden sema.Symbol }

// overridesOf lists those of a method, or of the methods of a type that no declaration spells.
func overridesOf(s sema.Symbol) (all []override) {
	methods := []sema.Symbol{s}
	if isType(s) {
		methods = implicitMembers(s)
	}
	for _, m := range methods {
		if m.Kind() == sema.Method {
			for _, overridden := range m.Supers() {
				all = append(all, override{m, overridden})
			}
		}
	}
	return all
}

// implicitMembers lists the implicit members of a type, and theirs in turn.
func implicitMembers(s sema.Symbol) (all []sema.Symbol) {
	for _, member := range s.Members() {
		if member.Traits()&sema.Implicit != 0 {
			all = append(append(all, member), implicitMembers(member)...)
		}
	}
	return all
}

// compareOverriding catches what changes no name's binding, but which code a call runs.
func (t *trial) compareOverriding(here source.Location, old, now sema.Symbol) error {
	was, is := overridesOf(old), overridesOf(now)
	same := func(a, b override) bool {
		return slices.Contains(t.becomes(a.method), identityOf(b.method)) && slices.Contains(t.becomes(a.overridden), identityOf(b.overridden))
	}
	for _, a := range was {
		if !slices.ContainsFunc(is, func(b override) bool { return same(a, b) }) {
			return sema.Refuse(here, "%s would no longer override %s", describe(a.method), describe(a.overridden))
		}
	}
	for _, b := range is {
		if !slices.ContainsFunc(was, func(a override) bool { return same(a, b) }) {
			return sema.Refuse(here, "%s would then override %s", describe(b.method), describe(b.overridden))
		}
	}
	return nil
}

// newlyUnknown lists the names of the new text that cannot be bound, apart from those at some places.
func (t *trial) newlyUnknown(excused []place) (doubts []diag.Note) {
	for _, path := range slices.Sorted(maps.Keys(t.edited)) {
		now := t.edited[path]
		for _, name := range now.Unknown {
			if t.to[path].isNew(name.Start) && !slices.Contains(excused, place{path, name.Start}) {
				doubts = append(doubts, note(source.Location{File: now.File, Span: name}, "the meaning of %s would be unknown", now.File.Slice(name)))
			}
		}
	}
	return doubts
}

// Refactor works out an action that should keep the program's meaning, and verifies it.
func Refactor(ctx context.Context, w *ambit.Workspace, action sema.Action) (sema.Change, error) {
	change, err := action.Plan(ctx)
	if err != nil {
		return sema.Change{}, err
	}
	return Verify(ctx, w, change)
}
