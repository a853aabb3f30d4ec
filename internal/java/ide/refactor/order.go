package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A course is how evaluation gets from the start of some code to a node inside it (JLS 14, 15.7).
type course struct {
	// earlier is the code that may run on the way, the latest first.
	earlier []syntax.Node
	// rounds are the loops whose condition has the node. They run between its evaluations, but not before the first.
	rounds []syntax.Node
	// skippable tells that the node may not be reached, or only under a handler or a lock. repeated tells that it may
	// be reached often, and deferred that this is in a lambda or a class, at any later time.
	skippable, repeated, deferred bool
}

func (c course) isStraight() bool { return !c.skippable && !c.repeated && !c.deferred }

func (f *file) courseTo(n, from syntax.Node) (c course) {
	for ; n != from; n = f.parents[n] {
		parent := f.parents[n]
		before := slices.DeleteFunc(f.children(parent), func(sibling syntax.Node) bool {
			return sibling.Span().End > n.Span().Start && !precedesIn(parent, sibling, n)
		})
		loops, isCondition := false, false
		switch p := parent.(type) {
		case *syntax.Binary:
			c.skippable = c.skippable || n == p.Y && (p.Op == syntax.AndAnd || p.Op == syntax.OrOr)
		case *syntax.Assign:
			// The variable itself is not read (JLS 15.26.1).
			if n == p.Y && p.Op == syntax.NoOp {
				before = slices.DeleteFunc(f.children(syntax.Unparen(p.X)), func(part syntax.Node) bool {
					field, ok := syntax.Unparen(p.X).(*syntax.Select)
					return ok && part == &field.Name
				})
			}
		case *syntax.Conditional, *syntax.If, *syntax.Switch, *syntax.SynchronizedStmt:
			c.skippable = c.skippable || len(before) > 0
		case *syntax.Assert, *syntax.Try:
			c.skippable = true
		case *syntax.Do:
			loops = true
		case *syntax.While:
			loops, isCondition = true, n == p.Cond
		case *syntax.For:
			isCondition = n == p.Cond
			loops = !slices.ContainsFunc(p.Init, func(s syntax.Stmt) bool { return s == n })
		case *syntax.ForEach:
			loops = n != p.X
		case *syntax.Lambda, *syntax.ClassDecl:
			c.deferred = true
		}
		if isCondition {
			c.repeated, c.rounds = true, append(c.rounds, parent)
		} else if loops {
			c.skippable, c.repeated, before = true, true, []syntax.Node{parent}
		}
		slices.Reverse(before)
		c.earlier = append(c.earlier, before...)
	}
	return c
}

// precedesIn orders the variables of one declaration, which all start at the same place.
func precedesIn(parent, a, b syntax.Node) bool {
	return is[*syntax.VarDecls](parent) && a.Span().End < b.Span().End
}

// anchorOf returns the statement, or else the body of a lambda, that code can be put before to run ahead of n. It is
// nil outside all bodies.
func (f *file) anchorOf(n syntax.Node) syntax.Node {
	for ; n != nil; n = f.parents[n] {
		_, isStatement := n.(syntax.Stmt)
		if s, ok := n.(*syntax.Switch); ok {
			isStatement = !s.IsExpr
		}
		switch parent := f.parents[n].(type) {
		case *syntax.ClassDecl, *syntax.Annotation:
			return nil
		case *syntax.Lambda:
			return n
		case *syntax.Labeled:
		case *syntax.For:
			if n == parent.Body {
				return n
			}
		default:
			if isStatement && !is[*syntax.Case](n) {
				return n
			}
		}
	}
	return nil
}

// A prelude is statements that go before the one that holds some expression.
type prelude struct {
	*file
	anchor     syntax.Node
	statements []string
}

