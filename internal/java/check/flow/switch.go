package flow

import (
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// switchStmt walks a switch statement (JLS 16.2.9).
func (a *analyzer) switchStmt(s *syntax.Switch) {
	jumps := len(a.jumps)
	a.expr(s.Selector)
	unmatched := a.state
	if a.cases(s); reach.MatchesAll(a.Info, s).No() && !types.IsUnknown(a.TypeOf(s.Selector)) {
		a.merge(unmatched)
	}
	a.land(jumps, s, leaves)
}

// switchExpression walks a switch expression, which may be a condition (JLS 16.1.6).
func (a *analyzer) switchExpression(s *syntax.Switch) (whenTrue, whenFalse state) {
	jumps := len(a.jumps)
	a.expr(s.Selector)
	a.cases(s)
	a.stop()
	a.land(jumps, s, leaves)
	whenTrue = a.state
	a.stop()
	a.land(jumps, s, yieldsFalse)
	return whenTrue, a.state
}

// cases walks a switch block, and ends where the last statement falls out of it.
func (a *analyzer) cases(s *syntax.Switch) {
	entry, mark := a.state, a.slots.mark()
	a.stop()
	for _, c := range s.Cases {
		fallen := a.state
		a.state = entry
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
		a.merge(fallen)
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
		for _, decl := range decls.Vars {
			a.declare(decl, true)
		}
	}
}

func (a *analyzer) endRule(s *syntax.Switch, c *syntax.Case) {
	if !s.IsExpr {
		a.jumps = append(a.jumps, jump{c, s, leaves, a.state})
	}
	a.stop()
}
