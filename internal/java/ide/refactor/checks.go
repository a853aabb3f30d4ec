package refactor

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// This file tells when a value is known not to be null, to pass a cast, or to be within an array.

// isNonNull reports whether an expression is plainly never null.
func (f *file) isNonNull(x syntax.Expr) bool {
	switch x := syntax.Unparen(x).(type) {
	case *syntax.This, *syntax.New, *syntax.NewArray, *syntax.ArrayInit, *syntax.ClassLit, *syntax.Lambda, *syntax.MethodRef, *syntax.Binary:
		return true
	case *syntax.Literal:
		return x.Kind != syntax.NullLit
	case *syntax.Cast:
		return f.isNonNull(x.X)
	case *syntax.Call:
		m, ok := f.SymbolOf(&x.Name).(*types.Method)
		return ok && givesAnObject(m)
	}
	v, ok := f.Referent(x).(*types.Var)
	if !ok || v.Is(types.Enum) || f.ValueOf(x).Valid() {
		return ok
	}
	decl, ok := v.Node.(*syntax.VarDecl)
	switch {
	case !ok || v.File == nil:
		return v.File == nil && v.Is(types.Static) && v.Is(types.Final) && v.Owner != nil && strings.HasPrefix(v.Owner.BinaryName, "java.")
	case !f.EffectivelyFinal(v):
		return false
	case decl.Init == nil:
		// Inside a record pattern, a type pattern can match null (JLS 14.30.2).
		return v.Kind == types.CatchParameter || v.Kind == types.Binding && !is[*syntax.RecordPattern](f.parents[f.parents[decl]])
	case v.Kind == types.LocalVar && decl.End <= x.Span().Start:
		return f.isNonNull(decl.Init)
	}
	return is[*syntax.New](decl.Init) || is[*syntax.NewArray](decl.Init) || is[*syntax.ArrayInit](decl.Init) || is[*syntax.Literal](decl.Init) && !syntax.IsNull(decl.Init)
}

// isNonNullHere also goes by the checks on the way to an expression.
func (f *file) isNonNullHere(x syntax.Expr) bool {
	return f.isNonNull(x) || (&survey{file: f, root: x, inPlace: true}).isShown(x, nil)
}

// A claim is that a variable is not null and, unless class is nil, an instance of that.
type claim struct {
	*file
	v     *types.Var
	class types.Type
	// depth counts the calls that have been followed.
	depth int
}

// isShown reports whether the code on the way to a variable's use shows that it is not null and, unless t is nil, a t.
func (s *survey) isShown(x syntax.Expr, t types.Type) bool {
	c := claim{file: s.file, v: s.variableOf(x), class: t}
	if c.v == nil || c.v.Is(types.Volatile) {
		return false
	}
	stays := s.EffectivelyFinal(c.v)
	if !stays && (c.v.Kind != types.Field || s.restless) {
		return false
	}
	counts := func(check syntax.Node) bool {
		return check != nil && (s.root.Span().Encloses(check.Span()) || s.inPlace && stays && (s.moving == nil || !check.Span().Encloses(s.moving.Span())))
	}
	for n, shown := syntax.Node(x), false; n != nil; n = s.parents[n] {
		switch p := s.parents[n].(type) {
		case *syntax.Binary:
			shown = n == p.Y && (p.Op == syntax.AndAnd || p.Op == syntax.OrOr) && counts(p.X) && c.follows(p.X, p.Op == syntax.AndAnd)
		case *syntax.Conditional:
			shown = n != p.Cond && counts(p.Cond) && c.follows(p.Cond, n == p.Then)
		case *syntax.If:
			shown = n != p.Cond && counts(p.Cond) && c.follows(p.Cond, n == p.Then)
		case *syntax.While:
			shown = n == p.Body && counts(p.Cond) && c.follows(p.Cond, true)
		case *syntax.For:
			shown = n == p.Body && p.Cond != nil && counts(p.Cond) && c.follows(p.Cond, true)
		case *syntax.Block:
			shown = slices.ContainsFunc(p.Stmts, func(earlier syntax.Stmt) bool {
				return earlier.Span().End <= n.Span().Start && counts(earlier) && c.holdsAfter(earlier)
			})
		case *syntax.ClassDecl:
			return false
		}
		if shown {
			s.reliedOnRest = s.reliedOnRest || !stays
			return true
		}
	}
	return false
}

// variableOf returns the variable that an expression always stands for, or nil: a field of another object is none.
func (f *file) variableOf(x syntax.Expr) *types.Var {
	if x = syntax.Unparen(x); !is[*syntax.Ident](x) && !is[*syntax.Select](x) {
		return nil
	}
	v, ok := f.Referent(x).(*types.Var)
	if !ok || v.Kind == types.Field && !v.Is(types.Static) && !f.isOnThis(qualifierOf(x), x, v) {
		return nil
	}
	return v
}

// follows reports whether the claim holds when a condition has a value.
func (c claim) follows(cond syntax.Expr, value bool) bool {
	switch e := syntax.Unparen(cond).(type) {
	case *syntax.Unary:
		return e.Op == syntax.Not && c.follows(e.X, !value)
	case *syntax.InstanceOf:
		tested := syntax.Node(e.Type)
		if e.Type == nil {
			tested = e.Pattern
		}
		if value && c.variableOf(e.X) == c.v {
			return c.class == nil || types.Subtype(types.Erasure(c.TypeOf(tested)), types.Erasure(c.class)).Yes() && len(types.Components(c.class)) == 1
		}
	case *syntax.Call:
		if inner, body := c.passedTo(e); body != nil && is[*syntax.Return](body) && inner.follows(expressionOf(body), value) {
			return true
		}
	case *syntax.Binary:
		if e.Op == syntax.AndAnd && value || e.Op == syntax.OrOr && !value {
			return c.follows(e.X, value) || c.follows(e.Y, value)
		} else if c.class == nil && (e.Op == syntax.Ne && value || e.Op == syntax.Eq && !value) &&
			(syntax.IsNull(e.Y) && c.variableOf(e.X) == c.v || syntax.IsNull(e.X) && c.variableOf(e.Y) == c.v) {
			return true
		}
	}
	return c.holdsAfter(cond)
}

