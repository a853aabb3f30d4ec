package refactor

import (
	"regexp"
	"slices"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A list is the parameters of a declaration or a lambda, the arguments of a call, or the types in a Javadoc link.
type list struct {
	*file
	// owner is nil for a link.
	owner syntax.Node
	items []source.Span
	// nodes are the items, except in a link.
	nodes []syntax.Node
	// end is where an item goes if there is none.
	end source.Pos
}

func listOf[N syntax.Node](f *file, owner syntax.Node, nodes []N, end source.Pos) list {
	l := list{file: f, owner: owner, end: end}
	for _, n := range nodes {
		l.items, l.nodes = append(l.items, n.Span()), append(l.nodes, n)
	}
	return l
}

func (l list) declares() bool { return is[*syntax.MethodDecl](l.owner) || is[*syntax.Lambda](l.owner) }

// listsOf finds all the lists that follow the parameters of a method, the smallest first, so that an argument is
// rewritten before it is moved.
func (f *file) listsOf(decl *syntax.MethodDecl) ([]list, error) {
	w, m := f.work, f.SymbolOf(decl).(*types.Method)
	users, err := w.users(m)
	if err != nil {
		return nil, err
	}
	family, err := w.familyOf(m, users)
	if err != nil {
		return nil, err
	}
	for _, other := range family {
		switch {
		case other.File == nil || other.Decl() == nil || other.Is(types.Implicit):
			return nil, f.refuse(&decl.Name, "the method of %s would have to change too, and is not written in this workspace", other.Owner)
		case other.Is(types.Canonical):
			return nil, f.refuse(&decl.Name, "a record's components fix the parameters of this constructor")
		case other.IsConstructor() && f.Lombok:
			f.doubt(&decl.Name, "code that Lombok generates may call this constructor")
		}
	}
	// A lambda implements a method without naming it.
	if slices.ContainsFunc(family, func(m *types.Method) bool { return m.Is(types.Abstract) && m.Owner.Is(types.Interface) }) {
		paths, err := w.program.Implementers(w.ctx, present.Symbols(family))
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if other, err := w.open(path); err != nil {
				return nil, err
			} else if !slices.Contains(users, other) {
				users = append(users, other)
			}
		}
	}
	var all []list
	for _, user := range users {
		user.doubtNamesakes(m)
		own, err := user.listsIn(family)
		if err != nil {
			return nil, err
		}
		all = append(append(all, own...), user.links(family)...)
	}
	slices.SortStableFunc(all, func(a, b list) int { return int(a.size() - b.size()) })
	return all, w.addDependents(family...)
}

func (l list) size() source.Pos {
	if len(l.items) == 0 {
		return 0
	}
	return l.items[len(l.items)-1].End - l.items[0].Start
}

// afterParenthesis returns the end of the first parenthesis that opens after a position, or -1 if another token comes first.
func (f *file) afterParenthesis(from, limit source.Pos) source.Pos {
	if tokens := tokensIn(f.File, source.Span{Start: from, End: limit}); len(tokens) > 0 && f.File.Source.Slice(tokens[0]) == "(" {
		return tokens[0].End
	}
	return -1
}

func (f *file) listsIn(family []*types.Method) (all []list, err error) {
	f.Inspect(f.File, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.MethodDecl:
			if isAmong(f.SymbolOf(n), family) {
				f.doubtAnnotations(n, "may have a framework call the method")
				all = append(all, listOf(f, n, n.Params, f.afterParenthesis(n.Name.End, n.End)))
			}
		case *syntax.Call:
			if isAmong(f.SymbolOf(&n.Name), family) {
				all = append(all, listOf(f, n, n.Args, n.Lparen+1))
			}
		case *syntax.New:
			if isAmong(f.SymbolOf(n), family) {
				all = append(all, listOf(f, n, n.Args, n.Lparen+1))
			}
		case *syntax.ConstructorCall:
			if isAmong(f.SymbolOf(n), family) {
				all = append(all, listOf(f, n, n.Args, n.Lparen+1))
			}
		case *syntax.EnumConstant:
			if isAmong(f.SymbolOf(n), family) {
				all = append(all, listOf(f, n, n.Args, f.afterParenthesis(n.Name.End, n.End)))
			}
		case *syntax.Lambda:
			if m, _ := f.ImplementedBy(n); isAmong(m, family) {
				all = append(all, listOf(f, n, n.Params, f.afterParenthesis(n.Start, n.Arrow)))
			} else if m == nil && family[0].Owner.Is(types.Interface) && len(n.Params) == len(family[0].Params) {
				f.doubt(n, "what this lambda implements is unknown")
			}
		case *syntax.MethodRef:
			if m, _ := f.ImplementedBy(n); isAmong(m, family) || isAmong(f.SymbolOf(&n.Name), family) {
				err = f.refuse(n, "this method reference relies on the parameters as they are; make it a lambda first")
			}
		}
		return true
	})
	return all, err
}

var (
	linkedTypes = regexp.MustCompile(`^\(([^)]*)\)`)
	linkedType  = regexp.MustCompile(`[^,\s*](?:[^,]*[^,\s*])?`)
)

// links returns the lists of types in the Javadoc links to some methods.
func (f *file) links(family []*types.Method) (all []list) {
	for _, o := range f.Occurrences() {
		rest := f.File.Source.Text[o.End:]
		if o.Usage&sema.InDoc == 0 || !isAmong(present.Unwrap(o.Symbol), family) || !linkedTypes.MatchString(rest) {
			continue
		}
		l := list{file: f, end: o.End + 1}
		for _, item := range linkedType.FindAllStringIndex(linkedTypes.FindStringSubmatch(rest)[1], -1) {
			l.items = append(l.items, source.Span{Start: l.end + source.Pos(item[0]), End: l.end + source.Pos(item[1])})
		}
		all = append(all, l)
	}
	return all
}

