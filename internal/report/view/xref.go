package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Listing is a cross-reference listing: each symbol, where it is declared and where it is used.
// It holds only text, so that it keeps no file's analysis alive.
type Listing map[sema.Key]*listed

type listed struct {
	key      sema.Key
	declared source.Pos
	heading  string
	uses     []byte
}

// usesPerLine keeps the lines of a much-used symbol readable.
const usesPerLine = 10

// Listing returns the listing of one file.
func (p Printer) Listing(file *source.File, occurrences []sema.Occurrence) Listing {
	listing, entries, counts := Listing{}, map[sema.Symbol]*listed{}, map[*listed]int{}
	path := Safe(p.Path(file.Path))
	for _, o := range occurrences {
		entry := entries[o.Symbol]
		if entry == nil {
			key := sema.KeyOf(o.Symbol)
			if listing[key] == nil {
				listing[key] = p.newListed(key, o.Symbol)
			}
			entry = listing[key]
			entries[o.Symbol] = entry
		}
		if o.Role == sema.Def {
			continue
		}
		if counts[entry]%usesPerLine == 0 {
			entry.uses = fmt.Appendf(entry.uses, "\n  used      %s:%s", path, lineColumn(file, o.Start))
		} else {
			entry.uses = fmt.Appendf(entry.uses, " %s", lineColumn(file, o.Start))
		}
		counts[entry]++
	}
	return listing
}

func (p Printer) newListed(key sema.Key, s sema.Symbol) *listed {
	entry := &listed{key: key}
	name := key.ID
	if s.Traits()&sema.Local != 0 {
		name = s.Name()
	}
	entry.heading = key.Kind.String() + " " + p.paint(strong, Safe(name))
	if s.ErasedType() != "" && s.Type() != "" {
		entry.heading += ": " + Safe(s.Type())
	}
	if at := s.Declaration().Location; at.File != nil {
		entry.declared = at.Start
		entry.heading += "\n  declared  " + p.Place(at)
	}
	return entry
}

// Add merges the listing of a later file into l.
func (l Listing) Add(later Listing) {
	for key, entry := range later {
		if first := l[key]; first != nil {
			first.uses = append(first.uses, entry.uses...)
		} else {
			l[key] = entry
		}
	}
}

// Append appends the symbols in the order of their declarations, and then by name those without source.
func (l Listing) Append(out []byte) []byte {
	entries := slices.SortedFunc(maps.Values(l), func(a, b *listed) int {
		if (a.key.Path == "") != (b.key.Path == "") {
			return cmp.Compare(b.key.Path, a.key.Path)
		}
		return cmp.Or(cmp.Compare(a.key.Path, b.key.Path), cmp.Compare(a.declared, b.declared),
			cmp.Compare(a.key.ID, b.key.ID), cmp.Compare(a.key.Kind, b.key.Kind))
	})
	for _, entry := range entries {
		out = append(append(append(out, entry.heading...), entry.uses...), '\n')
	}
	return out
}
