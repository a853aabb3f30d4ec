package syntax

// The categories of node. A type switch tells the nodes of one category apart.
type (
	// Expr is an expression, a type, an annotation's element value, or an enum constant, which creates an instance.
	Expr interface {
		Node
		expr()
	}
	// Stmt is a statement, a *VarDecls or a local *ClassDecl.
	Stmt interface {
		Node
		stmt()
	}
	// Member is a *ClassDecl, *MethodDecl, *VarDecls, *Initializer or *EnumConstant.
	Member = Node
	// Pattern is a *TypePattern, *RecordPattern or *AnyPattern.
	Pattern = Node
)

func (*EnumConstant) expr()     {}
func (*Ident) expr()            {}
func (*BadExpr) expr()          {}
func (*PrimitiveType) expr()    {}
func (*VarType) expr()          {}
func (*ArrayType) expr()        {}
func (*GenericType) expr()      {}
func (*WildcardType) expr()     {}
func (*AnnotatedType) expr()    {}
func (*UnionType) expr()        {}
func (*IntersectionType) expr() {}
func (*Literal) expr()          {}
func (*Select) expr()           {}
func (*This) expr()             {}
func (*Super) expr()            {}
func (*ClassLit) expr()         {}
func (*Paren) expr()            {}
func (*Call) expr()             {}
func (*ConstructorCall) expr()  {}
func (*New) expr()              {}
func (*NewArray) expr()         {}
func (*ArrayInit) expr()        {}
func (*Index) expr()            {}
func (*Unary) expr()            {}
func (*Binary) expr()           {}
func (*Assign) expr()           {}
func (*Conditional) expr()      {}
func (*Cast) expr()             {}
func (*InstanceOf) expr()       {}
func (*Lambda) expr()           {}
func (*MethodRef) expr()        {}
func (*Switch) expr()           {}
func (*Annotation) expr()       {}

func (*BadStmt) stmt()          {}
func (*Block) stmt()            {}
func (*Empty) stmt()            {}
func (*ExprStmt) stmt()         {}
func (*Labeled) stmt()          {}
func (*If) stmt()               {}
func (*While) stmt()            {}
func (*Do) stmt()               {}
func (*For) stmt()              {}
func (*ForEach) stmt()          {}
func (*Switch) stmt()           {}
func (*Break) stmt()            {}
func (*Continue) stmt()         {}
func (*Yield) stmt()            {}
func (*Return) stmt()           {}
func (*Throw) stmt()            {}
func (*Assert) stmt()           {}
func (*SynchronizedStmt) stmt() {}
func (*Try) stmt()              {}
func (*VarDecls) stmt()         {}
func (*ClassDecl) stmt()        {}

// AsExpr returns n if it is an expression, and nil otherwise.
func AsExpr(n Node) Expr {
	e, _ := n.(Expr)
	return e
}

// IsNull reports whether n is the literal "null", in parentheses or not.
func IsNull(n Node) bool {
	literal, ok := Unparen(AsExpr(n)).(*Literal)
	return ok && literal.Kind == NullLit
}
