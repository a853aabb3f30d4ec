package fixes

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// inapplicable offers casts, one more overload or one more parameter, for a call that none of those that exist takes.
func (f *fixer) inapplicable(p *assist.Place) {
	for _, n := range slices.Backward(p.Path) {
		switch n := n.(type) {
		case *syntax.Call:
			if f.isAbout(p, n.Args) {
				f.castArguments(n.Args)
				f.createMethod(p, n, n.X)
				f.addParameter(p, candidatesFor(p, n), n.Args)
				return
			}
		case *syntax.New:
			if f.isAbout(p, n.Args) {
				f.castArguments(n.Args)
				class, _ := p.Referent(n.Type).(*types.Class)
				f.createConstructor(p, class, n.Args)
				return
			}
		case *syntax.ConstructorCall:
			if class := p.Env.Class; class != nil && f.isAbout(p, n.Args) {
				f.castArguments(n.Args)
				if n.Super {
					class = class.Superclass()
				}
				f.createConstructor(p, class, n.Args)
			}
			return
		case *syntax.EnumConstant:
			f.createConstructor(p, p.Env.Class, n.Args)
			return
		case syntax.Stmt:
			if s, ok := n.(*syntax.Switch); !ok || !s.IsExpr {
				return
			}
		}
	}
}

// isAbout reports whether the diagnostic rejects an invocation, or one of its arguments.
func (f *fixer) isAbout(p *assist.Place, args []syntax.Expr) bool {
	if f.cures.Code == "prob.found.req" {
		return slices.ContainsFunc(args, func(arg syntax.Expr) bool { return p.Underline(syntax.Unparen(arg)) == f.cures.Span })
	}
	return !slices.ContainsFunc(args, func(arg syntax.Expr) bool { return arg.Span().Encloses(f.cures.Span) })
}

// createMethod takes a *syntax.Call or a *syntax.MethodRef.
func (f *fixer) createMethod(p *assist.Place, use syntax.Expr, qualifier syntax.Expr) {
	var name *syntax.Ident
	if call, ok := use.(*syntax.Call); ok {
		name = &call.Name
	} else {
		name = &use.(*syntax.MethodRef).Name
	}
	class, static := f.home(p, name, qualifier)
	if class == nil || name.Name == names.Init {
		return
	}
	f.offerBest(memberTitle(p, "method '"+name.Name.String()+"'", class), func(yield func(*compose.Draft) bool) {
		p := f.inWhole(name.Start)
		use := useOf(p)
		var known clues
		m := compose.Method{Name: name.Name.String(), Flags: accessFor(p, class)}
		var results []types.Type
		switch use := use.(type) {
		case *syntax.Call:
			m.Params, m.ParamNames = parametersFor(p, use.Args)
			m.Throws = onlyCaught(p)
			known.read(p, use)
			switch p.Parent(use).(type) {
			case *syntax.ExprStmt:
				results = []types.Type{types.Void}
			case *syntax.Lambda:
				if len(known.wanted) == 0 {
					results = []types.Type{types.Void}
				}
			}
		case *syntax.MethodRef:
			for _, t := range p.Expected(use).Types {
				if sig, problem := types.FunctionType(types.WithoutWildcards(t)); problem == "" && results == nil {
					results = []types.Type{p.Loosened(sig.Result)}
					for _, t := range sig.Params {
						m.Params, m.ParamNames = append(m.Params, p.Loosened(t)), append(m.ParamNames, compose.NameForType(t))
					}
				}
			}
			compose.Distinct(m.ParamNames)
		}
		if static {
			m.Flags |= types.Static
		} else if class.Is(types.Interface) {
			// An abstract method would leave the classes that implement the interface with errors.
			m.Flags |= types.Default
		}
		env := f.Table.EnvOf(class).Member(nil, static)
		for _, m.Result = range append(results, known.guesses(p)...) {
			d := compose.NewDraft(class.File)
			d.AddMember(class.Decl(), memberAround(p, class), d.Header(env, generalized(env, m))+" "+compose.Block(d.Stub(env, m.Name)))
			if !yield(d) {
				return
			}
		}
	})
}

// memberAround returns the member of a class that holds a place, or nil.
func memberAround(p *assist.Place, class *types.Class) syntax.Member {
	if class.File == p.File {
		for _, member := range class.Decl().Members {
			if p.In(member) {
				return member
			}
		}
	}
	return nil
}

