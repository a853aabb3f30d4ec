package refactor

import (
	"regexp"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/source"
)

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
var nextTag = lazy.Regexp(`[ \t]*(\r\n?|\n)[ \t]*(\*+|///)?[ \t]*(@|[\r\n])|\s*\*/`)

// removeTag deletes the @param of a parameter.
func (l list) removeTag(v *types.Var) {
	doc, src := syntax.DocSpan(l.owner), l.File.Source
	tag := regexp.MustCompile(`((\r\n?|\n)[ \t]*(\*+|///)?)?[ \t]*@param\s+` + regexp.QuoteMeta(v.Name.String()) + `\b`).FindStringIndex(src.Slice(doc))
	if tag == nil {
		return
	}
	span := source.Span{Start: doc.Start + source.Pos(tag[0]), End: doc.End}
	if next := nextTag().FindStringIndex(src.Text[doc.Start+source.Pos(tag[1]) : doc.End]); next != nil {
		span.End = doc.Start + source.Pos(tag[1]+next[0])
	}
	l.take(span)
	l.replace(span, "")
}
