package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

const maxSuggestions = 5

// NoMatchError is an [ambit.ErrNoMatch] with the symbols that may have been meant.
type NoMatchError struct {
	error
	Suggestions []sema.Symbol
}

func (e *NoMatchError) Unwrap() error { return e.error }

// Resolve is [ambit.Workspace.Resolve], but a name that matches nothing gives a [*NoMatchError].
func Resolve(ctx context.Context, w *ambit.Workspace, target string) (ambit.Target, error) {
	found, err := w.Resolve(ctx, target)
	if _, _, isPlace := ambit.SplitPlace(target); errors.Is(err, ambit.ErrNoMatch) && !isPlace && !strings.HasPrefix(target, "@") {
		return found, &NoMatchError{err, suggest(ctx, w, target)}
	}
	return found, err
}

// suggest tries ever looser readings. Its faults are left for a real question to report.
func suggest(ctx context.Context, w *ambit.Workspace, target string) []sema.Symbol {
	p, err := parsePattern(target)
	if err != nil || p.word.text == "" {
		return nil
	}
	orMisspelled := func(p pattern) sema.Ranking {
		return func(d sema.Declared) int {
			if rank := p.rank(d); rank > 0 {
				return rank
			}
			if !isMisspelling(p.word.text, d.Name) || p.ownerFit(d.Owner) == sema.NoFit {
				return 0
			}
			return 1 + oneIf(d.IsType == p.typesFirst)
		}
	}
	found, _ := declarations(ctx, w, orMisspelled(p), "", maxSuggestions)
	if len(found) == 0 && p.owner.text != "" {
		found = nearMembers(ctx, w, p, orMisspelled(pattern{word: p.word}))
	}
	if len(found) == 0 && p.owner.text != "" {
		found, _ = declarations(ctx, w, orMisspelled(pattern{word: p.word, typesFirst: p.typesFirst}), "", maxSuggestions)
	}
	if len(found) == 0 {
		found, _ = libraryTypes(ctx, w, orMisspelled(pattern{word: p.word, typesFirst: true}), maxSuggestions)
	}
	return found[:min(len(found), maxSuggestions)]
}

func isMisspelling(word, name string) bool {
	return diag.Nearest(word, slices.Values([]string{name})) != ""
}

// nearMembers looks into an owner that was named rightly, which may be a library's.
func nearMembers(ctx context.Context, w *ambit.Workspace, p pattern, rank sema.Ranking) (members []sema.Symbol) {
	owners, _ := w.Find(ctx, p.owner.text)
	for _, owner := range owners {
		members = append(members, owner.Members()...)
	}
	rankOf := func(s sema.Symbol) int { return rank(sema.Declared{Name: s.Name()}) }
	members = slices.DeleteFunc(members, func(s sema.Symbol) bool { return rankOf(s) == 0 })
	slices.SortStableFunc(members, func(a, b sema.Symbol) int { return rankOf(b) - rankOf(a) })
	return members
}

// ResolveOnLine returns the symbol that a name means on a line. If it means several, the error lists them.
func ResolveOnLine(ctx context.Context, w *ambit.Workspace, path string, line int, name string) (ambit.Target, error) {
	program, err := w.Program(path)
	if err != nil {
		return ambit.Target{}, err
	}
	a, err := w.Analyze(ctx, path, sema.WantOccurrences)
	if err != nil {
		return ambit.Target{}, err
	}
	place := fmt.Sprintf("%s:%d:%s", path, line, name)
	isThere := func(span source.Span) bool { return a.File.Slice(span) == name && a.File.Line(span.Start) == line }
	var found []ambit.Target
	for _, o := range a.Occurrences {
		isKnown := func(t ambit.Target) bool { return sema.Same(t.Symbol, o.Symbol) }
		if o.Usage&sema.Secondary == 0 && isThere(o.Span) && !slices.ContainsFunc(found, isKnown) {
			found = append(found, ambit.Target{Symbol: o.Symbol, Program: program, Assumed: o.Usage&sema.Assumed != 0})
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return ambit.Target{}, &ambit.AmbiguousError{Query: place, Candidates: found}
	case slices.ContainsFunc(a.Unknown, isThere):
		return ambit.Target{}, fmt.Errorf("%w at %s: its meaning is %w", ambit.ErrNoMatch, place, ambit.ErrUnknownName)
	}
	return ambit.Target{}, fmt.Errorf("%w at %s: the line has no such name", ambit.ErrNoMatch, place)
}
