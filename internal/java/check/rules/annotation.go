package rules

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// targets is a set of the places where an annotation can stand (JLS 9.6.4.1).
type targets uint16

const (
	onType targets = 1 << iota
	onField
	onMethod
	onParameter
	onConstructor
	onLocal
	onAnnotation
	onPackage
	onTypeParameter
	onModule
	onRecordComponent
	onTypeUse

	onDeclarations = onTypeUse - 1
)

// targetNames are the constants of ElementType, in the order of the bits.
var targetNames = []string{
	"TYPE", "FIELD", "METHOD", "PARAMETER", "CONSTRUCTOR", "LOCAL_VARIABLE", "ANNOTATION_TYPE", "PACKAGE",
	"TYPE_PARAMETER", "MODULE", "RECORD_COMPONENT", "TYPE_USE",
}

func targetsOf(annotation *types.Class) targets {
	meta := annotation.Meta()
	if !meta.HasTarget {
		return onDeclarations
	}
	var set targets
	for _, name := range meta.Targets {
		i := slices.Index(targetNames, name)
		if i < 0 {
			return onDeclarations | onTypeUse
		}
		set |= 1 << i
	}
	return set
}

// annotationClass returns the annotation interface that is named, or nil.
func (c *checker) annotationClass(a *syntax.Annotation) *types.Class {
	if class := c.classNamed(a.Type); class != nil && class.Is(types.Annotation) {
		return class
	}
	return nil
}

// find returns the annotation of the interface with the given binary name, or nil.
func (c *checker) find(list []*syntax.Annotation, name string) *syntax.Annotation {
	for _, a := range list {
		if class := c.annotationClass(a); class != nil && class.BinaryName == name {
			return a
		}
	}
	return nil
}

func (c *checker) typeAnnotations(list []*syntax.Annotation) {
	if len(list) > 0 {
		c.annotationsOn(list, onTypeUse, true)
	}
}

// declarationAnnotations checks those among the modifiers of a declaration, which has the given type or nil.
func (c *checker) declarationAnnotations(list []*syntax.Annotation, site targets, t syntax.Expr) {
	c.annotationsOn(list, site, false)
	for _, a := range list {
		if class := c.annotationClass(a); class != nil && targetsOf(class)&site == onTypeUse && c.startsWithScope(t) {
			c.inadmissible(t, a)
		}
	}
}

// annotationsOn checks the annotations at one place (JLS 9.7.4, 9.7.5).
func (c *checker) annotationsOn(list []*syntax.Annotation, site targets, onlyType bool) {
	for _, a := range list {
		class := c.annotationClass(a)
		if class == nil {
			continue
		}
		c.typ(a.Type)
		c.elementValues(a, class)
		if targetsOf(class)&site == 0 {
			code, what := "annotation.type.not.applicable", "this kind of declaration"
			if onlyType {
				code, what = "annotation.type.not.applicable.to.type", "a type here"
			}
			c.Errorf(a, code, "@%s cannot annotate %s: %s", class, what, targetsText(class))
		}
	}
	if len(list) > 1 {
		c.repetitions(list, site)
	}
}

func lastName(e syntax.Expr) *syntax.Ident {
	if s, ok := e.(*syntax.Select); ok {
		return &s.Name
	}
	name, _ := e.(*syntax.Ident)
	return name
}

func targetsText(annotation *types.Class) string {
	switch meta := annotation.Meta(); {
	case !meta.HasTarget:
		return "it has no @Target that lists TYPE_USE"
	case len(meta.Targets) == 0:
		return "its @Target is empty"
	default:
		return "its @Target is " + strings.Join(meta.Targets, ", ")
	}
}

// isOnlyScoping reports whether a qualifier merely says where a class is, and is no type of its own (JLS 9.7.4).
func (c *checker) isOnlyScoping(e *syntax.Select) bool {
	class := c.classNamed(e)
	return class != nil && (class.Outer == nil || class.Is(types.Static))
}

// startsWithScope reports whether the first name of a written type is one that cannot be annotated.
func (c *checker) startsWithScope(t syntax.Expr) bool {
	switch t := t.(type) {
	case *syntax.ArrayType:
		return c.startsWithScope(t.Elem)
	case *syntax.GenericType:
		return c.startsWithScope(t.Type)
	case *syntax.AnnotatedType:
		return c.startsWithScope(t.Type)
	case *syntax.Select:
		return c.isOnlyScoping(t) || c.startsWithScope(t.X)
	}
	return false
}

