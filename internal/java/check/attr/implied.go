package attr

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file binds the calls that the language makes and no name spells. See info.ImpliedCall.

var (
	closeName    = names.Of("close")
	iteratorName = names.Of("iterator")
	hasNextName  = names.Of("hasNext")
	nextName     = names.Of("next")
	toStringName = names.Of("toString")
)

// imply binds a call without arguments on a value of type t. It returns the method's type there, if it can be chosen.
func (c *expressions) imply(at syntax.Node, t types.Type, name names.Name) (sig types.Signature, ok bool) {
	q := search{site: memberSite(t), at: at}
	q.candidates, q.open = c.overloads.methodsIn(q.site, name)
	var chosen choice
	if c.overloads.choose(&q, &chosen); chosen.problem != lookup.None {
		return sig, false
	}
	c.in.Imply(at, chosen.method, t)
	return chosen.sig, true
}

// closing binds the call that releases a resource, and records what it can throw (JLS 14.20.3.1).
func (c *expressions) closing(at syntax.Node, t types.Type, name names.Name) {
	throws := unknownThrows
	if sig, ok := c.imply(at, t, name); ok {
		throws = sig.Throws
	}
	c.in.SetThrown(at, throws)
}

// iterating binds the calls of a loop over an Iterable. Whatever iterator() returns, the loop holds it as an
// Iterator (JLS 14.14.2).
func (c *expressions) iterating(loop *syntax.ForEach, t types.Type) {
	if _, isArray := types.UpperBound(t).(*types.Array); isArray {
		return
	}
	c.imply(loop, t, iteratorName)
	if iterable := c.universe.Class(types.IterableClass); iterable != nil {
		for _, m := range iterable.Named(iteratorName) {
			c.imply(loop, types.Erasure(m.Result), hasNextName)
			c.imply(loop, types.Erasure(m.Result), nextName)
		}
	}
}

// concatenating binds the string conversion of an operand (JLS 5.1.11).
func (c *expressions) concatenating(operand syntax.Expr, t types.Type) {
	if !types.IsPrimitive(t) && t != types.Null && !types.IsClass(t, types.StringClass) {
		c.imply(operand, t, toStringName)
	}
}

// deconstructing binds the accessor that gives a nested pattern its value (JLS 14.30.2).
func (c *expressions) deconstructing(nested syntax.Pattern, record types.Type, component *types.Var) {
	c.imply(nested, record, component.Name)
}
