// Decaf's LALR(1) grammar. After a change, run "go generate".

%{
package syntax
%}

%union {
	token   Token
	class   *ClassDef
	classes []*ClassDef
	member  Member
	members []Member
	typ     Type
	types   []Type
	local   *LocalDef
	locals  []*LocalDef
	block   *Block
	stmt    Stmt
	stmts   []Stmt
	expr    Expr
	exprs   []Expr
}

%token <token> yID yINTEGER ySTRING_LITERAL
%token <token> yABSTRACT yBOOL yBREAK yCLASS yELSE yEXTENDS yFALSE yFOR yFUN yIF yINSTANCEOF yINT yNEW yNULL
%token <token> yRETURN ySTATIC ySTRING yTHIS yTRUE yVAR yVOID yWHILE yPRINT yREAD_INTEGER yREAD_LINE
%token <token> '+' '-' '*' '/' '%' '<' yLE '>' yGE yEQ yNE yAND yOR '!' '=' yARROW
%token <token> ';' ',' '.' '[' ']' '(' ')' '{' '}'

%type <token>   optAbstract optParent basic literal
%type <class>   class
%type <classes> classes
%type <member>  member
%type <members> members
%type <typ>     type
%type <types>   types optTypes
%type <local>   decl
%type <locals>  params optParams
%type <block>   block
%type <stmt>    stmt body simple
%type <stmts>   stmts
%type <expr>    expr optExpr place
%type <exprs>   args optArgs

// An "else" joins the nearest "if".
%nonassoc yNO_ELSE
%nonassoc yELSE

// The operators, loosest first.
%right    yARROW
%left     yOR
%left     yAND
%left     yEQ yNE
%nonassoc '<' yLE '>' yGE
%left     '+' '-'
%left     '*' '/' '%'
%right    yPREFIX
%left     '.' '[' '('

%%

program
	: classes { on(yylex).finish($1) }

classes
	: class         { $$ = []*ClassDef{$1} }
	| classes class { $$ = append($1, $2) }

class
	: optAbstract yCLASS yID optParent '{' members '}' { $$ = on(yylex).classDef($1, $2, $3, $4, $6, $7) }

optAbstract
	: { $$ = Token{} }
	| yABSTRACT

optParent
	:              { $$ = Token{} }
	| yEXTENDS yID { $$ = $2 }

members
	:                { $$ = nil }
	| members member { $$ = append($1, $2) }

member
	: type yID ';'                             { $$ = on(yylex).fieldDef($1, $2, $3) }
	| type yID '(' optParams ')' block         { $$ = on(yylex).methodDef(Token{}, $1, $2, $4, $6, $6.End) }
	| ySTATIC type yID '(' optParams ')' block { $$ = on(yylex).methodDef($1, $2, $3, $5, $7, $7.End) }
	| yABSTRACT type yID '(' optParams ')' ';' { $$ = on(yylex).methodDef($1, $2, $3, $5, nil, $7.End) }

optParams
	: { $$ = nil }
	| params

params
	: decl            { $$ = []*LocalDef{$1} }
	| params ',' decl { $$ = append($1, $3) }

decl
	: type yID { $$ = on(yylex).localDef($1, $2) }

type
	: basic                 { $$ = on(yylex).basicType($1) }
	| yCLASS yID            { $$ = on(yylex).classType($1, $2) }
	| type '[' ']'          { $$ = on(yylex).arrayType($1, $3) }
	| type '(' optTypes ')' { $$ = on(yylex).funcType($1, $3, $4) }

basic
	: yINT | yBOOL | ySTRING | yVOID

optTypes
	: { $$ = nil }
	| types

types
	: type           { $$ = []Type{$1} }
	| types ',' type { $$ = append($1, $3) }

block
	: '{' stmts '}' { $$ = on(yylex).block($1, $2, $3) }

stmts
	:            { $$ = nil }
	| stmts stmt { $$ = append($1, $2) }

