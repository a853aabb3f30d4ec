package present

import (
	"cmp"
	"slices"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// View presents an attributed file.
type View struct {
	*info.Info
	// Covers tells which bodies were attributed, and which doc comments are wanted.
	Covers func(source.Span) bool
	// FindType returns the class that a simple name means inside a class of the file, or outside all for nil.
	FindType func(inside *types.Class, name names.Name) types.Symbol
	// HasModule reports whether a module exists.
	HasModule func(name string) bool
}

// inspect is syntax.Inspect, through the bodies that were attributed.
func (v *View) inspect(root syntax.Node, visit func(syntax.Node) bool) {
	syntax.Inspect(root, func(n syntax.Node) bool {
		if b, ok := n.(*syntax.Block); ok && b.Deferred {
			if v.Covers(b.Span()) {
				v.inspect(v.Body(b), visit)
			}
			return false
		}
		return visit(n)
	})
}

type collector struct {
	*View
	found []sema.Occurrence
	// context is the usage of every name in the import being visited.
	context sema.Usage
	// marked holds names that are still to be visited, with their usages, the nearest last.
	marked []mark
	// open holds the classes that have begun, outer ones first. Some at the end may be over.
	open []*types.Class
}

type mark struct {
	name     *syntax.Ident
	usage    sema.Usage
	receiver *types.Class
}

// Occurrences lists the names that were bound, in order.
func (v *View) Occurrences() []sema.Occurrence {
	c := &collector{View: v, found: make([]sema.Occurrence, 0, v.NodeCount()/2)}
	v.inspect(v.File, c.visit)
	c.impliedCalls()
	for i := 0; len(v.Assumed) > 0 && i < len(c.found); i++ {
		if o := &c.found[i]; o.Role == sema.Ref && v.IsAssumed(o.Start) {
			o.Usage |= sema.Assumed
		}
	}
	slices.SortStableFunc(c.found, func(a, b sema.Occurrence) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Usage&(sema.Secondary|sema.Implied), b.Usage&(sema.Secondary|sema.Implied)))
	})
	return c.found
}

func (c *collector) add(at source.Span, role sema.Role, usage sema.Usage, s sema.Symbol) {
	if s != nil {
		c.found = append(c.found, sema.Occurrence{Span: at, Role: role, Usage: usage | c.context, Symbol: s})
	}
}

func (c *collector) mark(name *syntax.Ident, usage sema.Usage) {
	if name != nil {
		c.marked = append(c.marked, mark{name: name, usage: usage})
	}
}

func (c *collector) visit(n syntax.Node) bool {
	if c.Lombok {
		c.lombokUses(n)
	}
	switch n := n.(type) {
	case *syntax.Ident:
		c.name(n)
	case *syntax.Call:
		c.marked = append(c.marked, c.dispatch(&n.Name, n.X))
	case *syntax.MethodRef:
		c.marked = append(c.marked, c.dispatch(&n.Name, n.X))
	case *syntax.ClassLit:
		c.mark(lastName(n.Type), sema.Reflected)
	case *syntax.Assign:
		c.mark(lastName(syntax.Unparen(n.X)), sema.Written)
	case *syntax.Unary:
		if n.Op == syntax.Inc || n.Op == syntax.Dec {
			c.mark(lastName(syntax.Unparen(n.X)), sema.Written)
		}
	case *syntax.New:
		if class, ok := c.Referent(n.Type).(*types.Class); !ok || !class.Is(types.Interface) {
			c.add(n.Keyword, sema.Ref, sema.Called|sema.Keyword, Symbol(c.SymbolOf(n)))
		}
	case *syntax.ConstructorCall:
		c.add(n.Keyword, sema.Ref, sema.Called|sema.Keyword, Symbol(c.SymbolOf(n)))
	case *syntax.EnumConstant:
		c.add(n.Name.Span(), sema.Ref, sema.Called|sema.Keyword|sema.Secondary, Symbol(c.SymbolOf(n)))
		c.docComment(n)
	case *syntax.Annotation:
		c.loneElement(n)
	case *syntax.ClassDecl:
		c.docComment(n)
		c.overridingAccessors(n)
		if class, ok := c.SymbolOf(n).(*types.Class); ok {
			c.classAround(n.Start)
			c.open = append(c.open, class)
		}
	case *syntax.MethodDecl, *syntax.VarDecls:
		c.docComment(n)
	case *syntax.Import:
		c.importDecl(n)
		return false
	case *syntax.PackageDecl:
		c.docComment(n)
		c.annotations(n.Annotations)
		c.packageName(n.Name, sema.Def)
		return false
	case *syntax.ModuleDecl:
		c.moduleDecl(n)
		return false
	}
	return true
}

