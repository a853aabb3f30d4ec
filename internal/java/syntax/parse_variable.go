package syntax

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/source"
)

// localName parses the name of a variable that may be unnamed (JLS 6.1).
func (p *parser) localName() Ident {
	if p.isWord(names.Underscore) && p.Release >= underscoreRelease {
		p.require(UnnamedVariables, p.tok().span())
		if p.peek(1) == tLbrack {
			p.report(p.tok().span(), "use.of.underscore.not.allowed.with.brackets", "'[]' cannot follow '_'; put it on the type")
		}
	}
	return p.variableName()
}

// declarator parses what follows a variable's name: [Dims] [= VariableInitializer]
func (p *parser) declarator(start source.Pos, mods Modifiers, t Expr, name Ident, needsInit bool) *VarDecl {
	v := p.vars.one(p.arena)
	v.Modifiers, v.Type, v.Name = mods, t, name
	if p.atDim() {
		v.Type = p.dims(t.Span().Start, t)
	}
	p.strayAnnotation("';'")
	if p.accept(tAssign) {
		v.Init = p.variableInitializer()
	} else if needsInit {
		p.unexpected("expected", "'=' and a value")
		v.Init = p.badExpr(p.prevEnd)
	}
	v.Base = p.base(start)
	return v
}

// localVariables: LocalVariableType VariableDeclaratorList (JLS 14.4). The caller sets the Base.
func (p *parser) localVariables(start source.Pos, mods Modifiers) *VarDecls {
	t, mark := p.typeOrVar(), len(p.varStack)
	for more := true; more; more = p.accept(tComma) {
		name := p.localName()
		isUnnamed := name.Name == names.Underscore && p.Release >= underscoreRelease
		v := p.declarator(start, mods, t, name, isUnnamed && p.kind != tColon && p.kind != tLbrack)
		p.checkVarArray(v, t.Span())
		if _, isVar := t.(*VarType); isVar && len(p.varStack) == mark+1 {
			p.report(t.Span(), "restricted.type.not.allowed.compound", "'var' declares one variable at a time")
		}
		p.varStack.push(v)
	}
	decls := p.declarations.one(p.arena)
	decls.Vars = p.popVars(mark)
	return decls
}

// checkVarArray refuses an array of "var".
func (p *parser) checkVarArray(v *VarDecl, at source.Span) {
	array, ok := v.Type.(*ArrayType)
	for ok {
		if elem, isVar := array.Elem.(*VarType); isVar {
			p.report(at, "restricted.type.not.allowed.array", "'var' stands for the whole type, and cannot have '[]' or '...'")
			v.Type, v.Varargs = &BadExpr{Base: p.baseAt(elem.Start, elem.End)}, false
		}
		array, ok = array.Elem.(*ArrayType)
	}
}

// parameterType starts a parameter: Type [{Annotation} ...]
func (p *parser) parameterType(mods Modifiers, parseType func(*parser) Expr) *VarDecl {
	v, start := p.vars.one(p.arena), p.pos()
	v.Modifiers, v.Type = mods, parseType(p)
	if p.kind == tEllipsis || p.kind == tAt && p.at(p.scanAnnotations(p.index)).kind == tEllipsis {
		array := p.arrayTypes.one(p.arena)
		array.Elem, array.Annotations = v.Type, p.annotationList()
		array.Lbrack = p.next()
		array.Base = p.base(start)
		v.Type, v.Varargs = array, true
	}
	return v
}

// parameterName finishes a parameter, after its name: [Dims]
func (p *parser) parameterName(start source.Pos, v *VarDecl, name Ident) {
	v.Name = name
	if p.atDim() {
		if v.Varargs {
			p.report(p.tok().span(), "varargs.and.old.array.syntax", "'[]' cannot follow the name of a '...' parameter")
		}
		v.Type = p.dims(v.Type.Span().Start, v.Type)
	}
	v.Base = p.base(start)
}

func (p *parser) checkVarargs(params []*VarDecl) {
	for i, v := range params {
		if v.Varargs && i < len(params)-1 {
			p.report(v.Name.Span(), "varargs.must.be.last", "only the last parameter can have '...'")
			v.Varargs = false
		}
	}
}

// formalParameters: ( [ReceiverParameter ,] [FormalParameterList] ), or a record's header (JLS 8.4.1, 8.10.1)
func (p *parser) formalParameters(ofRecord bool) (receiver *Receiver, params []*VarDecl) {
	if !p.expect(tLparen) {
		return nil, nil
	}
	mark := len(p.varStack)
	for more := p.kind != tRparen; more; more = p.accept(tComma) {
		first := p.tok().span()
		mods := p.modifiers()
		if ofRecord && mods.Flags != 0 {
			p.report(first, "record.cant.declare.field.modifiers", "a record component cannot have modifiers")
			mods.Flags = 0
		}
		p.onlyModifiers(&mods, Final)
		v := p.parameterType(mods, (*parser).typ)
		if !ofRecord && receiver == nil && len(p.varStack) == mark && (p.kind == tThis || p.kind == tIdent && p.peek(1) == tDot) {
			receiver = p.receiver(first.Start, v)
			continue
		}
		name := p.name()
		if ofRecord && p.atDim() {
			p.report(p.tok().span(), "record.component.and.old.array.syntax", "'[]' cannot follow a record component's name; put it on the type")
		}
		p.parameterName(first.Start, v, name)
		p.varStack.push(v)
	}
	p.closeParen("expected3", "',', ')' or '['")
	params = p.popVars(mark)
	p.checkVarargs(params)
	return receiver, params
}

// receiver parses the name of a receiver parameter, whose annotations and type are in v.
func (p *parser) receiver(start source.Pos, v *VarDecl) *Receiver {
	this, nameStart := new(This), p.pos()
	p.onlyModifiers(&v.Modifiers, 0)
	if p.kind == tIdent {
		this.Qualifier = p.ident()
		for p.kind == tDot && p.peek(1) == tIdent {
			this.Qualifier = p.selection(nameStart, this.Qualifier, p.next())
		}
		this.Dot = p.pos()
		p.accept(tDot)
	}
	if !p.accept(tThis) {
		p.fail(p.tok().span(), "wrong.receiver", "a parameter's name cannot be qualified, unless it ends in 'this'")
		return nil
	}
	this.Base = p.base(nameStart)
	if v.Varargs {
		p.report(this.Span(), "varargs.and.receiver", "a receiver parameter cannot have '...'")
		return nil
	}
	if p.atDim() {
		p.report(p.tok().span(), "array.and.receiver", "'[]' cannot follow a receiver parameter")
		p.dims(start, v.Type)
	}
	return &Receiver{p.base(start), v.Annotations, v.Type, this}
}
