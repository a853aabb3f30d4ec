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
	// room holds those of a conditional.
	room [2]operand
}

// conditional attributes "a ? b : c". It is complete at once unless it is a reference conditional (JLS 15.25).
func (c *expressions) conditional(e *syntax.Conditional) operand {
	outside, matched := c.env, c.stmts.condition(e.Cond)
	b := new(branches)
	b.arms = b.room[:]
	c.stmts.introduce(matched.whenTrue, e.Then.Span())
	b.arms[0], c.env = c.arm(e.Then), outside
	c.stmts.introduce(matched.whenFalse, e.Else.Span())
	b.arms[1], c.env = c.arm(e.Else), outside

	value := chooseConstant(c.in.ValueOf(e.Cond), c.in.ValueOf(e.Then), c.in.ValueOf(e.Else))
	if c.inference.mayBePromoted(b.arms[0], b.arms[1]) || c.inference.mayBePromoted(b.arms[1], b.arms[0]) {
		c.inference.abandon(b.arms...)
		return c.typed(e, types.Invalid)
	}
	if !value.Valid() && (!c.isScalar(b.arms[0]) || !c.isScalar(b.arms[1])) {
		return operand{node: e, poly: b}
	}
	t := c.join(b)
	c.in.SetValue(e.Number, constantAs(value, t))
	return c.typed(e, t)
}

// arm makes an operand of an expression whose value a conditional, a switch or a lambda passes on.
func (c *expressions) arm(e syntax.Expr) operand {
	op := c.operand(e)
	if op.typ == types.Void {
		c.in.Errorf(e, "prob.found.req", "a value is needed here, and this is void")
		op.typ = types.Invalid
	}
	return op
}

// isScalar reports whether an operand is a boolean or numeric expression (JLS 15.25). Unlike the JLS, javac counts
// null as either and a type variable as neither, and does not ask that both operands be of one kind.
func (c *expressions) isScalar(op operand) bool {
	t := op.typ
	switch e := syntax.Unparen(op.node).(type) {
	case *syntax.Conditional:
		return op.poly == nil && (t == types.Null || types.Unbox(t) != nil || c.isScalar(c.settled(e.Then)))
	case *syntax.Call:
		// What counts is the result type before inference, even where the type arguments are written.
		if m, ok := c.in.SymbolOf(&e.Name).(*types.Method); op.poly != nil || ok && types.MentionsVars(m.Result, m.TypeParams) {
			return false
		}
	case *syntax.Switch:
		t = c.foresee(op)
	}
	_, isVar := t.(*types.TypeVar)
	return t == types.Null || !isVar && types.Unbox(t) != nil
}

// settled returns the operand of an expression that is complete.
func (c *expressions) settled(e syntax.Expr) operand { return operand{node: e, typ: c.in.TypeOf(e)} }

// foresee returns the type that an operand would have without a target, and commits nothing.
func (c *expressions) foresee(op operand) types.Type {
	switch poly := op.poly.(type) {
	case nil:
		return op.typ
	case *branches:
		arms := make([]operand, len(poly.arms))
		for i, arm := range poly.arms {
			arms[i] = operand{node: arm.node, typ: c.foresee(arm)}
		}
		return c.commonType(arms)
	case *invocation:
		defer c.solver.Undo(c.solver.Mark())
		if result, _, why := c.inference.invoke(poly, loose, nil); why == nil && c.solver.Resolve(result) {
			return types.Solved(result)
		}
	}
	return types.Invalid
}

// reduceBranches gives the target to each arm (JLS 18.2.1). If one has to wait for inference, they all do.
func (c *inference) reduceBranches(e syntax.Expr, b *branches, target types.Type, how context, s *session) *mismatch {
	whole := constraint{operand{node: e, poly: b}, target}
	waits := !allProper(whole.inputs())
	if s == nil {
		// If one arm is not pertinent to applicability, none is. A function must still have the right shape.
		pertinent := !waits && !lacksTypes(whole.operand)
		for _, arm := range b.arms {
			if !pertinent {
				arm = c.outline(arm)
			}
			if arm.node == nil {
				continue
			}
			if why := c.reduce(arm, target, how, nil); why != nil {
				return why
			}
		}
		return nil
	}
	if waits {
		s.stuck = append(s.stuck, whole)
		return nil
	}
	if types.IsUnknown(target) && !slices.ContainsFunc(b.arms, func(arm operand) bool { return arm.poly != nil }) {
		return nil
	}
	for _, arm := range b.arms {
		c.commit(arm, target, how, s)
	}
	s.results = append(s.results, result{node: e, typ: target})
	return nil
}

