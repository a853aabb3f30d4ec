package syntax

import "github.com/ambit/ambit/source"

// openBrace and closeBrace count a brace that a repair put in as damage.
func (p *parser) openBrace() bool {
	if p.kind != tLbrace {
		p.missingToken(tLbrace)
		return false
	}
	p.brace()
	return true
}

func (p *parser) closeBrace() {
	if p.kind != tRbrace {
		p.missingToken(tRbrace)
		return
	}
	p.brace()
}

func (p *parser) brace() {
	if p.tok().value == repairedBrace {
		p.damaged()
	}
	p.quiet = p.quiet && p.onErrorLine()
	p.next()
}

// semicolon expects ";". One that is only missing from the end of a line needs no recovery.
func (p *parser) semicolon() {
	if p.accept(tSemi) {
		return
	}
	wasQuiet := p.quiet
	p.missingToken(tSemi)
	if !wasQuiet && p.startsLine(p.index) && (startsStatement(p.kind) || startsMember(p.kind)) {
		p.quiet, p.doubtfulEnd = false, source.Pos(lineEnd(p.src.Text, int(p.pos())))
	}
}

// block: { {BlockStatement} } (JLS 14.2)
func (p *parser) block() *Block {
	b, start, damage, loose := p.blocks.one(p.arena), p.pos(), p.damage, p.looseDamage
	if p.openBrace() {
		b.Stmts = p.blockStatements(false)
		p.closeBrace()
		if p.kind != tEOF {
			p.looseDamage = loose
		}
	}
	b.Base, b.Damaged = p.base(start), p.damage != damage
	return b
}

// memberBody parses the block of a method or initializer, or in an outline skips it.
func (p *parser) memberBody(deferred bool) *Block {
	if !deferred || p.index != len(p.tokens)-1 {
		return p.block()
	}
	end, closed := blockEnd(p.text, p.offset-1)
	if !closed {
		p.damaged()
	}
	b, brace := p.blocks.one(p.arena), p.tok()
	p.offset, brace.kind, brace.end = end, tRbrace, p.input.toRaw(source.Pos(end))
	b.Base, b.Deferred = p.base(p.next()), true
	return b
}

// wholeBlock parses a body that an outline skipped. Its braces match, even if recovery pairs them otherwise.
func (p *parser) wholeBlock(extent source.Span) *Block {
	b := p.block()
	for p.kind != tEOF {
		p.damaged()
		b.Stmts = append(b.Stmts, p.blockStatements(false)...)
		p.next()
	}
	b.End, b.Damaged = extent.End, p.damage > 0
	return b
}

// blockStatements parses up to "}" or, in a switch, the next label.
func (p *parser) blockStatements(inSwitch bool) []Stmt {
	mark, damageBefore := len(p.stmtStack), p.damage
	for p.kind != tRbrace && p.kind != tEOF && (!inSwitch || p.kind != tCase && p.kind != tDefault) {
		if (p.kind == tElse || p.kind == tCatch || p.kind == tFinally) && p.damage != damageBefore {
			p.quiet = true // its statement was lost to the earlier error
		}
		first, start, wasQuiet, damage := p.index, p.pos(), p.quiet, p.looseDamage
		s := p.blockStatement()
		if _, isBlock := s.(*Block); !isBlock && wasQuiet && p.looseDamage != damage {
			s = &BadStmt{Base: p.base(start)} // most likely the rest of the statement before
		}
		p.stmtStack.push(s)
		if p.quiet || p.index == first {
			p.resume(first, startsStatement)
		}
	}
	return p.popStmts(mark)
}

