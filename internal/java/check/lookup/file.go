package lookup

import (
	"slices"
	"sync"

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

	once   sync.Once
	demand onDemand
}

// onDemand holds what the imports that end in "*" refer to, and the module imports.
type onDemand struct {
	packages, modules []*types.Package
	classes, statics  []*types.Class
	// brokenTypes and brokenStatics tell that one of the imports could not be resolved.
	brokenTypes, brokenStatics bool
}

// Env returns the scope outside every class of the file.
func (f *File) Env() *Env {
	return &Env{Frame: &Frame{File: f, known: &typeCache{}}, Kind: Top}
}

// Canonical returns the package or class that a canonical name means, or nil. It completes no class (JLS 6.7).
func (f *File) Canonical(name syntax.Expr) types.Symbol {
	switch name := name.(type) {
	case *syntax.Ident:
		return f.Package.Universe.Package(name.Name.String())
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
				d.add(f.Canonical(imp.Name), imp.Static)
			}
		}
	})
	return &f.demand
}

func (d *onDemand) add(imported types.Symbol, static bool) {
	class, isClass := imported.(*types.Class)
	pkg, isPackage := imported.(*types.Package)
	switch {
	case isClass && static:
		d.statics = append(d.statics, class)
	case isClass:
		d.classes = append(d.classes, class)
	case isPackage && !static && pkg.Exists():
		d.packages = append(d.packages, pkg)
	default:
		d.brokenTypes, d.brokenStatics = true, d.brokenStatics || static
	}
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

// single yields the single imports of a name.
func (f *File) single(name names.Name, yield func(imp *syntax.Import, qualified *syntax.Select)) {
	for _, imp := range f.Syntax.Imports {
		if s, ok := imp.Name.(*syntax.Select); ok && s.Name.Name == name && !imp.OnDemand && !imp.Module {
			yield(imp, s)
		}
	}
}

// StaticImports returns the classes from which a name is imported by single static imports.
// Broken tells that one of those imports could not be resolved.
func (f *File) StaticImports(name names.Name) (classes []*types.Class, broken bool) {
	f.single(name, func(imp *syntax.Import, qualified *syntax.Select) {
		if !imp.Static {
			return
		}
		if c, ok := f.Canonical(qualified.X).(*types.Class); ok {
			classes = append(classes, c)
		} else {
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

// topLevelType looks a name up in the order in which imports and packages shadow each other (JLS 6.4.1).
func (r *Resolver) topLevelType(env *Env, name names.Name) Found {
	f, found := env.File, Found{Problem: Absent}
	mayBeStatic := false
	f.single(name, func(imp *syntax.Import, qualified *syntax.Select) {
		if imp.Static {
			owner, ok := f.Canonical(qualified.X).(*types.Class)
			if mayBeStatic = mayBeStatic || !ok; ok {
				member := r.staticMemberType(env, owner, name)
				if mayBeStatic = mayBeStatic || member.Problem == Unknown; member.Exists() {
					found.add(member)
				}
			}
		} else if c, ok := f.Canonical(qualified).(*types.Class); ok {
			found.add(Found{Symbol: c})
		} else {
			found.add(Found{Problem: Unknown, Missing: missingClass(qualified)})
		}
	})
	if found.Problem != Absent {
		return found
	}
	for _, c := range f.Classes {
		if c.Name == name && !c.Is(types.Implicit) {
			return Found{Symbol: c}
		}
	}
	if c := f.Package.Class(name); c != nil {
		return Found{Symbol: c}
	}
	found = r.onDemandType(env, name)
	if !found.Exists() && (mayBeStatic || f.onDemand().brokenTypes || f.Package.MayLackClasses() ||
		slices.ContainsFunc(f.onDemand().packages, (*types.Package).MayLackClasses)) {
		return Found{Problem: Unknown}
	}
	return found
}

// missingClass returns the type of a qualified name that means nothing known. By convention, a qualifier with a
// capital is a class too. If that is the first, the package is not known.
func missingClass(name *syntax.Select) *types.Unknown {
	switch qualifier := name.X.(type) {
	case *syntax.Ident:
		if isCapitalized(qualifier.Name) {
			return types.Invalid
		}
	case *syntax.Select:
		if outer := missingClass(qualifier); outer == types.Invalid {
			return outer
		} else if isCapitalized(qualifier.Name.Name) {
			return &types.Unknown{Name: outer.Name + "$" + name.Name.Name.String()}
		}
	}
	return &types.Unknown{Name: syntax.Dotted(name)}
}

func (r *Resolver) onDemandType(env *Env, name names.Name) Found {
	d, found := env.File.onDemand(), Found{Problem: Absent}
	for _, pkg := range d.packages {
		found.add(r.offer(env, pkg.Class(name)))
	}
	for _, owner := range d.classes {
		found.add(r.offer(env, owner.MemberClass(name)))
	}
	for _, owner := range d.statics {
		found.add(r.staticMemberType(env, owner, name))
	}
	if !found.Exists() && !d.brokenTypes {
		for _, pkg := range d.modules {
			found.add(r.offer(env, pkg.Class(name)))
		}
	}
	return found
}

func (r *Resolver) staticMemberType(env *Env, owner *types.Class, name names.Name) Found {
	found := r.MemberType(env, owner, name)
	if found.Symbol != nil && !found.Symbol.Base().Is(types.Static) {
		return Found{Problem: Absent}
	}
	return found
}
