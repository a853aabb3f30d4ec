package fixes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/check/reach"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// caughtBy lists the types that a try statement catches.
func caughtBy(p *assist.Place, try *syntax.Try) (list []types.Type) {
	for _, c := range try.Catches {
		for _, alternative := range c.Alternatives() {
			list = append(list, p.TypeOf(alternative))
		}
	}
	return list
}

// unhandled drops the exceptions that are handled, or that are subclasses of another in the list.
func unhandled(env *lookup.Env, thrown, handlers []types.Type) (left []types.Type) {
	for _, t := range thrown {
		if t, _ = compose.Writable(env, t); types.IsChecked(t) && types.Handles(slices.Concat(handlers, left), t).No() {
			left = append(slices.DeleteFunc(left, func(other types.Type) bool { return types.Subtype(other, t).Yes() }), t)
		}
	}
	return left
}

// unreported offers to declare or catch the checked exceptions that escape at a place.
func (f *fixer) unreported(p *assist.Place) {
	var handlers []types.Type
	var nearest *syntax.Try
	// code is the statement, or the expression that is a lambda's body, that a new try statement would hold.
	var code syntax.Node
	for i, n := range slices.Backward(p.Path) {
		switch n := n.(type) {
		case *syntax.Try:
			if p.At < n.Body.End {
				handlers, nearest = append(handlers, caughtBy(p, n)...), cmp.Or(nearest, n)
			}
		case *syntax.Lambda:
			f.catch(p, cmp.Or(code, n.Body), nearest, append(handlers, p.Thrown(n)...))
			return
		case *syntax.MethodDecl:
			if m, ok := p.SymbolOf(n).(*types.Method); ok && n.Body != nil {
				f.declare(p, n, m)
				f.catch(p, code, nearest, append(handlers, m.Throws...))
			}
			return
		case *syntax.Initializer, *syntax.ClassDecl:
			f.catch(p, code, nearest, handlers)
			return
		}
		if statement, ok := n.(syntax.Stmt); ok && code == nil && i > 0 && standsAlone(p.Path[i-1], statement) {
			code = n
		}
	}
}

// standsAlone reports whether a try statement could take a statement's place.
func standsAlone(parent syntax.Node, statement syntax.Stmt) bool {
	switch parent := parent.(type) {
	case *syntax.Block, *syntax.Case:
		s, isExpression := statement.(*syntax.ExprStmt)
		if isExpression {
			_, isExpression = s.X.(*syntax.ConstructorCall)
		}
		return !isExpression
	case *syntax.If:
		return true
	case *syntax.For:
		return statement == parent.Body
	case *syntax.While, *syntax.Do, *syntax.ForEach:
		return true
	}
	return false
}

func (f *fixer) declare(p *assist.Place, decl *syntax.MethodDecl, m *types.Method) {
	env := f.Table.EnvOf(m.Owner).Member(m, m.Is(types.Static))
	left := unhandled(env, slices.Concat(p.Thrown(decl), reach.Thrown(p.Info, p.Body(decl.Body))), m.Throws)
	if len(left) == 0 || decl.Compact {
		return
	}
	// An overriding method may throw no more than the one that it overrides (JLS 8.4.8.3).
	for _, overridden := range m.Overridden() {
		if len(unhandled(env, left, types.SignatureIn(m.Owner.Type(), overridden).Throws)) > 0 {
			return
		}
	}
	f.offer("Add 'throws "+types.Join(left, ", ")+"'", func(d *compose.Draft) {
		if list := d.Types(env, left, ", "); len(decl.Throws) > 0 {
			d.Insert(decl.Throws[len(decl.Throws)-1].Span().End, ", "+list)
		} else {
			d.Insert(d.EndOfCodeBefore(decl.Name.End, decl.Body.Start), " throws "+list)
		}
	})
}

