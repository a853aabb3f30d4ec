package enter

import (
	"slices"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A completer fills in one class from its declaration.
type completer struct {
	table        *Table
	decl         *syntax.ClassDecl
	header, body *lookup.Env
	members      []*types.Class
	byName       names.Map[*types.Class]
	// base is what an anonymous class extends or implements.
	base *Base

	direct  atomic.Pointer[direct]
	acyclic atomic.Bool
}

// Base is what the expression that declares an anonymous class says about it (JLS 15.9.5).
type Base struct {
	Type types.Type
	// Params and Throws are those of the superclass's constructor.
	Params, Throws []types.Type
}

// newClass makes the symbol of a class that is declared in env. It is not finished.
func newClass(env *lookup.Env, decl *syntax.ClassDecl, binaryName string, flags types.Flags) *types.Class {
	file := env.File.Syntax
	c := &types.Class{
		Entity:  types.Entity{Name: decl.Name.Name, File: file, Node: decl, NameSpan: decl.Name.Span()},
		Package: env.File.Package, Outer: env.Class, BinaryName: binaryName, TypeParams: typeParams(file, decl.TypeParams),
	}
	c.Flags = flags | declaredFlags(&decl.Modifiers) | implicitFlags(decl)
	if c.Outer == nil {
		c.Flags &^= types.Static
		return c
	}
	c.Module = c.Outer.Module
	if c.Outer.Is(types.Interface) && !c.Is(types.Local) {
		c.Flags = c.Flags&^types.Access | types.Public | types.Static
	}
	if decl.Kind != syntax.ClassForm {
		c.Flags |= types.Static
	}
	if !c.Is(types.Static) && !env.Static {
		c.Flags |= types.Inner
	}
	return c
}

// implicitFlags returns what the form of a class implies (JLS 8.1.8, 8.9, 8.10, 9.1.1).
func implicitFlags(decl *syntax.ClassDecl) types.Flags {
	switch decl.Kind {
	case syntax.InterfaceForm:
		return types.Interface | types.Abstract
	case syntax.AnnotationForm:
		return types.Interface | types.Abstract | types.Annotation
	case syntax.RecordForm:
		return types.Record | types.Final
	case syntax.EnumForm:
		if slices.ContainsFunc(decl.Members, func(m syntax.Member) bool {
			constant, ok := m.(*syntax.EnumConstant)
			return ok && constant.Body != nil
		}) {
			return types.Enum | types.Sealed
		}
		return types.Enum | types.Final
	}
	if decl.Implicit {
		return types.Final | types.Implicit
	}
	return 0
}

var deprecated, forRemoval, safeVarargs = names.Of("Deprecated"), names.Of("forRemoval"), names.Of("SafeVarargs")

func declaredFlags(m *syntax.Modifiers) types.Flags {
	flags := types.Flags(m.Flags)
	for _, a := range m.Annotations {
		switch lastName(a.Type) {
		case safeVarargs:
			flags |= types.SafeVarargs
		case deprecated:
			if flags |= types.Deprecated; slices.ContainsFunc(a.Args, saysForRemoval) {
				flags |= types.ForRemoval
			}
		}
	}
	if m.DocDeprecated {
		flags |= types.Deprecated
	}
	return flags
}

func saysForRemoval(arg *syntax.AnnotationArg) bool {
	literal, ok := syntax.Unparen(arg.Value).(*syntax.Literal)
	return ok && arg.Name != nil && arg.Name.Name == forRemoval && literal.Bits != 0
}

func lastName(e syntax.Expr) names.Name {
	switch e := e.(type) {
	case *syntax.Ident:
		return e.Name
	case *syntax.Select:
		return e.Name.Name
	}
	return 0
}

func typeParams(file *syntax.File, list []*syntax.TypeParam) []*types.TypeVar {
	if len(list) == 0 {
		return nil
	}
	vars := make([]*types.TypeVar, len(list))
	for i, p := range list {
		vars[i] = &types.TypeVar{Entity: types.Entity{Name: p.Name.Name, File: file, Node: p, NameSpan: p.Name.Span()}, Index: i}
	}
	return vars
}

// enterClass finishes the symbol of a class that is declared in env, and enters its member classes.
func (t *Table) enterClass(env *lookup.Env, c *types.Class) *types.Class {
	s := &completer{table: t, decl: c.Decl()}
	if c.Completer = s; s.decl.Damaged {
		c.Flags |= types.Partial
	}
	if env.File.Lombok {
		c.Flags = t.Lombok.Flags(c)
	}
	types.NewClass(c)
	s.header, s.body = env.Header(c), env.Inside(c)
	for _, member := range s.decl.Members {
		decl, ok := member.(*syntax.ClassDecl)
		if !ok {
			continue
		}
		inner := newClass(s.body, decl, c.BinaryName+"$"+decl.Name.Name.String(), 0)
		s.addMemberClass(inner)
		t.enterClass(s.body, inner)
	}
	if env.File.Lombok {
		for _, generated := range t.Lombok.MemberClasses(c) {
			s.addMemberClass(generated)
		}
	}
	return c
}

func (s *completer) addMemberClass(inner *types.Class) {
	if s.byName.Get(inner.Name) == nil {
		s.byName.Set(inner.Name, inner)
	} else {
		inner.Flags |= types.Duplicate
	}
	s.members = append(s.members, inner)
}

// Local enters a local class when attribution reaches it, and returns it with the scope that follows (JLS 14.3).
func (t *Table) Local(env *lookup.Env, decl *syntax.ClassDecl, binaryName string) (*types.Class, *lookup.Env) {
	c := newClass(env, decl, binaryName, types.Local)
	c.Method = env.Method
	env = env.Declare(c)
	return t.enterClass(env, c), env
}

// Anonymous enters an anonymous class, which may be the body of an enum constant.
func (t *Table) Anonymous(env *lookup.Env, decl *syntax.ClassDecl, binaryName string, base Base) *types.Class {
	c := newClass(env, decl, binaryName, types.Local|types.Anonymous)
	if super := types.ClassOf(base.Type); super != nil && super.Is(types.Enum) {
		c.Flags |= types.Enum | types.Final
	}
	c.Method = env.Method
	t.enterClass(env, c).Completer.(*completer).base = &base
	return c
}

func (s *completer) MemberClass(_ *types.Class, name names.Name) *types.Class {
	return s.byName.Get(name)
}

// NestedCount and NestedName implement types.Nester.
func (s *completer) NestedCount() int                { return len(s.members) }
func (s *completer) NestedName(index int) names.Name { return s.members[index].Name }

func (s *completer) MemberClasses(*types.Class) []*types.Class { return s.members }
