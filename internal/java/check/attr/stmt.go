package attr

import (
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (c *Checker) block(b *syntax.Block) {
	outside := c.env
	c.u.SetScope(b.Span(), c.env)
	c.statements(b.Stmts, b.End)
	c.env = outside
}

// statements leaves what they declare in scope. That scope stops at end.
func (c *Checker) statements(list []syntax.Stmt, end source.Pos) {
	for _, s := range list {
		c.introduce(c.statement(s), source.Span{Start: s.Span().End, End: end})
	}
}

// nested attributes the part of a statement that sees the given pattern variables.
func (c *Checker) nested(s syntax.Stmt, vars []*types.Var) {
	outside := c.env
	c.introduce(vars, s.Span())
	c.statement(s)
	c.env = outside
}

// statement returns the pattern variables that it introduces to the statements after it (JLS 6.3.2).
func (c *Checker) statement(s syntax.Stmt) []*types.Var {
	if c.u.Watcher != nil {
		defer c.watch(s).End()
	}
	c.u.SetScope(s.Span(), c.env)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if isStatementExpression(s.X) {
			c.expr(s.X)
			c.polymorphicResult(s.X, types.Void)
		} else {
			c.salvage([]syntax.Expr{s.X})
		}
	case *syntax.VarDecls:
		for _, decl := range s.Vars {
			c.local(decl, types.LocalVar)
		}
	case *syntax.Block:
		c.block(s)
	case *syntax.If:
		return c.ifStatement(s)
	case *syntax.Return:
		c.returnStatement(s)
	case *syntax.While, *syntax.Do, *syntax.For, *syntax.ForEach:
		return c.loop(s)
	case *syntax.Labeled:
		return c.labeled(s)
	case *syntax.Switch:
		c.switchBlock(s, nil)
	case *syntax.Break:
		c.jump(s, s.Label, false)
	case *syntax.Continue:
		c.jump(s, s.Label, true)
	case *syntax.Yield:
		c.yield(s)
	case *syntax.Throw:
		c.convert(operand{node: s.X, typ: c.expr(s.X)}, c.universe.Type(types.ThrowableClass))
	case *syntax.Try:
		c.try(s)
	case *syntax.Assert:
		if c.condition(s.Cond); s.Message != nil {
			c.value(s.Message)
		}
	case *syntax.SynchronizedStmt:
		c.u.Notable = append(c.u.Notable, s)
		if t := c.expr(s.Lock); types.IsPrimitive(t) || t == types.Null {
			c.u.Errorf(s, "type.found.req", "%s is not a reference type, which is needed here", t)
		}
		c.block(s.Body)
	case *syntax.ClassDecl:
		c.localClass(s)
	case *syntax.BadStmt:
		c.salvage(s.Parts)
	}
	return nil
}

func (c *Checker) ifStatement(s *syntax.If) []*types.Var {
	matched := c.condition(s.Cond)
	if c.nested(s.Then, matched.whenTrue); s.Else != nil {
		c.nested(s.Else, matched.whenFalse)
	}
	if matched.whenTrue == nil && matched.whenFalse == nil {
		return nil
	}
	then, otherwise := reach.Completes(c.u, s.Then), types.Yes
	if s.Else != nil {
		otherwise = reach.Completes(c.u, s.Else)
	}
	// Where it is not known whether a branch completes, the code after it is taken to rely on its not doing so.
	switch {
	case then > otherwise:
		return matched.whenTrue
	case otherwise > then:
		return matched.whenFalse
	}
	return nil
}

func (c *Checker) loop(s syntax.Stmt) []*types.Var {
	outside := c.place
	c.jumps = &jumpTarget{outer: c.jumps, node: s}
	var matched bindings
	switch s := s.(type) {
	case *syntax.While:
		matched = c.condition(s.Cond)
		c.nested(s.Body, matched.whenTrue)
	case *syntax.Do:
		c.nested(s.Body, nil)
		matched = c.condition(s.Cond)
	case *syntax.For:
		if c.statements(s.Init, s.End); s.Cond != nil {
			matched = c.condition(s.Cond)
			c.introduce(matched.whenTrue, source.Span{Start: s.Cond.Span().End, End: s.End})
		}
		c.statements(s.Update, s.End)
		c.nested(s.Body, nil)
	case *syntax.ForEach:
		c.forEach(s)
	}
	broken := c.jumps.broken
	if c.place = outside; broken {
		return nil
	}
	return matched.whenFalse
}