func (f *fixer) catch(p *assist.Place, code syntax.Node, nearest *syntax.Try, handlers []types.Type) {
	if nearest != nil {
		// What the resources and the block throw is what the statement would, without its clauses.
		bare := &syntax.Try{Base: nearest.Base, Resources: nearest.Resources, Body: nearest.Body}
		if left := catchable(p, bare, handlers); len(left) > 0 {
			f.offer("Add a catch clause for "+types.Join(left, ", "), func(d *compose.Draft) {
				last := nearest.Body
				if n := len(nearest.Catches); n > 0 {
					last = nearest.Catches[n-1].Body
				}
				d.Splice(source.Span{Start: last.End, End: last.End}, d.Layout(" "+catchClause(p, d, left), d.Margin(nearest.Start)))
			})
		}
	}
	if code == nil || code == nearest {
		return
	}
	left := catchable(p, code, handlers)
	if len(left) == 0 {
		return
	}
	f.offer("Surround with try and catch", func(d *compose.Draft) {
		wrap := func(body string) string { return "try " + compose.Block(body) + " " + catchClause(p, d, left) }
		text := d.Code(code.Span())
		switch parent := p.Parent(code).(type) {
		case *syntax.Lambda:
			if p.ResultOf(parent) != types.Void {
				text = "return " + text
			}
			d.Replace(code.Span(), compose.Block(wrap(text+";")))
			return
		case *syntax.Case:
			if yield, ok := code.(*syntax.Yield); ok && yield.Implicit {
				text = "yield " + text
			}
			if parent.Arrow {
				d.Replace(code.Span(), compose.Block(wrap(text)))
				return
			}
		}
		if vars, ok := code.(*syntax.VarDecls); ok {
			declarations, assignments := splitDeclaration(p, d, vars)
			d.Replace(code.Span(), declarations+wrap(assignments))
		} else {
			d.Replace(code.Span(), wrap(text))
		}
	})
}

// catchable lists the classes that a catch clause needs for what some code throws.
func catchable(p *assist.Place, code syntax.Node, handlers []types.Type) []types.Type {
	return unhandled(p.Env, types.EraseAll(unhandled(p.Env, reach.Thrown(p.Info, code), handlers)), nil)
}

// catchClause throws the exception on as an unchecked one, so that it is not lost.
func catchClause(p *assist.Place, d *compose.Draft, caught []types.Type) string {
	name := compose.FreshName("e", func(name string) bool {
		return p.Env.Local(lookup.Variable, names.Of(name)) != nil || declaresLocal(p, name)
	})
	wrapper := "java.lang.RuntimeException"
	if io := p.Universe.TopLevel("java.io.IOException"); io != nil && !slices.ContainsFunc(caught, func(t types.Type) bool { return !types.ClassOf(t).Inherits(io) }) {
		wrapper = "java.io.UncheckedIOException"
	}
	return "catch (" + d.Types(p.Env, caught, " | ") + " " + name + ") " + compose.Block("throw new "+d.Named(p.Env, wrapper)+"("+name+");")
}

func declaresLocal(p *assist.Place, name string) bool {
	vars := compose.Innermost[*syntax.VarDecls](p.Place)
	return vars != nil && slices.ContainsFunc(vars.Vars, func(v *syntax.VarDecl) bool { return v.Name.Name.String() == name })
}

// splitDeclaration separates variables from their initializers, so that they stay in scope after a try statement.
func splitDeclaration(p *assist.Place, d *compose.Draft, vars *syntax.VarDecls) (declarations, assignments string) {
	var lines []string
	for _, decl := range vars.Vars {
		name, t := decl.Name.Name.String(), types.Type(types.Invalid)
		if v, ok := p.SymbolOf(&decl.Name).(*types.Var); ok {
			t, _ = compose.Writable(p.Env, v.Type)
		}
		if _, inferred := decl.Type.(*syntax.VarType); inferred || len(vars.Vars) > 1 || decl.Type.Span().End > decl.Name.Start {
			declarations += strings.TrimSpace(decl.Flags.String()+" "+d.Type(p.Env, t)) + " " + name + ";\n"
		} else {
			declarations += d.Code(source.Span{Start: vars.Start, End: decl.Name.End}) + ";\n"
		}
		if _, isArray := decl.Init.(*syntax.ArrayInit); isArray {
			lines = append(lines, name+" = new "+d.Type(p.Env, t)+" "+d.Code(decl.Init.Span())+";")
		} else if decl.Init != nil {
			lines = append(lines, name+" = "+d.Code(decl.Init.Span())+";")
		}
	}
	return declarations, strings.Join(lines, "\n")
}
