package generate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

func (g *generator) override(d *compose.Draft, header string, body ...string) string {
	return "@" + d.Named(g.env, "java.lang.Override") + "\npublic " + header + " " + compose.Block(body...)
}

// arrays returns the call of a method of java.util.Arrays for a field, up to its parenthesis, or "" if it is no array.
func (g *generator) arrays(d *compose.Draft, field *types.Var, method string) string {
	array, ok := field.Type.(*types.Array)
	if !ok {
		return ""
	}
	if _, nested := array.Elem.(*types.Array); nested {
		method = "deep" + compose.Capitalized(method)
	}
	return d.Named(g.env, "java.util.Arrays") + "." + method + "("
}

// superHas reports whether a superclass other than Object implements a method of Object.
func (g *generator) superHas(name string, params int) bool {
	return g.class.Superclass() != nil && slices.ContainsFunc(lookup.MethodsOf(g.class.Superclass(), names.Of(name)), func(m *types.Method) bool {
		return len(m.Params) == params && m.Owner.Known != types.ObjectClass && !m.Is(types.Abstract)
	})
}

func (g *generator) freeName(base string) string {
	return compose.FreshName(base, func(name string) bool { return g.class.Field(names.Of(name)) != nil })
}

// state lists the fields that count for equality.
func (g *generator) state() []*types.Var {
	return slices.DeleteFunc(slices.Clone(g.fields), func(field *types.Var) bool { return field.Is(types.Transient) })
}

func (g *generator) equals(d *compose.Draft) string {
	object, other := g.freeName("o"), g.freeName("other")
	var tests []string
	if g.superHas("equals", 1) {
		tests = append(tests, "super.equals("+object+")")
	}
	for _, field := range g.state() {
		mine, theirs := field.Name.String(), other+"."+field.Name.String()
		switch call := g.arrays(d, field, "equals"); {
		case call != "":
			tests = append(tests, call+mine+", "+theirs+")")
		case field.Type == types.Float || field.Type == types.Double:
			tests = append(tests, d.Type(g.env, g.Universe.Box(field.Type))+".compare("+mine+", "+theirs+") == 0")
		case types.IsPrimitive(field.Type):
			tests = append(tests, mine+" == "+theirs)
		default:
			tests = append(tests, d.Named(g.env, "java.util.Objects")+".equals("+mine+", "+theirs+")")
		}
	}
	self := d.Type(g.env, wildcarded(g.class))
	return g.override(d, "boolean equals("+d.Type(g.env, g.Universe.Object())+" "+object+")",
		"if (this == "+object+") "+compose.Block("return true;"),
		"if ("+object+" == null || getClass() != "+object+".getClass()) "+compose.Block("return false;"),
		self+" "+other+" = ("+self+") "+object+";",
		"return "+cmp.Or(strings.Join(tests, "\n\t\t&& "), "true")+";")
}

// wildcarded returns the type of any instance of a class, to which a cast is checked.
func wildcarded(class *types.Class) *types.ClassType {
	var outer *types.ClassType
	if class.Is(types.Inner) && !class.Is(types.Local) && class.Outer.Generic() {
		outer = wildcarded(class.Outer)
	}
	return types.Instance(outer, class, slices.Repeat([]types.Type{types.Unbounded}, len(class.TypeParams)))
}

func (g *generator) hashCode(d *compose.Draft) string {
	var parts []string
	if g.superHas("hashCode", 0) {
		parts = append(parts, "super.hashCode()")
	}
	for _, field := range g.state() {
		if call := g.arrays(d, field, "hashCode"); call != "" {
			parts = append(parts, call+field.Name.String()+")")
		} else {
			parts = append(parts, field.Name.String())
		}
	}
	return g.override(d, "int hashCode()", "return "+d.Named(g.env, "java.util.Objects")+".hash("+strings.Join(parts, ", ")+");")
}

// toString has the form that a record's has.
func (g *generator) toString(d *compose.Draft) string {
	text := `"` + g.class.Name.String() + "["
	for i, field := range g.fields {
		value := field.Name.String()
		if call := g.arrays(d, field, "toString"); call != "" {
			value = call + value + ")"
		}
		if i > 0 {
			text += "\n\t\t+ \", "
		}
		text += field.Name.String() + `=" + ` + value
	}
	if len(g.fields) > 0 {
		text += ` + "`
	}
	return g.override(d, d.Type(g.env, g.Universe.Type(types.StringClass))+" toString()", "return "+text+`]";`)
}
