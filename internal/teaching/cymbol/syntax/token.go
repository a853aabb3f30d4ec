// Package syntax reads Cymbol: a lexer, a recursive-descent parser, and the tree that it builds.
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
	RealLit
	CharLit

	KwInt
	KwDouble
	KwVoid
	KwFloat
	KwChar
	KwBoolean
	KwIf
	KwThen
	KwElse
	KwWhile
	KwReturn
	KwStruct
	KwClass

	LParen
	RParen
	LBracket
	RBracket
	LBrace
	RBrace
	Comma
	Semicolon
	Colon
	Dot

	Arrow
	Becomes
	Equal
	NotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	Plus
	Minus
	Star
	Slash
	Caret
	Not
	Ampersand
	And
	Or
)

var spellings = [...]string{
	EOF: "end of file", Illegal: "illegal", Ident: "identifier", IntLit: "integer", RealLit: "real", CharLit: "character",

	KwInt: "int", KwDouble: "double", KwVoid: "void", KwFloat: "float", KwChar: "char", KwBoolean: "boolean", KwIf: "if",
	KwThen: "then", KwElse: "else", KwWhile: "while", KwReturn: "return", KwStruct: "struct", KwClass: "class",

	LParen: "(", RParen: ")", LBracket: "[", RBracket: "]", LBrace: "{", RBrace: "}", Comma: ",", Semicolon: ";",
	Colon: ":", Dot: ".",

	Arrow: "->", Becomes: "=", Equal: "==", NotEqual: "!=", Less: "<", LessEqual: "<=", Greater: ">", GreaterEqual: ">=",
	Plus: "+", Minus: "-", Star: "*", Slash: "/", Caret: "^", Not: "!", Ampersand: "&", And: "&&", Or: "||",
}

func (k Kind) String() string { return spellings[k] }

// Class returns the word for k in a listing of tokens.
func (k Kind) Class() string {
	switch {
	case k >= Arrow:
		return "operator"
	case k >= LParen:
		return "punctuation"
	case k >= KwInt:
		return "keyword"
	}
	return k.String()
}

// IsComparison reports whether k is one of == != < <= > >=.
func (k Kind) IsComparison() bool { return Equal <= k && k <= GreaterEqual }

func (k Kind) isPrimitive() bool { return KwInt <= k && k <= KwBoolean }

func (k Kind) isKeyword() bool { return KwInt <= k && k <= KwClass }
