package java

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/enter"
	"github.com/ambit/ambit/internal/java/syntax"
)

// A fileGroup is files of one module and one package that rank equally: a class in an earlier group hides one in a
// later group, whatever their files are called.
type fileGroup struct {
	module *module
	paths  []string

	index  sync.Once
	byStem map[string][]string

	parse    sync.Once
	outlines []*syntax.File
}

// named returns the outlines of the files that are named after a class.
func (g *fileGroup) named(class string) []*syntax.File {
	g.index.Do(func() {
		g.byStem = make(map[string][]string, len(g.paths))
		for _, path := range g.paths {
			stem := strings.TrimSuffix(filepath.Base(path), ".java")
			g.byStem[stem] = append(g.byStem[stem], path)
		}
	})
	var files []*syntax.File
	for _, path := range g.byStem[class] {
		if file := g.module.outline(path); file != nil {
			files = append(files, file)
		}
	}
	return files
}

func (g *fileGroup) all() []*syntax.File {
	g.parse.Do(func() {
		g.outlines = make([]*syntax.File, len(g.paths))
		g.module.program.inParallel(len(g.paths), func(i int) { g.outlines[i] = g.module.outline(g.paths[i]) })
		g.outlines = slices.DeleteFunc(g.outlines, func(f *syntax.File) bool { return f == nil })
	})
	return g.outlines
}

// A sourcePath is the enter.Sources of a compilation: its own module's files, and then its siblings'.
type sourcePath struct {
	modules []*module
	// javaModules names the Java module that each of them counts as.
	javaModules map[*module]string
	groups      sync.Map // package to []*fileGroup
}

func (s *sourcePath) add(m *module, javaModule string) {
	s.modules, s.javaModules[m] = append(s.modules, m), javaModule
}

func (s *sourcePath) groupsOf(pkg string) []*fileGroup {
	if known, ok := s.groups.Load(pkg); ok {
		return known.([]*fileGroup)
	}
	var groups []*fileGroup
	for _, m := range s.modules {
		groups = append(groups, m.packages()[pkg]...)
	}
	s.groups.Store(pkg, groups)
	return groups
}

// Named returns the files that most likely declare a class. Usually that spares parsing the rest of the package.
func (s *sourcePath) Named(pkg, class string) []*syntax.File {
	declares := func(f *syntax.File) bool {
		return slices.ContainsFunc(f.Classes, func(c *syntax.ClassDecl) bool { return c.Name.Name.String() == class })
	}
	groups := s.groupsOf(pkg)
	for i, group := range groups {
		if files := group.named(class); slices.ContainsFunc(files, declares) || i == len(groups)-1 {
			return files
		}
		if at := slices.IndexFunc(group.all(), declares); at >= 0 {
			return group.all()[at : at+1 : at+1]
		}
	}
	return nil
}

func (s *sourcePath) Package(pkg string) []*syntax.File {
	var files []*syntax.File
	for _, group := range s.groupsOf(pkg) {
		files = append(files, group.all()...)
	}
	return files
}

func (s *sourcePath) HasPackage(pkg string) bool { return len(s.groupsOf(pkg)) > 0 }

func (s *sourcePath) PackageNames() iter.Seq[string] {
	var all []string
	for _, m := range s.modules {
		all = slices.AppendSeq(all, maps.Keys(m.packages()))
	}
	return slices.Values(all)
}

func (s *sourcePath) ModuleOf(f *syntax.File) string {
	own := s.modules[0]
	if name, ok := s.javaModules[own.program.module(own.program.project.ModuleOf(f.Source.Path))]; ok {
		return name
	}
	return s.javaModules[own]
}

// sourceLoader adds to the table of source classes what makes it an adapt.Declarer.
type sourceLoader struct {
	*enter.Table
	path *sourcePath
}

func (l sourceLoader) PackageFile(pkg string) *syntax.File {
	groups := l.path.groupsOf(pkg)
	for _, group := range groups {
		if files := group.named("package-info"); len(files) > 0 {
			return files[0]
		}
	}
	if len(groups) == 0 {
		return nil
	}
	return groups[0].module.outline(groups[0].paths[0])
}

func (l sourceLoader) ModuleFile(name string) *syntax.File {
	for _, m := range l.path.modules {
		if declared := m.declared(); declared != nil && declared.Name == name {
			return m.declaration()
		}
	}
	return nil
}
