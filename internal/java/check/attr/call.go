package attr

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// arguments makes operands on a stack. They are valid until release is called with the mark.
func (c *expressions) arguments(list []syntax.Expr) (args []operand, mark int) {
	mark = len(c.operands)
	for _, e := range list {
		op := c.operand(e)
		if op.typ == types.Void {
			c.in.Errorf(e, "void.not.allowed.here", "an argument cannot be void")
			op.typ = types.Invalid
		}
		c.operands = append(c.operands, op)
	}
	return slices.Clip(c.operands[mark:]), mark
}

func (c *expressions) release(mark int) { c.operands = c.operands[:mark] }

func (c *expressions) typeArguments(list []syntax.Expr) []types.Type {
	var args []types.Type
	for _, e := range list {
		t := c.resolver.Reference(c.env, e)
		if _, wild := t.(*types.Wildcard); wild {
			c.in.Errorf(e, "illegal.start.of.type", "a wildcard cannot be the type argument of a call")
			t = types.Invalid
		}
		args = append(args, t)
	}
	return args
}

// damaged reports whether a syntax error leaves the number of arguments in doubt.
func damaged(args []syntax.Expr) bool {
	return slices.ContainsFunc(args, func(e syntax.Expr) bool {
		_, bad := e.(*syntax.BadExpr)
		return bad
	})
}

var unknownThrows = []types.Type{types.Invalid}

// unbound gives up on an invocation.
func (c *expressions) unbound(e syntax.Expr) operand {
	c.in.SetThrown(e, unknownThrows)
	return c.typed(e, types.Invalid)
}

// call attributes a method invocation (JLS 15.12).
func (c *expressions) call(e *syntax.Call) operand {
	if c.in.Watcher != nil {
		defer c.overloads.watch(e).End()
	}
	c.in.SetScope(e.Span(), c.env)
	var receiver qualifier
	if e.X != nil {
		receiver = c.qualifier(e.X)
	}
	q := search{at: &e.Name, typeArgs: c.typeArguments(e.TypeArgs)}
	var mark int
	q.args, mark = c.arguments(e.Args)
	defer c.release(mark)

	instance := lookup.None
	if e.X == nil {
		instance = c.overloads.simpleCandidates(&q, e.Name.Name)
	} else if q.at = dotted(&e.Name, e.Dot); c.in.Lombok && receiver.kind == anExpression && types.IsPrimitive(receiver.typ) && c.extend(&q, e, receiver.typ) {
		receiver.kind = aType
	} else {
		c.overloads.memberCandidates(&q, receiver, e.Name.Name)
		if array, ok := q.site.(*types.Array); ok && e.Name.Name == names.Clone && len(e.Args) == 0 && receiver.kind == anExpression {
			c.in.SetSymbol(e.Name.Number, arrayClone(array))
			return c.typed(e, array)
		}
		if receiver.kind == aType {
			instance = lookup.NotStatic
		} else if c.in.Lombok && receiver.kind == anExpression && c.extend(&q, e, receiver.typ) {
			receiver.kind = aType
		}
	}
	q.open = q.open || damaged(e.Args)
	var chosen choice
	if c.overloads.choose(&q, &chosen); c.in.Watcher != nil {
		c.overloads.explain(&e.Name, &q, &chosen)
	}
	if chosen.problem != lookup.None {
		c.failedCall(e, &q, &chosen)
		return c.unbound(e)
	}
	m := chosen.method
	if instance == lookup.None || m.Is(types.Static) {
		c.in.SetSymbol(e.Name.Number, m)
	} else {
		c.resolver.Record(c.env, lookup.Found{Symbol: m, Problem: instance}, lookup.Use{At: q.at, Name: &e.Name})
	}
	if e.X != nil {
		c.checkReceiver(&q, receiver, e.X, m)
	}
	if chosen.spread {
		c.checkSpread(&chosen.invocation)
	}
	c.adjustResult(&chosen.invocation, q.site)
	return c.inference.invoked(e, &chosen.invocation)
}

