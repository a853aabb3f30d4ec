package check

import (
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// typeClass is the typing pass over one class.
func (c *checker) typeClass(def *syntax.ClassDef) {
	scope := c.scopes.Enter(c.SymbolOf(def).Scope)
	for _, member := range def.Members {
		if def, ok := member.(*syntax.MethodDef); ok && def.Body != nil {
			method := c.SymbolOf(def)
			c.inside(method)
			c.scopes.Enter(method.Scope)
			if yields := c.stmt(def.Body); !yields && method.Of.Result != Void {
				c.missingReturn(def.Body)
			}
			c.closeScope()
		}
	}
	scope.Close()
}

func (c *checker) missingReturn(body *syntax.Block) {
	c.errorAt(body.Pos, "missing.return", "missing return statement: control reaches end of non-void block")
}

// reopen goes back into the local scope that the declaration pass opened for n.
func (c *checker) reopen(n syntax.Node) { c.scope = c.scopes.Enter(c.of(n).scope) }

// stmt checks a statement, and reports whether it yields: whether it surely ends by returning a value.
func (c *checker) stmt(s syntax.Stmt) (yields bool) {
	switch s := s.(type) {
	case *syntax.Block:
		c.reopen(s)
		yields = c.stmts(s.Stmts)
		c.closeScope()
	case *syntax.LocalDef:
		c.localDef(s)
	case *syntax.Assign:
		c.assign(s)
	case *syntax.ExprStmt:
		c.expr(s.X)
	case *syntax.If:
		c.condition(s.Cond)
		then := c.stmt(s.Then)
		yields = s.Else != nil && c.stmt(s.Else) && then
	case *syntax.While:
		c.condition(s.Cond)
		c.loopBody(s.Body)
	case *syntax.For:
		c.reopen(s)
		c.stmt(s.Init)
		c.condition(s.Cond)
		c.stmt(s.Update)
		c.loopBody(s.Body.Stmts...)
		c.closeScope()
	case *syntax.Break:
		if !c.inLoop {
			c.errorAt(s.Pos, "break.outside.loop", "'break' is only allowed inside a loop")
		}
	case *syntax.Return:
		c.returnStmt(s)
		yields = s.Value != nil
	case *syntax.Print:
		for i, arg := range s.Args {
			if t := c.expr(arg); t != Int && t != Bool && t != String && t != Error {
				c.errorAt(arg.Where().Pos, "bad.print.argument", "incompatible argument %d: %s given, int/bool/string expected", i+1, t)
			}
		}
	}
	return yields
}

// stmts reports whether the last statement yields.
func (c *checker) stmts(list []syntax.Stmt) (yields bool) {
	for _, s := range list {
		yields = c.stmt(s)
	}
	return yields
}

func (c *checker) loopBody(body ...syntax.Stmt) {
	outer := c.inLoop
	c.inLoop = true
	c.stmts(body)
	c.inLoop = outer
}

func (c *checker) condition(x syntax.Expr) {
	if !c.expr(x).fits(Bool) {
		c.errorAt(x.Where().Pos, "bad.condition", "test expression must have bool type")
	}
}

func (c *checker) localDef(def *syntax.LocalDef) {
	local := c.SymbolOf(def)
	switch {
	case def.Type == nil:
		if local.Of = c.expr(def.Init); local.Of == Void {
			c.voidVariable(local)
			local.Of = Error
		}
	case def.Init != nil:
		c.assignable(local.Of, def.Becomes, c.expr(def.Init))
	}
	local.ready = true
}

func (c *checker) assign(s *syntax.Assign) {
	target, value := c.operand(s.Target, use{Usage: sema.Written}), c.expr(s.Value)
	if target == Error {
		return
	}
	switch named := c.Named(s.Target); {
	case named == nil:
	case named.Is == sema.Method:
		c.errorAt(s.Pos, "assign.to.method", "cannot assign value to class member method '%s'", named.Ident)
	case named.IsLocal() && named.owner() != c.function:
		c.errorAt(s.Pos, "assign.to.captured", "cannot assign value to captured variables in lambda expression").
			Note(named.Where.Location, "the lambda has only a copy of this variable")
	}
	c.assignable(target, s.Pos, value)
}

func (c *checker) assignable(target *Type, becomes source.Pos, value *Type) {
	if !value.fits(target) {
		c.errorAt(becomes, "bad.assignment", "incompatible operands: %s = %s", target, value)
	}
}

func (c *checker) returnStmt(s *syntax.Return) {
	t := Void
	if s.Value != nil {
		t = c.expr(s.Value)
	}
	if c.function != c.method {
		c.returns = append(c.returns, t)
	} else if want := c.method.Of.Result; !t.fits(want) {
		c.errorAt(s.Pos, "bad.return", "incompatible return: %s given, %s expected", t, want)
	}
}