// preludeFor makes room for code with some effects, which is to run in the place of e but before e's statement.
// Operands that must still run first get variables of their own, and so do those that are listed.
func (f *file) preludeFor(e syntax.Expr, moving effects, listed ...syntax.Expr) (*prelude, error) {
	p := &prelude{file: f, anchor: f.anchorOf(e)}
	if p.anchor == nil || f.around(e, is[*syntax.ConstructorCall]) != nil && f.parents[f.around(e, is[*syntax.ConstructorCall])] == p.anchor {
		return nil, f.refuse(e, "no statement can come before this")
	}
	c := f.courseTo(e, p.anchor)
	switch {
	case c.repeated && (!moving.repeatable() || moving.completed().conflicts(f.effectsOf(p.anchor))):
		return nil, f.refuse(e, "this is evaluated in each round of the loop, and would then be evaluated only once")
	case c.skippable && !moving.harmless():
		return nil, f.refuse(e, "this is not always evaluated, or only under a handler, and would then always be")
	}
	for _, n := range c.earlier {
		own := f.effectsOf(n)
		operand, isOperand := n.(syntax.Expr)
		if !own.conflicts(moving) && !slices.Contains(listed, operand) {
			continue
		}
		if assign, ok := f.parents[n].(*syntax.Assign); !isOperand || !c.isStraight() || ok && assign.X == n || f.anchorOf(n) != p.anchor {
			return nil, f.refuse(n, "this would then be evaluated later than before")
		}
		declaration, name, err := f.declare(operand)
		if err != nil {
			return nil, err
		}
		f.replace(n.Span(), name)
		f.note(n, "this gets a variable too, since it must be evaluated first")
		p.statements, moving = slices.Insert(p.statements, 0, declaration), moving.and(own)
	}
	return p, nil
}

// preludeForCall is preludeFor for some operands of one call, in their order. The last is left to the caller.
func (f *file) preludeForCall(operands []syntax.Expr) (*prelude, error) {
	last := operands[len(operands)-1]
	anchor := f.anchorOf(last)
	if slices.Contains(f.anchors, anchor) {
		return nil, f.refuse(last, "two calls in this statement would need statements before it; split it first")
	}
	f.anchors = append(f.anchors, anchor)
	return f.preludeFor(last, f.effectsOf(last), operands...)
}

// write adds some more statements, and puts all in place.
func (p *prelude) write(statements ...string) {
	code := strings.Join(append(p.statements, statements...), "\n")
	if lambda, ok := p.parents[p.anchor].(*syntax.Lambda); ok && code != "" {
		p.draft.InsertInLambda(lambda, code, p.ResultOf(lambda) != types.Void)
	} else if code != "" {
		p.draft.InsertBefore(p.parents[p.anchor], p.anchor.(syntax.Stmt), code)
	}
}

// replaceAnchor is write for statements that take the place of the one at the anchor.
func (p *prelude) replaceAnchor(statements ...string) {
	statements = slices.DeleteFunc(append(p.statements, statements...), func(s string) bool { return s == "" })
	switch {
	case !compose.HoldsStatements(p.parents[p.anchor]):
		p.replace(p.anchor.Span(), compose.Block(statements...))
	case len(statements) == 0:
		p.draft.Delete(p.anchor.Span())
	default:
		p.replace(p.anchor.Span(), strings.Join(statements, "\n"))
	}
}

// declare returns the declaration of a new variable that holds e.
func (f *file) declare(e syntax.Expr) (declaration, name string, err error) {
	t, err := f.typeToHold(e)
	if err != nil {
		return "", "", err
	}
	env := f.envAt(e)
	written, exact := compose.Writable(env, t)
	typeName := "var"
	if _, projected := compose.Writable(env, types.Project(t)); exact || projected || f.File.Release < firstWithVar || f.isPoly(e) {
		typeName = f.draft.Type(env, written)
	}
	// A constant must stay one, for the sake of narrowing and of the type of a conditional (JLS 5.2, 15.25).
	if f.ValueOf(e).Valid() {
		typeName = "final " + typeName
	}
	name = f.fresh(compose.NameFor(e, written), e)
	return typeName + " " + name + " = " + f.take(syntax.Unparen(e).Span()) + ";", name, nil
}

const firstWithVar = 10

// typeToHold returns the type of a variable or a method that is to stand for e.
func (f *file) typeToHold(e syntax.Expr) (types.Type, error) {
	t := f.TypeOf(e)
	if _, isNull := t.(*types.NullType); isNull {
		t = f.TargetTypeOf(e)
	}
	if call, ok := syntax.Unparen(e).(*syntax.Call); ok {
		if m, ok := f.SymbolOf(&call.Name).(*types.Method); ok && m.Is(types.Native) && m.Is(types.Varargs) {
			return nil, f.refuse(e, "what this call does depends on the code around it") // JLS 15.12.3
		}
	}
	if unknown, ok := t.(*types.Unknown); t == nil || ok && unknown.Name == "" {
		return nil, f.refuse(e, "the type of this is not known")
	}
	return t, nil
}
