package generics

import (
	"fmt"
	"slices"
)

// parameterFor returns a parameter type that shares a part with a method's result, as real ones tend to.
func (g *generator) parameterFor(result *term) *term {
	shared := pick(g, append(result.parts(), g.anyType(0))...)
	if g.chance(25) {
		return shared
	}
	c := pick(g, pick(g, classes...), pick(g, functionalClasses()...), classByName[pick(g, "List", "Box", "Function")])
	t := g.instance(c, 1)
	if len(t.args) > 0 {
		if i := g.IntN(len(t.args)); len(c.params[i].bounds) == 0 {
			t.args[i] = g.maybeWild(shared, 35)
		}
	}
	return t
}

// declare adds a method to the program, of which the given signature is about an instantiation. It may add an overload
// too. It returns the name, and the types of the arguments to pass.
func (g *generator) declare(params []*term, result *term) (string, []*term) {
	name, written := g.fresh("m"), result
	if !result.primitive() {
		written = pick(g, result, result, result, g.subtype(result), g.subtype(result), g.vary(result))
	}
	g.members = append(g.members, g.generalize(name, params, written))
	if len(params) > 0 && g.chance(15) {
		others, i := slices.Clone(params), g.IntN(len(params))
		others[i] = pick(g, g.supertype(params[i]), g.subclass(params[i]), g.parameterFor(result), named("Object"))
		if others[i].name != params[i].name {
			g.members = append(g.members, g.generalize(name, others, pick(g, written, named("void"))))
		}
	}
	return name, params
}

// generalize writes a method in which some parts of a signature have become type variables.
func (g *generator) generalize(name string, params []*term, result *term) string {
	parts := named("Signature", append(slices.Clip(params), result)...).parts()[1:]
	var vars []typeParam
	abstracted, throws := bindings{}, ""
	for _, name := range []string{"T", "U", "V"}[:min(len(parts), pick(g, 0, 1, 1, 1, 2, 2, 3))] {
		part := pick(g, parts...)
		if abstracted[part.String()] != nil {
			continue
		}
		vars = append(vars, typeParam{name, g.boundsFor(name, part, abstracted, needsBound(part, parts))})
		abstracted[part.String()] = named(name)
		if viewAs(part, "Exception") != nil && g.chance(70) {
			throws = " throws " + name
		}
	}
	if throws == "" && g.chance(4) {
		throws = " throws IOException"
	}
	list := ""
	for i, param := range abstracted.applyAll(params) {
		dots := ""
		if i == len(params)-1 && g.chance(6) {
			dots = "..."
		}
		list += fmt.Sprintf(", %s%s q%d", param, dots, i)
	}
	return fmt.Sprintf("%s %s %s(%s)%s { throw null; } ", declareAll(vars), abstracted.apply(result), name, list[min(len(list), 2):], throws)
}

// needsBound reports whether a type is the argument of a bounded type parameter in one of the others.
func needsBound(t *term, others []*term) bool {
	return slices.ContainsFunc(others, func(other *term) bool {
		for i, arg := range other.args {
			if c := classByName[other.name]; c != nil && len(c.params[i].bounds) > 0 && arg.ground().name == t.name {
				return true
			}
		}
		return false
	})
}

// boundsFor returns bounds that t meets, for the type variable that will stand for it.
func (g *generator) boundsFor(name string, t *term, earlier bindings, needed bool) []*term {
	self := named(name)
	comparable := named("Comparable", pick(g, self, named(anyAbove, self)))
	switch {
	case t.name == arrayType || !needed && g.chance(55):
		return nil
	case viewAs(t, "Exception") != nil:
		return []*term{named("Exception")}
	case t.name == "Leaf":
		return []*term{named("Node", self)}
	case t.name == "Color":
		return []*term{named("Enum", self)}
	case viewAs(t, "Number") != nil && (needed || g.chance(50)):
		return []*term{named("Number"), comparable}[:1+g.IntN(2)]
	case viewAs(t, "Comparable") != nil && (needed || g.chance(60)):
		return []*term{comparable}
	}
	bound := earlier.apply(g.supertype(t))
	if len(bound.args) > 0 && g.chance(40) {
		bound.args[0] = g.maybeWild(bound.args[0], 100)
	}
	return []*term{bound}
}
