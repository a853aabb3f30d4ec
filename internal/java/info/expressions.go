package info

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// EachExpression visits the expressions under root in source order, each before those inside it. A syntax.Expr that
// is a type, a package, an annotation or only the name in a declaration or a member access is not one.
func (in *Info) EachExpression(root syntax.Node, visit func(syntax.Expr)) {
	// The nodes that are only parts of another, though they look like expressions.
	parts := make([]bool, in.NodeCount())
	in.Inspect(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Import:
			return false
		case *syntax.VarDecl:
			parts[n.Name.Number] = true
		case *syntax.EnumConstant:
			parts[n.Name.Number] = true
		case *syntax.Receiver:
			return false
		case *syntax.Ident:
			if _, isVar := in.SymbolOf(n).(*types.Var); isVar && !parts[n.Number] {
				visit(n)
			}
		case *syntax.Select:
			parts[n.Name.Number] = true
			if _, isVar := in.Referent(n).(*types.Var); isVar {
				visit(n)
			}
		case *syntax.NewArray:
			if n.Init != nil {
				parts[n.Init.Number] = true
			}
			visit(n)
		case *syntax.ArrayInit:
			if !parts[n.Number] {
				visit(n)
			}
		case *syntax.Switch:
			if n.IsExpr {
				visit(n)
			}
		case *syntax.Literal, *syntax.This, *syntax.ClassLit, *syntax.Paren, *syntax.Call, *syntax.ConstructorCall, *syntax.New,
			*syntax.Index, *syntax.Unary, *syntax.Binary, *syntax.Assign,
			*syntax.Conditional, *syntax.Cast, *syntax.InstanceOf, *syntax.Lambda, *syntax.MethodRef:
			visit(n.(syntax.Expr))
		}
		return true
	})
}