// blockStatement: LocalClassOrInterfaceDeclaration | LocalVariableDeclarationStatement | Statement
func (p *parser) blockStatement() Stmt {
	switch p.kind {
	case tIdent:
		switch p.tok().name() {
		case nameYield:
			if p.atYield() {
				return p.yieldStatement()
			}
		case nameRecord, nameSealed, nameNon:
			if flag, _ := p.contextualModifier(); flag != 0 || p.atRecord() {
				return p.localDeclaration()
			}
		}
	case tFinal, tAt, tAbstract, tStrictfp, tClass, tInterface, tEnum:
		return p.localDeclaration()
	case tPublic, tProtected, tPrivate, tStatic, tNative, tTransient, tVolatile:
		p.fail(p.tok().span(), "illegal.start.of.expr", "'"+spellings[p.kind]+"' is not allowed in a block")
		return p.localDeclaration()
	case tVoid:
		if p.peek(1) == tIdent {
			p.fail(p.tok().span(), "illegal.start.of.expr", "a method cannot be declared in a block, and a variable cannot be 'void'")
			return p.localDeclaration()
		}
	}
	if p.atLocalVariable() {
		return p.localDeclaration()
	}
	p.enter()
	s := p.plainStatement()
	p.leave()
	return s
}

func (p *parser) localDeclaration() Stmt {
	first := p.tok().span()
	mods := p.modifiers()
	if p.quiet {
		mods.Flags &= Final | Abstract
	}
	if p.atClass() {
		if mods.Flags&(Sealed|NonSealed) != 0 {
			p.report(first, "sealed.or.non.sealed.local.classes.not.allowed", "a local class cannot be 'sealed' or 'non-sealed'")
			mods.Flags &^= Sealed | NonSealed
		}
		if p.kind == tEnum && !p.Has(records) {
			p.report(p.tok().span(), "local.enum", "local enums need release 16 or later")
		}
		return p.classDeclaration(first.Start, mods, false)
	}
	if p.kind == tVoid || p.kind == tLt || p.kind == tLbrace || p.atMethodHeader() {
		return p.strayMember(first.Start)
	}
	decls := p.localVariables(first.Start, mods)
	p.semicolon()
	decls.Base = p.base(first.Start)
	return decls
}

// strayMember skips a method or initializer that stands in a block.
func (p *parser) strayMember(start source.Pos) Stmt {
	if p.atMethodHeader() {
		end := max(p.scanType(p.index), p.index+1)
		// This may be a declaration that lacks its "=", or an unfinished statement before a call.
		if after := p.at(p.scanParens(end + 1)).kind; after != tLbrace && after != tThrows && p.kind != tVoid {
			name := p.at(end).span()
			p.fail(source.Span{Start: name.End, End: name.End}, "expected", "expected ';' or '=', found '('")
			t := p.typ()
			return &BadStmt{p.base(start), []Expr{t}}
		}
		p.fail(p.at(end).span(), "expected", "a method cannot be declared in a block")
	}
	p.unexpected("illegal.start.of.type", "a type")
	for p.kind != tLbrace && p.kind != tSemi && p.kind != tRbrace && p.kind != tEOF {
		p.next()
	}
	if p.kind != tRbrace {
		p.skipBraces()
	}
	return &BadStmt{Base: p.base(start)}
}

// atYield tells a yield statement from the use of a variable or method called "yield" (JLS 14.21).
func (p *parser) atYield() bool {
	if !p.Has(switchExpressions) {
		return false
	}
	switch p.peek(1) {
	case tAssign, tOpAssign, tDot, tLbrack, tColon, tColons, tArrow:
		return false
	case tInc, tDec:
		return p.peek(2) != tSemi
	case tLparen:
		return !p.atArgumentList(p.index + 1)
	}
	return true
}

// atArgumentList reports whether the "(" at index open can only start the arguments of a call.
func (p *parser) atArgumentList(open int) bool {
	end := p.scanParens(open)
	if p.at(end).kind == tArrow || p.at(end-1).kind != tRparen {
		return false
	}
	for i := open + 1; i < end; i++ {
		switch p.at(i).kind {
		case tComma:
			return true
		case tLbrace:
			return false
		case tLparen:
			i = p.scanParens(i) - 1
		case tLt:
			i = max(i, p.scanTypeArguments(i, 0)-1)
		}
	}
	return end == open+2
}
