package library

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

type outliner struct {
	body strings.Builder
	// used holds the top-level classes that the signatures name, by their simple names.
	used map[string]*types.Class
}

// outline writes the declarations of a top-level class as Java without bodies. It leaves out what is private.
func outline(top *types.Class) string {
	o := &outliner{used: map[string]*types.Class{top.Name.String(): top}}
	o.class(top, "")
	text := "// An outline of the compiled class, which has no source attached.\n"
	if top.Package.Path != "" {
		text += "package " + top.Package.Path + ";\n"
	}
	var imports []string
	for c := range maps.Values(o.used) {
		if c.Package != top.Package && c.Package.Path != "java.lang" {
			imports = append(imports, "import "+c.QualifiedName()+";\n")
		}
	}
	if slices.Sort(imports); len(imports) > 0 {
		text += "\n" + strings.Join(imports, "")
	}
	return text + "\n" + o.body.String()
}

func (o *outliner) use(list ...types.Type) {
	types.MentionsAny(slices.DeleteFunc(slices.Clone(list), func(t types.Type) bool { return t == nil }), func(t types.Type) bool {
		if c, ok := t.(*types.ClassType); ok {
			top := c.Sym.Outermost()
			o.used[top.Name.String()] = cmp.Or(o.used[top.Name.String()], top)
		}
		return false
	})
}

func (o *outliner) line(indent, text string) { o.body.WriteString(indent + text + "\n") }

func (o *outliner) class(c *types.Class, outer string) {
	header, members, indent := c.Header(), c.Members(), outer+"    "
	o.use(slices.Concat(header.Bounds, header.Interfaces, []types.Type{header.Super})...)
	o.line(outer, present.Symbol(c).Signature()+" {")
	for _, component := range members.Components {
		o.use(component.Type)
	}
	if c.Is(types.Enum) {
		for _, f := range members.Fields {
			if f.Is(types.Enum) {
				o.line(indent, f.Name.String()+",")
			}
		}
		o.line(indent, ";")
	}
	for _, f := range members.Fields {
		if !f.Is(types.Enum | types.Private) {
			o.use(f.Type)
			text := present.Symbol(f).Signature()
			if c.Is(types.Interface) && !strings.Contains(text, "=") {
				text += " = unknown" // The grammar wants a value.
			}
			o.line(indent, text+";")
		}
	}
	for _, m := range members.Methods {
		if !m.Is(types.Private) {
			o.line(indent, o.method(m)+";")
		}
	}
	for _, inner := range c.MemberClasses() {
		if !inner.Is(types.Private) {
			o.line("", "")
			o.class(inner, indent)
		}
	}
	o.line(outer, "}")
}

func (o *outliner) method(m *types.Method) string {
	o.use(slices.Concat(m.Params, m.Throws, []types.Type{m.Result})...)
	for _, param := range m.TypeParams {
		o.use(param.Bound())
	}
	paramNames := make([]string, len(m.Params))
	for i := range paramNames {
		if paramNames[i] = present.ParamName(m, i); paramNames[i] == "" || syntax.IsReserved(paramNames[i]) {
			paramNames[i] = fmt.Sprint("arg", i)
		}
	}
	flags := m.Flags & (types.Interface - 1)
	if m.Owner.Is(types.Interface) {
		flags &^= types.Public | types.Abstract
	}
	return strings.TrimSpace(syntax.Modifier(flags).String() + " " + present.Call(m, m.Signature, paramNames).Label)
}
