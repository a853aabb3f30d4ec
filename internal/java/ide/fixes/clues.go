package fixes

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/ide/assist"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// maxUses is the most uses of an undeclared name that are read for clues.
const maxUses = 20

// clues are what the uses of something undeclared say about its type.
type clues struct {
	// given are the types of the values that are assigned to it, and wanted has the alternatives for each read.
	given  []types.Type
	wanted [][]types.Type
	// members are selected from it.
	members []names.Name
	// calls are those of its methods, each with what is wanted of its result.
	calls []callClue
	// elements are the clues about the elements that are taken from it, or nil.
	elements *clues
}

type callClue struct {
	name   names.Name
	args   []types.Type
	result []types.Type
}

// usesOf returns the places of the unknown names in a span that are spelled like a given one.
func (f *fixer) usesOf(name *syntax.Ident, within source.Span) (uses []*assist.Place) {
	for _, span := range f.Analysis.Unknown {
		if within.Encloses(span) && len(uses) < maxUses && f.File.Source.Slice(span) == f.File.Source.Slice(name.Span()) {
			uses = append(uses, f.inWhole(span.Start))
		}
	}
	return uses
}

// give notes a value that is assigned. One whose type arguments depend on its target gives only its class.
func (c *clues) give(p *assist.Place, value syntax.Expr) {
	t := p.TypeOf(value)
	switch value := syntax.Unparen(value).(type) {
	case *syntax.Conditional:
		if !types.IsPrimitive(t) {
			c.give(p, value.Then)
			c.give(p, value.Else)
			return
		}
	case *syntax.New:
		generic, isGeneric := value.Type.(*syntax.GenericType)
		if class, ok := p.Referent(value.Type).(*types.Class); ok && isGeneric && len(generic.Args) == 0 && isVague(t) {
			t = class.Raw()
		}
	case *syntax.Call:
		if m, ok := p.SymbolOf(&value.Name).(*types.Method); ok && types.MentionsVars(m.Result, m.TypeParams) && isVague(t) {
			t = types.Erasure(m.Result)
		}
	}
	if t != types.Null && t != types.Void && !types.IsUnknown(t) {
		c.given = append(c.given, t)
	}
}

// isVague reports whether a type says nothing of its type arguments.
func isVague(t types.Type) bool {
	class, ok := t.(*types.ClassType)
	return types.HasUnknown(t) || ok && !slices.ContainsFunc(class.Args, func(arg types.Type) bool { return !types.IsClass(arg, types.ObjectClass) })
}

// parameterize gives a raw type the arguments that the uses suggest.
func (c *clues) parameterize(p *assist.Place, t types.Type) types.Type {
	raw, ok := t.(*types.ClassType)
	if !ok || !raw.IsRaw() || len(raw.Sym.TypeParams) == 0 {
		return t
	}
	declared, args := raw.Sym.Type(), make([]types.Type, len(raw.Sym.TypeParams))
	var match func(formal, actual types.Type)
	match = func(formal, actual types.Type) {
		if wildcard, ok := actual.(*types.Wildcard); ok {
			actual = wildcard.Bound
		}
		if types.IsUnknown(actual) || actual == types.Null || actual == types.Void || types.IsClass(actual, types.ObjectClass) {
			return
		}
		switch formal := formal.(type) {
		case *types.TypeVar:
			if formal.Owner == raw.Sym && args[formal.Index] == nil {
				args[formal.Index] = p.Universe.Box(p.Loosened(actual))
			}
		case *types.Wildcard:
			if formal.Bound != nil {
				match(formal.Bound, actual)
			}
		case *types.ClassType:
			given := types.AsSuper(actual, formal.Sym)
			if class := types.ClassOf(actual); given == nil && class != nil {
				formal, given = types.AsSuper(formal, class), types.AsSuper(actual, class)
			}
			if formal != nil && given != nil && len(formal.Args) == len(given.Args) {
				for i, arg := range formal.Args {
					match(arg, given.Args[i])
				}
			}
		}
	}
	for _, wanted := range slices.Concat(c.wanted...) {
		match(declared, wanted)
	}
	for _, call := range c.calls {
		for _, m := range lookup.MethodsOf(raw.Sym, call.name) {
			if sig := types.SignatureIn(declared, m); len(sig.Params) == len(call.args) {
				for _, wanted := range call.result {
					match(sig.Result, wanted)
				}
				for i, arg := range call.args {
					match(sig.Params[i], arg)
				}
			}
		}
	}
	for i, param := range raw.Sym.TypeParams {
		if args[i] == nil && !types.IsClass(param.Bound(), types.ObjectClass) {
			return t
		}
		args[i] = cmp.Or(args[i], p.Universe.Object())
	}
	return types.Instance(nil, raw.Sym, args)
}

