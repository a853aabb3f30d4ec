// Package lombok declares the members that Lombok's annotation processor would, without running it.
//
// Only declarations matter, so no body is made. A generated member is types.Implicit, and is declared at the
// field, parameter or annotation that gives rise to it. The rules follow Lombok's manual, and a test compares
// them with the classes that Lombok compiles.
package lombok

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Generator applies Lombok's annotations. Its zero value is ready, and is safe for concurrent use.
type Generator struct {
	// InBuild tells that the build names Lombok, whose config can then change files that do not mention it.
	InBuild bool

	configs configs
}

// Affects reports whether Lombok may change a file. Nothing else here need be asked about any other.
func (g *Generator) Affects(file *syntax.File) bool {
	return mentioned(file) || g.InBuild && g.configs.of(filepath.Dir(file.Source.Path)).hasFieldDefaults()
}

// class is a class that members are being added to.
type class struct {
	*types.Class
	// decl is nil for a generated class.
	decl    *syntax.ClassDecl
	config  config
	members *types.Members
	folded  foldedMethods
}

func (g *Generator) class(c *types.Class, members *types.Members) *class {
	return &class{Class: c, decl: c.Decl(), config: g.configs.of(filepath.Dir(c.File.Source.Path)), members: members}
}

// annotation returns one of the given annotations of the class, or nil.
func (c *class) annotation(wanted ...string) *annotation {
	if c.decl == nil {
		return nil
	}
	return find(c.File, &c.decl.Modifiers, wanted...)
}

// on returns one of the given annotations of a field, parameter or method from source, or nil.
func on(member *types.Entity, wanted ...string) *annotation {
	switch decl := member.Node.(type) {
	case *syntax.VarDecl:
		return find(member.File, &decl.Modifiers, wanted...)
	case *syntax.MethodDecl:
		return find(member.File, &decl.Modifiers, wanted...)
	}
	return nil
}

// Flags returns the flags of a class from source as Lombok changes them.
func (*Generator) Flags(c *types.Class) types.Flags {
	flags, own := c.Flags, &class{Class: c, decl: c.Decl()}
	if own.annotation("Value") != nil && own.annotation("NonFinal") == nil && own.decl.Kind == syntax.ClassForm {
		flags |= types.Final
	}
	utility := own.annotation("UtilityClass") != nil
	if utility {
		flags |= types.Final
	}
	if c.Outer != nil && !c.Is(types.Local) && (utility || (&class{Class: c.Outer, decl: c.Outer.Decl()}).annotation("UtilityClass") != nil) {
		flags = flags&^types.Inner | types.Static
	}
	return flags
}

// Members changes and adds to the members that a class from source declares. Resolve gives the type that a name
// means in the class.
func (g *Generator) Members(symbol *types.Class, members *types.Members, resolve func(syntax.Expr) types.Type) {
	c := g.class(symbol, members)
	c.applyFieldDefaults()
	c.applyUtilityClass()
	g.completeWrittenClass(c)
	c.addBuilderMethods()
	c.addAccessors()
	c.addConstructors()
	c.addObjectMethods()
	c.addLogger()
	c.addDelegates(resolve)
	c.addHelpers()
}

// fields returns the written fields that annotations on the class apply to.
func (c *class) fields() []*types.Var {
	return slices.DeleteFunc(slices.Clone(c.members.Fields), func(f *types.Var) bool { return !isOrdinary(f) })
}

func isOrdinary(field *types.Var) bool {
	_, written := field.Node.(*syntax.VarDecl)
	return written && !field.Is(types.Static) && !strings.HasPrefix(field.Name.String(), "$")
}

// initialized reports whether a field keeps its initializer. That of @Builder.Default moves to the builder.
func initialized(field *types.Var) bool {
	decl, ok := field.Node.(*syntax.VarDecl)
	return ok && decl.Init != nil && on(&field.Entity, "Builder$Default") == nil
}

// anyCount stands for any number of parameters.
const anyCount = -1

// has reports whether a method keeps Lombok from generating one with the same number of parameters. The case of
// the name does not matter.
func (c *class) has(count int, spellings ...string) bool {
	return slices.ContainsFunc(c.folded.among(c.members.Methods, spellings), func(m *types.Method) bool {
		fits := count == anyCount || len(m.Params) == count || m.Is(types.Varargs) && count >= len(m.Params)-1
		return fits && slices.ContainsFunc(spellings, func(name string) bool { return strings.EqualFold(name, m.Name.String()) }) &&
			(m.Is(types.Implicit) || on(&m.Entity, "Tolerate") == nil)
	})
}

// parameter is a parameter of a generated method.
type parameter struct {
	name names.Name
	t    types.Type
}

// method adds a method that is declared at origin.
func (c *class) method(origin types.Entity, flags types.Flags, result types.Type, name string, parameters ...parameter) *types.Method {
	origin.Name, origin.Flags = names.Of(name), flags|types.Implicit|origin.Flags&types.Deprecated
	m := &types.Method{Entity: origin, Owner: c.Class, Signature: types.Signature{Result: result}}
	var paramNames []string
	for _, p := range parameters {
		m.Params, paramNames = append(m.Params, p.t), append(paramNames, p.name.String())
	}
	m.NameParams(paramNames...)
	c.members.Methods = append(c.members.Methods, m)
	return m
}

// generify gives a static method its own copies of some type parameters that its signature mentions.
func generify(m *types.Method, params []*types.TypeVar) {
	for i, p := range params {
		m.TypeParams = append(m.TypeParams, &types.TypeVar{Entity: p.Entity, Owner: m, Index: i})
	}
	s := types.Substitution{Vars: params, Args: types.AsTypes(m.TypeParams)}
	for i, p := range params {
		m.TypeParams[i].SetBounds(s.Apply(p.Bound()), nil)
	}
	m.Params, m.Result = s.ApplyAll(m.Params), s.Apply(m.Result)
}

// field adds a field, unless the class has one of that name.
func (c *class) field(origin types.Entity, flags types.Flags, t types.Type, name string) *types.Var {
	origin.Name, origin.Flags = names.Of(name), flags|types.Implicit
	field := newField(c.Class, origin, t)
	if !slices.ContainsFunc(c.members.Fields, func(f *types.Var) bool { return f.Name == field.Name }) {
		c.members.Fields = append(c.members.Fields, field)
	}
	return field
}
