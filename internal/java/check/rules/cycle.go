package rules

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// inheritanceCycles reports the classes that depend on themselves (JLS 8.1.4). One class stands for each cycle: as in
// javac, the one that is met twice when the file's classes are completed in order.
func (c *checker) inheritanceCycles() {
	if !slices.ContainsFunc(c.Classes, isCyclic) {
		return
	}
	seen := map[*types.Class]bool{}
	for _, class := range c.Classes {
		c.follow(class, seen, false)
	}
}

func isCyclic(class *types.Class) bool { return class.Supers().Cyclic }

// follow visits what a class of this file depends on. It reports the class by which it enters a cycle.
func (c *checker) follow(class *types.Class, seen map[*types.Class]bool, inCycle bool) {
	if class == nil || seen[class] || class.File != c.File || class.Decl() == nil {
		return
	}
	seen[class] = true
	written := append([]syntax.Expr{class.Decl().Extends}, class.Decl().Implements...)
	if isCyclic(class) && !inCycle {
		culprit := class
		for _, super := range written {
			// The class around a supertype is completed before the class that extends it.
			if q := c.classNamed(qualifierOf(super)); q != nil && q.File == c.File && isCyclic(q) && slices.Contains(q.MemberClasses(), c.classNamed(super)) {
				culprit = q
			}
		}
		c.Errorf(culprit.Node, "cyclic.inheritance", "%s depends on itself through its supertypes", describe(culprit))
	}
	for _, super := range written {
		for ; super != nil; super = qualifierOf(super) {
			c.follow(c.classNamed(super), seen, isCyclic(class))
		}
	}
	if isCyclic(class) {
		c.follow(class.Outer, seen, true)
	}
}

// qualifierOf returns what stands before the last name of a written type, or nil.
func qualifierOf(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Select:
		return e.X
	case *syntax.GenericType:
		return qualifierOf(e.Type)
	case *syntax.AnnotatedType:
		return qualifierOf(e.Type)
	}
	return nil
}

// constructorCycles reports constructors of the current class that call themselves (JLS 8.8.7).
func (c *checker) constructorCycles() {
	constructors := c.class.Named(names.Init)
	if len(constructors) == 0 || constructors[0].Is(types.Implicit) {
		return
	}
	// reachedFrom holds, for each constructor, one more than the index of the first that leads to it.
	reachedFrom := make([]int, len(constructors))
	for start := range constructors {
		at := start
		for at >= 0 && reachedFrom[at] == 0 {
			reachedFrom[at] = start + 1
			_, next := c.alternate(constructors[at])
			at = slices.Index(constructors, next)
		}
		if at < 0 || reachedFrom[at] != start+1 {
			continue
		}
		for _, caller := range constructors {
			if call, next := c.alternate(caller); next == constructors[at] {
				c.Errorf(call, "recursive.ctor.invocation", "this calls %s, which comes to call itself", next)
				break
			}
		}
	}
}

// alternate returns a constructor's "this(...)" and the constructor that it means, or nils.
func (c *checker) alternate(m *types.Method) (*syntax.ConstructorCall, *types.Method) {
	if decl := m.Decl(); decl != nil && m.Owner == c.class {
		if call, _ := syntax.ExplicitCall(c.Body(decl.Body)); call != nil && !call.Super {
			next, _ := c.SymbolOf(call).(*types.Method)
			return call, next
		}
	}
	return nil, nil
}
