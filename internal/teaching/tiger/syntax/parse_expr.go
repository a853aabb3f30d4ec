package syntax

// exp = place ":=" exp | or
func (p *parser) expr() Expr {
	start := p.token.Start
	if !p.within(p.log.Nest(p.token.Span)) {
		return &Bad{p.since(start)}
	}
	defer p.log.Unnest()

	left := p.binary(1)
	switch left.(type) {
	case *Var, *Field, *Index:
		if p.accept(Becomes) {
			value := p.expr()
			return &Assign{p.since(start), left, value}
		}
	}
	return left
}

// precedence is zero for a token that is no binary operator, and higher for one that binds more tightly.
var precedence = [len(spellings)]int{
	Or:    1,
	And:   2,
	Equal: 3, NotEqual: 3, Less: 3, LessEqual: 3, Greater: 3, GreaterEqual: 3,
	Plus: 4, Minus: 4,
	Star: 5, Slash: 5,
}

// binary parses operands joined by operators of at least the given precedence. They group to the left.
func (p *parser) binary(least int) Expr {
	start := p.token.Start
	left := p.unary()
	for precedence[p.token.Kind] >= least && p.within(p.log.Link(p.token.Span)) {
		op := p.token.Kind
		p.advance()
		right := p.binary(precedence[op] + 1)
		left = &Binary{p.since(start), op, left, right}
		if op.IsComparison() && p.token.Kind.IsComparison() {
			p.expected("parentheses, since comparisons do not chain")
		}
	}
	return left
}

// unary = "-" unary | primary
func (p *parser) unary() Expr {
	start := p.token.Start
	if p.token.Kind != Minus || !p.within(p.log.Nest(p.token.Span)) {
		return p.primary()
	}
	defer p.log.Unnest()
	p.advance()
	operand := p.unary()
	return &Negate{p.since(start), operand}
}

func (p *parser) primary() Expr {
	first := Node{p.token.Span}
	var literal Expr
	switch p.token.Kind {
	case IntLit:
		literal = &Int{first, p.lexer.number}
	case StringLit:
		literal = &String{first, string(p.lexer.bytes)}
	case KwNil:
		literal = &Nil{first}
	case KwBreak:
		literal = &Break{first}
	case Ident:
		return p.named()
	case LParen:
		p.advance()
		items := p.sequence(RParen)
		return &Sequence{p.since(first.Start), items}
	case KwIf:
		return p.conditional()
	case KwWhile:
		return p.whileLoop()
	case KwFor:
		return p.forLoop()
	case KwLet:
		return p.let()
	default:
		p.expected("an expression")
		return &Bad{p.since(first.Start)}
	}
	p.advance()
	return literal
}

// named parses the forms that start with a name.
//
//	ID "(" [ exp { "," exp } ] ")"
//	ID "{" [ ID "=" exp { "," ID "=" exp } ] "}"
//	ID "[" exp "]" "of" exp
//	place
func (p *parser) named() Expr {
	name := p.name()
	switch {
	case p.accept(LParen):
		args := commaList(p, RParen, p.expr)
		return &Call{p.since(name.Start), name, args}
	case p.accept(LBrace):
		fields := commaList(p, RBrace, p.fieldValue)
		return &NewRecord{p.since(name.Start), name, fields}
	case p.accept(LBracket):
		inside := p.expr()
		p.expect(RBracket)
		if p.accept(KwOf) {
			fill := p.expr()
			return &NewArray{p.since(name.Start), name, inside, fill}
		}
		return p.place(&Index{p.since(name.Start), &Var{name}, inside})
	}
	return p.place(&Var{name})
}

func (p *parser) fieldValue() FieldValue {
	name := p.name()
	p.expect(Equal)
	return FieldValue{name, p.expr()}
}

// place = ID { "." ID | "[" exp "]" }
func (p *parser) place(e Expr) Expr {
	start := e.Extent().Start
	for (p.token.Kind == Dot || p.token.Kind == LBracket) && p.within(p.log.Link(p.token.Span)) {
		if p.accept(Dot) {
			name := p.name()
			e = &Field{p.since(start), e, name}
		} else {
			p.advance()
			index := p.expr()
			p.expect(RBracket)
			e = &Index{p.since(start), e, index}
		}
	}
	return e
}

// sequence = [ exp { ";" exp } ] closer
func (p *parser) sequence(closer Kind) (items []Expr) {
	for more := p.token.Kind != closer; more; {
		items = append(items, p.expr())
		if more = p.accept(Semicolon); !more && p.token.Kind != closer {
			p.expected("';' or '" + closer.String() + "'")
			if more = startsExpr(p.token.Kind); !more { // if one starts, only the ";" is missing
				p.skipTo(func(k Kind) bool { return k == Semicolon || k == closer })
				more = p.accept(Semicolon)
			}
		}
	}
	p.accept(closer)
	return items
}

func startsExpr(k Kind) bool {
	switch k {
	case Ident, IntLit, StringLit, KwNil, KwBreak, LParen, KwIf, KwWhile, KwFor, KwLet:
		return true
	}
	return false
}

// "if" exp "then" exp [ "else" exp ]
//
// A run of "else if" is read in a loop, since people do not think of it as nesting.
func (p *parser) conditional() Expr {
	var chain []*If
	for more := true; more; {
		e := &If{Node: Node{p.token.Span}}
		if len(chain) > 0 {
			chain[len(chain)-1].Else = e
		}
		chain = append(chain, e)
		p.advance()
		e.Cond = p.expr()
		p.expect(KwThen)
		e.Then = p.expr()
		if !p.accept(KwElse) {
			break
		}
		if more = p.token.Kind == KwIf && p.within(p.log.Link(p.token.Span)); !more {
			e.Else = p.expr()
		}
	}
	for _, e := range chain {
		e.End = p.end
	}
	return chain[0]
}

// "while" exp "do" exp
func (p *parser) whileLoop() Expr {
	start := p.token.Start
	p.advance()
	cond := p.expr()
	p.expect(KwDo)
	body := p.expr()
	return &While{p.since(start), cond, body}
}

// "for" ID ":=" exp "to" exp "do" exp
func (p *parser) forLoop() Expr {
	start := p.token.Start
	p.advance()
	name := p.name()
	p.expect(Becomes)
	low := p.expr()
	p.expect(KwTo)
	high := p.expr()
	p.expect(KwDo)
	body := p.expr()
	return &For{p.since(start), name, low, high, body}
}
