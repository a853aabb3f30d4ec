package attr

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

func (c *statements) switchExpr(e *syntax.Switch) operand {
	results := &branches{}
	c.switchBlock(e, results)
	if len(results.arms) > 0 {
		return operand{node: e, poly: results}
	}
	if len(e.Cases) == 0 {
		c.in.Errorf(e, "switch.expression.empty", "a switch expression needs at least one case")
	} else {
		c.in.Errorf(e, "switch.expression.no.result.expressions", "a switch expression must yield a value somewhere")
	}
	return c.exprs.typed(e, types.Invalid)
}

// switchBlock attributes a switch statement, or an expression whose results are collected (JLS 14.11).
func (c *statements) switchBlock(s *syntax.Switch, results *branches) {
	c.in.Meet(info.Nests)
	selector := c.selector(s)
	outside := c.place
	c.jumps = &jumpTarget{outer: c.jumps, node: s, results: results}
	for _, clause := range s.Cases {
		before := c.env
		var vars []*types.Var
		for _, label := range clause.Labels {
			vars = c.caseLabel(label, selector, vars)
		}
		c.introduce(vars, clause.Span())
		if clause.Guard != nil {
			c.introduce(c.condition(clause.Guard).whenTrue, source.Span{Start: clause.Guard.Span().End, End: clause.End})
		}
		c.statements(clause.Body, clause.End)
		c.env = carryLocals(c.env, before)
	}
	c.place = outside
}

// carryLocals returns before with the local variables that env adds to it. Unlike pattern variables and local
// classes, they stay in scope in the cases that follow (JLS 6.3).
func carryLocals(env, before *lookup.Env) *lookup.Env {
	if env == before {
		return before
	}
	carried := carryLocals(env.Parent, before)
	if v, ok := env.Symbol.(*types.Var); ok && v.Kind != types.Binding {
		return carried.Declare(v)
	}
	return carried
}

// hasConstantLabels reports whether a selector of type t is matched against constant expressions.
func hasConstantLabels(t types.Type) bool {
	p := types.Unbox(t)
	return p.Integral() && p != types.Long || types.IsClass(t, types.StringClass)
}

func enumOf(t types.Type) *types.Class {
	if class, ok := t.(*types.ClassType); ok && class.Sym.Is(types.Enum) {
		return class.Sym
	}
	return nil
}

func (c *statements) selector(s *syntax.Switch) types.Type {
	e := s.Selector
	t := c.exprs.expr(e)
	switch {
	case t == types.Void:
		// javac blames a constant, where there is one.
		if len(s.Cases) > 0 && len(s.Cases[0].Labels) > 0 && syntax.AsExpr(s.Cases[0].Labels[0]) != nil {
			c.in.Errorf(s.Cases[0].Labels[0], "prob.found.req", "no label suits a selector that is void")
		} else {
			c.in.Errorf(e, "void.not.allowed.here", "a value is needed here, and this is void")
		}
		return types.Invalid
	case types.IsUnknown(t) || hasConstantLabels(t) || enumOf(t) != nil:
	case types.IsPrimitive(t):
		if !c.allowsPrimitives(e, "a switch on "+t.String()) {
			return types.Invalid
		}
	case !c.in.File.Has(syntax.SwitchPatterns):
		c.in.Errorf(e, "feature.not.supported.in.source.plural", "a switch on %s needs release 21 or later", t)
		return types.Invalid
	}
	return t
}

func isPattern(label syntax.Node) bool {
	switch label.(type) {
	case *syntax.TypePattern, *syntax.RecordPattern, *syntax.AnyPattern:
		return true
	}
	return false
}

// caseLabel checks a label against the selector, and appends the variables that it declares (JLS 14.11.1).
func (c *statements) caseLabel(label syntax.Node, selector types.Type, vars []*types.Var) []*types.Var {
	_, isDefault := label.(*syntax.DefaultLabel)
	id, isSimple := label.(*syntax.Ident)
	switch {
	case isDefault:
	case isPattern(label):
		if types.IsPrimitive(selector) && !c.allowsPrimitives(label, "a pattern for "+selector.String()) {
			selector = types.Invalid
		}
		return c.pattern(label, label, selector, vars)
	case syntax.IsNull(label):
		if !c.in.File.Has(syntax.SwitchPatterns) {
			c.in.Errorf(label, "feature.not.supported.in.source", "case null needs release 21 or later")
		}
		c.inference.assign(label.(syntax.Expr), selector)
	case isSimple && types.IsUnknown(selector):
		c.in.Unbound(id.Span()) // It may be a constant of an enum that is not known.
	case isSimple && enumOf(selector) != nil:
		c.enumLabel(id, enumOf(selector))
	default:
		c.constantLabel(label.(syntax.Expr), selector)
	}
	return vars
}

func (c *statements) enumLabel(id *syntax.Ident, enum *types.Class) {
	if field := enum.Field(id.Name); field != nil && field.Is(types.Enum) {
		c.in.SetSymbol(id.Number, field)
		c.in.SetType(id.Number, field.Type)
		return
	}
	if c.in.Unbound(id.Span()); id.Name != 0 && !enum.Is(types.Partial) {
		c.in.Errorf(id, "cant.resolve.location", "%s is not a constant of %s", id.Name, enum)
	}
}

func (c *statements) constantLabel(label syntax.Expr, selector types.Type) {
	t := c.exprs.expr(label)
	v, _ := c.in.Referent(label).(*types.Var)
	_, isSwitch := label.(*syntax.Switch)
	isEnumConstant := v != nil && v.Is(types.Enum)
	switch {
	case types.IsUnknown(t) || types.IsUnknown(selector):
	case enumOf(selector) != nil && c.universe.Assignable(t, c.in.ValueOf(label), selector).Yes() && (!isEnumConstant || !c.in.File.Has(syntax.SwitchPatterns)):
		c.in.Errorf(label, "enum.label.must.be.enum.unqualified", "this label must be the name of a constant of %s", selector)
	case !hasConstantLabels(selector) && types.Unbox(selector) == t:
		if c.allowsPrimitives(label, "a label of type "+t.String()) && c.in.IsConstant(label).No() {
			c.in.Errorf(label, "pattern.or.enum.req", "this label must be a constant")
		}
	case c.universe.Assignable(t, c.in.ValueOf(label), selector).No():
		code := "prob.found.req"
		if !types.IsPrimitive(selector) && !types.IsClass(selector, types.StringClass) && enumOf(selector) == nil && c.in.ValueOf(label).Valid() {
			code = "constant.label.not.compatible"
		}
		c.in.Errorf(label, code, "a label of type %s does not suit a selector of type %s", t, selector)
	case isEnumConstant:
	case isSwitch && c.in.ValueOf(c.jumps.node.(*syntax.Switch).Selector).Valid():
		// javac takes it for a constant, as the selector is one.
	case c.in.IsConstant(label).No():
		code := "pattern.or.enum.req"
		if types.IsClass(selector, types.StringClass) {
			code = "string.const.req"
		} else if hasConstantLabels(selector) {
			code = "const.expr.req"
		}
		c.in.Errorf(label, code, "this label must be a constant")
	case !hasConstantLabels(selector):
		c.in.Errorf(label, "constant.label.not.compatible", "a label of type %s does not suit a selector of type %s", t, selector)
	}
}
