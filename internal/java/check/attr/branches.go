package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// branches is a conditional or switch expression whose arms each take the target (JLS 15.25.3, 15.28.1).
type branches struct {
	arms []operand
}

func (c *Checker) conditional(e *syntax.Conditional) operand {
	outside := c.env
	matched := c.condition(e.Cond)
	c.introduce(matched.whenTrue, e.Then.Span())
	then := c.arm(e.Then)
	c.env = outside
	c.introduce(matched.whenFalse, e.Else.Span())
	otherwise := c.arm(e.Else)
	c.env = outside
	b := &branches{arms: []operand{then, otherwise}}
	if !c.isPrimitiveLike(then) || !c.isPrimitiveLike(otherwise) {
		if t := c.constantChoice(e, c.u.TypeOf(e.Then)); t != nil {
			return c.typed(e, t)
		}
		return operand{node: e, poly: b}
	}
	t := c.join(b)
	c.constantChoice(e, t)
	return c.typed(e, t)
}

func (c *Checker) arm(e syntax.Expr) operand {
	op := c.operand(e)
	if op.typ == types.Void {
		c.u.Errorf(e, "prob.found.req", "this branch must give a value, and is void")
		op.typ = types.Invalid
	}
	return op
}

// constantChoice records the value of a conditional of type t if it is a constant, and then returns t.
func (c *Checker) constantChoice(e *syntax.Conditional, t types.Type) types.Type {
	value := chooseConstant(c.u.ValueOf(e.Cond), c.u.ValueOf(e.Then), c.u.ValueOf(e.Else))
	if !value.Valid() {
		return nil
	}
	c.u.SetValue(e.Number, value)
	return t
}

// isPrimitiveLike reports whether an arm is a boolean or numeric expression (JLS 15.25). To javac, null is one too.
func (c *Checker) isPrimitiveLike(op operand) bool {
	inv, ok := op.poly.(*invocation)
	if !ok {
		_, isVar := op.typ.(*types.TypeVar)
		return op.typ == types.Null || !isVar && types.Unbox(op.typ) != nil
	}
	if _, isVar := inv.sig.Result.(*types.TypeVar); !isVar {
		return false
	}
	return types.Unbox(inv.sig.Result) != nil
}

func (c *Checker) reduceBranches(e syntax.Expr, b *branches, target types.Type, how context, s *session) bool {
	if s == nil {
		return !slices.ContainsFunc(b.arms, func(arm operand) bool { return !c.reduce(arm, target, how, nil) })
	}
	if types.IsUnknown(target) && !slices.ContainsFunc(b.arms, func(arm operand) bool { return arm.poly != nil }) {
		return true
	}
	for _, arm := range b.arms {
		c.commit(arm, target, how, s)
	}
	s.results = append(s.results, result{node: e, typ: target})
	return true
}

// join completes the arms without a target, and returns the type of the whole (JLS 15.25, 15.28.1).
func (c *Checker) join(b *branches) types.Type {
	if len(b.arms) == 0 {
		return types.Invalid
	}
	list := make([]types.Type, len(b.arms))
	alike := true
	for i, arm := range b.arms {
		if list[i] = c.standalone(arm); types.IsUnknown(list[i]) {
			list[0] = types.Invalid
		}
		alike = alike && types.Identical(list[i], list[0])
	}
	if alike || types.IsUnknown(list[0]) {
		return list[0]
	}
	if p := c.joinPrimitives(b.arms, list); p != nil {
		return p
	}
	for i, t := range list {
		list[i] = c.universe.Box(t)
	}
	for _, widest := range list {
		if !slices.ContainsFunc(list, func(t types.Type) bool { return !types.Strict(t, widest).Yes() }) {
			return types.Capture(widest)
		}
	}
	return types.Capture(c.universe.Lub(list))
}

// joinPrimitives returns the type that arms which all unbox are promoted to, or nil (JLS 5.6).
func (c *Checker) joinPrimitives(arms []operand, list []types.Type) types.Type {
	if slices.ContainsFunc(list, func(t types.Type) bool { return types.Unbox(t) == nil }) {
		return nil
	}
	for _, p := range []*types.Primitive{types.Byte, types.Char, types.Short, types.Int, types.Long, types.Float, types.Double, types.Boolean} {
		present, holdsAll := p == types.Int, true
		for i, t := range list {
			unboxed := types.Unbox(t)
			present = present || unboxed == p
			narrowed := t == types.Int && p.Kind < syntax.Int && p != types.Boolean && c.u.ValueOf(arms[i].node).Fits(constant.KindOf(p.Kind))
			holdsAll = holdsAll && (narrowed || types.Subtype(unboxed, p).Possible())
		}
		if present && holdsAll {
			return p
		}
	}
	return nil
}
