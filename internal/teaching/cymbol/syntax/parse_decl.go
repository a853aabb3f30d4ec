package syntax

func (p *parser) topLevel() Stmt {
	switch p.token.Kind {
	case KwStruct:
		return p.structDecl()
	case KwClass:
		return p.classDecl()
	}
	return p.variableOrFunction()
}

// variable = type declarator [ "=" expr ] ";"
// function = type ID "(" [ parameter { "," parameter } ] ")" block
func (p *parser) variableOrFunction() Stmt {
	if !p.atType() {
		p.expected("a declaration")
		return nil
	}
	v := p.typedName()
	if v.Pointer || !p.accept(LParen) {
		return p.variable(v)
	}
	params := parenthesized(p, p.typedName)
	body := p.block()
	return &FuncDecl{p.since(v.Start), v.Type, v.Name, params, body}
}

// typedName parses a parameter, which is also how the other declarations start.
//
//	type ( ID | "*" ID | ID "[" "]" )
func (p *parser) typedName() *VarDecl {
	v := &VarDecl{Type: p.typeName(), Pointer: p.accept(Star), Name: p.name()}
	if !v.Pointer && p.accept(LBracket) {
		v.Pointer = true
		p.expect(RBracket)
	}
	v.Node = p.since(v.Type.Start)
	return v
}

// variable parses what follows a variable's declarator.
func (p *parser) variable(v *VarDecl) *VarDecl {
	if p.accept(Becomes) {
		v.Value = p.expr()
	}
	p.semicolon()
	v.End = p.end
	return v
}

// struct = "struct" ID "{" { type declarator ";" | struct } "}" ";"
func (p *parser) structDecl() Stmt {
	d := &TypeDecl{Node: Node{p.token.Span}, Keyword: KwStruct}
	if !p.within(p.log.Nest(p.token.Span)) {
		return nil
	}
	defer p.log.Unnest()
	p.advance()
	d.Name = p.name()
	return p.members(d, func() Stmt {
		if p.token.Kind == KwStruct {
			return p.structDecl()
		}
		field := p.typedName()
		p.semicolon()
		field.End = p.end
		return field
	})
}

// class = "class" ID [ ":" [ "public" ] ID ] "{" { variable | function | "public" ":" } "}" ";"
func (p *parser) classDecl() Stmt {
	d := &TypeDecl{Node: Node{p.token.Span}, Keyword: KwClass}
	p.advance()
	d.Name = p.name()
	if p.accept(Colon) {
		p.acceptPublic(Ident)
		d.Super = p.name()
	}
	return p.members(d, func() Stmt {
		if p.acceptPublic(Colon) {
			p.advance()
			return nil
		}
		return p.variableOrFunction()
	})
}

// acceptPublic reads the word "public" if the given token follows it. Anywhere else it is an ordinary name.
func (p *parser) acceptPublic(before Kind) bool {
	return p.text() == "public" && p.peek() == before && p.accept(Ident)
}

func (p *parser) members(d *TypeDecl, member func() Stmt) *TypeDecl {
	if p.expect(LBrace) {
		d.Members = p.list(RBrace, member)
	}
	p.semicolon()
	d.End = p.end
	return d
}