// annotatedScope reports annotations on any name of a qualifier that is only scoping.
func (c *checker) annotatedScope(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.AnnotatedType:
		if len(e.Annotations) > 0 && c.classNamed(e) != nil {
			c.inadmissible(e.Type, e.Annotations[0])
		}
	case *syntax.GenericType:
		c.annotatedScope(e.Type)
	case *syntax.Select:
		c.annotatedScope(e.X)
	}
}

func (c *checker) inadmissible(at syntax.Expr, a *syntax.Annotation) {
	c.Errorf(at, "type.annotation.inadmissible", "@%s would annotate a qualifier, not the type; put it before the class's own name", syntax.Dotted(a.Type))
}

func (c *checker) classAnnotations(decl *syntax.ClassDecl) {
	site := onType | onTypeUse
	if c.class.Is(types.Annotation) {
		site |= onAnnotation
	}
	c.annotationsOn(decl.Annotations, site, false)
	if a := c.find(decl.Annotations, "java.lang.FunctionalInterface"); a != nil && !c.class.MayHideMembers() && !c.hasUnknownSignatures() {
		if _, problem := c.class.FunctionMethod(); problem != "" {
			c.Errorf(a, "bad.functional.intf.anno.1", "%s is not a functional interface: %s", c.class, problem)
		}
	}
}

// hasUnknownSignatures reports whether it may not be known which abstract methods of the current class override which.
func (c *checker) hasUnknownSignatures() bool {
	return len(c.class.Supers().Classes) > 1 && slices.ContainsFunc(c.class.Ancestors(), func(a *types.Class) bool {
		return slices.ContainsFunc(a.Members().Methods, func(m *types.Method) bool { return m.HasUnknownParams() })
	})
}

const invalidSafeVarargs = "varargs.invalid.trustme.anno"

func (c *checker) methodAnnotations(decl *syntax.MethodDecl, m *types.Method) {
	if len(decl.Annotations) == 0 {
		return
	}
	site := onMethod | onTypeUse
	if m.IsConstructor() {
		site = onConstructor | onTypeUse
	} else if m.Result == types.Void {
		site = onMethod
	}
	c.declarationAnnotations(decl.Annotations, site, decl.Result)
	switch a := c.find(decl.Annotations, "java.lang.Override"); {
	case a == nil || m.IsConstructor() || m.Is(types.Duplicate):
	case m.Is(types.Static):
		c.Errorf(a, "static.methods.cannot.be.annotated.with.override", "a static method overrides nothing, so it cannot have @Override")
	case componentOf(m) == nil && overridesNothing(m):
		c.suggestOverridden(c.Errorf(a, "method.does.not.override.superclass", "%s has @Override, but overrides no method", m), m)
	}
	switch a := c.find(decl.Annotations, "java.lang.SafeVarargs"); {
	case a == nil:
	case !m.Is(types.Varargs):
		c.Errorf(decl, invalidSafeVarargs, "@SafeVarargs needs a method of variable arity")
	case m.IsConstructor() || m.Is(types.Static|types.Final):
	case !m.Is(types.Private) || c.File.Release < privateSafeVarargsRelease:
		c.Errorf(decl, invalidSafeVarargs, "@SafeVarargs needs a method that is static, final or, from release %d, private", privateSafeVarargsRelease)
	}
}

// suggestOverridden notes the inherited methods that m may have been meant to override.
func (c *checker) suggestOverridden(d *diag.Diagnostic, m *types.Method) {
	var candidates []*types.Method
	var spellings []string
	for _, super := range c.class.Ancestors()[1:] {
		for _, other := range super.Members().Methods {
			if passesOn(other) && !other.Is(types.Static|types.Final) {
				candidates, spellings = append(candidates, other), append(spellings, other.Name.String())
			}
		}
	}
	name := m.Name.String()
	if !slices.Contains(spellings, name) {
		name = diag.Nearest(name, slices.Values(spellings))
	}
	if i := slices.Index(spellings, name); i >= 0 {
		d.Note(candidates[i].Location(), "did you mean "+qualified(candidates[i])+"?")
	}
}
