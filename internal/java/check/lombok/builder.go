package lombok

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// builder is one use of @Builder or @SuperBuilder, as far as the text alone tells.
type builder struct {
	*annotation
	// method is the annotated method or constructor, or nil if the class is annotated.
	method     *syntax.MethodDecl
	name       names.Name
	extensible bool
}

// builders lists the builders of a class.
func (c *class) builders() []builder {
	var found []builder
	add := func(a *annotation, method *syntax.MethodDecl, extensible bool) {
		if a == nil {
			return
		}
		built := c.Name.String()
		if method != nil && method.Result != nil {
			built = accessors{}.join("_", simpleName(method.Result))[1:]
		}
		name := cmp.Or(a.text("builderClassName", ""), c.config.text("builder.classname", "*Builder"))
		found = append(found, builder{a, method, names.Of(strings.ReplaceAll(name, "*", built)), extensible})
	}
	if c.decl == nil {
		return nil
	}
	add(c.annotation("Builder"), nil, false)
	add(c.annotation("SuperBuilder"), nil, true)
	for _, member := range c.decl.Members {
		if method, ok := member.(*syntax.MethodDecl); ok {
			add(find(c.File, &method.Modifiers, "Builder"), method, false)
		}
	}
	return found
}

func simpleName(t syntax.Expr) string {
	switch t := t.(type) {
	case *syntax.GenericType:
		return simpleName(t.Type)
	case *syntax.AnnotatedType:
		return simpleName(t.Type)
	case *syntax.PrimitiveType:
		return t.Kind.String()
	}
	dotted := syntax.Dotted(t)
	return dotted[strings.LastIndexByte(dotted, '.')+1:]
}

// onMethod reports whether the builder calls a method, and no constructor.
func (b builder) onMethod() bool { return b.method != nil && b.method.Result != nil }

func (c *class) isStatic(b builder) bool {
	return !b.onMethod() || b.method.Flags&syntax.Static != 0 || c.annotation("UtilityClass") != nil
}

// target returns the annotated method or constructor, or nil.
func (c *class) target(b builder) *types.Method {
	for _, m := range c.members.Methods {
		if b.method != nil && m.Node == b.method {
			return m
		}
	}
	return nil
}

// typeParams returns the type parameters that a builder has copies of.
func (c *class) typeParams(b builder) []*types.TypeVar {
	if m := c.target(b); b.onMethod() && m != nil {
		return m.TypeParams
	}
	return c.TypeParams
}

// MemberClasses returns the member classes that Lombok adds to a class from source. It completes nothing.
func (g *Generator) MemberClasses(symbol *types.Class) []*types.Class {
	if !(&class{Class: symbol, decl: symbol.Decl()}).makesClasses() {
		return nil
	}
	c := g.class(symbol, nil)
	var made []*types.Class
	declare := func(a *annotation, name names.Name, flags types.Flags, params []types.Entity, completer *madeClass) {
		if slices.ContainsFunc(made, func(other *types.Class) bool { return other.Name == name }) ||
			slices.ContainsFunc(c.decl.Members, func(member syntax.Member) bool {
				written, ok := member.(*syntax.ClassDecl)
				return ok && written.Name.Name == name
			}) {
			return
		}
		inner := &types.Class{
			Entity: a.origin(), Package: c.Package, Outer: symbol, BinaryName: c.BinaryName + "$" + name.String(), Module: c.Module, Completer: completer,
		}
		inner.Name, inner.Flags = name, flags|types.Implicit
		for _, p := range params {
			inner.TypeParams = append(inner.TypeParams, &types.TypeVar{Entity: p})
		}
		completer.members = func(members *types.Members) { g.completeClass(g.class(inner, members)) }
		made = append(made, types.NewClass(inner))
	}
	for _, b := range c.builders() {
		access, _ := b.access("access", types.Public)
		params := c.builderParams(b)
		switch {
		case b.extensible:
			completer := &superBuilder{g, symbol, b}
			declare(b.annotation, b.name, types.Public|types.Static|types.Abstract, withSelfTypes(params, b.annotation), &madeClass{superclass: completer.superclass, header: completer.header})
			if !c.Is(types.Abstract) {
				declare(b.annotation, b.implementation(), types.Private|types.Static|types.Final, params, &madeClass{superclass: completer.abstractBuilder, header: completer.implementationHeader})
			}
		case c.isStatic(b):
			declare(b.annotation, b.name, access|types.Static, params, &madeClass{header: func(h *types.Header) { g.copyBounds(symbol, b, b.name, h) }})
		default:
			declare(b.annotation, b.name, access|types.Inner, params, &madeClass{header: func(h *types.Header) { g.copyBounds(symbol, b, b.name, h) }})
		}
	}
	if a := c.annotation("FieldNameConstants"); a != nil {
		flags, _ := a.access("level", types.Public)
		if a.flag("asEnum", false) {
			flags |= types.Enum
		}
		declare(a, names.Of(c.fieldNamesClass(a)), flags|types.Static|types.Final, nil, &madeClass{})
	}
	return made
}

// makesClasses reports whether an annotation gives the class a member class.
func (c *class) makesClasses() bool {
	return c.annotation("FieldNameConstants") != nil || len(c.builders()) > 0
}

// builderParams returns the declarations of the type parameters that a builder copies.
func (c *class) builderParams(b builder) []types.Entity {
	written := c.decl.TypeParams
	if b.onMethod() {
		written = b.method.TypeParams
	}
	params := make([]types.Entity, len(written))
	for i, p := range written {
		params[i] = types.Entity{Name: p.Name.Name, Flags: types.Implicit, File: c.File, Node: p, NameSpan: p.Name.Span()}
	}
	return params
}

