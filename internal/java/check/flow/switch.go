package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// switchStmt walks a switch statement (JLS 14.11, 16.2.9).
func (a *analyzer) switchStmt(s *syntax.Switch) {
	jumps := len(a.jumps)
	a.expr(s.Selector)
	unmatched, before := a.state, a.reach
	a.cases(s)
	switch selector := a.TypeOf(s.Selector); {
	case hasLabel(s, isDefault):
	case hasLabel(s, needsExhaustiveness) || isEnhancedSelector(selector):
		errors := len(a.Diagnostics)
		if a.requireExhaustive(s); len(a.Diagnostics) > errors {
			a.merge(state{}, min(before, unsure))
		}
	case types.IsUnknown(selector):
		a.merge(state{}, min(before, unsure))
	default:
		a.merge(unmatched, before)
	}
	a.land(jumps, s, leaves)
}

// switchExpression walks a switch expression, which may be a condition (JLS 15.28.1, 16.1.6).
func (a *analyzer) switchExpression(s *syntax.Switch) (whenTrue, whenFalse state) {
	jumps, before, statement := len(a.jumps), a.reach, a.statement
	a.expr(s.Selector)
	a.reach = max(before, unsure)
	a.cases(s)
	if a.reach == reachable && !a.lostJump {
		a.errorAt(closingBrace(s), "switch.expression.completes.normally", "the switch expression can get here without a 'yield'")
	}
	if !hasLabel(s, isDefault) && len(s.Cases) > 0 {
		a.requireExhaustive(s)
	}
	a.stop()
	a.land(jumps, s, leaves)
	whenTrue = a.state
	a.stop()
	a.land(jumps, s, yieldsFalse)
	a.reach, a.statement = before, statement
	return whenTrue, a.state
}

// cases walks a switch block, and ends where the last statement falls out of it.
func (a *analyzer) cases(s *syntax.Switch) {
	entry, entryReach, mark := a.state, a.reach, a.slots.mark()
	a.stop()
	for i, c := range s.Cases {
		a.checkFallThrough(s.Cases, i)
		fallen, fallenReach := a.state, a.reach
		a.state, a.reach = entry, entryReach
		for _, label := range c.Labels {
			if e, ok := label.(syntax.Expr); ok {
				a.expr(e)
			}
		}
		if c.Guard != nil {
			outer := a.guardStart
			a.guardStart = c.Guard.Span().Start
			a.branch(c.Guard)
			a.guardStart = outer
		}
		a.merge(fallen, fallenReach)
		declared := a.slots.mark()
		a.caseBody(c)
		for n := declared; n < a.slots.mark(); n++ {
			entry = state{entry.unassigned.with(n), entry.assigned.without(n)}
		}
		if c.Arrow {
			a.endRule(s, c)
		}
	}
	a.release(mark)
}

func (a *analyzer) caseBody(c *syntax.Case) {
	for _, s := range c.Body {
		decls, ok := s.(*syntax.VarDecls)
		if !ok {
			a.stmt(s)
			continue
		}
		a.arrive(s)
		for _, decl := range decls.Vars {
			a.declare(decl, true)
		}
	}
}

func (a *analyzer) endRule(s *syntax.Switch, c *syntax.Case) {
	if !s.IsExpr {
		a.jumps = append(a.jumps, jump{c, s, leaves, a.reach, a.state})
	} else if a.reach == reachable && !a.lostJump {
		a.errorAt(closingBrace(c), "rule.completes.normally", "this rule of a switch expression can end without a 'yield'")
	}
	a.stop()
}

// checkFallThrough is called before a case. No statement may be reached without the pattern variables that are in
// scope there having been set (JLS 14.11.1).
func (a *analyzer) checkFallThrough(cases []*syntax.Case, i int) {
	c := cases[i]
	binding := slices.IndexFunc(c.Labels, bindsVariables)
	hasStatements := func(c *syntax.Case) bool { return len(c.Body) > 0 }
	switch {
	case binding < 0:
	case len(c.Labels) > 1:
		if !slices.ContainsFunc(c.Labels, func(label syntax.Node) bool { return !isPattern(label) }) {
			a.errorf(c.Labels[1], "flows.through.from.pattern", "a case with several patterns cannot declare pattern variables; use '_'")
		}
	case !slices.ContainsFunc(cases[i:], hasStatements):
	case a.reach == reachable && !a.lostJump && (hasStatements(cases[i-1]) || !slices.ContainsFunc(cases[i-1].Labels, bindsVariables)):
		a.errorf(c.Labels[0], "flows.through.to.pattern", "the case before falls through to this pattern, whose variables would have no values")
	case !hasStatements(c):
		a.errorf(c.Labels[0], "flows.through.from.pattern", "a pattern that declares variables cannot share its statements with the next label")
	}
}

func hasLabel(s *syntax.Switch, match func(syntax.Node) bool) bool {
	return slices.ContainsFunc(s.Cases, func(c *syntax.Case) bool { return slices.ContainsFunc(c.Labels, match) })
}

func isDefault(label syntax.Node) bool {
	_, ok := label.(*syntax.DefaultLabel)
	return ok
}

func isPattern(label syntax.Node) bool {
	switch label.(type) {
	case *syntax.TypePattern, *syntax.RecordPattern:
		return true
	}
	return false
}

func bindsVariables(label syntax.Node) bool {
	switch p := label.(type) {
	case *syntax.TypePattern:
		return p.Var.Name.Name != names.Underscore
	case *syntax.RecordPattern:
		return slices.ContainsFunc(p.Components, bindsVariables)
	}
	return false
}

// needsExhaustiveness and isEnhancedSelector tell what makes a switch statement enhanced (JLS 14.11.2).
func needsExhaustiveness(label syntax.Node) bool {
	return syntax.IsNull(label) || isPattern(label)
}

func isEnhancedSelector(t types.Type) bool {
	if types.IsUnknown(t) || types.IsPrimitive(t) {
		return false
	}
	if p := types.Unbox(t); p != nil {
		return !p.Integral() || p == types.Long
	}
	class := types.ClassOf(t)
	return class == nil || class.Known != types.StringClass && !class.Is(types.Enum)
}
