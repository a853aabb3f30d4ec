package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// completes reports whether a statement can complete normally (JLS 14.22). Scopes and overloads depend on that
// before flow analysis has run, and for a lambda even before its body is attributed.
func (c *Checker) completes(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.Return, *syntax.Throw, *syntax.Break, *syntax.Continue, *syntax.Yield:
		return false
	case *syntax.Block:
		return c.allComplete(s.Stmts)
	case *syntax.If:
		return s.Else == nil || c.completes(s.Then) || c.completes(s.Else)
	case *syntax.Labeled:
		return c.completes(s.Body) || c.breaks(s.Body, s.Label.Name)
	case *syntax.While:
		return !c.isTrue(s.Cond) || c.breaks(s.Body, 0)
	case *syntax.For:
		return s.Cond != nil && !c.isTrue(s.Cond) || c.breaks(s.Body, 0)
	case *syntax.Do:
		return (c.completes(s.Body) || continues(s.Body)) && !c.isTrue(s.Cond) || c.breaks(s.Body, 0)
	case *syntax.SynchronizedStmt:
		return c.completes(s.Body)
	case *syntax.Try:
		handled := slices.ContainsFunc(s.Catches, func(clause *syntax.Catch) bool { return c.completes(clause.Body) })
		return (handled || c.completes(s.Body)) && (s.Finally == nil || c.completes(s.Finally))
	case *syntax.Switch:
		return c.switchCompletes(s)
	}
	return true
}

func (c *Checker) allComplete(list []syntax.Stmt) bool {
	return len(list) == 0 || c.completes(list[len(list)-1])
}

func (c *Checker) isTrue(cond syntax.Expr) bool {
	return c.u.ValueOf(cond).IsTrue() || c.u.TypeOf(cond) == types.Invalid && (&evaluator{Checker: c}).evaluate(c.env, cond).IsTrue()
}

func (c *Checker) switchCompletes(s *syntax.Switch) bool {
	exhaustive := false
	for i, clause := range s.Cases {
		if (clause.Arrow || i == len(s.Cases)-1) && c.allComplete(clause.Body) {
			return true
		}
		if slices.ContainsFunc(clause.Body, func(inner syntax.Stmt) bool { return c.breaks(inner, 0) }) {
			return true
		}
		for _, label := range clause.Labels {
			_, isDefault := label.(*syntax.DefaultLabel)
			exhaustive = exhaustive || isDefault || isPattern(label) || syntax.IsNull(label)
		}
	}
	return !exhaustive
}

// breaks reports whether a break inside s leaves it for the given label, or with none for the statement around s.
func (c *Checker) breaks(s syntax.Stmt, label names.Name) bool {
	switch s := s.(type) {
	case *syntax.Break:
		return s.Label == nil && label == 0 || s.Label != nil && s.Label.Name == label
	case *syntax.While, *syntax.Do, *syntax.For, *syntax.ForEach, *syntax.Switch:
		if label == 0 {
			return false
		}
	case *syntax.Try:
		if s.Finally != nil && !c.completes(s.Finally) {
			return c.breaks(s.Finally, label)
		}
	}
	found := false
	eachChild(s, func(inner syntax.Stmt) { found = found || c.breaks(inner, label) })
	return found
}

// continues reports whether a loop's body has a continue that may be for that loop.
func continues(body syntax.Stmt) bool {
	_, found := body.(*syntax.Continue)
	if !isLoop(body) {
		eachChild(body, func(inner syntax.Stmt) { found = found || continues(inner) })
	}
	return found
}

// eachStatement visits s and the statements in it, but none that is inside an expression or a class.
func eachStatement(s syntax.Stmt, visit func(syntax.Stmt)) {
	visit(s)
	eachChild(s, func(inner syntax.Stmt) { eachStatement(inner, visit) })
}

func eachChild(s syntax.Stmt, visit func(syntax.Stmt)) {
	switch s := s.(type) {
	case *syntax.Block:
		for _, inner := range s.Stmts {
			visit(inner)
		}
	case *syntax.If:
		if visit(s.Then); s.Else != nil {
			visit(s.Else)
		}
	case *syntax.Labeled:
		visit(s.Body)
	case *syntax.While:
		visit(s.Body)
	case *syntax.Do:
		visit(s.Body)
	case *syntax.For:
		visit(s.Body)
	case *syntax.ForEach:
		visit(s.Body)
	case *syntax.SynchronizedStmt:
		visit(s.Body)
	case *syntax.Switch:
		for _, clause := range s.Cases {
			for _, inner := range clause.Body {
				visit(inner)
			}
		}
	case *syntax.Try:
		visit(s.Body)
		for _, clause := range s.Catches {
			visit(clause.Body)
		}
		if s.Finally != nil {
			visit(s.Finally)
		}
	}
}
