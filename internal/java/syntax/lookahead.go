package syntax

import (
	"math"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// The scan methods take the index of a token and return the index after the construct that starts there, or
// noMatch. They build nothing and report nothing.
const noMatch = -1

func (p *parser) scanAnnotations(i int) int {
	for p.at(i).kind == tAt && p.at(i+1).kind == tIdent {
		for i += 2; p.at(i).kind == tDot && p.at(i+1).kind == tIdent; {
			i += 2
		}
		if p.at(i).kind == tLparen {
			i = p.scanParens(i)
		}
	}
	return i
}

// scanParens always matches, up to the end of the statement at worst. Each "(" remembers where it ends.
func (p *parser) scanParens(i int) int {
	if end := p.at(i).value; end != 0 {
		return int(end)
	}
	open := []int{i}
	for i++; len(open) > 0; {
		switch p.at(i).kind {
		case tLparen:
			open = append(open, i)
			i++
			continue
		case tRparen:
			i++
		case tSemi, tEOF:
		default:
			i++
			continue
		}
		p.at(open[len(open)-1]).value = uint32(i)
		open = open[:len(open)-1]
	}
	return i
}

func (p *parser) scanType(i int) int { return p.scanNestedType(i, 0) }

func (p *parser) scanNestedType(i, depth int) int {
	if p.at(i).kind == tAt {
		i = p.scanAnnotations(i)
	}
	switch kind := p.at(i).kind; {
	case kind.isPrimitive():
		return p.scanDims(i + 1)
	case kind != tIdent:
		return noMatch
	}
	return p.scanAfterTypeName(i+1, depth)
}

// scanAfterTypeName scans the type arguments, further names and dimensions that follow a type's first name.
func (p *parser) scanAfterTypeName(i, depth int) int {
	for {
		if p.at(i).kind == tLt {
			if i = p.scanTypeArguments(i, depth); i == noMatch {
				return noMatch
			}
		}
		if p.at(i).kind != tDot {
			return p.scanDims(i)
		}
		name := p.scanAnnotations(i + 1)
		if p.at(name).kind != tIdent {
			return i
		}
		i = name + 1
	}
}

func (p *parser) scanDims(i int) int {
	for {
		bracket := i
		if p.at(i).kind == tAt {
			bracket = p.scanAnnotations(i)
		}
		if p.at(bracket).kind != tLbrack || p.at(bracket+1).kind != tRbrack {
			return i
		}
		i = bracket + 2
	}
}

// scanTypeArguments remembers its answer in the "<", or else "a < b, c < d, ..." would take quadratic time.
func (p *parser) scanTypeArguments(open, depth int) int {
	const failed = math.MaxUint32
	if p.at(open).value == 0 {
		answer := uint32(failed)
		if end := p.scanTypeArgumentList(open, depth); end != noMatch {
			answer = uint32(end)
		}
		p.at(open).value = answer
	}
	if end := p.at(open).value; end != failed {
		return int(end)
	}
	return noMatch
}

func (p *parser) scanTypeArgumentList(i, depth int) int {
	if p.at(i+1).kind == tGt {
		return i + 2
	}
	if depth > 2*source.MaxNesting {
		return noMatch
	}
	for {
		if i = p.scanAnnotations(i + 1); p.at(i).kind != tQuestion {
			i = p.scanNestedType(i, depth+1)
		} else if i++; p.at(i).kind == tExtends || p.at(i).kind == tSuper {
			i = p.scanNestedType(i+1, depth+1)
		}
		switch {
		case i == noMatch:
			return noMatch
		case p.at(i).kind == tGt:
			return i + 1
		case p.at(i).kind != tComma:
			return noMatch
		}
	}
}

// endsLikeType reports whether the type that ends before index end could not be an expression.
func (p *parser) endsLikeType(end int) bool { return p.at(end-1).kind != tIdent }

type parenthesized uint8

const (
	parenExpression parenthesized = iota
	parenCast
	parenLambda
)

// classifyParen tells what the current "(" starts.
func (p *parser) classifyParen() parenthesized {
	first := p.index + 1
	switch kind := p.at(first).kind; {
	case kind == tRparen || kind == tFinal || kind == tVoid && p.at(first+1).kind == tIdent:
		return parenLambda
	case kind == tAt && p.at(p.scanAnnotations(first)).kind == tFinal:
		return parenLambda
	}
	end := p.scanType(first)
	if end == noMatch {
		if p.at(first).kind == tAt {
			return parenCast
		}
		return parenExpression
	}
	switch p.at(p.scanAnnotations(end)).kind {
	case tIdent, tEllipsis, tComma:
		// Broken code such as "(a b" is better read as an expression that lacks its ")".
		if p.endsLikeType(end) || p.at(p.scanParens(p.index)).kind == tArrow || p.at(end).kind == tComma {
			return parenLambda
		}
	}
	for p.at(end).kind == tAnd {
		if end = p.scanType(end + 1); end == noMatch {
			return parenExpression
		}
	}
	if p.at(end).kind != tRparen {
		return parenExpression
	}
	switch after := p.at(end + 1).kind; {
	case after == tArrow && !p.noLambda:
		return parenLambda
	case p.endsLikeType(end) || startsCastOperand(after):
		return parenCast
	}
	return parenExpression
}

// startsCastOperand reports whether a token can start a UnaryExpressionNotPlusMinus (JLS 15.16).
func startsCastOperand(kind tokenKind) bool {
	switch kind {
	case tIdent, tLparen, tNot, tComplement, tThis, tSuper, tNew, tSwitch, tVoid, tError:
		return true
	}
	return kind.isLiteral() || kind.isPrimitive()
}

// atLocalVariable reports whether a type and then a variable's name come next.
func (p *parser) atLocalVariable() bool {
	if p.kind != tIdent && !p.kind.isPrimitive() {
		return false
	}
	switch p.peek(1) {
	case tIdent:
		return true
	case tAssign, tLparen:
		return p.kind != tIdent
	}
	end := p.scanType(p.index)
	if end == noMatch {
		// No statement starts with a comparison, so these are type arguments with a mistake in them.
		return p.peek(1) == tLt && (p.peek(2) == tQuestion || p.peek(2) == tIdent && p.peek(3) != tSemi)
	}
	switch p.at(end).kind {
	case tIdent, tEnum, tAssert:
		return true
	case tDot, tColons:
		return false
	}
	return p.endsLikeType(end)
}

// atPattern tells a pattern from a constant expression in a case label.
func (p *parser) atPattern() bool {
	for i := p.index; ; i++ {
		if kind := p.at(i).kind; kind == tFinal || kind == tAt || i > p.index && (kind == tRparen || p.isWordAt(i, names.Underscore)) {
			return true
		}
		if i = p.scanType(i); i == noMatch {
			return false
		}
		if kind := p.at(i).kind; kind != tLparen {
			return kind == tIdent
		}
	}
}

// atRecord reports whether "record" starts a declaration here.
func (p *parser) atRecord() bool {
	return p.isWord(nameRecord) && p.peek(1) == tIdent && (p.Has(records) || p.peek(2) == tLparen || p.peek(2) == tLt)
}

// atClass reports whether a class or interface declaration follows its modifiers here.
func (p *parser) atClass() bool {
	return p.kind == tClass || p.kind == tInterface || p.kind == tEnum || p.kind == tAt && p.peek(1) == tInterface || p.atRecord()
}

// contextualModifier recognises "sealed" and "non-sealed", and returns how many tokens they take.
func (p *parser) contextualModifier() (flag Modifier, length int) {
	i := p.index
	switch {
	case p.isWord(nameSealed):
		flag, length = Sealed, 1
	case p.isWord(nameNon) && p.peek(1) == tSub && p.isWordAt(i+2, nameSealed) && p.touchesNext(i) && p.touchesNext(i+1):
		flag, length = NonSealed, 3
	default:
		return 0, 0
	}
	switch after := p.peek(length); {
	case after == tClass, after == tInterface, after == tEnum, after == tAt, modifierFlags[after] != 0,
		p.isWordAt(i+length, nameSealed), p.isWordAt(i+length, nameNon) && p.peek(length+1) == tSub,
		p.isWordAt(i+length, nameRecord) && p.peek(length+1) == tIdent:
		return flag, length
	}
	return 0, 0
}

func (p *parser) touchesNext(i int) bool { return p.at(i+1).start == p.tokens[i].end }

// atMethodHeader reports whether a result type, a name and "(" come next.
func (p *parser) atMethodHeader() bool {
	end := p.index + 1
	if p.kind != tVoid {
		end = p.scanType(p.index)
	}
	return end != noMatch && p.at(end).kind == tIdent && p.at(end+1).kind == tLparen
}
