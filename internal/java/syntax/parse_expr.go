package syntax

import "github.com/ambit/ambit/source"

// expr: Expression (JLS 15.2), in a place that is delimited, so that "->" cannot end a case label.
func (p *parser) expr() Expr {
	if !p.noLambda {
		return p.assignment()
	}
	p.noLambda = false
	x := p.assignment()
	p.noLambda = true
	return x
}

// assignment: ConditionalExpression [AssignmentOperator Expression]
func (p *parser) assignment() Expr {
	start := p.pos()
	x := p.conditional()
	op, length := NoOp, 1
	switch p.kind {
	case tAssign:
	case tOpAssign:
		op = Operator(p.tok().value)
	case tGt: // any other operator that starts so has been parsed
		op, length, _ = p.greaterOperator()
	default:
		return x
	}
	a := p.assigns.one(p.arena)
	a.Op, a.OpPos, a.X = op, p.pos(), x
	p.skip(length)
	p.enter()
	a.Y = p.assignment()
	p.leave()
	a.Base = p.base(start)
	return a
}

// greaterOperator joins the current ">" with the ">" and "=" that touch it.
func (p *parser) greaterOperator() (op Operator, length int, assigns bool) {
	for length = 1; length < 3 && p.peek(length) == tGt && p.touchesNext(p.index+length-1); {
		length++
	}
	op = [...]Operator{1: Gt, 2: Shr, 3: Ushr}[length]
	switch {
	case p.peek(length) != tAssign || !p.touchesNext(p.index+length-1):
		return op, length, false
	case op == Gt:
		return Ge, 2, false
	}
	return op, length + 1, true
}

// conditional: ConditionalOrExpression [? Expression : ConditionalExpression]
func (p *parser) conditional() Expr {
	start := p.pos()
	x := p.unary()
	if precedences[p.kind] != 0 {
		x = p.binary(start, x, 1)
	}
	if p.kind != tQuestion {
		return x
	}
	c := p.conditionals.with(p.arena, Conditional{Cond: x, Question: p.next()})
	p.enter()
	c.Then = p.expr()
	if p.expect(tColon) {
		c.Else = p.conditional()
	} else {
		c.Else = p.badExpr(p.prevEnd)
	}
	p.leave()
	c.Base = p.base(start)
	return c
}

var precedences = [256]uint8{
	tOrOr: 1, tAndAnd: 2, tOr: 3, tXor: 4, tAnd: 5, tEq: 6, tNe: 6, tLt: 7, tGt: 7, tLe: 7, tGe: 7, tInstanceof: 7,
	tShl: 8, tShr: 8, tUshr: 8, tAdd: 9, tSub: 9, tMul: 10, tDiv: 10, tRem: 10,
}

// binary parses the operators after x that bind at least as tightly as minimum.
func (p *parser) binary(start source.Pos, x Expr, minimum uint8) Expr {
	depth := p.depth
	if first, ok := x.(*Literal); ok && p.joinsStrings && first.Kind == StringLit && minimum <= precedences[tAdd] {
		p.joinStrings(first)
	}
	for {
		kind, length := p.kind, 1
		if kind == tGt {
			op, n, assigns := p.greaterOperator()
			if assigns {
				break
			}
			kind, length = op.token(), n
		}
		precedence := precedences[kind]
		if precedence < minimum {
			break
		}
		if kind == tInstanceof {
			x = p.instanceOf(start, x)
		} else {
			b := p.binaries.one(p.arena)
			b.Op, b.OpPos, b.X = kind.operator(), p.pos(), x
			p.skip(length)
			right := p.pos()
			if b.Y = p.unary(); precedences[p.kind] > precedence || p.kind == tGt {
				b.Y = p.binary(right, b.Y, precedence+1)
			}
			b.Base, x = p.base(start), b
		}
		p.deepen(1)
	}
	p.depth = depth
	return x
}

// unary: UnaryExpression (JLS 15.15), a cast or a lambda.
func (p *parser) unary() Expr {
	var x Expr
	start := p.pos()
	p.enter()
	switch p.kind {
	case tAdd, tSub, tNot, tComplement, tInc, tDec:
		u := p.unaries.one(p.arena)
		u.Op = p.kind.operator()
		u.OpPos = p.next()
		if u.Op == Sub {
			p.tok().needsMinus = false
		}
		u.X = p.unary()
		u.Base, x = p.base(start), u
	case tLparen:
		switch p.classifyParen() {
		case parenCast:
			x = p.cast()
		case parenLambda:
			x = p.lambda()
		default:
			x = p.suffixes(start, p.paren())
		}
	case tSwitch:
		x = p.switchConstruct(true)
	case tIdent:
		if p.peek(1) == tArrow && !p.noLambda {
			x = p.lambda()
			break
		}
		fallthrough
	default:
		if x = p.primary(); startsSuffix[p.kind] {
			x = p.suffixes(start, x)
		}
	}
	p.leave()
	return x
}

