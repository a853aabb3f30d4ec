package fixes

import (
	"context"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/ide/refactor"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// candidatesFor returns the methods that a call could mean by its name (JLS 15.12.1).
func candidatesFor(p *assist.Place, call *syntax.Call) []*types.Method {
	if call.X != nil {
		if class := types.ClassOf(types.Erasure(p.TypeOf(call.X))); class != nil {
			return lookup.MethodsOf(class, call.Name.Name)
		}
		return nil
	}
	for class := p.Env.Class; class != nil; class = class.Outer {
		if found := lookup.MethodsOf(class, call.Name.Name); len(found) > 0 {
			return found
		}
	}
	return nil
}

// addParameter offers one to each of some methods that takes all but one of the arguments.
func (f *fixer) addParameter(p *assist.Place, candidates []*types.Method, args []syntax.Expr) {
	for _, m := range candidates {
		if len(m.Params) != len(args)-1 || m.Is(types.Varargs|types.Native) || refactor.HasFixedParameters(m) {
			continue
		}
		for i := len(args) - 1; i >= 0; i-- {
			if !slices.EqualFunc(slices.Delete(slices.Clone(args), i, i+1), m.Params, func(arg syntax.Expr, param types.Type) bool { return mayTake(p, param, arg) }) {
				continue
			}
			t := types.Project(standalone(p, args[i]))
			added := refactor.NewParameter{Method: m, Index: i, Type: t, Name: compose.NameFor(args[i], t)}
			f.add(sema.Action{Title: "Add a parameter to '" + m.String() + "'", Wide: true, Plan: func(ctx context.Context) (sema.Change, error) {
				return added.Plan(ctx, f.program)
			}})
			break
		}
	}
}

func mayTake(p *assist.Place, param types.Type, arg syntax.Expr) bool {
	switch arg := syntax.Unparen(arg).(type) {
	case *syntax.Lambda, *syntax.MethodRef:
		return types.IsInterface(types.Erasure(param))
	default:
		return p.Universe.Loose(p.TypeOf(arg), types.Erasure(param)).Possible()
	}
}
