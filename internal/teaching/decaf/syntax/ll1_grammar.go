package syntax

// ll1Grammar is the course's LL(1) grammar. Which errors the parser reports depends on its exact shape.
//
// Each token that is matched goes on a stack of values. The other marks match nothing, and build the tree:
//
//	@name  replaces the values that this alternative has stacked so far by one node (see ll1_actions.go)
//	^name  does the same, and also takes one earlier value for each ^: the left operand, say
//	{ }    go around what nests without brackets
const ll1Grammar = `
Program    -> Class Classes
Classes    -> Class Classes
            | ε
Class      -> 'class' Name Parent '{' Members '}' @class
            | 'abstract' 'class' Name Parent '{' Members '}' @class
Parent     -> 'extends' Name
            | ε
Members    -> 'static' Type Name '(' Params ')' Block @member Members
            | 'abstract' Type Name '(' Params ')' ';' @member Members
            | Type Name MemberRest @member Members
            | ε
MemberRest -> ';'
            | '(' Params ')' Block
Params     -> Decl MoreParams
            | ε
MoreParams -> ',' Decl MoreParams
            | ε
Decl       -> Type Name @decl

Type       -> Base Suffixes
Base       -> 'int' @basic | 'bool' @basic | 'string' @basic | 'void' @basic
            | 'class' Name @classType
Suffixes   -> '[' ']' ^arrayType Suffixes
            | '(' Types ')' ^funcType Suffixes
            | ε
Types      -> Type MoreTypes
            | ε
MoreTypes  -> ',' Type MoreTypes
            | ε

Block      -> '{' Stmts '}' @block
Stmts      -> Stmt Stmts
            | ε
Stmt       -> Block
            | Simple ';' @terminate
            | 'break' ';' @break
            | 'return' OptExpr ';' @return
            | 'Print' '(' Args ')' ';' @print
            | 'if' '(' Expr ')' { Stmt } Else @if
            | 'while' '(' Expr ')' { Stmt } @while
            | 'for' '(' Simple ';' Expr ';' Simple ')' { Stmt } @for
Else       -> 'else' { Stmt }
            | ε
Simple     -> Decl Init @local
            | 'var' Name '=' Expr @var
            | Expr Init @assign
            | @skip
Init       -> '=' Expr
            | ε
OptExpr    -> Expr
            | ε

Expr       -> 'fun' '(' Params ')' FunBody @lambda
            | Or
FunBody    -> '=>' { Expr }
            | Block
Or         -> And OrTail
OrTail     -> '||' And ^binary OrTail
            | ε
And        -> Eq AndTail
AndTail    -> '&&' Eq ^binary AndTail
            | ε
Eq         -> Rel EqTail
EqTail     -> '==' Rel ^binary EqTail | '!=' Rel ^binary EqTail
            | ε
Rel        -> Sum RelTail
RelTail    -> '<' Sum ^binary RelTail | '<=' Sum ^binary RelTail
            | '>' Sum ^binary RelTail | '>=' Sum ^binary RelTail
            | ε
Sum        -> Term SumTail
SumTail    -> '+' Term ^binary SumTail | '-' Term ^binary SumTail
            | ε
Term       -> Unary TermTail
TermTail   -> '*' Unary ^binary TermTail | '/' Unary ^binary TermTail | '%' Unary ^binary TermTail
            | ε
Unary      -> '-' { Unary } @unary | '!' { Unary } @unary
            | '(' ParenRest @operand
            | Atom Postfix
ParenRest  -> 'class' Name ')' { Unary } ^cast
            | Expr ')' ^parenthesize Postfix
Postfix    -> '[' Expr ']' ^index Postfix
            | '.' Name ^select Postfix
            | '(' Args ')' ^call Postfix
            | ε
Atom       -> INT @literal | STR @literal | 'true' @literal | 'false' @literal | 'null' @literal | 'this' @literal
            | 'ReadInteger' '(' ')' @literal | 'ReadLine' '(' ')' @literal
            | Name @name
            | 'new' NewRest @new
            | 'instanceof' '(' Expr ',' Name ')' @instanceof
NewRest    -> Name '(' ')'
            | Base NewType
NewType    -> '[' NewBracket
            | '(' Types ')' ^funcType NewType
NewBracket -> ']' ^^arrayType NewType
            | Expr ']'
Args       -> Expr MoreArgs
            | ε
MoreArgs   -> ',' Expr MoreArgs
            | ε
Name       -> ID
`

// expectations words what is missing when a nonterminal cannot start.
var expectations = map[string]string{
	"Program": "a class", "Classes": "a class", "Members": "a field, a method or '}'", "MemberRest": "';' or '('",
	"Decl": "a type", "Type": "a type", "Block": "'{'", "Stmts": "a statement or '}'", "Stmt": "a statement",
	"Simple": "a statement", "Expr": "an expression", "FunBody": "'=>' or '{'", "And": "an operand",
	"Eq": "an operand", "Rel": "an operand", "Sum": "an operand", "Term": "an operand", "Unary": "an operand",
	"ParenRest": "an expression", "NewRest": "a class name or a type", "NewType": "'['",
	"NewBracket": "the array's length", "Name": "a name",
}
