package assist

import (
	"slices"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Expectation is what the code around an expression wants of it. It is read from the tree, since attribution has no
// target for an argument of a call that it cannot resolve, which is the usual state of code being written.
type Expectation struct {
	// Types are the alternatives, the likeliest first. There are none where any value will do.
	Types []types.Type
	// Names are those of the parameters or variables that get the value.
	Names []string
	// Partner is the variable that gets the value or is compared with it, or the method that returns it.
	Partner types.Symbol
}

func expecting(t types.Type, name string) Expectation {
	var e Expectation
	if !types.IsUnknown(t) && t != types.Null {
		e.Types = []types.Type{t}
	}
	if name != "" {
		e.Names = []string{name}
	}
	return e
}

func (e Expectation) with(partner types.Symbol) Expectation {
	e.Partner = partner
	return e
}

// Expected returns the expectation for a node of the place's path.
func (p *Place) Expected(n syntax.Node) Expectation {
	switch parent := p.Parent(n).(type) {
	case *syntax.Paren:
		return p.Expected(parent)
	case *syntax.If, *syntax.While, *syntax.Do, *syntax.For:
		return expecting(types.Boolean, "")
	case *syntax.Assert:
		if n == parent.Cond {
			return expecting(types.Boolean, "")
		}
	case *syntax.Case:
		if n == parent.Guard {
			return expecting(types.Boolean, "")
		}
		return expecting(p.TypeOf(syntax.Unparen(p.Parent(parent).(*syntax.Switch).Selector)), "")
	case *syntax.VarDecl:
		if v, ok := p.SymbolOf(&parent.Name).(*types.Var); ok && n == parent.Init {
			return expecting(v.Type, v.Name.String())
		}
	case *syntax.Assign:
		if t := p.TypeOf(parent.X); n == parent.Y && (parent.Op != syntax.Add || !types.IsClass(t, types.StringClass)) {
			return expecting(t, lastName(parent.X)).with(p.Referent(parent.X))
		}
	case *syntax.Conditional:
		if n == parent.Cond {
			return expecting(types.Boolean, "")
		} else if e := p.Expected(parent); len(e.Types) > 0 {
			return e
		}
		return expecting(p.TypeOf(other(n, parent.Then, parent.Else)), "")
	case *syntax.Binary:
		return p.operand(parent, other(n, parent.X, parent.Y))
	case *syntax.Unary:
		if parent.Op == syntax.Not {
			return expecting(types.Boolean, "")
		}
		return expecting(types.Int, "")
	case *syntax.Index:
		if n == parent.Index {
			return expecting(types.Int, "index")
		}
	case *syntax.NewArray:
		if parent.Init == nil {
			return expecting(types.Int, "length")
		}
		return expecting(p.TypeOf(parent), "")
	case *syntax.ArrayInit:
		if whole := p.Expected(parent).Types; len(whole) > 0 {
			return expecting(elementOf(whole[0]), "")
		}
	case *syntax.Throw:
		return expecting(p.Universe.Type(types.ThrowableClass), "")
	case *syntax.ForEach:
		if v, ok := p.SymbolOf(&parent.Var.Name).(*types.Var); ok && n == parent.X {
			return p.elements(v)
		}
	case *syntax.Return:
		return p.returned()
	case *syntax.Lambda:
		if result := p.ResultOf(parent); n == parent.Body && result != types.Void {
			return expecting(result, "")
		}
	case *syntax.Yield:
		if target := p.TargetOf(parent); target != nil {
			return p.Expected(target)
		}
	case *syntax.AnnotationArg:
		return p.elementValue(parent)
	default:
		if inv, ok := p.invocation(parent); ok && slices.Contains(inv.args, syntax.AsExpr(n)) {
			return p.parameter(inv, slices.Index(inv.args, syntax.AsExpr(n)))
		}
	}
	return Expectation{}
}

func other(n syntax.Node, a, b syntax.Expr) syntax.Expr {
	if n == a {
		return b
	}
	return a
}

// elementOf returns the type of an array's elements, and any other type as it is.
func elementOf(t types.Type) types.Type {
	if array, ok := t.(*types.Array); ok {
		return array.Elem
	}
	return t
}

func lastName(e syntax.Expr) string {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Ident:
		return e.Name.String()
	case *syntax.Select:
		return e.Name.Name.String()
	case *syntax.Call:
		return e.Name.Name.String()
	}
	return ""
}