// swapParameters has a parameter change places with the next.
func (f *file) swapParameters(decl *syntax.MethodDecl, i int) error {
	lists, err := f.listsOf(decl)
	for _, l := range lists {
		if l.owner != nil && !l.declares() && l.effectsOf(l.nodes[i]).conflicts(l.effectsOf(l.nodes[i+1])) {
			return l.refuse(l.nodes[i], "this argument would then be evaluated after the next, and the order may matter")
		}
		first, second := l.take(l.items[i]), l.take(l.items[i+1])
		l.replace(l.items[i], second)
		l.replace(l.items[i+1], first)
	}
	return err
}

func (f *file) removeParameter(decl *syntax.MethodDecl, i int) error {
	lists, err := f.listsOf(decl)
	if err != nil {
		return err
	}
	removed := map[*file][]source.Span{}
	for _, l := range lists {
		end := i + 1
		if decl.Params[i].Varargs {
			end = len(l.items)
		}
		if end <= i {
			continue
		}
		if l.owner != nil && !l.declares() && !l.effectsOf(l.nodes[i:end]...).harmless() {
			return l.refuse(l.nodes[i], "this argument would no longer be evaluated")
		}
		span, code := source.Span{Start: l.items[i].Start, End: l.items[end-1].End}, ""
		if i > 0 {
			span.Start = l.items[i-1].End
		} else if end < len(l.items) {
			span.End = l.items[end].Start
		} else if l.end < 0 && l.declares() {
			code = "()"
		}
		l.take(span)
		l.replace(span, code)
		removed[l.file] = append(removed[l.file], span)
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

// introduceParameter makes a new parameter of an expression, which each call then passes.
func (f *file) introduceParameter(e syntax.Expr) error {
	member, _ := f.memberAround(e)
	decl := member.(*syntax.MethodDecl)
	t, err := f.typeToHold(e)
	if err != nil {
		return err
	}
	if err := f.checkPassable(e); err != nil {
		return err
	}
	lists, err := f.listsOf(decl)
	if err != nil {
		return err
	}
	at := len(decl.Params)
	if at > 0 && decl.Params[at-1].Varargs {
		at--
	}
	for _, l := range lists {
		position := l.end
		if l.owner != nil {
			position = l.owner.Span().Start
		}
		to := destination{file: l.file, env: compose.NewPlace(l.Info, l.table, position).Env, draft: l.draft}
		switch owner := l.owner.(type) {
		case nil:
			l.insert(at, to.typeName(types.Erasure(to.typeHere(t))))
		case *syntax.MethodDecl, *syntax.Lambda:
			code := l.fresh(compose.NameFor(e, t), owner)
			if delete(l.given, code); owner == decl {
				f.replaceOperand(e, code)
			}
			if lambda, ok := owner.(*syntax.Lambda); !ok || len(lambda.Params) > 0 && lambda.Params[0].Type != nil {
				code = to.typeName(to.typeHere(t)) + " " + code
			}
			l.insert(at, code)
		default:
			l.insert(at, f.argumentFor(e, to))
		}
	}
	return nil
}

// argumentFor writes an expression for a caller. One that cannot see a private constant gets its value.
func (f *file) argumentFor(e syntax.Expr, to destination) string {
	var rewrites []rewrite
	for _, id := range collect[*syntax.Ident](f, e) {
		if v, ok := f.SymbolOf(id).(*types.Var); ok && v.Is(types.Private) && to.file != f && f.ValueOf(e).Valid() {
			if t := f.TypeOf(e); t == types.Byte || t == types.Short {
				return "(" + t.String() + ") " + present.Literal(f.ValueOf(e))
			}
			return present.Literal(f.ValueOf(e))
		} else if f.isSimple(id) {
			rewrites = append(rewrites, f.staticName(id, to)...)
		}
	}
	return f.copy(syntax.Unparen(e).Span(), rewrites)
}

// checkPassable returns the reason why a caller could not evaluate an expression of the method, to the same effect.
func (f *file) checkPassable(e syntax.Expr) error {
	own := f.effectsOf(e)
	switch {
	case !own.harmless() || own.looks || own.creates:
		return f.refuse(e, "this would be evaluated before the call, and perhaps to another effect")
	case len(collect[*syntax.This](f, e)) > 0 || len(f.Captured(e)) > 0 || slices.ContainsFunc(own.reads, func(v *types.Var) bool { return !v.Is(types.Static) }):
		return f.refuse(e, "this depends on what only the method has")
	case f.ValueOf(e).Valid() && f.constancyMatters(e):
		return f.refuse(e, "the code around this depends on its being a constant")
	}
	return nil
}

// typeHere is classHere for a type without arguments. It leaves any other as it is.
func (d destination) typeHere(t types.Type) types.Type {
	if class, ok := t.(*types.ClassType); ok && !class.Parameterized() {
		return d.classHere(class.Sym).Raw()
	}
	return t
}

// insert adds an item at an index.
func (l list) insert(i int, code string) {
	switch {
	case l.end < 0 && len(l.items) == 1 && l.declares():
		l.replace(point(l.items[0].Start), "(")
		l.replace(point(l.items[0].End), ", "+code+")")
	case l.end < 0 && len(l.items) == 0:
		l.replace(point(l.owner.(*syntax.EnumConstant).Name.End), "("+code+")")
	case len(l.items) == 0:
		l.replace(point(l.end), code)
	case i == 0:
		l.replace(point(l.items[0].Start), code+", ")
	default:
		l.replace(point(l.items[i-1].End), ", "+code)
	}
}
