package syntax

// "let" { decl } "in" sequence "end"
func (p *parser) let() Expr {
	start := p.token.Start
	p.advance()
	var groups []Group
	for !p.accept(KwIn) {
		if startsDecl(p.token.Kind) {
			groups = append(groups, p.group())
			continue
		}
		p.expected("a declaration or 'in'")
		if p.skipTo(startsDecl); p.token.Kind == KwEnd || p.token.Kind == EOF {
			break
		}
	}
	body := p.sequence(KwEnd)
	return &Let{p.since(start), groups, body}
}

func startsDecl(k Kind) bool { return k == KwType || k == KwVar || k == KwFunction }

// group parses one variable, or the longest run of types or of functions.
func (p *parser) group() Group {
	start := p.token.Start
	switch p.token.Kind {
	case KwType:
		decls := run(p, KwType, p.typeDecl)
		return &TypeGroup{p.since(start), decls}
	case KwFunction:
		decls := run(p, KwFunction, p.funcDecl)
		return &FuncGroup{p.since(start), decls}
	}
	return p.varDecl()
}

func run[T any](p *parser, keyword Kind, decl func() T) (decls []T) {
	for p.token.Kind == keyword {
		decls = append(decls, decl())
	}
	return decls
}

// "type" ID "=" ( ID | "{" fields "}" | "array" "of" ID )
func (p *parser) typeDecl() (d TypeDecl) {
	start := p.token.Start
	p.advance()
	d.Name = p.name()
	p.expect(Equal)
	switch {
	case p.accept(LBrace):
		d.Form, d.Fields = RecordForm, commaList(p, RBrace, p.typedName)
	case p.accept(KwArray):
		p.expect(KwOf)
		d.Form, d.Of = ArrayForm, p.name()
	default:
		d.Form, d.Of = AliasForm, p.name()
	}
	d.Node = p.since(start)
	return d
}

// "var" ID [ ":" ID ] ":=" exp
func (p *parser) varDecl() *VarDecl {
	start := p.token.Start
	p.advance()
	d := &VarDecl{Name: p.name()}
	if p.accept(Colon) {
		d.Type = p.name()
	}
	p.expect(Becomes)
	d.Value = p.expr()
	d.Node = p.since(start)
	return d
}

// "function" ID "(" fields ")" [ ":" ID ] "=" exp
func (p *parser) funcDecl() (d FuncDecl) {
	start := p.token.Start
	p.advance()
	d.Name = p.name()
	p.expect(LParen)
	d.Params = commaList(p, RParen, p.typedName)
	if p.accept(Colon) {
		d.Result = p.name()
	}
	p.expect(Equal)
	d.Body = p.expr()
	d.Node = p.since(start)
	return d
}

// ID ":" ID
func (p *parser) typedName() TypedName {
	name := p.name()
	p.expect(Colon)
	typ := p.name()
	return TypedName{p.since(name.Start), name, typ}
}