// holdsAfter reports whether the claim holds once some code has completed normally.
func (c claim) holdsAfter(code syntax.Node) (holds bool) {
	if guard, ok := code.(*syntax.If); ok {
		return c.holdsAfter(guard.Cond) || c.follows(guard.Cond, false) && reach.Completes(c.Info, guard.Then).No()
	} else if c.class != nil {
		return false
	}
	c.Inspect(code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Ident, *syntax.Select:
			holds = holds || c.variableOf(n.(syntax.Expr)) == c.v && c.isDereferenced(n)
		case *syntax.Call:
			holds = holds || c.isCheckedBy(n)
		case *syntax.Conditional:
			holds = holds || c.holdsAfter(n.Cond)
			return false
		case *syntax.Binary:
			if n.Op == syntax.AndAnd || n.Op == syntax.OrOr {
				holds = holds || c.holdsAfter(n.X)
				return false
			}
		case *syntax.ExprStmt, *syntax.VarDecls, *syntax.VarDecl, *syntax.Paren, *syntax.Cast, *syntax.Unary, *syntax.Assign, *syntax.New, *syntax.InstanceOf, *syntax.Index:
		default:
			return false
		}
		return !holds
	})
	return holds
}

// isDereferenced reports whether the expression around one fails if that is null (JLS 15.10.4, 15.11.1, 15.12.4.4).
func (f *file) isDereferenced(x syntax.Node) bool {
	switch parent := f.parents[x].(type) {
	case *syntax.Select:
		return x == parent.X && f.isInstanceMember(&parent.Name)
	case *syntax.Call:
		return x == parent.X && f.isInstanceMember(&parent.Name)
	case *syntax.Index:
		return x == parent.X
	}
	return false
}

func (f *file) isInstanceMember(name *syntax.Ident) bool {
	return f.SymbolOf(name) != nil && !f.SymbolOf(name).Base().Is(types.Static)
}

// isCheckedBy reports whether a call passes the variable to a method that starts by rejecting null.
func (c claim) isCheckedBy(call *syntax.Call) bool {
	if m, ok := c.SymbolOf(&call.Name).(*types.Method); ok && platformName(m) == "Objects.requireNonNull" && len(call.Args) > 0 {
		return c.variableOf(call.Args[0]) == c.v
	}
	inner, first := c.passedTo(call)
	return first != nil && len(inner.returnsIn(first)) == 0 && inner.holdsAfter(first)
}

// passedTo returns the claim about the parameter that a static method gets the variable as, and the method's first
// statement. That is nil if there is no such thing.
func (c claim) passedTo(call *syntax.Call) (claim, syntax.Stmt) {
	const deepest = 2
	m, ok := c.SymbolOf(&call.Name).(*types.Method)
	i := slices.IndexFunc(call.Args, func(arg syntax.Expr) bool { return c.variableOf(arg) == c.v })
	if !ok || i < 0 || !m.Is(types.Static) || m.Is(types.Varargs) && i >= len(m.Params)-1 || c.depth == deepest || c.class != nil {
		return c, nil
	}
	home, decl := c.work.sourceOf(m)
	if decl == nil || i >= len(decl.Params) || len(home.Body(decl.Body).Stmts) == 0 {
		return c, nil
	}
	param, ok := home.SymbolOf(&decl.Params[i].Name).(*types.Var)
	if !ok || !home.EffectivelyFinal(param) {
		return c, nil
	}
	return claim{file: home, v: param, depth: c.depth + 1}, home.Body(decl.Body).Stmts[0]
}

// isInBounds reports whether an access is "a[i]" in the body of "for (int i = 0; i < a.length; i++)", which leaves both alone.
func (s *survey) isInBounds(access *syntax.Index) bool {
	array, index := s.variableOf(access.X), s.variableOf(access.Index)
	if array == nil || index == nil || !s.EffectivelyFinal(array) || index.File != s.File || index.Type != types.Int {
		return false
	}
	loop, ok := s.parents[s.parents[index.Node]].(*syntax.For)
	if !ok || len(loop.Update) != 1 || !loop.Body.Span().Encloses(access.Span()) || !s.inPlace && !s.root.Span().Encloses(loop.Span()) {
		return false
	}
	start := index.Node.(*syntax.VarDecl).Init
	test, isTest := loop.Cond.(*syntax.Binary)
	step, isStep := expressionOf(loop.Update[0]).(*syntax.Unary)
	if start == nil || !s.isSize(start) || !isTest || !isStep || test.Op != syntax.Lt || step.Op != syntax.Inc || !is[*syntax.Select](test.Y) {
		return false
	}
	return s.variableOf(test.X) == index && s.variableOf(step.X) == index && s.variableOf(qualifierOf(test.Y)) == array &&
		!slices.ContainsFunc(s.usesOf(index, loop), func(use *syntax.Ident) bool { return use != syntax.Unparen(step.X) && isAssignedTo(s.Info, loop, use) })
}
