// Package enter fills the symbol table from source, in two phases.
//
// Entering a file makes a symbol for each of its top-level and member classes, and resolves nothing. Member entry
// happens later, class by class and on first use: the supertypes, then the header, then the fields and methods.
// Neither phase reports errors. Attribution does, for each file, so they never depend on what was completed first.
package enter

import (
	"sync"

	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/lazy"
)

// Origins tells where the files of a compilation come from.
type Origins interface {
	// OriginOf returns the name of a file's Java module, or "", and what the file sees if it is a sibling's.
	OriginOf(*syntax.File) (module string, sight lookup.Sight)
}

// Table holds the classes that come from source. It is used by many goroutines.
type Table struct {
	Universe *types.Universe
	// Lombok declares the members that Lombok would generate.
	Lombok lombok.Generator
	// UsedInPart, if set, tells the files that are unlikely to be attributed, whose members are completed singly.
	// Listings must then be set too.
	UsedInPart func(*syntax.File) bool
	Listings   *Listings

	origins Origins
	files   lazy.Map[*syntax.File, *File]
}

// File is a file that has been entered.
type File struct {
	// Classes are the top-level ones, in order.
	Classes []*types.Class
	Env     *lookup.Env
	entry   sync.Once
}

// New returns a table that enters each file when it is first needed.
func New(u *types.Universe, origins Origins) *Table { return &Table{Universe: u, origins: origins} }

// File enters a file, once.
func (t *Table) File(tree *syntax.File) *File {
	f := t.files.Get(tree, func() *File { return new(File) })
	f.entry.Do(func() { t.enterFile(f, tree) })
	return f
}

func (t *Table) enterFile(f *File, tree *syntax.File) {
	module, sight := t.origins.OriginOf(tree)
	imports := &lookup.File{Syntax: tree, Sight: sight, Package: t.Universe.Package(tree.PackageName), Lombok: t.Lombok.Affects(tree)}
	f.Env = imports.Env()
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
}

// EnvOf returns the scope of the body of a class from source.
func (t *Table) EnvOf(c *types.Class) *lookup.Env {
	if s, ok := c.Completer.(*completer); ok {
		return s.body
	}
	return t.EnvOf(c.Outer).Inside(c) // a class that a generator added
}

// HeaderEnvOf returns the scope of the header of a class that has a declaration.
func (t *Table) HeaderEnvOf(c *types.Class) *lookup.Env { return c.Completer.(*completer).header }

// TopLevel returns the first top-level class of a file that has a name, or nil.
func (t *Table) TopLevel(tree *syntax.File, name names.Name) *types.Class {
	for i, decl := range tree.Classes {
		if decl.Name.Name == name && !decl.Implicit {
			return t.File(tree).Classes[i]
		}
	}
	return nil
}
