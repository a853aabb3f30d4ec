package rules

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// classDecl checks a named class, or the body of an enum constant.
func (c *checker) classDecl(decl *syntax.ClassDecl) {
	class, ok := c.SymbolOf(decl).(*types.Class)
	if !ok {
		return
	}
	if !class.Is(types.Anonymous) && !decl.Implicit {
		c.uniqueName(decl, class)
		c.uniqueBinaryName(decl, class)
		c.classModifiers(decl, class)
		c.classPlacement(decl, class)
	}
	outer, outerBody := c.class, c.body
	c.class, c.body = class, body{}
	c.classAnnotations(decl)
	c.typeParameters(decl.TypeParams)
	if class.Is(types.Annotation) {
		c.annotationInterface(decl)
	}
	if class.Rank() == types.MaxRank+1 {
		c.Errorf(decl, "limit.inheritance", "%s has a chain of more than the limit of %d supertypes", describe(class), types.MaxRank)
	}
	if !isCyclic(class) {
		c.supertypes(decl)
		c.sealing(decl)
		c.implementsAll(decl)
		c.inheritedMethods(class, decl)
		c.generatedFactories()
	}
	for _, component := range decl.Components {
		c.component(component)
	}
	c.members(decl)
	c.class, c.body = outer, outerBody
}

// generatedFactories checks that each generic static method of Lombok's can hide those that the class inherits.
func (c *checker) generatedFactories() {
	if !c.Lombok {
		return
	}
	for _, m := range c.class.Members().Methods {
		if a, isGenerated := m.Node.(*syntax.Annotation); isGenerated && m.Is(types.Static) && len(m.TypeParams) > 0 {
			c.overriding(m, a)
		}
	}
}

// anonymousClass checks the class of an instance creation expression (JLS 15.9.1, 15.9.5).
func (c *checker) anonymousClass(e *syntax.New) {
	class, ok := c.SymbolOf(e.Body).(*types.Class)
	if !ok {
		return
	}
	super := c.classNamed(e.Type)
	if super != nil && super.Is(types.Enum) {
		return // Attribution has refused to instantiate it.
	}
	if super != nil {
		c.notFinal(e.Type, super)
		c.noWildcards(e.Type)
		c.genericThrowable(class, e.Type)
	}
	c.classDecl(e.Body)
	if generic, ok := e.Type.(*syntax.GenericType); ok && len(generic.Args) == 0 {
		c.diamondBody(generic, class)
	}
}

// diamondBody checks an anonymous class whose supertype's arguments are inferred (JLS 15.9.5).
func (c *checker) diamondBody(diamond *syntax.GenericType, class *types.Class) {
	if !c.troubled(diamond) {
		for _, m := range class.Members().Methods {
			if !m.Is(types.Private|types.Static|types.Implicit|types.Duplicate) && overridesNothing(m) {
				c.Errorf(m.Node, "anonymous.diamond.method.does.not.override.superclass",
					"%s overrides nothing, and in an anonymous class with '<>' such a method must be private", m)
			}
		}
	}
}

// uniqueName checks that no other class has the name of a member or local class (JLS 6.4, 8.1, 8.5).
func (c *checker) uniqueName(decl *syntax.ClassDecl, class *types.Class) {
	if class.Outer == nil || class.Name == 0 {
		return
	}
	for outer := class.Outer; outer != nil; outer = outer.Outer {
		if outer.Name == class.Name && !outer.Is(types.Implicit) {
			related(c.Errorf(decl, "already.defined", "a class cannot have the name of %s, which encloses it", describe(outer)), outer, "that is declared here")
		}
	}
	if first := class.Outer.MemberClass(class.Name); !class.Is(types.Local) && first != nil && first != class {
		c.alreadyDefined(decl, "already.defined", describe(first), first)
	}
}

// uniqueBinaryName checks that a '$' in a name does not give two classes one class file (JLS 13.1).
func (c *checker) uniqueBinaryName(decl *syntax.ClassDecl, class *types.Class) {
	if !strings.Contains(class.Name.String(), "$") {
		return
	}
	for _, other := range c.Classes {
		if other.BinaryName == class.BinaryName && other.Name != class.Name && !insideLocal(other) && !insideLocal(class) {
			later := decl
			if other.NameSpan.Start > class.NameSpan.Start {
				later = other.Decl()
			}
			c.Errorf(later, "same.binary.name", "%s and %s would both be compiled to %s", class, other, class.BinaryName)
		}
	}
}

func (c *checker) alreadyDefined(at syntax.Node, code, what string, first types.Symbol) {
	related(c.Errorf(at, code, "%s is already declared", what), first, "it is first declared here")
}

