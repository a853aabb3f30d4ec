package syntax

//go:generate go tool goyacc -l -o grammar.go -v "" grammar.y

// parseLALR reports whether the text parses. It stops at the first token that no valid program could have there.
func (p *parser) parseLALR() bool { return yyParse(yaccAdapter{p}) == 0 }

// yaccAdapter makes the lexer look as goyacc wants it.
type yaccAdapter struct{ *parser }

// on gives the grammar's actions the parser that they work on.
func on(adapter yyLexer) *parser { return adapter.(yaccAdapter).parser }

// Lex returns the next token in goyacc's own code.
func (a yaccAdapter) Lex(value *yySymType) int {
	a.advance()
	value.token = a.token
	return yaccCodes[a.token.Kind]
}

// Error is called when the last token read does not fit. The parse then ends, and Parse reports that token.
func (yaccAdapter) Error(string) {}

var yaccCodes = [kindCount]int{
	EOF: 0, Identifier: yID, Integer: yINTEGER, StringLiteral: ySTRING_LITERAL,

	KwAbstract: yABSTRACT, KwBool: yBOOL, KwBreak: yBREAK, KwClass: yCLASS, KwElse: yELSE, KwExtends: yEXTENDS,
	KwFalse: yFALSE, KwFor: yFOR, KwFun: yFUN, KwIf: yIF, KwInstanceof: yINSTANCEOF, KwInt: yINT, KwNew: yNEW,
	KwNull: yNULL, KwReturn: yRETURN, KwStatic: ySTATIC, KwString: ySTRING, KwThis: yTHIS, KwTrue: yTRUE,
	KwVar: yVAR, KwVoid: yVOID, KwWhile: yWHILE, KwPrint: yPRINT, KwReadInteger: yREAD_INTEGER,
	KwReadLine: yREAD_LINE,

	Plus: '+', Minus: '-', Star: '*', Slash: '/', Percent: '%', Less: '<', LessEqual: yLE, Greater: '>',
	GreaterEqual: yGE, Equal: yEQ, NotEqual: yNE, AndAnd: yAND, OrOr: yOR, Bang: '!', Becomes: '=', Arrow: yARROW,

	Semicolon: ';', Comma: ',', Dot: '.', LeftBracket: '[', RightBracket: ']', LeftParen: '(', RightParen: ')',
	LeftBrace: '{', RightBrace: '}',
}
