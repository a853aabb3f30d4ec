package refactor

import (
	"slices"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells whether a parameter can be offered for removal.

// mayRemove reports whether a parameter is unused: no method of the family does more than pass it on to another of
// them, and no launcher or library fixes the signature. The cheapest tests come first, since this is part of a list.
func (o *offers) mayRemove(m *types.Method, i int) bool {
	family := append(slices.Clone(m.Overridden()), m)
	if m.Name.String() == "main" && m.Is(types.Static) || m.Is(types.Native) {
		return false
	}
	staysIn := func(in *info.Info) func(*syntax.Call) bool {
		return func(call *syntax.Call) bool {
			callee, ok := in.SymbolOf(&call.Name).(*types.Method)
			return ok && slices.ContainsFunc(family, func(own *types.Method) bool { return sameMethod(callee, own) || overrides(callee, own) })
		}
	}
	if usesParameter(o.Info, m.Decl(), i, staysIn(o.Info)) {
		return false
	}
	others := slices.Clone(m.Overridden())
	for _, top := range family {
		if isOverridable(top) && len(top.Overridden()) == 0 {
			overriders, err := overridersOf(o.ctx, o.program, top)
			if others = append(others, overriders...); err != nil {
				return false
			}
		}
	}
	var passers []*types.Method
	for _, other := range others {
		passes := false
		if HasFixedParameters(other) || usesParameter(info.New(o.Universe, other.File), other.Decl(), i, func(*syntax.Call) bool { passes = true; return true }) {
			return false
		} else if passes {
			passers = append(passers, other)
		}
	}
	w := newWork(o.ctx, o.program)
	return !slices.ContainsFunc(passers, func(other *types.Method) bool {
		home, err := w.open(other.File.Source.Path)
		return err != nil || usesParameter(home.Info, nodeAt[*syntax.MethodDecl](home, other.Decl().Span()), i, staysIn(home.Info))
	}) && !w.functionUses(family, i)
}

// functionUses reports whether a lambda or a method reference that implements one of some methods uses a parameter. To
// be quick, it looks only into the first files that name the interface, or a method that takes it. The plan looks into all.
func (w *work) functionUses(family []*types.Method, i int) bool {
	const mostFiles, mostSearches = 25, 5
	var wanted []types.Symbol
	for _, m := range family {
		if !m.Owner.Is(types.Interface) {
			continue
		} else if function, _ := m.Owner.FunctionMethod(); function != nil && sameMethod(function, m) {
			wanted = append(wanted, m.Owner)
		}
	}
	seen := map[string]bool{}
	for next := 0; next < len(wanted) && next < mostSearches; next++ {
		paths, _ := w.program.Users(w.ctx, present.Symbol(wanted[next])) // The plan reports what fails.
		for _, path := range paths {
			if seen[path] || len(seen) == mostFiles {
				continue
			}
			seen[path] = true
			f, err := w.open(path)
			if err != nil {
				return false
			} else if slices.ContainsFunc(f.listsIn(family), func(l list) bool { return l.usesParameter(family, i) }) {
				return true
			}
			for _, c := range f.Classes {
				for _, m := range c.Members().Methods {
					if len(m.Overridden()) == 0 && slices.ContainsFunc(m.Params, func(t types.Type) bool {
						return types.ClassOf(t) != nil && declarationOf(types.ClassOf(t)) == declarationOf(wanted[0])
					}) {
						wanted = append(wanted, m)
					}
				}
			}
		}
	}
	return false
}

// usesParameter reports whether the list is that of a lambda or a method reference that does more than pass one on.
func (l list) usesParameter(family []*types.Method, i int) bool {
	lambda, ok := l.owner.(*syntax.Lambda)
	if !ok {
		return l.implements && !l.calls
	}
	v, _ := l.SymbolOf(&lambda.Params[i].Name).(*types.Var)
	return slices.ContainsFunc(l.usesOf(v, lambda), func(use *syntax.Ident) bool {
		call, ok := l.parents[use].(*syntax.Call)
		return !ok || !isAmong(l.SymbolOf(&call.Name), family) || slices.Index(call.Args, syntax.Expr(use)) != i
	})
}

// usesParameter goes by names, so that the body need not be attributed. It spares the argument of a call with the
// method's own name and arity, if that passes a test.
func usesParameter(in *info.Info, decl *syntax.MethodDecl, i int, staysInFamily func(*syntax.Call) bool) (uses bool) {
	if decl.Body == nil || i >= len(decl.Params) {
		return false
	}
	spared := map[syntax.Node]bool{}
	in.Inspect(in.Body(decl.Body), func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			if spared[&n.Name] = true; n.Name.Name == decl.Name.Name && len(n.Args) == len(decl.Params) && staysInFamily(n) {
				spared[n.Args[i]] = true
			}
		case *syntax.Select:
			spared[&n.Name] = true
		case *syntax.MethodRef:
			spared[&n.Name] = true
		case *syntax.Ident:
			uses = uses || n.Name == decl.Params[i].Name.Name && !spared[n]
		}
		return !uses
	})
	return uses
}
