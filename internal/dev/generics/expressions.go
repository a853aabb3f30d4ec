package generics

import (
	"fmt"
	"slices"
	"strings"
)

// expression returns an expression that probably suits the target type t.
func (g *generator) expression(t *term, depth int) string {
	c := classByName[t.name]
	switch n := g.IntN(100); {
	case c != nil && c.function != nil && g.chance(70):
		return g.function(t, depth)
	case depth <= 0 || n < 20:
		return g.leaf(t)
	case n < 26:
		return fmt.Sprintf("%s ? %s : %s", g.parameter(named("boolean")), g.expression(t, depth-1), g.expression(t, depth-1))
	case n < 28:
		return fmt.Sprintf("switch (0) { case 0 -> %s; default -> %s; }", g.expression(t, depth-1), g.expression(t, depth-1))
	case n < 31 && !t.primitive():
		return fmt.Sprintf("(%s) (%s)", t, g.expression(g.supertype(t), depth-1))
	}
	return g.call(t, depth)
}

func (g *generator) leaf(t *term) string {
	if !t.primitive() && g.chance(4) {
		return "null"
	}
	return g.receiver(t, 0)
}

// receiver returns an expression that has about the type t without a target.
func (g *generator) receiver(t *term, depth int) string {
	for _, i := range g.Perm(len(g.locals)) {
		if local := g.locals[i]; (bindings{}).match(nil, local.typ, t) && g.chance(85) {
			return local.name
		}
	}
	switch n := g.IntN(100); {
	case depth > 0 && n < 60:
		return g.call(t, depth)
	case depth > 0 && n < 64:
		return fmt.Sprintf("(%s ? %s : %s)", g.parameter(named("boolean")), g.receiver(t, depth-1), g.receiver(t, depth-1))
	case t.name == "Integer" && g.chance(30):
		return g.parameter(named("int"))
	case t.primitive():
		return g.parameter(pick(g, t, t, boxed(t)))
	case g.chance(6):
		return g.parameter(named("Box", named(anyBelow, t))) + pick(g, ".item", ".get()")
	case g.chance(12):
		return g.parameter(g.vary(t))
	}
	return g.parameter(g.subtype(t))
}

// find returns a method of the library whose result is like t and that accept agrees to, or nil.
func (g *generator) find(t *term, accept func(*method, bindings) bool) (*method, bindings) {
	for _, i := range g.Perm(len(methods)) {
		m, b := methods[i], bindings{}
		// A method that can return anything would otherwise crowd out the rest.
		anything := slices.ContainsFunc(m.vars, func(v typeParam) bool { return v.name == m.result.name })
		if (!anything || g.chance(25)) && (t.name == "void" || b.match(m.vars, m.result, t)) && accept(m, b) && withinHints(m, b) {
			return m, g.complete(b, m.vars)
		}
	}
	return nil, nil
}

func withinHints(m *method, b bindings) bool {
	return !slices.ContainsFunc(m.vars, func(v typeParam) bool {
		if b[v.name] == nil || len(v.bounds) == 0 {
			return false
		}
		hint := v.bounds[0].name
		if hint == "String" || hint == "Integer" {
			hint = "Comparable"
		}
		return viewAs(b[v.name], hint) == nil
	})
}

// call returns an invocation or an instance creation.
func (g *generator) call(t *term, depth int) string {
	m, b := g.find(t, func(*method, bindings) bool { return true })
	if m == nil || g.chance(40) {
		params := make([]*term, g.IntN(3))
		for i := range params {
			params[i] = g.parameterFor(t)
		}
		name, params := g.declare(params, t)
		return name + "(" + g.arguments(params, depth) + ")"
	}
	params := b.applyAll(m.params)
	if m.instance {
		return fmt.Sprintf("%s.%s(%s)", g.receiver(params[0], depth-1), m.name, g.arguments(params[1:], depth))
	}
	name := m.name
	if class, isNew := strings.CutSuffix(name, ".new"); isNew {
		name = "new " + pick(g, class+"<>", class+"<>", class+"<>", class+"<>", class, b.apply(m.result).String())
	} else if len(m.vars) > 0 && g.chance(5) {
		name = strings.Replace(name, ".", ".<"+join(m.vars, func(v typeParam) string { return b[v.name].String() })+">", 1)
	}
	return name + "(" + g.arguments(params, depth) + ")"
}

func (g *generator) arguments(params []*term, depth int) string {
	return join(params, func(t *term) string { return g.expression(t, depth-1) })
}

// function returns a lambda or a method reference for the functional interface type t.
func (g *generator) function(t *term, depth int) string {
	c := classByName[t.name]
	b := c.arguments(t)
	for name, arg := range b {
		b[name] = arg.ground()
	}
	params, result := b.applyAll(c.function.params), b.apply(c.function.result)
	if g.chance(40) {
		return g.reference(params, result)
	}
	outside := g.locals
	defer func() { g.locals = outside }()
	for _, param := range params {
		g.locals = append(slices.Clip(g.locals), variable{g.fresh("a"), param})
	}
	show := func(v variable) string { return v.name }
	if g.chance(25) {
		show = variable.String
	}
	head := "(" + join(g.locals[len(outside):], show) + ") -> "
	switch n := g.IntN(100); {
	case n < 3 || b["X"] != nil && n < 25:
		return head + "{ throw " + g.parameter(g.subtype(named("Exception"))) + "; }"
	case result.name == "void":
		return head + pick(g, "{}", g.call(result, depth))
	case n < 32 && n >= 25:
		return fmt.Sprintf("%s{ if (%s) return %s; return %s; }", head, g.parameter(named("boolean")), g.expression(result, depth), g.leaf(result))
	}
	return head + g.expression(result, depth)
}

// reference returns a method reference for a function type.
func (g *generator) reference(params []*term, result *term) string {
	bound := 0 // how many of the method's parameters, its receiver included, the function does not supply
	m, b := g.find(result, func(m *method, b bindings) bool {
		if bound = len(m.params) - len(params); bound != 0 && (bound != 1 || !m.instance) {
			return false
		}
		for i, param := range params {
			if view := viewAs(boxed(param), boxed(m.params[bound+i]).name); view != nil {
				param = view
			}
			if !b.match(m.vars, m.params[bound+i], param) {
				return false
			}
		}
		return true
	})
	switch {
	case m == nil || g.chance(35):
		wider := make([]*term, len(params))
		for i, param := range params {
			wider[i] = g.supertype(param)
		}
		name, _ := g.declare(wider, result)
		return "this::" + name
	case !m.instance:
		return strings.Replace(m.name, ".", "::", 1)
	case bound == 1:
		return g.receiver(b.apply(m.params[0]), 0) + "::" + m.name
	case classByName[m.params[0].name] == nil:
		return "Object::" + m.name
	case g.chance(15):
		return b.apply(m.params[0]).String() + "::" + m.name
	}
	return m.params[0].name + "::" + m.name
}
