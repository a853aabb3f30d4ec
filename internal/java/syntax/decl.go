package syntax

import "github.com/ambit/ambit/source"

// PackageDecl is "package a.b;".
type PackageDecl struct {
	Base
	Doc         source.Span
	Annotations []*Annotation
	Name        Expr // *Ident or *Select
}

// Import is an import declaration of any form (JLS 7.5).
type Import struct {
	Base
	Static, OnDemand, Module bool
	Name                     Expr       // *Ident or *Select, without ".*"
	StarDot                  source.Pos // of the dot before "*"
}

// ModuleDecl is a module declaration (JLS 7.7).
type ModuleDecl struct {
	Base
	Doc         source.Span
	Annotations []*Annotation
	Open        bool
	Name        Expr
	Directives  []*Directive
}

// DirectiveKind tells the module directives apart.
type DirectiveKind uint8

// The module directives.
const (
	Requires DirectiveKind = iota
	Exports
	Opens
	Uses
	Provides
)

// Directive is one line of a module declaration.
type Directive struct {
	Base
	Kind               DirectiveKind
	Transitive, Static bool
	Name               Expr
	Targets            []Expr // after "to" or "with"
}

// Modifier is a set of modifier keywords. The bits that class files also have are at the same places (JVMS 4.6).
type Modifier uint32

// The modifiers.
const (
	Public       Modifier = 0x0001
	Private      Modifier = 0x0002
	Protected    Modifier = 0x0004
	Static       Modifier = 0x0008
	Final        Modifier = 0x0010
	Synchronized Modifier = 0x0020
	Volatile     Modifier = 0x0040
	Transient    Modifier = 0x0080
	Native       Modifier = 0x0100
	Abstract     Modifier = 0x0400
	Strictfp     Modifier = 0x0800
	Default      Modifier = 0x1000
	Sealed       Modifier = 0x2000
	NonSealed    Modifier = 0x4000
)

// Modifiers is what is written before a declaration.
type Modifiers struct {
	Flags Modifier
	// DocDeprecated tells that Doc has the tag @deprecated.
	DocDeprecated bool
	// Doc is the doc comment, "/** */" or a run of "///" lines. It is empty if there is none.
	Doc source.Span
	*Annotated
}

// Annotated holds the annotations of a declaration. Most have none, and share an empty one.
type Annotated struct{ Annotations []*Annotation }

var noModifiers = Modifiers{Annotated: new(Annotated)}

// Annotation is "@T", "@T(v)" or "@T(a = v, b = w)" (JLS 9.7).
type Annotation struct {
	Base
	Type Expr
	Args []*AnnotationArg
}

// AnnotationArg is one element-value pair.
type AnnotationArg struct {
	Base
	Name  *Ident // nil in the single-element form
	Value Expr   // an expression, an *Annotation or an *ArrayInit
}

// ClassKind tells the forms of class declaration apart.
type ClassKind uint8

// The forms of class declaration.
const (
	ClassForm ClassKind = iota
	InterfaceForm
	EnumForm
	RecordForm
	AnnotationForm
)

// ClassDecl declares a class or interface, or is the body of an anonymous class.
type ClassDecl struct {
	Base
	Modifiers
	Kind     ClassKind
	Implicit bool       // the class of a compact source file, named after the file, with an empty Name span
	Keyword  source.Pos // of "class", "interface", "enum" or "record"; of "{" if anonymous
	Name     Ident      // the zero Name if anonymous

	TypeParams []*TypeParam
	Components []*VarDecl // of a record
	Extends    Expr       // a class's superclass, or nil
	Implements []Expr     // or what an interface extends
	Permits    []Expr
	Lbrace     source.Pos
	Members    []Member // in source order, enum constants first
	// Damaged tells that a syntax error may have cost the class some members.
	Damaged bool
}

// TypeParam is "T extends A & B".
type TypeParam struct {
	Base
	Annotations []*Annotation
	Name        Ident
	Bounds      []Expr
}

// EnumConstant is "A", "A(args)" or "A(args) { body }".
type EnumConstant struct {
	Base
	Modifiers
	Name Ident
	Args []Expr
	Body *ClassDecl // or nil
}

// MethodDecl declares a method, a constructor or an annotation element.
type MethodDecl struct {
	Base
	Compact bool // a record's compact constructor
	Modifiers
	Result Expr // nil for a constructor; includes any "[]" after the parameters
	Name   Ident
	Params []*VarDecl
	Throws []Expr
	Body   *Block // or nil
	*RareParts
}

// RareParts are those that few methods have. All the others share an empty one.
type RareParts struct {
	TypeParams []*TypeParam
	Receiver   *Receiver // or nil
	Default    Expr      // an annotation element's default, or nil
}

var noRareParts = new(RareParts)

// rare returns m's own RareParts, for the parser to set.
func (m *MethodDecl) rare() *RareParts {
	if m.RareParts == noRareParts {
		m.RareParts = new(RareParts)
	}
	return m.RareParts
}

// Receiver is a receiver parameter: "T this" or "T Outer.this" (JLS 8.4).
type Receiver struct {
	Base
	Annotations []*Annotation
	Type        Expr
	Name        *This
}

// Initializer is an instance or static initializer.
type Initializer struct {
	Base
	Static bool
	Body   *Block
}

// VarDecls is a field or local variable declaration: "int a, b[] = {1};".
type VarDecls struct {
	Base
	Vars []*VarDecl
}

// VarDecl declares one variable of any sort. The variables of a VarDecls share their modifiers and the nodes of
// their common type, and each starts where the whole declaration does.
type VarDecl struct {
	Base
	Varargs bool
	Modifiers
	// Type includes "[]" after the name and the array that "..." stands for. It is a *VarType for "var", and nil
	// for a lambda parameter with no type.
	Type Expr
	Name Ident // names.Underscore if unnamed
	Init Expr  // or nil
}
