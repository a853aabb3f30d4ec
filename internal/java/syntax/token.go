package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

type tokenKind uint8

const (
	tEOF   tokenKind = iota
	tError           // the lexer has reported it
	tIdent           // contextual keywords and "_" too

	tIntLit // up to tNull, in the order of LiteralKind
	tLongLit
	tFloatLit
	tDoubleLit
	tCharLit
	tBoolLit
	tStringLit
	tNull

	tBoolean // up to tVoid, in the order of PrimitiveKind
	tByte
	tShort
	tChar
	tInt
	tLong
	tFloat
	tDouble
	tVoid

	tAbstract
	tAssert
	tBreak
	tCase
	tCatch
	tClass
	tConst
	tContinue
	tDefault
	tDo
	tElse
	tEnum
	tExtends
	tFinal
	tFinally
	tFor
	tGoto
	tIf
	tImplements
	tImport
	tInstanceof
	tInterface
	tNative
	tNew
	tPackage
	tPrivate
	tProtected
	tPublic
	tReturn
	tStatic
	tStrictfp
	tSuper
	tSwitch
	tSynchronized
	tThis
	tThrow
	tThrows
	tTransient
	tTry
	tVolatile
	tWhile

	tLparen
	tRparen
	tLbrace
	tRbrace
	tLbrack
	tRbrack
	tSemi
	tComma
	tDot
	tEllipsis
	tAt
	tColons

	tQuestion
	tColon
	tArrow
	tAssign
	tOpAssign // its value is the Operator
	tOrOr     // up to tDec, in the order of Operator
	tAndAnd
	tOr
	tXor
	tAnd
	tEq
	tNe
	tLt
	tGt // always alone, since it may close type arguments; the parser joins it with what touches it
	tLe
	tGe
	tShl
	tShr
	tUshr
	tAdd
	tSub
	tMul
	tDiv
	tRem
	tNot
	tComplement
	tInc
	tDec
)

var spellings = [256]string{
	tNull: "null", tBoolean: "boolean", tByte: "byte", tShort: "short", tChar: "char", tInt: "int", tLong: "long",
	tFloat: "float", tDouble: "double", tVoid: "void", tAbstract: "abstract", tAssert: "assert", tBreak: "break",
	tCase: "case", tCatch: "catch", tClass: "class", tConst: "const", tContinue: "continue", tDefault: "default",
	tDo: "do", tElse: "else", tEnum: "enum", tExtends: "extends", tFinal: "final", tFinally: "finally", tFor: "for",
	tGoto: "goto", tIf: "if", tImplements: "implements", tImport: "import", tInstanceof: "instanceof",
	tInterface: "interface", tNative: "native", tNew: "new", tPackage: "package", tPrivate: "private",
	tProtected: "protected", tPublic: "public", tReturn: "return", tStatic: "static", tStrictfp: "strictfp",
	tSuper: "super", tSwitch: "switch", tSynchronized: "synchronized", tThis: "this", tThrow: "throw",
	tThrows: "throws", tTransient: "transient", tTry: "try", tVolatile: "volatile", tWhile: "while",

	tLparen: "(", tRparen: ")", tLbrace: "{", tRbrace: "}", tLbrack: "[", tRbrack: "]", tSemi: ";", tComma: ",",
	tDot: ".", tEllipsis: "...", tAt: "@", tColons: "::", tQuestion: "?", tColon: ":", tArrow: "->", tAssign: "=",
	tOrOr: "||", tAndAnd: "&&", tOr: "|", tXor: "^", tAnd: "&", tEq: "==", tNe: "!=", tLt: "<", tGt: ">", tLe: "<=",
	tGe: ">=", tShl: "<<", tShr: ">>", tUshr: ">>>", tAdd: "+", tSub: "-", tMul: "*", tDiv: "/", tRem: "%",
	tNot: "!", tComplement: "~", tInc: "++", tDec: "--",
}

func (k tokenKind) isLiteral() bool   { return tIntLit <= k && k <= tNull }
func (k tokenKind) isPrimitive() bool { return tBoolean <= k && k <= tDouble }
func (k tokenKind) isKeyword() bool   { return tBoolean <= k && k <= tWhile }

func (k tokenKind) operator() Operator { return OrOr + Operator(k-tOrOr) }

type token struct {
	kind tokenKind
	// needsMinus marks 2147483648 and its long counterpart, which may only follow a unary minus (JLS 3.10.1).
	needsMinus bool
	start, end source.Pos
	// value is a word's Name, or the index of a number or character in lexer.values. On "<" it remembers where
	// the type arguments end.
	value uint32
	doc   uint32 // index in lexer.docs of the doc comment before it
}

func (t *token) span() source.Span { return source.Span{Start: t.start, End: t.end} }
func (t *token) name() names.Name  { return names.Name(t.value) }

// The contextual keywords (JLS 3.9), and the boolean literals.
var (
	nameExports    = names.Of("exports")
	nameFalse      = names.Of("false")
	nameModule     = names.Of("module")
	nameNon        = names.Of("non")
	nameOpen       = names.Of("open")
	nameOpens      = names.Of("opens")
	namePermits    = names.Of("permits")
	nameProvides   = names.Of("provides")
	nameRecord     = names.Of("record")
	nameRequires   = names.Of("requires")
	nameSealed     = names.Of("sealed")
	nameTo         = names.Of("to")
	nameTransitive = names.Of("transitive")
	nameTrue       = names.Of("true")
	nameUses       = names.Of("uses")
	nameWhen       = names.Of("when")
	nameWith       = names.Of("with")
	nameYield      = names.Of("yield")
)

// reservedWords is indexed by Name. It is short, since these are among the first names to be interned. The last
// entry stands for all later names.
var reservedWords = func() []tokenKind {
	var table []tokenKind
	reserve := func(name names.Name, kind tokenKind) {
		for len(table) <= int(name) {
			table = append(table, tIdent)
		}
		table[name] = kind
	}
	reserve(nameTrue, tBoolLit)
	reserve(nameFalse, tBoolLit)
	for kind := tNull; kind <= tWhile; kind++ {
		reserve(names.Of(spellings[kind]), kind)
	}
	return append(table, tIdent)
}()

func wordKind(name names.Name) tokenKind {
	return reservedWords[min(int(name), len(reservedWords)-1)]
}
