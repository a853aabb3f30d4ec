package refactor

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// This file adds a parameter to a method and its family.

// An addition is a new parameter of a method.
type addition struct {
	*file
	decl *syntax.MethodDecl
	at   int
	t    types.Type
	// names has what each declaration calls it.
	names map[syntax.Node]string
}

// declare writes the parameter into the declarations and links among some lists.
func (a *addition) declare(lists []list, base string) {
	a.names = map[syntax.Node]string{}
	for _, l := range lists {
		if to := l.destination(); l.owner == nil {
			l.insert(a.at, to.typeName(types.Erasure(to.typeHere(a.t))))
		} else if l.declares() {
			code := l.fresh(base, l.owner)
			delete(l.given, code)
			a.names[l.owner] = code
			if lambda, ok := l.owner.(*syntax.Lambda); !ok || len(lambda.Params) > 0 && lambda.Params[0].Type != nil && !is[*syntax.VarType](lambda.Params[0].Type) {
				code = to.typeName(a.typeIn(l, to)) + " " + code
			} else if len(lambda.Params) > 0 && lambda.Params[0].Type != nil {
				code = "var " + code
			}
			l.insert(a.at, code)
		}
	}
}

// typeIn returns the parameter's type in the terms of one declaration.
func (a *addition) typeIn(l list, to destination) types.Type {
	own := a.SymbolOf(a.decl).(*types.Method)
	other, ok := l.SymbolOf(l.owner).(*types.Method)
	if !ok || other == own || len(other.TypeParams) != len(own.TypeParams) {
		return to.typeHere(a.t)
	}
	s := types.Substitution{Vars: own.TypeParams, Args: types.AsTypes(other.TypeParams)}
	if view := types.AsSuper(other.Owner.Type(), own.Owner); view != nil && len(view.Args) == len(own.Owner.TypeParams) {
		s.Vars, s.Args = slices.Concat(s.Vars, own.Owner.TypeParams), slices.Concat(s.Args, view.Args)
	} else if view := types.AsSuper(own.Owner.Type(), other.Owner); view != nil {
		for i, argument := range view.Args {
			if v, ok := argument.(*types.TypeVar); ok {
				s.Vars, s.Args = append(slices.Clip(s.Vars), v), append(s.Args, other.Owner.TypeParams[i])
			}
		}
	}
	return to.typeHere(s.Apply(a.t))
}

// typeHere is classHere for a type without arguments. It leaves any other as it is.
func (d destination) typeHere(t types.Type) types.Type {
	if class, ok := t.(*types.ClassType); ok && !class.Parameterized() {
		return d.classHere(class.Sym).Raw()
	}
	return t
}

// passInReference turns a method reference into a lambda that takes the parameter, or passes a value for it.
func (a *addition) passInReference(l list, value func() (string, error)) error {
	return l.reshape(func(params []string) []string { return slices.Insert(params, a.at, l.fresh("unused", l.owner)) }, func(args []string) ([]string, error) {
		code, err := value()
		return slices.Insert(args, a.at, code), err
	})
}

// A NewParameter is one that a call has an argument for, and its method lacks.
type NewParameter struct {
	Method *types.Method
	Index  int
	Type   types.Type
	Name   string
}

// Plan adds the parameter. Other calls pass the default value of its type or, within the family, the parameter itself.
func (n NewParameter) Plan(ctx context.Context, p Program) (sema.Change, error) {
	return plan(ctx, p, n.Method.File.Source.Path, func(f *file) error {
		a := &addition{file: f, decl: nodeAt[*syntax.MethodDecl](f, n.Method.Decl().Span()), at: n.Index, t: n.Type}
		lists, err := f.listsOf(a.decl)
		if err != nil {
			return err
		}
		a.declare(lists, n.Name)
		for _, l := range lists {
			zero := func() (string, error) {
				code, to := compose.Zero(a.t), l.destination()
				if len(n.Method.Owner.Named(n.Method.Name)) > 1 || a.t == types.Byte || a.t == types.Short || a.t == types.Char {
					code = l.draft.Zeros(to.env, []types.Type{to.typeHere(a.t)})
				}
				l.note(l.owner, "this call passes %s for %s", compose.Zero(a.t), a.names[a.decl])
				return code, nil
			}
			switch member, _ := l.memberAround(l.owner); {
			case is[*syntax.MethodRef](l.owner):
				err = cmp.Or(err, a.passInReference(l, zero))
			case !l.passes():
			case a.names[member] != "":
				l.insert(a.at, a.names[member])
			default:
				code, _ := zero()
				l.insert(a.at, code)
			}
		}
		for _, user := range f.work.files {
			user.renewCalls(n.Method)
		}
		return err
	})
}

// renewCalls writes anew the names of the calls that have one argument more than a method takes, and fit no other. The
// verifier lets only new text gain a meaning.
func (f *file) renewCalls(m *types.Method) {
	f.Inspect(f.File, func(n syntax.Node) bool {
		var name source.Span
		var args []syntax.Expr
		switch n := n.(type) {
		case *syntax.Call:
			if n.Name.Name == m.Name {
				name, args = n.Name.Span(), n.Args
			}
		case *syntax.New:
			if c, ok := f.Referent(n.Type).(*types.Class); ok && m.IsConstructor() && declarationOf(c) == declarationOf(m.Owner) {
				name, args = source.Span{Start: n.Keyword.Start, End: n.Lparen}, n.Args
			}
		case *syntax.ConstructorCall:
			if m.IsConstructor() && descends(f.classAround(n), m.Owner) {
				name, args = n.Keyword, n.Args
			}
		case *syntax.EnumConstant:
			if m.IsConstructor() && descends(f.classAround(n), m.Owner) {
				name, args = n.Name.Span(), n.Args
			}
		}
		if len(args) == len(m.Params)+1 && f.InvocationOf(n) == nil {
			f.replace(name, f.copy(name, nil))
			f.work.change.Doubts = slices.DeleteFunc(f.work.change.Doubts, func(d diag.Note) bool { return d.File == f.File.Source && name.Encloses(d.Span) })
		}
		return true
	})
}
