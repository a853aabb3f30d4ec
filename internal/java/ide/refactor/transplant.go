package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file makes the names in copied code mean, in another scope, what they meant at home.

// isSimple reports whether a name is looked up in the scope around it.
func (f *file) isSimple(id *syntax.Ident) bool {
	switch parent := f.parents[id].(type) {
	case *syntax.Select:
		return id != &parent.Name
	case *syntax.Call:
		return id != &parent.Name || parent.X == nil
	case *syntax.MethodRef:
		return id != &parent.Name
	case *syntax.AnnotationArg:
		return id != parent.Name
	case *syntax.Case:
		v, ok := f.SymbolOf(id).(*types.Var)
		return !ok || !v.Is(types.Enum)
	}
	return true
}

// classHere returns the symbol that the destination's module has for a class.
func (d destination) classHere(c *types.Class) *types.Class {
	u := d.env.File.Package.Universe
	var own *types.Class
	if c.Outer == nil {
		own = u.TopLevel(c.BinaryName)
	} else if !c.Is(types.Local) {
		own = d.classHere(c.Outer).MemberClass(c.Name)
	}
	if own == nil || c.Universe() == u {
		return c
	}
	return own
}

// staticName returns the rewrite, if one is needed, for the simple name of a class or of a static member.
func (f *file) staticName(id *syntax.Ident, to destination) []rewrite {
	switch s := f.SymbolOf(id).(type) {
	case *types.Class:
		if name := to.draft.Class(to.env, to.classHere(s)); name != id.Name.String() {
			return []rewrite{{point(id.Start), name[:len(name)-len(id.Name.String())]}}
		}
	case *types.Var, *types.Method:
		if owner := ownerOf(s); owner != nil && s.Base().Is(types.Static) && !to.finds(s) {
			return []rewrite{{point(id.Start), to.draft.Class(to.env, to.classHere(owner)) + "."}}
		}
	}
	return nil
}

// finds reports whether the simple name of a field or a method leads to it at the destination.
func (d destination) finds(s types.Symbol) bool {
	same := func(other types.Symbol) bool {
		return other != nil && ownerOf(other) != nil && ownerOf(other).BinaryName == ownerOf(s).BinaryName
	}
	if _, isField := s.(*types.Var); isField {
		return same(d.env.FindVar(s.Base().Name).Symbol)
	}
	for c := d.env.Class; c != nil; c = c.Outer {
		if methods := lookup.MethodsOf(c, s.Base().Name); len(methods) > 0 {
			return slices.ContainsFunc(methods, func(m *types.Method) bool { return same(m) })
		}
	}
	return slices.ContainsFunc(d.env.File.Syntax.Imports, func(imp *syntax.Import) bool {
		name := ownerOf(s).QualifiedName()
		return imp.Static && (imp.OnDemand && syntax.Dotted(imp.Name) == name || syntax.Dotted(imp.Name) == name+"."+s.Base().Name.String())
	})
}

