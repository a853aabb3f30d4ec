package syntax

import "github.com/ambit/ambit/source"

// statement: Statement (JLS 14.5), as the body of another.
func (p *parser) statement() Stmt {
	start := p.pos()
	if p.kind == tRbrace || p.kind == tEOF {
		p.unexpected("illegal.start.of.stmt", "a statement")
		return &BadStmt{Base: p.base(start)}
	}
	s := p.blockStatement()
	switch s := s.(type) {
	case *VarDecls:
		p.misplacedDeclaration(s.Vars[0].Name.Span(), "variable.not.allowed", "a variable")
	case *ClassDecl:
		p.misplacedDeclaration(source.Span{Start: s.Keyword, End: s.Name.End}, "class.not.allowed", "a class")
	default:
		return s
	}
	return &Block{Base: p.base(start), Damaged: true, Stmts: []Stmt{s}}
}

func (p *parser) misplacedDeclaration(at source.Span, code, what string) {
	if p.damage++; !p.quiet {
		p.report(at, code, what+" can only be declared directly in a block; add braces")
	}
}

// plainStatement parses a statement that is not a declaration.
func (p *parser) plainStatement() Stmt {
	start := p.pos()
	switch p.kind {
	case tIdent:
		if p.peek(1) == tColon {
			s := &Labeled{Label: p.name()}
			p.next()
			s.Body = p.statement()
			s.Base = p.base(start)
			return s
		}
	case tLbrace:
		return p.block()
	case tSemi:
		return &Empty{p.base(p.next())}
	case tIf:
		return p.ifStatement()
	case tFor:
		return p.forStatement()
	case tWhile:
		p.next()
		s := &While{Cond: p.paren(), Body: p.statement()}
		s.Base = p.base(start)
		return s
	case tDo:
		return p.doStatement()
	case tSwitch:
		return p.switchConstruct(false)
	case tTry:
		return p.tryStatement()
	case tSynchronized:
		p.next()
		s := &SynchronizedStmt{Lock: p.paren(), Body: p.block()}
		s.Base = p.base(start)
		return s
	case tReturn, tThrow, tBreak, tContinue:
		return p.jumpStatement()
	case tAssert:
		return p.assertStatement()
	case tElse, tCatch, tFinally, tCase, tDefault:
		return p.orphanedClause()
	}
	s := p.expressionStatement()
	p.semicolon()
	if s, ok := s.(*ExprStmt); ok {
		s.End = p.prevEnd
	}
	return s
}

// expressionStatement: StatementExpression (JLS 14.8)
func (p *parser) expressionStatement() Stmt {
	start := p.pos()
	x := p.expr()
	if !isStatementExpression(x) {
		at := x.Span()
		at.Start = Anchor(x)
		p.fail(at, "not.stmt", "this is not a statement: only an assignment, '++', '--', a call or 'new' can stand alone")
		return &BadStmt{p.base(start), []Expr{x}}
	}
	s := p.exprStmts.one(p.arena)
	s.Base, s.X = p.base(start), x
	return s
}

func isStatementExpression(x Expr) bool {
	switch x := x.(type) {
	case *Call, *Assign, *New, *ConstructorCall, *BadExpr:
		return true
	case *Unary:
		return x.Op == Inc || x.Op == Dec
	}
	return false
}

// ifStatement parses a chain of "else if" in a loop, since generated code has long ones.
func (p *parser) ifStatement() Stmt {
	first, depth := p.ifs.one(p.arena), p.depth
	last := first
	for {
		last.Base = p.base(p.next())
		last.Cond = p.paren()
		last.Then = p.statement()
		if !p.accept(tElse) {
			break
		}
		if p.deepen(1); p.kind != tIf {
			last.Else = p.statement()
			break
		}
		next := p.ifs.one(p.arena)
		last.Else, last = next, next
	}
	for s := first; s != last; s = s.Else.(*If) {
		s.End = p.prevEnd
	}
	last.End, p.depth = p.prevEnd, depth
	return first
}

func (p *parser) doStatement() Stmt {
	start := p.next()
	s := &Do{Body: p.statement()}
	if p.expect(tWhile) {
		s.Cond = p.paren()
		p.semicolon()
	} else {
		s.Cond = &Paren{p.base(p.prevEnd), p.badExpr(p.prevEnd)}
	}
	s.Base = p.base(start)
	return s
}

// forStatement: BasicForStatement | EnhancedForStatement (JLS 14.14)
func (p *parser) forStatement() Stmt {
	start := p.next()
	p.expect(tLparen)
	var init []Stmt
	switch first := p.tok().span(); {
	case p.kind == tFinal || p.kind == tAt || p.atLocalVariable():
		decls := p.localVariables(first.Start, p.variableModifiers())
		if v := decls.Vars[0]; len(decls.Vars) == 1 && v.Init == nil && p.accept(tColon) {
			s := p.forEaches.with(p.arena, ForEach{Var: v, X: p.expr()})
			p.closeParen("expected", "')'")
			s.Body = p.statement()
			s.Base = p.base(start)
			return s
		}
		decls.Base = p.base(first.Start)
		p.stmtStack.push(decls)
		init = p.popStmts(len(p.stmtStack) - 1)
	case p.kind == tIdent && p.peek(1) == tColon:
		p.fail(first, "bad.initializer", "the loop variable needs a type, or 'var'")
	case p.kind != tSemi:
		init = listOf(p, &p.stmtStack, &p.stmtLists, tComma, (*parser).expressionStatement)
	}
	s := p.fors.with(p.arena, For{Init: init})
	if p.forSemicolon() && p.kind != tSemi {
		s.Cond = p.expr()
	}
	if p.forSemicolon() && p.kind != tRparen {
		s.Update = listOf(p, &p.stmtStack, &p.stmtLists, tComma, (*parser).expressionStatement)
	}
	p.closeParen("expected", "')'")
	s.Body = p.statement()
	s.Base = p.base(start)
	return s
}

