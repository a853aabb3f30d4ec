package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

func (c *checker) pattern(p syntax.Pattern) {
	switch p := p.(type) {
	case *syntax.TypePattern:
		c.variable(p.Var, onLocal)
	case *syntax.RecordPattern:
		c.typ(p.Type)
		for _, nested := range p.Components {
			c.pattern(nested)
		}
	}
}

// covers reports whether it is certain that a type pattern of type p is unconditional for t.
func (c *checker) covers(p, t types.Type) bool { return c.Universe.Unconditional(p, t).Yes() }

// dominates reports whether p matches every value that q does (JLS 14.30.3).
func (c *checker) dominates(p, q syntax.Pattern) bool {
	if _, ok := p.(*syntax.AnyPattern); ok {
		return true
	}
	if !c.covers(c.TypeOf(p), c.TypeOf(q)) {
		return false
	}
	record, ok := p.(*syntax.RecordPattern)
	if !ok {
		return true
	}
	other, ok := q.(*syntax.RecordPattern)
	return ok && slices.EqualFunc(record.Components, other.Components, c.dominates)
}
