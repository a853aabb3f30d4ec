package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// switchConstruct: switch ( Expression ) SwitchBlock (JLS 14.11, 15.28)
func (p *parser) switchConstruct(isExpr bool) *Switch {
	if isExpr {
		p.require(switchExpressions, p.tok().span())
	}
	s, start := &Switch{IsExpr: isExpr}, p.next()
	s.Selector = p.paren()
	if p.openBrace() {
		for p.kind != tRbrace && p.kind != tEOF {
			if p.kind == tCase || p.kind == tDefault {
				s.Cases = append(s.Cases, p.switchCase(isExpr))
				continue
			}
			p.unexpected("expected3", "'case', 'default' or '}'")
			p.blockStatements(true)
		}
		p.closeBrace()
	}
	s.Base = p.base(start)
	return s
}

// switchCase: SwitchLabel (: {BlockStatement} | -> RuleBody)
func (p *parser) switchCase(inExpr bool) *Case {
	c, start, mark := p.cases.one(p.arena), p.pos(), len(p.nodeStack)
	outer := p.noLambda
	p.noLambda = true
	if p.kind == tDefault {
		p.nodeStack.push(&DefaultLabel{p.base(p.next())})
	} else {
		p.next()
		for p.nodeStack.push(p.caseLabel(nil)); p.accept(tComma); {
			p.require(multipleCaseLabels, p.tok().span())
			p.nodeStack.push(p.caseLabel(p.nodeStack[len(p.nodeStack)-1]))
		}
	}
	c.Labels = p.popNodes(mark)
	if p.isWord(nameWhen) {
		c.Guard = p.guard(c.Labels[len(c.Labels)-1])
	}
	p.noLambda = outer
	if p.kind == tArrow {
		p.require(switchRules, p.tok().span())
		p.next()
		p.stmtStack.push(p.ruleBody(inExpr))
		c.Arrow, c.Body = true, p.popStmts(len(p.stmtStack)-1)
	} else {
		if !p.accept(tColon) {
			p.missing("expected2", "':' or '->'")
		}
		c.Body = p.blockStatements(true)
	}
	c.Base = p.base(start)
	return c
}

func (p *parser) caseLabel(previous Node) Node {
	switch {
	case p.kind == tDefault:
		p.require(SwitchPatterns, p.tok().span())
		if l, ok := previous.(*Literal); !ok || l.Kind != NullLit {
			p.report(p.tok().span(), "default.label.not.allowed", "in a case label, 'default' can only follow 'null'")
		}
		return &DefaultLabel{p.base(p.next())}
	case p.atPattern():
		p.require(SwitchPatterns, p.tok().span())
		return p.pattern(false)
	}
	return p.conditional()
}

func (p *parser) guard(label Node) Expr {
	when := p.tok().span()
	p.next()
	condition := p.assignment()
	switch label.(type) {
	case *TypePattern, *RecordPattern:
		return condition
	}
	p.report(when, "guard.not.allowed", "only a pattern can have a guard")
	return nil
}

// ruleBody: Expression ; | Block | ThrowStatement
func (p *parser) ruleBody(inExpr bool) Stmt {
	start := p.pos()
	if inExpr && p.kind != tLbrace && p.kind != tThrow {
		value := p.expr()
		p.semicolon()
		return &Yield{p.base(start), true, value}
	}
	switch s := p.statement().(type) {
	case *Block, *Throw, *ExprStmt, *BadStmt:
		return s
	default:
		p.report(source.Span{Start: start, End: p.prevEnd}, "switch.case.unexpected.statement", "after '->' comes an expression, a block or 'throw'; put this statement in braces")
		p.damage++
		return &Block{Base: p.base(start), Damaged: true, Stmts: []Stmt{s}}
	}
}

// instanceOf: X instanceof (ReferenceType | Pattern) (JLS 15.20.2)
func (p *parser) instanceOf(start source.Pos, x Expr) Expr {
	test := p.instanceOfs.with(p.arena, InstanceOf{X: x, OpPos: p.next()})
	end := p.scanType(p.index)
	if p.kind == tFinal || end == noMatch && p.kind == tAt || end != noMatch && (p.at(end).kind == tIdent || p.at(end).kind == tLparen) {
		test.Pattern = p.pattern(false)
		if binding, ok := test.Pattern.(*TypePattern); ok {
			p.require(InstanceofPatterns, binding.Var.Name.Span())
		}
	} else {
		test.Type = p.typ()
	}
	test.Base = p.base(start)
	return test
}

// pattern: TypePattern | RecordPattern, or in a record pattern also "_" (JLS 14.30.1)
func (p *parser) pattern(nested bool) Pattern {
	start := p.pos()
	if nested && p.isWord(names.Underscore) && (p.peek(1) == tComma || p.peek(1) == tRparen) {
		p.require(UnnamedVariables, p.tok().span())
		return &AnyPattern{p.base(p.next())}
	}
	mods := p.variableModifiers()
	var t Expr
	if nested && p.peek(1) == tIdent {
		t = p.typeOrVar()
	} else if nested && p.isWord(names.Var) && p.peek(1) == tLbrack {
		// javac overlooks dimensions after "var" here.
		t = &VarType{p.base(p.next())}
		p.dims(start, t)
	} else {
		t = p.typ()
	}
	if p.kind == tLparen {
		return p.recordPattern(start, mods, t)
	}
	v := p.vars.one(p.arena)
	v.Modifiers, v.Type, v.Name = mods, t, p.localName()
	v.Base = p.base(start)
	return &TypePattern{p.base(start), v}
}

func (p *parser) recordPattern(start source.Pos, mods Modifiers, t Expr) Pattern {
	p.require(recordPatterns, p.tok().span())
	if head := (source.Span{Start: min(start, p.prevEnd), End: p.prevEnd}); mods.Annotations != nil || hasTypeAnnotations(t) {
		p.report(head, "record.patterns.annotations.not.allowed", "a record pattern cannot be annotated")
	} else if mods.Flags != 0 {
		p.report(head, "mod.not.allowed.here", "a record pattern cannot be 'final'")
	}
	r := &RecordPattern{Type: t}
	p.next()
	p.enter()
	if p.kind != tRparen {
		r.Components = listOf(p, &p.nodeStack, &p.lists, tComma, func(p *parser) Pattern { return p.pattern(true) })
	}
	p.leave()
	p.closeParen("expected", "')'")
	r.Base = p.base(start)
	return r
}