// forSemicolon expects a ";" in a for statement's header, and reports whether the header goes on.
func (p *parser) forSemicolon() bool {
	return p.expect(tSemi) || p.accept(tComma) || p.kind == tIdent
}

// jumpStatement parses return, throw, break and continue.
func (p *parser) jumpStatement() Stmt {
	kind := p.kind
	start := p.next()
	switch kind {
	case tReturn:
		s := p.returns.one(p.arena)
		if p.kind != tSemi {
			s.X = p.expr()
		}
		p.semicolon()
		s.Base = p.base(start)
		return s
	case tThrow:
		s := p.throws.one(p.arena)
		s.X = p.expr()
		p.semicolon()
		s.Base = p.base(start)
		return s
	}
	var label *Ident
	if p.kind == tIdent {
		label = p.ident()
	}
	p.semicolon()
	if kind == tBreak {
		return &Break{p.base(start), label}
	}
	return &Continue{p.base(start), label}
}

func (p *parser) yieldStatement() Stmt {
	start := p.next()
	value := p.expr()
	p.semicolon()
	return &Yield{Base: p.base(start), X: value}
}

func (p *parser) assertStatement() Stmt {
	start := p.next()
	s := &Assert{Cond: p.expr()}
	if p.accept(tColon) {
		s.Message = p.expr()
	}
	p.semicolon()
	s.Base = p.base(start)
	return s
}

// tryStatement: try [ResourceSpecification] Block {CatchClause} [finally Block] (JLS 14.20)
func (p *parser) tryStatement() Stmt {
	s, keyword := p.tries.one(p.arena), p.tok().span()
	p.next()
	if p.accept(tLparen) {
		mark := len(p.nodeStack)
		for more := true; more; more = p.accept(tSemi) && p.kind != tRparen {
			p.nodeStack.push(p.resource())
		}
		s.Resources = p.popNodes(mark)
		p.closeParen("expected", "')'")
	}
	s.Body = p.block()
	for p.kind == tCatch {
		s.Catches = append(s.Catches, p.catchClause())
	}
	if p.accept(tFinally) {
		s.Finally = p.block()
	} else if s.Catches == nil && s.Resources == nil {
		p.fail(keyword, "try.without.catch.finally.or.resource.decls", "'try' needs a 'catch', a 'finally' or resources")
	}
	s.Base = p.base(keyword.Start)
	return s
}

// resource: LocalVariableDeclaration | VariableAccess
func (p *parser) resource() Node {
	start := p.pos()
	if p.kind == tFinal || p.kind == tAt || p.atLocalVariable() {
		mods := p.variableModifiers()
		t := p.typeOrVar()
		v := p.declarator(start, mods, t, p.localName(), true)
		p.checkVarArray(v, t.Span())
		return v
	}
	x := p.expr()
	switch x.(type) {
	case *Ident, *Select, *This:
		p.require(resourceVariables, x.Span())
	case *BadExpr:
	default:
		p.report(source.Span{Start: Anchor(x), End: p.prevEnd}, "try.with.resources.expr.needs.var", "a resource must be a declaration or the name of a variable")
		return p.badExpr(start, x)
	}
	return x
}

// catchClause: catch ( {VariableModifier} CatchType VariableDeclaratorId ) Block
func (p *parser) catchClause() *Catch {
	start := p.next()
	p.expect(tLparen)
	v, paramStart := p.vars.one(p.arena), p.pos()
	v.Modifiers = p.variableModifiers()
	typeStart := p.pos()
	if alternatives := p.separated(tOr, (*parser).typ); len(alternatives) == 1 {
		v.Type = alternatives[0]
	} else {
		v.Type = &UnionType{p.base(typeStart), alternatives}
	}
	p.parameterName(paramStart, v, p.localName())
	p.closeParen("expected", "')'")
	body := p.block()
	return &Catch{p.base(start), v, body}
}

// orphanedClause parses a clause without the statement that it belongs to. It keeps the code inside.
func (p *parser) orphanedClause() Stmt {
	kind, keyword := p.kind, p.tok().span()
	var body Stmt
	switch kind {
	case tElse:
		p.fail(keyword, "else.without.if", "this 'else' follows no 'if'")
		p.next()
		body = p.statement()
	case tCatch:
		p.fail(keyword, "catch.without.try", "this 'catch' follows no 'try'")
		clause := p.catchClause()
		body = &Block{Base: p.base(keyword.Start), Damaged: true, Stmts: []Stmt{
			&VarDecls{p.baseAt(clause.Param.Start, clause.Param.End), []*VarDecl{clause.Param}}, clause.Body}}
		if _, isUnion := clause.Param.Type.(*UnionType); isUnion {
			clause.Param.Type = &BadExpr{Base: p.baseAt(clause.Param.Start, clause.Param.Start)}
		}
	case tFinally:
		p.fail(keyword, "finally.without.try", "this 'finally' follows no 'try'")
		p.next()
		body = p.block()
	default:
		p.fail(keyword, "orphaned", "this '"+spellings[kind]+"' is not directly in a switch")
		for p.next(); p.kind != tRbrace && p.kind != tEOF && !p.accept(tColon) && !p.accept(tArrow) && !p.accept(tSemi); {
			p.skipBraces()
		}
		return &BadStmt{Base: p.base(keyword.Start)}
	}
	return body
}
