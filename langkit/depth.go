package langkit

import "github.com/ambit/ambit/source"

// MaxChain is how long a chain such as "a + b + c" or "if ... else if ..." may be. A parser reads one in a loop,
// but it makes a tree of that depth, which later passes walk by recursion.
const MaxChain = 100_000

// depth bounds the depth of the tree that a parser is building.
type depth struct {
	// links counts the chain links on the longest path down from the current level of nesting.
	links int
	// outer holds that count for each level around it.
	outer []int
}

// Nest counts one more level of nesting. Past the limit it reports that, mutes the log and returns false; the
// parser must then give up. Each call that returns true needs an Unnest.
func (l *Log) Nest(at source.Span) bool {
	if len(l.outer) == source.MaxNesting {
		l.TooDeep(at)
		return false
	}
	l.outer, l.links = append(l.outer, l.links), 0
	return true
}

// Unnest leaves a level of nesting.
func (l *Log) Unnest() {
	last := len(l.outer) - 1
	l.outer, l.links = l.outer[:last], max(l.links, l.outer[last])
}

// Link counts one more link of a chain. Past the limit it acts as Nest does.
func (l *Log) Link(at source.Span) bool {
	if l.links++; l.links > MaxChain {
		l.TooLong(at)
		return false
	}
	return true
}

// TooDeep reports that the nesting limit is passed, and mutes the log.
func (l *Log) TooDeep(at source.Span) {
	l.Errorf(at, "limit.nesting", "nested more deeply than the limit of %d levels", source.MaxNesting)
	l.Mute()
}

// TooLong reports that the limit for a chain is passed, and mutes the log.
func (l *Log) TooLong(at source.Span) {
	l.Errorf(at, "limit.chain", "this chain is longer than the limit of %d links", MaxChain)
	l.Mute()
}
