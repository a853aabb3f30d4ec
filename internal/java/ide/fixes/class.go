package fixes

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A newClass is what the use of an undeclared class says about it.
type newClass struct {
	name, keyword string
	typeParams    int
	super         *types.ClassType
	// creation makes an instance of it, and annotation applies it. Both may be nil.
	creation   *syntax.New
	annotation *syntax.Annotation
}

func describeClass(p *assist.Place, name *syntax.Ident) newClass {
	c := newClass{name: name.Name.String(), keyword: "class"}
	var use syntax.Expr = name
	if generic, ok := p.Parent(name).(*syntax.GenericType); ok && generic.Type == name {
		use, c.typeParams = generic, len(generic.Args)
	}
	extend := func(t types.Type) {
		if super, ok := types.WithoutWildcards(t).(*types.ClassType); ok && super.Sym.Known != types.ObjectClass && !super.Sym.Is(types.Final|types.Sealed|types.Enum) {
			c.super = super
		}
	}
	unchecked := p.Universe.Type(types.RuntimeExceptionClass)
	switch parent := p.Parent(use).(type) {
	case *syntax.Annotation:
		c.keyword, c.annotation = "@interface", parent
	case *syntax.ClassDecl:
		if slices.Contains(parent.Implements, use) {
			c.keyword = "interface"
		}
	case *syntax.New:
		c.creation = parent
		if wanted := p.Expected(parent).Types; len(wanted) > 0 {
			extend(p.Loosened(wanted[0]))
		}
		if c.super != nil && c.super.Sym.Known == types.ThrowableClass {
			extend(unchecked)
		}
		if use != name && c.typeParams == 0 {
			c.typeParams = 1
		}
	case *syntax.UnionType:
		extend(unchecked)
	case *syntax.MethodDecl:
		if slices.Contains(parent.Throws, use) {
			extend(p.Universe.Type(types.ExceptionClass))
		}
	case *syntax.VarDecl:
		if _, ok := p.Parent(parent).(*syntax.Catch); ok {
			extend(unchecked)
		}
	}
	return c
}

func (f *fixer) createClass(p *assist.Place, name *syntax.Ident) {
	c := describeClass(p, name)
	kinds := []string{c.keyword}
	if c.keyword == "class" && c.creation == nil && c.super == nil && p.Around(1) != nil {
		if decl, ok := p.Around(1).(*syntax.ClassDecl); !ok || decl.Extends != name {
			kinds = append(kinds, "interface", "enum")
		}
	}
	path := filepath.Join(filepath.Dir(f.File.Source.Path), c.name+".java")
	for _, c.keyword = range kinds {
		c, what := c, strings.Replace(c.keyword, "@interface", "annotation", 1)+" '"+c.name+"'"
		if c.super != nil && c.super.Sym.Is(types.Inner) {
			// Only an inner class has the enclosing instance that its superclass needs (JLS 8.1.3).
			if outer := c.super.Sym.Outer; outer.File == f.File && !c.super.Sym.Is(types.Local) {
				f.offer("Create "+what+" in '"+outer.String()+"'", func(d *compose.Draft) {
					d.AddMember(outer.Decl(), nil, "private "+c.write(p, d, f.Table.EnvOf(outer)))
				})
			}
			return
		}
		f.add(sema.Action{Title: "Create " + what, Plan: func(context.Context) (sema.Change, error) {
			style, head := compose.StyleOf(f.File), ""
			if f.File.Package != nil {
				head = "package " + f.File.PackageName + ";" + style.Newline + style.Newline
			}
			tree := syntax.Parse(source.New(path, head), f.File.Release)
			d := &compose.Draft{Style: style, File: tree}
			d.Insert(source.Pos(len(head)), "public "+c.write(p, d, (&lookup.File{Syntax: tree, Package: p.Env.File.Package}).Env())+"\n")
			text := compose.Change(d).Files[0].After().Text
			return sema.Change{Files: []sema.FileChange{{NewPath: path, Edits: []diag.Edit{{Text: text}}}}}, nil
		}})
		if top := p.Env.Class; top != nil && c.keyword == kinds[0] {
			top = top.Outermost()
			f.offer("Create "+what+" in '"+top.String()+"'", func(d *compose.Draft) {
				modifiers := "private static "
				if top.Is(types.Interface) {
					modifiers = ""
				}
				d.AddMember(top.Decl(), nil, modifiers+c.write(p, d, f.Table.EnvOf(top).Member(nil, true)))
			})
		}
	}
}

// write returns the declaration, without modifiers.
func (c newClass) write(p *assist.Place, d *compose.Draft, env *lookup.Env) string {
	head := c.keyword + " " + c.name
	var params []string
	for i := range c.typeParams {
		params = append(params, compose.FreshName(string(rune('T'+i%7)), func(name string) bool { return slices.Contains(params, name) }))
	}
	if len(params) > 0 {
		head += "<" + strings.Join(params, ", ") + ">"
	}
	var members []string
	var super types.Type
	if c.super != nil {
		// Type arguments that cannot be written here make the supertype a raw one.
		writable, exact := compose.Writable(env, c.super)
		if super = writable; !exact {
			super = types.Erasure(writable)
		}
		if types.IsInterface(super) {
			head += " implements " + d.Type(env, super)
		} else {
			head += " extends " + d.Type(env, super)
		}
	}
	if c.creation != nil {
		m := compose.Method{Name: c.name, Flags: types.Public}
		m.Params, m.ParamNames = parametersFor(p, c.creation.Args)
		m = generalized(env, m)
		if call := d.SuperCall(env, super, &m, nil); len(m.Params) > 0 || call != "" {
			members = append(members, d.Header(env, m)+" "+compose.Block(call))
		}
	}
	if class := types.ClassOf(super); class != nil {
		for _, missing := range missingMethods(class, super) {
			members = append(members, d.Implementation(env, missing.Signature, missing.method, paramNames(p, missing.method)))
		}
	}
	if c.annotation != nil {
		for _, arg := range c.annotation.Args {
			name := "value"
			if arg.Name != nil {
				name = arg.Name.Name.String()
			}
			members = append(members, d.Type(env, elementType(p, arg.Value))+" "+name+"();")
		}
	}
	return head + " " + compose.Block(strings.Join(members, "\n\n"))
}

// elementType returns the type of an annotation's element that can have a value (JLS 9.6.1).
func elementType(p *assist.Place, value syntax.Expr) types.Type {
	if array, ok := value.(*syntax.ArrayInit); ok && len(array.Elems) > 0 {
		return types.ArrayOf(elementType(p, array.Elems[0]))
	} else if ok {
		return types.ArrayOf(p.Universe.Type(types.StringClass))
	}
	if t := p.TypeOf(value); types.IsClass(t, types.ClassClass) {
		return p.Universe.Parameterize(types.ClassClass, types.Unbounded)
	} else if !types.IsUnknown(t) {
		return t
	}
	return p.Universe.Type(types.StringClass)
}
