package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// effects are what running some code may do, and what it may depend on. The initialization of a class is left out.
type effects struct {
	// reads and writes hold local variables and final fields, which no call can change.
	reads, writes []*types.Var
	// acts tells that it may do anything: call unknown code, change an object, or jump.
	acts bool
	// looks tells that it reads what other code can change.
	looks bool
	// creates tells that each run gives another object.
	creates bool
	// mayMeetNull and mayFail tell that it can throw a NullPointerException, or another.
	mayMeetNull, mayFail bool
}

func (e effects) throws() bool { return e.acts || e.mayMeetNull || e.mayFail }

// harmless reports whether nobody can tell if the code has run.
func (e effects) harmless() bool { return !e.throws() && len(e.writes) == 0 }

// repeatable reports whether a second run, in the same state, adds nothing to the first.
func (e effects) repeatable() bool { return !e.acts && !e.creates && len(e.writes) == 0 }

func (e effects) and(o effects) effects {
	return effects{
		slices.Concat(e.reads, o.reads), slices.Concat(e.writes, o.writes),
		e.acts || o.acts, e.looks || o.looks, e.creates || o.creates, e.mayMeetNull || o.mayMeetNull, e.mayFail || o.mayFail,
	}
}

// conflicts reports whether the order of two pieces of code can matter.
func (e effects) conflicts(o effects) bool { return e.disturbs(o) || o.disturbs(e) }

func (e effects) disturbs(o effects) bool {
	return e.acts && o.looks || (e.acts || e.mayFail || len(e.writes) > 0) && o.throws() ||
		slices.ContainsFunc(e.writes, func(v *types.Var) bool { return slices.Contains(o.reads, v) || slices.Contains(o.writes, v) })
}

func (f *file) effectsOf(nodes ...syntax.Node) (e effects) {
	for _, root := range nodes {
		f.Inspect(root, func(n syntax.Node) bool {
			if x, ok := n.(syntax.Expr); ok && f.ValueOf(x).Valid() {
				return false
			} else if ok && isBox(f.TypeOf(x)) && f.mayBeUnboxed(x, root) {
				e.mayMeetNull = true
			}
			return f.addEffects(&e, n)
		})
	}
	return e
}

func isBox(t types.Type) bool { return !types.IsPrimitive(t) && types.Unbox(t) != nil }

func (f *file) mayBeUnboxed(x syntax.Expr, root syntax.Node) bool {
	if target := f.TargetTypeOf(x); target != nil {
		return types.IsPrimitive(target)
	}
	_, isType := f.Referent(x).(*types.Class)
	return x != root && !isType && !is[*syntax.VarDecl](f.parents[x])
}

// addEffects adds those of one node, and reports whether the nodes under it run with it.
func (f *file) addEffects(e *effects, n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.Ident:
		switch v, isVar := f.SymbolOf(n).(*types.Var); {
		case f.SymbolOf(n) == nil:
			e.looks = true
		case !isVar:
		case v.Is(types.Volatile):
			e.acts = true
		case v.Kind == types.Field && !v.Is(types.Final) || v.Kind == types.Field && v.Owner != nil && v.Owner.BinaryName == "java.lang.System":
			e.looks = true // System.out is final, but can be set (JLS 17.5.4).
		default:
			e.reads = append(e.reads, v)
		}
	case *syntax.Select:
		e.mayMeetNull = e.mayMeetNull || f.isValue(n.X) && !f.isNonNull(n.X)
	case *syntax.Index:
		e.looks, e.mayFail = true, true
	case *syntax.Cast:
		e.mayFail = e.mayFail || !types.IsPrimitive(f.TypeOf(n.X)) && !types.Subtype(f.TypeOf(n.X), f.TypeOf(n)).Yes()
	case *syntax.Binary:
		f.addOperation(e, n.Op, n.X, n.Y, f.TypeOf(n))
	case *syntax.Assign:
		f.addOperation(e, n.Op, n.X, n.Y, f.TypeOf(n))
		f.addStore(e, n.X)
	case *syntax.Unary:
		if n.Op == syntax.Inc || n.Op == syntax.Dec {
			f.addStore(e, n.X)
		}
	case *syntax.Call:
		m, _ := f.SymbolOf(&n.Name).(*types.Method)
		*e = e.and(f.work.effectsOfCalling(m))
		e.mayMeetNull = e.mayMeetNull || f.isValue(n.X) && !f.isNonNull(n.X)
	case *syntax.New:
		e.creates = true
		e.acts = e.acts || n.Body != nil || !onlyAllocates(f.SymbolOf(n))
		e.mayFail = e.mayFail || len(n.Args) > 0 || n.Outer != nil
	case *syntax.NewArray:
		e.creates = true
		e.mayFail = e.mayFail || slices.ContainsFunc(n.Dims, func(length syntax.Expr) bool { return !f.ValueOf(length).Valid() })
	case *syntax.ArrayInit:
		e.creates = true
	case *syntax.MethodRef:
		e.creates, e.mayMeetNull = true, e.mayMeetNull || f.isValue(n.X) && !f.isNonNull(n.X)
	case *syntax.Lambda, *syntax.ClassDecl:
		e.creates, e.reads = true, append(e.reads, f.Captured(n)...)
		return false
	case *syntax.Switch:
		e.mayFail = true
	case *syntax.ConstructorCall, *syntax.RecordPattern, *syntax.Return, *syntax.Throw, *syntax.Break, *syntax.Continue, *syntax.Assert, *syntax.ForEach,
		*syntax.For, *syntax.While, *syntax.Do, *syntax.Try, *syntax.SynchronizedStmt, *syntax.BadExpr, *syntax.BadStmt:
		e.acts = true
	case *syntax.Yield:
		e.acts = e.acts || !n.Implicit
	}
	return true
}

