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
	// places are read again when the package is first used, as few are.
	places  []stretch
	index   sync.Once
	byClass map[string]entry
	err     error
}

func newZipped(a *archive, suffix string) *zipped {
	return &zipped{archive: a, suffix: suffix, packages: map[string]*zippedPackage{}}
}

// add enters a class file by its path within the root, which it does not keep. Of two with one path, the later counts.
func (z *zipped) add(place stretch, path string) {
	if pkg, _ := split(path); z.last == nil || pkg != z.lastName {
		if z.lastName, z.last = strings.Clone(pkg), z.packages[pkg]; z.last == nil {
			z.last = &zippedPackage{}
			z.packages[z.lastName] = z.last
		}
	}
	if places := z.last.places; len(places) > 0 && places[len(places)-1].end == place.start {
		places[len(places)-1].end = place.end
	} else {
		z.last.places = append(places, place)
	}
}

func (z *zipped) classes(pkg string) (map[string]entry, error) {
	p := z.packages[pkg]
	if p == nil {
		return nil, nil
	}
	p.index.Do(func() {
		const usualEntrySize = 128
		p.byClass = make(map[string]entry, max(len(p.places), int(p.places[0].end-p.places[0].start)/usualEntrySize))
		for i := 0; i < len(p.places) && p.err == nil; i++ {
			p.err = z.archive.entriesIn(p.places[i], func(e entry) {
				_, name := split(e.name())
				p.byClass[strings.TrimSuffix(name, z.suffix)] = e
			})
		}
	})
	return p.byClass, p.err
}

func (z *zipped) Path() string        { return z.archive.path }
func (z *zipped) Has(pkg string) bool { return z.packages[pkg] != nil }
func (z *zipped) Packages() []string  { return slices.Sorted(maps.Keys(z.packages)) }

func (z *zipped) Classes(pkg string) []string {
	classes, _ := z.classes(pkg) // Read tells of a fault.
	return slices.Sorted(maps.Keys(classes))
}

// Fingerprint returns the checksum and the size of a class file, which are in the directory. It reports false if there
// surely is none.
func (z *zipped) Fingerprint(pkg, class string) (fingerprint uint64, mayExist bool) {
	classes, err := z.classes(pkg) // Read tells of a fault.
	e, ok := classes[class]
	if !ok {
		return 0, err != nil
	}
	size, _, _ := e.extent()
	return uint64(e.checksum())<<32 | uint64(uint32(size)), true
}

func (z *zipped) Read(pkg, class string) (string, error) {
	classes, err := z.classes(pkg)
	e, ok := classes[class]
	if !ok {
		return "", err
	}
	data, err := z.archive.read(e)
	if err == nil && data == "" {
		err = &Error{Path: z.Path(), Entry: e.name(), Err: errEmpty}
	}
	return data, err
}