// paren: ( Expression )
func (p *parser) paren() *Paren {
	x := p.parens.one(p.arena)
	start := p.pos()
	p.expect(tLparen)
	x.X = p.expr()
	p.closeParen("expected", "')'")
	x.Base = p.base(start)
	return x
}

// cast: ( Type {& Type} ) UnaryExpression
func (p *parser) cast() Expr {
	c := p.casts.one(p.arena)
	start := p.next()
	typeStart := p.pos()
	if c.Type = p.typ(); p.accept(tAnd) {
		bounds := append([]Expr{c.Type}, p.separated(tAnd, (*parser).typ)...)
		c.Type = &IntersectionType{p.base(typeStart), bounds}
	}
	p.expect(tRparen)
	c.X = p.unary()
	c.Base = p.base(start)
	return c
}

// lambda: LambdaParameters -> LambdaBody
func (p *parser) lambda() Expr {
	l, start, mark := new(Lambda), p.pos(), len(p.varStack)
	if p.accept(tLparen) {
		for more := p.kind != tRparen; more; more = p.accept(tComma) {
			p.varStack.push(p.lambdaParameter())
		}
		p.closeParen("expected3", "',', ')' or '['")
	} else {
		p.varStack.push(p.lambdaParameterName())
	}
	l.Params = p.popVars(mark)
	params := source.Span{Start: start, End: p.prevEnd}
	if l.Arrow = p.pos(); !p.expect(tArrow) {
		return p.badExpr(start)
	}
	p.checkVarargs(l.Params)
	p.checkLambdaForms(params, l.Params)
	if p.kind == tLbrace {
		l.Body = p.block()
	} else {
		l.Body = p.expr()
	}
	l.Base = p.base(start)
	return l
}

func (p *parser) lambdaParameter() *VarDecl {
	if p.kind == tIdent && (p.peek(1) == tComma || p.peek(1) == tRparen) {
		return p.lambdaParameterName()
	}
	start := p.pos()
	v := p.parameterType(p.variableModifiers(), (*parser).typeOrVar)
	p.parameterName(start, v, p.localName())
	if _, isVar := v.Type.(*VarType); isVar {
		p.require(varLambdaParameters, v.Name.Span())
	}
	p.checkVarArray(v, v.Name.Span())
	return v
}

func (p *parser) lambdaParameterName() *VarDecl {
	v := p.vars.one(p.arena)
	v.Modifiers, v.Name = noModifiers, p.localName()
	v.Base = p.base(v.Name.Start)
	return v
}

// checkLambdaForms requires all parameters to have a type, or all "var", or all neither (JLS 15.27.1). If they
// differ it drops the types, so that what follows sees a lambda of one form.
func (p *parser) checkLambdaForms(at source.Span, params []*VarDecl) {
	for i := 1; i < len(params); i++ {
		_, firstIsVar := params[0].Type.(*VarType)
		_, isVar := params[i].Type.(*VarType)
		if isVar != firstIsVar || (params[i].Type == nil) != (params[0].Type == nil) {
			p.report(at, "invalid.lambda.parameter.declaration", "a lambda's parameters must all have a type, or all have 'var', or all have neither")
			for _, v := range params {
				v.Type, v.Varargs = nil, false
			}
			return
		}
	}
}

// variableInitializer: Expression | ArrayInitializer
func (p *parser) variableInitializer() Expr {
	if p.kind == tLbrace {
		return p.arrayInit((*parser).variableInitializer)
	}
	return p.expr()
}

// arrayInit: { [Element {, Element}] [,] }
func (p *parser) arrayInit(element func(*parser) Expr) *ArrayInit {
	start, mark := p.next(), len(p.exprStack)
	p.enter()
	if !p.accept(tComma) {
		for more := true; more && p.kind != tRbrace; more = p.accept(tComma) {
			p.exprStack.push(element(p))
		}
	}
	p.leave()
	if !p.expect(tRbrace) {
		for p.kind != tSemi && p.kind != tEOF && !p.accept(tRbrace) {
			p.skipBraces()
		}
	}
	return &ArrayInit{p.base(start), p.popExprs(mark)}
}
