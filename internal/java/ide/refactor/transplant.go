package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file makes the names in copied code mean, in another scope, what they meant at home.

// A transplant copies a method's body, or a part of it, to one of its calls.
type transplant struct {
	// caller has the call, and home the method.
	caller, home *file
	// site is the call, and receiver what stands before its dot, or nil.
	site     syntax.Node
	receiver syntax.Expr
	inv      *info.Invocation
	method   *types.Method
	code     syntax.Node
	to       destination
	// arguments has the receiver first, if the call has one that is not this.
	arguments []*argument
	// self is the code for the method's this, where that is an enclosing instance of the caller.
	self     string
	rewrites []rewrite
}

// An argument is a value that a call passes, with the places in the code that use it.
type argument struct {
	// values are its expression or, for a variable arity, the elements of its array.
	values   []syntax.Expr
	spread   bool
	declared types.Type
	// param is nil for the receiver, whose uses are each a This or the name of a member.
	param *types.Var
	uses  []syntax.Expr
	effects
}

func (x *transplant) findReceiver() error {
	switch f, receiver := x.caller, x.receiver; {
	case x.method.Is(types.Static):
	case f.isValue(receiver) && f.text(receiver) != "this":
		x.arguments = []*argument{{values: []syntax.Expr{receiver}, declared: f.TypeOf(receiver), effects: f.effectsOf(receiver)}}
	case receiver == nil:
		if c := f.implicitClass(x.site, x.inv.Method); c == nil || c != x.to.env.Class && c.Is(types.Anonymous) {
			return f.refuse(x.site, "the object that this calls has no name here")
		} else if c != x.to.env.Class {
			x.self = c.Name.String() + ".this"
		}
	case is[*syntax.Super](receiver) && receiver.(*syntax.Super).Qualifier != nil:
		return f.refuse(receiver, "the code cannot be copied to a call through a qualified super")
	}
	return nil
}

func (x *transplant) findArguments(args []syntax.Node) {
	f, params := x.caller, x.method.Decl().Params
	for i, decl := range params {
		a := &argument{declared: x.inv.Params[i], spread: x.inv.Spread && i == len(params)-1}
		own := args[i:]
		if a.param, _ = x.home.SymbolOf(&decl.Name).(*types.Var); !a.spread {
			own = own[:1]
		}
		for _, value := range own {
			a.values = append(a.values, value.(syntax.Expr))
		}
		a.effects = f.effectsOf(own...)
		a.creates = a.creates || a.spread || types.IsPrimitive(f.TypeOf(own[0])) && !types.IsPrimitive(a.declared)
		for _, use := range x.home.usesOf(a.param, x.code) {
			a.uses = append(a.uses, use)
		}
		x.arguments = append(x.arguments, a)
	}
}

func (x *transplant) destinationOf(a *argument, use syntax.Expr) destination {
	if a.param == nil && !is[*syntax.This](use) {
		return destination{file: x.caller, node: x.receiver, env: x.to.env, draft: x.to.draft} // It stays a receiver.
	}
	return destination{file: x.home, node: use, env: x.to.env, draft: x.to.draft, loose: is[*syntax.Return](x.home.parents[use])}
}

func (x *transplant) bind(a *argument, use syntax.Expr, code string) {
	if a.param == nil && !is[*syntax.This](use) {
		x.rewrites = append(x.rewrites, rewrite{point(use.Span().Start), code + "."})
	} else {
		x.rewrites = append(x.rewrites, rewrite{use.Span(), code})
	}
}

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

// relocateNames rewrites the code's names, other than those of its parameters, for the place of the call.
func (x *transplant) relocateNames() (err error) {
	home, owner := x.home, x.method.Owner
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
	x.reachNames()
	renamed := map[types.Symbol]string{}
	home.Inspect(x.code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.This:
			if class, ok := home.SymbolOf(n).(*types.Class); ok && class == owner {
				onThis(n)
			} else if !atHome && (!ok || !x.code.Span().Encloses(class.Node.Span())) {
				err = home.refuse(n, "this enclosing object has no name at the call")
			}
			return false
		case *syntax.Super:
			if !atHome && home.around(n, is[*syntax.ClassDecl]) == owner.Node {
				err = home.refuse(n, "super would mean another class at the call")
			}
		case *syntax.New:
			if class, ok := home.Referent(n.Type).(*types.Class); ok && class.Is(types.Inner) && n.Outer == nil && !atHome && !x.code.Span().Encloses(class.NameSpan) {
				err = home.refuse(n, "this would get another enclosing object at the call")
			}
		case *syntax.Ident:
			s := home.SymbolOf(n)
			member := ownerOf(s)
			switch _, isTypeVar := s.(*types.TypeVar); {
			case s == nil:
				home.doubt(n, "the meaning of %s is unknown, and may be another at the call", n.Name)
			case s.Base().File == home.File && x.code.Span().Encloses(s.Base().NameSpan):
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
func (x *transplant) isOfLocalClass(use syntax.Node, member *types.Class) bool {
	return x.home.around(use, func(n syntax.Node) bool {
		c, ok := x.home.SymbolOf(n).(*types.Class)
		return ok && is[*syntax.ClassDecl](n) && x.code.Span().Encloses(n.Span()) && c.Inherits(member)
	}) != nil
}

// renameLocal keeps a variable or a label of the body apart from the caller's names.
func (x *transplant) renameLocal(id *syntax.Ident, s types.Symbol, renamed map[types.Symbol]string) {
	_, isLabel := s.(*types.Label)
	if v, ok := s.(*types.Var); !isLabel && (!ok || v.Kind == types.Field) || id.Name.String() == "_" {
		return
	}
	if renamed[s] == "" {
		renamed[s] = x.caller.fresh(id.Name.String(), x.site)
	}
	if renamed[s] != id.Name.String() {
		x.rewrites = append(x.rewrites, rewrite{id.Span(), x.home.standIn(id.Span(), renamed[s])})
	}
}

// typeArgument puts the call's type in the place of a type variable of the method or its class.
func (x *transplant) typeArgument(id *syntax.Ident, v *types.TypeVar, owner *types.Class) []rewrite {
	arguments := x.inv.TypeArgs
	if class, ok := v.Owner.(*types.Class); ok {
		site := types.Type(x.to.env.Class.Type())
		if x.method.IsConstructor() && is[*syntax.New](x.site) {
			site = x.caller.TypeOf(x.site)
		} else if x.caller.isValue(x.receiver) {
			site = x.caller.TypeOf(x.receiver)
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
