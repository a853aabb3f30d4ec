package trace

import (
	"sort"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A tree is a file's scope tree, with the scopes outside it that lookups reach.
type tree struct {
	*present.View
	root *sema.Scope
	// depths counts from 1 at the root. A scope outside the file has none.
	depths map[*sema.Scope]int
	homes  map[sema.Symbol]*sema.Scope
	// owned holds the scope of each class and package that has been met.
	owned map[types.Symbol]*sema.Scope
	named map[scopedName][]types.Symbol
	// single and onDemand are the two kinds of import (JLS 7.5).
	single, onDemand *sema.Scope
}

type scopedName struct {
	scope *sema.Scope
	name  names.Name
}

func newTree(view *present.View, root *sema.Scope) *tree {
	t := &tree{
		View: view, root: root, depths: map[*sema.Scope]int{}, homes: map[sema.Symbol]*sema.Scope{},
		owned: map[types.Symbol]*sema.Scope{}, named: map[scopedName][]types.Symbol{},
		single: &sema.Scope{Kind: "single imports"}, onDemand: &sema.Scope{Kind: "on-demand imports"},
	}
	t.index(root)
	t.owned[view.Universe.Package(view.File.PackageName)] = root
	return t
}

func (t *tree) index(scope *sema.Scope) {
	t.depths[scope] = t.depths[scope.Parent] + 1
	t.own(scope)
	for _, s := range scope.Symbols {
		if t.homes[s] == nil {
			t.homes[s] = scope
		}
		key := scopedName{scope, present.Unwrap(s).Base().Name}
		t.named[key] = append(t.named[key], present.Unwrap(s))
	}
	for _, child := range scope.Children {
		t.index(child)
	}
}

func (t *tree) own(scope *sema.Scope) {
	if c := classOf(scope); c != nil && t.owned[c] == nil {
		t.owned[c] = scope
		for _, super := range scope.Supers {
			t.own(super)
		}
	}
}

func classOf(scope *sema.Scope) *types.Class {
	c, _ := present.Unwrap(scope.Owner).(*types.Class)
	return c
}

// ofClass leaves out the members of a class that the file does not inherit from: listing them would complete it.
func (t *tree) ofClass(c *types.Class) *sema.Scope {
	if t.owned[c] == nil {
		t.owned[c] = &sema.Scope{Kind: c.KindName(), Name: c.Name.String(), Owner: present.Symbol(c)}
	}
	return t.owned[c]
}

func (t *tree) ofPackage(p *types.Package) *sema.Scope {
	if t.owned[p] == nil {
		t.owned[p] = &sema.Scope{Kind: "package", Name: p.Path, Owner: present.Symbol(p)}
	}
	return t.owned[p]
}

func (t *tree) innermost(at source.Pos) *sema.Scope {
	for scope := t.root; ; {
		i := sort.Search(len(scope.Children), func(i int) bool { return scope.Children[i].Extent.End > at })
		if i == len(scope.Children) || scope.Children[i].Extent.Start > at {
			return scope
		}
		scope = scope.Children[i]
	}
}

// shadowed returns the variable or type that the name of s would mean in its scope if s were not there (JLS 6.4.1).
func (t *tree) shadowed(symbol sema.Symbol, home *sema.Scope) sema.Symbol {
	s := present.Unwrap(symbol)
	_, isVar := s.(*types.Var)
	if !isVar && !isType(s) {
		return nil
	}
	name := s.Base().Name
	for scope := home; scope != nil; scope = scope.Parent {
		class := classOf(scope)
		for _, other := range t.named[scopedName{scope, name}] {
			_, otherIsVar := other.(*types.Var)
			inScope := class != nil || scope == t.root || other.Base().NameSpan.Start < s.Base().NameSpan.Start
			if scope != home && inScope && (isVar && otherIsVar || !isVar && isType(other)) {
				return present.Symbol(other)
			}
		}
		if class != nil {
			if other := inherited(class, name, isVar); other != nil {
				return present.Symbol(other)
			}
		}
	}
	if other := t.FindType(nil, name); !isVar && other != s {
		return present.Symbol(other)
	}
	return nil
}

func isType(s types.Symbol) bool {
	switch s.(type) {
	case *types.Class, *types.TypeVar:
		return true
	}
	return false
}

// inherited returns the field or member class of a name that a class gets from above, or nil.
func inherited(class *types.Class, name names.Name, isField bool) types.Symbol {
	for _, super := range class.Supers().Classes {
		if field := lookup.FieldOf(super, name); isField && field != nil && types.InheritedIn(field.Flags, field.Owner, class) {
			return field
		}
		if member := lookup.MemberClassOf(super, name); !isField && member != nil && types.InheritedIn(member.Flags, member.Outer, class) {
			return member
		}
	}
	return nil
}
