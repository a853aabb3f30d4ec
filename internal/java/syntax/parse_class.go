package syntax

import (
	"slices"

	"github.com/ambit/ambit/source"
)

// classDeclaration: ClassDeclaration | InterfaceDeclaration, after the modifiers (JLS 8.1, 8.9, 8.10, 9.1, 9.6)
func (p *parser) classDeclaration(start source.Pos, mods Modifiers, deferred bool) *ClassDecl {
	c, loose := &ClassDecl{Modifiers: mods}, p.looseDamage
	switch p.kind {
	case tAt:
		p.next()
		c.Kind = AnnotationForm
	case tInterface:
		c.Kind = InterfaceForm
	case tEnum:
		c.Kind = EnumForm
	case tIdent:
		p.require(records, p.tok().span())
		c.Kind = RecordForm
	}
	c.Keyword = p.next()
	c.Name = p.typeName()
	if c.TypeParams = p.typeParameters(); c.Kind == EnumForm && c.TypeParams != nil {
		p.report(c.TypeParams[0].Span(), "enum.cant.be.generic", "an enum cannot have type parameters")
	}
	if c.Kind == RecordForm {
		_, c.Components = p.formalParameters(true)
	}
	p.supertypes(c)
	p.classBody(c, deferred)
	c.Base, c.Damaged = p.base(start), p.looseDamage != loose
	return c
}

func (p *parser) supertypes(c *ClassDecl) {
	if c.Kind == ClassForm && p.accept(tExtends) {
		c.Extends = p.typ()
	}
	keyword := tImplements
	if c.Kind == InterfaceForm || c.Kind == AnnotationForm {
		keyword = tExtends
	}
	if p.accept(keyword) {
		c.Implements = p.commaList((*parser).typ)
	}
	if p.isWord(namePermits) && c.Kind != EnumForm && c.Kind != RecordForm {
		permits := p.tok().span()
		p.require(sealedClasses, permits)
		p.next()
		if c.Permits = p.commaList((*parser).qualifiedName); c.Flags&Sealed == 0 {
			p.report(permits, "invalid.permits.clause", "only a 'sealed' class or interface can have 'permits'")
			c.Permits = nil
		}
	}
}

func (p *parser) anonymousBody() *ClassDecl {
	start, loose := p.pos(), p.looseDamage
	c := &ClassDecl{Modifiers: noModifiers, Keyword: start, Name: Ident{Base: p.baseAt(start, start)}}
	p.classBody(c, false)
	c.Base, c.Damaged = p.base(start), p.looseDamage != loose
	return c
}

// classBody: { [EnumConstantList ;] {ClassBodyDeclaration} }
func (p *parser) classBody(c *ClassDecl, deferred bool) {
	if p.kind != tLbrace {
		if c.Extends != nil || c.Implements != nil {
			p.strayAnnotation("'{'")
		}
		p.missingToken(tLbrace)
		p.skip(p.distanceToClassBody())
	}
	c.Lbrace = p.pos()
	if p.kind != tLbrace {
		c.Lbrace = p.prevEnd
		return
	}
	p.brace()
	p.enter()
	mark := len(p.nodeStack)
	if c.Kind == EnumForm {
		p.enumConstants()
	}
	for p.kind != tRbrace && p.kind != tEOF {
		if p.accept(tSemi) {
			continue
		}
		first, start := p.index, p.pos()
		if m := p.member(c, start, p.modifiers(), deferred); m != nil {
			p.nodeStack.push(m)
		}
		if p.quiet || p.index == first {
			p.resume(first, startsMember)
		}
	}
	p.leave()
	c.Members = p.popNodes(mark)
	p.closeBrace()
}

// distanceToClassBody counts the tokens left of a broken class header. It is 0 if no body follows.
func (p *parser) distanceToClassBody() int {
	for n := range recoveryWindow {
		switch p.peek(n) {
		case tLbrace:
			return n
		case tSemi, tRbrace, tClass, tInterface, tEnum, tEOF:
			return 0
		}
	}
	return 0
}

// enumConstants: [EnumConstant {, EnumConstant}] [,] [;]
func (p *parser) enumConstants() {
	if p.kind == tComma && (p.peek(1) == tSemi || p.peek(1) == tRbrace) {
		p.next()
	}
	for p.kind != tRbrace && p.kind != tEOF && !p.accept(tSemi) {
		if !p.atEnumConstant() {
			p.unexpected("enum.constant.expected", "an enum constant, or ';' before the other members")
			if !p.accept(tComma) {
				return
			}
			continue
		}
		p.nodeStack.push(p.enumConstant())
		if !p.accept(tComma) && p.kind != tSemi && p.kind != tRbrace {
			p.missing("expected3", "',', '}' or ';'")
		}
	}
}