func arrayClone(array *types.Array) *types.Method {
	return &types.Method{Entity: types.Entity{Name: names.Clone, Flags: types.Public | types.Implicit}, Signature: types.Signature{Result: array}}
}

// adjustResult gives getClass the type that depends on its receiver (JLS 4.3.2).
func (c *expressions) adjustResult(inv *invocation, site types.Type) {
	if m := inv.method; m.Name == names.GetClass && len(m.Params) == 0 && site != nil && !m.Is(types.Static) {
		inv.sig.Result = c.universe.Parameterize(types.ClassClass, &types.Wildcard{Bound: types.Erasure(site)})
	}
}

// checkSpread requires the array that is made for the last arguments to be of an accessible type (JLS 15.12.4.2).
func (c *expressions) checkSpread(inv *invocation) {
	if elem := inv.formal(len(inv.sig.Params)); !c.env.TypeAccessible(elem) {
		c.in.Errorf(inv.at, "cant.apply.symbol", "%s takes an array of %s, which is not accessible here", lookup.Describe(inv.method), elem)
	}
}

func (c *expressions) failedCall(e *syntax.Call, q *search, chosen *choice) {
	if len(q.candidates) == 0 && (e.X == nil || !types.IsUnknown(q.site)) {
		use := lookup.Use{At: q.at, Name: &e.Name, What: "method"}
		if e.X != nil {
			use.Within, use.Access = cmp.Or(types.ClassOf(q.site), types.ClassOf(c.object)), e
		}
		c.resolver.Record(c.env, lookup.Found{Problem: chosen.problem}, use)
		c.inference.abandon(q.args...)
	} else if m := c.overloads.settle(q, chosen, "method "+e.Name.Name.String()); m != nil {
		c.in.SetSymbol(e.Name.Number, m)
	} else {
		c.in.Unbound(e.Name.Span())
	}
}

// checkReceiver checks that the chosen method suits the form of its qualifier (JLS 15.12.3).
func (c *expressions) checkReceiver(q *search, receiver qualifier, x syntax.Expr, m *types.Method) {
	switch receiver.kind {
	case aSuper:
		c.checkSuperCall(q, x, m)
		fallthrough
	case anExpression:
		if m.Is(types.Static) && m.Owner.Is(types.Interface) {
			c.in.Errorf(x, "illegal.static.intf.meth.call", "%s is static, and can be called only through the name of its interface", lookup.Describe(m))
		}
		c.checkSiteAccess(q.site, m, q.at)
	}
}

// checkSiteAccess requires the type of a receiver to be accessible, whatever the member is (JLS 6.6.1).
func (c *expressions) checkSiteAccess(site types.Type, member types.Symbol, at syntax.Node) {
	if !c.env.TypeAccessible(site) {
		c.in.Errorf(at, "not.def.access.class.intf.cant.access", "%s is used through %s, which is not accessible here", lookup.Describe(member), site)
	}
}

func (c *expressions) checkSuperCall(q *search, x syntax.Expr, m *types.Method) {
	if m.Is(types.Abstract) {
		c.in.Errorf(q.at, "abstract.cant.be.accessed.directly", "%s is abstract, so super cannot call it", lookup.Describe(m))
		return
	}
	named := types.ClassOf(q.site)
	if named == nil || !named.Is(types.Interface) || c.env.Class == nil {
		return
	}
	for _, direct := range c.env.Class.Supers().Classes {
		if direct == named || !direct.Inherits(m.Owner) {
			continue
		}
		for _, other := range c.overloads.methodsOf(direct, m.Name) {
			if other.Owner.Is(types.Interface) && other.Overrides(m, direct) {
				c.in.Errorf(x, "illegal.default.super.call", "%s is overridden in %s, which this class also inherits", lookup.Describe(m), other.Owner)
			}
		}
	}
}

// dotted returns the node that errors about a qualified name go on. It is on the line of the dot, as in javac.
func dotted(name *syntax.Ident, dot source.Pos) syntax.Node {
	if dot+1 == name.Start {
		return name
	}
	return &syntax.Base{Start: dot, End: name.End}
}
