package syntax

import (
	"fmt"
	"sync"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// The parser descends recursively and never backtracks: where the grammar needs it, it first looks ahead over
// the tokens (lookahead.go). Its methods are named after the productions of JLS 19.
type parser struct {
	lexer
	*arena
	state
	stacks
	// top is room for compilationUnit.
	top ClassDecl
	// joined is room for joinStrings.
	joined []byte
	// escaped is room for a text that has Unicode escapes.
	escaped translation
}

// state is what starts at zero for each parse.
type state struct {
	index   int       // of the current token
	kind    tokenKind // of the current token
	prevEnd source.Pos
	depth   int
	// openCalls counts the argument lists that are open.
	openCalls int

	noLambda bool // "->" ends a case label

	// quiet is set from a syntax error until the parser has found its feet; further ones are not reported.
	quiet bool
	// doubtfulEnd is the end of the line after a missing ";". That line may be the rest of the statement.
	doubtfulEnd source.Pos
	// abandoned is set when nothing more is worth reporting.
	abandoned bool
	// damage counts syntax errors, and looseDamage those that are in no finished block or class body.
	damage, looseDamage int
}

// Parsers are pooled for the sake of their buffers.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// newScanner returns a parser that only gives the tokens of a whole text.
func newScanner(r *reporter, input *translation) *parser {
	p := parsers.Get().(*parser)
	p.begin(r, nil, input, source.Span{End: source.Pos(len(r.src.Text))}, false)
	return p
}

func (p *parser) free() {
	p.end()
	parsers.Put(p)
}

func (p *parser) begin(r *reporter, a *arena, input *translation, extent source.Span, outline bool) {
	p.start(r, input, extent)
	p.arena, p.state, p.skipsBodies = a, state{prevEnd: extent.Start}, outline
	p.kind = p.at(0).kind
}

func (p *parser) end() {
	p.reporter, p.input, p.text, p.arena = nil, nil, "", nil
	p.stacks.reset()
}

// at returns the token with the given index. The pointer is good until more tokens are scanned.
func (p *parser) at(i int) *token {
	for i >= len(p.tokens) {
		p.scanBatch()
	}
	return &p.tokens[i]
}

func (p *parser) tok() *token          { return &p.tokens[p.index] }
func (p *parser) pos() source.Pos      { return p.tokens[p.index].start }
func (p *parser) peek(n int) tokenKind { return p.at(p.index + n).kind }

func (p *parser) isWordAt(i int, name names.Name) bool {
	t := p.at(i)
	return t.kind == tIdent && t.name() == name
}

func (p *parser) isWord(name names.Name) bool { return p.kind == tIdent && p.tok().name() == name }

// next moves on, and returns the start of the token that it leaves.
func (p *parser) next() source.Pos {
	rest := p.tokens[p.index:]
	switch {
	case p.kind == tEOF:
	case len(rest) > 1:
		p.prevEnd, p.kind = rest[0].end, rest[1].kind
		p.index++
	default:
		p.scanBatch()
		return p.next()
	}
	return rest[0].start
}

func (p *parser) skip(n int) {
	for range n {
		p.next()
	}
}

func (p *parser) accept(kind tokenKind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind tokenKind) bool {
	if p.kind != kind {
		p.missingToken(kind)
		return false
	}
	p.next()
	return true
}

func (p *parser) baseAt(start, end source.Pos) Base {
	p.nextID++
	return Base{start, end, p.nextID - 1}
}

// base numbers a node that runs from start to the last token read.
func (p *parser) base(start source.Pos) Base { return p.baseAt(min(start, p.prevEnd), p.prevEnd) }

// A link of a chain such as "a + b + c" or "else if" takes the parser no stack, but deepens the tree. It counts
// as a fraction of a level. A part of a dotted name counts as a whole one, since each prefix may name a package.
const (
	linksPerLevel = 50
	maxDepth      = source.MaxNesting * linksPerLevel
)

// maxCalls bounds the work on nested generic calls, each of which is tried again for every call around it.
const maxCalls = 400

func (p *parser) enter() { p.deepen(linksPerLevel) }
func (p *parser) leave() { p.depth -= linksPerLevel }

func (p *parser) deepen(by int) {
	if p.depth += by; p.depth > maxDepth {
		p.tooDeep()
	}
}

// tooDeep gives up on the rest of the text, by pretending that it has ended.
func (p *parser) tooDeep() {
	if !p.abandoned {
		message := fmt.Sprintf("the code nests deeper than the limit of %d levels, or chains more than %d operations", source.MaxNesting, maxDepth)
		if p.openCalls > maxCalls {
			message = fmt.Sprintf("calls nest in each other's arguments deeper than the limit of %d levels", maxCalls)
		}
		p.report(p.tok().span(), "limit.nesting", message)
	}
	p.damaged()
	p.abandoned, p.offset, p.kind = true, len(p.text), tEOF
	p.tokens = append(p.tokens[:p.index], token{kind: tEOF, start: p.prevEnd, end: p.prevEnd})
}

// name parses an identifier. If there is none, the result has the zero Name and is empty.
func (p *parser) name() Ident {
	if p.kind == tIdent && p.tok().name() == names.Underscore {
		p.misplacedUnderscore()
		if p.Release >= underscoreRelease {
			return Ident{Base: p.base(p.next())}
		}
	}
	return p.variableName()
}

// variableName is name where "_" is allowed.
func (p *parser) variableName() Ident {
	switch p.kind {
	case tIdent:
		name := p.tok().name()
		return Ident{p.base(p.next()), name}
	case tAssert, tEnum, tThis:
		if !p.startsLine(p.index) {
			word := spellings[p.kind]
			p.fail(p.tok().span(), word+".as.identifier", "'"+word+"' is a keyword, and cannot be a name")
			return Ident{Base: p.base(p.next())}
		}
	}
	p.missing("expected", "a name")
	return Ident{Base: p.base(p.prevEnd)}
}

func (p *parser) misplacedUnderscore() {
	switch {
	case p.Has(UnnamedVariables):
		p.report(p.tok().span(), "use.of.underscore.not.allowed.non.variable", "'_' can only declare a local variable, a lambda parameter or a pattern")
	case p.Release >= underscoreRelease:
		p.report(p.tok().span(), "underscore.as.identifier", "'_' is a keyword since release 9, and cannot be a name")
	}
}

func (p *parser) ident() *Ident {
	id := p.idents.one(p.arena)
	*id = p.name()
	return id
}

// qualifiedName: Identifier {. Identifier}
func (p *parser) qualifiedName() Expr {
	start, depth := p.pos(), p.depth
	var x Expr = p.ident()
	for p.kind == tDot && p.peek(1) != tMul {
		x = p.selection(start, x, p.next())
		p.enter()
	}
	p.depth = depth
	return x
}

// selection parses the name after a dot.
func (p *parser) selection(start source.Pos, x Expr, dot source.Pos) *Select {
	s := p.selects.one(p.arena)
	s.X, s.Dot, s.Name = x, dot, p.name()
	s.Base = p.base(start)
	return s
}

// commaList parses one or more items.
func (p *parser) commaList(item func(*parser) Expr) []Expr { return p.separated(tComma, item) }

func (p *parser) separated(separator tokenKind, item func(*parser) Expr) []Expr {
	return listOf(p, &p.exprStack, &p.exprLists, separator, item)
}

func listOf[T Node](p *parser, gathered *stack[T], from *slab[T], separator tokenKind, item func(*parser) T) []T {
	mark := len(*gathered)
	for more := true; more; more = p.accept(separator) {
		gathered.push(item(p))
	}
	return gathered.pop(p.arena, from, mark)
}