func (p *parser) atEnumConstant() bool {
	i := p.scanAnnotations(p.index)
	if p.at(i).kind != tIdent {
		return false
	}
	switch p.at(i + 1).kind {
	case tLparen, tLbrace, tComma, tSemi, tRbrace, tEOF:
		return true
	case tIdent: // two constants without a comma, or a member
		after := p.at(i + 2).kind
		return after == tComma || after == tRbrace || p.startsLine(i+1)
	}
	return p.startsLine(i+1) || p.at(i+1).kind.isKeyword()
}

// enumConstant: {Annotation} Identifier [( [ArgumentList] )] [ClassBody]
func (p *parser) enumConstant() *EnumConstant {
	e, start := new(EnumConstant), p.pos()
	e.Modifiers = p.docComment()
	e.Annotated = p.withAnnotations(p.annotationList())
	e.Name = p.name()
	if p.kind == tLparen {
		e.Args = p.arguments()
	}
	if p.kind == tLbrace {
		e.Body = p.anonymousBody()
	}
	e.Base = p.base(start)
	return e
}

// member: ClassBodyDeclaration | InterfaceMemberDeclaration, after the modifiers. It returns nil for a wreck.
func (p *parser) member(c *ClassDecl, start source.Pos, mods Modifiers, deferred bool) Member {
	switch {
	case p.atClass():
		if nested := p.classDeclaration(start, mods, deferred); nested.Name.Name != 0 {
			return nested
		}
		return nil
	case p.kind == tLbrace && mods.Flags&^Static == 0 && mods.Annotations == nil:
		return p.initializer(c, start, mods.Flags == Static, deferred)
	case p.atStatementKeyword():
		p.fail(p.tok().span(), "statement.not.expected", "a statement must be inside a method or an initializer")
		p.blockStatement()
		return nil
	}
	typeParams := p.typeParameters()
	if typeParams != nil && p.kind == tAt {
		mods.Annotated = p.withAnnotations(slices.Concat(mods.Annotations, p.annotationList()))
	}
	if p.kind == tIdent && (p.peek(1) == tLparen || p.peek(1) == tLbrace || p.peek(1) == tThrows) {
		return p.constructor(c, start, mods, typeParams, deferred)
	}
	if c.Kind == EnumForm && p.kind == tIdent && p.pos() == start && (p.peek(1) == tComma || p.peek(1) == tSemi || p.peek(1) == tRbrace) {
		p.fail(p.tok().span(), "enum.constant.not.expected", "enum constants come first, before the ';'")
		return nil
	}
	var t Expr
	isVoid := p.kind == tVoid
	if isVoid {
		t = p.primitiveType()
	} else {
		t = p.typ()
	}
	name := p.name()
	switch {
	case name.Name == 0 && name.Start == name.End:
		return nil
	case p.kind == tLparen:
		return p.method(c, start, p.newMethod(mods, typeParams, t, name), deferred)
	case isVoid || typeParams != nil:
		p.unexpected("expected", "'('")
		return nil
	}
	return p.fields(c, start, mods, t, name)
}

func (p *parser) atStatementKeyword() bool {
	switch p.kind {
	case tIf, tFor, tWhile, tDo, tTry, tSwitch, tReturn, tThrow, tBreak, tContinue, tAssert:
		return true
	}
	return false
}

func (c *ClassDecl) isInterface() bool { return c.Kind == InterfaceForm || c.Kind == AnnotationForm }

func (p *parser) initializer(c *ClassDecl, start source.Pos, static, deferred bool) Member {
	if c.isInterface() {
		p.report(p.tok().span(), "initializer.not.allowed", "an interface cannot have an initializer")
	} else if c.Kind == RecordForm && !static {
		p.report(p.tok().span(), "instance.initializer.not.allowed.in.records", "a record cannot have an instance initializer")
	}
	body := p.memberBody(deferred)
	return &Initializer{p.base(start), static, body}
}

func (p *parser) fields(c *ClassDecl, start source.Pos, mods Modifiers, t Expr, name Ident) Member {
	mark := len(p.varStack)
	for p.varStack.push(p.declarator(start, mods, t, name, c.isInterface())); p.accept(tComma); {
		p.varStack.push(p.declarator(start, mods, t, p.name(), c.isInterface()))
	}
	p.semicolon()
	decls := p.declarations.one(p.arena)
	decls.Base, decls.Vars = p.base(start), p.popVars(mark)
	if c.Kind == RecordForm && mods.Flags&Static == 0 {
		p.report(name.Span(), "record.cannot.declare.instance.fields", "a record's fields must be static; declare a component in its header")
		p.looseDamage++
		return nil
	}
	return decls
}

