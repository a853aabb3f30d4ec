package fixes

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// maxUses is the most uses of an undeclared name that are read for clues.
const maxUses = 20

// clues are what the uses of something undeclared say about its type.
type clues struct {
	// given are the types of the values that are assigned to it, and wanted has the alternatives for each read.
	given  []types.Type
	wanted [][]types.Type
	// members are selected from it.
	members []names.Name
	// elements are the clues about the elements that are taken from it, or nil.
	elements *clues
}

// usesOf returns the places of the unknown names in a span that are spelled like a given one.
func (f *fixer) usesOf(name *syntax.Ident, within source.Span) (uses []*assist.Place) {
	for _, span := range f.Analysis.Unknown {
		if within.Encloses(span) && len(uses) < maxUses && f.File.Source.Slice(span) == f.File.Source.Slice(name.Span()) {
			uses = append(uses, f.inWhole(span.Start))
		}
	}
	return uses
}

func (c *clues) read(p *assist.Place, use syntax.Node) {
	switch parent := p.Parent(use).(type) {
	case *syntax.Assign:
		if t := p.TypeOf(parent.Y); use == parent.X && t != types.Null && !types.IsUnknown(t) {
			c.given = append(c.given, t)
		}
	case *syntax.Select:
		c.members = append(c.members, parent.Name.Name)
	case *syntax.Call:
		if use == parent.X {
			c.members = append(c.members, parent.Name.Name)
		}
	case *syntax.MethodRef:
		c.members = append(c.members, parent.Name.Name)
	case *syntax.Index:
		if use == parent.X {
			c.elements = cmp.Or(c.elements, &clues{})
			c.elements.read(p, parent)
		}
	case *syntax.Paren:
		if s, ok := p.Parent(parent).(*syntax.Switch); ok {
			for _, kase := range s.Cases {
				for _, label := range kase.Labels {
					if name, ok := label.(*syntax.Ident); ok && p.SymbolOf(name) == nil {
						c.members = append(c.members, name.Name)
					} else if t := p.TypeOf(label); !types.IsUnknown(t) && t != types.Null {
						c.given = append(c.given, t)
					}
				}
			}
		}
	}
	if alternatives := p.Expected(use).Types; len(alternatives) > 0 {
		c.wanted = append(c.wanted, alternatives)
	}
}

// guesses returns the types that the clues suggest, those that agree with most of them first. It is never empty.
func (c *clues) guesses(p *assist.Place) []types.Type {
	u := p.Universe
	all := slices.Clone(c.given)
	if len(c.given) > 1 && !slices.ContainsFunc(c.given, types.IsPrimitive) {
		all = append(all, u.Lub(c.given))
	}
	for _, t := range slices.Concat(c.wanted...) {
		all = append(all, p.Loosened(t))
	}
	if c.elements != nil {
		for _, t := range c.elements.guesses(p)[:2] {
			all = append(all, types.ArrayOf(t))
		}
	}
	all = append(all, u.Object(), u.Type(types.StringClass), types.Int)
	all = append(all, p.TypesAtHand()...)
	all = append(all, u.Type(types.ClassClass), types.ArrayOf(u.Object()))
	for _, name := range []string{"java.lang.StringBuilder", "java.util.List", "java.util.Map", "java.util.Iterator", "java.util.Optional"} {
		if class := u.TopLevel(name); class != nil {
			all = append(all, class.Raw())
		}
	}
	var distinct []types.Type
	scores := map[types.Type]int{}
	for _, t := range all {
		if t != types.Void && !slices.ContainsFunc(distinct, func(other types.Type) bool { return types.Identical(t, other) }) {
			distinct, scores[t] = append(distinct, t), c.agreement(p, t)
		}
	}
	slices.SortStableFunc(distinct, func(a, b types.Type) int { return scores[b] - scores[a] })
	return distinct
}

func (c *clues) agreement(p *assist.Place, t types.Type) (score int) {
	count := func(agrees bool) {
		if agrees {
			score++
		}
	}
	for _, given := range c.given {
		count(p.Universe.Loose(given, t).Possible())
	}
	for _, alternatives := range c.wanted {
		count(slices.ContainsFunc(alternatives, func(wanted types.Type) bool { return p.Universe.Loose(t, p.Loosened(wanted)).Possible() }))
	}
	for _, name := range c.members {
		count(p.HasMember(t, name))
	}
	if array, ok := t.(*types.Array); ok && c.elements != nil {
		score += 1 + c.elements.agreement(p, array.Elem)
	}
	return score
}