func (c *clues) read(p *assist.Place, use syntax.Node) {
	switch parent := p.Parent(use).(type) {
	case *syntax.Assign:
		if use == parent.X {
			c.give(p, parent.Y)
		}
	case *syntax.Select:
		c.members = append(c.members, parent.Name.Name)
	case *syntax.Call:
		if use == parent.X {
			clue := callClue{name: parent.Name.Name, result: p.Expected(parent).Types}
			for _, arg := range parent.Args {
				clue.args = append(clue.args, p.TypeOf(arg))
			}
			c.members, c.calls = append(c.members, parent.Name.Name), append(c.calls, clue)
		}
	case *syntax.MethodRef:
		c.members = append(c.members, parent.Name.Name)
	case *syntax.Index:
		if use == parent.X {
			c.elements = cmp.Or(c.elements, &clues{})
			c.elements.read(p, parent)
		}
	case *syntax.Paren:
		if s, ok := p.Parent(parent).(*syntax.Switch); ok {
			for _, kase := range s.Cases {
				for _, label := range kase.Labels {
					if name, ok := label.(*syntax.Ident); ok && p.SymbolOf(name) == nil {
						c.members = append(c.members, name.Name)
					} else if t := p.TypeOf(label); !types.IsUnknown(t) && t != types.Null {
						c.given = append(c.given, t)
					}
				}
			}
		}
	}
	if alternatives := p.Expected(use).Types; len(alternatives) > 0 {
		c.wanted = append(c.wanted, alternatives)
	}
}

// guesses returns the types that the clues suggest, those that agree with most of them first. It is never empty.
func (c *clues) guesses(p *assist.Place) []types.Type {
	u := p.Universe
	all := slices.Clone(c.given)
	if len(c.given) > 1 && !slices.ContainsFunc(c.given, types.IsPrimitive) {
		all = append(all, u.Lub(c.given))
	}
	for _, t := range slices.Concat(c.wanted...) {
		all = append(all, p.Loosened(t))
	}
	if c.elements != nil {
		for _, t := range c.elements.guesses(p)[:2] {
			all = append(all, types.ArrayOf(t))
		}
	}
	all = append(all, u.Object(), u.Type(types.StringClass), types.Int)
	for _, t := range c.given {
		// A variable is often declared with an interface of its first value.
		if class, ok := types.Project(t).(*types.ClassType); ok {
			for _, super := range class.Sym.Ancestors()[1:] {
				all = append(all, types.AsSuper(class, super))
			}
		}
	}
	all = append(all, p.TypesAtHand()...)
	all = append(all, u.Type(types.ClassClass), types.ArrayOf(u.Object()))
	for _, name := range []string{"java.lang.StringBuilder", "java.util.List", "java.util.Map", "java.util.Set", "java.util.Iterator", "java.util.Optional"} {
		if class := u.TopLevel(name); class != nil {
			all = append(all, class.Raw())
		}
	}
	var distinct []types.Type
	scores := map[types.Type]int{}
	for _, t := range all {
		for _, t := range []types.Type{c.parameterize(p, t), t} {
			if t != types.Void && !slices.ContainsFunc(distinct, func(other types.Type) bool { return types.Identical(t, other) }) {
				distinct, scores[t] = append(distinct, t), c.agreement(p, t)
			}
		}
	}
	slices.SortStableFunc(distinct, func(a, b types.Type) int { return scores[b] - scores[a] })
	return distinct
}

func (c *clues) agreement(p *assist.Place, t types.Type) (score int) {
	count := func(agrees bool) {
		if agrees {
			score++
		}
	}
	for _, given := range c.given {
		count(p.Universe.Loose(given, t).Possible())
	}
	for _, alternatives := range c.wanted {
		count(slices.ContainsFunc(alternatives, func(wanted types.Type) bool { return p.Universe.Loose(t, p.Loosened(wanted)).Possible() }))
	}
	for _, call := range c.calls {
		count(slices.ContainsFunc(types.SuperClasses(t), func(owner *types.Class) bool {
			return slices.ContainsFunc(owner.Named(call.name), func(m *types.Method) bool { return call.fits(p, types.SignatureIn(types.Capture(t), m)) })
		}))
	}
	for _, name := range c.members {
		count(p.HasMember(t, name))
	}
	if array, ok := t.(*types.Array); ok && c.elements != nil {
		score += 1 + c.elements.agreement(p, array.Elem)
	}
	return score
}

func (c callClue) fits(p *assist.Place, sig types.Signature) bool {
	converts := func(from, to types.Type) bool { return p.Universe.Loose(p.Loosened(from), p.Loosened(to)).Possible() }
	return slices.EqualFunc(c.args, sig.Params, converts) &&
		(len(c.result) == 0 || sig.Result != types.Void && slices.ContainsFunc(c.result, func(wanted types.Type) bool { return converts(sig.Result, wanted) }))
}
