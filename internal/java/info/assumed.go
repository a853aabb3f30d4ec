package info

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Assume notes that something missing could give a name another meaning than the one it is bound to.
func (in *Info) Assume(name source.Span) { in.Assumed = append(in.Assumed, name) }

// IsAssumed reports whether the name that starts at a position is assumed. Attribution must be over.
func (in *Info) IsAssumed(start source.Pos) bool {
	_, found := slices.BinarySearchFunc(in.Assumed, start, func(name source.Span, at source.Pos) int { return cmp.Compare(name.Start, at) })
	return found
}

// ParsedBody is like Body, but gives nil for one that has not been needed.
func (in *Info) ParsedBody(b *syntax.Block) *syntax.Block {
	if b.Deferred && in.facts[b.Number].link == 0 {
		return nil
	}
	return in.Body(b)
}
