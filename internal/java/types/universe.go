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
	// Shelf returns what it has of a package, or nil if it has no class directly in that.
	Shelf(pkg *Package) Shelf
	// PackageNames lists the packages, for suggestions and searches. It may be slow.
	PackageNames() iter.Seq[string]
}

// A Shelf holds the top-level classes that one Loader has in one package.
type Shelf interface {
	// LoadClass returns the class with the given simple name, or nil.
	// It makes the symbol with NewClass and completes nothing. If it is asked twice, the first answer is kept.
	LoadClass(name names.Name) *Class
	// ClassNames lists the simple names of the classes, for suggestions and searches.
	ClassNames() []string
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
	// Loaders are asked in order, so the first hides the rest. That is the one for sources, if there are any.
	Loaders []Loader
	// Modules may be nil, and then every package is visible.
	Modules ModuleGraph
	// MissingJars tells that dependencies are absent, so that an import that fails is no error.
	// MissingSources tells that generated code is absent, so that no unresolved type name is one.
	MissingJars, MissingSources bool
	// LaterAPI tells that the code is for a later release than the standard classes at hand, which may have grown.
	LaterAPI bool
	// HasSources is Package.InSource for a name that is seldom a package's, and so not worth a symbol.
	HasSources func(pkg string) bool
	// MayShare, if set, reports whether a missing jar may add to a package that is found only in source.
	MayShare func(pkg string) bool
	// Unbuilt, if set, reports whether the missing sources are likely to have a class of some simple name. It may be slow.
	Unbuilt func(class string) bool
	// Observer is nil unless completion is being traced.
	Observer Observer

	packages names.Shared[*Package] // by dotted name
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

// Package returns the package with the given dotted name.
func (u *Universe) Package(path string) *Package {
	dotted := names.Of(path)
	if p, ok := u.packages.Load(dotted); ok {
		return p
	}
	last := names.Of(path[strings.LastIndexByte(path, '.')+1:])
	return u.packages.Keep(dotted, &Package{Entity: Entity{Name: last}, Universe: u, Path: dotted.String()})
}

// Unnamed returns the unnamed package, which has all the others under it.
func (u *Universe) Unnamed() *Package {
	if p := u.unnamed.Load(); p != nil {
		return p
	}
	return publish(&u.unnamed, u.Package(""))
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
	return u.everywhere.find(u, u.Loaders, name)
}

// SourcePackagesWith is like PackagesWith for the classes from source, whose loader is the first. It lists no library.
func (u *Universe) SourcePackagesWith(name names.Name) []string {
	return u.inSource.find(u, u.Loaders[:1], name)
}

// A classIndex gives the packages that have a class of some name.
type classIndex struct {
	once     sync.Once
	packages map[string][]string
}

func (index *classIndex) find(u *Universe, loaders []Loader, name names.Name) []string {
	index.once.Do(func() {
		index.packages = map[string][]string{}
		for _, loader := range loaders {
			if _, indexed := loader.(Indexed); indexed {
				continue
			}
			for _, path := range slices.Compact(slices.Sorted(loader.PackageNames())) {
				for _, class := range u.Package(path).ClassNamesFrom(loader) {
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