func (p *Place) operand(b *syntax.Binary, partner syntax.Expr) Expectation {
	switch t := p.TypeOf(partner); {
	case b.Op == syntax.AndAnd || b.Op == syntax.OrOr:
		return expecting(types.Boolean, "")
	case b.Op == syntax.Eq || b.Op == syntax.Ne:
		return expecting(t, lastName(partner)).with(p.Referent(partner))
	case types.Unbox(t) != nil:
		return expecting(types.Unbox(t), "")
	case b.Op == syntax.Add:
		return Expectation{}
	}
	return expecting(types.Int, "")
}

// elements is the expectation for what a loop takes a variable's values from.
func (p *Place) elements(v *types.Var) Expectation {
	e := Expectation{Names: []string{v.Name.String() + "s"}, Types: []types.Type{p.Universe.Type(types.IterableClass), types.ArrayOf(p.Universe.Object())}}
	if !types.IsUnknown(v.Type) {
		e.Types = []types.Type{p.Universe.Parameterize(types.IterableClass, &types.Wildcard{Bound: p.Universe.Box(v.Type)}), types.ArrayOf(v.Type)}
	}
	return e
}

func (p *Place) returned() Expectation {
	for _, n := range slices.Backward(p.Path) {
		switch n := n.(type) {
		case *syntax.Lambda:
			return expecting(p.ResultOf(n), "")
		case *syntax.MethodDecl:
			if m, ok := p.SymbolOf(n).(*types.Method); ok {
				return expecting(m.Result, m.Name.String()).with(m)
			}
		}
	}
	return Expectation{}
}

func (p *Place) elementValue(arg *syntax.AnnotationArg) Expectation {
	name := names.Of("value")
	if arg.Name != nil {
		name = arg.Name.Name
	}
	if class, ok := p.Referent(p.Parent(arg).(*syntax.Annotation).Type).(*types.Class); ok {
		if elements := class.Named(name); len(elements) > 0 {
			return expecting(elementOf(elements[0].Result), "")
		}
	}
	return Expectation{}
}

// parameter is the expectation for an argument: the parameter of each overload that takes the other arguments. Those
// that need more arguments count only if there is no other.
func (p *Place) parameter(inv invocation, index int) Expectation {
	var complete, longer Expectation
	for _, overload := range inv.overloads {
		if m := overload.Symbol.(*types.Method); p.mayTake(overload, inv.args, index) {
			e := &complete
			if needsMore(m, inv.args) {
				e = &longer
			}
			e.Types, e.Names = append(e.Types, formals(overload, index)...), append(e.Names, present.ParamName(m, min(index, len(m.Params)-1)))
		}
	}
	if len(complete.Types) == 0 {
		return longer
	}
	return complete
}

func needsMore(m *types.Method, args []syntax.Expr) bool {
	return len(m.Params) > len(args)+1 || len(m.Params) > len(args) && !m.Is(types.Varargs)
}

// formals returns what a method's i'th argument can be converted to.
func formals(m member, i int) []types.Type {
	params := m.signature().Params
	if last := len(params) - 1; m.Base().Is(types.Varargs) && i >= last {
		return []types.Type{elementOf(params[last]), params[last]}
	} else if i > last {
		return nil
	}
	return params[i : i+1]
}

// mayTake reports whether a method could take some arguments, of which one is being written, or else -1.
func (p *Place) mayTake(m member, args []syntax.Expr, open int) bool {
	for i, arg := range args {
		if !slices.ContainsFunc(formals(m, i), func(t types.Type) bool { return i == open || p.Takes(t, arg) }) {
			return false
		}
	}
	return open >= 0 || !needsMore(m.Symbol.(*types.Method), args)
}

// Takes reports whether an expression could be passed as a type, whatever type arguments are inferred.
func (p *Place) Takes(t types.Type, e syntax.Expr) bool {
	return p.Universe.Loose(p.TypeOf(syntax.Unparen(e)), types.Erasure(t)).Possible()
}

// Loosened erases a type that mentions the type parameters of a method other than those around the place.
func (p *Place) Loosened(t types.Type) types.Type {
	if types.Mentions(t, func(part types.Type) bool {
		v, ok := part.(*types.TypeVar)
		return ok && v.Owner != nil && p.Env.FindType(v.Name) != v
	}) {
		return types.Erasure(t)
	}
	return t
}
