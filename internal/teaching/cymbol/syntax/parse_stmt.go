package syntax

// block = "{" { statement } "}"
func (p *parser) block() *Block {
	start, b := p.token.Start, &Block{Number: p.blocks}
	p.blocks++
	if p.expect(LBrace) {
		b.Stmts = p.list(RBrace, p.statement)
	}
	b.Node = p.since(start)
	return b
}

func (p *parser) statement() Stmt {
	start := p.token.Start
	if !p.within(p.log.Nest(p.token.Span)) {
		return nil
	}
	defer p.log.Unnest()

	switch {
	case p.token.Kind == LBrace:
		return p.block()
	case p.token.Kind == KwStruct:
		return p.structDecl()
	case p.token.Kind == KwIf:
		return p.conditional()
	case p.accept(KwWhile):
		cond := p.condition()
		body := p.statement()
		return &While{p.since(start), cond, body}
	case p.accept(KwReturn):
		var value Expr
		if p.token.Kind != Semicolon {
			value = p.expr()
		}
		p.semicolon()
		return &Return{p.since(start), value}
	case p.accept(Semicolon):
		return &Empty{p.since(start)}
	case p.atVariable():
		return p.variable(p.typedName())
	}

	// expr [ "=" expr ] ";"
	e := p.expr()
	if p.accept(Becomes) {
		value := p.expr()
		p.semicolon()
		return &Assign{p.since(start), e, value}
	}
	p.semicolon()
	return &Eval{p.since(start), e}
}

// atVariable tells a declaration from an expression. As in C, "a * b" could be either.
func (p *parser) atVariable() bool {
	if p.token.Kind != Ident {
		return p.token.Kind.isPrimitive()
	}
	scout := p.scout()
	second := scout.Next().Kind
	return second == Ident || second == Star && scout.Next().Kind == Ident && p.isTypeName(p.text())
}

// isTypeName reports whether a name follows "struct" or "class" anywhere in the file.
func (p *parser) isTypeName(name string) bool {
	if p.typeNames == nil {
		p.typeNames = map[string]bool{}
		scout, previous := NewLexer(p.silence), EOF
		for t := scout.Next(); t.Kind != EOF; previous, t = t.Kind, scout.Next() {
			if previous == KwStruct || previous == KwClass {
				p.typeNames[p.log.File.Slice(t.Span)] = true
			}
		}
	}
	return p.typeNames[name]
}

// "if" ( expr "then" | "(" expr ")" ) statement [ "else" statement ]
//
// A run of "else if" is read in a loop, since people do not think of it as nesting.
func (p *parser) conditional() Stmt {
	var chain []*If
	for more := true; more; {
		s := &If{Node: Node{p.token.Span}}
		if len(chain) > 0 {
			chain[len(chain)-1].Else = s
		}
		chain = append(chain, s)
		p.advance()
		if p.token.Kind == LParen && !p.thenFollows() {
			s.Cond = p.condition()
		} else {
			s.Cond = p.expr()
			p.expect(KwThen)
		}
		s.Then = p.statement()
		if !p.accept(KwElse) {
			break
		}
		if more = p.token.Kind == KwIf && p.within(p.log.Link(p.token.Span)); !more {
			s.Else = p.statement()
		}
	}
	for _, s := range chain {
		s.End = p.end
	}
	return chain[0]
}

// thenFollows reports whether "then" comes before any other token that cannot be part of an expression.
// It tells "if (a) * b then ..." from "if (a) *b = 1;".
func (p *parser) thenFollows() bool {
	for scout := p.scout(); ; {
		if k := scout.Next().Kind; k.isKeyword() || k == Semicolon || k == LBrace || k == RBrace || k == EOF {
			return k == KwThen
		}
	}
}

// "(" expr ")"
func (p *parser) condition() Expr {
	p.expect(LParen)
	cond := p.expr()
	if !p.expect(RParen) {
		p.skipTo(func(k Kind) bool { return k == RParen || k.isKeyword() })
		p.accept(RParen)
	}
	return cond
}
