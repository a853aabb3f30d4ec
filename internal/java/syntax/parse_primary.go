package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// primary parses the start of a Primary (JLS 15.8), or a name.
func (p *parser) primary() Expr {
	start := p.pos()
	switch {
	case p.kind == tIdent:
		if p.peek(1) == tLparen {
			return p.unqualifiedCall(start, nil)
		}
		return p.ident()
	case p.kind.isLiteral():
		return p.literal()
	case p.kind.isPrimitive():
		if p.peek(1) == tIdent && p.startsLine(p.index) {
			// An unfinished expression, then a declaration.
			p.fail(p.at(p.index+1).span(), "dot.class.expected", "expected an expression, found a declaration")
			return p.badExpr(start)
		}
		return p.afterType(start, p.dims(start, p.primitiveType()))
	}
	switch p.kind {
	case tThis, tSuper:
		return p.thisOrSuper(start, nil, 0, nil)
	case tNew:
		return p.creation(start, nil)
	case tVoid:
		if p.peek(1) == tDot {
			return p.afterType(start, p.primitiveType())
		}
	case tLt:
		typeArgs := p.typeArguments()
		if (p.kind == tThis || p.kind == tSuper) && p.peek(1) == tLparen {
			return p.thisOrSuper(start, nil, 0, typeArgs)
		}
		p.fail(source.Span{Start: start, End: p.prevEnd}, "illegal.start.of.expr", "type arguments need a qualifier before them, such as 'this.'")
		if p.kind == tIdent && p.peek(1) == tLparen {
			return p.unqualifiedCall(start, typeArgs)
		}
		return p.badExpr(start)
	case tAt:
		return p.annotatedPrimary()
	case tError:
		p.damaged()
		return p.badExpr(p.next())
	}
	p.unexpected("illegal.start.of.expr", "an expression")
	return p.badExpr(start)
}

func (p *parser) literal() Expr {
	t := *p.tok()
	p.next()
	if t.needsMinus {
		p.report(t.span(), "int.number.too.large", tooLarge(t.kind))
		return p.badExpr(t.start)
	}
	l := p.literals.one(p.arena)
	l.Base, l.Kind = p.base(t.start), LiteralKind(t.kind-tIntLit)
	if t.kind <= tCharLit {
		l.Bits = p.values[t.value]
	} else if t.kind == tBoolLit && t.name() == nameTrue {
		l.Bits = 1
	} else if t.kind == tStringLit {
		l.quoted = p.input.excerpt(t.span())
	}
	return l
}

// annotatedPrimary parses an expression that starts with a type annotation. Only a method reference may.
func (p *parser) annotatedPrimary() Expr {
	at := p.tok().span()
	if p.scanType(p.index) == noMatch {
		p.unexpected("illegal.start.of.expr", "an expression")
		return p.badExpr(at.Start)
	}
	t := p.typ()
	if p.kind != tColons && p.kind != tDot {
		p.fail(at, "illegal.start.of.expr", "an expression cannot be annotated")
		return p.badExpr(at.Start)
	}
	return p.afterType(at.Start, t)
}

// afterType parses the ".class" or "::" that makes an expression of a type.
func (p *parser) afterType(start source.Pos, t Expr) Expr {
	switch {
	case p.kind == tColons:
		return p.methodRef(start, t)
	case p.kind != tDot:
		p.unexpected("dot.class.expected", "'.class' after a type that is used as a value")
		return p.badExpr(start)
	}
	dot := p.next()
	if !p.expect(tClass) {
		return p.badExpr(start)
	}
	if hasTypeAnnotations(t) {
		p.report(source.Span{Start: dot, End: p.prevEnd}, "no.annotations.on.dot.class", "the type in a class literal cannot be annotated")
	}
	return &ClassLit{p.base(start), t, dot}
}

func hasTypeAnnotations(t Expr) (found bool) {
	Inspect(t, func(n Node) bool {
		_, isAnnotation := n.(*Annotation)
		found = found || isAnnotation
		return !found
	})
	return found
}

var startsSuffix = [256]bool{tDot: true, tLbrack: true, tColons: true, tInc: true, tDec: true, tLt: true, tAt: true}

// suffixes parses the selections, calls, indexes and postfix operators after x.
func (p *parser) suffixes(start source.Pos, x Expr) Expr {
	depth := p.depth
	for startsSuffix[p.kind] {
		longer := p.suffix(start, x)
		if longer == nil {
			break
		}
		x = longer
		if _, isName := x.(*Select); isName {
			p.enter()
		} else {
			p.deepen(1)
		}
	}
	p.depth = depth
	return x
}

