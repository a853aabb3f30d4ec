// Package enter fills the symbol table from source, in two phases.
//
// Entering a file makes a symbol for each of its top-level and member classes, and resolves nothing. Member entry
// happens later, class by class and on first use: the supertypes, then the header, then the fields and methods.
// Neither phase reports errors. Attribution does, for each file, so they never depend on what was completed first.
package enter

import (
	"iter"
	"sync"

	"github.com/ambit/ambit/internal/java/lombok"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/scope"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// Sources gives the outlines of a compilation's files. It is used by many goroutines.
type Sources interface {
	// Named returns the files of a package that most likely declare a class.
	Named(pkg, class string) []*syntax.File
	// Package returns all the files of a package. Of two classes with one name, that in the earlier file counts.
	Package(pkg string) []*syntax.File
	HasPackage(pkg string) bool
	PackageNames() iter.Seq[string]
	// ModuleOf returns the name of a file's module, or "".
	ModuleOf(*syntax.File) string
}

// Table holds the classes that come from source. It is a types.Loader.
type Table struct {
	Universe *types.Universe
	// Lombok declares the members that Lombok would generate.
	Lombok lombok.Generator

	sources  Sources
	files    sync.Map // *syntax.File to func() *File
	packages sync.Map // dotted name to func() map[names.Name]*syntax.File
}

// File is a file that has been entered.
type File struct {
	// Classes are the top-level ones, in order.
	Classes []*types.Class
	Env     *scope.Env
}

// New returns a table that enters each file when it is first needed.
func New(u *types.Universe, sources Sources) *Table { return &Table{Universe: u, sources: sources} }

// File enters a file, once.
func (t *Table) File(tree *syntax.File) *File {
	entered, ok := t.files.Load(tree)
	if !ok {
		entered, _ = t.files.LoadOrStore(tree, sync.OnceValue(func() *File { return t.enterFile(tree) }))
	}
	return entered.(func() *File)()
}

func (t *Table) enterFile(tree *syntax.File) *File {
	imports := &scope.File{Syntax: tree, Package: t.Universe.Package(tree.PackageName), Lombok: t.Lombok.Affects(tree)}
	f, module := &File{Env: imports.Env()}, t.sources.ModuleOf(tree)
	seen := map[names.Name]bool{}
	for _, decl := range tree.Classes {
		c := newClass(f.Env, decl, imports.Package.Qualify(decl.Name.Name.String()), 0)
		if c.Module = module; seen[c.Name] {
			c.Flags |= types.Duplicate
		}
		seen[c.Name] = true
		f.Classes = append(f.Classes, t.enterClass(f.Env, c))
	}
	imports.Classes = f.Classes
	return f
}

// EnvOf returns the scope of the body of a class from source.
func (t *Table) EnvOf(c *types.Class) *scope.Env {
	if s, ok := c.Completer.(*completer); ok {
		return s.body
	}
	return t.EnvOf(c.Outer).Inside(c) // a class that a generator added
}

// HeaderEnvOf returns the scope of the header of a class that has a declaration.
func (t *Table) HeaderEnvOf(c *types.Class) *scope.Env { return c.Completer.(*completer).header }

// LoadClass implements types.Loader.
func (t *Table) LoadClass(pkg *types.Package, name names.Name) *types.Class {
	if !t.sources.HasPackage(pkg.Path) {
		return nil
	}
	for _, tree := range t.sources.Named(pkg.Path, name.String()) {
		if c := t.declaredIn(tree, pkg, name); c != nil {
			return c
		}
	}
	if tree := t.index(pkg.Path)[name]; tree != nil {
		return t.declaredIn(tree, pkg, name)
	}
	return nil
}

func (t *Table) declaredIn(tree *syntax.File, pkg *types.Package, name names.Name) *types.Class {
	for i, decl := range tree.Classes {
		if decl.Name.Name == name && !decl.Implicit && tree.PackageName == pkg.Path {
			return t.File(tree).Classes[i]
		}
	}
	return nil
}

// index finds the file of each top-level class of a package.
func (t *Table) index(pkg string) map[names.Name]*syntax.File {
	index, ok := t.packages.Load(pkg)
	if !ok {
		index, _ = t.packages.LoadOrStore(pkg, sync.OnceValue(func() map[names.Name]*syntax.File {
			byName := map[names.Name]*syntax.File{}
			for _, tree := range t.sources.Package(pkg) {
				for _, decl := range tree.Classes {
					if name := decl.Name.Name; byName[name] == nil && name != 0 && !decl.Implicit {
						byName[name] = tree
					}
				}
			}
			return byName
		}))
	}
	return index.(func() map[names.Name]*syntax.File)()
}

// HasPackage implements types.Loader.
func (t *Table) HasPackage(pkg string) bool { return t.sources.HasPackage(pkg) }

// ClassNames implements types.Loader.
func (t *Table) ClassNames(pkg string) []string {
	var all []string
	for name := range t.index(pkg) {
		all = append(all, name.String())
	}
	return all
}

// PackageNames implements types.Loader.
func (t *Table) PackageNames() iter.Seq[string] { return t.sources.PackageNames() }
