package lookup

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// File is the scope of a compilation unit: its imports, its own classes and its package (JLS 7.5).
// Each import is resolved when a lookup first needs it.
type File struct {
	Syntax  *syntax.File
	Package *types.Package
	// Classes are the file's own top-level classes.
	Classes []*types.Class
	// Lombok tells that Lombok may rewrite the file.
	Lombok bool
	// Sight is nil unless the file is another module's, whose simple names may mean other classes than they would here.
	Sight Sight
	// Watcher is nil unless the file's lookups are being traced.
	Watcher Watcher

	once    sync.Once
	demand  onDemand
	listed  sync.Once
	singles []singleImport
	// known remembers what type names mean outside the classes, in a file with many declarations.
	known names.Shared[*Found]
}

// A Sight tells what the module of a file is compiled against, which may be less than the universe that the file has been
// entered in. javac knows such a file only as class files, whose names were resolved there.
type Sight interface {
	// Sees reports whether the module has a top-level class with the name of c. It may be slow.
	Sees(c *types.Class) bool
}

// onDemand holds what the imports that end in "*" refer to, and the module imports.
type onDemand struct {
	packages, modules []*types.Package
	classes, statics  []*types.Class
	// brokenTypes and brokenStatics tell that one of the imports may name something that is missing.
	brokenTypes, brokenStatics bool
}

// Env returns the scope outside every class of the file.
func (f *File) Env() *Env { return &Env{Frame: &Frame{File: f}, Kind: Top} }

// Canonical returns the package or class that a canonical name means, or nil. It completes no class (JLS 6.7).
func (f *File) Canonical(name syntax.Expr) types.Symbol {
	switch name := name.(type) {
	case *syntax.Ident:
		return f.Package.Universe.Unnamed().Sub(name.Name)
	case *syntax.Select:
		switch owner := f.Canonical(name.X).(type) {
		case *types.Package:
			if c := owner.Class(name.Name.Name); c != nil {
				return c
			}
			return owner.Sub(name.Name.Name)
		case *types.Class:
			if c := owner.MemberClass(name.Name.Name); c != nil {
				return c
			}
		}
	}
	return nil
}

func (f *File) onDemand() *onDemand {
	f.once.Do(func() {
		d := &f.demand
		d.packages = append(d.packages, f.Package.Universe.Package("java.lang"))
		if slices.ContainsFunc(f.Syntax.Classes, func(c *syntax.ClassDecl) bool { return c.Implicit }) {
			f.importModule("java.base")
		}
		for _, imp := range f.Syntax.Imports {
			if imp.Module {
				f.importModule(syntax.Dotted(imp.Name))
			} else if imp.OnDemand {
				f.importAll(imp)
			}
		}
	})
	return &f.demand
}

func (f *File) importAll(imp *syntax.Import) {
	d, imported := &f.demand, f.Canonical(imp.Name)
	class, isClass := imported.(*types.Class)
	pkg, isPackage := imported.(*types.Package)
	switch {
	case isClass && imp.Static:
		d.statics = append(d.statics, class)
	case isClass:
		d.classes = append(d.classes, class)
	case isPackage && !imp.Static && pkg.Exists():
		d.packages = append(d.packages, pkg)
	case f.mayBeMissing(imp.Name):
		d.brokenTypes, d.brokenStatics = true, d.brokenStatics || imp.Static
	}
}

// mayBeMissing reports whether an imported name that means no known class could mean one that is missing. If it could
// not, the import has an error, and brings nothing in.
func (f *File) mayBeMissing(name syntax.Expr) bool {
	switch name := name.(type) {
	case *syntax.Ident:
		return name.Name == 0 || f.Package.Universe.Incomplete()
	case *syntax.Select:
		switch owner := f.Canonical(name.X).(type) {
		case *types.Package:
			return name.Name.Name == 0 || owner.MayLackClasses()
		case *types.Class:
			// An inherited class cannot be imported through its heir, but javac still takes it for what was meant.
			return true
		}
		return f.mayBeMissing(name.X)
	}
	return true
}

func (f *File) importModule(name string) {
	u := f.Package.Universe
	if u.Modules == nil {
		f.demand.brokenTypes = true
		return
	}
	packages, code, _ := u.Modules.Imported(name)
	f.demand.brokenTypes = f.demand.brokenTypes || code != "" || packages == nil && u.MissingJars
	for _, path := range packages {
		f.demand.modules = append(f.demand.modules, u.Package(path))
	}
}

// A singleImport is one that does not end in "*". Most lookups go through them all, so they lie in one short list.
type singleImport struct {
	name      names.Name
	static    bool
	qualified *syntax.Select
	class     atomic.Pointer[types.Class]
}

// single yields the single imports of a name.
func (f *File) single(name names.Name, yield func(*singleImport)) {
	f.listed.Do(func() {
		f.singles = make([]singleImport, 0, len(f.Syntax.Imports))
		for _, imp := range f.Syntax.Imports {
			if s, ok := imp.Name.(*syntax.Select); ok && !imp.OnDemand && !imp.Module {
				f.singles = append(f.singles, singleImport{name: s.Name.Name, static: imp.Static, qualified: s})
			}
		}
	})
	for i := range f.singles {
		if f.singles[i].name == name {
			yield(&f.singles[i])
		}
	}
}

// className returns the name of the class that is imported, or that a member is imported from.
func (imp *singleImport) className() syntax.Expr {
	if imp.static {
		return imp.qualified.X
	}
	return imp.qualified
}

// classOf returns the class that an import names, or nil.
func (f *File) classOf(imp *singleImport) *types.Class {
	c := imp.class.Load()
	if c == nil {
		c, _ = f.Canonical(imp.className()).(*types.Class)
		imp.class.Store(c)
	}
	return c
}

// StaticImports returns the classes from which a name is imported by single static imports.
// Broken tells that one of those imports may name a class that is missing.
func (f *File) StaticImports(name names.Name) (classes []*types.Class, broken bool) {
	f.single(name, func(imp *singleImport) {
		if !imp.static {
			return
		}
		if c := f.classOf(imp); c != nil {
			classes = append(classes, c)
		} else if f.mayBeMissing(imp.className()) {
			broken = true
		}
	})
	return classes, broken
}

// StaticOnDemand is like StaticImports, for those that end in "*".
func (f *File) StaticOnDemand() (classes []*types.Class, broken bool) {
	d := f.onDemand()
	return d.statics, d.brokenStatics
}