// suffix returns nil if the current token does not go on from x after all.
func (p *parser) suffix(start source.Pos, x Expr) Expr {
	switch p.kind {
	case tDot:
		return p.dotSuffix(start, x)
	case tColons:
		return p.methodRef(start, x)
	case tInc, tDec:
		u := p.unaries.one(p.arena)
		u.Op, u.Postfix, u.X = p.kind.operator(), true, x
		u.OpPos = p.next()
		u.Base = p.base(start)
		return u
	case tLt:
		if end := p.scanAfterTypeName(p.index, 0); end != noMatch && p.at(end).kind == tColons && isName(x) {
			return p.afterType(start, p.dims(start, p.classType(start, x, false)))
		}
		return nil
	}
	if (p.kind == tAt || p.peek(1) == tRbrack) && p.atDim() && isName(x) {
		return p.afterType(start, p.dims(start, x))
	}
	if p.kind == tAt {
		p.fail(p.tok().span(), "illegal.start.of.expr", "an annotation cannot follow an expression; a ';' may be missing")
		return nil
	}
	index := p.indexes.one(p.arena)
	index.X, index.Lbrack = x, p.next()
	index.Index = p.expr()
	p.expect(tRbrack)
	index.Base = p.base(start)
	return index
}

// isName reports whether x is a simple or qualified name, and so could be a type.
func isName(x Expr) bool {
	for {
		switch n := x.(type) {
		case *Select:
			x = n.X
		case *AnnotatedType:
			x = n.Type
		default:
			_, ok := x.(*Ident)
			return ok
		}
	}
}

func (p *parser) dotSuffix(start source.Pos, x Expr) Expr {
	if p.peek(1) == tClass && isName(x) && p.peek(2) != tIdent {
		return p.afterType(start, x)
	}
	dot := p.next()
	typeArgs := p.optionalTypeArguments()
	switch p.kind {
	case tIdent:
		if p.peek(1) == tLparen {
			return p.call(start, x, dot, typeArgs)
		}
	case tNew:
		if typeArgs == nil {
			return p.creation(start, x)
		}
	case tSuper:
		if p.peek(1) == tLparen || typeArgs == nil && isName(x) {
			return p.thisOrSuper(start, x, dot, typeArgs)
		}
	case tThis:
		if typeArgs == nil && isName(x) {
			p.next()
			return &This{p.base(start), x, dot}
		}
	case tAt:
		if end := p.scanType(p.index); end != noMatch && isName(x) && (p.at(end).kind == tColons || p.at(end).kind == tDot) {
			p.report(p.tok().span(), "expected", "in an expression, javac allows no annotation inside a qualified name")
			annotations := p.annotationList()
			t := p.classType(start, p.annotated(start, annotations, p.selection(start, x, dot)), false)
			return p.afterType(start, p.dims(start, t))
		}
	}
	s := p.selection(start, x, dot)
	if typeArgs != nil {
		p.unexpected("illegal.start.of.expr", "'(' after a method's type arguments and name")
	}
	return s
}

// thisOrSuper parses the keyword, and the arguments if it calls a constructor.
func (p *parser) thisOrSuper(start source.Pos, qualifier Expr, dot source.Pos, typeArgs []Expr) Expr {
	isSuper, keyword := p.kind == tSuper, p.tok().span()
	p.next()
	switch {
	case p.kind == tLparen:
		c := p.delegations.with(p.arena, ConstructorCall{Super: isSuper, Outer: qualifier, Keyword: keyword, Dot: dot, Lparen: p.pos(), TypeArgs: typeArgs})
		c.Args = p.arguments()
		c.Base = p.base(start)
		return c
	case !isSuper:
		this := p.thises.one(p.arena)
		this.Base = p.base(start)
		return this
	case p.kind != tColons && (p.kind != tDot || p.peek(1) == tNew || p.peek(1) == tSuper):
		p.missing("expected", "'.' and a member's name after 'super'")
		return p.badExpr(start)
	}
	return &Super{p.base(start), qualifier, dot}
}

func (p *parser) unqualifiedCall(start source.Pos, typeArgs []Expr) Expr {
	if p.isWord(nameYield) && p.Has(switchExpressions) {
		p.report(p.tok().span(), "invalid.yield", "a method named 'yield' can only be called with a qualifier")
		p.next()
		args := p.arguments()
		return p.badExpr(start, args...)
	}
	return p.call(start, nil, 0, typeArgs)
}

func (p *parser) call(start source.Pos, x Expr, dot source.Pos, typeArgs []Expr) *Call {
	c := p.calls.one(p.arena)
	c.X, c.Dot, c.TypeArgs, c.Name = x, dot, typeArgs, p.name()
	c.Lparen = p.pos()
	c.Args = p.arguments()
	c.Base = p.base(start)
	return c
}

