package attr

import (
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A jumpTarget is a loop, a switch or a labeled statement around the present place.
type jumpTarget struct {
	outer *jumpTarget
	node  syntax.Node
	label *types.Label
	// results collects what a switch expression yields.
	results *branches
	broken  bool
}

func (c *statements) labeled(s *syntax.Labeled) []*types.Var {
	label := &types.Label{Entity: types.Entity{Name: s.Label.Name, File: c.in.File, Node: s, NameSpan: s.Label.Span()}}
	c.in.SetSymbol(s.Label.Number, label)
	if earlier := c.label(label.Name); earlier != nil {
		c.in.Errorf(s, "label.already.in.use", "label %s is already in use", label.Name).Note(earlier.Location(), "declared first here")
	}
	target := &jumpTarget{outer: c.jumps, node: s, label: label}
	c.jumps = target
	vars := c.statement(s.Body)
	if c.jumps = target.outer; target.broken {
		return nil
	}
	return vars
}

// label finds a label that is in scope, even outside the lambdas around p (JLS 14.7).
func (p *place) label(name names.Name) *types.Label {
	for t := p.jumps; t != nil; t = t.outer {
		if t.label != nil && t.label.Name == name {
			return t.label
		}
	}
	if p.lambda == nil {
		return nil
	}
	return p.lambda.around.label(name)
}

func isLoop(s syntax.Node) bool {
	switch s.(type) {
	case *syntax.While, *syntax.Do, *syntax.For, *syntax.ForEach:
		return true
	}
	return false
}

// jump attributes a break or a continue (JLS 14.15, 14.16).
func (c *statements) jump(s syntax.Stmt, label *syntax.Ident, isContinue bool) {
	word, leavesExpression := "break", false
	if isContinue {
		word = "continue"
	}
	for t := c.jumps; t != nil; t = t.outer {
		leavesExpression = leavesExpression || t.results != nil
		if !t.receives(label, isContinue) {
			continue
		}
		node := t.node
		if label != nil {
			c.in.SetSymbol(label.Number, t.label)
		}
		if isContinue && label != nil {
			if node = node.(*syntax.Labeled).Body; !isLoop(node) {
				c.in.Errorf(s, "not.loop.label", "%s does not label a loop", label.Name)
				return
			}
		}
		if leavesExpression {
			break
		}
		t.broken = t.broken || !isContinue
		c.in.SetTarget(s, node)
		return
	}
	switch {
	case leavesExpression:
		c.in.Errorf(s, word+".outside.switch.expression", "%s cannot leave a switch expression", word)
	case label != nil:
		c.in.Unbound(label.Span())
		c.in.Errorf(s, "undef.label", "cannot find label %s", label.Name)
	case isContinue:
		c.in.Errorf(s, "cont.outside.loop", "continue is outside any loop")
	default:
		c.in.Errorf(s, "break.outside.switch.loop", "break is outside any switch or loop")
	}
}

func (t *jumpTarget) receives(label *syntax.Ident, isContinue bool) bool {
	if label != nil {
		return t.label != nil && t.label.Name == label.Name
	}
	return t.label == nil && (!isContinue || isLoop(t.node))
}

// switchExpression returns the innermost one of the present body, or nil.
func (c *statements) switchExpression() *jumpTarget {
	t := c.jumps
	for t != nil && t.results == nil {
		t = t.outer
	}
	return t
}

// yield follows JLS 14.21.
func (c *statements) yield(s *syntax.Yield) {
	value, target := c.exprs.arm(s.X), c.switchExpression()
	if target == nil {
		c.in.Errorf(s, "no.switch.expression", "yield is outside any switch expression")
		c.inference.abandon(value)
		return
	}
	c.in.SetTarget(s, target.node)
	target.results.arms = append(target.results.arms, value)
}

// returnStatement follows JLS 14.17.
func (c *statements) returnStatement(s *syntax.Return) {
	var target types.Type = types.Invalid
	switch l, m := c.lambda, c.env.Method; {
	case c.switchExpression() != nil:
		c.in.Errorf(s, "return.outside.switch.expression", "return cannot leave a switch expression")
	case l != nil && s.X == nil:
		l.bare = append(l.bare, s)
	case l != nil:
		value := c.exprs.arm(s.X)
		l.results = append(l.results, value)
		return
	case m == nil:
		c.in.Errorf(s, "ret.outside.meth", "return is outside any method")
	case m.Decl() != nil && m.Decl().Compact:
		// The rules refuse any return here.
	case s.X == nil && m.Result != types.Void && m.Result != types.Invalid:
		c.in.Errorf(s, "prob.found.req", "a value of type %s must be returned", m.Result)
	case s.X != nil && m.Result == types.Void:
		c.in.Errorf(s.X, "prob.found.req", "%s returns no value", m)
	default:
		target = m.Result
	}
	if s.X != nil {
		c.inference.assign(s.X, target)
	}
}
