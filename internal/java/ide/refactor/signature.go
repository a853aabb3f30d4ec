package refactor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/ide/compose"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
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
	// A method reference has no items. It implements a method of the family, or calls one, or both.
	implements, calls bool
}

func listOf[N syntax.Node](f *file, owner syntax.Node, nodes []N, end source.Pos) list {
	l := list{file: f, owner: owner, end: end}
	for _, n := range nodes {
		l.items, l.nodes = append(l.items, n.Span()), append(l.nodes, n)
	}
	return l
}

func (l list) declares() bool { return is[*syntax.MethodDecl](l.owner) || is[*syntax.Lambda](l.owner) }

// passes reports whether the list is the arguments of a call.
func (l list) passes() bool {
	return l.owner != nil && !l.declares() && !is[*syntax.MethodRef](l.owner)
}

func (l list) destination() destination {
	position := l.end
	if decl, ok := l.owner.(*syntax.MethodDecl); ok && len(decl.Params) > 0 {
		position = decl.Params[0].Start
	} else if l.owner != nil && !ok {
		position = l.owner.Span().Start
	}
	return destination{file: l.file, env: compose.NewPlace(l.Info, l.table, position).Env, draft: l.draft}
}

// reshape turns a method reference into a lambda, and changes those of its parameters and arguments that follow the family.
func (l list) reshape(params func([]string) []string, args func([]string) ([]string, error)) error {
	ref := l.owner.(*syntax.MethodRef)
	lambda, err := l.lambdaFor(ref)
	if err != nil {
		return err
	} else if inv := l.InvocationOf(ref); l.calls && (inv == nil || inv.Method.Is(types.Varargs)) || lambda.makesArray {
		return l.refuse(ref, "this method reference relies on the parameters as they are; make it a lambda first")
	}
	all := lambda.params
	if l.implements {
		lambda.params = params(slices.Clone(all))
	}
	if l.calls {
		lambda.args, err = args(slices.Clone(lambda.args))
	}
	if slices.ContainsFunc(all, func(name string) bool {
		return !slices.Contains(lambda.params, name) && (slices.Contains(lambda.args, name) || strings.HasPrefix(lambda.callee, name+"."))
	}) {
		return l.refuse(ref, "the parameter is used here")
	}
	l.replace(ref.Span(), lambda.String())
	return err
}

// HasFixedParameters reports whether a library, a generator or a record's components fix the parameters of a method.
func HasFixedParameters(m *types.Method) bool {
	isFixed := func(m *types.Method) bool { return m.Decl() == nil || m.Is(types.Implicit|types.Canonical) }
	return isFixed(m) || slices.ContainsFunc(m.Overridden(), isFixed)
}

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
		all = slices.Concat(all, user.listsIn(family), user.links(family))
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

func (f *file) listsIn(family []*types.Method) (all []list) {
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
			m, _ := f.ImplementedBy(n)
			if l := (list{file: f, owner: n, implements: isAmong(m, family), calls: isAmong(f.SymbolOf(&n.Name), family)}); l.implements || l.calls {
				all = append(all, l)
			}
		}
		return true
	})
	// A call with the wrong number of arguments is an error already.
	return slices.DeleteFunc(all, func(l list) bool {
		wanted := len(family[0].Params)
		return (l.passes() || l.declares()) && len(l.items) != wanted && (!family[0].Is(types.Varargs) || len(l.items) < wanted-1)
	})
}

var (
	linkedTypes = lazy.Regexp(`^\(([^)]*)\)`)
	linkedType  = lazy.Regexp(`[^,\s*](?:[^,]*[^,\s*])?`)
)

// links returns the lists of types in the Javadoc links to some methods.
func (f *file) links(family []*types.Method) (all []list) {
	for _, o := range f.Occurrences() {
		rest := f.File.Source.Text[o.End:]
		if o.Usage&sema.InDoc == 0 || !isAmong(present.Unwrap(o.Symbol), family) || !linkedTypes().MatchString(rest) {
			continue
		}
		l := list{file: f, end: o.End + 1}
		for _, item := range linkedType().FindAllStringIndex(linkedTypes().FindStringSubmatch(rest)[1], -1) {
			l.items = append(l.items, source.Span{Start: l.end + source.Pos(item[0]), End: l.end + source.Pos(item[1])})
		}
		all = append(all, l)
	}
	return all
}

// swapParameters has a parameter change places with the next.
func (f *file) swapParameters(decl *syntax.MethodDecl, i int) error {
	lists, err := f.listsOf(decl)
	swapped := func(items []string) []string {
		items[i], items[i+1] = items[i+1], items[i]
		return items
	}
	for _, l := range lists {
		if is[*syntax.MethodRef](l.owner) {
			err = cmp.Or(err, l.reshape(swapped, func(args []string) ([]string, error) { return swapped(args), nil }))
			continue
		} else if l.passes() && l.effectsOf(l.nodes[i]).conflicts(l.effectsOf(l.nodes[i+1])) {
			return l.refuse(l.nodes[i], "this argument would then be evaluated after the next, and the order may matter")
		}
		first, second := l.take(l.items[i]), l.take(l.items[i+1])
		l.replace(l.items[i], second)
		l.replace(l.items[i+1], first)
	}
	return err
}

// insert adds an item at an index.
func (l list) insert(i int, code string) {
	switch {
	case l.end < 0 && len(l.items) == 1 && l.declares() && i == 0:
		l.replace(point(l.items[0].Start), "("+code+", ")
		l.replace(point(l.items[0].End), ")")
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
