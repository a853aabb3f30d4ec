package classpath

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// zipped is a Root whose class files are entries of an archive.
type zipped struct {
	archive  *archive
	suffix   string
	packages map[string]*zippedPackage

	// Entries mostly come package by package, so add remembers the last one.
	lastName string
	last     *zippedPackage
}

type zippedPackage struct {
	entries []entry
	index   sync.Once
	byClass map[string]entry
}

func newZipped(a *archive, suffix string) *zipped {
	return &zipped{archive: a, suffix: suffix, packages: map[string]*zippedPackage{}}
}

// add enters a class file by its path within the root. Of two with one path, the later counts.
func (z *zipped) add(e entry, path string) {
	pkg, _ := split(path)
	if z.last == nil || pkg != z.lastName {
		if z.lastName, z.last = pkg, z.packages[pkg]; z.last == nil {
			z.last = &zippedPackage{}
			z.packages[pkg] = z.last
		}
	}
	z.last.entries = append(z.last.entries, e)
}

func (z *zipped) classes(pkg string) map[string]entry {
	p := z.packages[pkg]
	if p == nil {
		return nil
	}
	p.index.Do(func() {
		p.byClass = make(map[string]entry, len(p.entries))
		for _, e := range p.entries {
			_, name := split(z.archive.name(e))
			p.byClass[strings.TrimSuffix(name, z.suffix)] = e
		}
	})
	return p.byClass
}

func (z *zipped) Path() string                { return z.archive.path }
func (z *zipped) Has(pkg string) bool         { return z.packages[pkg] != nil }
func (z *zipped) Packages() []string          { return slices.Sorted(maps.Keys(z.packages)) }
func (z *zipped) Classes(pkg string) []string { return slices.Sorted(maps.Keys(z.classes(pkg))) }

func (z *zipped) Read(pkg, class string) (string, error) {
	e, ok := z.classes(pkg)[class]
	if !ok {
		return "", nil
	}
	data, err := z.archive.read(e)
	if err == nil && data == "" {
		err = &Error{Path: z.Path(), Entry: z.archive.name(e), Err: errEmpty}
	}
	return data, err
}
