package query

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

// testsOf returns the test classes that hold, or inherit, a reached declaration, and the number of all.
func (g *graph) testsOf(reached []sema.Symbol, everything bool) (tests []sema.Symbol, all int) {
	touched, holding := map[*node]bool{}, map[*node]bool{}
	for _, s := range reached {
		for ; s != nil; s = s.Owner() {
			if IsType(s) && s.Traits()&sema.Local == 0 {
				g.touch(g.node(s), touched, holding)
				break
			}
		}
	}
	for _, n := range g.declared {
		if tester, ok := n.program.(sema.Tester); ok && IsType(n) && tester.IsTest(n.Symbol) {
			if all++; everything || touched[n] || holding[n] {
				tests = append(tests, n.Symbol)
			}
		}
	}
	slices.SortStableFunc(tests, func(a, b sema.Symbol) int { return strings.Compare(a.ID(), b.ID()) })
	return tests, all
}

// touch marks a class whose code is reached, and the classes that run with that code: its subtypes and inner classes.
func (g *graph) touch(class *node, touched, holding map[*node]bool) {
	if touched[class] {
		return
	}
	touched[class] = true
	g.hold(class, holding)
	for _, subtype := range class.below {
		g.touch(subtype, touched, holding)
	}
	for _, member := range class.members {
		if IsType(member) && member.Traits()&sema.Static == 0 {
			g.touch(member, touched, holding)
		}
	}
}

// hold marks the classes that run another as a part of themselves: its owner, their heirs, and the suites that list it.
func (g *graph) hold(class *node, holding map[*node]bool) {
	if holding[class] {
		return
	}
	holding[class] = true
	if owner := class.Owner(); owner != nil && IsType(owner) {
		g.hold(g.node(owner), holding)
	}
	for _, subtype := range class.below {
		g.hold(subtype, holding)
	}
	if tester, ok := class.program.(sema.Tester); !ok || !tester.IsTest(class.Symbol) {
		return
	}
	for _, u := range class.uses {
		if u.Usage&sema.Reflected != 0 && IsType(u.from) {
			g.hold(u.from, holding)
		} else if u.Usage&sema.Reflected != 0 && u.from.Owner() != nil {
			g.hold(g.node(u.from.Owner()), holding)
		}
	}
}
