package check

import (
	"fmt"

	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// declareIn declares the variables and lambdas anywhere in a part of a method's body, and opens their scopes.
func (c *checker) declareIn(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.Block:
		c.openLocal(n)
		syntax.EachChild(n, c.declareIn)
		c.closeScope()
	case *syntax.For:
		c.openLocal(n) // one scope for the header and the body
		c.declareIn(n.Init)
		c.declareIn(n.Cond)
		c.declareIn(n.Update)
		syntax.EachChild(n.Body, c.declareIn)
		c.closeScope()
	case *syntax.LocalDef:
		var t *Type // nil after "var"
		if n.Type != nil {
			t = c.resolve(n.Type)
		}
		c.declareLocal(n, sema.Variable, t)
		if n.Init != nil {
			c.declareIn(n.Init)
		}
	case *syntax.Lambda:
		c.declareLambda(n)
	default:
		syntax.EachChild(n, c.declareIn)
	}
}

func (c *checker) openLocal(n syntax.Node) {
	c.scope = c.scopes.Open(c.scope, symtab.Local, langkit.Header{Kind: "block", Extent: n.Where().Span})
	c.of(n).scope = c.scope
}

func (c *checker) closeScope() { c.scope = c.scope.Close() }

func (c *checker) declareLambda(n *syntax.Lambda) {
	at := c.unit.File.Position(n.Pos)
	name := syntax.Name{
		Span: source.Span{Start: n.Pos, End: n.Pos + source.Pos(len("fun"))},
		Text: fmt.Sprintf("lambda@(%d,%d)", at.Line, at.Column),
	}
	lambda := c.newSymbol(n, name, sema.Function, c.function)
	lambda.Flags |= sema.Implicit
	c.define(c.scope, lambda)

	outer := c.context
	lambda.Scope = c.scopes.Open(c.scope, symtab.Function, langkit.Header{Kind: "lambda", Name: name.Text, Extent: n.Span, Owner: lambda})
	c.scope, c.function = lambda.Scope, lambda
	c.declareParams(n.Params, c.resolveParams(n.Params))
	if _, isBlock := n.Body.(*syntax.Block); isBlock {
		c.declareIn(n.Body)
	} else {
		c.openLocal(n.Body)
		c.declareIn(n.Body)
		c.closeScope()
	}
	c.closeScope()
	c.context = outer
}

func (c *checker) resolveParams(defs []*syntax.LocalDef) []*Type {
	types := make([]*Type, len(defs))
	for i, def := range defs {
		types[i] = c.resolve(def.Type)
	}
	return types
}

// declareParams declares the current function's parameters.
func (c *checker) declareParams(defs []*syntax.LocalDef, types []*Type) {
	for i, def := range defs {
		param := c.declareLocal(def, sema.Parameter, types[i])
		param.ready = true
		c.function.Params = append(c.function.Params, param)
	}
}

func (c *checker) declareLocal(def *syntax.LocalDef, kind sema.Kind, t *Type) *Symbol {
	local := c.newSymbol(def, def.Name, kind, c.function)
	if local.Of = t; t == nil {
		local.Flags |= sema.Inferred // the typing pass finds its type
	}
	c.declareVariable(local, c.rivalOfLocal(local.Ident))
	return local
}

// rivalOfLocal returns what keeps a local from having a name. It may hide a member, but not a local or a class.
func (c *checker) rivalOfLocal(name string) *Symbol {
	for scope := c.scope; scope != nil; scope = scope.Parent() {
		if rival, ok := scope.Own(name); ok && scope.Kind != symtab.Named {
			return rival
		}
	}
	return nil
}

// declareVariable enters a field, local or parameter in the current scope, if all is well with it.
func (c *checker) declareVariable(v, rival *Symbol) {
	switch {
	case rival != nil:
		c.conflict(v, rival)
	case v.Of == Void:
		c.voidVariable(v)
	case v.Of != Error:
		c.define(c.scope, v)
		return
	}
	c.reject(c.scope, v)
}

func (c *checker) voidVariable(v *Symbol) {
	c.errorAt(v.Pos, "void.variable", "cannot declare identifier '%s' as void type", v.Ident)
}
