package fixes

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// mismatch offers a cast, or another declared type, for a value that does not convert to what is expected.
func (f *fixer) mismatch(p *assist.Place) {
	if value := syntax.AsExpr(f.culprit(p)); value != nil {
		if f.cures.Code == "prob.found.req" {
			f.casts(value, p.Expected(value).Types)
		}
		f.retype(p, value)
	}
}

// castArguments offers to cast each argument that alone keeps an overload from taking them all.
func (f *fixer) castArguments(args []syntax.Expr) {
	for _, arg := range args {
		p := f.at(arg.Span().Start)
		if wanted := p.Expected(arg).Types; !slices.ContainsFunc(wanted, func(t types.Type) bool { return p.Takes(t, arg) }) {
			f.casts(arg, wanted)
		}
	}
}

func (f *fixer) casts(value syntax.Expr, wanted []types.Type) {
	p := f.at(value.Span().Start)
	from := p.TypeOf(syntax.Unparen(value))
	if _, isFunction := value.(*syntax.Lambda); !isFunction && from != types.Void && !types.IsUnknown(from) {
		for _, to := range wanted {
			f.cast(p, value, from, to)
		}
	}
}

func (f *fixer) cast(p *assist.Place, value syntax.Expr, from, to types.Type) {
	to, _ = compose.Writable(p.Env, p.Loosened(to))
	// A number is cast to the primitive type, and then boxed.
	if unboxed := types.Unbox(to); unboxed != nil && types.IsPrimitive(from) {
		to = unboxed
	}
	if to == types.Void || types.IsClass(to, types.ObjectClass) || p.Universe.Castable(from, to).No() {
		return
	}
	f.offer("Cast to '"+to.String()+"'", func(d *compose.Draft) {
		span, prefix := value.Span(), "("+d.Type(p.Env, to)+") "
		switch value := value.(type) {
		case *syntax.Unary:
			// "(Integer) -1" would be a subtraction (JLS 15.16).
			if !types.IsPrimitive(to) && !value.Postfix && value.Op != syntax.Not && value.Op != syntax.Complement {
				prefix += "("
			}
		case *syntax.Binary, *syntax.Conditional, *syntax.Assign, *syntax.InstanceOf, *syntax.Switch:
			prefix += "("
		}
		if d.Insert(span.Start, prefix); strings.HasSuffix(prefix, "(") {
			d.Insert(span.End, ")")
		}
	})
}

// retype offers the value's type for the variable or the method that gets it.
func (f *fixer) retype(p *assist.Place, value syntax.Expr) {
	for inner := true; inner; {
		switch parent := p.Parent(value).(type) {
		case *syntax.Paren:
			value = parent
		case *syntax.Conditional:
			if inner = value != parent.Cond; inner {
				value = parent
			}
		default:
			inner = false
		}
	}
	var known clues
	if known.give(p, value); len(known.given) == 0 {
		return
	}
	var target types.Symbol
	switch parent := p.Parent(value).(type) {
	case *syntax.VarDecl:
		target = p.SymbolOf(&parent.Name)
	case *syntax.Assign:
		if parent.Op == syntax.NoOp {
			target = p.Referent(parent.X)
		}
	case *syntax.ForEach:
		target = p.SymbolOf(&parent.Var.Name)
		t := known.given[0]
		if array, ok := t.(*types.Array); ok {
			t = array.Elem
		} else if iterable := types.AsSuper(t, p.Universe.Class(types.IterableClass)); iterable != nil && len(iterable.Args) == 1 {
			t = p.Universe.ArgumentBound(iterable.Args[0])
		} else {
			t = p.Universe.Object()
		}
		known.given = []types.Type{t}
	case *syntax.Return:
		if lambda := compose.Innermost[*syntax.Lambda](p.Place); p.Env.Method != nil && (lambda == nil || lambda.Start < p.Env.Method.NameSpan.Start) {
			target = p.Env.Method
		}
	}
	if target == nil || target.Base().File != f.File {
		return
	}
	var written syntax.Expr
	var title string
	switch decl := target.Base().Node.(type) {
	case *syntax.VarDecl:
		written, title = decl.Type, "Change the type of '"
	case *syntax.MethodDecl:
		written, title = decl.Result, "Change the result of '"
	}
	at := f.at(target.Base().NameSpan.Start)
	// The type must be this declaration's alone, and stand in one piece.
	if vars, ok := at.Around(2).(*syntax.VarDecls); written == nil || ok && len(vars.Vars) > 1 || written.Span().End > at.At {
		return
	}
	if _, isVariable := target.(*types.Var); isVariable {
		p.Inspect(p.File, func(n syntax.Node) bool {
			if name, ok := n.(*syntax.Ident); ok && name.Start != at.At && p.SymbolOf(name) == target && len(known.wanted)+len(known.members) < maxUses {
				use := f.at(name.Start)
				known.read(use, useOf(use))
			}
			return true
		})
	}
	guesses := known.guesses(p)
	i := slices.IndexFunc(guesses, func(t types.Type) bool { return p.Universe.Loose(known.given[0], t).Possible() })
	t, _ := compose.Writable(at.Env, guesses[max(i, 0)])
	if types.Identical(t, p.TypeOf(written)) {
		return
	}
	f.offer(title+target.Base().Name.String()+"' to '"+t.String()+"'", func(d *compose.Draft) { d.Replace(written.Span(), d.Type(at.Env, t)) })
}
