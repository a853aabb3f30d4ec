package syntax

import (
	"strconv"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// Display returns the tree in the form that "ambit ast" prints.
func (p *Program) Display() *sema.Node {
	return langkit.WithEach(langkit.Draw("Program", "", p.Span), "", p.Decls, drawStmt).Node
}

func drawStmt(s Stmt) langkit.Picture {
	draw := func(kind, text string) langkit.Picture { return langkit.Draw(kind, text, s.Extent()) }
	switch s := s.(type) {
	case *VarDecl:
		return drawVarDecl(s)
	case *FuncDecl:
		header := draw("FuncDecl", s.Name.Text).With("result", drawTypeName(s.Result, false))
		return langkit.WithEach(header, "parameter", s.Params, drawVarDecl).With("body", drawStmt(s.Body))
	case *TypeDecl:
		kind := "StructDecl"
		if s.Keyword == KwClass {
			kind = "ClassDecl"
		}
		return langkit.WithEach(draw(kind, s.Name.Text).With("superclass", drawTypeName(s.Super, false)), "member", s.Members, drawStmt)
	case *Block:
		return langkit.WithEach(draw("Block", ""), "", s.Stmts, drawStmt)
	case *If:
		return draw("If", "").With("condition", drawExpr(s.Cond)).With("then", drawStmt(s.Then)).With("else", drawStmt(s.Else))
	case *While:
		return draw("While", "").With("condition", drawExpr(s.Cond)).With("body", drawStmt(s.Body))
	case *Return:
		return draw("Return", "").With("value", drawExpr(s.Value))
	case *Assign:
		return draw("Assign", "").With("target", drawExpr(s.Target)).With("value", drawExpr(s.Value))
	case *Eval:
		return draw("Eval", "").With("value", drawExpr(s.Value))
	case *Empty:
		return draw("Empty", "")
	}
	return langkit.Picture{}
}

func drawVarDecl(v *VarDecl) langkit.Picture {
	return langkit.Draw("VarDecl", v.Name.Text, v.Span).With("type", drawTypeName(v.Type, v.Pointer)).With("value", drawExpr(v.Value))
}

func drawTypeName(name Name, pointer bool) langkit.Picture {
	switch {
	case name.Text == "":
		return langkit.Picture{}
	case pointer:
		return langkit.Draw("PointerTo", name.Text, name.Span)
	}
	return langkit.Draw("TypeName", name.Text, name.Span)
}

func drawExpr(e Expr) langkit.Picture {
	draw := func(kind, text string) langkit.Picture { return langkit.Draw(kind, text, e.Extent()) }
	switch e := e.(type) {
	case nil:
		return langkit.Picture{}
	case *Literal:
		switch number := strconv.FormatFloat(e.Value, 'f', -1, 64); e.Kind {
		case IntLit:
			return draw("Int", number)
		case RealLit:
			return draw("Real", number)
		}
		return draw("Char", strconv.QuoteRune(rune(e.Value)))
	case *Var:
		return draw("Var", e.Name.Text)
	case *Member:
		if e.Arrow {
			return draw("Arrow", e.Name.Text).With("pointer", drawExpr(e.Object))
		}
		return draw("Member", e.Name.Text).With("object", drawExpr(e.Object))
	case *Call:
		return langkit.WithEach(draw("Call", "").With("callee", drawExpr(e.Callee)), "argument", e.Args, drawExpr)
	case *Index:
		return draw("Index", "").With("pointer", drawExpr(e.Pointer)).With("index", drawExpr(e.Index))
	case *Unary:
		return draw("Unary", e.Op.String()).With("operand", drawExpr(e.Operand))
	case *Binary:
		return draw("Binary", e.Op.String()).With("left", drawExpr(e.Left)).With("right", drawExpr(e.Right))
	case *Paren:
		return drawExpr(e.Inner)
	}
	return draw("Bad", "")
}
