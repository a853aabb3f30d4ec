package cymbol

import (
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// The passes in this file go over the declarations of the file, whose owner is nil, or over those of a type.

// enterNames adds a symbol for each declaration to the current scope, so that any of them can mention the others.
func (c *checker) enterNames(decls []syntax.Stmt, owner *symbol) {
	variable, function := sema.Variable, sema.Function
	if owner != nil {
		variable, function = sema.Field, sema.Method
	}
	for _, d := range decls {
		var s *symbol
		switch d := d.(type) {
		case *syntax.VarDecl:
			if s = c.declare(d.Name, d.Span, variable, owner); owner == nil {
				s.visibleFrom = d.End
			}
		case *syntax.FuncDecl:
			s = c.declare(d.Name, d.Span, function, owner)
		case *syntax.TypeDecl:
			s = c.declareAggregate(d, owner)
		}
		c.define(s)
	}
}

// resolveTypes gives each symbol the type that is written for it, and has each struct and class filled.
func (c *checker) resolveTypes(decls []syntax.Stmt, fill func(*symbol)) {
	for _, d := range decls {
		switch d := d.(type) {
		case *syntax.VarDecl:
			c.meaning(d.Name).Of = c.variableType(d)
		case *syntax.FuncDecl:
			c.signature(d)
		case *syntax.TypeDecl:
			fill(c.meaning(d.Name))
		}
	}
}

func (c *checker) variableType(d *syntax.VarDecl) *typ {
	switch t := c.typeNamed(d.Type); {
	case t == voidType:
		c.Errorf(d.Name.Span, "void.variable", "'%s' cannot be void, or a pointer to void", d.Name.Text)
		return unknownType
	case d.Pointer:
		return pointerTo(t)
	default:
		return t
	}
}

// signature opens a function's scope, which holds its parameters and nothing else.
func (c *checker) signature(d *syntax.FuncDecl) {
	f := c.meaning(d.Name)
	f.Of = &typ{kind: functionKind, result: c.typeNamed(d.Result), params: make([]*symbol, len(d.Params))}
	f.scope = c.scopes.Open(c.scope, symtab.Function, langkit.Header{
		Kind: "function", Name: f.Ident, Extent: source.Span{Start: d.Name.End, End: d.End}, Owner: f,
	})
	c.scope = f.scope
	for i, param := range d.Params {
		p := c.declare(param.Name, param.Span, sema.Parameter, f)
		p.Of, f.Of.params[i] = c.variableType(param), p
		c.define(p)
	}
	c.scope = c.scope.Close()
}

// checkBodies checks the code: the initialisers and the functions' bodies.
func (c *checker) checkBodies(decls []syntax.Stmt) {
	for _, d := range decls {
		switch d := d.(type) {
		case *syntax.VarDecl:
			c.initialValue(d)
		case *syntax.FuncDecl:
			c.body(d)
		case *syntax.TypeDecl:
			if d.Keyword == syntax.KwClass {
				c.scope = c.scopes.Enter(c.meaning(d.Name).scope)
				c.checkBodies(d.Members)
				c.scope = c.scope.Close()
			}
		}
	}
}

func (c *checker) initialValue(d *syntax.VarDecl) {
	if d.Value != nil {
		c.expect(d.Value, c.meaning(d.Name).Of, "the initial value")
	}
}

func (c *checker) body(d *syntax.FuncDecl) {
	c.function = c.meaning(d.Name)
	if class, isMethod := c.function.In.(*symbol); isMethod {
		c.this = predefined("this", sema.Parameter, class.Of)
		c.this.Flags, c.this.In, c.this.Where = sema.Local|sema.Implicit, c.function, c.function.Where
	}
	c.scope = c.scopes.Enter(c.function.scope)
	c.block(d.Body)
	c.scope, c.function, c.this = c.scope.Close(), nil, nil
}
