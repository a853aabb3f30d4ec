package flow

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// try walks a try statement (JLS 14.20, 16.2.15).
func (a *analyzer) try(s *syntax.Try) {
	before, beforeReach, outerAssigned := a.state, a.reach, a.assignedInTry
	jumps, pending := len(a.jumps), len(a.pending)
	a.assignedInTry = bitSet{}
	// An exception may come after any of the assignments, or before them all.
	interrupted := func() state { return state{before.unassigned, before.assigned.union(a.assignedInTry)} }

	mark := a.slots.mark()
	for _, r := range s.Resources {
		a.resource(r)
	}
	a.block(s.Body)
	a.release(mark)
	a.catchClauses(s.Catches, pending, interrupted(), beforeReach)

	if s.Finally != nil {
		end, endReach := a.state, a.reach
		passing, escaping := len(a.jumps), len(a.pending)
		a.state, a.reach = interrupted(), beforeReach
		a.block(s.Finally)
		if a.reach == unreachable {
			a.jumps, a.pending = slices.Delete(a.jumps, jumps, passing), slices.Delete(a.pending, pending, escaping)
		} else {
			for i := jumps; i < passing; i++ {
				a.jumps[i].state = a.afterFinally(a.jumps[i].state)
			}
			a.state, a.reach = a.afterFinally(end), min(a.reach, endReach)
		}
	}
	a.assignedInTry = a.assignedInTry.union(outerAssigned)
}

// afterFinally returns what s becomes by running the finally block that has just been walked.
func (a *analyzer) afterFinally(s state) state {
	return state{s.unassigned.intersection(a.unassigned), s.assigned.union(a.assigned)}
}

func (a *analyzer) resource(r syntax.Node) {
	switch r := r.(type) {
	case *syntax.VarDecl:
		a.declare(r, false)
	case syntax.Expr:
		a.expr(r)
		a.resourceVariable(r)
	}
	a.throwsDeclared(r)
}

// An activeCatch is a clause whose block is being walked.
type activeCatch struct {
	clause *syntax.Catch
	param  types.Symbol
	// caught are the checked exceptions that can get to it (JLS 11.2.2).
	caught []types.Type
}

// catchClauses takes what they catch from the exceptions that have been pending since mark.
func (a *analyzer) catchClauses(clauses []*syntax.Catch, mark int, entry state, entryReach reach) {
	if clauses == nil {
		return
	}
	thrown := slices.Clone(a.pending[mark:])
	var handled []types.Type
	active := make([]activeCatch, 0, 4)
	for _, clause := range clauses {
		c, earlier := activeCatch{clause: clause, param: a.SymbolOf(clause.Param)}, len(handled)
		alternatives := []syntax.Expr{clause.Param.Type}
		if union, ok := clause.Param.Type.(*syntax.UnionType); ok {
			alternatives = union.Types
		}
		for _, alternative := range alternatives {
			t, at := a.TypeOf(alternative), syntax.Node(alternative)
			if len(alternatives) == 1 {
				at = clause
			}
			if class := types.ClassOf(t); class == nil || !class.Extends(types.ThrowableClass) {
				t = types.Invalid
			}
			a.checkCatchType(at, t, handled[:earlier], thrown)
			c.caught = appendCaught(c.caught, t, handled[:earlier], thrown)
			handled = append(handled, t)
		}
		active = append(active, c)
	}
	a.pending = a.pending[:mark]
	for _, e := range thrown {
		if types.IsUnknown(e.typ) || types.Handles(handled, e.typ).No() {
			a.pending = append(a.pending, e)
		}
	}
	for _, c := range active {
		end, endReach := a.state, a.reach
		a.state, a.reach, a.catches = entry, entryReach, append(a.catches, c)
		a.block(c.clause.Body)
		a.catches = a.catches[:len(a.catches)-1]
		a.merge(end, endReach)
	}
}

// checkCatchType reports a type that no exception can get to (JLS 11.2.3).
func (a *analyzer) checkCatchType(at syntax.Node, t types.Type, earlier []types.Type, thrown []exception) {
	if types.Doubtful(t) {
		return
	}
	span := a.Underline(at)
	if clause, ok := at.(*syntax.Catch); ok {
		span.End = clause.Param.Type.Span().End
	}
	if i := slices.IndexFunc(earlier, func(e types.Type) bool { return types.Subtype(t, e).Yes() }); i >= 0 {
		a.errorAt(span, "except.already.caught", "%s is already caught by the earlier clause for %s", t, earlier[i])
		return
	}
	related := func(e exception) bool {
		return types.Subtype(e.typ, t).Possible() || types.Subtype(t, e.typ).Possible()
	}
	if types.IsChecked(t) && !types.IsClass(t, types.ExceptionClass) && !types.IsClass(t, types.ThrowableClass) && !slices.ContainsFunc(thrown, related) {
		a.errorAt(span, "except.never.thrown.in.try", "nothing in the try block throws the checked exception %s", t)
	}
}

// appendCaught adds the exceptions that a clause for t can catch.
func appendCaught(caught []types.Type, t types.Type, earlier []types.Type, thrown []exception) []types.Type {
	for _, e := range thrown {
		var narrower types.Type
		switch {
		case types.IsUnknown(e.typ) || types.IsUnknown(t):
			narrower = types.Invalid
		case types.Handles(earlier, e.typ).Possible():
		case types.Subtype(e.typ, t).Possible():
			narrower = e.typ
		case types.Subtype(t, e.typ).Possible():
			narrower = t
		}
		if narrower != nil && !slices.Contains(caught, narrower) {
			caught = append(caught, narrower)
		}
	}
	return caught
}
