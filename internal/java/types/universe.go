package types

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
)

// Loader finds top-level classes: in source, or in class files. It is used by many goroutines, and no lock is
// held while it runs.
type Loader interface {
	// LoadClass returns the top-level class of pkg with the given simple name, or nil.
	// It makes the symbol with NewClass and completes nothing. If it is asked twice, the first answer is kept.
	LoadClass(pkg *Package, name names.Name) *Class
	// HasPackage reports whether the package with the given dotted name has any class directly in it.
	HasPackage(pkg string) bool
	// ClassNames lists the simple names of a package's top-level classes, for suggestions and searches.
	ClassNames(pkg string) []string
	// PackageNames lists the packages, for the same purposes. It may be slow.
	PackageNames() iter.Seq[string]
}

// Indexed is a Loader that can tell which packages have a class of some name, without listing them anew.
type Indexed interface {
	PackagesWith(class string) []string
}

// ModuleGraph answers for the module that is being compiled, which may be the unnamed one (JLS 7.3).
type ModuleGraph interface {
	// Hidden returns why that module cannot use the package of a class of another module, or "" if it can.
	Hidden(c *Class) (reason string)
	// Imported returns the packages that "import module" brings in (JLS 7.5.5). If it cannot, it returns javac's
	// key for the error, and a message.
	Imported(module string) (packages []string, code, message string)
}

// Universe is all that one compilation can see. Its exported fields are set before first use.
type Universe struct {
	// Release is the language level.
	Release int
	// Module is the name of the module being compiled, and empty for the unnamed module.
	Module string
	// Loaders are asked in order, so the first hides the rest.
	Loaders []Loader
	// Modules may be nil, and then every package is visible.
	Modules ModuleGraph
	// MissingJars tells that dependencies are absent, so that an import that fails is no error.
	// MissingSources tells that generated code is absent, so that no unresolved type name is one.
	MissingJars, MissingSources bool
	// LaterAPI tells that the code is for a later release than the standard classes at hand, which may have grown.
	LaterAPI bool
	// OwnsPackage, if set, reports whether all of a package is in source, so that no missing jar adds to it.
	OwnsPackage func(pkg string) bool
	// Unbuilt, if set, reports whether the missing sources are likely to have a class of some simple name. It may be slow.
	Unbuilt func(class string) bool
	// Observer is nil unless completion is being traced.
	Observer Observer

	packages sync.Map // by dotted name
	unnamed  atomic.Pointer[Package]
	known    [knownCount]atomic.Pointer[Class]

	everywhere, inSource classIndex
}

// An Observer follows the lazy completion of classes.
type Observer interface {
	Entered(c *Class)
	// Completing and Completed bracket the work on the stage "supertypes", "header" or "members".
	Completing(c *Class, stage string)
	Completed()
}

// complete works a stage of c out, and publishes it.
func complete[T any](c *Class, stage string, cell *atomic.Pointer[T], work func(*Class) *T) *T {
	if observer := c.Universe().Observer; observer != nil {
		observer.Completing(c, stage)
		defer observer.Completed()
	}
	return publish(cell, work(c))
}

// Incomplete reports whether any jar or source is absent.
func (u *Universe) Incomplete() bool { return u.MissingJars || u.MissingSources }

// Package is a package, which need not exist: every qualified name gives one.
type Package struct {
	Entity
	Universe *Universe
	// Path is the dotted name, and empty for the unnamed package.
	Path string

	classes names.Shared[*Class] // nil for a name known to be absent
	subs    names.Shared[*Package]

	classNames atomic.Pointer[[]string]
}

// Package returns the package with the given dotted name.
func (u *Universe) Package(path string) *Package {
	p, ok := u.packages.Load(path)
	if !ok {
		p, _ = u.packages.LoadOrStore(path, &Package{
			Entity:   Entity{Name: names.Of(path[strings.LastIndexByte(path, '.')+1:])},
			Universe: u, Path: path,
		})
	}
	return p.(*Package)
}

