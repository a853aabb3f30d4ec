package info

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// IsConstant answers whether an attributed expression is a constant expression (JLS 15.29). It may be if it has the
// form of one, and lacks a value only because of a name that is not known.
func (in *Info) IsConstant(e syntax.Expr) types.Answer {
	if in.ValueOf(e).Valid() {
		return types.Yes
	}
	// An operation on constants that has no value, such as 1 / 0, is not one.
	ofOperands := func(operands ...syntax.Expr) types.Answer {
		return types.MaybeIf(types.All(operands, in.IsConstant) == types.Maybe)
	}
	switch e := e.(type) {
	case *syntax.Paren:
		return in.IsConstant(e.X)
	case *syntax.Unary:
		if e.Op != syntax.Inc && e.Op != syntax.Dec {
			return ofOperands(e.X)
		}
	case *syntax.Binary:
		return ofOperands(e.Y, e.X)
	case *syntax.Conditional:
		return ofOperands(e.Cond, e.Then, e.Else)
	case *syntax.Cast:
		if HoldsConstants(in.TypeOf(e)) {
			return ofOperands(e.X)
		}
	case *syntax.Ident:
		return in.mayNameConstant(e)
	case *syntax.Select:
		if in.mayNameType(e.X) {
			return in.mayNameConstant(e)
		}
	case *syntax.BadExpr:
		return types.Maybe
	}
	return types.No
}

func (in *Info) mayNameConstant(name syntax.Expr) types.Answer {
	v, bound := in.Referent(name).(*types.Var)
	return types.MaybeIf(!bound || in.mayBeConstant[v])
}

func (in *Info) mayNameType(qualifier syntax.Expr) bool {
	_, isVar := in.Referent(qualifier).(*types.Var)
	switch qualifier := qualifier.(type) {
	case *syntax.Ident:
		return !isVar
	case *syntax.Select:
		return !isVar && in.mayNameType(qualifier.X)
	}
	return false
}

// IsConstantVariable answers the same for a variable that the file uses or declares (JLS 4.12.4).
func (in *Info) IsConstantVariable(v *types.Var) types.Answer {
	value, _ := v.Constant()
	return max(types.YesIf(value.Valid()), types.MaybeIf(in.mayBeConstant[v]))
}

// SetMayBeConstant records that a final variable has no value only because of a name that is not known.
func (in *Info) SetMayBeConstant(v *types.Var) {
	if in.mayBeConstant == nil {
		in.mayBeConstant = map[*types.Var]bool{}
	}
	in.mayBeConstant[v] = true
}

// HoldsConstants reports whether a constant can have the type t.
func HoldsConstants(t types.Type) bool {
	return types.IsPrimitive(t) || types.IsClass(t, types.StringClass) || t == types.Invalid
}
