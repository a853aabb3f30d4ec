package syntax

import (
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

// A parser has one method for each rule of the grammar. Where one token does not decide, it scouts ahead with a
// second lexer.
//
// After a syntax error it carries on as if the missing token had been there, and a statement or declaration that
// does not end where it should skips ahead to the next.
type parser struct {
	log   *langkit.Log
	lexer *Lexer
	langkit.Recovery

	token Token
	// end is where the token before it ended.
	end          source.Pos
	names, exprs int32
	blocks       int

	// silence is the scouts' log: the real lexer reports each error when it gets there.
	silence   *langkit.Log
	typeNames map[string]bool
}

// Parse reads the log's file. It always returns a tree.
//
//	program = { variable | function | struct | class } EOF
func Parse(log *langkit.Log) *Program {
	p := &parser{log: log, lexer: NewLexer(log), silence: langkit.NewLog(log.File)}
	p.silence.Mute()
	p.advance()
	decls := p.list(EOF, p.topLevel)
	return &Program{Node{source.Span{End: p.token.End}}, decls, int(p.names) + 1, int(p.exprs) + 1}
}

func (p *parser) advance() {
	p.end = p.token.End
	p.Accepted()
	for p.token = p.lexer.Next(); p.token.Kind == Illegal; p.token = p.lexer.Next() {
		p.Stumbled()
	}
}

// scout returns a lexer that reads on from after the current token.
func (p *parser) scout() Lexer { return Lexer{p.lexer.Cursor, p.silence} }

// peek returns the kind of the token after the current one.
func (p *parser) peek() Kind {
	scout := p.scout()
	return scout.Next().Kind
}

func (p *parser) accept(kind Kind) bool {
	found := p.token.Kind == kind
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(kind Kind) bool {
	found := p.accept(kind)
	if !found {
		p.expected("'" + kind.String() + "'")
	}
	return found
}

func (p *parser) expected(what string) { p.Expected(p.log, p.token.Span, what) }

func (p *parser) text() string { return p.log.File.Slice(p.token.Span) }

// since returns a node for the text read from start on. After an error that may be none.
func (p *parser) since(start source.Pos) Node {
	return Node{source.Span{Start: min(start, p.end), End: p.end}}
}

func (p *parser) name() Name { return p.word(p.token.Kind == Ident, "a name") }

// type = "int" | "double" | "void" | "float" | "char" | "boolean" | ID
func (p *parser) typeName() Name { return p.word(p.atType(), "a type") }

func (p *parser) atType() bool { return p.token.Kind == Ident || p.token.Kind.isPrimitive() }

func (p *parser) word(present bool, what string) Name {
	p.names++
	if !present {
		p.expected(what)
		return Name{Span: p.since(p.end).Span, ID: p.names}
	}
	name := Name{p.token.Span, p.text(), p.names, p.token.Kind != Ident}
	p.advance()
	return name
}

// list parses statements or declarations up to a closing token. An item may be nil.
func (p *parser) list(closer Kind, item func() Stmt) (items []Stmt) {
	for p.token.Kind != closer && p.token.Kind != EOF {
		start := p.token.Start
		if s := item(); p.token.Start == start {
			p.advance() // nothing can start with this token
			p.Stumbled()
		} else if s != nil {
			items = append(items, s)
		}
	}
	p.expect(closer)
	return items
}

// parenthesized parses the rest of a list of parameters or arguments.
//
//	[ item { "," item } ] ")"
func parenthesized[T any](p *parser, item func() T) (items []T) {
	for more := p.token.Kind != RParen; more; more = p.accept(Comma) {
		items = append(items, item())
	}
	if p.token.Kind != RParen {
		p.expected("',' or ')'")
		p.skipTo(func(k Kind) bool { return k == RParen })
	}
	p.accept(RParen)
	return items
}

// semicolon ends a statement or declaration. If it is missing at the end of a line, only it is taken to be missing.
func (p *parser) semicolon() {
	if file := p.log.File; !p.expect(Semicolon) && file.Line(p.end) == file.Line(p.token.Start) {
		p.skipTo(Kind.isKeyword)
		p.accept(Semicolon)
	}
}

// skipTo drops tokens up to one that stop accepts, or to the edge of the statement.
func (p *parser) skipTo(stop func(Kind) bool) {
	for k := p.token.Kind; !stop(k) && k != Semicolon && k != LBrace && k != RBrace && k != EOF; k = p.token.Kind {
		p.advance()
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
