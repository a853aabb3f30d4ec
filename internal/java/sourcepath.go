package java

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A fileGroup is files of one module and one package that rank equally: a class in an earlier group hides one in a
// later group, whatever their files are called. Snapshots share it while its files declare the same classes.
type fileGroup struct {
	module *project.Module
	paths  []string

	stems  sync.Once
	byStem names.Map[[]string]

	// unread is the first path that no worker has begun to read for the index.
	unread  atomic.Int64
	classes sync.Once
	byClass names.Map[string]
}

// withStem returns the files of one name, less ".java".
func (g *fileGroup) withStem(stem names.Name) []string {
	g.stems.Do(func() {
		g.byStem = names.NewMap[[]string](len(g.paths))
		for i, path := range g.paths {
			if paths := g.byStem.At(names.Of(strings.TrimSuffix(filepath.Base(path), ".java"))); *paths == nil {
				*paths = g.paths[i : i+1 : i+1]
			} else {
				*paths = append(*paths, path)
			}
		}
	})
	return g.byStem.Get(stem)
}

// index gives the first file that declares each top-level class. Any file can declare any class (JLS 7.6), so it
// reads them all.
func (g *fileGroup) index(p *program) *names.Map[string] {
	// In a large check the workers are all busy, so those that would wait for the index share its work instead.
	shared := p.sources.bare != nil && p.thorough.Load()
	for shared && g.unread.Load() < int64(len(g.paths)) {
		if i := int(g.unread.Add(1)) - 1; i < len(g.paths) {
			p.module(g.module).classNames(g.paths[i])
		}
	}
	g.classes.Do(func() {
		declared := make([][]names.Name, len(g.paths))
		m := p.module(g.module)
		read := func(i int) { declared[i] = m.classNames(g.paths[i]) }
		if shared {
			for i := range g.paths {
				read(i)
			}
		} else {
			p.inParallel(len(g.paths), read)
		}
		g.byClass = names.NewMap[string](len(g.paths))
		for i, path := range slices.Backward(g.paths) {
			for _, name := range declared[i] {
				g.byClass.Set(name, path)
			}
		}
	})
	return &g.byClass
}

// declaring returns the file with a top-level class, or nil. One that is named after the class spares reading the rest.
func (g *fileGroup) declaring(p *program, class names.Name) *syntax.File {
	for _, path := range g.withStem(class) {
		if file := p.module(g.module).outline(path); declaresTopLevel(file, class) {
			return file
		}
	}
	if path := g.index(p).Get(class); path != "" {
		return p.module(g.module).outline(path)
	}
	return nil
}

// A sourcePath is the sources of a compilation: its own module's files, and then its siblings'.
type sourcePath struct {
	own          *module
	siblings     project.Siblings
	siblingCount int
	// javaModules names the Java module that each of them counts as. Where that is the same for all, it has only own.
	javaModules map[*module]string
}

func (s *sourcePath) program() *program { return s.own.program }

// all yields the modules in order.
func (s *sourcePath) all(yield func(*module) bool) {
	if !yield(s.own) {
		return
	}
	for _, sibling := range s.siblings.InOrder() {
		if !yield(s.program().module(sibling)) {
			return
		}
	}
}

func (s *sourcePath) groupsOf(pkg string) []*fileGroup {
	if s.siblingCount == 0 {
		return s.own.packages()[pkg]
	}
	// Most that are asked for are a library's, or are no package at all.
	if index := s.program().packageIndex(); index != nil && index.holders[pkg] == nil {
		return nil
	}
	groups := slices.Clip(s.own.packages()[pkg])
	for _, sibling := range s.siblingsWith(pkg) {
		if more := s.program().module(sibling).packages()[pkg]; groups == nil {
			groups = slices.Clip(more)
		} else {
			groups = append(groups, more...)
		}
	}
	return groups
}

func (s *sourcePath) PackageNames() iter.Seq[string] {
	var all []string
	for m := range s.all {
		all = slices.AppendSeq(all, maps.Keys(m.packages()))
	}
	return slices.Values(all)
}