// Unnamed returns the unnamed package, which has all the others under it.
func (u *Universe) Unnamed() *Package {
	if p := u.unnamed.Load(); p != nil {
		return p
	}
	return publish(&u.unnamed, u.Package(""))
}

// Qualify returns the dotted name of a member of p.
func (p *Package) Qualify(name string) string {
	if p.Path == "" {
		return name
	}
	return p.Path + "." + name
}

// Sub returns a subpackage.
func (p *Package) Sub(name names.Name) *Package {
	if sub, ok := p.subs.Load(name); ok {
		return sub
	}
	return p.subs.Keep(name, p.Universe.Package(p.Qualify(name.String())))
}

// Class returns the top-level class with the given simple name, or nil.
func (p *Package) Class(name names.Name) *Class {
	c, ok := p.classes.Load(name)
	if ok {
		return c
	}
	for _, loader := range p.Universe.Loaders {
		if c = loader.LoadClass(p, name); c != nil {
			break
		}
	}
	return p.classes.Keep(name, c)
}

// Exists reports whether the package has any class directly in it.
func (p *Package) Exists() bool {
	return slices.ContainsFunc(p.Universe.Loaders, func(l Loader) bool { return l.HasPackage(p.Path) })
}

// MayLackClasses reports whether something that is missing could declare more classes in the package.
func (p *Package) MayLackClasses() bool {
	u := p.Universe
	if strings.HasPrefix(p.Path, "java.") {
		return u.LaterAPI // Only the platform can declare those.
	}
	return u.MissingSources || u.MissingJars && (u.OwnsPackage == nil || !u.OwnsPackage(p.Path))
}

// ClassNames returns the simple names of the package's top-level classes, sorted. The caller must not change them.
func (p *Package) ClassNames() []string {
	if known := p.classNames.Load(); known != nil {
		return *known
	}
	var all []string
	for _, loader := range p.Universe.Loaders {
		all = append(all, loader.ClassNames(p.Path)...)
	}
	slices.Sort(all)
	all = slices.Clip(slices.Compact(all))
	return *publish(&p.classNames, &all)
}

// PackageNames returns the dotted names of all packages, sorted.
func (u *Universe) PackageNames() []string {
	var all []string
	for _, loader := range u.Loaders {
		all = slices.AppendSeq(all, loader.PackageNames())
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// TopLevel returns the top-level class with the given dotted name, or nil.
func (u *Universe) TopLevel(qualified string) *Class {
	dot := strings.LastIndexByte(qualified, '.')
	return u.Package(qualified[:max(dot, 0)]).Class(names.Of(qualified[dot+1:]))
}

// PackagesWith returns the sorted names of the packages that have a top-level class called name.
// Its first use lists every package.
func (u *Universe) PackagesWith(name names.Name) []string {
	return u.everywhere.find(u.Loaders, name)
}

// SourcePackagesWith is like PackagesWith for the classes from source, whose loader is the first. It lists no library.
func (u *Universe) SourcePackagesWith(name names.Name) []string {
	return u.inSource.find(u.Loaders[:1], name)
}

// A classIndex gives the packages that have a class of some name.
type classIndex struct {
	once     sync.Once
	packages map[string][]string
}

func (index *classIndex) find(loaders []Loader, name names.Name) []string {
	index.once.Do(func() {
		index.packages = map[string][]string{}
		for _, loader := range loaders {
			if _, indexed := loader.(Indexed); indexed {
				continue
			}
			for _, path := range slices.Compact(slices.Sorted(loader.PackageNames())) {
				for _, class := range loader.ClassNames(path) {
					index.packages[class] = append(index.packages[class], path)
				}
			}
		}
	})
	found := slices.Clone(index.packages[name.String()])
	for _, loader := range loaders {
		if indexed, ok := loader.(Indexed); ok {
			found = append(found, indexed.PackagesWith(name.String())...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