func (p *parser) newMethod(mods Modifiers, typeParams []*TypeParam, result Expr, name Ident) *MethodDecl {
	m := p.methods.one(p.arena)
	m.Modifiers, m.Result, m.Name, m.RareParts = mods, result, name, noRareParts
	if typeParams != nil {
		m.rare().TypeParams = typeParams
	}
	return m
}

// constructor: ConstructorDeclaration | CompactConstructorDeclaration, from the name (JLS 8.8, 8.10.4.2)
func (p *parser) constructor(c *ClassDecl, start source.Pos, mods Modifiers, typeParams []*TypeParam, deferred bool) Member {
	m := p.newMethod(mods, typeParams, nil, p.name())
	m.Compact = p.kind != tLparen
	switch {
	case m.Compact && c.Kind != RecordForm:
		p.missing("expected", "a name or '('")
		return nil
	case c.isInterface():
		p.missing("expected", "a name: an interface has no constructors, and a method needs a result type")
	case m.Name.Name == c.Name.Name:
		if m.Compact && p.kind == tThrows {
			p.report(p.tok().span(), "invalid.canonical.constructor.in.record", "a compact constructor cannot have 'throws'")
		}
		return p.method(c, start, m, deferred)
	case c.Kind == EnumForm && p.at(p.scanParens(p.index)).kind == tComma:
		p.fail(m.Name.Span(), "enum.constant.not.expected", "enum constants come first, before the ';'")
		return nil
	default:
		p.fail(m.Name.Span(), "invalid.meth.decl.ret.type.req", "a method needs a result type, and a constructor the name of its class")
	}
	m.Result = &BadExpr{Base: p.baseAt(m.Name.Start, m.Name.Start)}
	if p.method(c, start, m, deferred); m.Body == nil || m.Compact {
		return nil // most likely a call
	}
	return m
}

// method parses what follows the name of a method or constructor (JLS 8.4, 9.4, 9.6.1).
func (p *parser) method(c *ClassDecl, start source.Pos, m *MethodDecl, deferred bool) Member {
	if c.isInterface() && m.Flags&Private != 0 {
		p.require(privateInterfaceMethods, m.Name.Span())
	}
	if !m.Compact {
		var receiver *Receiver
		if receiver, m.Params = p.formalParameters(false); receiver != nil {
			m.rare().Receiver = receiver
		}
	}
	if t, ok := m.Result.(*PrimitiveType); m.Result != nil && (!ok || t.Kind != Void) {
		m.Result = p.dims(m.Result.Span().Start, m.Result)
		p.strayAnnotation("'{' or ';'")
	}
	if p.accept(tThrows) {
		m.Throws = p.commaList((*parser).thrownType)
	}
	if p.accept(tDefault) {
		m.rare().Default = p.elementValue()
		p.semicolon()
	} else if p.kind == tLbrace {
		m.Body = p.memberBody(deferred)
	} else if !p.accept(tSemi) {
		p.missing("expected2", "'{' or ';'")
		m.Body = p.brokenBody(c, m)
	}
	m.Base = p.base(start)
	return m
}

// brokenBody looks for the body of a method whose header is broken. Failing that, it gives the method a damaged
// body if it needs one.
func (p *parser) brokenBody(c *ClassDecl, m *MethodDecl) *Block {
	for p.kind != tLbrace && p.kind != tSemi && p.kind != tRbrace && p.kind != tEOF && !p.startsLine(p.index) {
		p.next()
	}
	switch {
	case p.kind == tLbrace:
		return p.block()
	case m.Flags&(Abstract|Native) != 0, c.isInterface() && m.Flags&(Default|Static|Private) == 0:
		return nil
	}
	return &Block{Base: p.base(p.prevEnd), Damaged: true}
}

// thrownType parses a name with annotations: an exception class cannot be generic or an array.
func (p *parser) thrownType() Expr {
	start := p.pos()
	annotations := p.annotationList()
	t := p.annotated(start, annotations, p.ident())
	for depth := 0; p.kind == tDot && depth < source.MaxNesting; depth++ {
		dot := p.next()
		annotations = p.annotationList()
		t = p.annotated(start, annotations, p.selection(start, t, dot))
	}
	return t
}
