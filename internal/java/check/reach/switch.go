package reach

import (
	"slices"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// MatchesAll answers whether some case of an attributed switch statement is always chosen: it has a default, or it is
// enhanced and so must be exhaustive (JLS 14.11.2).
func MatchesAll(in *info.Info, s *syntax.Switch) types.Answer {
	return matchesAll(s, in.TypeOf(s.Selector))
}

func matchesAll(s *syntax.Switch, selector types.Type) types.Answer {
	if s.HasLabel(func(label syntax.Node) bool {
		return syntax.IsDefault(label) || syntax.IsNull(label) || syntax.IsPattern(label)
	}) {
		return types.Yes
	}
	if types.IsUnknown(selector) {
		// Of the constants, only one of an enum with its class before it suits a selector that makes a switch enhanced.
		return types.MaybeIf(!s.HasLabel(func(label syntax.Node) bool {
			_, qualified := label.(*syntax.Select)
			return !qualified
		}))
	}
	if p := types.Unbox(selector); p != nil {
		return types.YesIf(!p.Integral() || p == types.Long)
	}
	class := types.ClassOf(selector)
	return types.YesIf(class == nil || class.Known != types.StringClass && !class.Is(types.Enum))
}

func (w *walker) switchStmt(s *syntax.Switch) {
	mark, before := len(w.jumps), w.reached
	w.expr(s.Selector)
	w.cases(s)
	matched := matchesAll(s, w.facts.TypeOf(s.Selector))
	// After a mistake in the switch, it is not known what was meant.
	if w.mode == reporting && !s.HasLabel(syntax.IsDefault) &&
		(matched.Yes() && !w.requireExhaustive(s) || matched.No() && types.IsUnknown(w.TypeOf(s.Selector)) && w.troubled(s.Selector.Span())) {
		matched = types.Maybe
	}
	w.reached = max(w.reached, min(before, matched.Not()))
	w.land(mark, false, 0)
}

// switchExpression can only yield or throw (JLS 15.28.1).
func (w *walker) switchExpression(s *syntax.Switch) {
	mark, before, statement := len(w.jumps), w.reached, w.statement
	w.expr(s.Selector)
	w.reached = max(before, types.Maybe)
	if w.cases(s); w.surely(types.Yes) {
		w.errorAt(syntax.LastCharacter(s), "switch.expression.completes.normally", "the switch expression can get here without a 'yield'")
	}
	if w.mode == reporting && !s.HasLabel(syntax.IsDefault) && len(s.Cases) > 0 {
		w.requireExhaustive(s)
	}
	w.jumps, w.reached, w.statement = w.jumps[:mark], before, statement
}

// cases walks a switch block, and ends where the last statement falls out of it.
func (w *walker) cases(s *syntax.Switch) {
	entry := w.reached
	w.reached = types.No
	for i, c := range s.Cases {
		if w.mode == reporting {
			w.checkFallThrough(s.Cases, i)
		}
		w.reached = max(w.reached, entry)
		w.expr(c.Guard)
		if w.stmts(c.Body); !c.Arrow {
			continue
		}
		if !s.IsExpr {
			w.jumps = append(w.jumps, jump{reached: w.reached})
		} else if w.surely(types.Yes) {
			w.errorAt(syntax.LastCharacter(c), "rule.completes.normally", "this rule of a switch expression can end without a 'yield'")
		}
		w.reached = types.No
	}
}

// checkFallThrough is called before a case. No statement may be reached without the pattern variables that are in
// scope there having been set (JLS 14.11.1).
func (w *walker) checkFallThrough(cases []*syntax.Case, i int) {
	c := cases[i]
	hasStatements := func(c *syntax.Case) bool { return len(c.Body) > 0 }
	switch {
	case len(c.Labels) != 1 || !syntax.BindsVariables(c.Labels[0]) || !slices.ContainsFunc(cases[i:], hasStatements):
	case w.surely(types.Yes) && (hasStatements(cases[i-1]) || !slices.ContainsFunc(cases[i-1].Labels, syntax.BindsVariables)):
		w.errorf(c.Labels[0], "flows.through.to.pattern", "the case before falls through to this pattern, whose variables would have no values")
	case !hasStatements(c):
		w.errorf(c.Labels[0], "flows.through.from.pattern", "a pattern that declares variables cannot share its statements with the next label")
	}
}
