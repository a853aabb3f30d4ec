package refactor

import (
	"context"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// offers gathers the refactorings that suit the shape of the code at a selection. Whether one keeps its meaning is
// found out only when it is planned.
type offers struct {
	*compose.Selection
	// ctx ends with the request for the list, before any plan is made.
	ctx     context.Context
	program Program
	actions []sema.Action
}

// Actions lists the refactorings for a selection.
func Actions(ctx context.Context, p Program, s *compose.Selection) []sema.Action {
	if !s.Wanted.Wants(sema.Refactor) {
		return nil
	}
	o := &offers{Selection: s, ctx: ctx, program: p}
	o.extractions()
	o.variable()
	o.method()
	o.parameter()
	o.function()
	return o.actions
}

// offer adds a refactoring of a node. The plan has its own, fully typed, tree of the file, and finds the node there.
func offer[N syntax.Node](o *offers, kind sema.ActionKind, title string, n N, run func(*file, N) error) {
	span, path, program := n.Span(), o.File.Source.Path, o.program
	o.actions = append(o.actions, sema.Action{Kind: kind, Title: title, Plan: func(ctx context.Context) (sema.Change, error) {
		return plan(ctx, program, path, func(f *file) error { return run(f, nodeAt[N](f, span)) })
	}})
}

func (o *offers) extractions() {
	text := o.File.Source.Slice(o.Span)
	span := source.Span{Start: o.End - source.Pos(len(strings.TrimLeft(text, " \t\r\n"))), End: o.Start + source.Pos(len(strings.TrimRight(text, " \t\r\n")))}
	if o.Start == o.End || span.Start > span.End {
		span = point(o.Start)
	}
	place := compose.NewPlace(o.Info, o.Table, span.Start)
	member, _ := place.Member()
	if member == nil {
		return
	}
	if e := o.expressionAt(member, span); e != nil {
		o.ofExpression(e, place, member)
	} else if statements := o.statementsIn(member, span); len(statements) > 0 {
		offer(o, sema.RefactorExtract, "Extract method", statements[0], func(f *file, first syntax.Stmt) error {
			return f.extractStatements(statementsWithin(f.children(f.parents[first]), span))
		})
	}
}

// expressionAt returns the expression that is selected or, for a cursor, the innermost that is more than a name.
func (o *offers) expressionAt(member syntax.Node, span source.Span) (found syntax.Expr) {
	o.EachExpression(member, func(e syntax.Expr) {
		isName := is[*syntax.Ident](e) || is[*syntax.This](e) || is[*syntax.Paren](e)
		holdsStatements := is[*syntax.Lambda](e) || is[*syntax.Switch](e) || is[*syntax.New](e) && e.(*syntax.New).Body != nil
		if atCursor := span.Start == span.End && e.Span().Start <= span.Start && span.Start < e.Span().End; atCursor && holdsStatements {
			found = nil
		} else if e.Span() == span || atCursor && !isName {
			found = syntax.Unparen(e)
		}
	})
	if is[*syntax.ConstructorCall](found) || found != nil && isAssignedTo(o.Info, member, found) {
		return nil
	}
	return found
}

// isAssignedTo reports whether an expression stands for a variable, and not for its value.
func isAssignedTo(in *info.Info, member syntax.Node, e syntax.Expr) (assigned bool) {
	in.Inspect(member, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Assign:
			assigned = assigned || syntax.Unparen(n.X) == e
		case *syntax.Unary:
			assigned = assigned || (n.Op == syntax.Inc || n.Op == syntax.Dec) && syntax.Unparen(n.X) == e
		}
		return n.Span().Encloses(e.Span())
	})
	return assigned
}