// forEach follows JLS 14.14.2.
func (c *Checker) forEach(s *syntax.ForEach) {
	iterated := c.value(s.X)
	elem := c.elementType(s.X, iterated)
	c.iterating(s, iterated)
	c.annotations(c.env, s.Var.Annotations)
	v := c.newVariable(s.Var, types.LocalVar, nil)
	if c.infersType(v, s.Var) {
		c.inferred(v, elem)
	} else if v.Type = c.variableType(s.Var); c.universe.Loose(elem, v.Type).No() {
		c.u.Errorf(s.X, "prob.found.req", "the elements are %s, which cannot be converted to %s", elem, v.Type)
	}
	c.declare(v)
	c.nested(s.Body, nil)
}

func (c *Checker) elementType(at syntax.Node, t types.Type) types.Type {
	site := memberSite(t)
	if array, ok := site.(*types.Array); ok {
		return array.Elem
	}
	switch iterable := types.AsSuper(site, c.universe.Class(types.IterableClass)); {
	case iterable != nil && len(iterable.Args) == 1:
		return c.universe.ArgumentBound(iterable.Args[0])
	case iterable != nil:
		return c.object
	case !types.Doubtful(site):
		c.u.Errorf(at, "foreach.not.applicable.to.type", "%s is neither an array nor Iterable", t)
	}
	return types.Invalid
}

// try follows JLS 14.20.
func (c *Checker) try(s *syntax.Try) {
	outside := c.env
	for _, resource := range s.Resources {
		if decl, ok := resource.(*syntax.VarDecl); ok {
			c.resource(decl, c.local(decl, types.Resource).Type)
		} else {
			c.resource(resource, c.expr(resource.(syntax.Expr)))
		}
	}
	c.block(s.Body)
	for _, clause := range s.Catches {
		c.env = outside
		c.annotations(c.env, clause.Param.Annotations)
		c.declare(c.newVariable(clause.Param, types.CatchParameter, c.caught(clause.Param.Type)))
		c.block(clause.Body)
	}
	if c.env = outside; s.Finally != nil {
		c.block(s.Finally)
	}
}

func (c *Checker) resource(at syntax.Node, t types.Type) {
	c.u.SetThrown(at, unknownThrows)
	if types.IsPrimitive(t) || types.Subtype(t, c.universe.Type(types.AutoCloseableClass)).No() {
		c.u.Errorf(at, "prob.found.req", "%s is not AutoCloseable, so it cannot be a resource", t)
		return
	}
	c.closing(at, t, closeName)
}

func (c *Checker) caught(written syntax.Expr) types.Type {
	union, ok := written.(*syntax.UnionType)
	if !ok {
		return c.exceptionClass(written)
	}
	list := make([]types.Type, len(union.Types))
	for i, e := range union.Types {
		list[i] = c.exceptionClass(e)
	}
	for i, t := range list {
		for j, other := range list {
			if i != j && types.Subtype(t, other).Yes() && (j < i || types.Same(t, other).No()) {
				c.u.Errorf(union.Types[i], "multicatch.types.must.be.disjoint", "%s is already caught as %s", t, other)
				break
			}
		}
	}
	t := c.universe.Lub(list)
	c.u.SetType(union.Number, t)
	return t
}

func (c *Checker) exceptionClass(e syntax.Expr) types.Type {
	t := c.resolver.Type(c.env, e)
	if _, ok := t.(*types.ClassType); !ok && !types.IsUnknown(t) {
		c.u.Errorf(e, "type.found.req", "%s is not a class, so it cannot be caught", t)
	} else if types.Subtype(t, c.universe.Type(types.ThrowableClass)).No() {
		c.u.Errorf(e, "prob.found.req", "%s is not Throwable, so it cannot be caught", t)
	} else {
		return t
	}
	c.u.SetType(e.ID(), types.Invalid)
	return types.Invalid
}
