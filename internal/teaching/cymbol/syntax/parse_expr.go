package syntax

import (
	"slices"
	"strconv"

	"github.com/ambit/ambit/source"
)

func (p *parser) exprSince(start source.Pos) ExprNode {
	p.exprs++
	return ExprNode{p.since(start), p.exprs}
}

func (p *parser) expr() Expr {
	if !p.within(p.log.Nest(p.token.Span)) {
		return &Bad{p.exprSince(p.end)}
	}
	defer p.log.Unnest()
	return p.binary(1)
}

// precedence is zero for a token that is no left-grouping operator, and higher for one that binds more tightly.
var precedence = [len(spellings)]int{
	Or:    1,
	And:   2,
	Equal: 3, NotEqual: 3,
	Less: 4, LessEqual: 4, Greater: 4, GreaterEqual: 4,
	Plus: 5, Minus: 5,
	Star: 6, Slash: 6,
}

// binary parses operands joined by operators of at least the given precedence.
func (p *parser) binary(least int) Expr {
	start := p.token.Start
	left := p.power()
	for precedence[p.token.Kind] >= least && p.within(p.log.Link(p.token.Span)) {
		op := p.token.Kind
		p.advance()
		right := p.binary(precedence[op] + 1)
		left = &Binary{p.exprSince(start), op, left, right}
	}
	return left
}

// power = unary { "^" unary }, which groups to the right.
func (p *parser) power() Expr {
	var bases []Expr
	e := p.unary()
	for p.token.Kind == Caret && p.within(p.log.Link(p.token.Span)) {
		p.advance()
		bases = append(bases, e)
		e = p.unary()
	}
	for _, base := range slices.Backward(bases) {
		e = &Binary{p.exprSince(base.Extent().Start), Caret, base, e}
	}
	return e
}

// unary = ( "-" | "!" | "*" | "&" ) unary | postfix
func (p *parser) unary() Expr {
	start, op := p.token.Start, p.token.Kind
	if op != Minus && op != Not && op != Star && op != Ampersand || !p.within(p.log.Nest(p.token.Span)) {
		return p.postfix()
	}
	defer p.log.Unnest()
	p.advance()
	operand := p.unary()
	return &Unary{p.exprSince(start), op, operand}
}

// postfix = primary { "[" expr "]" | ( "." | "->" ) ID [ arguments ] }
func (p *parser) postfix() Expr {
	start := p.token.Start
	e := p.primary()
	for op := p.token.Kind; (op == LBracket || op == Dot || op == Arrow) && p.within(p.log.Link(p.token.Span)); op = p.token.Kind {
		p.advance()
		if op == LBracket {
			index := p.expr()
			p.expect(RBracket)
			e = &Index{p.exprSince(start), e, index}
		} else {
			name := p.name()
			e = p.maybeCall(&Member{p.exprSince(start), e, op == Arrow, name})
		}
	}
	return e
}

// arguments = "(" [ expr { "," expr } ] ")"
func (p *parser) maybeCall(callee Expr) Expr {
	if !p.accept(LParen) {
		return callee
	}
	args := parenthesized(p, p.expr)
	return &Call{p.exprSince(callee.Extent().Start), callee, args}
}

// primary = INT | REAL | CHAR | ID [ arguments ] | "(" expr ")"
func (p *parser) primary() Expr {
	start := p.token.Start
	switch kind := p.token.Kind; kind {
	case IntLit, RealLit, CharLit:
		value := literalValue(p.text())
		p.advance()
		return &Literal{p.exprSince(start), kind, value}
	case Ident:
		name := p.name()
		return p.maybeCall(&Var{p.exprSince(start), name})
	case LParen:
		p.advance()
		inner := p.expr()
		p.expect(RParen)
		return &Paren{p.exprSince(start), inner}
	}
	p.expected("an expression")
	return &Bad{p.exprSince(start)}
}

func literalValue(text string) float64 {
	switch {
	case text[0] != '\'':
		value, _ := strconv.ParseFloat(text, 64) // a real that is too large is infinite
		return value
	case text[1] == '\r': // a line break is LF, however the file was saved
		return '\n'
	}
	return float64(text[1])
}
