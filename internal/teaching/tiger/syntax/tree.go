package syntax

import "github.com/ambit/ambit/source"

// Program is a parsed file. The tree never changes: what later passes learn about it is kept beside it.
type Program struct {
	Body Expr
	// Names is one more than the highest ID of a Name.
	Names int
}

// Node is the part that all nodes share.
type Node struct{ source.Span }

// Extent returns all of the node's text.
func (n Node) Extent() source.Span { return n.Span }

// Name is an identifier. One that is left out, or missing after a syntax error, has no Text.
type Name struct {
	source.Span
	Text string
	// ID numbers the names of a program from 1, so that a slice can hold their meanings.
	ID int32
}

// Expr is an expression. Tiger has no statements.
type Expr interface{ Extent() source.Span }

// The expressions. Var, Field and Index are the places.
type (
	// Bad stands where a syntax error left no expression.
	Bad struct{ Node }
	// Nil is the absent record.
	Nil struct{ Node }
	// Break leaves a loop.
	Break struct{ Node }

	// Int is an integer literal.
	Int struct {
		Node
		Value int32
	}
	// String is a string literal, with its escapes decoded.
	String struct {
		Node
		Value string
	}
	// Var is a name used as a variable.
	Var struct{ Name Name }
	// Field is Record.Name.
	Field struct {
		Node
		Record Expr
		Name   Name
	}
	// Index is Array[Index].
	Index struct {
		Node
		Array, Index Expr
	}
	// Call is Func(Args).
	Call struct {
		Node
		Func Name
		Args []Expr
	}
	// NewRecord is Type{Fields}.
	NewRecord struct {
		Node
		Type   Name
		Fields []FieldValue
	}
	// NewArray is Type[Size] of Fill.
	NewArray struct {
		Node
		Type       Name
		Size, Fill Expr
	}
	// Negate is -Operand.
	Negate struct {
		Node
		Operand Expr
	}
	// Binary is Left Op Right.
	Binary struct {
		Node
		Op          Kind
		Left, Right Expr
	}
	// Assign is Place := Value.
	Assign struct {
		Node
		Place, Value Expr
	}
	// Sequence is (Items), so it also stands for plain parentheses.
	Sequence struct {
		Node
		Items []Expr
	}
	// If has a nil Else when there is none.
	If struct {
		Node
		Cond, Then, Else Expr
	}
	// While is while Cond do Body.
	While struct {
		Node
		Cond, Body Expr
	}
	// For is for Var := Low to High do Body.
	For struct {
		Node
		Var             Name
		Low, High, Body Expr
	}
	// Let is let Groups in Body end.
	Let struct {
		Node
		Groups []Group
		Body   []Expr
	}
)

// Extent returns the name's text.
func (v *Var) Extent() source.Span { return v.Name.Span }

// FieldValue is Name = Value, in a new record.
type FieldValue struct {
	Name  Name
	Value Expr
}

// Group is a *VarDecl, a *TypeGroup or a *FuncGroup: the declarations that come into scope together.
type Group interface{ Extent() source.Span }

// VarDecl is var Name: Type := Value. The type is optional.
type VarDecl struct {
	Node
	Name, Type Name
	Value      Expr
}

// TypeGroup is a run of type declarations, which may refer to each other.
type TypeGroup struct {
	Node
	Decls []TypeDecl
}

// Form tells what a type declaration defines.
type Form uint8

// The forms.
const (
	AliasForm  Form = iota // type Name = Of
	ArrayForm              // type Name = array of Of
	RecordForm             // type Name = {Fields}
)

// TypeDecl declares a type.
type TypeDecl struct {
	Node
	Name, Of Name
	Form     Form
	Fields   []TypedName
}

// FuncGroup is a run of function declarations, which may call each other.
type FuncGroup struct {
	Node
	Decls []FuncDecl
}

// FuncDecl is function Name(Params): Result = Body. A procedure has no Result.
type FuncDecl struct {
	Node
	Name, Result Name
	Params       []TypedName
	Body         Expr
}

// TypedName is Name: Type, a parameter or a field.
type TypedName struct {
	Node
	Name, Type Name
}