func (c *collector) name(id *syntax.Ident) {
	var how mark
	if last := len(c.marked) - 1; last >= 0 && c.marked[last].name == id {
		how, c.marked = c.marked[last], c.marked[:last]
	}
	s := c.SymbolOf(id)
	if s == nil || id.End <= id.Start || id.Name == names.Underscore && c.File.Release > 8 {
		return
	}
	role := sema.Ref
	if e := s.Base(); e.NameSpan == id.Span() && e.File == c.File {
		role = sema.Def
	}
	if id.Name == names.Init {
		how.usage |= sema.Keyword
	}
	c.found = append(c.found, sema.Occurrence{Span: id.Span(), Role: role, Usage: how.usage | c.context, Symbol: Symbol(s), Receiver: classSymbol(how.receiver)})
}

// loneElement adds the use of "value" that a single-element annotation implies (JLS 9.7.3).
func (c *collector) loneElement(a *syntax.Annotation) {
	if class, ok := c.Referent(a.Type).(*types.Class); ok && len(a.Args) == 1 && a.Args[0].Name == nil && lastName(a.Type) != nil {
		for _, element := range class.Named(names.Value) {
			c.add(lastName(a.Type).Span(), sema.Ref, sema.Keyword|sema.Secondary, method{element})
		}
	}
}

// overridingAccessors declares, at their components, the implicit accessors that implement a method (JLS 8.10.3).
func (c *collector) overridingAccessors(decl *syntax.ClassDecl) {
	record, ok := c.SymbolOf(decl).(*types.Class)
	if !ok || len(decl.Implements) == 0 {
		return
	}
	for _, component := range decl.Components {
		for _, m := range record.Named(component.Name.Name) {
			if m.Is(types.Implicit) && m.NameSpan == component.Name.Span() && len(m.Overridden()) > 0 {
				c.add(m.NameSpan, sema.Def, sema.Secondary, method{m})
			}
		}
	}
}

func (c *collector) annotations(list []*syntax.Annotation) {
	for _, a := range list {
		c.inspect(a, c.visit)
	}
}

// packageName adds each prefix of a name that can only be a package's.
func (c *collector) packageName(name syntax.Expr, role sema.Role) {
	if qualified, ok := name.(*syntax.Select); ok {
		c.packageName(qualified.X, sema.Ref)
	}
	if id := lastName(name); id != nil && id.Name != 0 {
		c.add(id.Span(), role, 0, pkg{c.Universe.Package(syntax.Dotted(name))})
	}
}

func (c *collector) moduleName(name syntax.Expr, role sema.Role) {
	if dotted := syntax.Dotted(name); role == sema.Def || c.HasModule(dotted) {
		c.add(name.Span(), role, 0, module{c.Universe, dotted})
	}
}

func (c *collector) moduleDecl(decl *syntax.ModuleDecl) {
	c.docComment(decl)
	c.annotations(decl.Annotations)
	c.moduleName(decl.Name, sema.Def)
	for _, d := range decl.Directives {
		switch d.Kind {
		case syntax.Requires:
			c.moduleName(d.Name, sema.Ref)
		case syntax.Exports, syntax.Opens:
			c.packageName(d.Name, sema.Ref)
			for _, target := range d.Targets {
				c.moduleName(target, sema.Ref)
			}
		default:
			c.inspect(d, c.visit)
		}
	}
}

func (c *collector) importDecl(decl *syntax.Import) {
	c.context = sema.InImport
	defer func() { c.context = 0 }()
	member, qualified := decl.Name.(*syntax.Select)
	switch {
	case decl.Module:
		c.moduleName(decl.Name, sema.Ref)
	case decl.Static && !decl.OnDemand && qualified:
		c.inspect(member.X, c.visit)
		if owner, ok := c.Referent(member.X).(*types.Class); ok {
			c.addAll(member.Name.Span(), 0, staticMembers(owner, member.Name.Name))
		}
	default:
		c.inspect(decl.Name, c.visit)
	}
}

// addAll adds a name with several meanings.
func (c *collector) addAll(at source.Span, usage sema.Usage, meanings []types.Symbol) {
	for _, s := range meanings {
		c.add(at, sema.Ref, usage, Symbol(s))
		usage |= sema.Secondary
	}
}

// staticMembers returns all that a single-static-import declaration imports (JLS 7.5.3).
func staticMembers(owner *types.Class, name names.Name) []types.Symbol {
	var found []types.Symbol
	if class := lookup.MemberClassOf(owner, name); class != nil {
		found = append(found, class)
	}
	if field := lookup.FieldOf(owner, name); field != nil {
		found = append(found, field)
	}
	for _, m := range lookup.MethodsOf(owner, name) {
		found = append(found, m)
	}
	return slices.DeleteFunc(found, func(s types.Symbol) bool {
		return !s.Base().Is(types.Static) || len(found) > 1 && s.Base().Is(types.Private)
	})
}
