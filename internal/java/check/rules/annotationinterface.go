package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// annotationInterface checks the declaration of one (JLS 9.6).
func (c *checker) annotationInterface(decl *syntax.ClassDecl) {
	if len(decl.TypeParams) > 0 {
		c.Errorf(decl.TypeParams[0], "intf.annotation.cant.have.type.params", "an annotation interface cannot have type parameters")
	}
	if len(decl.Implements) > 0 {
		c.Errorf(decl.Implements[0], "cant.extend.intf.annotation", "an annotation interface cannot have 'extends'")
	}
	if a := c.find(decl.Annotations, "java.lang.annotation.Repeatable"); a != nil && c.class.Meta().Container != nil {
		c.container(a, c.class.Meta().Container)
	}
}

// element checks a method of an annotation interface (JLS 9.6.1, 9.6.2).
func (c *checker) element(decl *syntax.MethodDecl, m *types.Method) {
	const noParameters = "intf.annotation.members.cant.have.params"
	if len(decl.Params) > 0 {
		c.Errorf(decl.Params[0], noParameters, "an annotation element cannot have parameters")
	} else if decl.Receiver != nil {
		c.Errorf(decl.Receiver, noParameters, "an annotation element cannot have a receiver parameter")
	}
	if len(decl.TypeParams) > 0 {
		c.Errorf(decl.TypeParams[0], "intf.annotation.members.cant.have.type.params", "an annotation element cannot have type parameters")
	}
	if len(decl.Throws) > 0 {
		c.Errorf(decl.Throws[0], "throws.not.allowed.in.intf.annotation", "an annotation element cannot have 'throws'")
	}
	if decl.Result != nil && !isElementType(singleType(m.Result)) {
		c.Errorf(decl.Result, "invalid.annotation.member.type", "an element's type must be primitive, String, Class, an enum, an annotation or an array of such, not %s", m.Result)
	}
	for _, known := range []types.Known{types.ObjectClass, types.AnnotationClass} {
		if super := c.Universe.Class(known); super != nil {
			for _, other := range super.Named(m.Name) {
				if other.Is(types.Public|types.Protected) && m.OverrideEquivalent(&other.Signature) {
					c.Errorf(decl, "intf.annotation.member.clash", "an annotation element cannot have the signature of %s", qualified(other))
				}
			}
		}
	}
	if decl.Default != nil {
		c.elementValue(decl.Default, m.Result)
	}
	if inner := annotationIn(m); inner != nil && c.contains(inner, map[*types.Class]bool{}) {
		c.Errorf(decl, "cyclic.annotation.element", "through the element %s, @%s would contain itself", m.Name, c.class)
	}
}

// singleType returns the type of one of an element's values.
func singleType(t types.Type) types.Type {
	if array, ok := t.(*types.Array); ok {
		return array.Elem
	}
	return t
}

func isElementType(t types.Type) bool {
	if class, ok := t.(*types.ClassType); ok {
		return class.Sym.Is(types.Enum|types.Annotation) || class.Sym.Known == types.StringClass || class.Sym.Known == types.ClassClass
	}
	return types.IsPrimitive(t) && t != types.Void || types.IsUnknown(t)
}

// annotationIn returns the annotation interface of an element's values, or nil.
func annotationIn(element *types.Method) *types.Class {
	if t, ok := singleType(element.Result).(*types.ClassType); ok && t.Sym.Is(types.Annotation) {
		return t.Sym
	}
	return nil
}

// contains reports whether an annotation interface leads back to the current one. It passes over those declared
// earlier in the file, since any cycle through them has been reported.
func (c *checker) contains(annotation *types.Class, seen map[*types.Class]bool) bool {
	if annotation == c.class {
		return true
	}
	if seen[annotation] || annotation.File == c.File && annotation.NameSpan.Start < c.class.NameSpan.Start {
		return false
	}
	seen[annotation] = true
	return slices.ContainsFunc(annotation.Members().Methods, func(m *types.Method) bool {
		inner := annotationIn(m)
		return inner != nil && c.contains(inner, seen)
	})
}
