package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// switchLabels holds the labels of a switch block so far.
type switchLabels struct {
	selector types.Type
	// constants maps a value's text, an enum constant or nil to its first label.
	constants map[any]syntax.Node
	unguarded dominators
	// These are the first labels of their sorts, or nil.
	defaultLabel, nullDefault, unconditional syntax.Node
}

// switchBlock checks a switch statement or expression (JLS 14.11.1).
func (c *checker) switchBlock(s *syntax.Switch) {
	c.expr(s.Selector)
	seen := switchLabels{selector: c.TypeOf(s.Selector), constants: make(map[any]syntax.Node, len(s.Cases))}
	mixed := false
	for _, k := range s.Cases {
		if k.Arrow != s.Cases[0].Arrow && !mixed {
			mixed = true
			c.Errorf(k, "switch.mixing.case.types", "the cases of a switch must all use '->' or all use ':'")
		}
		c.labelCombination(k)
		for i := range k.Labels {
			c.label(&seen, k, i)
		}
		if k.Guard != nil {
			if c.expr(k.Guard); c.ValueOf(syntax.Unparen(k.Guard)).IsFalse() {
				c.Errorf(k.Guard, "guard.has.constant.expression.false", "this guard is always false, so its case could never match")
			}
		}
		c.stmts(k.Body)
	}
	if types.Unbox(seen.selector) != types.Boolean || seen.constants["true"] == nil || seen.constants["false"] == nil {
		return
	}
	if seen.defaultLabel != nil {
		c.Errorf(seen.defaultLabel, "default.and.both.boolean.values", "this switch has both true and false, so nothing is left for 'default'")
	} else if seen.unconditional != nil {
		c.Errorf(seen.unconditional, "unconditional.pattern.and.both.boolean.values", "this switch has both true and false, so nothing is left for this pattern")
	}
}

// labelCombination checks that a case has only constants, only patterns, or null with or without default.
func (c *checker) labelCombination(k *syntax.Case) {
	const invalid = "invalid.case.label.combination"
	for i := 1; i < len(k.Labels); i++ {
		switch first, label := k.Labels[0], k.Labels[i]; {
		case syntax.IsNull(first) && syntax.IsDefault(label) && i == 1:
			continue
		case syntax.IsNull(first) || syntax.IsNull(label) && !syntax.BindsVariables(first):
			c.Errorf(label, invalid, "'null' can share a case only with 'default', as in 'case null, default'")
		case syntax.IsPattern(first) && syntax.IsPattern(label):
			c.require(syntax.UnnamedVariables, label, featuresTooNew, "a case with several patterns")
			if i > 1 || !slices.ContainsFunc(k.Labels, syntax.BindsVariables) {
				continue
			}
			c.Errorf(label, "flows.through.from.pattern", "a case with several patterns cannot declare pattern variables; use '_'")
		case syntax.BindsVariables(first):
			c.Errorf(label, "flows.through.from.pattern", "a pattern that declares variables cannot share its case with another label")
		case syntax.IsPattern(first) || syntax.IsPattern(label):
			c.Errorf(label, invalid, "a case cannot have both patterns and constants")
		default:
			continue
		}
		return
	}
}

func (c *checker) label(seen *switchLabels, k *syntax.Case, i int) {
	switch label := k.Labels[i]; {
	case syntax.IsDefault(label):
		if seen.defaultLabel != nil {
			c.conflictingLabel(label, "duplicate.default.label", "this switch already has a 'default'", seen.defaultLabel)
		} else if seen.unconditional != nil {
			c.conflictingLabel(label, "unconditional.pattern.and.default", "a switch cannot have both 'default' and a pattern that matches everything", seen.unconditional)
		}
		if seen.defaultLabel = label; i > 0 {
			seen.nullDefault = label
		}
	case syntax.IsPattern(label):
		c.patternLabel(seen, label, k.Guard == nil || c.ValueOf(syntax.Unparen(k.Guard)).IsTrue())
	case syntax.IsNull(label):
		c.uniqueConstant(seen, label, nil)
		c.dominated(label, seen.defaultLabel)
	default:
		c.constantLabel(seen, label.(syntax.Expr))
	}
}

func (c *checker) conflictingLabel(label syntax.Node, code, message string, earlier syntax.Node) {
	c.Errorf(label, code, "%s", message).Note(c.Location(earlier.Span()), "the earlier label is here")
}

// dominated reports a label if by is not nil.
func (c *checker) dominated(label, by syntax.Node) {
	if by != nil {
		c.conflictingLabel(label, "pattern.dominated", "this label can never match, since an earlier one takes all its values", by)
	}
}

func (c *checker) uniqueConstant(seen *switchLabels, label syntax.Node, key any) {
	if first := seen.constants[key]; first != nil {
		c.conflictingLabel(label, "duplicate.case.label", "this switch already has a case for this value", first)
	} else {
		seen.constants[key] = label
	}
}

func (c *checker) constantLabel(seen *switchLabels, label syntax.Expr) {
	var t types.Type
	if v, ok := c.Referent(label).(*types.Var); ok && v.Is(types.Enum) {
		c.uniqueConstant(seen, label, v)
		t = v.Type
	} else if value := c.ValueOf(label); value.Integral() {
		c.uniqueConstant(seen, label, value.Int())
		t = c.TypeOf(label)
	} else if value.Valid() {
		c.uniqueConstant(seen, label, value.String())
		t = c.TypeOf(label)
	}
	c.dominated(label, seen.nullDefault)
	for _, earlier := range c.mayDominate(&seen.unguarded, label) {
		if _, ok := earlier.(*syntax.TypePattern); ok && t != nil && c.covers(c.TypeOf(earlier), t) {
			c.dominated(label, earlier)
		}
	}
}

func (c *checker) patternLabel(seen *switchLabels, label syntax.Pattern, unguarded bool) {
	c.pattern(label)
	t := c.TypeOf(label)
	if _, ok := label.(*syntax.TypePattern); ok && unguarded && c.covers(t, seen.selector) {
		if seen.defaultLabel != nil {
			c.conflictingLabel(label, "unconditional.pattern.and.default", "a switch cannot have both 'default' and a pattern that matches everything", seen.defaultLabel)
		} else if seen.unconditional != nil {
			c.conflictingLabel(label, "duplicate.unconditional.pattern", "this switch already has a pattern that matches everything", seen.unconditional)
		}
		seen.unconditional = label
	}
	c.dominated(label, seen.defaultLabel)
	for _, earlier := range c.mayDominate(&seen.unguarded, label) {
		if c.dominates(earlier, label) {
			c.dominated(label, earlier)
			break
		}
	}
	if unguarded {
		seen.unguarded.patterns = append(seen.unguarded.patterns, label)
	}
}