// into returns the substitution that turns the owner's types into those of a class with copies of its type parameters.
func (c *class) into(b builder, copies *types.Class) *types.Substitution {
	params := c.typeParams(b)
	s := &types.Substitution{Vars: params}
	for i := range params {
		if s.Args = append(s.Args, types.Invalid); i < len(copies.TypeParams) {
			s.Args[i] = copies.TypeParams[i]
		}
	}
	return s
}

func (g *Generator) copyBounds(owner *types.Class, b builder, name names.Name, header *types.Header) {
	c := g.class(owner, new(types.Members))
	if b.onMethod() {
		c.members = owner.Members()
	}
	s := c.into(b, owner.MemberClass(name))
	for _, p := range s.Vars {
		header.Bounds = append(header.Bounds, s.Apply(p.Bound()))
	}
}

// addBuilderMethods adds builder() and toBuilder().
func (c *class) addBuilderMethods() {
	for _, b := range c.builders() {
		built := c.MemberClass(b.name)
		params := c.typeParams(b)
		arguments := types.AsTypes(params)
		if b.extensible {
			arguments = append(arguments, types.Unbounded, types.Unbounded)
		}
		if built == nil || len(built.TypeParams) != len(arguments) {
			continue
		}
		t := types.Instance(c.Type(), built, arguments)
		access, _ := b.access("access", types.Public)
		concrete := !b.extensible || !c.Is(types.Abstract)
		if b.extensible && !slices.ContainsFunc(c.members.Methods, func(m *types.Method) bool {
			return m.IsConstructor() && len(m.Params) == 1 && types.ClassOf(m.Params[0]) == built
		}) {
			c.constructor(b.annotation, types.Protected, "", []parameter{{names.Of("b"), t}})
		}
		if name := b.text("builderMethodName", "builder"); name != "" && concrete && !c.has(anyCount, name) {
			if c.isStatic(b) {
				access |= types.Static
			}
			generify(c.method(b.origin(), access, t, name), params)
		}
		if b.flag("toBuilder", false) && concrete && !c.has(0, "toBuilder") {
			if m := c.target(b); b.onMethod() && m != nil {
				// The method's type parameters stand for those of the class, as its result says.
				if result, ok := m.Result.(*types.ClassType); ok && len(result.Args) == len(c.TypeParams) {
					t = types.Instance(nil, built, matching(params, result.Args, c.TypeParams))
				}
			}
			c.method(b.origin(), access&types.Access, t, "toBuilder")
		}
	}
}

// matching returns, for each of params, the one of to at its place among from.
func matching(params []*types.TypeVar, from []types.Type, to []*types.TypeVar) []types.Type {
	var arguments []types.Type
	for _, p := range params {
		if i := slices.Index(from, types.Type(p)); i >= 0 {
			arguments = append(arguments, to[i])
		} else {
			arguments = append(arguments, types.Invalid)
		}
	}
	return arguments
}

// completeWrittenClass fills in a builder that is partly written by hand.
func (g *Generator) completeWrittenClass(c *class) {
	if c.Outer != nil && !c.Is(types.Local) {
		g.completeClass(c)
	}
}

// completeClass adds the members of a class that an annotation around it makes, if c is one.
func (g *Generator) completeClass(c *class) {
	owner := g.class(c.Outer, nil)
	if a := owner.annotation("FieldNameConstants"); a != nil && owner.fieldNamesClass(a) == c.Name.String() {
		owner.members = c.Outer.Members()
		c.addFieldNames(owner, a)
		if c.decl == nil {
			c.constructor(a, types.Public, "", nil)
		}
	}
	for _, b := range owner.builders() {
		if b.name == c.Name || b.extensible && b.implementation() == c.Name {
			owner.members = c.Outer.Members()
			c.fillBuilder(owner, b)
		}
	}
}

func (c *class) fillBuilder(owner *class, b builder) {
	s := owner.into(b, c.Class)
	access, _ := b.access("access", types.Public)
	self, result, throws := types.Type(c.Type()), s.Apply(owner.Type()), []types.Type(nil)
	if m := owner.target(b); m != nil {
		if throws = s.ApplyAll(m.Throws); b.onMethod() {
			result = s.Apply(m.Result)
		}
	}
	constructorAccess, abstract := types.Flags(0), types.Flags(0)
	if n := len(c.TypeParams); b.extensible && b.name != c.Name {
		constructorAccess = types.Private
	} else if b.extensible && n >= 2 {
		constructorAccess, abstract, result, self = types.Public, types.Abstract, c.TypeParams[n-2], c.TypeParams[n-1]
	}
	if !c.hasConstructor() {
		c.constructor(b.annotation, constructorAccess, "", nil)
	}
	if b.extensible && !c.has(0, "self") {
		c.method(b.origin(), types.Protected|abstract, self, "self")
	}
	if b.name == c.Name {
		written := &class{Class: c.Class, members: &types.Members{Methods: slices.Clone(c.members.Methods)}}
		for _, p := range owner.properties(b) {
			p.t = s.Apply(p.t)
			c.addProperty(p, setters{b, written, access, self})
		}
		c.addToString(b.annotation)
	}
	if name := b.text("buildMethodName", "build"); !c.has(0, name) {
		c.method(b.origin(), access|abstract, result, name).Throws = throws
	}
}
