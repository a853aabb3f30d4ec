package assist

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Place is a position in a mended file, whose body at that position has been attributed.
type Place struct {
	*info.Info
	table *enter.Table
	at    source.Pos
	// path holds the nodes around the position, outermost first.
	path []syntax.Node
	env  *lookup.Env
}

// NewPlace works out what is in scope at the character that starts at a position.
func NewPlace(u *info.Info, table *enter.Table, at source.Pos) *Place {
	p := &Place{Info: u, table: table, at: at, env: table.File(u.File).Env}
	p.path = p.outward(u.File)
	slices.Reverse(p.path)
	for _, n := range p.path {
		p.enter(n)
	}
	for _, binding := range u.Bindings {
		if binding.Extent.Contains(at) {
			p.env = p.env.Declare(binding.Var)
		}
	}
	return p
}

func (p *Place) in(n syntax.Node) bool {
	return n != nil && n.Span().Start <= p.at && p.at < n.Span().End
}

// outward returns the nodes around the position, from the innermost out to n. Siblings can overlap, as the variables
// of one declaration and the type and lengths of a new array do. The deepest wins, and then a name.
func (p *Place) outward(n syntax.Node) (best []syntax.Node) {
	if b, ok := n.(*syntax.Block); ok {
		n = p.Body(b)
	}
	syntax.Inspect(n, func(child syntax.Node) bool {
		if child != n && p.in(child) {
			path := p.outward(child)
			if _, isName := path[0].(*syntax.Ident); len(path) > len(best) || len(path) == len(best) && isName {
				best = path
			}
		}
		return child == n
	})
	return append(best, n)
}

// enter adds what a node declares for the position (JLS 6.3).
func (p *Place) enter(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.ClassDecl:
		if c, ok := p.SymbolOf(n).(*types.Class); ok && (p.at > n.Lbrace || n.Implicit) {
			p.env = p.table.EnvOf(c)
		} else if ok {
			p.env = p.env.Header(c)
		}
	case *syntax.MethodDecl:
		if m, ok := p.SymbolOf(n).(*types.Method); ok {
			p.env = p.env.Member(m, m.Is(types.Static))
		}
		declareBefore(p, n.Params)
	case *syntax.Initializer:
		p.env = p.env.Member(nil, n.Static)
	case *syntax.EnumConstant:
		p.env = p.env.Member(nil, true)
	case *syntax.VarDecl:
		if field, ok := p.SymbolOf(n).(*types.Var); ok && field.Kind == types.Field {
			p.env = p.env.Member(nil, field.Is(types.Static))
		}
	case *syntax.VarDecls:
		declareBefore(p, n.Vars)
	case *syntax.Block:
		declareBefore(p, n.Stmts)
	case *syntax.Switch:
		for _, c := range n.Cases {
			declareBefore(p, c.Body)
		}
	case *syntax.For:
		declareBefore(p, n.Init)
	case *syntax.ForEach:
		if p.in(n.Body) {
			p.declare(n.Var)
		}
	case *syntax.Try:
		if p.at < n.Body.End {
			declareBefore(p, n.Resources)
		}
	case *syntax.Catch:
		declareBefore(p, []*syntax.VarDecl{n.Param})
	case *syntax.Lambda:
		declareBefore(p, n.Params)
	}
}

func declareBefore[N syntax.Node](p *Place, nodes []N) {
	for _, n := range nodes {
		if n.Span().End <= p.at {
			p.declare(n)
		}
	}
}

func (p *Place) declare(n syntax.Node) {
	switch n := n.(type) {
	case *syntax.VarDecls:
		declareBefore(p, n.Vars)
	case *syntax.VarDecl:
		if v, ok := p.SymbolOf(&n.Name).(*types.Var); ok && v.Kind != types.Field {
			p.env = p.env.Declare(v)
		}
	case *syntax.ClassDecl:
		if c := p.SymbolOf(n); c != nil {
			p.env = p.env.Declare(c)
		}
	}
}

// A receiver is what stands before a dot: a package, a class by its name, or a value.
type receiver struct {
	pkg    *types.Package
	typ    types.Type
	isName bool
	// isSuper tells that the value is "super", which has its protected members.
	isSuper bool
}

func (p *Place) receiver(x syntax.Expr) receiver {
	named := p.Referent(x)
	if named == nil && isDottedName(x) {
		// Attribution takes back a package's meaning when the name after it is not found.
		named = p.env.File.Canonical(x)
	}
	switch named := named.(type) {
	case *types.Package:
		return receiver{pkg: named}
	case *types.Class:
		return receiver{typ: named.Type(), isName: true}
	}
	_, isSuper := x.(*syntax.Super)
	return receiver{typ: types.Capture(p.TypeOf(x)), isSuper: isSuper}
}

func isDottedName(x syntax.Expr) bool {
	if s, ok := x.(*syntax.Select); ok {
		return isDottedName(s.X)
	}
	_, ok := x.(*syntax.Ident)
	return ok
}

// simpleName returns the name at the place, unless it is qualified or a method's.
func (p *Place) simpleName() (names.Name, bool) {
	name, ok := p.around(0).(*syntax.Ident)
	if !ok {
		return 0, false
	}
	switch parent := p.around(1).(type) {
	case *syntax.Select:
		ok = name != &parent.Name
	case *syntax.Call:
		ok = name != &parent.Name
	case *syntax.MethodRef:
		ok = name != &parent.Name
	}
	return name.Name, ok
}