// arguments: ( [Expression {, Expression}] ). If the list is broken, it has a *BadExpr, so that no one trusts its length.
func (p *parser) arguments() []Expr {
	p.next()
	if p.accept(tRparen) {
		return nil
	}
	if p.openCalls++; p.openCalls > maxCalls {
		p.tooDeep()
	}
	mark := len(p.exprStack)
	for more := true; more; more = p.accept(tComma) {
		p.exprStack.push(p.expr())
	}
	p.openCalls--
	if !p.accept(tRparen) {
		end := p.prevEnd
		p.closeParen("expected2", "')' or ','")
		if _, bad := p.exprStack[len(p.exprStack)-1].(*BadExpr); !bad {
			p.exprStack.push(p.badExpr(end))
		}
	}
	return p.popExprs(mark)
}

// methodRef: X :: [TypeArguments] (Identifier | new)
func (p *parser) methodRef(start source.Pos, x Expr) Expr {
	ref := &MethodRef{X: x, Colons: p.next()}
	ref.TypeArgs = p.optionalTypeArguments()
	if p.kind == tNew {
		ref.Name = Ident{p.base(p.next()), names.Init}
	} else {
		ref.Name = p.name()
	}
	ref.Base = p.base(start)
	return ref
}

// creation: ClassInstanceCreationExpression | ArrayCreationExpression (JLS 15.9, 15.10.1)
func (p *parser) creation(start source.Pos, outer Expr) Expr {
	keyword := p.tok().span()
	p.next()
	typeArgs := p.optionalTypeArguments()
	typeStart := p.pos()
	annotations := p.annotationList()
	if p.kind.isPrimitive() && outer == nil {
		return p.arrayCreation(start, typeArgs, typeStart, p.annotated(typeStart, annotations, p.primitiveType()))
	}
	t := p.annotated(typeStart, annotations, p.ident())
	if outer == nil || p.kind == tLt {
		t = p.classType(typeStart, t, true)
	}
	if outer == nil && p.atDim() {
		return p.arrayCreation(start, typeArgs, typeStart, t)
	}
	n := p.news.one(p.arena)
	n.Outer, n.Keyword, n.TypeArgs, n.Type, n.Lparen = outer, keyword, typeArgs, t, p.pos()
	if p.kind == tLparen {
		n.Args = p.arguments()
	} else {
		p.unexpected("expected2", "'(' or '['")
		n.Lparen, n.Args = p.prevEnd, []Expr{p.badExpr(p.prevEnd)}
	}
	if p.kind == tLbrace {
		n.Body = p.anonymousBody()
	}
	n.Base = p.base(start)
	return n
}

func (p *parser) arrayCreation(start source.Pos, typeArgs []Expr, typeStart source.Pos, elem Expr) Expr {
	if !p.atDim() {
		p.missingToken(tLbrack)
		return p.badExpr(start)
	}
	if typeArgs != nil {
		p.report(typeArgs[0].Span(), "cannot.create.array.with.type.arguments", "an array has no constructor to take type arguments")
	}
	if g, ok := elem.(*GenericType); ok && g.Args == nil {
		p.report(source.Span{Start: g.Langle, End: g.End}, "cannot.create.array.with.diamond", "an array cannot be created with '<>'")
		elem = g.Type
	}
	n, mark := p.newArrays.one(p.arena), len(p.exprStack)
	n.Type = p.creationDims(typeStart, elem)
	n.Dims = p.popExprs(mark)
	if p.kind == tLbrace {
		if n.Dims != nil {
			p.report(p.tok().span(), "illegal.array.creation.both.dimension.and.initialization", "a new array takes a length or an initializer, not both")
		}
		n.Init = p.arrayInit((*parser).variableInitializer)
	} else if n.Dims == nil {
		p.report(p.tok().span(), "array.dimension.missing", "a new array needs a length or an initializer")
	}
	n.Base = p.base(start)
	return n
}

// creationDims parses one or more dimensions, and pushes their lengths.
func (p *parser) creationDims(start source.Pos, elem Expr) *ArrayType {
	t := p.arrayTypes.one(p.arena)
	t.Annotations = p.annotationList()
	t.Lbrack, t.Elem = p.next(), elem
	p.enter()
	if p.accept(tRbrack) {
		t.Elem = p.dims(start, elem)
	} else {
		p.exprStack.push(p.expr())
		if p.expect(tRbrack); p.atDim() {
			t.Elem = p.creationDims(start, elem)
		}
	}
	p.leave()
	t.Base = p.base(start)
	return t
}
