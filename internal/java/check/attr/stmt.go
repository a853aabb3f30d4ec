package attr

import (
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (c *statements) block(b *syntax.Block) {
	outside := c.env
	c.in.SetScope(b.Span(), c.env)
	c.statements(b.Stmts, b.End)
	c.env = outside
}

// statements leaves what they declare in scope. That scope stops at end.
func (c *statements) statements(list []syntax.Stmt, end source.Pos) {
	for _, s := range list {
		if !c.thin || declaresName(s) || !c.leavesOut(s) {
			c.introduce(c.statement(s), source.Span{Start: s.Span().End, End: end})
		}
	}
}

// nested attributes the part of a statement that sees the given pattern variables.
func (c *statements) nested(s syntax.Stmt, vars []*types.Var) {
	outside := c.env
	c.introduce(vars, s.Span())
	c.statement(s)
	c.env = outside
}

// statement returns the pattern variables that it introduces to the statements after it (JLS 6.3.2).
func (c *statements) statement(s syntax.Stmt) []*types.Var {
	if c.in.Watcher != nil {
		defer c.overloads.watch(s).End()
	}
	c.in.SetScope(s.Span(), c.env)
	switch s := s.(type) {
	case *syntax.ExprStmt:
		if isStatementExpression(s.X) {
			c.exprs.expr(s.X)
			c.exprs.polymorphicResult(s.X, types.Void)
		} else {
			c.exprs.salvage([]syntax.Expr{s.X})
		}
	case *syntax.VarDecls:
		for _, decl := range s.Vars {
			c.decls.local(decl, types.LocalVar)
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
		c.inference.convert(operand{node: s.X, typ: c.exprs.expr(s.X)}, c.universe.Type(types.ThrowableClass))
	case *syntax.Try:
		c.try(s)
	case *syntax.Assert:
		if c.condition(s.Cond); s.Message != nil {
			c.exprs.value(s.Message)
		}
	case *syntax.SynchronizedStmt:
		c.in.Notable = append(c.in.Notable, s)
		if t := c.exprs.expr(s.Lock); types.IsPrimitive(t) || t == types.Null {
			c.in.Errorf(s, "type.found.req", "%s is not a reference type, which is needed here", t)
		}
		c.block(s.Body)
	case *syntax.ClassDecl:
		c.decls.localClass(s)
	case *syntax.BadStmt:
		c.exprs.salvage(s.Parts)
	}
	return nil
}

func (c *statements) ifStatement(s *syntax.If) []*types.Var {
	matched := c.condition(s.Cond)
	if c.nested(s.Then, matched.whenTrue); s.Else != nil {
		c.nested(s.Else, matched.whenFalse)
	}
	if matched.whenTrue == nil && matched.whenFalse == nil {
		return nil
	}
	then, otherwise := reach.Completes(c.in, s.Then), types.Yes
	if s.Else != nil {
		otherwise = reach.Completes(c.in, s.Else)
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

func (c *statements) loop(s syntax.Stmt) []*types.Var {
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
func (c *statements) forEach(s *syntax.ForEach) {
	iterated := c.exprs.value(s.X)
	elem := c.elementType(s.X, iterated)
	c.exprs.iterating(s, iterated)
	c.decls.annotations(c.env, s.Var.Annotations)
	v := c.decls.newVariable(s.Var, types.LocalVar, nil)
	if c.decls.infersType(v, s.Var) {
		c.decls.inferred(v, elem)
	} else if v.Type = c.decls.variableType(s.Var); c.universe.Loose(elem, v.Type).No() {
		c.in.Errorf(s.X, "prob.found.req", "the elements are %s, which cannot be converted to %s", elem, v.Type)
	}
	c.decls.declare(v)
	c.nested(s.Body, nil)
}

func (c *statements) elementType(at syntax.Node, t types.Type) types.Type {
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
		c.in.Errorf(at, "foreach.not.applicable.to.type", "%s is neither an array nor Iterable", t)
	}
	return types.Invalid
}

// try follows JLS 14.20.
func (c *statements) try(s *syntax.Try) {
	outside := c.env
	for _, resource := range s.Resources {
		c.in.Meet(info.TracksValues)
		if decl, ok := resource.(*syntax.VarDecl); ok {
			c.resource(decl, c.decls.local(decl, types.Resource).Type)
		} else {
			c.resource(resource, c.exprs.expr(resource.(syntax.Expr)))
		}
	}
	c.block(s.Body)
	for _, clause := range s.Catches {
		c.env = outside
		c.decls.annotations(c.env, clause.Param.Annotations)
		c.decls.declare(c.decls.newVariable(clause.Param, types.CatchParameter, c.caught(clause.Param.Type)))
		c.block(clause.Body)
	}
	if c.env = outside; s.Finally != nil {
		c.block(s.Finally)
	}
}

func (c *statements) resource(at syntax.Node, t types.Type) {
	c.in.SetThrown(at, unknownThrows)
	if types.IsPrimitive(t) || types.Subtype(t, c.universe.Type(types.AutoCloseableClass)).No() {
		c.in.Errorf(at, "prob.found.req", "%s is not AutoCloseable, so it cannot be a resource", t)
		return
	}
	c.exprs.closing(at, t, closeName)
}

func (c *statements) caught(written syntax.Expr) types.Type {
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
				c.in.Errorf(union.Types[i], "multicatch.types.must.be.disjoint", "%s is already caught as %s", t, other)
				break
			}
		}
	}
	t := c.universe.Lub(list)
	c.in.SetType(union.Number, t)
	return t
}

func (c *statements) exceptionClass(e syntax.Expr) types.Type {
	t := c.resolver.Type(c.env, e)
	if _, ok := t.(*types.ClassType); !ok && !types.IsUnknown(t) {
		c.in.Errorf(e, "type.found.req", "%s is not a class, so it cannot be caught", t)
	} else if types.Subtype(t, c.universe.Type(types.ThrowableClass)).No() {
		c.in.Errorf(e, "prob.found.req", "%s is not Throwable, so it cannot be caught", t)
	} else {
		return t
	}
	c.in.SetType(e.ID(), types.Invalid)
	return types.Invalid
}
