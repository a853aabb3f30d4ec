package present

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

type scopeBuilder struct {
	*View
	// all are the scopes under the root, outer ones before inner ones of the same extent.
	all     []*sema.Scope
	current *sema.Scope
	ofClass map[*types.Class]*sema.Scope
}

// Scopes returns the file's scope tree (JLS 6.3). Its root is the package, with the file's top-level classes.
func (v *View) Scopes() *sema.Scope {
	root := &sema.Scope{Kind: "package", Name: v.File.PackageName, Extent: source.Span{End: source.Pos(len(v.File.Text().Text))}}
	if root.Name != "" {
		root.Owner = pkg{v.Universe.Package(root.Name)}
	}
	b := &scopeBuilder{View: v, current: root, ofClass: map[*types.Class]*sema.Scope{}}
	b.children(v.File)
	b.patternScopes()
	nest(root, b.all)
	for _, scope := range b.all {
		if c, ok := scope.Owner.(class); ok {
			b.linkSupers(scope, c.it)
		}
	}
	return root
}

func (b *scopeBuilder) children(parent syntax.Node) {
	b.inspect(parent, func(n syntax.Node) bool { return n == parent || b.visit(n) })
}

// open visits what is under a node in a new scope.
func (b *scopeBuilder) open(n syntax.Node, kind string, owner sema.Symbol) *sema.Scope {
	scope := &sema.Scope{Kind: kind, Extent: n.Span(), Owner: owner}
	if owner != nil {
		scope.Name = owner.Name()
	}
	outer := b.current
	b.all, b.current = append(b.all, scope), scope
	b.children(n)
	b.current = outer
	return scope
}

func (b *scopeBuilder) declare(s types.Symbol) {
	if v, ok := s.(*types.Var); s != nil && (!ok || v.Kind != types.Binding) {
		b.current.Symbols = append(b.current.Symbols, Symbol(s))
	}
}

func (b *scopeBuilder) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.VarDecl:
		b.declare(b.SymbolOf(&n.Name))
		return true
	case *syntax.TypeParam:
		b.declare(b.SymbolOf(&n.Name))
		return true
	case *syntax.ClassDecl:
		b.classDecl(n)
	case *syntax.MethodDecl:
		m := Symbol(b.SymbolOf(n))
		if m == nil {
			return false
		}
		b.open(n, m.Kind().String(), m)
	case *syntax.Block:
		b.open(n, "block", nil)
	case *syntax.Lambda:
		b.open(n, "lambda", nil)
	case *syntax.For, *syntax.ForEach:
		b.open(n, "for", nil)
	case *syntax.Switch:
		b.open(n, "switch", nil)
	case *syntax.Catch:
		b.open(n, "catch", nil)
	case *syntax.Try:
		if len(n.Resources) == 0 {
			return true
		}
		b.open(n, "try", nil).Extent.End = n.Body.End
	default:
		return true
	}
	return false
}

func (b *scopeBuilder) classDecl(decl *syntax.ClassDecl) {
	c, ok := b.SymbolOf(decl).(*types.Class)
	if !ok {
		return
	}
	if !c.Is(types.Anonymous) {
		b.declare(c)
	}
	scope := b.open(decl, c.KindName(), class{c})
	if c.Is(types.Anonymous) {
		scope.Kind, scope.Name = "class", c.String()
	}
	// The class knows its members better than the tree does: some are implicit.
	scope.Symbols = append(Symbols(c.TypeParams), class{c}.Members()...)
	b.ofClass[c] = scope
}

// patternScopes adds a scope for each stretch in which pattern variables can be used (JLS 6.3.1).
func (b *scopeBuilder) patternScopes() {
	byExtent := map[source.Span]*sema.Scope{}
	var scopes []*sema.Scope
	for _, binding := range b.Bindings {
		scope := byExtent[binding.Extent]
		if scope == nil && binding.Extent.End > binding.Extent.Start {
			scope = &sema.Scope{Kind: "pattern", Extent: binding.Extent}
			byExtent[binding.Extent], scopes = scope, append(scopes, scope)
		}
		if scope == nil {
			continue
		}
		earlier := scope.Symbols
		for _, v := range binding.Vars {
			if s := Symbol(v); !slices.Contains(earlier, s) {
				scope.Symbols = append(scope.Symbols, s)
			}
		}
	}
	b.all = append(scopes, b.all...)
}

// nest makes a tree of scopes by their extents.
func nest(root *sema.Scope, scopes []*sema.Scope) {
	slices.SortStableFunc(scopes, func(a, b *sema.Scope) int {
		return cmp.Or(cmp.Compare(a.Extent.Start, b.Extent.Start), cmp.Compare(b.Extent.End, a.Extent.End))
	})
	parent := root
	for _, scope := range scopes {
		for parent != root && parent.Extent.End <= scope.Extent.Start {
			parent = parent.Parent
		}
		scope.Extent.End = min(scope.Extent.End, parent.Extent.End)
		scope.Parent, parent.Children = parent, append(parent.Children, scope)
		parent = scope
	}
}

func (b *scopeBuilder) linkSupers(scope *sema.Scope, c *types.Class) {
	for _, super := range directSupers(c) {
		above := b.ofClass[super]
		if above == nil {
			above = &sema.Scope{Kind: super.KindName(), Name: super.Name.String(), Owner: class{super}, Symbols: class{super}.Members()}
			b.ofClass[super] = above
			b.linkSupers(above, super)
		}
		scope.Supers = append(scope.Supers, above)
	}
}
