package syntax

import (
	"strconv"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// Display returns the tree in the form that "ambit ast" prints.
func (p *Program) Display() *sema.Node { return drawExpr(p.Body).Node }

func drawExpr(e Expr) langkit.Picture {
	draw := func(kind, text string) langkit.Picture { return langkit.Draw(kind, text, e.Extent()) }
	switch e := e.(type) {
	case nil:
		return langkit.Picture{}
	case *Nil:
		return draw("Nil", "")
	case *Break:
		return draw("Break", "")
	case *Int:
		return draw("Int", strconv.Itoa(int(e.Value)))
	case *String:
		return draw("String", strconv.Quote(e.Value))
	case *Var:
		return draw("Var", e.Name.Text)
	case *Field:
		return draw("Field", e.Name.Text).With("record", drawExpr(e.Record))
	case *Index:
		return draw("Index", "").With("array", drawExpr(e.Array)).With("index", drawExpr(e.Index))
	case *Call:
		return langkit.WithEach(draw("Call", e.Func.Text), "argument", e.Args, drawExpr)
	case *NewRecord:
		return langkit.WithEach(draw("NewRecord", e.Type.Text), "field", e.Fields, drawFieldValue)
	case *NewArray:
		return draw("NewArray", e.Type.Text).With("size", drawExpr(e.Size)).With("fill", drawExpr(e.Fill))
	case *Negate:
		return draw("Negate", "").With("operand", drawExpr(e.Operand))
	case *Binary:
		return draw("Binary", e.Op.String()).With("left", drawExpr(e.Left)).With("right", drawExpr(e.Right))
	case *Assign:
		return draw("Assign", "").With("place", drawExpr(e.Place)).With("value", drawExpr(e.Value))
	case *Sequence:
		return langkit.WithEach(draw("Sequence", ""), "", e.Items, drawExpr)
	case *If:
		return draw("If", "").With("condition", drawExpr(e.Cond)).With("then", drawExpr(e.Then)).With("else", drawExpr(e.Else))
	case *While:
		return draw("While", "").With("condition", drawExpr(e.Cond)).With("body", drawExpr(e.Body))
	case *For:
		return draw("For", e.Var.Text).With("low", drawExpr(e.Low)).With("high", drawExpr(e.High)).With("body", drawExpr(e.Body))
	case *Let:
		return langkit.WithEach(langkit.WithEach(draw("Let", ""), "", e.Groups, drawGroup), "body", e.Body, drawExpr)
	}
	return draw("Bad", "")
}

func drawFieldValue(f FieldValue) langkit.Picture {
	extent := f.Name.Span
	extent.End = f.Value.Extent().End
	return langkit.Draw("FieldValue", f.Name.Text, extent).With("value", drawExpr(f.Value))
}

func drawGroup(g Group) langkit.Picture {
	switch g := g.(type) {
	case *TypeGroup:
		return langkit.WithEach(langkit.Draw("TypeGroup", "", g.Span), "", g.Decls, drawTypeDecl)
	case *FuncGroup:
		return langkit.WithEach(langkit.Draw("FuncGroup", "", g.Span), "", g.Decls, drawFuncDecl)
	case *VarDecl:
		return langkit.Draw("VarDecl", g.Name.Text, g.Span).With("type", drawTypeName(g.Type)).With("value", drawExpr(g.Value))
	}
	return langkit.Picture{}
}

func drawTypeDecl(d TypeDecl) langkit.Picture {
	kind := [...]string{AliasForm: "AliasDecl", ArrayForm: "ArrayDecl", RecordForm: "RecordDecl"}[d.Form]
	return langkit.WithEach(langkit.Draw(kind, d.Name.Text, d.Span).With("of", drawTypeName(d.Of)), "field", d.Fields, drawTypedName)
}

func drawFuncDecl(d FuncDecl) langkit.Picture {
	header := langkit.WithEach(langkit.Draw("FuncDecl", d.Name.Text, d.Span), "parameter", d.Params, drawTypedName)
	return header.With("result", drawTypeName(d.Result)).With("body", drawExpr(d.Body))
}

func drawTypedName(t TypedName) langkit.Picture {
	return langkit.Draw("TypedName", t.Name.Text, t.Span).With("type", drawTypeName(t.Type))
}

func drawTypeName(name Name) langkit.Picture {
	if name.Text == "" {
		return langkit.Picture{}
	}
	return langkit.Draw("TypeName", name.Text, name.Span)
}
