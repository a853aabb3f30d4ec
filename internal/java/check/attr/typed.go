package attr

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file records invocations for the later phases.

// recordInvocation is for an invocation that has been committed, with the result and exceptions that invoke gave.
func (c *inference) recordInvocation(e syntax.Expr, inv *invocation, result types.Type, throws []types.Type) *info.Invocation {
	if e = syntax.Unparen(e); e != nil && (!inv.spread && inv.method.Is(types.Varargs) || len(inv.args) > 0 && inv.method.Owner.Caution == types.MayHoldWeakly) {
		c.in.Notable = append(c.in.Notable, e)
	}
	if e == nil || !c.in.Typed() {
		return nil
	}
	fresh := types.Substitution{Vars: inv.sig.TypeParams[:len(inv.inferred)], Args: inv.inferred}
	record := c.in.NewInvocation(e)
	record.Params, record.Result, record.Throws = fresh.ApplyAll(inv.sig.Params), result, throws
	record.Method, record.Spread, record.Unchecked = inv.method, inv.spread, inv.unchecked
	// A diamond's variables come before the constructor's own.
	if own := len(inv.method.TypeParams); own > 0 && len(inv.inferred) >= own {
		record.TypeArgs = inv.inferred[len(inv.inferred)-own:]
	} else if own > 0 {
		for _, written := range writtenTypeArguments(e) {
			record.TypeArgs = append(record.TypeArgs, c.in.TypeOf(written))
		}
	}
	return record
}

func writtenTypeArguments(e syntax.Expr) []syntax.Expr {
	switch e := e.(type) {
	case *syntax.Call:
		return e.TypeArgs
	case *syntax.New:
		return e.TypeArgs
	case *syntax.ConstructorCall:
		return e.TypeArgs
	case *syntax.MethodRef:
		return e.TypeArgs
	}
	return nil
}

// recordReference is recordInvocation for a method reference. A trial, which has no session, records nothing.
func (c *inference) recordReference(r *reference, inv *invocation, result types.Type, throws []types.Type, s *session) {
	if s == nil || !c.in.Typed() {
		return
	}
	switch record := c.recordInvocation(r.node, inv, result, throws); {
	case r.node.Name.Name == names.Init:
		record.Reference = info.ConstructorReference
	case inv.method.Is(types.Static):
		record.Reference = info.StaticReference
	case r.takesReceiver():
		record.Reference = info.UnboundReference
	default:
		record.Reference = info.BoundReference
	}
}
