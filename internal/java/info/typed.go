package info

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
)

// details holds what is recorded only on request. Attribution stores types that are still being inferred, and the
// getters put the solutions in.
type details struct {
	wanted bool
	// byNode is indexed by NodeID, and ends where nothing more is recorded.
	byNode      []detail
	invocations reuse.Slab[Invocation]
}

type detail struct {
	target     types.Type
	invocation *Invocation
}

func (d *details) of(n syntax.Node) detail {
	if id := int(n.ID()); id < len(d.byNode) {
		return d.byNode[id]
	}
	return detail{}
}

func (d *details) reset() {
	clear(d.byNode)
	d.invocations.Reset()
	d.wanted, d.byNode = false, d.byNode[:0]
}

func (in *Info) detailOf(n syntax.Node) *detail {
	d := &in.details
	if more := len(in.facts) - len(d.byNode); more > 0 {
		d.byNode = reuse.Grow(d.byNode, more)[:len(in.facts)]
	}
	return &d.byNode[n.ID()]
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
func (in *Info) WantTypes() { in.details.wanted = true }

// Typed reports whether WantTypes was called.
func (in *Info) Typed() bool { return in.details.wanted }

// TargetTypeOf returns the type that an expression is assigned, passed or returned as, or nil if it has none (JLS 5.2,
// 5.3). It needs WantTypes.
func (in *Info) TargetTypeOf(e syntax.Expr) types.Type {
	return types.Solved(in.details.of(e).target)
}

// InvocationOf returns that of a *Call, *New, *ConstructorCall, *EnumConstant or *MethodRef, or nil if no method was
// chosen. It needs WantTypes. The caller must not change it.
func (in *Info) InvocationOf(e syntax.Node) *Invocation {
	recorded := in.details.of(e).invocation
	if recorded == nil {
		return nil
	}
	inv := *recorded
	inv.Params, inv.Throws, inv.TypeArgs = types.AllSolved(inv.Params), types.AllSolved(inv.Throws), types.AllSolved(inv.TypeArgs)
	inv.Result = types.Solved(inv.Result)
	if inv.Result == recorded.Result && slices.Equal(inv.Params, recorded.Params) && slices.Equal(inv.Throws, recorded.Throws) && slices.Equal(inv.TypeArgs, recorded.TypeArgs) {
		return recorded
	}
	return new(inv)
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
	if in.details.wanted {
		in.setTargetType(e, target)
	}
}

func (in *Info) setTargetType(e syntax.Expr, target types.Type) {
	in.detailOf(e).target = target
	if paren, ok := e.(*syntax.Paren); ok {
		in.setTargetType(paren.X, target)
	}
}

// NewInvocation records an invocation, for the caller to fill in. It needs WantTypes.
func (in *Info) NewInvocation(e syntax.Node) *Invocation {
	inv := in.details.invocations.New()
	in.detailOf(e).invocation = inv
	return inv
}
