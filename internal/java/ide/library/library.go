// Package library gives a text for the classes that come from class files: their attached source, or an outline.
package library

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Text returns the declaration of a class or member, and nil for any other symbol. The JDK may be nil.
func Text(s types.Symbol, jdk *classpath.JDK) *sema.LibraryText {
	class := classOf(s)
	if class == nil {
		return nil
	}
	if tree := attachedSource(class.Outermost(), jdk); tree != nil {
		if text := find(tree, s); text != nil {
			return text
		}
		if m, ok := s.(*types.Method); ok && mayBeImplicit(m) {
			if text := find(tree, class); text != nil {
				return &sema.LibraryText{Declaration: text.Declaration}
			}
		}
	}
	text := find(parse(class.Outermost(), outline(class.Outermost())), s)
	if text != nil {
		text.Parameters = nil
	}
	return text
}

func classOf(s types.Symbol) *types.Class {
	switch s := s.(type) {
	case *types.Class:
		return s
	case *types.Method:
		return s.Owner
	case *types.Var:
		return s.Owner
	}
	return nil
}

// mayBeImplicit reports whether the compiler could have added a method that the source lacks.
func mayBeImplicit(m *types.Method) bool {
	return m.Owner.Is(types.Enum|types.Record) || m.IsConstructor() && len(m.Params) == 0
}

// parse names the file after its text, so that no two versions of a class share a path.
func parse(top *types.Class, text string) *syntax.File {
	digest := sha256.Sum256([]byte(text))
	return syntax.Parse(source.New(path.Join(fmt.Sprintf("%x", digest[:8]), fileName(top)), text), builtin.Newest)
}

func fileName(top *types.Class) string { return strings.ReplaceAll(top.BinaryName, ".", "/") + ".java" }

func declOf(tree *syntax.File, c *types.Class) *syntax.ClassDecl {
	candidates := tree.Classes
	if c.Outer != nil {
		outer := declOf(tree, c.Outer)
		if candidates = nil; outer == nil {
			return nil
		}
		for _, member := range outer.Members {
			if inner, ok := member.(*syntax.ClassDecl); ok {
				candidates = append(candidates, inner)
			}
		}
	}
	if i := slices.IndexFunc(candidates, func(d *syntax.ClassDecl) bool { return d.Name.Name == c.Name }); i >= 0 {
		return candidates[i]
	}
	return nil
}

// find returns nil if a file does not declare a symbol.
func find(tree *syntax.File, s types.Symbol) *sema.LibraryText {
	class := declOf(tree, classOf(s))
	if class == nil {
		return nil
	}
	textOf := func(decl syntax.Node, name *syntax.Ident, doc source.Span) *sema.LibraryText {
		at := source.Location{File: tree.Source, Span: name.Span()}
		return &sema.LibraryText{Declaration: sema.Declaration{Location: at, Extent: decl.Span()}, Doc: syntax.DocText(tree.Source, doc)}
	}
	if _, isClass := s.(*types.Class); isClass {
		return textOf(class, &class.Name, class.Doc)
	}
	m, isMethod := s.(*types.Method)
	variables := slices.Clone(class.Components)
	for _, member := range class.Members {
		switch decl := member.(type) {
		case *syntax.MethodDecl:
			if isMethod && declares(decl, m) {
				text := textOf(decl, &decl.Name, decl.Doc)
				for _, param := range decl.Params {
					text.Parameters = append(text.Parameters, param.Name.Name.String())
				}
				return text
			}
		case *syntax.EnumConstant:
			if !isMethod && decl.Name.Name == s.Base().Name {
				return textOf(decl, &decl.Name, decl.Doc)
			}
		case *syntax.VarDecls:
			if !isMethod {
				variables = append(variables, decl.Vars...)
			}
		}
	}
	// A component stands for its implicit accessor too.
	for _, v := range variables {
		if v.Name.Name == s.Base().Name && (!isMethod || len(m.Params) == 0) {
			return textOf(v, &v.Name, v.Doc)
		}
	}
	return nil
}

func declares(decl *syntax.MethodDecl, m *types.Method) bool {
	name := decl.Name.Name
	if decl.Result == nil {
		name = names.Init
	}
	return name == m.Name && slices.EqualFunc(decl.Params, m.Params, func(p *syntax.VarDecl, t types.Type) bool { return spells(p.Type, t) })
}

// spells reports whether a written type can mean t, going by names alone.
func spells(written syntax.Expr, t types.Type) bool {
	switch written := written.(type) {
	case *syntax.AnnotatedType:
		return spells(written.Type, t)
	case *syntax.GenericType:
		return spells(written.Type, t)
	case *syntax.ArrayType:
		array, ok := t.(*types.Array)
		return ok && spells(written.Elem, array.Elem)
	case *syntax.PrimitiveType:
		return written.Kind.String() == t.String()
	}
	name := t.String()
	switch t := t.(type) {
	case *types.ClassType:
		name = t.Sym.QualifiedName()
	case *types.Unknown:
		name = t.Name
	}
	return strings.HasSuffix("."+name, "."+syntax.Dotted(written))
}
