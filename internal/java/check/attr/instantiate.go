package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// instantiation attributes a class instance creation (JLS 15.9).
func (c *expressions) instantiation(e *syntax.New) operand {
	if c.in.Watcher != nil {
		defer c.overloads.watch(e).End()
	}
	c.in.SetScope(e.Span(), c.env)
	absences := c.resolver.Absences
	m := c.instantiated(e)
	absent := c.resolver.Absences > absences
	q := search{at: e, typeArgs: c.typeArguments(e.TypeArgs), viaSuper: e.Body != nil}
	var mark int
	q.args, mark = c.arguments(e.Args)
	defer c.release(mark)

	class, ok := m.Type.(*types.ClassType)
	if !ok && !types.IsUnknown(m.Type) {
		c.in.Errorf(e.Type, "type.found.req", "%s is not a class", m.Type)
		m.Type = types.Invalid
	}
	q.site, q.diamond = m.Type, isDiamond(e.Type)
	if !ok || !c.checkInstantiable(e, e.Type, class, e.Body != nil) || !c.checkCreation(e, class, &q) {
		c.inference.abandon(q.args...)
		return c.failedInstantiation(e, &q, absent && !ok)
	}
	if q.diamond {
		q.site = types.Instance(m.Outer(), class.Sym, types.AsTypes(class.Sym.TypeParams))
	}
	constructed := class.Sym
	if constructed.Is(types.Interface) {
		constructed = constructed.Superclass()
	}
	var chosen choice
	if !c.construct(e, constructed, &q, &chosen, e.Args) {
		return c.failedInstantiation(e, &q, false)
	}
	if e.Body != nil {
		env, params, diamond := c.env, types.EraseAll(chosen.sig.Params), q.diamond
		chosen.done = func(t types.Type, throws []types.Type) types.Type {
			if diamond && !denotable(t) {
				c.in.Errorf(e.Type, "cant.apply.diamond.1", "the inferred type %s cannot be written, so an anonymous class cannot extend it", t)
			}
			types.Mentions(t, func(part types.Type) bool {
				if class, ok := part.(*types.ClassType); ok && diamond && !c.resolver.ClassAccessible(env, class.Sym) {
					c.resolver.Inaccessible(class.Sym, e.Type)
				}
				return false
			})
			c.in.SetType(e.Type.ID(), t)
			return c.decls.anonymous(env, e.Body, enter.Base{Type: t, Params: params, Throws: throws}).Type()
		}
	}
	return c.inference.invoked(e, &chosen.invocation)
}

func (c *expressions) instantiated(e *syntax.New) lookup.Meaning {
	if e.Outer == nil {
		return c.resolver.Instantiated(c.env, e.Type)
	}
	outer := c.expr(e.Outer)
	if types.IsPrimitive(outer) {
		c.in.Errorf(e.Outer, "type.found.req", "%s is not a reference type, which is needed here", outer)
	}
	site, _ := types.Components(memberSite(outer))[0].(*types.ClassType)
	if _, both := outer.(*types.Intersection); both {
		c.in.Errorf(e.Outer, "unexpected.type", "an inner class cannot be named through the intersection %s", outer)
	} else if site != nil && !c.env.TypeAccessible(site) {
		c.resolver.Inaccessible(site.Sym, e.Outer)
	}
	return c.resolver.Member(c.env, site, e.Type)
}

func isDiamond(e syntax.Expr) bool {
	generic, ok := e.(*syntax.GenericType)
	return ok && len(generic.Args) == 0
}

func denotable(t types.Type) bool {
	return !types.Mentions(t, func(part types.Type) bool {
		_, intersection := part.(*types.Intersection)
		v, isVar := part.(*types.TypeVar)
		return intersection || isVar && v.Owner == nil
	})
}

// failedInstantiation still gives the expression the type that is written, and attributes any class body.
// A class that is absent gives that body no members.
func (c *expressions) failedInstantiation(e *syntax.New, q *search, absent bool) operand {
	c.in.SetThrown(e, unknownThrows)
	if c.in.SymbolOf(e) == nil {
		c.in.Unbound(e.Keyword)
	}
	t := q.site
	if class, ok := t.(*types.ClassType); ok && q.diamond {
		t = withUnknownArguments(class.Sym)
	}
	if e.Body != nil && absent {
		c.decls.anonymous(c.env, e.Body, enter.Base{Type: c.object})
	} else if e.Body != nil {
		t = c.decls.anonymous(c.env, e.Body, enter.Base{Type: t}).Type()
	}
	return c.typed(e, t)
}

