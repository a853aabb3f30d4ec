package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file has the conversions that fail for the types at hand, and may hold once nothing is missing.

// mayBePromoted reports whether a conditional could be numeric, since one arm is and the other has no known type. Its
// arms are then promoted before they meet the target, as in "Long n = b ? missing() : 0" (JLS 15.25.2).
func (c *inference) mayBePromoted(arm, other operand) bool {
	return other.typ == types.Invalid && types.Unbox(arm.typ).Numeric() && c.exprs.isScalar(arm)
}

// mayFitErased reports whether a call's result would fit a target once erased, and it could be: a missing class may be
// raw, and passing a raw argument erases the result (JLS 15.12.2.6).
func (c *inference) mayFitErased(e syntax.Expr, result, target types.Type) bool {
	call, ok := syntax.Unparen(e).(*syntax.Call)
	if !ok || !c.universe.Incomplete() {
		return false
	}
	class, isClass := result.(*types.ClassType)
	m, _ := c.in.SymbolOf(&call.Name).(*types.Method)
	if !isClass || !class.Parameterized() || m == nil || types.Subtype(class.Sym.Raw(), types.Erasure(target)).No() {
		return false
	}
	for i, param := range m.Params[:min(len(m.Params), len(call.Args))] {
		if takesArguments(param) && c.isPlain(call.Args[i]) && mayBeRaw(c.in.TypeOf(call.Args[i])) {
			return true
		}
	}
	return false
}

// isPlain reports whether an argument has a type of its own. One that waits for its target has none yet.
func (c *inference) isPlain(arg syntax.Expr) bool {
	switch arg := syntax.Unparen(arg).(type) {
	case *syntax.Ident, *syntax.Select, *syntax.Cast, *syntax.Index:
		return true
	case *syntax.New:
		return !isDiamond(arg.Type)
	case *syntax.Call:
		m, _ := c.in.SymbolOf(&arg.Name).(*types.Method)
		return m == nil || !types.MentionsVars(m.Result, m.TypeParams)
	}
	return false
}

func takesArguments(t types.Type) bool {
	if missing, ok := t.(*types.Unknown); ok {
		return len(missing.Args) > 0
	}
	_, isClass := t.(*types.ClassType)
	return isClass && !types.Reifiable(t)
}

func mayBeRaw(t types.Type) bool {
	if missing, ok := t.(*types.Unknown); ok {
		return len(missing.Args) == 0
	}
	class, ok := t.(*types.ClassType)
	return ok && class.Sym.Incomplete()
}

// mayReturn reports whether a result could fit a target as it is. It leaves no bound behind.
func (c *inference) mayReturn(result, target types.Type) bool {
	defer c.solver.Undo(c.solver.Mark())
	return c.solver.Result(result, target)
}

// noteLimit counts an expression as unchecked if its conversion is a maybe though all is known, and so met a limit.
func (c *inference) noteLimit(e syntax.Expr, answer types.Answer, from, to types.Type) {
	if answer == types.Maybe && !c.universe.Incomplete() && !slices.ContainsFunc([]types.Type{from, to}, types.Doubtful) {
		c.in.Unbound(e.Span())
	}
}
