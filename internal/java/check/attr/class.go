package attr

import (
	"strconv"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// class attributes a class's declaration, which has been entered.
func (c *declarations) class(class *types.Class) {
	if c.in.Watcher != nil {
		defer c.overloads.watch(class.Decl()).End()
	}
	decl, outside := class.Decl(), c.place
	c.in.Classes = append(c.in.Classes, class)
	c.in.Meet(info.Nests)
	c.define(decl, &decl.Name, class)
	header, body := c.table.HeaderEnvOf(class), c.table.EnvOf(class)
	c.place = place{env: header}
	c.in.SetScope(decl.Span(), header)
	if decl.Implicit {
		c.in.SetScope(decl.Span(), body)
	} else {
		c.in.SetScope(source.Span{Start: decl.Lbrace + 1, End: decl.End}, body)
	}
	c.annotations(body.Parent, decl.Annotations)
	c.typeParams(decl.TypeParams, class.TypeParams)
	if decl.Extends != nil {
		c.resolver.Type(header, decl.Extends)
	}
	c.resolver.Types(header, decl.Implements)
	c.resolver.Types(header, decl.Permits)

	c.env = body
	singly := c.options.Statements && len(decl.Components) == 0
	if !singly {
		c.defineMembers(class)
	}
	for _, component := range decl.Components {
		c.annotations(body, component.Annotations)
		c.variableType(component)
	}
	for _, member := range decl.Members {
		if c.env = body; !c.options.skips(member) {
			if singly && !c.defineMember(class, member) {
				c.defineMembers(class)
				singly = false
			}
			c.member(member)
		}
	}
	c.env = body
	for _, m := range class.Named(names.Init) {
		if m.Node == decl && !class.Is(types.Anonymous) {
			c.env = body.In(lookup.Frame{File: body.File, Class: class, Method: m, Prologue: true})
			c.exprs.implicitSuper(decl, decl)
		}
	}
	c.place = outside
}

func (c *declarations) define(decl syntax.Node, name *syntax.Ident, s types.Symbol) {
	c.in.SetSymbol(decl.ID(), s)
	if name.Name != 0 && name.End > name.Start {
		c.in.SetSymbol(name.Number, s)
	}
}

// defineMembers puts the symbols that member entry has made on their declarations.
func (c *declarations) defineMembers(class *types.Class) {
	members := class.Members()
	for _, field := range members.Fields {
		if field.Is(types.Implicit) {
			continue
		}
		switch decl := field.Node.(type) {
		case *syntax.VarDecl:
			c.define(decl, &decl.Name, field)
		case *syntax.EnumConstant:
			c.in.SetSymbol(decl.Name.Number, field)
		}
	}
	for _, m := range members.Methods {
		if decl := m.Decl(); decl != nil {
			c.define(decl, &decl.Name, m)
		}
	}
	for _, inner := range class.MemberClasses() {
		if !inner.Is(types.Implicit) {
			c.in.SetSymbol(inner.Node.ID(), inner)
		}
	}
}

func (c *declarations) typeParams(decls []*syntax.TypeParam, params []*types.TypeVar) {
	for i, decl := range decls {
		c.define(decl, &decl.Name, params[i])
		c.annotations(c.env, decl.Annotations)
		c.resolver.Types(c.env, decl.Bounds)
	}
}

// initializing returns the scope of a field's initializer, or with nil that of an initializer block.
func (c *declarations) initializing(field *types.Var, static bool) *lookup.Env {
	moves := c.in.Lombok && field != nil && lombok.MovesInitializer(field)
	return lookup.LinksOf(c.in).In(c.env, lookup.Frame{File: c.env.File, Class: c.env.Class, Field: field, Static: static, Initializer: !moves})
}

// annotating returns the scope of a field's annotations. As javac has it, they cannot name a static field that follows.
func (c *declarations) annotating(field *types.Var) *lookup.Env {
	if field == nil || !field.Is(types.Static) || c.in.Lombok {
		return c.env
	}
	return c.initializing(nil, true)
}

func (c *declarations) member(member syntax.Member) {
	switch decl := member.(type) {
	case *syntax.ClassDecl:
		c.class(c.in.SymbolOf(decl).(*types.Class))
	case *syntax.MethodDecl:
		c.method(decl, c.in.SymbolOf(decl).(*types.Method))
	case *syntax.VarDecls:
		c.fields(decl)
	case *syntax.EnumConstant:
		field, _ := c.in.SymbolOf(&decl.Name).(*types.Var)
		c.annotations(c.annotating(field), decl.Annotations)
		c.env = c.initializing(field, true)
		c.in.SetScope(decl.Span(), c.env)
		c.exprs.enumConstant(decl)
	case *syntax.Initializer:
		if body := c.wanted(decl.Body); body != nil {
			c.env = c.initializing(nil, decl.Static)
			c.stmts.block(body)
		}
	}
}

// wanted returns the statements of a body, or nil if there is none or it is to be skipped.
func (c *declarations) wanted(body *syntax.Block) *syntax.Block {
	if body == nil || body.Deferred && c.options.skips(body) {
		return nil
	}
	return c.in.Body(body)
}

func (c *declarations) fields(decls *syntax.VarDecls) {
	if c.in.Watcher != nil {
		defer c.overloads.watch(decls).End()
	}
	body := c.env
	for i, decl := range decls.Vars {
		field := c.in.SymbolOf(decl).(*types.Var)
		if c.env = body; i == 0 && len(decl.Annotations) > 0 {
			c.annotations(c.annotating(field), decl.Annotations)
		}
		if field.Is(types.Static) || decl.Init != nil {
			c.env = c.initializing(field, field.Is(types.Static))
		}
		c.in.SetScope(source.Span{Start: decl.Name.End, End: decl.End}, c.env)
		if written := c.variableType(decl); decl.Init != nil && c.in.Lombok && lombok.IsLazy(field) {
			c.inference.assign(decl.Init, written)
		} else if decl.Init != nil {
			c.inference.assign(decl.Init, field.Type)
		}
	}
}

func (c *declarations) method(decl *syntax.MethodDecl, m *types.Method) {
	if c.in.Watcher != nil {
		defer c.overloads.watch(decl).End()
	}
	c.annotations(c.env, decl.Annotations)
	c.env = lookup.LinksOf(c.in).Member(c.env, m, m.Is(types.Static))
	c.typeParams(decl.TypeParams, m.TypeParams)
	if decl.Result != nil {
		c.resolver.Type(c.env, decl.Result)
	}
	if r := decl.Receiver; r != nil {
		c.annotations(c.env, r.Annotations)
		c.resolver.Type(c.env, r.Type)
		if r.Name.Qualifier != nil {
			c.resolver.Type(c.env, r.Name.Qualifier)
		}
	}
	c.resolver.Types(c.env, decl.Throws)
	for _, param := range decl.Params {
		c.annotations(c.env, param.Annotations)
		c.variableType(param)
	}
	for i, param := range decl.Params {
		c.declare(c.newVariable(param, types.Parameter, m.Params[i]))
	}
	if decl.Compact {
		for _, component := range m.Owner.Members().Components {
			param := &types.Var{Entity: component.Entity, Kind: types.Parameter, Type: component.Type, Owner: m.Owner, Method: m}
			param.Flags = types.Implicit
			c.env = c.env.Declare(param)
		}
	}
	c.in.SetScope(decl.Span(), c.env)
	if decl.Default != nil {
		c.elementValue(decl.Default, m.Result)
	}
	body := c.wanted(decl.Body)
	if body == nil {
		return
	}
	outer := c.in.BeginBody()
	if c.thin = c.options.mayThin(body); m.IsConstructor() {
		c.constructorBody(decl, body)
	} else {
		c.stmts.block(body)
	}
	c.thin = false
	c.in.EndBody(decl, outer)
}

// constructorBody treats the statements up to the call of another constructor as the prologue (JLS 8.8.7).
func (c *declarations) constructorBody(decl *syntax.MethodDecl, body *syntax.Block) {
	epilogue := *c.env.Frame
	prologue := epilogue
	prologue.Prologue = true
	_, call := syntax.ExplicitCall(body)
	c.env = c.env.In(prologue)
	c.stmts.statements(body.Stmts[:call+1], body.End)
	if call < 0 && !body.Damaged {
		c.exprs.implicitSuper(decl, &syntax.Base{Start: body.Start, End: body.Start + 1})
	}
	c.env = c.env.In(epilogue)
	c.stmts.statements(body.Stmts[call+1:], body.End)
}

type flatKey struct {
	outer *types.Class
	name  names.Name
}

// flatName returns the binary name of the next local or anonymous class in outer (JLS 13.1).
func (c *declarations) flatName(outer *types.Class, name names.Name) string {
	key := flatKey{outer, name}
	c.flatNames[key]++
	return outer.BinaryName + "$" + strconv.Itoa(c.flatNames[key]) + name.String()
}

func (c *declarations) localClass(decl *syntax.ClassDecl) {
	name := decl.Name.Name
	if earlier, ok := c.env.Local(lookup.LocalType, name).(*types.Class); ok && name != 0 {
		code := "already.defined"
		if c.env.Method == nil {
			code = "already.defined.in.clinit"
		}
		c.in.Errorf(decl, code, "class %s is already declared here", name).Note(earlier.Location(), "declared first here")
	}
	var class *types.Class
	class, c.env = c.table.Local(c.env, decl, c.flatName(c.env.Class, name))
	c.class(class)
}

func (c *declarations) anonymous(env *lookup.Env, decl *syntax.ClassDecl, base enter.Base) *types.Class {
	name := env.File.Package.Qualify("$")
	if env.Class != nil {
		name = c.flatName(env.Class, 0)
	}
	class := c.table.Anonymous(env, decl, name, base)
	c.class(class)
	return class
}
