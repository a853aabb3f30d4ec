package attr

import (
	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// construct chooses a constructor and binds it to e. If it cannot, it reports why and completes the arguments.
func (c *expressions) construct(e syntax.Node, class *types.Class, q *search, chosen *choice, written []syntax.Expr) bool {
	if class == nil {
		c.inference.abandon(q.args...)
		return false
	}
	q.candidates, q.open = class.Named(names.Init), class.Is(types.Partial) || damaged(written)
	if c.overloads.choose(q, chosen); c.in.Watcher != nil {
		c.overloads.explain(q.at, q, chosen)
	}
	if e == nil && chosen.problem != lookup.None {
		c.overloads.reportImplicitSuper(q, chosen, class)
		return false
	}
	if chosen.problem != lookup.None {
		if m := c.overloads.settle(q, chosen, "constructor of "+class.String()); m != nil {
			c.in.SetSymbol(e.ID(), m)
		}
		return false
	}
	if e != nil {
		c.in.SetSymbol(e.ID(), chosen.method)
	}
	if chosen.spread {
		c.checkSpread(&chosen.invocation)
	}
	return true
}

// constructorCall attributes "this(...)" or "super(...)" (JLS 8.8.7.1).
func (c *expressions) constructorCall(e *syntax.ConstructorCall) types.Type {
	outside, class := c.env, c.env.Class
	defer func() { c.env = outside }()
	if !outside.Prologue {
		frame := *outside.Frame
		frame.Prologue = true
		c.env = outside.In(frame)
	}
	q := search{at: e, site: types.Invalid, viaSuper: true}
	switch {
	case class == nil:
	case !e.Super:
		q.site = class.Type()
	case class.Header().Super == nil:
		c.in.Errorf(e, "no.superclass", "%s has no superclass", class)
	case !class.Is(types.Enum):
		q.site = class.Header().Super
	}
	target := types.ClassOf(q.site)
	if e.Outer != nil {
		c.superOuter(e, q.site)
	} else if e.Super && target != nil {
		c.checkEnclosingInstance(&syntax.Base{Start: e.Keyword.Start, End: e.Keyword.End}, target, true)
	}
	q.typeArgs = c.typeArguments(e.TypeArgs)
	var mark int
	q.args, mark = c.arguments(e.Args)
	defer c.release(mark)
	var chosen choice
	if c.construct(e, target, &q, &chosen, e.Args) {
		c.inference.complete(e, &chosen.invocation, nil)
	} else if c.in.SetThrown(e, unknownThrows); c.in.SymbolOf(e) == nil {
		c.in.Unbound(e.Keyword)
	}
	return types.Void
}

func (c *expressions) superOuter(e *syntax.ConstructorCall, super types.Type) {
	var target types.Type = types.Invalid
	if class, ok := super.(*types.ClassType); ok {
		if !class.Sym.Is(types.Inner) || class.Sym.Outer == nil {
			c.in.Errorf(e.Outer, "illegal.qual.not.icls", "%s is not an inner class, so it takes no enclosing instance", class.Sym)
		} else if target = class.Sym.Outer.Raw(); class.Outer() != nil {
			target = class.Outer()
		}
	}
	c.inference.convert(operand{node: e.Outer, typ: c.expr(e.Outer)}, target)
}

// implicitSuper checks the "super()" that a constructor does not write, and records what it throws on owner.
func (c *expressions) implicitSuper(owner, at syntax.Node) {
	class := c.env.Class
	super, ok := class.Header().Super.(*types.ClassType)
	if !ok || class.Is(types.Enum) {
		return
	}
	if super.Sym.Known == types.ObjectClass {
		return
	}
	c.checkEnclosingInstance(at, super.Sym, true)
	var chosen choice
	if c.construct(nil, super.Sym, &search{at: at, site: super, viaSuper: true}, &chosen, nil) {
		c.in.Imply(owner, chosen.method, super)
		chosen.done = func(t types.Type, throws []types.Type) types.Type {
			c.in.SetThrown(owner, throws)
			return t
		}
		s := c.inference.begin(at)
		c.inference.addInvocation(nil, &chosen.invocation, nil, s)
		c.inference.finish(s)
	}
}

// enumConstant attributes the creation that a constant stands for (JLS 8.9.1).
func (c *expressions) enumConstant(e *syntax.EnumConstant) {
	class := c.env.Class
	q := search{at: e, site: class.Type()}
	var mark int
	q.args, mark = c.arguments(e.Args)
	defer c.release(mark)
	var chosen choice
	if c.construct(e, class, &q, &chosen, e.Args) {
		c.inference.complete(e, &chosen.invocation, nil)
	} else {
		c.in.SetThrown(e, unknownThrows)
	}
	if e.Body != nil {
		c.decls.anonymous(c.env, e.Body, enter.Base{Type: class.Type(), Params: chosen.sig.Params, Throws: c.in.Thrown(e)})
	}
}
