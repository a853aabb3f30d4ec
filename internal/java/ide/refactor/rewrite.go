package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (f *file) spellType(decl *syntax.VarDecl) error {
	v, env := f.SymbolOf(&decl.Name).(*types.Var), f.envAt(decl)
	if _, exact := compose.Writable(env, v.Type); !exact {
		return f.refuse(decl.Type, "the type of %s is not known, or cannot be written here", v.Name)
	}
	f.replace(decl.Type.Span(), f.draft.Type(env, v.Type))
	return nil
}

func (f *file) useVar(decl *syntax.VarDecl) error {
	v := f.SymbolOf(&decl.Name).(*types.Var)
	var actual types.Type
	if loop, ok := f.parents[decl].(*syntax.ForEach); ok {
		actual = f.elementType(loop)
	} else {
		actual = f.TypeOf(decl.Init)
	}
	to := destination{file: f, node: decl.Init, env: f.envAt(decl), draft: f.draft}
	switch init := syntax.Unparen(decl.Init); {
	case is[*syntax.Lambda](init) || is[*syntax.MethodRef](init) || init != nil && syntax.IsNull(init):
		return f.refuse(init, "this has no type of its own")
	case is[*syntax.ArrayInit](init):
		f.replace(point(init.Span().Start), "new "+to.typeName(v.Type)+" ")
	case types.HasUnknown(actual) || !sameType(actual, v.Type) && isConverted(actual, v.Type):
		return f.refuse(decl.Type, "%s would have another type", v.Name)
	case init != nil && diamondOf(init) != nil:
		f.pending = append(f.pending, spelledDiamond(diamondOf(init), actual, to)...)
	case init != nil && f.takesTypeFromTarget(init):
		return f.refuse(init, "the type of this depends on the one that is written")
	}
	if !sameType(types.Project(actual), v.Type) {
		f.note(decl.Type, "%s will have the type %s", v.Name, types.Project(actual))
	}
	f.replace(decl.Type.Span(), "var")
	return nil
}

func (f *file) elementType(loop *syntax.ForEach) types.Type {
	t := f.TypeOf(loop.X)
	if array, ok := types.UpperBound(t).(*types.Array); ok {
		return array.Elem
	} else if iterable := types.AsSuper(t, f.Universe.TopLevel("java.lang.Iterable")); iterable != nil && len(iterable.Args) == 1 {
		return iterable.Args[0]
	}
	return f.Universe.Object()
}

// takesTypeFromTarget reports whether nothing but its target can give an expression the type that it has.
func (f *file) takesTypeFromTarget(e syntax.Expr) bool {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Conditional:
		differs := func(arm syntax.Expr) bool {
			return f.takesTypeFromTarget(arm) || diamondOf(arm) != nil || !syntax.IsNull(arm) && f.isPoly(e) && !sameType(f.TypeOf(arm), f.TypeOf(e))
		}
		return differs(e.Then) || differs(e.Else)
	case *syntax.Switch:
		return !slices.ContainsFunc(collect[*syntax.Yield](f, e), func(y *syntax.Yield) bool { return f.TargetOf(y) == e && sameType(f.TypeOf(y.X), f.TypeOf(e)) })
	case *syntax.Call:
		m, ok := f.SymbolOf(&e.Name).(*types.Method)
		return ok && f.isPoly(e) && (len(e.Args) == 0 || slices.ContainsFunc(m.TypeParams, func(v *types.TypeVar) bool {
			own := []*types.TypeVar{v}
			return types.MentionsVars(m.Result, own) && !slices.ContainsFunc(m.Params, func(t types.Type) bool { return types.MentionsVars(t, own) })
		}))
	}
	return false
}

// A forwarding is the body of a lambda that only passes its parameters on.
type forwarding struct {
	// body is a *Call, *New or *NewArray.
	body syntax.Expr
	// unbound tells that the first parameter is the receiver.
	unbound bool
}

func forwardingOf(in *info.Info, lambda *syntax.Lambda) (found forwarding, ok bool) {
	if found.body, ok = lambda.Body.(syntax.Expr); !ok {
		if block := lambda.Body.(*syntax.Block); len(block.Stmts) == 1 {
			found.body = expressionOf(block.Stmts[0])
		}
	}
	params := make([]types.Symbol, len(lambda.Params))
	for i, p := range lambda.Params {
		params[i] = in.SymbolOf(&p.Name)
	}
	passes := func(args []syntax.Expr, params []types.Symbol) bool {
		return slices.EqualFunc(args, params, func(arg syntax.Expr, p types.Symbol) bool {
			return p != nil && is[*syntax.Ident](arg) && in.Referent(arg) == p
		})
	}
	switch body := found.body.(type) {
	case *syntax.Call:
		found.unbound = body.X != nil && passes(append([]syntax.Expr{body.X}, body.Args...), params)
		return found, found.unbound || passes(body.Args, params) &&
			(body.X == nil || !slices.ContainsFunc(in.Captured(body.X), func(v *types.Var) bool { return slices.Contains(params, types.Symbol(v)) }))
	case *syntax.New:
		return found, body.Body == nil && body.Outer == nil && passes(body.Args, params)
	case *syntax.NewArray:
		return found, len(params) == 1 && passes(body.Dims, params)
	}
	return found, false
}

