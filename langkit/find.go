package langkit

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

// How well a symbol answers a query. Only the best answers are returned.
const (
	noMatch = iota
	localByName
	byName
	byID
)

func (p *program) Find(ctx context.Context, query string) ([]sema.Symbol, error) {
	parts := strings.FieldsFunc(strings.TrimSuffix(query, "()"), func(r rune) bool { return r == '.' || r == '#' })
	if len(parts) == 0 {
		return nil, nil
	}
	var found []sema.Symbol
	best, seen := localByName, map[sema.Key]bool{}
	for _, path := range p.paths {
		index, err := p.index(ctx, path)
		if err != nil {
			return nil, err
		}
		for _, o := range index.analysis.Occurrences {
			// A predefined symbol is met only where it is used.
			if o.Role != sema.Def && o.Symbol.Declaration().File != nil {
				continue
			}
			rank := match(o.Symbol, query, parts)
			if rank > best {
				best, found = rank, nil
			}
			if rank == best && !seen[sema.KeyOf(o.Symbol)] {
				seen[sema.KeyOf(o.Symbol)] = true
				found = append(found, o.Symbol)
			}
		}
	}
	return found, nil
}

// match ranks s as an answer to a query, whose parts are the names of s and of its nearest owners.
func match(s sema.Symbol, query string, parts []string) int {
	named, local := endsWith(s, parts), s.Traits()&sema.Local != 0
	switch {
	case !named && query[0] != '@':
		return noMatch
	case s.Declaration().File == nil && named:
		return localByName // a program's own declaration of the name is the likelier aim
	case s.ID() == query:
		return byID
	case !named:
		return noMatch
	case local:
		return localByName
	}
	return byName
}

func endsWith(s sema.Symbol, names []string) bool {
	for _, name := range slices.Backward(names) {
		if s == nil || s.Name() != name {
			return false
		}
		s = s.Owner()
	}
	return true
}
