package info

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Assume notes that something missing could give a name another meaning than the one it is bound to.
func (in *Info) Assume(name source.Span) { in.Assumed = append(in.Assumed, name) }

// IsAssumed reports whether the name that starts at a position is assumed. Attribution must be over.
func (in *Info) IsAssumed(start source.Pos) bool {
	_, found := slices.BinarySearchFunc(in.Assumed, start, func(name source.Span, at source.Pos) int { return cmp.Compare(name.Start, at) })
	return found
}

// MeetsAssumption reports whether the file assumes a name, or uses a declaration that does.
func (in *Info) MeetsAssumption() bool {
	heir := func(c *types.Class) bool { return c != nil && c.File != nil && c.AssumedSupers() }
	return len(in.Assumed) > 0 || in.Uses&types.AssumedType != 0 || slices.ContainsFunc(in.Classes, heir) ||
		slices.ContainsFunc(in.facts, func(f fact) bool { return f.typ != nil && heir(types.ClassOf(f.typ)) })
}

// ParsedBody is like Body, but gives nil for one that has not been needed.
func (in *Info) ParsedBody(b *syntax.Block) *syntax.Block {
	if b.Deferred && in.facts[b.Number].link == 0 {
		return nil
	}
	return in.Body(b)
}
