package refactor

import (
	"regexp"
	"slices"

	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// mayRemove reports whether a parameter is unused: no method of the family does more than pass it on to another of
// them, and no library or launcher fixes the signature. The cheapest tests come first, since this is part of a list.
func (o *offers) mayRemove(m *types.Method, i int) bool {
	family := append(slices.Clone(m.Overridden()), m)
	if m.Is(types.Native|types.Canonical) || m.Name.String() == "main" && m.Is(types.Static) || slices.ContainsFunc(family, func(m *types.Method) bool { return m.Decl() == nil }) {
		return false
	}
	staysIn := func(in *info.Info) func(*syntax.Call) bool {
		return func(call *syntax.Call) bool {
			callee, ok := in.SymbolOf(&call.Name).(*types.Method)
			return ok && slices.ContainsFunc(family, func(own *types.Method) bool { return sameMethod(callee, own) || overrides(callee, own) })
		}
	}
	if usesParameter(o.Info, m.Decl(), i, staysIn(o.Info)) {
		return false
	}
	others := slices.Clone(m.Overridden())
	for _, top := range family {
		if isOverridable(top) && len(top.Overridden()) == 0 {
			overriders, err := overridersOf(o.ctx, o.program, top)
			if others = append(others, overriders...); err != nil {
				return false
			}
		}
	}
	var passers []*types.Method
	for _, other := range others {
		passes := false
		if other.Decl() == nil || usesParameter(info.New(o.Universe, other.File), other.Decl(), i, func(*syntax.Call) bool { passes = true; return true }) {
			return false
		} else if passes {
			passers = append(passers, other)
		}
	}
	w := newWork(o.ctx, o.program)
	return !slices.ContainsFunc(passers, func(other *types.Method) bool {
		home, err := w.open(other.File.Source.Path)
		return err != nil || usesParameter(home.Info, nodeAt[*syntax.MethodDecl](home, other.Decl().Span()), i, staysIn(home.Info))
	}) && !w.functionUses(family, i)
}

// functionUses reports whether a lambda or a method reference that implements one of some methods uses a parameter. To
// be quick, it looks only into the first files that name the interface. The plan looks into all.
func (w *work) functionUses(family []*types.Method, i int) bool {
	const mostFiles = 25
	for _, m := range family {
		if !m.Owner.Is(types.Interface) {
			continue
		} else if function, _ := m.Owner.FunctionMethod(); function == nil || !sameMethod(function, m) {
			continue
		}
		paths, _ := w.program.Users(w.ctx, present.Symbol(m.Owner)) // The plan reports what fails.
		for _, path := range paths[:min(len(paths), mostFiles)] {
			f, err := w.open(path)
			if err == nil && slices.ContainsFunc(f.listsIn(family), func(l list) bool {
				lambda, ok := l.owner.(*syntax.Lambda)
				if !ok {
					return l.implements && !l.calls
				}
				v, _ := f.SymbolOf(&lambda.Params[i].Name).(*types.Var)
				return slices.ContainsFunc(f.usesOf(v, lambda), func(use *syntax.Ident) bool {
					call, ok := f.parents[use].(*syntax.Call)
					return !ok || !isAmong(f.SymbolOf(&call.Name), family) || slices.Index(call.Args, syntax.Expr(use)) != i
				})
			}) {
				return true
			}
		}
	}
	return false
}

// usesParameter goes by names, so that the body need not be attributed. It spares the argument of a call with the
// method's own name and arity, if that passes a test.
func usesParameter(in *info.Info, decl *syntax.MethodDecl, i int, staysInFamily func(*syntax.Call) bool) (uses bool) {
	if decl.Body == nil || i >= len(decl.Params) {
		return false
	}
	spared := map[syntax.Node]bool{}
	in.Inspect(in.Body(decl.Body), func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			if spared[&n.Name] = true; n.Name.Name == decl.Name.Name && len(n.Args) == len(decl.Params) && staysInFamily(n) {
				spared[n.Args[i]] = true
			}
		case *syntax.Select:
			spared[&n.Name] = true
		case *syntax.MethodRef:
			spared[&n.Name] = true
		case *syntax.Ident:
			uses = uses || n.Name == decl.Params[i].Name.Name && !spared[n]
		}
		return !uses
	})
	return uses
}