func (o *offers) ofExpression(e syntax.Expr, place *compose.Place, member syntax.Node) {
	inBody := compose.Innermost[*syntax.Block](place) != nil || compose.Innermost[*syntax.Lambda](place) != nil
	inAnnotation, hasValue := compose.Innermost[*syntax.Annotation](place) != nil, o.TypeOf(e) != types.Void
	standsAlone := hasValue && !is[*syntax.ExprStmt](place.Parent(e)) && !is[*syntax.Assign](e)
	if inBody && hasValue && !inAnnotation {
		offer(o, sema.RefactorExtract, "Extract variable", e, (*file).extractVariable)
	}
	if standsAlone && len(o.Captured(e)) == 0 && !usesInstance(o.Info, e) {
		offer(o, sema.RefactorExtract, "Extract constant", e, (*file).extractConstant)
	}
	if method, ok := member.(*syntax.MethodDecl); ok && standsAlone && !inAnnotation && o.isWithinReach(e, method) {
		offer(o, sema.RefactorExtract, "Extract parameter", e, (*file).extractParameter)
	}
	if !inAnnotation && o.Start < o.End {
		offer(o, sema.RefactorExtract, "Extract method", e, (*file).extractExpression)
	}
}

// isWithinReach reports whether the callers of a method have all that an expression in its body needs, it is more
// than what they pass already, and the method can take it.
func (o *offers) isWithinReach(e syntax.Expr, method *syntax.MethodDecl) bool {
	m, ok := o.SymbolOf(method).(*types.Method)
	captured := o.Captured(e)
	return ok && !HasFixedParameters(m) && method.Body != nil && method.Body.Span().Encloses(e.Span()) && !is[*syntax.This](e) && (len(captured) == 0 || !is[*syntax.Ident](e)) &&
		(method.Result != nil || !usesInstance(o.Info, e)) &&
		!slices.ContainsFunc(captured, func(v *types.Var) bool {
			return v.NameSpan.Start < method.Start || v.NameSpan.Start > method.Body.Start
		})
}

// usesInstance reports whether an expression plainly needs an object around it.
func usesInstance(in *info.Info, e syntax.Expr) (uses bool) {
	qualified := map[syntax.Node]bool{}
	in.Inspect(e, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			qualified[&n.Name] = n.X != nil
		case *syntax.Select:
			qualified[&n.Name] = true
		case *syntax.MethodRef:
			qualified[&n.Name] = true
		case *syntax.This, *syntax.Super:
			c, ok := in.SymbolOf(n).(*types.Class)
			uses = uses || !ok || c.Node == nil || !e.Span().Encloses(c.Node.Span())
		case *syntax.New:
			c, ok := in.Referent(n.Type).(*types.Class)
			uses = uses || ok && c.Is(types.Inner) && n.Outer == nil
		case *syntax.Ident:
			s := in.SymbolOf(n)
			uses = uses || !qualified[n] && ownerOf(s) != nil && !s.Base().Is(types.Static) && (s.Base().File != in.File || !e.Span().Encloses(s.Base().NameSpan))
		}
		return !uses
	})
	return uses
}

// statementsIn returns the statements in a row that a selection holds, with nothing else but comments.
func (o *offers) statementsIn(member syntax.Node, span source.Span) (found []syntax.Stmt) {
	o.Inspect(member, func(parent syntax.Node) bool {
		if found != nil || !parent.Span().Encloses(span) {
			return false
		}
		var children []syntax.Node
		o.Inspect(parent, func(n syntax.Node) bool {
			if loop, ok := parent.(*syntax.For); n != parent && (!ok || n == loop.Body) {
				children = append(children, n)
			}
			return n == parent
		})
		if _, isStatement := parent.(syntax.Stmt); isStatement && !is[*syntax.Try](parent) && !is[*syntax.ClassDecl](parent) || is[*syntax.Case](parent) {
			found = statementsWithin(children, span)
		}
		return true
	})
	if len(found) == 0 || len(found) > 1 && !isInRow(o.File, found) ||
		len(tokensIn(o.File, source.Span{Start: span.Start, End: found[0].Span().Start}))+len(tokensIn(o.File, source.Span{Start: found[len(found)-1].Span().End, End: span.End})) > 0 {
		return nil
	}
	return found
}

// isInRow tells statements in a list from the two branches of an if.
func isInRow(file *syntax.File, statements []syntax.Stmt) bool {
	return len(tokensIn(file, source.Span{Start: statements[0].Span().End, End: statements[1].Span().Start})) == 0
}