func (c *expressions) checkInstantiable(at, written syntax.Node, t *types.ClassType, subclassed bool) bool {
	switch {
	case slices.ContainsFunc(t.Args, func(arg types.Type) bool { _, wild := arg.(*types.Wildcard); return wild }):
		c.in.Errorf(written, "type.found.req", "%s cannot be instantiated with a wildcard", t.Sym)
	case t.Sym.Is(types.Enum):
		c.in.Errorf(at, "enum.cant.be.instantiated", "%s is an enum, and cannot be instantiated", t.Sym)
	case t.Sym.Is(types.Abstract|types.Interface) && !subclassed:
		c.in.Errorf(at, "abstract.cant.be.instantiated", "%s is abstract, and cannot be instantiated", t.Sym)
	default:
		return true
	}
	return false
}

func (c *expressions) checkCreation(e *syntax.New, t *types.ClassType, q *search) bool {
	class := t.Sym
	if e.Outer == nil {
		c.checkEnclosingInstance(e, class, false)
	} else if !class.Is(types.Inner) {
		c.in.Errorf(e.Outer, "qualified.new.of.static.class", "%s is static, so it takes no enclosing instance", class)
	}
	const firstWithAnonymousDiamond = 9
	switch {
	case q.diamond && len(class.TypeParams) == 0:
		c.in.Errorf(e.Type, "cant.apply.diamond.1", "%s is not generic, so it takes no <>", class)
	case q.diamond && len(e.TypeArgs) > 0:
		c.in.Errorf(e.Type, "cant.apply.diamond.1", "a constructor cannot be given type arguments together with <>")
	case q.diamond && e.Body != nil && c.universe.Release < firstWithAnonymousDiamond:
		c.in.Errorf(e.Type, "cant.apply.diamond.1", "<> with an anonymous class needs release 9 or later")
	case class.Is(types.Interface) && len(e.Args) > 0:
		c.in.Errorf(e.Args[0], "anon.class.impl.intf.no.args", "an anonymous class that implements an interface takes no arguments")
	case class.Is(types.Interface) && len(e.TypeArgs) > 0:
		c.in.Errorf(e.TypeArgs[0], "anon.class.impl.intf.no.typeargs", "an anonymous class that implements an interface takes no type arguments")
	default:
		return true
	}
	return false
}

// checkEnclosingInstance requires an instance to be at hand for making an inner class (JLS 8.8.7.1, 15.9.2).
func (c *expressions) checkEnclosingInstance(at syntax.Node, class *types.Class, forSuper bool) {
	if class.Is(types.Local) {
		c.checkLocalContext(at, class)
		return
	}
	if !class.Is(types.Inner) || class.Outer == nil {
		return
	}
	for level := range c.env.Levels {
		if forSuper && level.Class == c.env.Class {
			continue
		}
		if level.Class.Incomplete() {
			return
		}
		if level.Class.Inherits(class.Outer) {
			c.checkInstance(at, level, forSuper)
			return
		}
	}
	if forSuper && c.env.Class.Inherits(class.Outer) {
		c.in.Errorf(at, "no.encl.instance", "no enclosing instance of %s is in scope", class.Outer)
		return
	}
	c.in.Errorf(at, "encl.class.required", "%s is an inner class, and needs an instance of %s", class, class.Outer)
}

func (c *expressions) checkInstance(at syntax.Node, level lookup.Level, forSuper bool) {
	switch problem := level.Problem(); {
	case problem == lookup.NotStatic && forSuper:
		c.in.Errorf(at, "no.encl.instance", "no enclosing instance of %s is in scope", level.Class)
	case problem == lookup.NotStatic:
		c.in.Errorf(at, "non-static.cant.be.ref", "an instance of %s is needed, and a static context has none", level.Class)
	case problem == lookup.TooEarly:
		c.in.Errorf(at, "cant.ref.before.ctor.called", "the instance of %s cannot be used before the superclass's constructor is called", level.Class)
	}
}

// checkLocalContext keeps a local class from being made where the variables that it can capture are out of reach.
func (c *expressions) checkLocalContext(at syntax.Node, class *types.Class) {
	if class.Is(types.Static) {
		return
	}
	for level := range c.env.Levels {
		if level.Class == class.Outer {
			return
		}
		if level.Static {
			c.in.Errorf(at, "local.cant.be.inst.static", "local class %s cannot be instantiated from a static context inside its own scope", class)
			return
		}
		if level.Class.Is(types.Static) {
			if class.Is(types.Inner) {
				c.in.Errorf(at, "no.encl.instance.of.type.in.scope", "no enclosing instance of %s is in scope", class.Outer)
			}
			return
		}
	}
}
