package classpath

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// signatures is one release's part of a JDK's ct.sym. Since JDK 12 its entries are named
// "RELEASES/MODULE/path/Name.sig", where RELEASES has a base-36 digit for each release that the file is good for.
type signatures struct {
	archive *archive
	roots   map[string]*zipped
	// byPackage gives the sorted modules that have a package.
	byPackage map[string][]string
}

// openSignatures returns nil if the file does not cover the release.
func openSignatures(path string, release int) (*signatures, error) {
	a, err := openArchive(path)
	if err != nil {
		return nil, err
	}
	s := &signatures{archive: a, roots: map[string]*zipped{}, byPackage: map[string][]string{}}
	digit := strings.ToUpper(strconv.FormatInt(int64(release), 36))
	err = a.walk(func(e entry, place stretch) {
		name := e.name()
		releases, rest, _ := strings.Cut(name, "/")
		if !strings.Contains(releases, digit) || !strings.HasSuffix(name, ".sig") {
			return
		}
		module, path, _ := strings.Cut(rest, "/")
		root := s.roots[module]
		if root == nil {
			root = newZipped(a, ".sig")
			s.roots[strings.Clone(module)] = root
		}
		root.add(place, path)
	})
	if err != nil || !s.module("java.base").Has("java/lang") {
		a.close()
		return nil, err
	}
	for _, module := range s.modules() {
		for pkg := range s.roots[module].packages {
			s.byPackage[pkg] = append(s.byPackage[pkg], module)
		}
	}
	return s, nil
}

func (s *signatures) modules() []string { return slices.Sorted(maps.Keys(s.roots)) }

func (s *signatures) module(name string) Root {
	if root := s.roots[name]; root != nil {
		return root
	}
	return newZipped(s.archive, ".sig")
}

func (s *signatures) holders(pkg string) []string { return slices.Clone(s.byPackage[pkg]) }
