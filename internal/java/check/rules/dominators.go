package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// dominators are the unguarded patterns of a switch so far. Many of them go into a trie as well, so that a label is
// compared only with those that have its classes, or classes above them.
type dominators struct {
	patterns []syntax.Pattern
	trie     patternTrie
	// indexed counts the patterns that are in the trie.
	indexed int
}

// A patternTrie spells a pattern as it is written: a record pattern, and then its components.
type patternTrie struct {
	next map[patternStep]*patternTrie
	// ends has the indexes of the patterns that end here.
	ends []int
}

type patternStep struct {
	// class is nil for Object, and for a type that has none.
	class *types.Class
	// components is zero but for a record pattern.
	components int
}

// mayDominate returns the patterns in order, less some that cannot dominate a label.
func (c *checker) mayDominate(d *dominators, label syntax.Node) []syntax.Pattern {
	const few = 16
	if len(d.patterns) <= few {
		return d.patterns
	}
	for ; d.indexed < len(d.patterns); d.indexed++ {
		end := c.spell(&d.trie, d.patterns[d.indexed])
		end.ends = append(end.ends, d.indexed)
	}
	indexes := c.collect(&d.trie, []syntax.Node{label}, nil)
	slices.Sort(indexes)
	found := make([]syntax.Pattern, len(indexes))
	for i, index := range indexes {
		found[i] = d.patterns[index]
	}
	return found
}

func componentsOf(label syntax.Node) []syntax.Pattern {
	if record, ok := label.(*syntax.RecordPattern); ok {
		return record.Components
	}
	return nil
}

func (c *checker) erasedClass(label syntax.Node) *types.Class {
	if t := c.TypeOf(label); t != nil {
		if class, ok := types.Erasure(t).(*types.ClassType); ok {
			return class.Sym
		}
	}
	return nil
}

// spell adds a pattern to a trie, and returns where it ends.
func (c *checker) spell(at *patternTrie, p syntax.Pattern) *patternTrie {
	step := patternStep{c.erasedClass(p), len(componentsOf(p))}
	if _, isAny := p.(*syntax.AnyPattern); isAny || step.class != nil && step.class.Known == types.ObjectClass {
		step.class = nil
	}
	if at.next == nil {
		at.next = map[patternStep]*patternTrie{}
	}
	if at.next[step] == nil {
		at.next[step] = new(patternTrie)
	}
	at = at.next[step]
	for _, nested := range componentsOf(p) {
		at = c.spell(at, nested)
	}
	return at
}

// collect appends the ends of the ways through a trie that may dominate some labels.
func (c *checker) collect(at *patternTrie, labels []syntax.Node, ends []int) []int {
	if len(labels) == 0 {
		return append(ends, at.ends...)
	}
	components := componentsOf(labels[0])
	take := func(step patternStep) {
		if next := at.next[step]; next != nil && step.components == 0 {
			ends = c.collect(next, labels[1:], ends)
		} else if next != nil && step.components == len(components) {
			ends = c.collect(next, slices.Concat(components, labels[1:]), ends)
		}
	}
	class := c.erasedClass(labels[0])
	if class == nil {
		for step := range at.next {
			take(step)
		}
		return ends
	}
	for _, super := range append([]*types.Class{nil}, class.Ancestors()...) {
		if take(patternStep{class: super}); len(components) > 0 {
			take(patternStep{super, len(components)})
		}
	}
	return ends
}
