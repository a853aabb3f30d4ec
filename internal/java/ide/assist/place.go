package assist

import (
	"iter"
	"slices"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Place is a position in a file, with the project that the file is a part of.
type Place struct {
	*compose.Place
	Project Project
}

// Project tells what a file's compilation may have, without loading it.
type Project interface {
	// Packages yields each package with its likely top-level classes, perhaps in several parts.
	Packages() iter.Seq[Listing]
	// ClassesIn returns the top-level classes of one of the Usage's files.
	ClassesIn(path string) []*types.Class
	Usage() *Usage
	// FolderPackage returns the package that the file's folder stands for, if that can be told.
	FolderPackage() (string, bool)
	// Document returns a method's doc comment and, if its symbol lacks them, the names of its parameters.
	Document(*types.Method) (doc string, parameters []string)
}

// A Listing is some classes of a package.
type Listing struct {
	Package   string
	Classes   []names.Name
	HasSource bool
}

// A receiver is what stands before a dot: a package, a class by its name, or a value.
type receiver struct {
	pkg    *types.Package
	typ    types.Type
	isName bool
	// isSuper tells that the value is "super", which has its protected members.
	isSuper bool
}

func (p *Place) receiver(x syntax.Expr) receiver {
	named := p.Referent(x)
	if named == nil && isDottedName(x) {
		// Attribution takes back a package's meaning when the name after it is not found.
		named = p.Env.File.Canonical(x)
	}
	switch named := named.(type) {
	case *types.Package:
		return receiver{pkg: named}
	case *types.Class:
		return receiver{typ: named.Type(), isName: true}
	}
	_, isSuper := x.(*syntax.Super)
	return receiver{typ: types.Capture(p.TypeOf(x)), isSuper: isSuper}
}

func isDottedName(x syntax.Expr) bool {
	if s, ok := x.(*syntax.Select); ok {
		return isDottedName(s.X)
	}
	_, ok := x.(*syntax.Ident)
	return ok
}

// HasMember reports whether a value of a type has a field or method of some name that the place may use.
func (p *Place) HasMember(t types.Type, name names.Name) bool {
	if _, isArray := t.(*types.Array); isArray && name.String() == "length" {
		return true
	}
	return !types.IsPrimitive(t) && len(p.members(receiver{typ: t}, func(other names.Name) bool { return other == name })) > 0
}

// TypesAtHand lists the types of the variables and methods in scope, and the classes that the file imports.
func (p *Place) TypesAtHand() (list []types.Type) {
	for _, m := range p.inScope(func(name names.Name) bool { return name != 0 }) {
		if c, ok := m.Symbol.(*types.Class); ok {
			list = append(list, c.Raw())
		} else if t := m.typeOf(); t != nil && t != types.Void && !types.HasUnknown(t) {
			list = append(list, t)
		}
	}
	return list
}

// IsType reports whether only a type, or the package before one, can stand where a node of the path does.
func (p *Place) IsType(n syntax.Node) bool {
	switch parent := p.Parent(n).(type) {
	case *syntax.Select:
		return p.IsType(parent)
	case *syntax.VarDecl:
		return n != parent.Init
	case *syntax.MethodDecl:
		return n != parent.Default
	case *syntax.New:
		return n == parent.Type
	case *syntax.Cast:
		return n == parent.Type
	case *syntax.InstanceOf:
		return n == parent.Type
	case *syntax.Call:
		return slices.Contains(parent.TypeArgs, syntax.AsExpr(n))
	case *syntax.ClassDecl, *syntax.TypeParam, *syntax.GenericType, *syntax.ArrayType, *syntax.WildcardType, *syntax.UnionType,
		*syntax.IntersectionType, *syntax.AnnotatedType, *syntax.Annotation, *syntax.RecordPattern, *syntax.ClassLit, *syntax.Directive:
		return true
	}
	return false
}