func (f *file) toReference(lambda *syntax.Lambda) error {
	forward, _ := forwardingOf(f.Info, lambda)
	env := f.envAt(lambda)
	switch body := forward.body.(type) {
	case *syntax.NewArray:
		f.replace(lambda.Span(), f.draft.Type(env, f.TypeOf(body))+"::new")
	case *syntax.New:
		class := body.Type
		if diamond := diamondOf(body); diamond != nil {
			class = diamond.Type
		}
		f.replace(lambda.Span(), f.copy(class.Span(), nil)+"::"+f.typeArguments(body.TypeArgs)+f.standIn(body.Keyword, "new"))
	case *syntax.Call:
		m, ok := f.SymbolOf(&body.Name).(*types.Method)
		if !ok {
			return f.refuse(&body.Name, "the meaning of %s is unknown", body.Name.Name)
		}
		var receiver string
		switch {
		case forward.unbound:
			class, _ := compose.Writable(env, types.Erasure(f.TypeOf(body.X)))
			receiver = f.draft.Type(env, class)
		case body.X == nil:
			receiver = f.implicitReceiver(m, destination{file: f, node: body, env: env, draft: f.draft})
		case f.isValue(body.X):
			if !f.effectsOf(body.X).timeless() {
				return f.refuse(body.X, "this would be evaluated once, and not at each call")
			} else if !f.isNonNullHere(body.X) {
				f.doubt(body.X, "if this is null, a method reference fails at once, and not when it is called")
			}
			fallthrough
		default:
			receiver = f.copy(body.X.Span(), nil)
		}
		f.replace(lambda.Span(), receiver+"::"+f.typeArguments(body.TypeArgs)+f.copy(body.Name.Span(), nil))
	}
	return nil
}

// implicitReceiver spells what an unqualified call of m is made on (JLS 15.12.1).
func (f *file) implicitReceiver(m *types.Method, to destination) string {
	if m.Is(types.Static) {
		return f.draft.Class(to.env, m.Owner)
	}
	c := f.implicitClass(to.node, m)
	if c == nil || c == to.env.Class {
		return "this"
	}
	return c.Name.String() + ".this"
}

func (f *file) typeArguments(list []syntax.Expr) string {
	if len(list) == 0 {
		return ""
	}
	return "<" + f.copy(source.Span{Start: list[0].Span().Start, End: list[len(list)-1].Span().End}, nil) + ">"
}

// A lambdaText is a lambda that stands for a method reference.
type lambdaText struct {
	params, args []string
	// callee is what comes before the arguments or, with makesArray, all of the body.
	callee     string
	makesArray bool
}

func (l lambdaText) String() string {
	head := strings.Join(l.params, ", ")
	if len(l.params) != 1 {
		head = "(" + head + ")"
	}
	if l.makesArray {
		return head + " -> " + l.callee
	}
	return head + " -> " + l.callee + "(" + strings.Join(l.args, ", ") + ")"
}

func (f *file) toLambda(ref *syntax.MethodRef) error {
	lambda, err := f.lambdaFor(ref)
	f.replace(ref.Span(), lambda.String())
	return err
}

func (f *file) lambdaFor(ref *syntax.MethodRef) (lambdaText, error) {
	implemented, function := f.ImplementedBy(ref)
	inv := f.InvocationOf(ref)
	array, makesArray := f.TypeOf(ref.X).(*types.Array)
	if makesArray = makesArray && f.text(&ref.Name) == "new"; implemented == nil || inv == nil && !makesArray {
		return lambdaText{}, f.refuse(ref, "the types of this reference are not known")
	} else if len(function.TypeParams) > 0 {
		return lambdaText{}, f.refuse(ref, "a lambda cannot be generic")
	}
	params := make([]string, len(function.Params))
	for i, t := range function.Params {
		params[i] = f.fresh(compose.NameForType(t), ref)
	}
	receiver, name, arguments := f.copy(ref.X.Span(), nil), f.typeArguments(ref.TypeArgs)+f.copy(ref.Name.Span(), nil), params
	var body string
	switch {
	case makesArray:
		element, dimensions, _ := strings.Cut(f.draft.Type(f.envAt(ref), array), "[")
		body, arguments = "new "+element+"["+params[0]+dimensions, nil
	case inv.Reference == info.ConstructorReference:
		if body = f.standIn(ref.Name.Span(), "new ") + f.typeArguments(ref.TypeArgs) + receiver; len(inv.Method.Owner.TypeParams) > 0 && !is[*syntax.GenericType](ref.X) {
			body += "<>"
		}
	case inv.Reference == info.UnboundReference:
		body, arguments = params[0]+"."+name, params[1:]
	case f.text(ref.X) == "this" && len(ref.TypeArgs) == 0:
		body = name
	case f.isValue(ref.X):
		held, err := f.heldReceiver(ref, receiver)
		if err != nil {
			return lambdaText{}, err
		}
		body = held + "." + name
	default:
		body = receiver + "." + name
	}
	return lambdaText{params, arguments, body, makesArray}, nil
}

// heldReceiver returns code that gives, at each call, the object that a reference is bound to at once (JLS 15.13.3).
func (f *file) heldReceiver(ref *syntax.MethodRef, code string) (string, error) {
	own := f.effectsOf(ref.X)
	if !f.isNonNullHere(ref.X) {
		f.note(ref.X, "if this is null, the lambda fails when it is called, and not at once")
	}
	if own.timeless() && !f.readsMutable(own) {
		return code, nil
	}
	p, err := f.preludeFor(ref, own)
	if err != nil {
		return "", err
	}
	declaration, name, err := f.declare(ref.X)
	p.write(declaration)
	return name, err
}
