// Package syntax reads Tiger: a lexer, a recursive-descent parser, and the tree that it builds.
package syntax

import "github.com/ambit/ambit/source"

// Token is one token. Its text is in the source.
type Token struct {
	source.Span
	Kind Kind
}

// Kind is the kind of a token.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	Illegal
	Ident
	IntLit
	StringLit

	KwArray
	KwBreak
	KwDo
	KwElse
	KwEnd
	KwFor
	KwFunction
	KwIf
	KwIn
	KwLet
	KwNil
	KwOf
	KwThen
	KwTo
	KwType
	KwVar
	KwWhile

	Comma
	Colon
	Semicolon
	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Dot

	Plus
	Minus
	Star
	Slash
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	And
	Or
	Becomes
)

var spellings = [...]string{
	EOF: "end of file", Illegal: "illegal", Ident: "identifier", IntLit: "integer", StringLit: "string",

	KwArray: "array", KwBreak: "break", KwDo: "do", KwElse: "else", KwEnd: "end", KwFor: "for", KwFunction: "function",
	KwIf: "if", KwIn: "in", KwLet: "let", KwNil: "nil", KwOf: "of", KwThen: "then", KwTo: "to", KwType: "type",
	KwVar: "var", KwWhile: "while",

	Comma: ",", Colon: ":", Semicolon: ";", LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{",
	RBrace: "}", Dot: ".",

	Plus: "+", Minus: "-", Star: "*", Slash: "/", Equal: "=", NotEqual: "<>", Less: "<", LessEqual: "<=", Greater: ">",
	GreaterEqual: ">=", And: "&", Or: "|", Becomes: ":=",
}

func (k Kind) String() string { return spellings[k] }

// Class returns the word for k in a listing of tokens.
func (k Kind) Class() string {
	switch {
	case k >= Plus:
		return "operator"
	case k >= Comma:
		return "punctuation"
	case k >= KwArray:
		return "keyword"
	}
	return k.String()
}

// IsComparison reports whether k is one of = <> < <= > >=.
func (k Kind) IsComparison() bool { return Equal <= k && k <= GreaterEqual }
