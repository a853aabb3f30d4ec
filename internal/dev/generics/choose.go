package generics

import "slices"

// anyType returns a reference type with type arguments nested to at most the given depth.
func (g *generator) anyType(depth int) *term {
	switch {
	case len(g.vars) > 0 && g.chance(30):
		return named(pick(g, g.vars...).name)
	case depth <= 0:
		return named(pick(g, "String", "String", "Integer", "Integer", "Number", "Object", "Long", "CharSequence", "Color", "Leaf"))
	case g.chance(6):
		return named(arrayType, g.anyType(depth-1))
	case g.chance(30):
		return g.instance(classByName[pick(g, "List", "List", "Box", "Class", "Optional", "Stream", "Map", "Comparator")], depth)
	}
	return g.instance(pick(g, classes...), depth)
}

// instance gives a class type arguments, or now and then none.
func (g *generator) instance(c *class, depth int) *term {
	t := named(c.name)
	if g.chance(5) {
		return t
	}
	for _, p := range c.params {
		t.args = append(t.args, g.maybeWild(g.argumentFor(p, depth-1), 30))
	}
	return t
}

func (g *generator) argumentFor(p typeParam, depth int) *term {
	if len(p.bounds) > 0 {
		return g.subtype(p.bounds[0])
	}
	return g.anyType(g.IntN(max(depth, 0) + 1))
}

func (g *generator) maybeWild(t *term, percent int) *term {
	switch {
	case !g.chance(percent):
		return t
	case g.chance(25):
		return named(anyType)
	}
	return named(pick(g, anyBelow, anyBelow, anyAbove), t.ground())
}

func functionalClasses() []*class {
	return slices.DeleteFunc(slices.Clone(classes), func(c *class) bool { return c.function == nil })
}

// subtype returns t or a type that is probably below it.
func (g *generator) subtype(t *term) *term {
	switch {
	case t.name == "Object" && g.chance(60):
		return g.anyType(g.IntN(2))
	case t.name == arrayType:
		return named(arrayType, g.subtype(t.args[0]))
	}
	narrow := named(t.name, slices.Clone(t.args)...)
	for i, arg := range t.args {
		switch {
		case !arg.wild() || g.chance(35):
		case arg.name == anyAbove:
			narrow.args[i] = g.supertype(arg.args[0])
		case arg.name == anyBelow:
			narrow.args[i] = g.subtype(arg.args[0])
		default:
			narrow.args[i] = g.maybeWild(g.argumentFor(classByName[t.name].params[i], 1), 30)
		}
	}
	if g.chance(35) {
		return g.subclass(narrow)
	}
	return narrow
}

// subclass returns a type of a class that inherits t's, or t if it finds none.
func (g *generator) subclass(t *term) *term {
	for _, i := range g.Perm(len(classes)) {
		c, b := classes[i], bindings{}
		declared := named(c.name)
		for _, p := range c.params {
			declared.args = append(declared.args, named(p.name))
		}
		if c.name != t.name && b.match(c.params, declared, t) {
			return g.complete(b, c.params).apply(declared)
		}
	}
	return t
}

// complete chooses types for the variables that have none yet.
func (g *generator) complete(b bindings, vars []typeParam) bindings {
	for _, p := range vars {
		if b[p.name] == nil {
			b[p.name] = g.argumentFor(p, 1)
		}
	}
	return b
}

func (g *generator) supertype(t *term) *term {
	if c := classByName[t.name]; c != nil && len(c.supers) > 0 && g.chance(60) {
		return c.arguments(t).apply(pick(g, c.supers...))
	}
	return t
}

// vary makes one small change somewhere in t, which may or may not matter.
func (g *generator) vary(t *term) *term {
	if t.primitive() {
		return boxed(t)
	}
	if len(t.args) == 0 {
		return pick(g, g.supertype(t), g.subtype(t), g.anyType(0))
	}
	varied, i := named(t.name, slices.Clone(t.args)...), g.IntN(len(t.args))
	switch n := g.IntN(100); {
	case t.wild() || t.name == arrayType || n < 35 && t.args[i].name != anyType:
		varied.args[i] = g.vary(t.args[i])
	case n < 55:
		varied.args = nil
	case n < 85:
		varied.args[i] = g.maybeWild(t.args[i], 100)
	default:
		varied.args[i] = t.args[i].ground()
	}
	return varied
}

// castable returns a type that a cast to t may or may not be legal from.
func (g *generator) castable(t *term) *term {
	if t = pick(g, t, g.supertype(t), g.supertype(g.supertype(t)), g.subclass(t)); g.chance(8) {
		return g.anyType(1)
	}
	for range 1 + g.IntN(2) {
		t = g.vary(t)
	}
	return t
}
