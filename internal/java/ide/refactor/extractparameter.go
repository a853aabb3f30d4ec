package refactor

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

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
