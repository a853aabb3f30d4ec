package cymbol

import (
	"strconv"

	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/symtab"
)

func (c *checker) block(b *syntax.Block) {
	header := langkit.Header{Kind: "block", Extent: b.Span}
	if c.Wants(sema.WantScopes) {
		header.Name = "LocalScope" + strconv.Itoa(b.Number)
	}
	c.scope = c.scopes.Open(c.scope, symtab.Local, header)
	for _, s := range b.Stmts {
		c.stmt(s)
	}
	c.scope = c.scope.Close()
}

func (c *checker) stmt(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Block:
		c.block(s)
	case *syntax.VarDecl:
		local := c.declare(s.Name, s.Span, sema.Variable, c.function)
		local.Of = c.variableType(s)
		c.initialValue(s)
		c.define(local) // only now, so that the initialiser sees an outer variable of that name
	case *syntax.TypeDecl:
		local := c.declareAggregate(s, c.function)
		c.define(local)
		c.filler.Complete(local)
		c.checkSizes([]syntax.Stmt{s})
	case *syntax.If:
		c.condition(s.Cond)
		c.stmt(s.Then)
		c.stmt(s.Else)
	case *syntax.While:
		c.condition(s.Cond)
		c.stmt(s.Body)
	case *syntax.Return:
		c.returnStmt(s)
	case *syntax.Assign:
		c.expect(s.Value, c.place(s.Target, sema.Written, "be assigned"), "the assigned value")
	case *syntax.Eval:
		c.expr(s.Value)
	}
}

func (c *checker) returnStmt(s *syntax.Return) {
	switch f, result := c.function, c.function.Of.result; {
	case s.Value == nil:
		if result != voidType && result != unknownType {
			c.Errorf(s.Span, "missing.value", "'%s' must return %s", f.Ident, result)
		}
	case result == voidType:
		c.expr(s.Value)
		c.Errorf(s.Value.Extent(), "unexpected.value", "'%s' is void, so it cannot return a value", f.Ident)
	default:
		c.expect(s.Value, result, "the result")
	}
}

func (c *checker) condition(e syntax.Expr) {
	if t := c.expr(e); t != booleanType && !t.isNumeric() && t != unknownType {
		c.Errorf(e.Extent(), "not.a.condition", "a condition must be boolean or numeric, but this is %s", t)
	}
}

// expect checks an expression that must be assignable to a type. The role says what it is there for.
func (c *checker) expect(e syntax.Expr, want *typ, role string) {
	got := c.expr(e)
	if got.assignableTo(want) {
		return
	}
	d := c.Errorf(e.Extent(), "type.mismatch", "%s must be %s, but this is %s", role, want, got)
	if got.String() == want.String() { // two types with one name
		declaredHere(d, want.Symbol().(*symbol))
		declaredHere(d, got.Symbol().(*symbol))
	}
}

// place checks an expression that must stand for some storage, so that it can do what the purpose says.
func (c *checker) place(e syntax.Expr, usage sema.Usage, purpose string) *typ {
	t := c.usedAs(e, usage)
	if t != unknownType && !c.isPlace(e) {
		c.Errorf(e.Extent(), "not.a.place", "only a variable, a field or the target of a pointer can %s", purpose)
		return unknownType
	}
	return t
}

func (c *checker) isPlace(e syntax.Expr) bool {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Var:
		return c.meaning(e.Name).Flags&sema.ReadOnly == 0
	case *syntax.Index:
		return true
	case *syntax.Unary:
		return e.Op == syntax.Star
	case *syntax.Member:
		return e.Arrow || c.isPlace(e.Object)
	}
	return false
}
