package attr

import (
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// header attributes all that a file has outside its classes (JLS 7.3).
func (c *declarations) header() {
	file := c.in.File
	if decl := file.Package; decl != nil {
		c.annotations(c.env, decl.Annotations)
		c.packageName(decl.Name)
	}
	for _, imp := range file.Imports {
		if !c.options.skips(imp) {
			c.importDecl(imp)
		}
	}
	if file.Module != nil {
		c.module(file.Module)
	}
}

func (c *declarations) importDecl(imp *syntax.Import) {
	if c.in.Watcher != nil {
		defer c.overloads.watch(imp).End()
	}
	switch {
	case imp.Module:
		c.moduleImport(imp)
	case imp.OnDemand:
		c.onDemandImport(imp)
	case imp.Static:
		c.staticImport(imp)
	default:
		c.imported(imp.Name, false)
	}
}

func (c *declarations) packageName(e syntax.Expr) *types.Package {
	pkg := c.universe.Unnamed()
	id, _ := e.(*syntax.Ident)
	if s, ok := e.(*syntax.Select); ok {
		pkg, id = c.packageName(s.X), &s.Name
	}
	if id != nil && id.Name != 0 {
		pkg = pkg.Sub(id.Name)
		c.in.SetSymbol(id.Number, pkg)
	}
	return pkg
}

// imported resolves the name in an import. Its first part is always a package (JLS 7.5).
func (c *declarations) imported(e syntax.Expr, mayBePackage bool) lookup.Meaning {
	s, ok := e.(*syntax.Select)
	if !ok {
		if id, simple := e.(*syntax.Ident); simple && !mayBePackage {
			return c.resolver.Simple(c.env, id, false)
		}
		return lookup.Meaning{Package: c.packageName(e)}
	}
	owner := c.imported(s.X, true)
	return c.resolver.Qualified(c.env, owner, s, mayBePackage)
}

func (c *declarations) moduleImport(imp *syntax.Import) {
	if c.universe.Modules == nil {
		return
	}
	if _, code, message := c.universe.Modules.Imported(syntax.Dotted(imp.Name)); code != "" {
		c.in.Errorf(imp, code, "%s", message)
	}
}

func (c *declarations) onDemandImport(imp *syntax.Import) {
	pkg := c.imported(imp.Name, !imp.Static).Package
	if pkg == nil || pkg.InSource() {
		return
	}
	at := &syntax.Base{Start: imp.StarDot, End: imp.End}
	if !pkg.Exists() {
		if c.resolver.UnbindPackage(imp.Name); !pkg.MayLackClasses() {
			c.in.Errorf(at, "doesnt.exist", "package %s does not exist", pkg.Path)
		}
		return
	}
	if c.universe.Modules == nil {
		return
	}
	for _, name := range pkg.ClassNames() {
		if class := pkg.Class(names.Of(name)); class != nil {
			if why := c.env.File.Hidden(class); why != "" {
				c.in.Errorf(imp.Name, "package.not.visible", "package %s is not visible: %s", pkg.Path, why)
			}
			return
		}
	}
}

// staticImport binds the name to the first static member that it brings in (JLS 7.5.3).
func (c *declarations) staticImport(imp *syntax.Import) {
	s, ok := imp.Name.(*syntax.Select)
	if !ok {
		return
	}
	class, name := types.ClassOf(c.imported(s.X, false).Type), s.Name.Name
	if class != nil && name != 0 {
		for _, found := range [...]lookup.Found{c.env.FindField(class, class, name), c.resolver.MemberType(c.env, class, name)} {
			if found.Exists() && found.Symbol.Base().Is(types.Static) {
				c.in.SetSymbol(s.Name.Number, found.Symbol)
				return
			}
		}
		for _, m := range c.overloads.methodsOf(class, name) {
			if m.Is(types.Static) && c.env.Accessible(&m.Entity, m.Owner, class) {
				c.in.SetSymbol(s.Name.Number, m)
				return
			}
		}
		if !class.MayHideMembers() {
			c.in.Errorf(imp, "cant.resolve.location", "cannot find an accessible static member %s in %s", name, class)
		}
	}
	c.in.Unbound(s.Name.Span())
}

func (c *declarations) module(decl *syntax.ModuleDecl) {
	c.annotations(c.env, decl.Annotations)
	for _, directive := range decl.Directives {
		switch directive.Kind {
		case syntax.Exports, syntax.Opens:
			c.packageName(directive.Name)
		case syntax.Uses, syntax.Provides:
			c.resolver.Type(c.env, directive.Name)
			c.resolver.Types(c.env.In(lookup.Frame{File: c.env.File, Provider: true}), directive.Targets)
		case syntax.Requires:
		}
	}
}
