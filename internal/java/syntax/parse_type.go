package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// typ: Type (JLS 4.1). It accepts "void", which is refused later.
func (p *parser) typ() Expr {
	start := p.pos()
	return p.dims(start, p.notRestricted(p.elementType()))
}

// typeOrVar is typ where "var" may stand.
func (p *parser) typeOrVar() Expr {
	if p.isWord(names.Var) && p.Release >= varRelease && p.peek(1) != tDot && p.peek(1) != tLt {
		start := p.next()
		return p.dims(start, &VarType{p.base(start)})
	}
	return p.typ()
}

func (p *parser) notRestricted(t Expr) Expr {
	if id, ok := t.(*Ident); ok && p.isRestricted(id.Name) {
		message := "'" + id.Name.String() + "' cannot name a type"
		if id.Name == names.Var {
			message = "'var' is only for local variables and lambda parameters"
		}
		p.report(id.Span(), "restricted.type.not.allowed.here", message)
		return &BadExpr{Base: id.Base}
	}
	return t
}

// elementType parses a type without dimensions.
func (p *parser) elementType() Expr {
	start := p.pos()
	annotations := p.annotationList()
	switch {
	case p.kind == tIdent:
		return p.classType(start, p.annotated(start, annotations, p.ident()), false)
	case p.kind.isPrimitive() || p.kind == tVoid:
		return p.annotated(start, annotations, p.primitiveType())
	}
	p.unexpected("illegal.start.of.type", "a type")
	return p.badExpr(start)
}

func (p *parser) primitiveType() *PrimitiveType {
	t := p.primitives.one(p.arena)
	t.Kind = PrimitiveKind(p.kind - tBoolean)
	t.Base = p.base(p.next())
	return t
}

func (p *parser) annotated(start source.Pos, annotations []*Annotation, t Expr) Expr {
	if annotations == nil {
		return t
	}
	return &AnnotatedType{p.base(start), annotations, t}
}

// classType parses what follows the first name t of a ClassType.
func (p *parser) classType(start source.Pos, t Expr, allowDiamond bool) Expr {
	depth := p.depth
	for {
		if p.kind == tLt {
			g := p.generics.one(p.arena)
			g.Type, g.Langle = t, p.pos()
			if allowDiamond && p.peek(1) == tGt {
				p.skip(2)
				g.Base, p.depth = p.base(start), depth
				return g
			}
			g.Args = p.typeArguments()
			g.Base, t = p.base(start), g
		}
		if p.kind != tDot || p.peek(1) == tClass {
			p.depth = depth
			return t
		}
		dot := p.next()
		annotations := p.annotationList()
		t = p.annotated(start, annotations, p.selection(start, t, dot))
		p.enter()
	}
}

// typeArguments: < TypeArgument {, TypeArgument} >
func (p *parser) typeArguments() []Expr {
	p.next()
	p.enter()
	args := p.commaList((*parser).typeArgument)
	p.leave()
	if !p.accept(tGt) {
		p.unexpected("expected2", "'>' or ','")
	}
	return args
}

func (p *parser) optionalTypeArguments() []Expr {
	if p.kind != tLt {
		return nil
	}
	return p.typeArguments()
}

func (p *parser) typeArgument() Expr {
	if p.kind != tQuestion && (p.kind != tAt || p.at(p.scanAnnotations(p.index)).kind != tQuestion) {
		return p.typ()
	}
	start := p.pos()
	annotations := p.annotationList()
	question := p.next()
	w := p.wildcards.with(p.arena, WildcardType{Super: p.kind == tSuper})
	if p.accept(tExtends) || p.accept(tSuper) {
		w.Bound = p.typ()
	} else if p.kind == tIdent {
		p.missing("expected3", "'>', 'extends' or 'super'")
		p.next()
	}
	w.Base = p.base(question)
	return p.annotated(start, annotations, w)
}

// atDim reports whether "[", perhaps annotated, comes next.
func (p *parser) atDim() bool {
	return p.kind == tLbrack || p.kind == tAt && p.at(p.scanAnnotations(p.index)).kind == tLbrack
}

// dims parses any "[]" after elem. The first pair is the outermost array type (JLS 10.2).
func (p *parser) dims(start source.Pos, elem Expr) Expr {
	if !p.atDim() {
		return elem
	}
	t := p.arrayTypes.one(p.arena)
	t.Annotations = p.annotationList()
	t.Lbrack = p.next()
	if !p.expect(tRbrack) && p.peek(1) == tRbrack {
		p.skip(2)
	}
	p.enter()
	t.Elem = p.dims(start, elem)
	p.leave()
	t.Base = p.base(start)
	return t
}

// strayAnnotation is called where a dimension could have come. An annotation could have been that dimension's, so it
// is the first thing that is wrong.
func (p *parser) strayAnnotation(expected string) {
	if p.kind == tAt && p.peek(1) != tInterface {
		p.unexpected("illegal.start.of.type", expected)
	}
}

// typeParameters: [< TypeParameter {, TypeParameter} >]
func (p *parser) typeParameters() []*TypeParam {
	if !p.accept(tLt) {
		return nil
	}
	var params []*TypeParam
	for more := true; more; more = p.accept(tComma) {
		start := p.pos()
		param := &TypeParam{Annotations: p.annotationList(), Name: p.typeName()}
		if p.accept(tExtends) {
			param.Bounds = p.separated(tAnd, (*parser).typ)
		}
		param.Base = p.base(start)
		params = append(params, param)
	}
	p.expect(tGt)
	return params
}

// typeName parses the name in the declaration of a class or type parameter.
func (p *parser) typeName() Ident {
	name := p.name()
	if p.isRestricted(name.Name) {
		p.report(name.Span(), "restricted.type.not.allowed", "'"+name.Name.String()+"' cannot name a type")
	}
	return name
}