func (f *file) addOperation(e *effects, op syntax.Operator, x, y syntax.Expr, result types.Type) {
	if op == syntax.Div || op == syntax.Rem {
		divisor := f.ValueOf(y)
		e.mayFail = e.mayFail || types.Unbox(result).Integral() && (!divisor.Valid() || divisor.Int() == 0)
	} else if op == syntax.Add && types.Unbox(result) == nil {
		// A concatenation calls toString (JLS 5.1.11).
		e.acts = e.acts || !isPlainValue(f.TypeOf(x)) || !isPlainValue(f.TypeOf(y))
	}
}

func (f *file) addStore(e *effects, target syntax.Expr) {
	v, ok := f.Referent(target).(*types.Var)
	if ok && (v.Kind != types.Field || v.Is(types.Final)) {
		e.writes = append(e.writes, v)
	}
	e.acts = e.acts || !ok || v.Kind == types.Field
}

// isPlainValue reports whether the values of a type never change, and have no code of the program's.
func isPlainValue(t types.Type) bool {
	return types.IsPrimitive(t) || isBox(t) || types.IsClass(t, types.StringClass)
}

// isValue reports whether what stands before a dot is an expression, and no type, package or super.
func (f *file) isValue(x syntax.Expr) bool {
	switch x.(type) {
	case nil, *syntax.Super, *syntax.ArrayType, *syntax.GenericType, *syntax.PrimitiveType, *syntax.AnnotatedType:
		return false
	case *syntax.Ident, *syntax.Select:
		_, isVar := f.Referent(x).(*types.Var)
		return isVar || f.Referent(x) == nil
	}
	return true
}

// isNonNull reports whether an expression is plainly never null.
func (f *file) isNonNull(x syntax.Expr) bool {
	switch x := syntax.Unparen(x).(type) {
	case *syntax.This, *syntax.New, *syntax.NewArray, *syntax.ArrayInit, *syntax.ClassLit, *syntax.Lambda, *syntax.MethodRef, *syntax.Binary:
		return true
	case *syntax.Literal:
		return x.Kind != syntax.NullLit
	}
	v, ok := f.Referent(x).(*types.Var)
	if !ok || v.Is(types.Enum) || v.Kind == types.Binding || v.Kind == types.CatchParameter && f.EffectivelyFinal(v) {
		return ok
	}
	decl, ok := v.Node.(*syntax.VarDecl)
	if !ok || decl.Init == nil {
		return v.File == nil && v.Is(types.Static) && v.Is(types.Final) && strings.HasPrefix(v.Owner.BinaryName, "java.")
	}
	return (is[*syntax.New](decl.Init) || is[*syntax.Literal](decl.Init) && !syntax.IsNull(decl.Init)) && f.EffectivelyFinal(v)
}
