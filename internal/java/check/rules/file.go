package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// file checks what stands outside the classes (JLS 7.3 to 7.7).
func (c *checker) file() {
	f := c.File
	if f.Package != nil {
		c.packageDecl(f.Package)
	}
	c.imports()
	if f.Module != nil {
		c.module(f.Module)
	}
	for _, decl := range f.Classes {
		class, ok := c.SymbolOf(decl).(*types.Class)
		switch {
		case !ok || class.Name == 0:
		case decl.Implicit:
			c.compactClass(decl, class)
		default:
			c.topLevelClass(decl, class)
		}
	}
}

// fileName returns the name of the file, without its folder and ".java".
func (c *checker) fileName() string {
	return strings.TrimSuffix(filepath.Base(c.File.Source.Path), ".java")
}

func (c *checker) packageDecl(decl *syntax.PackageDecl) {
	if len(decl.Annotations) > 0 && c.fileName() != "package-info" {
		c.Errorf(decl.Annotations[0], "pkg.annotations.sb.in.package-info.java", "a package can be annotated only in package-info.java")
	}
	c.annotationsOn(decl.Annotations, onPackage, false)
	path := c.File.PackageName
	for prefix := path; strings.Contains(prefix, "."); prefix = prefix[:strings.LastIndexByte(prefix, '.')] {
		if class := c.Universe.TopLevel(prefix); class != nil && (c.Universe.Modules == nil || c.Universe.Modules.Hidden(class) == "") {
			related(c.Errorf(decl, "pkg.clashes.with.class.of.same.name", "package %s has the name of a class", prefix), class, "that is declared here")
		}
	}
	if graph, ok := c.Universe.Modules.(*modules.Graph); ok {
		if others := graph.Exporters(path); len(others) > 0 {
			c.Errorf(decl, "package.in.other.module", "package %s belongs to module %s", path, others[0])
		}
	}
}

func (c *checker) topLevelClass(decl *syntax.ClassDecl, class *types.Class) {
	if first := class.Package.Class(class.Name); first != nil && first != class && first.File != nil {
		c.alreadyDefined(decl, "duplicate.class", first.KindName()+" "+first.QualifiedName(), first)
	}
	if name := class.Name.String(); decl.Flags&syntax.Public != 0 && c.fileName() != name && !syntax.IsScript(c.File.Source) {
		c.Errorf(decl, "class.public.should.be.in.file", "public %s must be in a file named %s.java", describe(class), name)
	}
	if class.Package.Path != "" && c.hasSources(class.BinaryName) {
		c.Errorf(decl, "clash.with.pkg.of.same.name", "%s has the name of the package %s", describe(class), class.QualifiedName())
	}
}

// hasSources reports whether a package has a class from source in the module being compiled.
func (c *checker) hasSources(path string) bool {
	if !c.Universe.HasSources(path) {
		return false
	}
	pkg := c.Universe.Package(path)
	return slices.ContainsFunc(pkg.ClassNames(), func(name string) bool {
		class := pkg.Class(names.Of(name))
		return class != nil && class.File != nil && class.Module == c.Universe.Module
	})
}

var nameMain = names.Of("main")

// compactClass checks the class of a compact source file (JLS 8.1.8, 12.1.4).
func (c *checker) compactClass(decl *syntax.ClassDecl, class *types.Class) {
	if name := c.fileName(); !isIdentifier(name) {
		c.Errorf(decl, "bad.file.name", "the class of this file is named after it, and %q is no name for a class", name)
	}
	launches := func(m *types.Method) bool {
		return !m.Is(types.Private) && m.Result == types.Void &&
			(len(m.Params) == 0 || len(m.Params) == 1 && types.Same(m.Params[0], types.ArrayOf(c.Universe.Type(types.StringClass))).Possible())
	}
	if !slices.ContainsFunc(class.Named(nameMain), launches) && len(c.File.Errors) == 0 {
		c.Errorf(decl, "implicit.class.does.not.have.main.method", "a file with methods or fields outside a class needs 'void main()' or 'void main(String[])'")
	}
}

func isIdentifier(name string) bool {
	for i, r := range name {
		if !syntax.IsIdentifierPart(r) || i == 0 && !syntax.IsIdentifierStart(r) {
			return false
		}
	}
	return name != "" && !syntax.IsReserved(name)
}