func statementsWithin(nodes []syntax.Node, span source.Span) (found []syntax.Stmt) {
	for _, n := range nodes {
		if s, ok := n.(syntax.Stmt); ok && span.Encloses(n.Span()) && !is[*syntax.Case](n) {
			found = append(found, s)
		}
	}
	return found
}

// name returns the name at the selection with its meaning, or nils.
func (o *offers) name() (*syntax.Ident, types.Symbol) {
	if id, ok := o.Around(0).(*syntax.Ident); ok && o.End <= id.End {
		return id, o.SymbolOf(id)
	}
	return nil, nil
}

func (o *offers) variable() {
	_, s := o.name()
	if v, ok := s.(*types.Var); ok && v.Kind == types.LocalVar {
		if decl, ok := v.Node.(*syntax.VarDecl); ok && decl.Init != nil {
			offer(o, sema.RefactorInline, "Inline variable "+v.Name.String(), decl, (*file).inlineVariable)
		}
	}
	decl := compose.Innermost[*syntax.VarDecl](o.Place)
	if decl == nil || decl.Type == nil || o.End > decl.Name.End {
		return
	}
	v, ok := o.SymbolOf(&decl.Name).(*types.Var)
	several, _ := o.Parent(decl).(*syntax.VarDecls)
	switch {
	case !ok || v.Kind != types.LocalVar && v.Kind != types.Resource:
	case is[*syntax.VarType](decl.Type):
		offer(o, sema.RefactorRewrite, "Replace var with the type", decl, (*file).spellType)
	case o.File.Release >= firstWithVar && (several == nil || len(several.Vars) == 1 && decl.Init != nil) && decl.Type.Span().End <= decl.Name.Start:
		offer(o, sema.RefactorRewrite, "Replace the type with var", decl, (*file).useVar)
	}
}

func (o *offers) method() {
	id, s := o.name()
	m, ok := s.(*types.Method)
	if !ok || m.Decl() == nil || m.Decl().Body == nil || m.IsConstructor() || m.Is(types.Implicit) {
		return
	}
	switch parent := o.Parent(id).(type) {
	case *syntax.Call:
		offer(o, sema.RefactorInline, "Inline this call of "+m.Name.String(), parent, (*file).inlineCall)
	case *syntax.MethodDecl:
		offer(o, sema.RefactorInline, "Inline every call of "+m.Name.String(), parent, (*file).inlineMethod)
	}
}

func (o *offers) parameter() {
	param := compose.Innermost[*syntax.VarDecl](o.Place)
	if param == nil || o.End > param.End {
		return
	}
	decl, ok := o.Parent(param).(*syntax.MethodDecl)
	if !ok {
		return
	}
	m, ok := o.SymbolOf(decl).(*types.Method)
	if !ok || HasFixedParameters(m) {
		return
	}
	i, name := slices.Index(decl.Params, param), param.Name.Name.String()
	if o.mayRemove(m, i) {
		offer(o, sema.RefactorRewrite, "Remove parameter "+name, decl, func(f *file, decl *syntax.MethodDecl) error { return f.removeParameter(decl, i) })
	}
	if i > 0 && !param.Varargs {
		offer(o, sema.RefactorRewrite, "Move parameter "+name+" left", decl, func(f *file, decl *syntax.MethodDecl) error { return f.swapParameters(decl, i-1) })
	}
	if i+1 < len(decl.Params) && !decl.Params[i+1].Varargs {
		offer(o, sema.RefactorRewrite, "Move parameter "+name+" right", decl, func(f *file, decl *syntax.MethodDecl) error { return f.swapParameters(decl, i) })
	}
}

func (o *offers) function() {
	if ref := compose.Innermost[*syntax.MethodRef](o.Place); ref != nil {
		offer(o, sema.RefactorRewrite, "Replace with a lambda", ref, (*file).toLambda)
	} else if lambda := compose.Innermost[*syntax.Lambda](o.Place); lambda != nil {
		if _, ok := forwardingOf(o.Info, lambda); ok {
			offer(o, sema.RefactorRewrite, "Replace with a method reference", lambda, (*file).toReference)
		}
	}
}
