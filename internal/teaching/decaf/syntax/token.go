package syntax

import (
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

// Kind is a standard token code. The lexer speaks only these; each parser has an adapter to codes of its own.
type Kind uint8

// The kinds of token.
const (
	EOF Kind = iota
	Identifier
	Integer
	StringLiteral

	KwAbstract
	KwBool
	KwBreak
	KwClass
	KwElse
	KwExtends
	KwFalse
	KwFor
	KwFun
	KwIf
	KwInstanceof
	KwInt
	KwNew
	KwNull
	KwReturn
	KwStatic
	KwString
	KwThis
	KwTrue
	KwVar
	KwVoid
	KwWhile
	KwPrint
	KwReadInteger
	KwReadLine

	Plus
	Minus
	Star
	Slash
	Percent
	Less
	LessEqual
	Greater
	GreaterEqual
	Equal
	NotEqual
	AndAnd
	OrOr
	Bang
	Becomes
	Arrow

	Semicolon
	Comma
	Dot
	LeftBracket
	RightBracket
	LeftParen
	RightParen
	LeftBrace
	RightBrace

	kindCount
)

var spellings = [kindCount]string{
	EOF: "end of file", Identifier: "identifier", Integer: "integer", StringLiteral: "string",

	KwAbstract: "abstract", KwBool: "bool", KwBreak: "break", KwClass: "class", KwElse: "else",
	KwExtends: "extends", KwFalse: "false", KwFor: "for", KwFun: "fun", KwIf: "if", KwInstanceof: "instanceof",
	KwInt: "int", KwNew: "new", KwNull: "null", KwReturn: "return", KwStatic: "static", KwString: "string",
	KwThis: "this", KwTrue: "true", KwVar: "var", KwVoid: "void", KwWhile: "while", KwPrint: "Print",
	KwReadInteger: "ReadInteger", KwReadLine: "ReadLine",

	Plus: "+", Minus: "-", Star: "*", Slash: "/", Percent: "%", Less: "<", LessEqual: "<=", Greater: ">",
	GreaterEqual: ">=", Equal: "==", NotEqual: "!=", AndAnd: "&&", OrOr: "||", Bang: "!", Becomes: "=", Arrow: "=>",

	Semicolon: ";", Comma: ",", Dot: ".", LeftBracket: "[", RightBracket: "]", LeftParen: "(", RightParen: ")",
	LeftBrace: "{", RightBrace: "}",
}

var vocabulary = langkit.NewVocabulary(spellings[:], KwAbstract)

// String returns the spelling of a kind that has only one, and otherwise its name.
func (k Kind) String() string { return spellings[k] }

// Class returns the broad sort of token that k is.
func (k Kind) Class() string {
	switch {
	case k >= Semicolon:
		return "punctuation"
	case k >= Plus:
		return "operator"
	case k >= KwAbstract:
		return "keyword"
	default:
		return k.String()
	}
}

// Token is a word of the program. Its text is its span of the file.
type Token struct {
	source.Span
	Kind Kind
}