func (f *file) removeParameter(decl *syntax.MethodDecl, i int) error {
	lists, err := f.listsOf(decl)
	if err != nil {
		return err
	}
	removed := map[*file][]source.Span{}
	without := func(items []string) []string { return slices.Delete(items, i, i+1) }
	for _, l := range lists {
		end := i + 1
		if decl.Params[i].Varargs {
			end = len(l.items)
		}
		if is[*syntax.MethodRef](l.owner) {
			err = l.reshape(without, func(args []string) ([]string, error) { return without(args), nil })
		} else if end > i {
			err = l.keepEffects(i, end)
			removed[l.file] = append(removed[l.file], l.remove(i, end))
		}
		if err != nil {
			return err
		}
	}
	for _, l := range lists {
		if !l.declares() {
			continue
		}
		v, _ := l.SymbolOf(&l.nodes[i].(*syntax.VarDecl).Name).(*types.Var)
		for _, use := range l.usesOf(v, l.owner) {
			if !slices.ContainsFunc(removed[l.file], func(span source.Span) bool { return span.Encloses(use.Span()) }) {
				return l.refuse(use, "%s is used here", v.Name)
			}
		}
		l.removeTag(v)
	}
	return nil
}

// keepEffects has a statement before a call evaluate those of some arguments that are not harmless.
func (l list) keepEffects(from, to int) error {
	if !l.passes() {
		return nil
	}
	var kept []syntax.Expr
	for _, arg := range l.nodes[from:to] {
		if !l.effectsInPlace(arg).harmless() {
			kept = append(kept, arg.(syntax.Expr))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	last := kept[len(kept)-1]
	p, err := l.preludeForCall(kept)
	if err != nil && l.effectsOf(l.nodes[from:to]...).completed().harmless() {
		l.doubt(last, "if this throws an exception, it would no longer do so")
		return nil
	} else if err != nil {
		return l.refuse(last, "this argument would no longer be evaluated, and no statement before the call can do that in its place")
	}
	var statement string
	if value := syntax.Unparen(last); isStatementExpression(value) && !l.mayUnbox(last) {
		statement = l.take(value.Span()) + ";"
	} else if l.mayUnbox(last) {
		statement = l.TargetTypeOf(last).String() + " " + l.fresh("unused", last) + " = " + l.take(value.Span()) + ";"
	} else if statement, _, err = l.declare(last); err != nil {
		return err
	}
	l.note(last, "this argument is still evaluated, before the call")
	p.write(statement)
	return nil
}

func (f *file) mayUnbox(e syntax.Expr) bool {
	target := f.TargetTypeOf(e)
	return target != nil && types.IsPrimitive(target) && !types.IsPrimitive(f.TypeOf(e))
}

// remove deletes some items with a comma, and returns the span.
func (l list) remove(from, to int) source.Span {
	span, code := source.Span{Start: l.items[from].Start, End: l.items[to-1].End}, ""
	if from > 0 {
		span.Start = l.items[from-1].End
	} else if to < len(l.items) {
		span.End = l.items[to].Start
	} else if l.end < 0 && l.declares() {
		code = "()"
	}
	l.take(span)
	l.replace(span, code)
	return span
}

// nextTag matches from a line end up to a block tag, a blank line or the end of the comment.
var nextTag = regexp.MustCompile(`[ \t]*(\r\n?|\n)[ \t]*(\*+|///)?[ \t]*(@|[\r\n])|\s*\*/`)

// removeTag deletes the @param of a parameter.
func (l list) removeTag(v *types.Var) {
	doc, src := syntax.DocSpan(l.owner), l.File.Source
	tag := regexp.MustCompile(`((\r\n?|\n)[ \t]*(\*+|///)?)?[ \t]*@param\s+` + regexp.QuoteMeta(v.Name.String()) + `\b`).FindStringIndex(src.Slice(doc))
	if tag == nil {
		return
	}
	span := source.Span{Start: doc.Start + source.Pos(tag[0]), End: doc.End}
	if next := nextTag.FindStringIndex(src.Text[doc.Start+source.Pos(tag[1]) : doc.End]); next != nil {
		span.End = doc.Start + source.Pos(tag[1]+next[0])
	}
	l.take(span)
	l.replace(span, "")
}
