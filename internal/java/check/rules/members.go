package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// members checks the body of the current class.
func (c *checker) members(decl *syntax.ClassDecl) {
	c.duplicateMembers()
	var leftToConstants []*types.Method
	if hasConstantBodies(decl) {
		leftToConstants = unimplemented(c.class)
	}
	for _, member := range decl.Members {
		c.body = body{}
		switch member := member.(type) {
		case *syntax.MethodDecl:
			c.methodDecl(member)
		case *syntax.VarDecls:
			c.fields(member)
		case *syntax.ClassDecl:
			c.classDecl(member)
		case *syntax.EnumConstant:
			c.enumConstant(member, leftToConstants)
		case *syntax.Initializer:
			if member.Static {
				c.staticMember(member, "icls.cant.have.static.decl")
			}
			c.initializesEnum = !member.Static && c.class.Is(types.Enum)
			c.block(c.Body(member.Body))
		}
	}
	c.constructorCycles()
	c.memberLimits(decl)
}

// duplicateMembers reports the fields and methods that lost to an earlier one (JLS 8.3, 8.4.2, 8.8.2).
func (c *checker) duplicateMembers() {
	members := c.class.Members()
	for _, f := range members.Fields {
		if f.Is(types.Duplicate) && f.Name != 0 && f.Node != nil {
			c.alreadyDefined(f.Node, "already.defined", "field "+f.Name.String(), members.Field(f.Name))
		}
	}
	for _, m := range members.Methods {
		// The order of its bounds changes a method's erasure, but not its signature.
		suspect := m.Is(types.Duplicate) || slices.ContainsFunc(m.TypeParams, func(p *types.TypeVar) bool {
			return len(types.Components(p.Bound())) > 1 && !types.HasUnknown(p.Bound())
		})
		if !suspect || m.Name == 0 || m.HasUnknownParams() {
			continue
		}
		for _, first := range members.Named(m.Name) {
			if first == m {
				break
			}
			if m.SameErasure(&first.Signature) || m.SameAs(&first.Signature) {
				c.duplicateMethod(m, first)
				break
			}
		}
	}
}

func (c *checker) duplicateMethod(m, first *types.Method) {
	if m.Is(types.Implicit) {
		m, first = first, m
	}
	switch {
	case m.Is(types.Implicit):
	case m.Is(types.Varargs) != first.Is(types.Varargs):
		related(c.Errorf(m.Node, "array.and.varargs", "%s and %s cannot both be declared: '...' stands for an array", m, first), first, "the other is declared here")
	case m.SameAs(&first.Signature):
		c.alreadyDefined(m.Node, "already.defined", m.String(), first)
	default:
		related(c.Errorf(m.Node, "name.clash.same.erasure", "%s and %s have the same erasure", m, first), first, "the other is declared here")
	}
}

func (c *checker) fields(decls *syntax.VarDecls) {
	if c.cutShort(decls) && decls.Vars[0].Init == nil {
		return // It may be what is left of a method.
	}
	static := decls.Vars[0].Flags&syntax.Static != 0
	c.fieldModifiers(decls.Vars[0])
	c.initializesEnum = !static && c.class.Is(types.Enum)
	c.variables(decls, onField)
	if static && c.forbidsStatics(c.class) {
		for _, v := range decls.Vars {
			if v.Flags&syntax.Final == 0 || v.Init == nil || c.IsConstant(v.Init).No() && !c.troubled(v.Init) || !info.HoldsConstants(c.TypeOf(v.Type)) {
				c.staticMember(v, "icls.cant.have.static.decl")
			}
		}
	}
}

func (c *checker) methodDecl(decl *syntax.MethodDecl) {
	m, ok := c.SymbolOf(decl).(*types.Method)
	if !ok {
		return
	}
	if c.methodModifiers(decl, m) {
		c.bodyPresence(decl)
	}
	if decl.Flags&syntax.Static != 0 {
		c.staticMember(decl, "icls.cant.have.static.decl")
	}
	c.methodAnnotations(decl, m)
	c.typeParameters(decl.TypeParams)
	c.typ(decl.Result)
	if decl.Receiver != nil {
		c.receiver(decl.Receiver, m)
	}
	if !decl.Compact {
		for _, p := range decl.Params {
			c.variable(p, onParameter)
		}
	}
	c.throwsClause(decl)
	if c.class.Is(types.Annotation) {
		c.element(decl, m)
	} else if decl.Default != nil {
		c.Errorf(decl, "default.allowed.in.intf.annotation.member", "only an element of an annotation interface can have a default")
	}
	if m.IsConstructor() {
		c.constructor(decl, m)
	} else if !m.Is(types.Duplicate) {
		c.enumFinalizer(decl, m)
		c.accessor(decl, m)
		c.overriding(m, decl)
	}
	c.block(c.Body(decl.Body))
}

// throwsClause checks JLS 8.4.6.
func (c *checker) throwsClause(decl *syntax.MethodDecl) {
	for _, written := range decl.Throws {
		c.lenientTypes(written)
		if t := c.TypeOf(written); types.Subtype(t, c.Universe.Type(types.ThrowableClass)).No() {
			c.Errorf(written, "prob.found.req", "%s cannot be thrown, since it does not extend Throwable", t)
		}
	}
}

// receiver checks a receiver parameter (JLS 8.4).
func (c *checker) receiver(r *syntax.Receiver, m *types.Method) {
	c.typeAnnotations(r.Annotations)
	c.typ(r.Type)
	want, typeCode, nameCode := c.class, "incorrect.receiver.type", "incorrect.receiver.name"
	switch {
	case m.Is(types.Static):
		c.Errorf(r, "non-static.cant.be.ref", "a static method has no 'this', and so no receiver parameter")
		return
	case m.IsConstructor() && !c.class.Is(types.Inner):
		c.Errorf(r, "receiver.parameter.not.applicable.constructor.toplevel.class", "only the constructor of an inner class can have a receiver parameter")
		return
	case m.IsConstructor():
		want, typeCode, nameCode = c.class.Outer, "incorrect.constructor.receiver.type", "incorrect.constructor.receiver.name"
	}
	if t := c.TypeOf(r.Type); types.Same(t, want.Type()).No() {
		c.Errorf(r.Type, typeCode, "the receiver's type must be %s, not %s", want.Type(), t)
	}
	named := c.class
	if r.Name.Qualifier != nil {
		named = c.classNamed(r.Name.Qualifier)
	}
	if named != nil && named != want {
		c.Errorf(r.Name, nameCode, "the receiver must be named '%s.this'", want.Name)
	}
}