// relocateNames rewrites the body's names, other than those of its parameters, for the place of the call.
func (x *expansion) relocateNames() (err error) {
	home, owner := x.home, x.home.SymbolOf(x.inv.Method.Decl()).(*types.Method).Owner
	var receiver *argument
	if len(x.arguments) > 0 && x.arguments[0].param == nil {
		receiver = x.arguments[0]
	}
	// In the method's own class, and on the same object, whatever involves an instance stays right as it is.
	atHome := receiver == nil && x.self == "" && declarationOf(x.to.env.Class) == declarationOf(owner)
	onThis := func(use syntax.Expr) {
		switch id, isName := use.(*syntax.Ident); {
		case home.around(use, is[*syntax.ClassDecl]) != owner.Node && !atHome:
			err = home.refuse(use, "a class in the body uses an enclosing object, which would be another one")
		case receiver != nil:
			receiver.uses = append(receiver.uses, use)
		case x.self != "":
			x.bind(&argument{}, use, x.self)
		case isName && !x.to.finds(home.SymbolOf(id)):
			x.bind(&argument{}, use, "this")
		}
	}
	renamed := map[types.Symbol]string{}
	home.Inspect(x.body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.This:
			if class, ok := home.SymbolOf(n).(*types.Class); ok && class == owner {
				onThis(n)
			} else if !atHome && (!ok || !x.body.Span().Encloses(class.Node.Span())) {
				err = home.refuse(n, "this enclosing object has no name at the call")
			}
			return false
		case *syntax.Super:
			if !atHome && home.around(n, is[*syntax.ClassDecl]) == owner.Node {
				err = home.refuse(n, "super would mean another class at the call")
			}
		case *syntax.New:
			if class, ok := home.Referent(n.Type).(*types.Class); ok && class.Is(types.Inner) && n.Outer == nil && !atHome && !x.body.Span().Encloses(class.NameSpan) {
				err = home.refuse(n, "this would get another enclosing object at the call")
			}
		case *syntax.Ident:
			s := home.SymbolOf(n)
			member := ownerOf(s)
			switch _, isTypeVar := s.(*types.TypeVar); {
			case s == nil:
				home.doubt(n, "the meaning of %s is unknown, and may be another at the call", n.Name)
			case s.Base().File == home.File && x.body.Span().Encloses(s.Base().NameSpan):
				x.renameLocal(n, s, renamed)
			case !home.isSimple(n):
			case isTypeVar:
				x.rewrites = append(x.rewrites, x.typeArgument(n, s.(*types.TypeVar), owner)...)
			case member == nil || s.Base().Is(types.Static):
				x.rewrites = append(x.rewrites, home.staticName(n, x.to)...)
			case x.isOfLocalClass(n, member):
			case owner.Inherits(member) && (member == owner || !s.Base().Is(types.Private)):
				onThis(n)
			case !atHome:
				err = home.refuse(n, "%s belongs to an enclosing object, which has no name at the call", n.Name)
			}
		}
		return true
	})
	return err
}

// isOfLocalClass reports whether a member is inherited by a class in the body around its use.
func (x *expansion) isOfLocalClass(use syntax.Node, member *types.Class) bool {
	return x.home.around(use, func(n syntax.Node) bool {
		c, ok := x.home.SymbolOf(n).(*types.Class)
		return ok && is[*syntax.ClassDecl](n) && x.body.Span().Encloses(n.Span()) && c.Inherits(member)
	}) != nil
}

// renameLocal keeps a variable or a label of the body apart from the caller's names.
func (x *expansion) renameLocal(id *syntax.Ident, s types.Symbol, renamed map[types.Symbol]string) {
	_, isLabel := s.(*types.Label)
	if v, ok := s.(*types.Var); !isLabel && (!ok || v.Kind == types.Field) || id.Name.String() == "_" {
		return
	}
	if renamed[s] == "" {
		renamed[s] = x.caller.fresh(id.Name.String(), x.call)
	}
	if renamed[s] != id.Name.String() {
		x.rewrites = append(x.rewrites, rewrite{id.Span(), x.home.standIn(id.Span(), renamed[s])})
	}
}

// typeArgument puts the call's type in the place of a type variable of the method or its class.
func (x *expansion) typeArgument(id *syntax.Ident, v *types.TypeVar, owner *types.Class) []rewrite {
	arguments := x.inv.TypeArgs
	if class, ok := v.Owner.(*types.Class); ok {
		site := types.Type(x.to.env.Class.Type())
		if x.caller.isValue(x.call.X) {
			site = x.caller.TypeOf(x.call.X)
		}
		view := types.AsSuper(site, x.to.classHere(owner))
		if view == nil || class != owner {
			return nil
		}
		arguments = view.Args
	}
	if v.Index >= len(arguments) {
		return []rewrite{{id.Span(), x.to.typeName(types.Erasure(v))}}
	}
	return []rewrite{{id.Span(), x.to.typeName(arguments[v.Index])}}
}