stmt
	: block                                        { $$ = $1 }
	| simple ';'                                   { $$ = terminate($1, $2) }
	| yBREAK ';'                                   { $$ = on(yylex).breakStmt($1, $2) }
	| yRETURN optExpr ';'                          { $$ = on(yylex).returnStmt($1, $2, $3) }
	| yPRINT '(' optArgs ')' ';'                   { $$ = on(yylex).printStmt($1, $3, $5) }
	| yIF '(' expr ')' body %prec yNO_ELSE         { $$ = on(yylex).ifStmt($1, $3, $5, nil) }
	| yIF '(' expr ')' body yELSE body             { $$ = on(yylex).ifStmt($1, $3, $5, $7) }
	| yWHILE '(' expr ')' body                     { $$ = on(yylex).whileStmt($1, $3, $5) }
	| yFOR '(' simple ';' expr ';' simple ')' body { $$ = on(yylex).forStmt($1, $3, $5, $7, $9) }

body
	: enter stmt { on(yylex).leave(); $$ = $2 }

simple
	:                   { $$ = on(yylex).skipStmt() }
	| decl              { $$ = $1 }
	| decl '=' expr     { $$ = initialize($1, $2, $3) }
	| yVAR yID '=' expr { $$ = initialize(on(yylex).varDef($1, $2), $3, $4) }
	| place '=' expr    { $$ = on(yylex).assign($1, $2, $3) }
	| expr              { $$ = on(yylex).exprStmt($1) }

place
	: yID               { $$ = on(yylex).bareName($1) }
	| expr '.' yID      { $$ = on(yylex).selectMember($1, $3) }
	| expr '[' expr ']' { $$ = on(yylex).index($1, $2, $3, $4) }

expr
	: place
	| literal                          { $$ = on(yylex).literal($1, $1) }
	| yREAD_INTEGER '(' ')'            { $$ = on(yylex).literal($1, $3) }
	| yREAD_LINE '(' ')'               { $$ = on(yylex).literal($1, $3) }
	| '(' expr ')'                     { $$ = parenthesize($1, $2, $3) }
	| expr '(' optArgs ')'             { $$ = on(yylex).call($1, $2, $3, $4) }
	| yNEW yID '(' ')'                 { $$ = on(yylex).newObject($1, $2, $4) }
	| yNEW type '[' expr ']'           { $$ = on(yylex).newArray($1, $2, $4, $5) }
	| yINSTANCEOF '(' expr ',' yID ')' { $$ = on(yylex).instanceOf($1, $3, $5, $6) }
	| yFUN '(' optParams ')' block     { $$ = on(yylex).lambda($1, $3, $5) }

	| yFUN '(' optParams ')' yARROW enter expr    { on(yylex).leave(); $$ = on(yylex).lambda($1, $3, $7) }
	| '(' yCLASS yID ')' enter expr %prec yPREFIX { on(yylex).leave(); $$ = on(yylex).cast($1, $3, $6) }
	| '-' enter expr %prec yPREFIX                { on(yylex).leave(); $$ = on(yylex).unary($1, $3) }
	| '!' enter expr %prec yPREFIX                { on(yylex).leave(); $$ = on(yylex).unary($1, $3) }

	| expr '*' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '/' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '%' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '+' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '-' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '<' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr yLE expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr '>' expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr yGE expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr yEQ expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr yNE expr  { $$ = on(yylex).binary($1, $2, $3) }
	| expr yAND expr { $$ = on(yylex).binary($1, $2, $3) }
	| expr yOR expr  { $$ = on(yylex).binary($1, $2, $3) }

literal
	: yINTEGER | ySTRING_LITERAL | yTRUE | yFALSE | yNULL | yTHIS

optExpr
	: { $$ = nil }
	| expr

optArgs
	: { $$ = nil }
	| args

args
	: expr          { $$ = []Expr{$1} }
	| args ',' expr { $$ = append($1, $3) }

// This matches nothing. It counts nesting that no bracket shows.
enter
	: { on(yylex).enter() }
