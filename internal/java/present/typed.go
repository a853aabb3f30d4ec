package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

// Expressions lists the expressions by position, each before those inside it. The Info must want types.
func (v *View) Expressions() []sema.Expression {
	var all []sema.Expression
	v.EachExpression(v.File, func(e syntax.Expr) {
		all = append(all, sema.Expression{
			Span: e.Span(), Type: Type(v.TypeOf(e)), Target: Type(v.TargetTypeOf(e)),
			Constant: literal(v.ValueOf(e)), Invocation: invocationOf(v.InvocationOf(e)),
		})
	})
	slices.SortStableFunc(all, func(a, b sema.Expression) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

func invocationOf(inv *info.Invocation) *sema.Invocation {
	if inv == nil {
		return nil
	}
	return &sema.Invocation{
		Symbol: method{inv.Method}, TypeArguments: typeList(inv.TypeArgs),
		Parameters: typeList(inv.Params), Result: Type(inv.Result), Throws: typeList(inv.Throws), Spread: inv.Spread,
	}
}

// Closures lists the lambdas and method references in order.
func (v *View) Closures() []sema.Closure {
	var all []sema.Closure
	for _, e := range v.Functions {
		closure := sema.Closure{Span: e.Span()}
		if m, _ := v.ImplementedBy(e); m != nil {
			closure.Method = method{m}
			for _, part := range types.Components(v.TypeOf(e)) {
				if c := types.ClassOf(part); c != nil && c.Inherits(m.Owner) {
					closure.Interface = class{c}
				}
			}
		}
		all = append(all, closure)
	}
	slices.SortStableFunc(all, func(a, b sema.Closure) int { return cmp.Compare(a.Start, b.Start) })
	return all
}

type staticType struct{ it types.Type }

// Type returns the sema.StaticType of a Java type, and nil if nothing is known of it.
func Type(t types.Type) sema.StaticType {
	if unknown, ok := t.(*types.Unknown); t == nil || ok && unknown.Name == "" {
		return nil
	}
	return staticType{t}
}

func typeList(list []types.Type) []sema.StaticType {
	shown := make([]sema.StaticType, len(list))
	for i, t := range list {
		shown[i] = Type(t)
	}
	return shown
}

func (t staticType) String() string      { return t.it.String() }
func (t staticType) Symbol() sema.Symbol { return symbolOfType(t.it) }
func (t staticType) ID() string          { return typeID(t.it) }

func (t staticType) Bound() sema.StaticType {
	if v, ok := t.it.(*types.TypeVar); ok && v.Captured != nil {
		return staticType{v.Bound()}.Bound()
	}
	return t
}

func typeID(t types.Type) string {
	switch t := t.(type) {
	case *types.ClassType:
		id := class{t.Sym}.ID()
		if outer := t.Outer(); outer != nil && isGlobal(t.Sym) {
			id = typeID(outer) + "$" + t.Sym.Name.String()
		}
		if len(t.Args) > 0 {
			id += "<" + strings.Join(typeIDs(t.Args), ",") + ">"
		}
		return id
	case *types.Array:
		return typeID(t.Elem) + "[]"
	case *types.Intersection:
		// The order of the parts means nothing, and nor does Object among them.
		parts := slices.DeleteFunc(typeIDs(t.Parts), func(id string) bool { return id == "java.lang.Object" })
		slices.Sort(parts)
		return strings.Join(parts, "&")
	case *types.Wildcard:
		if t.Bound != nil && t.Super {
			return "? super " + typeID(t.Bound)
		} else if t.Bound != nil {
			return "? extends " + typeID(t.Bound)
		}
	case *types.TypeVar:
		if t.Captured != nil {
			return "capture of " + typeID(t.Captured)
		}
	case *types.Unknown:
		return cmp.Or(t.Name, t.String())
	}
	return t.String()
}

func typeIDs(list []types.Type) []string {
	ids := make([]string, len(list))
	for i, t := range list {
		ids[i] = typeID(t)
	}
	return ids
}
