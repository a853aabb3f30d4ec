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
	// Jars, if set, has opened the jars of Path, and spares asking each for each package.
	Jars *classpath.Cache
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

	onPath classpath.Index
	sorted sync.Once
	// places gives the index in Path of each jar that Jars knows, and unlisted has those of the other entries.
	places   map[*classpath.Jar]int
	unlisted []int

	byName names.Shared[*types.Class] // by internal name; nil for a missing class
}

// A folder lists the entries that have classes in one package. It is a types.Shelf.
type folder struct {
	loader  *Loader
	pkg     *types.Package
	name    string
	entries []Entry
	// standard is the package in the loader's Standard, if the first entry is a part of that.
	standard *types.Package
}

func appendPlatform(entries []Entry, platform *classpath.Platform, pkg string) []Entry {
	for _, module := range platform.ModulesWith(pkg) {
		entry := Entry{Root: platform.Module(module), standard: true}
		if platform.HasModules() {
			entry.Module = module
		}
		entries = append(entries, entry)
	}
	return entries
}

// placesWith returns the indexes of the entries of Path that have a package's folder, in order.
func (l *Loader) placesWith(name string) (places []int) {
	l.sorted.Do(func() {
		l.places = make(map[*classpath.Jar]int, len(l.Path))
		for i, entry := range l.Path {
			if jar, ok := entry.Root.(*classpath.Jar); ok && l.Jars.Lists(jar) && !l.isPlaced(jar) {
				l.places[jar] = i
			} else {
				l.unlisted = append(l.unlisted, i)
			}
		}
	})
	if len(l.places) > 0 {
		for _, jar := range l.Jars.With(name) {
			if i, ok := l.places[jar]; ok {
				places = append(places, i)
			}
		}
	}
	for _, i := range l.unlisted {
		if l.Path[i].Has(name) {
			places = append(places, i)
		}
	}
	slices.Sort(places)
	return places
}

func (l *Loader) isPlaced(jar *classpath.Jar) bool {
	_, placed := l.places[jar]
	return placed
}

// entriesWith takes a package by its dotted name and by its folder.
func (l *Loader) entriesWith(pkg, name string) []Entry {
	entries := appendPlatform(nil, l.Platform, name)
	extra := len(entries) == 0 && !strings.HasPrefix(pkg, "java.") && (l.Withheld == "" || !strings.HasPrefix(pkg, l.Withheld))
	for _, i := range l.placesWith(name) {
		if l.Shadowed == nil || !l.Shadowed(l.Path[i], pkg) {
			entries = append(entries, l.Path[i])
		}
	}
	for _, platform := range l.Extras {
		if extra {
			entries = appendPlatform(entries, platform, name)
		}
	}
	if len(entries) < 2 || l.Visible == nil {
		return entries
	}
	var visible, hidden []Entry
	for _, entry := range entries {
		if l.Visible(entry.Module, pkg) {
			visible = append(visible, entry)
		} else {
			hidden = append(hidden, entry)
		}
	}
	return slices.Concat(visible, hidden)
}

// Shelf implements types.Loader.
func (l *Loader) Shelf(pkg *types.Package) types.Shelf {
	name := strings.ReplaceAll(pkg.Path, ".", "/")
	entries := l.entriesWith(pkg.Path, name)
	if len(entries) == 0 {
		return nil
	}
	f := &folder{loader: l, pkg: pkg, name: name, entries: entries}
	if l.Standard != nil && entries[0].standard {
		f.standard = l.Standard.Package(pkg.Path)
	}
	return f
}

func (f *folder) LoadClass(name names.Name) *types.Class {
	// A standard class has a shared symbol, unless a jar hides it.
	if f.standard != nil {
		if c := f.standard.Class(name); c != nil && c.Module == f.entries[0].Module {
			return c
		}
	}
	b := f.read(name.String())
	if b == nil || b.file.Nesting(b.file.Name) != nil || b.file.Module != nil {
		return nil
	}
	return b.enter(&types.Class{Entity: types.Entity{Name: name}, Package: f.pkg}, b.file.Flags)
}

// read finds and parses a class file.
func (f *folder) read(class string) *binary {
	l := f.loader
	for _, entry := range f.entries {
		key, mayExist := keyOf(entry.Root, f.name, class)
		if !mayExist {
			continue
		}
		file := l.Parsed.find(key)
		if file == nil {
			var err error
			if file, err = parse(entry.Root, f.name, class); err != nil {
				l.Report(err)
				return nil
			} else if file == nil {
				continue
			}
			l.Parsed.keep(key, file)
		}
		return &binary{loader: l, folder: f, entry: entry, file: file}
	}
	return nil
}

// parse returns nil if the root has no such class.
func parse(root classpath.Root, pkg, class string) (*parsedClass, error) {
	data, err := root.Read(pkg, class)
	if err != nil || data == "" {
		return nil, err
	}
	name := strings.TrimPrefix(pkg+"/"+class, "/")
	file, err := classfile.Parse(data)
	if err == nil && file.Name != name {
		err = fmt.Errorf("the file holds the class %q", file.Name)
	}
	if err != nil {
		return nil, &classpath.Error{Path: root.Path(), Entry: name + ".class", Err: err}
	}
	return &parsedClass{Class: file, binaryName: strings.ReplaceAll(name, "/", ".")}, nil
}

func (f *folder) ClassNames() []string { return classNames(f.entries, f.name) }

// ClassNames lists the top-level classes of a package.
func (l *Loader) ClassNames(pkg string) []string {
	name := strings.ReplaceAll(pkg, ".", "/")
	return classNames(l.entriesWith(pkg, name), name)
}

// classNames takes any name with "$" for a nested one, to stay cheap.
func classNames(entries []Entry, folder string) (all []string) {
	for _, entry := range entries {
		all = append(all, entry.Classes(folder)...)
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
