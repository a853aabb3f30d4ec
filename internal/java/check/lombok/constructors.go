package lombok

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// hasConstructor reports whether a constructor is written, other than one that Lombok is told to tolerate.
func (c *class) hasConstructor() bool {
	return c.Is(types.Record) || slices.ContainsFunc(c.members.Methods, func(m *types.Method) bool {
		return m.IsConstructor() && !m.Is(types.Implicit) && on(&m.Entity, "Tolerate") == nil
	})
}

func (c *class) addConstructors() {
	if c.Is(types.Interface | types.Record) {
		return
	}
	all := slices.DeleteFunc(c.fields(), func(f *types.Var) bool { return f.Is(types.Final) && initialized(f) })
	required := slices.DeleteFunc(c.fields(), func(f *types.Var) bool {
		return f.Node.(*syntax.VarDecl).Init != nil && (initialized(f) || !f.Is(types.Final)) || !f.Is(types.Final) && !isNonNull(f)
	})
	explicit := c.hasConstructor()
	for _, kind := range []struct {
		name   string
		fields []*types.Var
	}{{"NoArgsConstructor", nil}, {"RequiredArgsConstructor", required}, {"AllArgsConstructor", all}} {
		if a := c.annotation(kind.name); a != nil {
			if access, wanted := a.access("access", types.Public); wanted {
				c.constructor(a, access, a.text("staticName", ""), c.parameters(kind.fields))
			}
			explicit = true
		}
	}
	builder, data, value := c.annotation("Builder"), c.annotation("Data"), c.annotation("Value")
	switch {
	case explicit || c.annotation("SuperBuilder") != nil:
	case builder != nil:
		c.constructor(builder, 0, "", c.parameters(all))
	case value != nil:
		c.constructor(value, types.Public, value.text("staticConstructor", ""), c.parameters(all))
	case data != nil:
		c.constructor(data, types.Public, data.text("staticConstructor", ""), c.parameters(required))
	}
	if a := c.annotation("Data", "Value"); a != nil && c.decl.Extends == nil && c.config.flag("noargsconstructor.extraprivate", false) {
		c.constructor(a, types.Private, "", nil)
	}
	if a := c.annotation("StandardException"); a != nil {
		access, _ := a.access("access", types.Public)
		message := parameter{names.Of("message"), c.Universe().Type(types.StringClass)}
		cause := parameter{names.Of("cause"), c.Universe().Type(types.ThrowableClass)}
		for _, parameters := range [][]parameter{nil, {message}, {cause}, {message, cause}} {
			c.constructor(a, access, "", parameters)
		}
	}
}

// IsDerived reports whether Lombok makes a constructor only because its class has no other.
func IsDerived(constructor *types.Method) bool {
	origin, ok := constructor.Node.(*syntax.Annotation)
	return ok && slices.Contains([]string{"Builder", "Value", "Data"}, meaning(constructor.File, origin.Type))
}

// isNonNull reports whether a field has Lombok's @NonNull, or one of the like annotations that Lombok checks too.
func isNonNull(field *types.Var) bool {
	return slices.ContainsFunc(field.Node.(*syntax.VarDecl).Annotations, func(a *syntax.Annotation) bool {
		name := syntax.Dotted(a.Type)
		for _, i := range field.File.Imports {
			if qualified := syntax.Dotted(i.Name); strings.HasSuffix(qualified, "."+name) {
				name = qualified
			}
		}
		simple := name[strings.LastIndexByte(name, '.')+1:]
		return strings.EqualFold(simple, "NonNull") || name == "org.jetbrains.annotations.NotNull"
	})
}

func (c *class) parameters(fields []*types.Var) []parameter {
	parameters := make([]parameter, len(fields))
	for i, f := range fields {
		parameters[i] = parameter{c.bareName(f), f.Type}
	}
	return parameters
}

// bareName returns a field's name without the prefix that @Accessors gives it.
func (c *class) bareName(field *types.Var) names.Name {
	if base := c.style(field).base(field.Name.String()); base != "" {
		return names.Of(base)
	}
	return field.Name
}

// constructor adds a constructor in place of the default one, unless the class has one like it. With a static
// name, the constructor is private and a factory method has the access.
func (c *class) constructor(a *annotation, access types.Flags, staticName string, parameters []parameter) {
	c.members.Methods = slices.DeleteFunc(c.members.Methods, func(m *types.Method) bool {
		_, generated := m.Node.(*syntax.Annotation)
		return m.IsConstructor() && m.Is(types.Implicit) && !generated
	})
	if staticName != "" {
		generify(c.method(a.origin(), access|types.Static, c.Type(), staticName, parameters...), c.TypeParams)
	}
	if staticName != "" || c.Is(types.Enum) {
		access = types.Private
	}
	others := c.members.Methods
	made := c.method(a.origin(), access, types.Void, names.Init.String(), parameters...)
	if slices.ContainsFunc(others, func(m *types.Method) bool {
		return m.IsConstructor() && slices.EqualFunc(types.EraseAll(m.Params), types.EraseAll(made.Params), types.Identical)
	}) {
		c.members.Methods = others
	}
}
