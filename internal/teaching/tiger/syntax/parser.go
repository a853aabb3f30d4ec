package syntax

import (
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

// A parser has one method for each rule of the grammar, and looks one token ahead.
//
// After a syntax error it carries on as if the missing token had been there. The two kinds of list that make up
// most of a program, sequences and declarations, also skip ahead to their next item.
type parser struct {
	log   *langkit.Log
	lexer *Lexer
	langkit.Recovery

	token Token
	// end is where the token before it ended.
	end   source.Pos
	names int32
}

// Parse reads the log's file. It always returns a tree.
//
//	program = exp EOF
func Parse(log *langkit.Log) *Program {
	p := &parser{log: log, lexer: NewLexer(log)}
	p.advance()
	body := p.expr()
	if p.token.Kind != EOF {
		p.expected("the end of the program")
	}
	return &Program{Body: body, Names: int(p.names) + 1}
}

func (p *parser) advance() {
	p.end = p.token.End
	p.Accepted()
	for p.token = p.lexer.Next(); p.token.Kind == Illegal; p.token = p.lexer.Next() {
		p.Stumbled()
	}
}

func (p *parser) accept(kind Kind) bool {
	found := p.token.Kind == kind
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(kind Kind) {
	if !p.accept(kind) {
		p.expected("'" + kind.String() + "'")
	}
}

func (p *parser) expected(what string) { p.Expected(p.log, p.token.Span, what) }

// since returns a node for the text read from start on. After an error that may be none.
func (p *parser) since(start source.Pos) Node {
	return Node{source.Span{Start: min(start, p.end), End: p.end}}
}

func (p *parser) name() Name {
	name := Name{Span: source.Span{Start: p.end, End: p.end}}
	if p.token.Kind == Ident {
		name.Span, name.Text = p.token.Span, p.log.File.Slice(p.token.Span)
		p.advance()
	} else {
		p.expected("a name")
	}
	p.names++
	name.ID = p.names
	return name
}

// commaList parses items up to a closing token.
//
//	[ item { "," item } ] closer
func commaList[T any](p *parser, closer Kind, item func() T) (items []T) {
	for more := p.token.Kind != closer; more; more = p.accept(Comma) {
		items = append(items, item())
	}
	if p.token.Kind != closer {
		p.expected("',' or '" + closer.String() + "'")
		p.skipTo(func(k Kind) bool { return k == closer || k == Semicolon || k == Equal && closer == RParen })
	}
	p.accept(closer)
	return items
}

// skipTo drops tokens until stop accepts one, or something around the current construct could go on.
// It passes over whole any brackets and lets that open on the way.
func (p *parser) skipTo(stop func(Kind) bool) {
	for depth := 0; p.token.Kind != EOF; p.advance() {
		kind := p.token.Kind
		if depth == 0 && (stop(kind) || kind == KwEnd || kind == KwIn || startsDecl(kind)) {
			break
		}
		switch kind {
		case LParen, LBracket, LBrace, KwLet:
			depth++
		case RParen, RBracket, RBrace, KwEnd:
			depth = max(depth-1, 0)
		}
	}
	p.Stumbled()
}

// within passes on the log's verdict on a limit. If the limit is passed, it drops the rest of the file.
func (p *parser) within(limit bool) bool {
	if !limit {
		p.lexer.Pos = source.Pos(len(p.lexer.Text))
		p.advance()
	}
	return limit
}
