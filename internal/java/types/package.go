package types

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
)

// Package is a package, which need not exist: every qualified name gives one.
type Package struct {
	Entity
	Universe *Universe
	// Path is the dotted name, and empty for the unnamed package.
	Path string

	found   atomic.Pointer[shelves]
	classes names.Shared[*Class] // nil for a name known to be absent
	subs    names.Shared[*Package]

	classNames atomic.Pointer[[]string]
}

// shelves are those of the loaders that have classes in a package, in order.
type shelves struct {
	list []Shelf
	room [1]Shelf
	// inSource tells that the first is that of the first loader.
	inSource bool
}

// noShelves serves the many packages that are only the start of a name, such as "org".
var noShelves = new(shelves)

func (p *Package) shelves() *shelves {
	if found := p.found.Load(); found != nil {
		return found
	}
	found := noShelves
	for i, loader := range p.Universe.Loaders {
		shelf := loader.Shelf(p)
		if shelf == nil {
			continue
		}
		if found == noShelves {
			found = &shelves{inSource: i == 0}
			found.list = found.room[:0]
		}
		found.list = append(found.list, shelf)
	}
	return publish(&p.found, found)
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
	if p.found.Load() == noShelves {
		return nil
	}
	c, ok := p.classes.Load(name)
	if ok || !p.Exists() {
		return c
	}
	for _, shelf := range p.shelves().list {
		if c = shelf.LoadClass(name); c != nil {
			break
		}
	}
	return p.classes.Keep(name, c)
}

// Exists reports whether the package has any class directly in it.
func (p *Package) Exists() bool { return p.shelves() != noShelves }

// InSource reports whether a source file is directly in the package.
func (p *Package) InSource() bool { return p.shelves().inSource }

// MayLackClasses reports whether something that is missing could declare more classes in the package.
func (p *Package) MayLackClasses() bool {
	u := p.Universe
	if strings.HasPrefix(p.Path, "java.") {
		return u.LaterAPI // Only the platform can declare those.
	}
	return u.MissingSources || u.MissingJars && (!p.InSource() || len(p.shelves().list) > 1 || u.MayShare == nil || u.MayShare(p.Path))
}

// ClassNames returns the simple names of the package's top-level classes, sorted. The caller must not change them.
func (p *Package) ClassNames() []string {
	if known := p.classNames.Load(); known != nil {
		return *known
	}
	var all []string
	for _, shelf := range p.shelves().list {
		all = append(all, shelf.ClassNames()...)
	}
	slices.Sort(all)
	all = slices.Clip(slices.Compact(all))
	return *publish(&p.classNames, &all)
}

// ClassNamesFrom lists the classes that one loader has in the package, in no order.
func (p *Package) ClassNamesFrom(loader Loader) []string {
	if shelf := loader.Shelf(p); shelf != nil {
		return shelf.ClassNames()
	}
	return nil
}
