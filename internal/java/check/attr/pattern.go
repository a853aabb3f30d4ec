package attr

import (
	"slices"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// bindings are the pattern variables that a boolean expression introduces (JLS 6.3.1).
type bindings struct{ whenTrue, whenFalse []*types.Var }

// introduce brings pattern variables into scope for a stretch of text.
func (c *statements) introduce(vars []*types.Var, extent source.Span) {
	c.introduceFrom(0, vars, extent)
}

// introduceFrom is introduce where the first few are in scope already.
func (c *statements) introduceFrom(first int, vars []*types.Var, extent source.Span) {
	for _, v := range vars[first:] {
		c.env = c.env.Declare(v)
	}
	if len(vars) > 0 {
		c.in.Bindings = append(c.in.Bindings, info.BindingScope{Vars: vars, Extent: extent})
	}
	c.in.SetScope(extent, c.env)
}

// condition attributes an expression that must be boolean.
func (c *statements) condition(e syntax.Expr) bindings {
	switch x := syntax.Unparen(e).(type) {
	case *syntax.Binary, *syntax.Unary, *syntax.InstanceOf:
		matched := c.matches(e)
		c.inference.convert(operand{node: x, typ: c.in.TypeOf(x)}, types.Boolean)
		return matched
	}
	c.inference.assign(e, types.Boolean)
	return bindings{}
}

// matches attributes an expression without a target, and returns what it introduces.
func (c *statements) matches(e syntax.Expr) (matched bindings) {
	switch e := e.(type) {
	case *syntax.Paren:
		matched = c.matches(e.X)
		c.in.SetType(e.Number, c.in.TypeOf(e.X))
		c.in.SetValue(e.Number, c.in.ValueOf(e.X))
		return matched
	case *syntax.InstanceOf:
		c.in.SetType(e.Number, types.Boolean)
		return bindings{whenTrue: c.instanceOf(e)}
	case *syntax.Unary:
		if e.Op == syntax.Not {
			matched = c.matches(e.X)
			c.in.SetType(e.Number, c.exprs.prefixed(e, c.in.TypeOf(e.X)))
			return bindings{matched.whenFalse, matched.whenTrue}
		}
	case *syntax.Binary:
		if e.Op == syntax.AndAnd || e.Op == syntax.OrOr {
			return c.shortCircuit(e)
		}
	}
	c.exprs.expr(e)
	return matched
}

func (c *statements) shortCircuit(e *syntax.Binary) bindings {
	outside := c.env
	vars, _ := c.chain(e)
	c.env = outside
	return bindings{whenTrue: vars}.facing(e.Op)
}

// facing swaps the outcomes for "||", which makes it like "&&".
func (b bindings) facing(op syntax.Operator) bindings {
	if op == syntax.OrOr {
		return bindings{b.whenFalse, b.whenTrue}
	}
	return b
}

// chain attributes "a && b && c", or the same with "||". It returns the variables that all the operands introduce to a
// next one, and leaves the first few of them in scope for it.
func (c *statements) chain(e *syntax.Binary) (vars []*types.Var, inScope int) {
	var left bindings
	if x, ok := e.X.(*syntax.Binary); ok && x.Op == e.Op {
		left.whenTrue, inScope = c.chain(x)
	} else {
		left = c.matches(e.X).facing(e.Op)
	}
	c.introduceFrom(inScope, left.whenTrue, e.Y.Span())
	right := c.matches(e.Y).facing(e.Op)
	c.in.SetType(e.Number, c.exprs.fold(e, c.in.TypeOf(e.X), c.in.TypeOf(e.Y)))
	for _, v := range right.whenFalse {
		if i := slices.IndexFunc(left.whenFalse, func(other *types.Var) bool { return other.Name == v.Name }); i >= 0 {
			c.decls.redeclared(v, left.whenFalse[i])
		}
	}
	return append(left.whenTrue, right.whenTrue...), len(left.whenTrue)
}

// instanceOf follows JLS 15.20.2.
func (c *statements) instanceOf(e *syntax.InstanceOf) []*types.Var {
	subject := c.exprs.value(e.X)
	if types.IsPrimitive(subject) && !c.allowsPrimitives(e.X, "testing a value of type "+subject.String()) {
		subject = types.Invalid
	}
	if e.Pattern == nil {
		c.checkTestable(e.X, e.Type, subject, c.resolver.Type(c.env, e.Type))
		return nil
	}
	vars := c.pattern(e.Pattern, e.X, subject, nil)
	_, isRecord := e.Pattern.(*syntax.RecordPattern)
	if t := c.in.TypeOf(e.Pattern); !c.in.File.Has(syntax.SwitchPatterns) && !isRecord && subject != types.Null && types.Subtype(subject, t).Yes() {
		c.in.Errorf(e, "feature.not.supported.in.source.plural", "a pattern that always matches needs release 21 or later")
	}
	return vars
}

// allowsPrimitives reports whether primitive patterns are enabled (JEP 507). If not, it reports what needs them.
func (c *statements) allowsPrimitives(at syntax.Node, what string) bool {
	allowed := c.in.File.Has(syntax.PrimitivePatterns)
	if !allowed {
		c.in.Errorf(at, "preview.feature.disabled.plural", "%s needs primitive patterns, a preview feature: use --enable-preview", what)
	} else {
		c.in.Previews = append(c.in.Previews, at)
	}
	return allowed
}

// checkTestable requires a checked cast from the subject to t (JLS 5.5, 14.30.3).
func (c *statements) checkTestable(at, written syntax.Node, subject, t types.Type) {
	switch {
	case types.IsUnknown(subject) || types.IsUnknown(t):
	case types.IsPrimitive(subject) || types.IsPrimitive(t):
		if c.universe.Castable(subject, t).No() {
			c.in.Errorf(at, "prob.found.req", "%s cannot be cast to %s", subject, t)
		} else {
			c.allowsPrimitives(written, "testing "+subject.String()+" for "+t.String())
		}
	case c.universe.Castable(subject, t).No():
		c.in.Errorf(at, "prob.found.req", "%s cannot be cast to %s", subject, t)
	case !c.in.File.Has(syntax.InstanceofPatterns) && !types.Reifiable(t):
		c.in.Errorf(written, "feature.not.supported.in.source.plural", "testing for a generic type needs release 16 or later")
	case subject != types.Null && types.CheckedCast(subject, t).No():
		c.in.Errorf(at, "instanceof.reifiable.not.safe", "whether %s is %s cannot be checked at run time", subject, t)
	}
}

// pattern attributes a pattern for a subject, and appends its variables. A mismatch is reported on the node at.
func (c *statements) pattern(p syntax.Pattern, at syntax.Node, subject types.Type, vars []*types.Var) []*types.Var {
	t := subject
	switch p := p.(type) {
	case *syntax.TypePattern:
		c.decls.annotations(c.env, p.Var.Annotations)
		v := c.decls.newVariable(p.Var, types.Binding, nil)
		if isInferred(p.Var) {
			c.decls.inferred(v, subject)
		} else if v.Type = c.decls.variableType(p.Var); v.Type != subject || !types.IsPrimitive(subject) {
			c.checkTestable(at, p, subject, v.Type)
		}
		if t = v.Type; c.decls.checkUnique(v) {
			if i := slices.IndexFunc(vars, func(other *types.Var) bool { return other.Name == v.Name }); i >= 0 {
				c.decls.redeclared(v, vars[i])
			}
			vars = append(vars, v)
		}
	case *syntax.RecordPattern:
		t, vars = c.recordPattern(p, at, subject, vars)
	case *syntax.AnyPattern:
	case syntax.Expr:
		t = c.exprs.expr(p)
	}
	c.in.SetType(p.ID(), t)
	return vars
}

// recordPattern follows JLS 14.30.1 and 18.5.5.
func (c *statements) recordPattern(p *syntax.RecordPattern, at syntax.Node, subject types.Type, vars []*types.Var) (types.Type, []*types.Var) {
	t := c.resolver.Type(c.env, p.Type)
	var components []*types.Var
	if class, ok := t.(*types.ClassType); ok && class.Sym.Is(types.Record) {
		if class.IsRaw() && types.Doubtful(subject) {
			t = types.Instance(nil, class.Sym, slices.Repeat([]types.Type{types.Invalid}, len(class.Sym.TypeParams)))
		} else if class.IsRaw() {
			t = c.inferRecord(at, subject, class.Sym)
		}
		c.checkTestable(at, p, subject, t)
		if components = class.Sym.Members().Components; len(components) != len(p.Components) {
			c.in.Errorf(p, "incorrect.number.of.nested.patterns", "%s has %d components, not %d", class.Sym, len(components), len(p.Components))
		}
	} else if !types.IsUnknown(t) {
		c.in.Errorf(p, "deconstruction.pattern.only.records", "%s is not a record, so it cannot be taken apart", t)
		t = types.Invalid
	}
	site := types.Capture(t)
	for i, nested := range p.Components {
		var component types.Type = types.Invalid
		if i < len(components) {
			component = types.Project(types.TypeIn(site, components[i]))
			c.exprs.deconstructing(nested, site, components[i])
		}
		vars = c.pattern(nested, nested, component, vars)
	}
	if class, ok := t.(*types.ClassType); ok && class.Parameterized() {
		t = types.Project(t)
	}
	return t, vars
}
