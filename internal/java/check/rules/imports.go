package rules

import (
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// imports checks that import declarations use canonical names, and do not conflict (JLS 7.5.1, 7.5.3).
func (c *checker) imports() {
	for i, imp := range c.File.Imports {
		name, ok := imp.Name.(*syntax.Select)
		if !ok || imp.Module {
			continue
		}
		if imp.Static && !imp.OnDemand {
			c.canonical(name.X)
			c.typ(name.X)
		} else {
			c.canonical(name)
			c.typ(name)
		}
		if class := c.importedClass(imp); class != nil {
			c.importConflicts(imp, class, c.File.Imports[:i])
		}
	}
}

func (c *checker) canonical(name syntax.Expr) {
	for s, ok := name.(*syntax.Select); ok; s, ok = s.X.(*syntax.Select) {
		if class, outer := c.classNamed(s), c.classNamed(s.X); class != nil && outer != nil && class.Outer != outer {
			c.Errorf(s, "import.requires.canonical", "an import must name a class where it is declared: %s", class.QualifiedName())
			return
		}
	}
}

// importedClass returns the class that a single import brings in, or nil.
func (c *checker) importedClass(imp *syntax.Import) *types.Class {
	if imp.OnDemand || imp.Module {
		return nil
	}
	return c.classNamed(imp.Name)
}

func (c *checker) importConflicts(imp *syntax.Import, class *types.Class, before []*syntax.Import) {
	for _, earlier := range before {
		if name := lastName(earlier.Name); name == nil || name.Name != class.Name || imp.Static && earlier.Static {
			continue
		}
		if other := c.importedClass(earlier); other != nil && other != class {
			code := "already.defined.single.import"
			if earlier.Static {
				code = "already.defined.static.single.import"
			}
			c.Errorf(imp, code, "the name %s is already imported, for %s", class.Name, other.QualifiedName()).Note(c.Location(earlier.Span()), "that import is here")
		}
	}
	for _, decl := range c.File.Classes {
		if decl.Name.Name == class.Name && !decl.Implicit && class.Node != decl && (class.Outer != nil || class.Package.Path != c.File.PackageName) {
			c.Errorf(imp, "already.defined.this.unit", "this file declares its own %s", class.Name).Note(c.Location(decl.Name.Span()), "that is declared here")
		}
	}
}