// outline returns an operand with no more than decides whether it is potentially compatible (JLS 15.12.2.1). It is the
// zero value for one that always is.
func (c *inference) outline(op operand) operand {
	switch poly := op.poly.(type) {
	case *lambda:
		return operand{node: op.node, poly: &lambda{node: poly.node, shape: c.shapeOf(poly)}}
	case *reference:
		inexact := *poly
		inexact.exact = nil
		return operand{node: op.node, poly: &inexact}
	case *branches:
		arms := make([]operand, len(poly.arms))
		for i, arm := range poly.arms {
			arms[i] = c.outline(arm)
		}
		if arms = slices.DeleteFunc(arms, func(arm operand) bool { return arm.node == nil }); len(arms) > 0 {
			return operand{node: op.node, poly: &branches{arms: arms}}
		}
	}
	return operand{}
}

// join completes the arms of an expression that has no target, and returns its type.
func (c *expressions) join(b *branches) types.Type {
	for i, arm := range b.arms {
		b.arms[i] = operand{node: arm.node, typ: c.inference.standalone(arm)}
	}
	return types.Capture(c.commonType(b.arms))
}

// commonType returns the type of a standalone conditional or switch expression (JLS 15.25.1 to 15.25.3, 15.28.1).
func (c *expressions) commonType(arms []operand) types.Type {
	all := func(test func(types.Type) bool) bool {
		return !slices.ContainsFunc(arms, func(arm operand) bool { return !test(arm.typ) })
	}
	switch first := arms[0].typ; {
	case !all(func(t types.Type) bool { return !types.IsUnknown(t) }):
		return types.Invalid
	case all(func(t types.Type) bool { return types.Identical(t, first) }):
		return first
	case all(func(t types.Type) bool { return types.Unbox(t) == types.Boolean }):
		return types.Boolean
	case all(func(t types.Type) bool { return types.Unbox(t).Numeric() }):
		return c.promoteChoices(arms)
	}
	boxed := make([]types.Type, len(arms))
	for i, arm := range arms {
		boxed[i] = c.universe.Box(arm.typ)
	}
	// Where the JLS would lose the type arguments to a raw arm, javac keeps the first type that can take all the arms.
	for _, wide := range boxed {
		if types.All(boxed, func(t types.Type) types.Answer { return types.Strict(t, wide).Answer }).Yes() {
			return wide
		}
	}
	return c.universe.Lub(boxed)
}

func isNarrow(arm operand) bool {
	t := types.Unbox(arm.typ)
	return t == types.Byte || t == types.Short || t == types.Char
}

// promoteChoices applies numeric promotion in a numeric choice context (JLS 5.6). A type narrower than int stays if the
// other arms are int constants that it can hold. Unlike the JLS, javac mixes byte with short only where there are none.
func (c *expressions) promoteChoices(arms []operand) types.Type {
	var kinds []*types.Primitive
	var constants []constant.Value
	promoted := types.Int
	for _, arm := range arms {
		t := types.Unbox(arm.typ)
		if value := c.in.ValueOf(arm.node); arm.typ == types.Int && value.Valid() {
			constants = append(constants, value)
		} else if arm.typ == types.Int && slices.ContainsFunc(arms, isNarrow) && c.in.IsConstant(arm.node).Possible() {
			return types.Invalid // It hangs on a value that is missing.
		} else if !slices.Contains(kinds, t) {
			kinds, promoted = append(kinds, t), types.Promote(promoted, t)
		}
	}
	tooWide := func(value constant.Value) bool { return !value.Fits(constant.KindOf(kinds[0].Kind)) }
	switch {
	case promoted != types.Int:
	case len(kinds) == 1 && !slices.ContainsFunc(constants, tooWide):
		return kinds[0]
	case len(kinds) == 2 && len(constants) == 0 && slices.Contains(kinds, types.Byte) && slices.Contains(kinds, types.Short):
		return types.Short
	}
	return promoted
}
