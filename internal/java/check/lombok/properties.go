package lombok

import (
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// property is a field or a parameter that a builder sets.
type property struct {
	parameter
	origin types.Entity
}

func (c *class) properties(b builder) []property {
	var found []property
	if m := c.target(b); m != nil && !b.method.Compact {
		for i, p := range b.method.Params[:min(len(b.method.Params), len(m.Params))] {
			found = append(found, property{parameter{p.Name.Name, m.Params[i]}, types.Entity{File: c.File, Node: p, NameSpan: p.Name.Span()}})
		}
		return found
	}
	for _, f := range c.fields() {
		if !f.Is(types.Final) || !initialized(f) {
			found = append(found, property{parameter{c.bareName(f), f.Type}, f.Entity})
		}
	}
	return found
}

// setters is what the setters of one builder share.
type setters struct {
	builder
	// written has the methods of the builder that Lombok did not generate.
	written *class
	access  types.Flags
	self    types.Type
}

func (c *class) addProperty(p property, s setters) {
	add := func(verb, name string, count int, parameters ...parameter) {
		name = accessors{beanSpec: strings.EqualFold(c.config.text("accessors.capitalization", ""), "beanspec")}.join(verb, name)
		if !s.written.has(count, name) {
			c.method(p.origin, s.access, s.self, name, parameters...)
		}
	}
	name, prefix := p.name.String(), s.text("setterPrefix", "")
	a := on(&p.origin, "Singular")
	if a == nil {
		if add(prefix, name, 1, p.parameter); on(&p.origin, "Builder$Default") != nil {
			c.field(p.origin, types.Private, types.Boolean, name+"$set")
			name += "$value"
		}
		c.field(p.origin, types.Private, p.t, name)
		return
	}
	u, shape := c.Universe(), shapeOf(p)
	var elements []parameter
	var wildcards []types.Type
	for i, part := range shape.parts {
		t, wildcard := u.Object(), types.Unbounded
		if collection, ok := p.t.(*types.ClassType); !ok {
			t, wildcard = types.Invalid, &types.Wildcard{Bound: types.Invalid}
		} else if i < len(collection.Args) {
			if w, isWildcard := collection.Args[i].(*types.Wildcard); !isWildcard {
				t, wildcard = collection.Args[i], &types.Wildcard{Bound: collection.Args[i]}
			} else if w.Upper() != nil {
				t, wildcard = w.Upper(), w
			}
		}
		elements, wildcards = append(elements, parameter{names.Of(part), t}), append(wildcards, wildcard)
	}
	if one := a.text("value", singular(name)); one != "" {
		add(prefix, one, len(elements), elements...)
	}
	add(prefix, name, 1, parameter{p.name, classType(u, shape.whole, wildcards...)})
	add("clear", name, 0)
	var arguments []types.Type
	for _, element := range elements {
		arguments = append(arguments, element.t)
	}
	switch {
	case shape.store != "":
		c.field(p.origin, types.Private, classType(u, shape.store, arguments...), name)
	case len(elements) == 1:
		c.field(p.origin, types.Private, classType(u, "java.util.ArrayList", arguments...), name)
	default:
		for _, element := range elements {
			c.field(p.origin, types.Private, classType(u, "java.util.ArrayList", element.t), name+"$"+element.name.String())
		}
	}
}

// shape describes a kind of collection that @Singular knows.
type shape struct {
	// parts name what one element consists of, and whole is the type that adds many.
	parts []string
	whole string
	// store is Guava's builder, or "" for the JDK's collections.
	store string
}

func shapeOf(p property) shape {
	const guava = "com.google.common.collect."
	name := simpleName(p.origin.Node.(*syntax.VarDecl).Type)
	s := shape{parts: []string{"element"}, whole: "java.util.Collection"}
	if strings.HasPrefix(name, "Immutable") {
		s.whole, s.store = "java.lang.Iterable", guava+strings.Replace(name, "Collection", "List", 1)+"$Builder"
	}
	switch {
	case strings.HasSuffix(name, "Map"):
		s.parts, s.whole = []string{"key", "value"}, "java.util.Map"
	case name == "ImmutableTable":
		s.parts, s.whole = []string{"rowKey", "columnKey", "value"}, guava+"Table"
	}
	return s
}
