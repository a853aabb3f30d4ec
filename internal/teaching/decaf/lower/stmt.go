package lower

import (
	"github.com/ambit/ambit/internal/teaching/decaf/check"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/ir"
)

var printers = map[*check.Type]ir.Builtin{check.Int: ir.PrintInt, check.Bool: ir.PrintBool, check.String: ir.PrintString}

func (f *function) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Block:
		for _, s := range s.Stmts {
			f.stmt(s)
		}
	case *syntax.LocalDef:
		local := f.SymbolOf(s)
		f.vars[local] = f.b.Local(decl(local))
		if s.Init != nil {
			f.b.Set(f.vars[local], f.expr(s.Init))
		} else {
			f.b.Set(f.vars[local], zero(local.Of))
		}
	case *syntax.Assign:
		f.assign(s)
	case *syntax.ExprStmt:
		f.expr(s.X)
	case *syntax.If:
		f.ifStmt(s)
	case *syntax.While:
		f.loop(s.Cond, s.Body)
	case *syntax.For:
		f.stmt(s.Init)
		f.loop(s.Cond, s.Body, s.Update)
	case *syntax.Break:
		f.b.Jump(f.loopEnd)
	case *syntax.Return:
		var result ir.Operand
		if s.Value != nil {
			result = f.expr(s.Value)
		}
		f.b.Return(result)
	case *syntax.Print:
		for _, arg := range s.Args {
			f.b.CallBuiltin(printers[f.TypeOf(arg)], []ir.Operand{f.expr(arg)}, s.Span)
		}
	}
}

// zero returns what a variable holds until it is given a value.
func zero(t *check.Type) ir.Operand {
	switch t {
	case check.Int, check.Bool:
		return ir.Int(0)
	case check.String:
		return ir.String("")
	default:
		return ir.Null{}
	}
}

// assign finds the target before it evaluates the value.
func (f *function) assign(s *syntax.Assign) {
	switch target := s.Target.(type) {
	case *syntax.Index:
		element := f.element(target)
		f.b.Store(element, 0, f.expr(s.Value), target.Span)
	case *syntax.Select:
		if named := f.SymbolOf(target); named.IsLocal() {
			f.b.Set(f.vars[named], f.expr(s.Value))
		} else {
			object := f.receiver(target)
			f.b.Store(object, f.place[named], f.expr(s.Value), target.Name.Span)
		}
	}
}

func (f *function) ifStmt(s *syntax.If) {
	otherwise := f.b.NewLabel()
	f.b.JumpUnless(f.expr(s.Cond), otherwise)
	f.stmt(s.Then)
	if s.Else == nil {
		f.b.Mark(otherwise)
		return
	}
	end := f.b.NewLabel()
	f.b.Jump(end)
	f.b.Mark(otherwise)
	f.stmt(s.Else)
	f.b.Mark(end)
}

func (f *function) loop(cond syntax.Expr, body ...syntax.Stmt) {
	test, outer := f.b.NewLabel(), f.loopEnd
	f.loopEnd = f.b.NewLabel()
	f.b.Mark(test)
	f.b.JumpUnless(f.expr(cond), f.loopEnd)
	for _, s := range body {
		f.stmt(s)
	}
	f.b.Jump(test)
	f.b.Mark(f.loopEnd)
	f.loopEnd = outer
}
