package classfile

import "errors"

// maxAnnotationDepth is how deeply annotation values may nest.
const maxAnnotationDepth = 200

// Annotation is one annotation of a declaration (JVMS 4.7.16).
type Annotation struct {
	// Type is a descriptor, such as "Ljava/lang/Deprecated;".
	Type     string
	Elements []Element
}

// Element is a name with its value. The value is an int32, int64, float32, float64, string, EnumConstant,
// ClassLiteral or Annotation, or a []any of those.
type Element struct {
	Name  string
	Value any
}

// EnumConstant is the name of an enum constant that is the value of an element.
type EnumConstant string

// ClassLiteral is the descriptor of a type that is the value of an element.
type ClassLiteral string

// Value returns the value of the named element, or nil.
func (a Annotation) Value(name string) any {
	for _, e := range a.Elements {
		if e.Name == name {
			return e.Value
		}
	}
	return nil
}

func (r *reader) annotation(depth int) Annotation {
	return Annotation{
		Type:     r.text(),
		Elements: table(r, func() Element { return Element{Name: r.text(), Value: r.elementValue(depth)} }),
	}
}

func (r *reader) elementValue(depth int) any {
	if depth > maxAnnotationDepth {
		r.fail(errors.New("the class file has an annotation that is nested too deeply"))
		return nil
	}
	switch r.u1() {
	case 'e':
		r.take(2)
		return EnumConstant(r.text())
	case 'c':
		return ClassLiteral(r.text())
	case '@':
		return r.annotation(depth + 1)
	case '[':
		return table(r, func() any { return r.elementValue(depth + 1) })
	}
	return r.constant()
}
