package rules

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// elementValues checks that an annotation gives each element one fit value (JLS 9.7.1).
func (c *checker) elementValues(a *syntax.Annotation, class *types.Class) {
	for i, arg := range a.Args {
		if arg.Name == nil && len(a.Args) > 1 {
			c.Errorf(arg, "annotation.value.must.be.name.value", "with several values, each needs the form 'name = value'")
			continue
		}
		element := parameterless(class, elementName(arg))
		if element == nil {
			continue
		}
		if gives(a.Args[:i], element.Name) {
			c.Errorf(arg, "duplicate.annotation.member.value", "the element %s already has a value", element.Name)
		}
		c.elementValue(arg.Value, element.Result)
	}
	var missing []string
	for _, element := range class.Members().Methods {
		if isElement(element) && !element.Is(types.HasDefault) && !gives(a.Args, element.Name) {
			missing = append(missing, element.Name.String())
		}
	}
	// A misspelled element is one mistake, not two.
	switch misspelled := func(arg *syntax.AnnotationArg) bool { return parameterless(class, elementName(arg)) == nil }; {
	case len(missing) == 0 || slices.ContainsFunc(a.Args, misspelled) && c.troubled(a):
	case len(missing) == 1:
		c.Errorf(a, "annotation.missing.default.value", "@%s needs a value for %s, which has no default", class, missing[0])
	default:
		c.Errorf(a, "annotation.missing.default.value.1", "@%s needs values for %s, which have no defaults", class, strings.Join(missing, ", "))
	}
	if class.BinaryName == "java.lang.annotation.Target" && len(a.Args) == 1 {
		c.repeatedTargets(a.Args[0].Value)
	}
}

func isElement(m *types.Method) bool {
	return m.Is(types.Abstract) && !m.Is(types.Duplicate) && len(m.Params) == 0
}

func elementName(arg *syntax.AnnotationArg) names.Name {
	if arg.Name == nil {
		return names.Value
	}
	return arg.Name.Name
}

func gives(args []*syntax.AnnotationArg, element names.Name) bool {
	return slices.ContainsFunc(args, func(arg *syntax.AnnotationArg) bool { return elementName(arg) == element })
}

// repeatedTargets checks JLS 9.6.4.1.
func (c *checker) repeatedTargets(value syntax.Expr) {
	if list, ok := value.(*syntax.ArrayInit); ok {
		for i, e := range list.Elems {
			target := c.Referent(e)
			if target != nil && slices.ContainsFunc(list.Elems[:i], func(before syntax.Expr) bool { return c.Referent(before) == target }) {
				c.Errorf(e, "repeated.annotation.target", "%s is already listed", target.Base().Name)
			}
		}
	}
}

// elementValue checks the form of a value for an element of type t. Attribution has checked its type.
func (c *checker) elementValue(value syntax.Expr, t types.Type) {
	if list, ok := value.(*syntax.ArrayInit); ok {
		for _, e := range list.Elems {
			c.singleValue(e, singleType(t))
		}
	} else {
		c.singleValue(value, singleType(t))
	}
}

func (c *checker) singleValue(value syntax.Expr, t types.Type) {
	class := types.ClassOf(t)
	nested, isAnnotation := value.(*syntax.Annotation)
	_, isClassLiteral := value.(*syntax.ClassLit)
	switch {
	case isAnnotation:
		if class != nil && c.annotationClass(nested) == class {
			c.elementValues(nested, class)
		}
	case !isElementType(t) || types.IsUnknown(t):
	case info.HoldsConstants(t):
		if c.IsConstant(value).No() {
			c.unfitValue(value, "attribute.value.must.be.constant", "a constant expression")
		}
	case class.Is(types.Enum):
		if v, ok := c.Referent(value).(*types.Var); !ok || !v.Is(types.Enum) {
			c.unfitValue(value, "enum.annotation.must.be.enum.constant", "the name of a constant of "+class.String())
		}
	case isClassLiteral:
		outer := c.mayBeLeftOut
		c.mayBeLeftOut = true
		c.expr(value)
		c.mayBeLeftOut = outer
	default:
		c.unfitValue(value, "annotation.value.must.be.class.literal", "a class literal, such as 'String.class'")
	}
}

func (c *checker) unfitValue(value syntax.Expr, code, needed string) {
	if !hasConstantForm(value) {
		code = "expression.not.allowable.as.annotation.value"
	}
	if !c.troubled(value) {
		c.Errorf(value, code, "this element's value must be %s", needed)
	}
}

// hasConstantForm reports whether an expression has only the operations that a constant one may have (JLS 15.29).
func hasConstantForm(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Literal, *syntax.Ident, *syntax.ClassLit, *syntax.This:
		return true
	case *syntax.Select:
		return hasConstantForm(e.X)
	case *syntax.Paren:
		return hasConstantForm(e.X)
	case *syntax.Cast:
		return hasConstantForm(e.X)
	case *syntax.Unary:
		return hasConstantForm(e.X)
	case *syntax.Binary:
		return hasConstantForm(e.Y) && hasConstantForm(e.X)
	case *syntax.Conditional:
		return hasConstantForm(e.Cond) && hasConstantForm(e.Then) && hasConstantForm(e.Else)
	}
	return false
}