// onlyCaught lists the checked exceptions that the try statements around a place catch, and nothing else throws.
func onlyCaught(p *assist.Place) (list []types.Type) {
	for _, n := range slices.Backward(p.Path) {
		if _, isLambda := n.(*syntax.Lambda); isLambda {
			break
		}
		try, ok := n.(*syntax.Try)
		if !ok || !p.In(try.Body) {
			continue
		}
		thrown := reach.Thrown(p.Info, try.Body)
		for _, t := range caughtBy(p, try) {
			related := func(other types.Type) bool { return types.Subtype(other, t).Yes() || types.Subtype(t, other).Yes() }
			if types.IsChecked(t) && types.ClassOf(t).Known == types.NotKnown && !slices.ContainsFunc(thrown, related) {
				list = append(list, t)
			}
		}
	}
	return list
}

// parametersFor returns parameters that take some arguments.
func parametersFor(p *assist.Place, args []syntax.Expr) (params []types.Type, paramNames []string) {
	for _, arg := range args {
		t := standalone(p, arg)
		params, paramNames = append(params, t), append(paramNames, compose.NameFor(arg, t))
	}
	return params, compose.Distinct(paramNames)
}

// standalone returns the type of an argument that has no parameter to be converted to.
func standalone(p *assist.Place, arg syntax.Expr) types.Type {
	object := p.Universe.Object()
	switch arg := syntax.Unparen(arg).(type) {
	case *syntax.Lambda:
		block, isBlock := arg.Body.(*syntax.Block)
		return functionFor(p, len(arg.Params), !isBlock || returnsValue(block))
	case *syntax.MethodRef:
		return functionFor(p, 1, true)
	case *syntax.Conditional:
		if types.IsUnknown(p.TypeOf(arg)) {
			a, b := standalone(p, arg.Then), standalone(p, arg.Else)
			switch {
			case syntax.IsNull(arg.Then):
				return p.Universe.Box(b)
			case syntax.IsNull(arg.Else):
				return p.Universe.Box(a)
			case types.Identical(a, b):
				return a
			}
		}
	}
	if t := p.TypeOf(syntax.Unparen(arg)); t != types.Void && t != types.Null && t != types.Invalid {
		return t
	}
	return object
}

func returnsValue(body *syntax.Block) (found bool) {
	syntax.Inspect(body, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Return:
			found = found || n.X != nil
		case *syntax.Lambda, *syntax.ClassDecl:
			return false
		}
		return true
	})
	return found
}

// functionFor returns the standard functional interface of some shape, with Object for each type argument.
func functionFor(p *assist.Place, arity int, hasResult bool) types.Type {
	choices := []string{"java.lang.Runnable", "java.util.function.Consumer", "java.util.function.BiConsumer"}
	if hasResult {
		choices = []string{"java.util.function.Supplier", "java.util.function.Function", "java.util.function.BiFunction"}
	}
	if class := p.Universe.TopLevel(choices[min(arity, len(choices)-1)]); class != nil {
		return types.Instance(nil, class, slices.Repeat([]types.Type{p.Universe.Object()}, len(class.TypeParams)))
	}
	return p.Universe.Object()
}

// generalized makes a method writable in a scope. It declares the type variables that are not in scope there.
func generalized(env *lookup.Env, m compose.Method) compose.Method {
	var declare func(types.Type) bool
	declare = func(t types.Type) bool {
		if v, ok := t.(*types.TypeVar); ok && v.Owner != nil && !slices.ContainsFunc(m.TypeParams, func(p *types.TypeVar) bool { return p.Name == v.Name }) {
			if _, inScope := compose.Writable(env, v); !inScope {
				m.TypeParams = append(m.TypeParams, v)
				types.Mentions(v.Bound(), declare)
			}
		}
		return false
	}
	all := slices.Clone(m.Params)
	if m.Result != nil {
		all = append(all, m.Result)
	}
	for i, t := range all {
		all[i] = cmp.Or(types.Project(t), t)
		types.Mentions(all[i], declare)
	}
	for i, t := range all {
		all[i], _ = compose.Writable(env.DeclareAll(m.TypeParams), t)
	}
	if m.Params = all[:len(m.Params)]; m.Result != nil {
		m.Result = all[len(all)-1]
	}
	return m
}

func (f *fixer) createConstructor(p *assist.Place, class *types.Class, args []syntax.Expr) {
	if class == nil || class.Decl() == nil || class.Is(types.Interface|types.Anonymous|types.Implicit) {
		return
	}
	f.add(compose.Offer(class.File, sema.QuickFix, memberTitle(p, "constructor", class), func(d *compose.Draft) {
		env := f.Table.EnvOf(class)
		m := compose.Method{Name: class.Name.String(), Flags: class.Flags & types.Public}
		if class.Is(types.Enum) {
			m.Flags = 0
		} else if accessFor(p, class) == types.Public {
			m.Flags = types.Public
		}
		m.Params, m.ParamNames = parametersFor(p, args)
		d.AddConstructor(env, generalized(env, m), nil)
	}))
	f.addParameter(p, class.Named(names.Init), args)
}