// classPlacement checks that a form of class may be declared where it is (JLS 8.1.3, 14.3).
func (c *checker) classPlacement(decl *syntax.ClassDecl, class *types.Class) {
	switch local := class.Is(types.Local); {
	case class.Outer == nil:
	case decl.Kind == syntax.AnnotationForm && local:
		c.Errorf(decl, "annotation.decl.not.allowed.here", "an annotation interface cannot be local")
	case decl.Kind == syntax.InterfaceForm && local && c.File.Release < staticInInnerRelease:
		c.Errorf(decl, "intf.not.allowed.here", "a local interface needs release %d or later, but this is release %d", staticInInnerRelease, c.File.Release)
	case local:
	case decl.Kind == syntax.EnumForm:
		c.staticMember(decl, "static.declaration.not.allowed.in.inner.classes")
	case class.Is(types.Interface):
		c.staticMember(decl, "icls.cant.have.static.decl")
	}
}

// supertypes checks the extends and implements clauses (JLS 8.1.4, 8.1.5, 9.1.3).
func (c *checker) supertypes(decl *syntax.ClassDecl) {
	if decl.Extends != nil {
		c.lenientTypes(decl.Extends)
		if super := c.supertype(decl.Extends); super != nil {
			c.superclass(decl, super.Sym)
		}
	}
	for i, written := range decl.Implements {
		c.lenientTypes(written)
		if c.superinterface(written, decl.Implements[:i]) != nil {
			c.noWildcards(written)
		}
	}
	c.sameParameterizations(c.class, decl)
}

// supertype returns the class or interface type that is written, or nil.
func (c *checker) supertype(written syntax.Expr) *types.ClassType {
	t := c.TypeOf(written)
	class, ok := t.(*types.ClassType)
	if !ok && !types.IsUnknown(t) {
		c.Errorf(written, "type.found.req", "%s is not a class or interface, which is needed here", t)
	}
	return class
}

func (c *checker) superclass(decl *syntax.ClassDecl, super *types.Class) {
	switch {
	case super.Is(types.Interface):
		c.Errorf(decl.Extends, "no.intf.expected.here", "a class cannot extend %s; use 'implements'", describe(super))
		return
	case super.Known == types.EnumClass:
		c.Errorf(decl, "enum.no.subclassing", "only an enum declaration can extend Enum")
	case super.Known == types.RecordClass:
		c.Errorf(decl, "invalid.supertype.record", "only a record declaration can extend Record")
	case super.Is(types.Enum) && !super.Is(types.Final):
		c.Errorf(decl, "enum.types.not.extensible", "%s cannot be extended", describe(super))
	}
	c.notFinal(decl.Extends, super)
	c.noWildcards(decl.Extends)
	c.genericThrowable(c.class, decl.Extends)
}

// superinterface returns the interface type that is written after some others, or nil if it cannot stand there.
func (c *checker) superinterface(written syntax.Expr, before []syntax.Expr) *types.ClassType {
	t := c.supertype(written)
	switch {
	case t == nil:
	case !t.Sym.Is(types.Interface):
		c.Errorf(written, "intf.expected.here", "%s is not an interface, which is needed here", describe(t.Sym))
	case slices.ContainsFunc(before, func(e syntax.Expr) bool { return c.classNamed(e) == t.Sym }):
		c.Errorf(written, "repeated.interface", "%s is already listed", describe(t.Sym))
	default:
		return t
	}
	return nil
}

func (c *checker) notFinal(at syntax.Expr, super *types.Class) {
	if super.Is(types.Final) && !super.Is(types.Interface) {
		related(c.Errorf(at, "cant.inherit.from.final", "%s is final, and cannot be extended", describe(super)), super, "it is declared here")
	}
}

func (c *checker) noWildcards(written syntax.Expr) {
	if generic, ok := written.(*syntax.GenericType); ok {
		for _, arg := range generic.Args {
			if _, ok := unannotated(arg).(*syntax.WildcardType); ok {
				c.Errorf(written, "type.found.req", "a supertype cannot have a wildcard as a type argument")
			}
		}
	}
}

// genericThrowable checks JLS 8.1.2: a catch clause could not tell the parameterizations apart.
func (c *checker) genericThrowable(class *types.Class, at syntax.Expr) {
	if class.Generic() && class.Extends(types.ThrowableClass) {
		c.Errorf(at, "generic.throwable", "a generic class, or an inner class of one, cannot extend Throwable")
	}
}

// sameParameterizations checks that a class inherits each generic interface in one way only (JLS 8.1.5).
func (c *checker) sameParameterizations(class *types.Class, at syntax.Node) {
	for _, direct := range class.Header().Interfaces {
		for _, ancestor := range types.SuperClasses(direct) {
			if !ancestor.Generic() {
				continue
			}
			first, this := types.AsSuper(class.Type(), ancestor), types.AsSuper(direct, ancestor)
			if first != nil && this != nil && first != this && types.Same(first, this).No() {
				c.Errorf(at, "cant.inherit.diff.arg", "%s cannot inherit both %s and %s", describe(class), first, this)
				return
			}
		}
	}
}
