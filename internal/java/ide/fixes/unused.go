package fixes

import (
	"cmp"
	"context"
	"slices"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// removeUnused offers to delete a variable that is more than one declaration without effects, which is all that a
// warning's own fix removes.
func (f *fixer) removeUnused(p *assist.Place) {
	name, isName := p.Around(0).(*syntax.Ident)
	if _, ok := p.Around(2).(*syntax.VarDecls); ok && isName {
		f.add(sema.Action{Title: "Remove " + name.Name.String(), Plan: func(context.Context) (sema.Change, error) {
			return removeVariable(f.inWhole(name.Start))
		}})
	}
}

// removeVariable deletes a variable and the assignments to it. It keeps what those do besides giving a value.
func removeVariable(p *assist.Place) (_ sema.Change, err error) {
	d, decl, vars := compose.NewDraft(p.File), p.Around(1).(*syntax.VarDecl), p.Around(2).(*syntax.VarDecls)
	refuse := func(n syntax.Node) {
		err = cmp.Or(err, sema.Refuse(p.Location(n.Span()), "this does more than give '%s' a value, and cannot stand alone", decl.Name.Name))
	}
	// drop removes a statement up to the value in it, or else all of it.
	drop := func(parent syntax.Node, statement source.Span, value syntax.Expr) {
		for cast, ok := syntax.Unparen(value).(*syntax.Cast); ok; cast, ok = syntax.Unparen(value).(*syntax.Cast) {
			value = cast.X
		}
		_, isMember := parent.(*syntax.ClassDecl)
		switch value = syntax.Unparen(value); {
		case value != nil && hasEffect(value) && (isMember || !isStatement(value)):
			refuse(value)
		case value != nil && hasEffect(value):
			d.Splice(source.Span{Start: statement.Start, End: value.Span().Start}, "")
			d.Splice(source.Span{Start: value.Span().End, End: statement.End}, ";")
		case compose.HoldsStatements(parent) || isMember:
			d.Delete(statement)
		default:
			d.Splice(statement, "{}")
		}
	}
	loop, inLoop := p.Around(3).(*syntax.For)
	switch i := slices.Index(vars.Vars, decl); {
	case (len(vars.Vars) > 1 || inLoop) && decl.Init != nil && hasEffect(decl.Init):
		refuse(decl.Init)
	case len(vars.Vars) > 1 && i == 0:
		d.Splice(source.Span{Start: decl.Name.Start, End: vars.Vars[1].Name.Start}, "")
	case len(vars.Vars) > 1:
		d.Splice(source.Span{Start: vars.Vars[i-1].End, End: decl.End}, "")
	case inLoop && vars != loop.Body:
		d.Splice(source.Span{Start: vars.Start, End: decl.End}, "")
	default:
		drop(p.Around(3), compose.Extent(vars), decl.Init)
	}
	variable := p.SymbolOf(&decl.Name)
	p.Inspect(p.File, func(n syntax.Node) bool {
		if name, ok := n.(*syntax.Ident); ok && name != &decl.Name && p.SymbolOf(name) == variable {
			use := &assist.Place{Place: compose.NewPlace(p.Info, p.Table, name.Start)}
			target := useOf(use)
			change := use.Parent(target)
			statement, alone := use.Parent(change).(*syntax.ExprStmt)
			if loop, ok := use.Parent(statement).(*syntax.For); ok && loop.Body != statement || hasEffect(target) {
				alone = false
			}
			if assign, ok := change.(*syntax.Assign); ok && alone && assign.X == target {
				drop(use.Parent(statement), statement.Span(), assign.Y)
			} else if _, ok := change.(*syntax.Unary); ok && alone {
				drop(use.Parent(statement), statement.Span(), nil)
			} else {
				refuse(change)
			}
		}
		return true
	})
	return compose.Change(d), err
}

// isStatement reports whether an expression can be a statement (JLS 14.8).
func isStatement(e syntax.Node) bool {
	switch e := e.(type) {
	case *syntax.Call, *syntax.New, *syntax.Assign:
		return true
	case *syntax.Unary:
		return e.Op == syntax.Inc || e.Op == syntax.Dec
	}
	return false
}

// hasEffect reports whether evaluating an expression may run code or change a variable.
func hasEffect(e syntax.Node) (found bool) {
	syntax.Inspect(e, func(n syntax.Node) bool {
		switch n.(type) {
		case *syntax.Lambda:
			return false
		case *syntax.Switch:
			found = true
		default:
			found = found || isStatement(n)
		}
		return !found
	})
	return found
}
