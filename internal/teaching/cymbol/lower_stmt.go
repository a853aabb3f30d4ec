package cymbol

import (
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/ir"
)

func (l *lowerer) block(b *syntax.Block) {
	for _, s := range b.Stmts {
		if d, ok := s.(*syntax.VarDecl); ok && d.Value != nil {
			l.variable(d, false)
		} else {
			l.createVariables(s)
		}
		l.stmt(s)
	}
}

// createVariables makes the variables that a statement declares in its block. One that is the whole body of a
// branch or loop belongs to that block too, so it must exist and hold zero even if its declaration never runs.
func (l *lowerer) createVariables(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.VarDecl:
		l.variable(s, true)
	case *syntax.If:
		l.createVariables(s.Then)
		l.createVariables(s.Else)
	case *syntax.While:
		l.createVariables(s.Body)
	}
}

// variable makes a local. A plain slot is cleared only if it could be read before it is assigned.
func (l *lowerer) variable(d *syntax.VarDecl, cleared bool) {
	v := l.Local(l.storage(l.meaning(d.Name)))
	l.variables[l.meaning(d.Name)] = v
	if cleared || v.Home != ir.InSlot {
		l.Create(v, d.Name.Span)
	}
}

func (l *lowerer) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Block:
		l.block(s)
	case *syntax.VarDecl:
		l.initialize(s)
	case *syntax.TypeDecl:
		l.bodies([]syntax.Stmt{s})
	case *syntax.If:
		l.conditional(s)
	case *syntax.While:
		test, end := l.NewLabel(), l.NewLabel()
		l.Mark(test)
		l.JumpUnless(l.condition(s.Cond), end)
		l.stmt(s.Body)
		l.Jump(test)
		l.Mark(end)
	case *syntax.Return:
		var result ir.Operand
		if s.Value != nil {
			result = l.copied(s.Value, l.result)
		}
		l.Return(result)
	case *syntax.Assign:
		target := l.place(s.Target)
		l.store(target, l.converted(s.Value, target.typ))
	case *syntax.Eval:
		l.expr(s.Value)
	}
}

func (l *lowerer) conditional(s *syntax.If) {
	otherwise := l.NewLabel()
	l.JumpUnless(l.condition(s.Cond), otherwise)
	l.stmt(s.Then)
	if s.Else == nil {
		l.Mark(otherwise)
		return
	}
	end := l.NewLabel()
	l.Jump(end)
	l.Mark(otherwise)
	l.stmt(s.Else)
	l.Mark(end)
}
