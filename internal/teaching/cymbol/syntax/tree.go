package syntax

import "github.com/ambit/ambit/source"

// Program is a parsed file. The tree never changes: what later passes learn about it is kept beside it.
type Program struct {
	Node
	Decls []Stmt
	// Names and Exprs are each one more than the highest ID of that sort.
	Names, Exprs int
}

// Node is the part that all nodes share.
type Node struct{ source.Span }

// Extent returns all of the node's text.
func (n Node) Extent() source.Span { return n.Span }

// Name is an identifier, or a keyword that names a type. One that is left out, or missing after a syntax error,
// has no Text.
type Name struct {
	source.Span
	Text string
	// ID numbers the names of a program from 1, so that a slice can hold their meanings.
	ID int32
	// IsKeyword tells that it is the name of a primitive type.
	IsKeyword bool
}

// Stmt is a statement or a declaration.
type Stmt interface{ Extent() source.Span }

// The declarations and statements.
type (
	// VarDecl is a variable, parameter or field: Type Name = Value. Value may be nil.
	VarDecl struct {
		Node
		Type, Name Name
		// Pointer tells that the name is written *Name or Name[].
		Pointer bool
		Value   Expr
	}
	// FuncDecl is a function or method: Result Name(Params) Body.
	FuncDecl struct {
		Node
		Result, Name Name
		Params       []*VarDecl
		Body         *Block
	}
	// TypeDecl is a struct or a class. Only a class can have a Super.
	TypeDecl struct {
		Node
		Keyword     Kind
		Name, Super Name
		Members     []Stmt
	}
	// Block is {Stmts}. Number counts the blocks of the file from 0, in the order of their "{".
	Block struct {
		Node
		Number int
		Stmts  []Stmt
	}
	// If has a nil Else when there is none.
	If struct {
		Node
		Cond       Expr
		Then, Else Stmt
	}
	// While is while (Cond) Body.
	While struct {
		Node
		Cond Expr
		Body Stmt
	}
	// Return has a nil Value when there is none.
	Return struct {
		Node
		Value Expr
	}
	// Assign is Target = Value.
	Assign struct {
		Node
		Target, Value Expr
	}
	// Eval is an expression whose value is dropped.
	Eval struct {
		Node
		Value Expr
	}
	// Empty is a lone semicolon.
	Empty struct{ Node }
)

// Expr is an expression.
type Expr interface {
	Extent() source.Span
	// ID numbers the expressions of a program, so that a slice can hold their types.
	ID() int32
}

// ExprNode is the part that all expressions share.
type ExprNode struct {
	Node
	id int32
}

// ID implements Expr.
func (n ExprNode) ID() int32 { return n.id }

// The expressions.
type (
	// Bad stands where a syntax error left no expression.
	Bad struct{ ExprNode }
	// Literal is an IntLit, RealLit or CharLit. A float64 holds any of them exactly.
	Literal struct {
		ExprNode
		Kind  Kind
		Value float64
	}
	// Var is a simple name.
	Var struct {
		ExprNode
		Name Name
	}
	// Member is Object.Name or, with Arrow, Object->Name.
	Member struct {
		ExprNode
		Object Expr
		Arrow  bool
		Name   Name
	}
	// Call is Callee(Args), where Callee is a *Var or a *Member.
	Call struct {
		ExprNode
		Callee Expr
		Args   []Expr
	}
	// Index is Pointer[Index].
	Index struct {
		ExprNode
		Pointer, Index Expr
	}
	// Unary is Op Operand.
	Unary struct {
		ExprNode
		Op      Kind
		Operand Expr
	}
	// Binary is Left Op Right.
	Binary struct {
		ExprNode
		Op          Kind
		Left, Right Expr
	}
	// Paren is (Inner).
	Paren struct {
		ExprNode
		Inner Expr
	}
)

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.Inner
	}
}
