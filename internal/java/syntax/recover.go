package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// A breach of the grammar goes through fail, and silences the parser until the next statement or member. An error
// that leaves the shape of the code clear goes straight to report.

func (p *parser) damaged() {
	p.damage++
	p.looseDamage++
	p.quiet = true
}

// fail reports whether it has added an error.
func (p *parser) fail(at source.Span, code, message string) bool {
	silent := p.quiet || p.abandoned || p.kind == tError || p.pos() < p.doubtfulEnd
	p.damaged()
	if silent {
		return false
	}
	if p.kind == tEOF && at.Start >= p.prevEnd {
		code, p.abandoned = "premature.eof", true
	}
	count := len(p.errors)
	p.report(at, code, message)
	return len(p.errors) > count
}

// missing reports that something should follow the last token read.
func (p *parser) missing(code, what string) bool {
	return p.failExpecting(source.Span{Start: p.prevEnd, End: p.prevEnd}, code, what)
}

// unexpected reports that the current token cannot start what should come.
func (p *parser) unexpected(code, what string) { p.failExpecting(p.tok().span(), code, what) }

func (p *parser) failExpecting(at source.Span, code, what string) bool {
	if p.quiet {
		return p.fail(at, code, "")
	}
	return p.fail(at, code, "expected "+what+", found "+p.describeToken())
}

func (p *parser) missingToken(kind tokenKind) {
	spelling := spellings[kind]
	if p.missing("expected", "'"+spelling+"'") && kind == tSemi && p.startsLine(p.index) {
		d := &p.errors[len(p.errors)-1]
		d.Fixes = []diag.Fix{{Title: "Insert ';'", Edits: []diag.Edit{{Span: d.Span, Text: spelling}}}}
	}
}

func (p *parser) describeToken() string {
	text := p.src.Slice(p.tok().span())
	switch {
	case p.kind == tEOF && len(p.text) < len(p.input.text):
		return "the end of the body"
	case p.kind == tEOF:
		return "the end of the file"
	case p.kind == tStringLit:
		return "a string"
	case p.kind == tCharLit:
		return "a character literal"
	case p.kind.isKeyword():
		return "the keyword '" + spellings[p.kind] + "'"
	case text == "" || utf8.RuneCountInString(text) > 40:
		return "something else"
	}
	return "'" + text + "'"
}

// badExpr stands for the text from start to the last token read.
func (p *parser) badExpr(start source.Pos, parts ...Expr) *BadExpr {
	return &BadExpr{p.base(start), parts}
}

// startsLine reports whether the token with index i is the first on its line.
func (p *parser) startsLine(i int) bool {
	start := p.at(i).start
	return i == 0 || strings.ContainsAny(p.src.Text[min(p.tokens[i-1].end, start):start], "\r\n")
}

func (p *parser) afterBoundary() bool {
	if p.index == 0 {
		return true
	}
	previous := p.tokens[p.index-1].kind
	return previous == tSemi || previous == tLbrace || previous == tRbrace
}

// closeParen expects ")". If something else is there, it skips to the ")" when the statement has one.
func (p *parser) closeParen(code, what string) {
	if p.accept(tRparen) {
		return
	}
	p.missing(code, what)
	p.skip(p.distancePastRparen())
}

// recoveryWindow is how many tokens a recovery looks through, which keeps the time for broken text linear.
const recoveryWindow = 400

func (p *parser) distancePastRparen() int {
	depth, inNew := 0, false
	for n := range recoveryWindow {
		switch p.peek(n) {
		case tNew:
			inNew = true
		case tLparen:
			depth++
		case tLbrace:
			if depth == 0 && !inNew && p.peek(n-1) != tArrow {
				return 0
			}
			depth++
		case tRparen:
			if depth--; depth < 0 {
				return n + 1
			}
		case tRbrace:
			if depth--; depth < 0 {
				return 0
			}
		case tSemi:
			if depth == 0 {
				return 0
			}
		case tEOF:
			return 0
		}
	}
	return 0
}

// skipBraces skips from "{" past its "}".
func (p *parser) skipBraces() {
	for depth := 0; p.kind != tEOF; {
		switch p.kind {
		case tLbrace:
			depth++
		case tRbrace:
			depth--
		}
		if p.next(); depth <= 0 {
			return
		}
	}
}

// resume is called after a statement or member that began at token index first and left the parser quiet. It
// skips to a likely start of the next one, as told by canStart, and ends the quiet if that start is sure.
func (p *parser) resume(first int, canStart func(tokenKind) bool) {
	if p.index == first {
		p.next()
	}
	for p.kind != tEOF && p.kind != tRbrace {
		if canStart(p.kind) && (p.kind == tLbrace || p.afterBoundary() || p.startsLine(p.index)) {
			break
		}
		if p.kind == tLbrace {
			p.skipBraces()
		} else {
			p.next()
		}
	}
	if p.kind != tEOF && !p.onErrorLine() && (p.afterBoundary() || p.kind.isKeyword() && p.kind != tNew && p.kind != tThis) {
		p.quiet = false
	}
}

// onErrorLine reports whether the last error is on the current token's line.
func (p *parser) onErrorLine() bool {
	return len(p.errors) > 0 && p.src.Line(p.errors[len(p.errors)-1].Start) == p.src.Line(p.pos())
}

func startsStatement(kind tokenKind) bool {
	switch kind {
	case tIdent, tLbrace, tAt, tFinal, tClass, tInterface, tEnum, tIf, tFor, tWhile, tDo, tTry, tSwitch, tCase, tDefault,
		tSynchronized, tReturn, tThrow, tBreak, tContinue, tAssert, tThis, tSuper, tNew, tInc, tDec, tLparen:
		return true
	}
	return kind.isPrimitive()
}

func startsMember(kind tokenKind) bool {
	switch kind {
	case tIdent, tAt, tVoid, tLt, tClass, tInterface, tEnum, tImport:
		return true
	}
	return kind.isPrimitive() || modifierFlags[kind] != 0
}
