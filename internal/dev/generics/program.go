// Package generics makes small random Java programs that are hard to type: wildcards, raw types, bounds, lambdas, method
// references, nested generic calls and casts. Its test has javac and ambit judge each of them.
//
// A program is built from its expected type inwards, with a loose idea of what fits, so that about half are valid and
// the rest are nearly so.
package generics

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Program returns the program that has the given number among those of a seed. It is one class on one line, and
// needs nothing but the Prelude.
func Program(seed uint64, number int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(number))), class: fmt.Sprint("P", number)}
	if g.chance(25) {
		g.vars = g.ownVariables()
	}
	body := g.statement()
	throws := ""
	if g.chance(70) {
		throws = " throws " + pick(g, "Exception", "Exception", "IOException")
	}
	return fmt.Sprintf("class %s%s { %svoid f(%s)%s { %s } }", g.class, declareAll(g.vars), strings.Join(g.members, ""),
		join(g.params, variable.String), throws, body)
}

type generator struct {
	*rand.Rand
	class string
	// vars are the type parameters of the program's class, and members the methods that it declares beside f.
	vars    []typeParam
	members []string
	// params are those of f, made as they are needed. Locals are the lambda parameters in scope.
	params, locals []variable
	names          int
}

type variable struct {
	name string
	typ  *term
}

func (v variable) String() string { return v.typ.String() + " " + v.name }

func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

func pick[T any](g *generator, list ...T) T { return list[g.IntN(len(list))] }

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) ownVariables() []typeParam {
	return read(pick(g, "<Y>", "<Y extends Number>", "<Y extends Comparable<Y>>", "<Y, Z extends Y>", "<Y extends List<?>>",
		"<Y, Z extends List<Y>>", "<Y extends Box<? extends Number> & Serializable>", "<Y extends Enum<Y>>", "<Y extends Node<Y>>",
		"<Y extends Comparable<? super Y>, Z>", "<Y extends Box>", "<Y extends Exception>")).typeParams()
}

func (g *generator) statement() string {
	t, depth := g.anyType(g.IntN(3)), 1+g.IntN(3)
	switch n := g.IntN(100); {
	case n < 10:
		return fmt.Sprintf("Object o = (%s) %s;", t, g.parameter(g.castable(t)))
	case n < 13:
		return fmt.Sprintf("boolean b = %s %s;", g.parameter(g.castable(t)), pick(g, "instanceof "+t.String(), "== "+g.parameter(t)))
	case n < 16:
		return fmt.Sprintf("%s x = %s;", t, g.parameter(g.vary(g.subtype(t))))
	case n < 26:
		return fmt.Sprintf("var v = %s; %s x = v;", g.call(t, depth), t)
	case n < 30:
		return fmt.Sprintf("for (%s x : %s) {}", t, g.call(named("List", t), depth))
	case n < 35:
		return g.call(named("void"), depth) + ";"
	case n < 45:
		t = g.instance(pick(g, functionalClasses()...), 1)
		return fmt.Sprintf("%s x = %s;", t, g.function(t, depth))
	}
	return fmt.Sprintf("%s x = %s;", t, g.call(t, depth))
}

// parameter adds a parameter to f, and returns its name.
func (g *generator) parameter(t *term) string {
	g.params = append(g.params, variable{g.fresh("p"), t})
	return g.params[len(g.params)-1].name
}
