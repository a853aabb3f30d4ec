package sema

import (
	"cmp"
	"slices"
	"sort"

	"github.com/ambit/ambit/source"
)

// Nesting tells which declaration of a file holds each place.
type Nesting struct{ extents []extent }

type extent struct {
	source.Span
	symbol Symbol
	// parent indexes the extent around this one, and is -1 at the top.
	parent int
}

// Nesting indexes the types, fields, methods and functions that the occurrences declare. Make it once for a file.
func (a *Analysis) Nesting() Nesting {
	var extents []extent
	for _, o := range a.Occurrences {
		if o.Role == Def && o.Usage&Secondary == 0 && holdsCode(o.Symbol.Kind()) {
			extents = append(extents, extent{Span: o.Symbol.Declaration().Extent, symbol: o.Symbol})
		}
	}
	slices.SortStableFunc(extents, func(a, b extent) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	n := Nesting{extents}
	for i := range extents {
		extents[i].parent = n.outward(i-1, extents[i].Start)
	}
	return n
}

func holdsCode(kind Kind) bool {
	return Class <= kind && kind <= Function && kind != TypeParam
}

// Enclosing returns the innermost named declaration that holds p, or nil. For a declared name that is its own symbol.
// Code in a lambda belongs to the member around it, and an initializer block to its class.
func (n Nesting) Enclosing(p source.Pos) Symbol {
	i := n.outward(sort.Search(len(n.extents), func(i int) bool { return n.extents[i].Start > p })-1, p)
	if i < 0 {
		return nil
	}
	return n.extents[i].symbol
}

// outward returns the first of an extent and those around it that goes on past p, or -1.
func (n Nesting) outward(i int, p source.Pos) int {
	for i >= 0 && n.extents[i].End <= p {
		i = n.extents[i].parent
	}
	return i
}
