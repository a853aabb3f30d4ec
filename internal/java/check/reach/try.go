package reach

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// try follows JLS 11.2.2 and 14.22.
func (w *walker) try(s *syntax.Try) {
	before, jumps, pending := w.reached, len(w.jumps), len(w.pending)
	for _, r := range s.Resources {
		w.resource(r)
	}
	w.stmts(s.Body.Stmts)
	active := w.catchAll(s.Catches, pending)
	for i, clause := range s.Catches {
		end, outer := w.reached, w.catches
		if w.reached = before; active != nil {
			w.catches = append(outer, active[i])
		}
		w.stmts(clause.Body.Stmts)
		w.reached, w.catches = max(w.reached, end), outer
	}
	if s.Finally == nil {
		return
	}
	end, passing, escaping := w.reached, len(w.jumps), len(w.pending)
	w.reached = before
	w.stmts(s.Finally.Stmts)
	for i := jumps; i < passing; i++ {
		w.jumps[i].reached = min(w.jumps[i].reached, w.reached)
	}
	if w.reached.No() {
		w.pending = slices.Delete(w.pending, pending, escaping)
	}
	w.reached = min(w.reached, end)
}

func (w *walker) resource(r syntax.Node) {
	if w.mode == statementsOnly {
		return
	}
	if decl, ok := r.(*syntax.VarDecl); ok {
		w.expr(decl.Init)
	} else {
		w.expr(syntax.AsExpr(r))
	}
	w.throwsDeclared(r)
}

// An activeCatch is a clause whose block is being walked.
type activeCatch struct {
	clause *syntax.Catch
	param  types.Symbol
	// caught are the checked exceptions that can get to it (JLS 11.2.2).
	caught []types.Type
}

// catchAll takes what the clauses catch from the exceptions that have been pending since mark.
func (w *walker) catchAll(clauses []*syntax.Catch, mark int) []activeCatch {
	if clauses == nil || w.mode == statementsOnly {
		return nil
	}
	thrown := w.pending[mark:]
	var handled []types.Type
	active := make([]activeCatch, 0, len(clauses))
	for _, clause := range clauses {
		c, earlier := activeCatch{clause: clause, param: w.SymbolOf(clause.Param)}, len(handled)
		alternatives := clause.Alternatives()
		for _, alternative := range alternatives {
			t, at := w.TypeOf(alternative), syntax.Node(alternative)
			if len(alternatives) == 1 {
				at = clause
			}
			if class := types.ClassOf(t); class == nil || !class.Extends(types.ThrowableClass) {
				t = types.Invalid
			}
			w.checkCatchType(at, t, handled[:earlier], thrown)
			c.caught = appendCaught(c.caught, t, handled[:earlier], thrown)
			handled = append(handled, t)
		}
		active = append(active, c)
	}
	escaping := slices.DeleteFunc(thrown, func(e exception) bool { return !types.IsUnknown(e.typ) && types.Handles(handled, e.typ).Possible() })
	w.pending = w.pending[:mark+len(escaping)]
	return active
}

// checkCatchType reports a type that no exception can get to (JLS 11.2.3).
func (w *walker) checkCatchType(at syntax.Node, t types.Type, earlier []types.Type, thrown []exception) {
	if w.mode != reporting || types.Doubtful(t) {
		return
	}
	if i := slices.IndexFunc(earlier, func(e types.Type) bool { return types.Subtype(t, e).Yes() }); i >= 0 {
		w.errorAt(w.caughtSpan(at), "except.already.caught", "%s is already caught by the earlier clause for %s", t, earlier[i])
		return
	}
	// A clause for these can also catch unchecked exceptions.
	if !types.IsChecked(t) || types.IsClass(t, types.ExceptionClass) || types.IsClass(t, types.ThrowableClass) {
		return
	}
	related := func(e exception) bool {
		return types.Subtype(e.typ, t).Possible() || types.Subtype(t, e.typ).Possible()
	}
	if !slices.ContainsFunc(thrown, related) {
		w.errorAt(w.caughtSpan(at), "except.never.thrown.in.try", "nothing in the try block throws the checked exception %s", t)
		return
	}
	// JLS 11.2.3 asks for a warning where the earlier clauses take all that this one could catch.
	getsHere := func(e exception) bool {
		return related(e) && (types.IsUnknown(e.typ) || !types.Handles(earlier, e.typ).Yes())
	}
	if !slices.ContainsFunc(thrown, getsHere) {
		w.Shadowed = append(w.Shadowed, w.caughtSpan(at))
	}
}

func (w *walker) caughtSpan(at syntax.Node) source.Span {
	span := w.Underline(at)
	if clause, ok := at.(*syntax.Catch); ok {
		span.End = clause.Param.Type.Span().End
	}
	return span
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
