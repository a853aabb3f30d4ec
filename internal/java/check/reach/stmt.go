package reach

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// code walks a body, a statement or an expression. After a syntax error a body could do anything.
func (w *walker) code(n syntax.Node) {
	if b, ok := n.(*syntax.Block); ok && b.Damaged {
		w.reached = types.Maybe
		w.throwsUnknown()
	} else if ok {
		w.stmts(b.Stmts)
	} else if s, ok := n.(*syntax.Switch); ok && s.IsExpr {
		w.expr(s)
	} else if s, ok := n.(syntax.Stmt); ok {
		w.stmt(s)
	} else {
		w.expr(syntax.AsExpr(n))
	}
}

func (w *walker) stmts(list []syntax.Stmt) {
	for _, s := range list {
		w.stmt(s)
	}
}

// stmt walks a statement with the labels that stand before it (JLS 14.22).
func (w *walker) stmt(s syntax.Stmt, labels ...names.Name) {
	if w.statement = s; w.surely(types.No) {
		w.errorf(s, "unreachable.stmt", "this statement can never be reached")
	}
	if w.mode == reporting {
		w.reached = max(w.reached, types.Maybe)
	}
	switch s := s.(type) {
	case *syntax.ExprStmt:
		w.expr(s.X)
	case *syntax.VarDecls:
		for _, decl := range s.Vars {
			if w.expr(decl.Init); w.mode >= withExceptions && w.Lombok {
				w.throwsDeclared(decl) // @Cleanup
			}
		}
	case *syntax.Block:
		w.stmts(s.Stmts)
	case *syntax.If:
		w.ifStmt(s)
	case *syntax.Return:
		w.expr(s.X)
		w.reached = types.No
	case *syntax.Throw:
		w.throwStmt(s)
		w.reached = types.No
	case *syntax.Yield:
		w.expr(s.X)
		w.leave(s)
	case *syntax.Break:
		w.jump(s, s.Label, false)
	case *syntax.Continue:
		w.jump(s, s.Label, true)
	case *syntax.Labeled:
		mark := len(w.jumps)
		w.stmt(s.Body, append(slices.Clip(labels), s.Label.Name)...)
		w.land(mark, false, s.Label.Name)
	case *syntax.While:
		w.forLoop(s.Cond, s.Body, nil, labels)
	case *syntax.For:
		w.stmts(s.Init)
		w.forLoop(s.Cond, s.Body, s.Update, labels)
	case *syntax.ForEach:
		w.forEach(s, labels)
	case *syntax.Do:
		w.doLoop(s, labels)
	case *syntax.Switch:
		w.switchStmt(s)
	case *syntax.Try:
		w.try(s)
	case *syntax.SynchronizedStmt:
		w.expr(s.Lock)
		w.stmts(s.Body.Stmts)
	case *syntax.Assert:
		w.expr(s.Cond)
		w.expr(s.Message)
	case *syntax.ClassDecl:
		if w.mode == reporting {
			w.class(s)
		}
	}
}

// ifStmt takes both branches to be reachable even if the condition is constant.
func (w *walker) ifStmt(s *syntax.If) {
	before := w.reached
	w.expr(s.Cond)
	w.stmt(s.Then)
	afterThen := w.reached
	if w.reached = before; s.Else != nil {
		w.stmt(s.Else)
	}
	w.reached = max(w.reached, afterThen)
}

// jump finds its target by name and not through attribution, which may not have run.
func (w *walker) jump(s syntax.Stmt, label *syntax.Ident, continues bool) {
	j := jump{continues: continues, reached: w.reached}
	if label != nil {
		j.label = label.Name
	}
	w.jumps = append(w.jumps, j)
	w.leave(s)
}

func (w *walker) leave(jump syntax.Stmt) {
	w.reached, w.lostJump = types.No, w.lostJump || w.mode == reporting && w.TargetOf(jump) == nil
}

// land lets the breaks or the continues since mark that have the label, which may be zero, reach the present point.
func (w *walker) land(mark int, continues bool, label names.Name) {
	kept := w.jumps[:mark]
	for _, j := range w.jumps[mark:] {
		if j.continues == continues && j.label == label {
			w.reached = max(w.reached, j.reached)
		} else {
			kept = append(kept, j)
		}
	}
	w.jumps = kept
}

// loopBody returns the mark for the loop's breaks.
func (w *walker) loopBody(body syntax.Stmt, labels []names.Name) (mark int) {
	mark = len(w.jumps)
	w.stmt(body)
	w.land(mark, true, 0)
	for _, label := range labels {
		w.land(mark, true, label)
	}
	return mark
}

// forLoop walks a while statement, or a for statement after its initializers.
func (w *walker) forLoop(cond syntax.Expr, body syntax.Stmt, update []syntax.Stmt, labels []names.Name) {
	exit := types.No
	if cond != nil {
		w.expr(cond)
		exit = min(w.reached, w.facts.Always(cond, true).Not())
		if w.facts.Always(cond, false).Yes() {
			w.reached = types.No
		}
	}
	mark := w.loopBody(body, labels)
	for _, step := range update {
		w.reached = types.Maybe // an update is no statement, and may be unreachable
		w.stmt(step)
	}
	w.reached = exit
	w.land(mark, false, 0)
}

func (w *walker) forEach(s *syntax.ForEach, labels []names.Name) {
	before := w.reached
	w.expr(s.X)
	mark := w.loopBody(s.Body, labels)
	w.reached = before
	w.land(mark, false, 0)
}

func (w *walker) doLoop(s *syntax.Do, labels []names.Name) {
	mark := w.loopBody(s.Body, labels)
	w.expr(s.Cond)
	w.reached = min(w.reached, w.facts.Always(s.Cond, true).Not())
	w.land(mark, false, 0)
}
