package info

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// details holds what is recorded only on request. Attribution stores types that are still being inferred, and the
// getters put the solutions in.
type details struct {
	targets     map[syntax.NodeID]types.Type
	invocations map[syntax.NodeID]*Invocation
}

// An Invocation tells how a call, an instance creation or a method reference applies its method (JLS 15.12.2.6).
type Invocation struct {
	Method *types.Method
	// Signature is the method's type with the arguments of its class and its own put in. A constructor's result is
	// the type that is made. The result is not captured.
	types.Signature
	// TypeArgs stand for the method's own type parameters, written or inferred.
	TypeArgs []types.Type
	// Spread tells that the last arguments are gathered into an array.
	Spread bool
	// Unchecked tells that an argument needs an unchecked conversion, which erases the result and the exceptions.
	Unchecked bool
	// Reference is zero for all but a method reference.
	Reference ReferenceKind
}

// ReferenceKind tells the forms of method reference apart (JLS 15.13.3).
type ReferenceKind uint8

// The forms of method reference.
const (
	StaticReference      ReferenceKind = iota + 1 // Integer::parseInt
	BoundReference                                // text::length, super::toString
	UnboundReference                              // String::length: the function's first argument is the receiver
	ConstructorReference                          // ArrayList::new, int[]::new
)

// Formal returns the type that the i'th argument is converted to.
func (inv *Invocation) Formal(i int) types.Type {
	last := len(inv.Params) - 1
	if inv.Spread && i >= last {
		if array, ok := inv.Params[last].(*types.Array); ok {
			return array.Elem
		}
	} else if i <= last {
		return inv.Params[i]
	}
	return types.Invalid
}

// WantTypes has attribution also record target types and invocations. Call it before attribution.
func (in *Info) WantTypes() {
	in.details = &details{map[syntax.NodeID]types.Type{}, map[syntax.NodeID]*Invocation{}}
}

// Typed reports whether WantTypes was called.
func (in *Info) Typed() bool { return in.details != nil }

// TargetTypeOf returns the type that an expression is assigned, passed or returned as, or nil if it has none (JLS 5.2,
// 5.3). It needs WantTypes.
func (in *Info) TargetTypeOf(e syntax.Expr) types.Type {
	if in.details == nil || in.details.targets[e.ID()] == nil {
		return nil
	}
	return types.Solved(in.details.targets[e.ID()])
}

// InvocationOf returns that of a *Call, *New, *ConstructorCall, *EnumConstant or *MethodRef, or nil if no method was
// chosen. It needs WantTypes.
func (in *Info) InvocationOf(e syntax.Node) *Invocation {
	if in.details == nil || in.details.invocations[e.ID()] == nil {
		return nil
	}
	inv := *in.details.invocations[e.ID()]
	inv.Params, inv.Result, inv.Throws, inv.TypeArgs = allSolved(inv.Params), types.Solved(inv.Result), allSolved(inv.Throws), allSolved(inv.TypeArgs)
	return &inv
}

func allSolved(list []types.Type) []types.Type {
	list = slices.Clone(list)
	for i, t := range list {
		list[i] = types.Solved(t)
	}
	return list
}

// ImplementedBy returns the abstract method that a *Lambda or *MethodRef implements, and its function type
// (JLS 9.9). The method is nil if the functional interface is not known.
func (in *Info) ImplementedBy(function syntax.Expr) (*types.Method, types.Signature) {
	t := in.TypeOf(function)
	if sig, problem := types.FunctionType(t); problem == "" {
		for _, part := range types.Components(t) {
			if class := types.ClassOf(part); class != nil {
				if m, _ := class.FunctionMethod(); m != nil {
					return m, sig
				}
			}
		}
	}
	return nil, types.Signature{Result: types.Invalid}
}

// SetTargetType records the target of an expression, and of the one in its parentheses.
func (in *Info) SetTargetType(e syntax.Expr, target types.Type) {
	if in.details != nil {
		in.details.setTarget(e, target)
	}
}

func (d *details) setTarget(e syntax.Expr, target types.Type) {
	d.targets[e.ID()] = target
	if paren, ok := e.(*syntax.Paren); ok {
		d.setTarget(paren.X, target)
	}
}

// SetInvocation records an invocation. It needs WantTypes.
func (in *Info) SetInvocation(e syntax.Node, inv *Invocation) { in.details.invocations[e.ID()] = inv }
