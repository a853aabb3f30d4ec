package types

import (
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
)

var primitiveNames = [...]string{"boolean", "byte", "short", "char", "int", "long", "float", "double", "void"}

func (p *Primitive) String() string { return primitiveNames[p.Kind] }
func (*NullType) String() string    { return "null" }
func (a *Array) String() string     { return a.Elem.String() + "[]" }

func (u *Unknown) String() string {
	if u.Name == "" {
		return "<unknown>"
	}
	return u.Name[strings.LastIndexByte(u.Name, '.')+1:]
}

func (t *ClassType) String() string {
	name := t.Sym.String()
	if outer := t.Outer(); outer != nil && !t.Sym.Is(Local) {
		name = outer.String() + "." + t.Sym.Name.String()
	}
	if len(t.Args) == 0 {
		return name
	}
	return name + "<" + Join(t.Args, ", ") + ">"
}

func (w *Wildcard) String() string {
	switch {
	case w.Bound == nil:
		return "?"
	case w.Super:
		return "? super " + w.Bound.String()
	}
	return "? extends " + w.Bound.String()
}

func (i *Intersection) String() string { return Join(i.Parts, " & ") }

func (v *TypeVar) String() string {
	if v.Captured != nil {
		return "capture of " + v.Captured.String()
	}
	return v.Name.String()
}

func (v *InferVar) String() string {
	if v.Equal != nil {
		return v.Equal.String()
	}
	return v.Param.String()
}

// Join writes types with a separator between them.
func Join(list []Type, separator string) string {
	texts := make([]string, len(list))
	for i, t := range list {
		texts[i] = t.String()
	}
	return strings.Join(texts, separator)
}

// String returns the class's name without its package, as in "Map.Entry".
func (c *Class) String() string {
	switch {
	case c.Is(Anonymous):
		supers := c.Supers().Classes
		if len(supers) == 0 {
			return "anonymous class"
		}
		return "anonymous " + supers[len(supers)-1].String()
	case c.Outer == nil || c.Is(Local) || c.Outer.Is(Anonymous|Implicit):
		return c.Name.String()
	}
	return c.Outer.String() + "." + c.Name.String()
}

// QualifiedName returns the canonical name of a top-level or member class (JLS 6.7).
func (c *Class) QualifiedName() string { return c.Package.Qualify(c.String()) }

// KindName returns the word for the form of the class, such as "interface".
func (c *Class) KindName() string {
	switch {
	case c.Is(Annotation):
		return "annotation"
	case c.Is(Interface):
		return "interface"
	case c.Is(Enum):
		return "enum"
	case c.Is(Record):
		return "record"
	}
	return "class"
}

// String returns the method's name and parameter types, as in "format(String, Object...)".
func (m *Method) String() string {
	name, params := m.Name.String(), Join(m.Params, ", ")
	if m.IsConstructor() {
		name = m.Owner.Name.String()
	}
	if m.Is(Varargs) {
		params = strings.TrimSuffix(params, "[]") + "..."
	}
	return name + "(" + params + ")"
}

// Decl returns the declaration of a method written in source, or nil.
func (m *Method) Decl() *syntax.MethodDecl {
	decl, _ := m.Node.(*syntax.MethodDecl)
	if m.Is(Implicit) {
		return nil
	}
	return decl
}

// Decl returns the declaration of a class written in source, or nil.
func (c *Class) Decl() *syntax.ClassDecl {
	decl, _ := c.Node.(*syntax.ClassDecl)
	return decl
}
