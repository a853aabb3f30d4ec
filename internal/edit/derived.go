package edit

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

// A follower is an implicit symbol whose name is made from another's, as a generated getter's is from a field's.
type follower struct {
	sema.Symbol
	// name is the one that it will get.
	name string
}

// followers finds those of a family without knowing any generator's rules: it renames the family in the files that
// declare it, and looks which of their implicit symbols have other names then.
func (r *renaming) followers(ctx context.Context, f *family) (found []follower, err error) {
	for _, file := range f.files {
		if !slices.ContainsFunc(file.named, func(o sema.Occurrence) bool { return o.Role == sema.Def && f.has(o.Symbol) && mayLendName(o.Symbol) }) {
			continue
		}
		old, err := r.w.Analyze(ctx, file.Path, sema.WantOccurrences)
		if err != nil {
			return nil, err
		}
		was := implicitByOrigin(old, func(p place) []place { return []place{p} })
		if len(was) == 0 {
			continue
		}
		edits, err := r.fileChange(ctx, file)
		if err != nil {
			return nil, err
		}
		edits.NewPath = ""
		change := sema.Change{Files: []sema.FileChange{edits}}
		after, err := Try(ctx, r.w, change)
		if err != nil {
			return nil, err
		}
		now, err := after.Analyze(ctx, file.Path, sema.WantOccurrences)
		if err != nil {
			return nil, err
		}
		was, is := implicitByOrigin(old, newTracker(change, nil).follow), implicitByOrigin(now, func(p place) []place { return []place{p} })
		for from, symbols := range was {
			for i, s := range symbols {
				if len(is[from]) == len(symbols) && is[from][i].Name() != s.Name() {
					found = append(found, follower{s, is[from][i].Name()})
				}
			}
		}
	}
	slices.SortFunc(found, func(a, b follower) int { return strings.Compare(a.ID(), b.ID()) })
	return found, nil
}

func mayLendName(s sema.Symbol) bool {
	return isType(s) || s.Kind() == sema.Field || s.Kind() == sema.RecordComponent || s.Kind() == sema.Parameter
}

// An origin is where some implicit symbols of one kind, in one type, come from.
type origin struct {
	at, owner place
	kind      sema.Kind
}

func implicitByOrigin(a *sema.Analysis, follow func(place) []place) map[origin][]sema.Symbol {
	all := map[origin][]sema.Symbol{}
	for _, s := range declaredIn(a) {
		if s.Traits()&sema.Implicit == 0 || s.Kind() == sema.Constructor || s.Owner() == nil {
			continue
		}
		if at, owner := follow(identityOf(s).place), follow(identityOf(s.Owner()).place); len(at) > 0 && len(owner) > 0 {
			from := origin{at[0], owner[0], s.Kind()}
			all[from] = append(all[from], s)
		}
	}
	return all
}