// OriginOf implements enter.Origins.
func (s *sourcePath) OriginOf(f *syntax.File) (javaModule string, sight lookup.Sight) {
	javaModule = s.javaModules[s.own]
	if s.siblingCount == 0 {
		return javaModule, nil
	}
	of := s.program().project.ModuleOf(f.Source.Path)
	if of == nil || !s.siblings.Has(of) {
		return javaModule, nil
	}
	sibling := s.program().module(of)
	if name, ok := s.javaModules[sibling]; ok {
		javaModule = name
	}
	return javaModule, sibling
}

// Sees implements lookup.Sight.
func (m *module) Sees(c *types.Class) bool {
	if c.File != nil && m.program.project.ModuleOf(c.File.Source.Path) == m.Module {
		return true
	}
	own, err := m.compilation()
	return err != nil || own.universe.Package(c.Package.Path).Class(c.Name) != nil
}

// sourceLoader is the types.Loader of a compilation's sources, and its present.Declarer.
type sourceLoader struct {
	table    *enter.Table
	path     *sourcePath
	platform *classpath.Platform
}

func (l *sourceLoader) PackageNames() iter.Seq[string] { return l.path.PackageNames() }

func (l *sourceLoader) Shelf(pkg *types.Package) types.Shelf {
	groups := l.path.groupsOf(pkg.Path)
	if len(groups) == 0 {
		return nil
	}
	shelf := &sourceShelf{sourceLoader: l, pkg: pkg.Path, groups: groups}
	if l.path.siblingCount > 0 {
		shelf.standard = l.platform.ModulesWith(slashed(pkg.Path))
	}
	return shelf
}

// A sourceShelf is the files of one package.
type sourceShelf struct {
	*sourceLoader
	pkg    string
	groups []*fileGroup
	// standard lists the modules of the platform that have the package too.
	standard []string
}

func (s *sourceShelf) LoadClass(name names.Name) *types.Class {
	for _, group := range s.groups {
		if file := group.declaring(s.path.program(), name); file != nil {
			if file.PackageName != s.pkg || s.isHidden(file, name) {
				return nil
			}
			return s.table.TopLevel(file, name)
		}
	}
	return nil
}

// isHidden tells a sibling's copy of a standard class: the platform comes before the class path.
func (s *sourceShelf) isHidden(file *syntax.File, class names.Name) bool {
	own := s.path.own
	return slices.ContainsFunc(s.standard, func(holder string) bool {
		if from := own.program.project.ModuleOf(file.Source.Path); from == nil || from == own.Module || own.program.module(from).precedesPlatform() {
			return false
		}
		data, _ := s.platform.Module(holder).Read(slashed(s.pkg), class.String())
		return data != ""
	})
}

func (s *sourceShelf) ClassNames() (all []string) {
	for _, group := range s.groups {
		for name := range group.index(s.path.program()).Names {
			all = append(all, name.String())
		}
	}
	return all
}

// slashed returns the folder of a package in a jar.
func slashed(pkg string) string { return strings.ReplaceAll(pkg, ".", "/") }

// precedesPlatform reports whether m's sources hide the standard classes even from the modules that depend on it.
func (m *module) precedesPlatform() bool { return m.Tool == project.NoTool || m.declared() != nil }

func (l *sourceLoader) PackageFile(pkg string) *syntax.File {
	groups := l.path.groupsOf(pkg)
	for _, group := range groups {
		if paths := group.withStem(names.Of("package-info")); len(paths) > 0 {
			return l.path.program().module(group.module).outline(paths[0])
		}
	}
	if len(groups) == 0 {
		return nil
	}
	return l.path.program().module(groups[0].module).outline(groups[0].paths[0])
}

func (l *sourceLoader) ModuleFile(name string) *syntax.File {
	for m := range l.path.all {
		if declared := m.declared(); declared != nil && declared.Name == name {
			return m.declaration()
		}
	}
	return nil
}
