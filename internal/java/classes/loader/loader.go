// Package loader turns class files into the symbols of one types.Universe.
package loader

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classfile"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
)

// Entry is a jar, a folder or a platform module, with the name of the module that its classes belong to.
type Entry struct {
	classpath.Root
	Module string
	// standard tells that it is a part of a platform.
	standard bool
}

// Loader is a types.Loader for class files. Its exported fields are set before first use.
type Loader struct {
	Platform *classpath.Platform
	// Path follows the platform, in order.
	Path []Entry
	// Extras come last, and supply only the packages outside "java" that Platform lacks, such as sun.misc.
	Extras []*classpath.Platform
	// Withheld, if set, begins the names of the packages that Extras must not supply.
	Withheld string
	// Visible, if set, tells whether a module's package can be used. Of several modules with one package, those
	// that can come first.
	Visible func(module, pkg string) bool
	// Shadowed, if set, tells that the copy of a package in an entry of Path is not to be used.
	Shadowed func(entry Entry, pkg string) bool
	// Report hears of each class file that cannot be read. The class then counts as missing.
	Report func(error)
	// Standard, if set, has the symbols of Platform and Extras, which compilations then share.
	Standard *types.Universe
	// Parsed, if set, spares reading a class file that another compilation has read.
	Parsed *Parsed

	onPath  classpath.Index
	folders sync.Map // dotted package name to *folder

	mu     sync.RWMutex
	byName map[string]*types.Class // by internal name; nil for a missing class
}

// A folder lists the entries that have classes in one package.
type folder struct {
	name    string
	entries []Entry
}

func platformEntries(platform *classpath.Platform, pkg string) []Entry {
	var entries []Entry
	for _, module := range platform.ModulesWith(pkg) {
		entry := Entry{Root: platform.Module(module), standard: true}
		if platform.HasModules() {
			entry.Module = module
		}
		entries = append(entries, entry)
	}
	return entries
}

func (l *Loader) folder(pkg string) *folder {
	if f, ok := l.folders.Load(pkg); ok {
		return f.(*folder)
	}
	f := &folder{name: strings.ReplaceAll(pkg, ".", "/")}
	f.entries = platformEntries(l.Platform, f.name)
	extra := len(f.entries) == 0 && !strings.HasPrefix(pkg, "java.") && (l.Withheld == "" || !strings.HasPrefix(pkg, l.Withheld))
	for _, entry := range l.Path {
		if entry.Has(f.name) && (l.Shadowed == nil || !l.Shadowed(entry, pkg)) {
			f.entries = append(f.entries, entry)
		}
	}
	for _, platform := range l.Extras {
		if extra {
			f.entries = append(f.entries, platformEntries(platform, f.name)...)
		}
	}
	if len(f.entries) > 1 && l.Visible != nil {
		var visible, hidden []Entry
		for _, entry := range f.entries {
			if l.Visible(entry.Module, pkg) {
				visible = append(visible, entry)
			} else {
				hidden = append(hidden, entry)
			}
		}
		f.entries = slices.Concat(visible, hidden)
	}
	first, _ := l.folders.LoadOrStore(pkg, f)
	return first.(*folder)
}

// LoadClass returns a top-level class, or nil.
func (l *Loader) LoadClass(pkg *types.Package, name names.Name) *types.Class {
	if c := l.standardClass(pkg, name); c != nil {
		return c
	}
	b := l.read(pkg, name.String())
	if b == nil || b.file.Nesting(b.file.Name) != nil || b.file.Module != nil {
		return nil
	}
	return b.enter(&types.Class{Entity: types.Entity{Name: name}, Package: pkg}, b.file.Flags)
}

// standardClass returns the shared symbol of a class, unless a jar hides it.
func (l *Loader) standardClass(pkg *types.Package, name names.Name) *types.Class {
	if l.Standard == nil {
		return nil
	}
	entries := l.folder(pkg.Path).entries
	if len(entries) == 0 || !entries[0].standard {
		return nil
	}
	if c := l.Standard.Package(pkg.Path).Class(name); c != nil && c.Module == entries[0].Module {
		return c
	}
	return nil
}

// read finds and parses a class file.
func (l *Loader) read(pkg *types.Package, class string) *binary {
	f := l.folder(pkg.Path)
	if len(f.entries) == 0 {
		return nil
	}
	name := strings.TrimPrefix(f.name+"/"+class, "/")
	for _, entry := range f.entries {
		key := keyOf(entry.Root, f.name, class, name)
		file := l.Parsed.find(key)
		if file == nil {
			var err error
			if file, err = parse(entry.Root, f.name, class, name); err != nil {
				l.Report(err)
				return nil
			} else if file == nil {
				continue
			}
			l.Parsed.keep(key, file)
		}
		return &binary{loader: l, universe: pkg.Universe, entry: entry, name: name, file: file}
	}
	return nil
}

// parse returns nil if the root has no such class. Name is the internal one.
func parse(root classpath.Root, pkg, class, name string) (*parsedClass, error) {
	data, err := root.Read(pkg, class)
	if err != nil || data == "" {
		return nil, err
	}
	file, err := classfile.Parse(data)
	if err == nil && file.Name != name {
		err = fmt.Errorf("the file holds the class %q", file.Name)
	}
	if err != nil {
		return nil, &classpath.Error{Path: root.Path(), Entry: name + ".class", Err: err}
	}
	return &parsedClass{Class: file}, nil
}

// HasPackage reports whether any class file is directly in a package.
func (l *Loader) HasPackage(pkg string) bool { return len(l.folder(pkg).entries) > 0 }

// ClassNames lists the top-level classes of a package. To stay cheap, it takes any name with "$" for a nested one.
func (l *Loader) ClassNames(pkg string) []string {
	var all []string
	f := l.folder(pkg)
	for _, entry := range f.entries {
		all = append(all, entry.Classes(f.name)...)
	}
	return slices.DeleteFunc(all, func(name string) bool { return strings.ContainsAny(name, "$-") })
}

// PackageNames lists the packages, some perhaps twice.
func (l *Loader) PackageNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for root := range l.Roots() {
			for _, pkg := range root.Packages() {
				if classpath.IsPackage(pkg) && !yield(strings.ReplaceAll(pkg, "/", ".")) {
					return
				}
			}
		}
	}
}

// Roots lists the platform's modules, and then the path.
func (l *Loader) Roots() iter.Seq[classpath.Root] {
	return slices.Values(append(l.Platform.Roots(), l.pathRoots()...))
}

func (l *Loader) pathRoots() (roots []classpath.Root) {
	for _, entry := range l.Path {
		roots = append(roots, entry.Root)
	}
	return roots
}

// PackagesWith implements types.Indexed.
func (l *Loader) PackagesWith(class string) []string {
	return slices.Concat(l.Platform.PackagesWith(class), l.onPath.Find(class, l.pathRoots))
}
