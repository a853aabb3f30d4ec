package syntax

import "github.com/ambit/ambit/source"

// Node is a part of a syntax tree. Trees are immutable: later passes keep what they learn in tables indexed by ID.
type Node interface{ Where() *Place }

// Place is where a node is.
type Place struct {
	// Span is all of the node's text, with any parentheses around it.
	source.Span
	// Pos is the start of the one token that stands for the node in the course's messages and dumps.
	Pos source.Pos
	// ID is below Program.Nodes, and differs from that of every other node.
	ID int32
}

// Where implements Node.
func (p *Place) Where() *Place { return p }

// Name is an identifier. Text is empty where a syntax error left it out.
type Name struct {
	source.Span
	Text string
}

// Modifier is a word before a class or a method.
type Modifier uint8

// The modifiers.
const (
	Plain Modifier = iota
	Static
	Abstract
)

// The four sorts of node that can take several forms.
type (
	// Member is a *FieldDef or a *MethodDef.
	Member interface {
		Node
		member()
	}
	// Type is a type as it is written.
	Type interface {
		Node
		typ()
	}
	// Stmt is a statement.
	Stmt interface {
		Node
		stmt()
	}
	// Expr is an expression.
	Expr interface {
		Node
		expr()
	}
)

// Declarations.
type (
	// Program is a file.
	Program struct {
		Place
		Classes []*ClassDef
		Nodes   int
	}
	// ClassDef has no parent if Parent.Text is empty.
	ClassDef struct {
		Place
		Modifier     Modifier
		Name, Parent Name
		Members      []Member
	}
	// FieldDef declares a field.
	FieldDef struct {
		Place
		Type Type
		Name Name
	}
	// MethodDef has no Body if it is abstract.
	MethodDef struct {
		Place
		Modifier Modifier
		Result   Type
		Name     Name
		Params   []*LocalDef
		Body     *Block
	}
)

// Types.
type (
	// BasicType is int, bool, string or void.
	BasicType struct {
		Place
		Keyword Kind
	}
	// ClassType is "class Name".
	ClassType struct {
		Place
		Name Name
	}
	// ArrayType is "Elem[]".
	ArrayType struct {
		Place
		Elem Type
	}
	// FuncType is "Result(Params)".
	FuncType struct {
		Place
		Result Type
		Params []Type
	}
)

// Statements. A branch or a loop's body is always a Block: one is supplied where the text has no braces.
type (
	// Block is "{ Stmts }".
	Block struct {
		Place
		Stmts []Stmt
	}
	// LocalDef declares a local variable or a parameter. Type is nil for "var". Init may be nil.
	LocalDef struct {
		Place
		Type    Type
		Name    Name
		Becomes source.Pos
		Init    Expr
	}
	// Assign is "Target = Value".
	Assign struct {
		Place
		Target, Value Expr
	}
	// ExprStmt evaluates X and drops its value.
	ExprStmt struct {
		Place
		X Expr
	}
	// Skip is the empty statement.
	Skip struct{ Place }
	// If may have no Else.
	If struct {
		Place
		Cond       Expr
		Then, Else *Block
	}
	// While is "while (Cond) Body".
	While struct {
		Place
		Cond Expr
		Body *Block
	}
	// For is "for (Init; Cond; Update) Body".
	For struct {
		Place
		Init   Stmt
		Cond   Expr
		Update Stmt
		Body   *Block
	}
	// Break leaves a loop.
	Break struct{ Place }
	// Return may have no Value.
	Return struct {
		Place
		Value Expr
	}
	// Print is "Print(Args)".
	Print struct {
		Place
		Args []Expr
	}
)

// Expressions.
type (
	// IntLit is an integer literal.
	IntLit struct {
		Place
		Value int32
	}
	// StringLit is a string literal. Spelling has its quotes and escapes.
	StringLit struct {
		Place
		Spelling string
	}
	// Word is an expression that one keyword decides: true, false, null, this, ReadInteger() or ReadLine().
	Word struct {
		Place
		Keyword Kind
	}
	// Select is "Receiver.Name", or a bare name if Receiver is nil.
	Select struct {
		Place
		Receiver Expr
		Name     Name
	}
	// Index is "Array[Index]".
	Index struct {
		Place
		Array, Index Expr
	}
	// Call is "Callee(Args)".
	Call struct {
		Place
		Callee Expr
		Args   []Expr
	}
	// Unary is "Op X".
	Unary struct {
		Place
		Op Kind
		X  Expr
	}
	// Binary is "X Op Y".
	Binary struct {
		Place
		Op   Kind
		X, Y Expr
	}
	// NewObject is "new Class()".
	NewObject struct {
		Place
		Class Name
	}
	// NewArray is "new Elem[Length]".
	NewArray struct {
		Place
		Elem   Type
		Length Expr
	}
	// InstanceOf is "instanceof(X, Class)".
	InstanceOf struct {
		Place
		X     Expr
		Class Name
	}
	// Cast is "(class Class) X".
	Cast struct {
		Place
		X     Expr
		Class Name
	}
	// Lambda's Body is an Expr or a *Block.
	Lambda struct {
		Place
		Params []*LocalDef
		Body   Node
	}
)

// Bad stands for a type or an expression that a syntax error left out.
type Bad struct{ Place }

// Value returns the string that the literal means.
func (s *StringLit) Value() string { return stringValue(s.Spelling) }

func (*FieldDef) member()  {}
func (*MethodDef) member() {}

func (*BasicType) typ() {}
func (*ClassType) typ() {}
func (*ArrayType) typ() {}
func (*FuncType) typ()  {}
func (*Bad) typ()       {}

func (*Block) stmt()    {}
func (*LocalDef) stmt() {}
func (*Assign) stmt()   {}
func (*ExprStmt) stmt() {}
func (*Skip) stmt()     {}
func (*If) stmt()       {}
func (*While) stmt()    {}
func (*For) stmt()      {}
func (*Break) stmt()    {}
func (*Return) stmt()   {}
func (*Print) stmt()    {}

func (*IntLit) expr()     {}
func (*StringLit) expr()  {}
func (*Word) expr()       {}
func (*Select) expr()     {}
func (*Index) expr()      {}
func (*Call) expr()       {}
func (*Unary) expr()      {}
func (*Binary) expr()     {}
func (*NewObject) expr()  {}
func (*NewArray) expr()   {}
func (*InstanceOf) expr() {}
func (*Cast) expr()       {}
func (*Lambda) expr()     {}
func (*Bad) expr()        {}
