// Package syntax turns Decaf's text into a tree.
//
// One lexer feeds either of two parsers, which call the same constructors (build.go) and so make the same tree:
//
//	          ┌ lalr.go: adapter ── grammar.y, compiled by goyacc; stops at the first error
//	lexer.go ─┤
//	          └ ll1.go: adapter ─── ll1_grammar.go, compiled by ll1_table.go; recovers from errors
package syntax

import (
	"fmt"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

// Parser names a way to parse.
type Parser string

// The parsers. The zero Parser is LALR.
const (
	LALR Parser = "lalr"
	LL1  Parser = "ll1"
)

// Code returns the parser's own number for a standard token code.
func (which Parser) Code(k Kind) int32 {
	if which == LL1 {
		return int32(ll1Codes[k])
	}
	return int32(yaccCodes[k])
}

// Parse reads the log's file, and reports the errors that the given parser finds. There is always a tree: after a
// syntax error it is what the LL(1) parser could recover, and after passing a limit it is empty.
func Parse(log *langkit.Log, which Parser) *Program {
	p := newParser(log)
	if which == LL1 {
		p.parseLL1(0)
	} else if !p.parseLALR() && !log.Muted() {
		p = p.handOver()
	}
	if p.checkHeight(p.program, 0); p.log.Muted() {
		return &Program{Nodes: 1}
	}
	return p.program
}

// Tokens returns all the tokens of the log's file but EOF.
func Tokens(log *langkit.Log) []Token {
	l := newLexer(log)
	var tokens []Token
	for t := l.next(); t.Kind != EOF; t = l.next() {
		tokens = append(tokens, t)
	}
	return tokens
}

// TokenAt returns the extent of the token that starts at pos.
func TokenAt(file *source.File, pos source.Pos) source.Span {
	l := newLexer(langkit.NewLog(file))
	l.Pos = pos
	return source.Span{Start: pos, End: l.next().End}
}

// parser is the state that the two parsers have in common.
type parser struct {
	lexer
	// token is the last one read.
	token   Token
	program *Program
	nodes   int32
	// brackets counts those that are open, and operands the other constructs that are waiting for their last part.
	brackets, operands int
	// first and last are syntax errors.
	first, last *syntaxError
}

type syntaxError struct {
	at      source.Span
	message string
}

func newParser(log *langkit.Log) *parser { return &parser{lexer: newLexer(log)} }

func (p *parser) advance() {
	p.token = p.next()
	switch p.token.Kind {
	case LeftParen, LeftBracket, LeftBrace:
		p.brackets++
		p.checkNesting(p.brackets)
	case RightParen, RightBracket, RightBrace:
		p.brackets = max(p.brackets-1, 0)
	}
}

// enter and leave go around what nests without brackets: a prefix operator's operand, a branch, a body.
func (p *parser) enter() {
	p.operands++
	p.checkNesting(p.operands)
}

func (p *parser) leave() { p.operands-- }

func (p *parser) checkNesting(depth int) {
	if depth > source.MaxNesting {
		p.log.TooDeep(p.token.Span)
	}
}

// checkHeight bounds the recursion of all later passes. A chain such as a + b + c makes a tree tall without nesting.
func (p *parser) checkHeight(n Node, height int) {
	switch {
	case p.log.Muted(), height+int(end(n)-start(n)) <= langkit.MaxChain: // each link takes some text
	case height > langkit.MaxChain:
		p.log.TooLong(TokenAt(p.log.File, n.Where().Pos))
	default:
		EachChild(n, func(child Node) { p.checkHeight(child, height+1) })
	}
}

// fail reports a syntax error at the last token read, unless one has just been reported there.
func (p *parser) fail(message string) {
	at := p.errorSpan()
	if p.last != nil && p.last.at == at {
		return
	}
	if p.last = (&syntaxError{at, message}); p.first == nil {
		p.first = p.last
	}
	p.log.Errorf(at, CodeSyntax, "syntax error: %s", message)
}

// errorSpan is the last token read. The course's lexer makes a string's token at its closing quote.
func (p *parser) errorSpan() source.Span {
	if p.token.Kind == StringLiteral {
		return source.Span{Start: p.token.End - 1, End: p.token.End}
	}
	return p.token.Span
}

// found words the last token read.
func (p *parser) found() string {
	switch p.token.Kind {
	case EOF:
		return "the end of the file"
	case StringLiteral:
		return "a string"
	default:
		return fmt.Sprintf("'%.24s'", p.log.File.Slice(p.token.Span))
	}
}

// handOver reports the token that the LALR parser stopped at. It returns an LL(1) parser that has read the whole
// file in silence, so that names can still be bound. That parser also knows what was expected.
func (p *parser) handOver() *parser {
	other := newParser(langkit.NewLog(p.log.File))
	other.parseLL1(terminal(LeftBrace)) // to lose a "{" would end every scope around it too early
	if other.first != nil && other.first.at == p.errorSpan() {
		p.fail(other.first.message)
	} else {
		p.fail("did not expect " + p.found())
	}
	return other
}
