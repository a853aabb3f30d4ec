package rules

import (
	"fmt"
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

var retentions = []string{"SOURCE", "CLASS", "RUNTIME"}

// container checks that what @Repeatable names can contain the current annotation interface (JLS 9.6.3).
func (c *checker) container(at *syntax.Annotation, container *types.Class) {
	if !container.Is(types.Annotation) {
		return
	}
	own, its := c.class.Meta(), container.Meta()
	code, problem := valueProblem(container, c.class)
	switch required := requiredElement(container); {
	case code != "":
	case slices.Index(retentions, its.Retention) < slices.Index(retentions, own.Retention):
		code, problem = "invalid.repeatable.annotation.retention", fmt.Sprintf("its retention %s is shorter than %s", its.Retention, own.Retention)
	case own.Documented && !its.Documented:
		code, problem = "invalid.repeatable.annotation.not.documented", "it is not @Documented"
	case own.Inherited && !its.Inherited:
		code, problem = "invalid.repeatable.annotation.not.inherited", "it is not @Inherited"
	case comparedTargets(container)&^implied(comparedTargets(c.class)) != 0:
		code, problem = "invalid.repeatable.annotation.incompatible.target", "it applies to more kinds of element"
	case required != nil:
		code, problem = "invalid.repeatable.annotation.elem.nondefault", fmt.Sprintf("its element %s has no default", required.Name)
	default:
		return
	}
	c.unfitContainer(at, code, container, c.class, problem)
}

func (c *checker) unfitContainer(at syntax.Node, code string, container, contained *types.Class, problem string) {
	related(c.Errorf(at, code, "@%s cannot be the container of @%s: %s", container, contained, problem), container, "it is declared here")
}

// comparedTargets returns the targets by which a container is judged. There, javac leaves type parameters out of the
// default.
func comparedTargets(annotation *types.Class) targets {
	if !annotation.Meta().HasTarget {
		return onDeclarations &^ onTypeParameter
	}
	return targetsOf(annotation)
}

// implied adds the targets that others include.
func implied(set targets) targets {
	if set&onTypeUse != 0 {
		set |= onType | onTypeParameter
	}
	if set&onType != 0 {
		set |= onAnnotation
	}
	return set
}

// valueProblem tells what is wrong with a container's element "value", if anything.
func valueProblem(container, contained *types.Class) (code, problem string) {
	switch value := parameterless(container, names.Value); {
	case value == nil && !container.MayHideMembers():
		return "invalid.repeatable.annotation.no.value", "it has no element 'value'"
	case value != nil && types.Same(value.Result, types.ArrayOf(contained.Raw())).No():
		return "invalid.repeatable.annotation.value.return", fmt.Sprintf("its 'value' must be of type %s[], not %s", contained, value.Result)
	}
	return "", ""
}

// requiredElement returns an element other than "value" that has no default, or nil.
func requiredElement(container *types.Class) *types.Method {
	for _, m := range container.Members().Methods {
		if isElement(m) && m.Name != names.Value && !m.Is(types.HasDefault) {
			return m
		}
	}
	return nil
}

// repetitions checks the annotations that stand more than once at one place (JLS 9.7.5).
func (c *checker) repetitions(list []*syntax.Annotation, site targets) {
	indexOf := func(class *types.Class) int {
		return slices.IndexFunc(list, func(a *syntax.Annotation) bool { return c.annotationClass(a) == class })
	}
	for i, a := range list {
		class := c.annotationClass(a)
		if class == nil || indexOf(class) == i {
			continue
		}
		first, container := list[indexOf(class)], class.Meta().Container
		if container == nil {
			if marker := repeatableMarker(class); marker == nil {
				c.Errorf(a, "duplicate.annotation.missing.container", "@%s is not repeatable", class).Note(c.Location(first.Span()), "it first stands here")
			} else if len(marker.Args) == 0 {
				c.Errorf(first, "invalid.repeatable.annotation", "@%s cannot be repeated: its @Repeatable names no container", class)
			}
			continue
		}
		switch code, problem := valueProblem(container, class); {
		case !container.Is(types.Annotation):
		case code != "":
			c.unfitContainer(first, code, container, class, problem)
		case requiredElement(container) != nil:
			c.unfitContainer(first, "duplicate.annotation.invalid.repeated", container, class, "another of its elements has no default")
		case targetsOf(container)&site == 0 && site == onTypeUse:
			c.Errorf(first, "invalid.repeatable.annotation.not.applicable.in.context", "@%s cannot be repeated on a type, where its container @%s does not apply", class, container)
		case targetsOf(container)&site == 0:
			c.Errorf(first, "invalid.repeatable.annotation.not.applicable", "@%s cannot be repeated here, where its container @%s does not apply", class, container)
		case indexOf(container) >= 0:
			c.Errorf(list[indexOf(container)], "invalid.repeatable.annotation.repeated.and.container.present", "@%s cannot stand beside a repeated @%s, which implies one", container, class)
		}
	}
}

// repeatableMarker returns the @Repeatable of an annotation interface from source, or nil.
func repeatableMarker(class *types.Class) *syntax.Annotation {
	if decl := class.Decl(); decl != nil {
		for _, a := range decl.Annotations {
			if name := lastName(a.Type); name != nil && name.Name == nameRepeatable {
				return a
			}
		}
	}
	return nil
}

var nameRepeatable = names.Of("Repeatable")
