package refactor

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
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
				if len(n.Method.Owner.Members().Named(n.Method.Name)) > 1 || a.t == types.Byte || a.t == types.Short || a.t == types.Char {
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

// extractParameter makes a new parameter of an expression, which each call then evaluates after its other arguments.
func (f *file) extractParameter(e syntax.Expr) error {
	member, _ := f.memberAround(e)
	t, err := f.typeToHold(e)
	if err != nil {
		return err
	}
	a := &addition{file: f, decl: member.(*syntax.MethodDecl), t: t}
	if a.at = len(a.decl.Params); a.at > 0 && a.decl.Params[a.at-1].Varargs {
		a.at--
	}
	own := f.effectsOf(e)
	if err := a.checkPassable(e, own); err != nil {
		return err
	}
	lists, err := f.listsOf(a.decl)
	if err != nil {
		return err
	}
	for _, l := range lists {
		other, isMethod := l.owner.(*syntax.MethodDecl)
		switch {
		case l.passes() && l.file == f && e.Span().Encloses(l.owner.Span()):
			return f.refuse(l.owner, "this calls the method itself")
		case !own.harmless() && (isMethod && other != a.decl && other.Body != nil || is[*syntax.Lambda](l.owner) || l.implements):
			return l.refuse(l.owner, "a call may run this instead, and would then evaluate the expression too")
		}
	}
	a.declare(lists, compose.NameFor(e, t))
	f.replaceOperand(e, a.names[a.decl])
	for _, l := range lists {
		if is[*syntax.MethodRef](l.owner) {
			err = a.passInReference(l, func() (string, error) { return a.argumentFor(e, own, l) })
		} else if l.passes() {
			var code string
			code, err = a.argumentFor(e, own, l)
			l.insert(a.at, code)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// checkPassable returns the reason why an expression could not be evaluated before its method starts, to the same effect.
func (a *addition) checkPassable(e syntax.Expr, own effects) error {
	for _, v := range a.Captured(e) {
		switch i := slices.IndexFunc(a.decl.Params, func(p *syntax.VarDecl) bool { return a.SymbolOf(&p.Name) == v }); {
		case i < 0 || i >= a.at:
			return a.refuse(e, "this depends on %s, which only the method has", v.Name)
		case !a.EffectivelyFinal(v):
			return a.refuse(e, "this depends on %s, which the method assigns", v.Name)
		}
	}
	m, body := a.SymbolOf(a.decl).(*types.Method), a.Body(a.decl.Body)
	c := a.courseTo(e, body)
	switch {
	case a.ValueOf(e).Valid() && a.constancyMatters(e):
		return a.refuse(e, "the code around this depends on its being a constant")
	case own.timeless():
		return nil
	case c.deferred:
		return a.refuse(e, "this is evaluated only when the code around it is run, and would then be at the call")
	case c.repeated && (!own.repeatable() || own.completed().conflicts(a.effectsOf(c.rounds...))):
		return a.refuse(e, "this is evaluated in each round of the loop, and would then be evaluated only once")
	case c.skippable && !own.harmless():
		return a.refuse(e, "this is not always evaluated, or only under a handler, and would then always be")
	case m.Is(types.Synchronized) && own.looks():
		return a.refuse(e, "this would be evaluated without the method's lock")
	case m.IsConstructor() && a.around(e, is[*syntax.ConstructorCall]) == nil && a.initializing(m, collect[*syntax.ConstructorCall](a.file, body)).conflicts(own):
		return a.refuse(e, "this would be evaluated before the superclass's constructor and the initializers, and not after them")
	}
	for _, n := range c.earlier {
		if a.effectsOf(n).conflicts(own) {
			return a.refuse(n, "this would then be evaluated after the expression, and not before it")
		}
	}
	return nil
}

// argumentFor writes an expression for one call, in terms of that call's receiver and arguments.
func (a *addition) argumentFor(e syntax.Expr, own effects, l list) (string, error) {
	x := &transplant{caller: l.file, home: a.file, site: l.owner, inv: l.InvocationOf(l.owner), method: a.SymbolOf(a.decl).(*types.Method), code: e, to: l.destination()}
	if literal := a.literalFor(e, x.to); literal != "" {
		return literal, nil
	}
	call, isCall := l.owner.(*syntax.Call)
	needsObject, isReference := usesInstance(a.Info, e), is[*syntax.MethodRef](l.owner)
	switch {
	case x.inv == nil:
		return "", l.refuse(l.owner, "the types of this call are not known")
	case isReference && (needsObject || len(a.Captured(e)) > 0):
		return "", l.refuse(l.owner, "this method reference would have to evaluate the expression; make it a lambda first")
	case needsObject && (!isCall || !descends(x.inv.Method.Owner, x.method.Owner)):
		return "", l.refuse(l.owner, "the expression uses the object, which this call does not have as a %s", x.method.Owner)
	case len(l.nodes) > a.at && l.effectsOf(l.nodes[a.at:]...).conflicts(own):
		return "", l.refuse(l.nodes[a.at], "this argument would then be evaluated after the expression, and not before it")
	case isCall:
		if x.receiver = call.X; (own.alters() || own.mayFail) && !x.method.Is(types.Static) && l.isValue(call.X) && !l.isNonNullHere(call.X) {
			l.note(call.X, "if this is null, the call fails after the new argument is evaluated")
		}
	}
	if needsObject {
		if err := x.findReceiver(); err != nil {
			return "", err
		}
	}
	if !isReference {
		x.findArguments(l.nodes)
	}
	if err := cmp.Or(x.relocateNames(), x.repeatArguments(own)); err != nil {
		return "", err
	}
	code := a.copy(syntax.Unparen(e).Span(), x.rewrites)
	if is[*syntax.ArrayInit](e) {
		code = "new " + x.to.typeName(types.Erasure(a.t)) + " " + code
	}
	return code, nil
}

// literalFor returns the value of a constant expression for a caller that cannot see a constant in it, or else "".
func (f *file) literalFor(e syntax.Expr, to destination) string {
	if to.file == f || !f.ValueOf(e).Valid() || !slices.ContainsFunc(collect[*syntax.Ident](f, e), func(id *syntax.Ident) bool {
		v, ok := f.SymbolOf(id).(*types.Var)
		return ok && (v.Is(types.Private) || !v.Is(types.Static))
	}) {
		return ""
	} else if t := f.TypeOf(e); t == types.Byte || t == types.Short {
		return "(" + t.String() + ") " + present.Literal(f.ValueOf(e))
	}
	return present.Literal(f.ValueOf(e))
}

// repeatArguments writes each argument again where the code, which has some effects, uses it. One that would not give
// the same value there gets a variable before the call.
func (x *transplant) repeatArguments(code effects) error {
	f := x.caller
	var held []syntax.Expr
	for i, a := range x.arguments {
		if len(a.uses) == 0 {
			continue
		}
		isDisturbed := code.conflicts(a.completed()) || slices.ContainsFunc(x.arguments[i+1:], func(later *argument) bool { return later.conflicts(a.completed()) })
		isDeferred := slices.ContainsFunc(a.uses, func(use syntax.Expr) bool { return x.home.courseTo(use, x.code).deferred })
		if !a.repeatable() || isDisturbed || isDeferred && (!a.timeless() || f.readsMutable(a.effects)) {
			held = append(held, a.values[0])
		}
	}
	if len(held) > 0 {
		last := held[len(held)-1]
		p, err := f.preludeForCall(held)
		if err != nil {
			return f.refuse(last, "the new argument needs this value too, and no statement before the call can put it into a variable")
		}
		declaration, name, err := f.declare(last)
		if err != nil {
			return err
		}
		f.replace(last.Span(), name)
		p.write(declaration)
	}
	for _, a := range x.arguments {
		for _, use := range a.uses {
			value, to := a.values[0], x.destinationOf(a, use)
			if i := slices.IndexFunc(f.pending, func(r rewrite) bool { return r.Span == value.Span() }); i < 0 {
				x.bind(a, use, f.moved(value, f.pending, a.declared, to))
			} else if name := f.pending[i].code; sameType(f.TypeOf(value), a.declared) || !isConverted(f.TypeOf(value), a.declared) && !to.isAmongOverloads(to.node) {
				x.bind(a, use, name)
			} else {
				x.bind(a, use, operand{"(" + to.typeName(a.declared) + ") " + name, unary}.atLeast(to.precedenceAt(to.node)))
			}
		}
	}
	return nil
}

func (f *file) readsMutable(e effects) bool {
	return slices.ContainsFunc(e.reads, func(v *types.Var) bool { return !f.EffectivelyFinal(v) })
}
