package syntax

import "github.com/ambit/ambit/source"

// BadExpr stands for an expression or type that could not be parsed. Its error has been reported.
type BadExpr struct {
	Base
	// Parts are the expressions that were parsed inside it, kept so that their names still bind.
	Parts []Expr
}

// PrimitiveKind names a primitive type, or void.
type PrimitiveKind uint8

// The primitive types. The numeric ones are in order of widening, char aside.
const (
	Boolean PrimitiveKind = iota
	Byte
	Short
	Char
	Int
	Long
	Float
	Double
	Void
)

// Types (JLS 4). A named type is an *Ident or a *Select.
type (
	// PrimitiveType is a primitive type's keyword, or "void".
	PrimitiveType struct {
		Base
		Kind PrimitiveKind
	}
	// VarType is "var" in the place of a local variable's type.
	VarType struct{ Base }
	// ArrayType is "Elem[]", or "Elem..." in a parameter.
	ArrayType struct {
		Base
		Elem        Expr
		Lbrack      source.Pos
		Annotations []*Annotation // before the bracket
	}
	// GenericType is "Type<Args>". With no Args it is a diamond.
	GenericType struct {
		Base
		Type   Expr
		Langle source.Pos
		Args   []Expr
	}
	// WildcardType is "?", "? extends Bound" or "? super Bound".
	WildcardType struct {
		Base
		Super bool
		Bound Expr // or nil
	}
	// AnnotatedType puts type annotations on an *Ident, *PrimitiveType or *WildcardType that follows them, or
	// on the last name of a *Select: "a.@A B" is AnnotatedType{Select{a, B}}, "@A a.B" is Select{AnnotatedType{a}, B}.
	AnnotatedType struct {
		Base
		Annotations []*Annotation
		Type        Expr
	}
	// UnionType is "A | B" in a catch clause.
	UnionType struct {
		Base
		Types []Expr
	}
	// IntersectionType is "A & B" in a cast.
	IntersectionType struct {
		Base
		Types []Expr
	}
)

// LiteralKind is the type of a literal.
type LiteralKind uint8

// The kinds of literal.
const (
	IntLit LiteralKind = iota
	LongLit
	FloatLit
	DoubleLit
	CharLit
	BoolLit
	StringLit // text blocks too
	NullLit
)

// Operator is a unary or binary operator.
type Operator uint8

// The operators.
const (
	NoOp Operator = iota // plain assignment
	OrOr
	AndAnd
	Or
	Xor
	And
	Eq
	Ne
	Lt
	Gt
	Le
	Ge
	Shl
	Shr
	Ushr
	Add // unary plus too
	Sub // unary minus too
	Mul
	Div
	Rem
	Not
	Complement
	Inc
	Dec
)

// Expressions (JLS 15).
type (
	// Literal is a literal (JLS 3.10). StringValue decodes a StringLit.
	Literal struct {
		Base
		Kind LiteralKind
		// joined tells that it stands for several strings, and that quoted is their value.
		joined bool
		// Bits holds an integer (sign-extended), a char, 0 or 1 for a boolean, or math.Float64bits of a float
		// or double. The 2147483648 that may follow a minus sign is held as the minimum value.
		Bits uint64
		// quoted is the text of a StringLit, with its Unicode escapes translated.
		quoted string
	}
	// Select is "X.Name": a qualified name or a field access.
	Select struct {
		Base
		Dot  source.Pos
		X    Expr
		Name Ident
	}
	// This is "this" or "Qualifier.this".
	This struct {
		Base
		Qualifier Expr // or nil
		Dot       source.Pos
	}
	// Super is "super" or "Qualifier.super", as the X of a *Select, *Call or *MethodRef.
	Super struct {
		Base
		Qualifier Expr // or nil
		Dot       source.Pos
	}
	// ClassLit is "Type.class".
	ClassLit struct {
		Base
		Type Expr
		Dot  source.Pos
	}
	// Paren is "(X)".
	Paren struct {
		Base
		X Expr
	}
	// Call is a method invocation: "X.<TypeArgs>Name(Args)".
	Call struct {
		Base
		X           Expr // or nil
		Dot, Lparen source.Pos
		Name        Ident
		TypeArgs    []Expr
		Args        []Expr
	}
	// ConstructorCall is "this(Args)", "super(Args)" or "Outer.super(Args)". It is parsed wherever a Call is.
	ConstructorCall struct {
		Base
		Super       bool
		Outer       Expr // or nil
		Keyword     source.Span
		Dot, Lparen source.Pos
		TypeArgs    []Expr
		Args        []Expr
	}
	// New is "Outer.new <TypeArgs> Type(Args) Body".
	New struct {
		Base
		Outer    Expr // or nil
		Keyword  source.Span
		Lparen   source.Pos
		TypeArgs []Expr
		Type     Expr
		Args     []Expr
		Body     *ClassDecl // or nil
	}
	// NewArray is "new T[a][b][]" or "new T[] {...}".
	NewArray struct {
		Base
		Type *ArrayType // the whole type, with every dimension
		Dims []Expr
		Init *ArrayInit // or nil
	}
	// ArrayInit is "{Elems}".
	ArrayInit struct {
		Base
		Elems []Expr
	}
	// Index is "X[Index]".
	Index struct {
		Base
		X      Expr
		Lbrack source.Pos
		Index  Expr
	}
	// Unary is a prefix or postfix operation.
	Unary struct {
		Base
		Op      Operator
		Postfix bool
		OpPos   source.Pos
		X       Expr
	}
	// Binary is "X Op Y".
	Binary struct {
		Base
		Op    Operator
		OpPos source.Pos
		X, Y  Expr
	}
	// Assign is "X = Y", or "X Op= Y".
	Assign struct {
		Base
		Op    Operator
		OpPos source.Pos
		X, Y  Expr
	}
	// Conditional is "Cond ? Then : Else".
	Conditional struct {
		Base
		Question         source.Pos
		Cond, Then, Else Expr
	}
	// Cast is "(Type) X".
	Cast struct {
		Base
		Type, X Expr
	}
	// InstanceOf is "X instanceof Type" or "X instanceof Pattern". Exactly one of the two is set.
	InstanceOf struct {
		Base
		X       Expr
		OpPos   source.Pos
		Type    Expr
		Pattern Pattern
	}
	// Lambda is "(Params) -> Body".
	Lambda struct {
		Base
		Params []*VarDecl
		Arrow  source.Pos
		Body   Node // a *Block or an expression
	}
	// MethodRef is "X::<TypeArgs>Name". For "X::new", Name is names.Init and spans the keyword.
	MethodRef struct {
		Base
		X        Expr
		Colons   source.Pos
		TypeArgs []Expr
		Name     Ident
	}
)

// Patterns (JLS 14.30).
type (
	// TypePattern is "T x".
	TypePattern struct {
		Base
		Var *VarDecl
	}
	// RecordPattern is "Type(Components)".
	RecordPattern struct {
		Base
		Type       Expr
		Components []Pattern
	}
	// AnyPattern is "_".
	AnyPattern struct{ Base }
)

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		p, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = p.X
	}
}
