package syntax

import "github.com/ambit/ambit/source"

var modifierFlags = [256]Modifier{
	tPublic: Public, tPrivate: Private, tProtected: Protected, tStatic: Static, tFinal: Final,
	tSynchronized: Synchronized, tVolatile: Volatile, tTransient: Transient, tNative: Native, tAbstract: Abstract,
	tStrictfp: Strictfp, tDefault: Default,
}

// modifiers parses any modifiers and annotations, and takes the doc comment before them.
func (p *parser) modifiers() Modifiers {
	doc, mark := p.docs[p.tok().doc], len(p.annotationStack)
	var flags Modifier
	for {
		flag, length := modifierFlags[p.kind], 1
		if p.kind == tIdent {
			flag, length = p.contextualModifier()
		} else if p.kind == tAt && p.peek(1) != tInterface {
			p.annotationStack.push(p.annotation())
			continue
		}
		if flag == 0 {
			return Modifiers{flags, docDeprecated(p.src, doc), doc, p.withAnnotations(p.popAnnotations(mark))}
		}
		at := source.Span{Start: p.pos()}
		p.skip(length)
		if at.End = p.prevEnd; flag&(Sealed|NonSealed) != 0 {
			p.require(sealedClasses, at)
		}
		if flags&flag != 0 {
			p.report(at, "repeated.modifier", "'"+flag.String()+"' is repeated")
		}
		flags |= flag
	}
}

// docComment starts a declaration's modifiers, with the doc comment before the current token.
func (p *parser) docComment() Modifiers {
	doc := p.docs[p.tok().doc]
	return Modifiers{Doc: doc, DocDeprecated: docDeprecated(p.src, doc), Annotated: noModifiers.Annotated}
}

func (p *parser) withAnnotations(list []*Annotation) *Annotated {
	if list == nil {
		return noModifiers.Annotated
	}
	return p.annotateds.with(p.arena, Annotated{list})
}

// variableModifiers parses the modifiers of a parameter, resource or pattern, and drops those that it cannot have.
func (p *parser) variableModifiers() Modifiers {
	mods := p.modifiers()
	p.onlyModifiers(&mods, Final)
	return mods
}

func (p *parser) onlyModifiers(mods *Modifiers, allowed Modifier) {
	if extra := mods.Flags &^ allowed; extra != 0 {
		p.report(p.tok().span(), "mod.not.allowed.here", "'"+extra.String()+"' is not allowed here")
		mods.Flags &= allowed
	}
}

func (p *parser) annotationList() []*Annotation {
	if p.kind != tAt {
		return nil
	}
	mark := len(p.annotationStack)
	for p.kind == tAt && p.peek(1) != tInterface {
		p.annotationStack.push(p.annotation())
	}
	return p.popAnnotations(mark)
}

// annotation: @ TypeName [( [ElementValuePairList | ElementValue] )]
func (p *parser) annotation() *Annotation {
	a := p.annotations.one(p.arena)
	start := p.next()
	a.Type = p.qualifiedName()
	if p.accept(tLparen) {
		for more := p.kind != tRparen; more; more = p.accept(tComma) {
			a.Args = append(a.Args, p.annotationArg())
		}
		p.closeParen("expected", "')'")
	}
	a.Base = p.base(start)
	return a
}

func (p *parser) annotationArg() *AnnotationArg {
	arg, start := new(AnnotationArg), p.pos()
	if p.kind == tIdent && p.peek(1) == tAssign {
		arg.Name = p.ident()
		p.next()
	}
	arg.Value = p.elementValue()
	arg.Base = p.base(start)
	return arg
}

// elementValue: ConditionalExpression | ElementValueArrayInitializer | Annotation
func (p *parser) elementValue() Expr {
	p.enter()
	defer p.leave()
	switch p.kind {
	case tAt:
		return p.annotation()
	case tLbrace:
		return p.arrayInit((*parser).elementValue)
	}
	return p.conditional()
}
