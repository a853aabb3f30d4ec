package java

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/ambit/ambit/internal/java/check/lint"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/syntax"
)

const moduleInfo = "module-info.java"

// A module is the sources of one run of javac, in one snapshot. Its functions work their answers out once.
type module struct {
	*project.Module
	// Compiler hides the project's options by those of the snapshot's reading.
	project.Compiler
	generatedCode
	program *program
	// level is the language level.
	level int

	packages func() map[string][]*fileGroup
	// declaration is the outline of its module-info.java, and declared what that says. Both may be nil.
	declaration func() *syntax.File
	declared    func() *modules.Module

	lintSettings func() lint.Settings

	compiling sync.Mutex
	compiled  weak.Pointer[compilation]
}

func (p *program) module(of *project.Module) *module {
	if m, ok := p.modules.Load(of); ok {
		return m.(*module)
	}
	m := &module{Module: of, Compiler: p.reading.options(of), program: p}
	m.level = p.languageLevel(&m.Compiler)
	m.trackGeneratedCode()
	m.packages = sync.OnceValue(m.findPackages)
	m.lintSettings = sync.OnceValue(m.findLintSettings)
	m.declaration = sync.OnceValue(m.findDeclaration)
	m.declared = sync.OnceValue(func() *modules.Module {
		if file := m.declaration(); file != nil {
			return modules.FromSource(file.Module)
		}
		return nil
	})
	first, _ := p.modules.LoadOrStore(of, m)
	return first.(*module)
}

func (m *module) file(path string) *sourceFile {
	return m.program.sources.file(sourceKey{path: path, encoding: m.Encoding, level: syntax.Level{Release: m.level, Preview: m.Preview}})
}

// outline returns nil for a file that cannot be read.
func (m *module) outline(path string) *syntax.File {
	tree, err := m.file(path).outline()
	if err != nil {
		m.program.reportFile(path, err)
	}
	return tree
}

// classNames returns a file's top-level classes. It parses the file only if that is likely to be needed anyway, or
// if the file is unusual.
func (m *module) classNames(path string) []names.Name {
	if p := m.program; !p.thorough.Load() || !p.lists(path) {
		if classes, ok := m.file(path).skim(); ok {
			return classes
		}
	}
	return topLevelNames(m.outline(path))
}

func topLevelNames(file *syntax.File) (classes []names.Name) {
	if file != nil {
		for _, decl := range file.Classes {
			if isNamed(decl) {
				classes = append(classes, decl.Name.Name)
			}
		}
	}
	return classes
}

func declaresTopLevel(file *syntax.File, class names.Name) bool {
	return file != nil && slices.ContainsFunc(file.Classes, func(decl *syntax.ClassDecl) bool { return decl.Name.Name == class && isNamed(decl) })
}

func isNamed(decl *syntax.ClassDecl) bool { return decl.Name.Name != 0 && !decl.Implicit }

func (m *module) findDeclaration() *syntax.File {
	if path := m.ModuleInfo(); path != "" {
		if file := m.outline(path); file != nil && file.Module != nil {
			return file
		}
	}
	return nil
}

// findPackages groups the files by package. Without a build, files that were not asked about may be unrelated
// programs, so they rank below those that were.
func (m *module) findPackages() map[string][]*fileGroup {
	if known, ok := m.program.packages.Load(m.Module); ok {
		return known.(map[string][]*fileGroup)
	}
	packages := map[string][]*fileGroup{}
	for _, foremost := range []bool{true, false} {
		groups := map[string]*fileGroup{}
		for _, f := range m.Files() {
			if (f.Requested || m.Tool != project.NoTool) != foremost || filepath.Base(f.Path) == moduleInfo {
				continue
			}
			group := groups[f.Package]
			if group == nil {
				group = &fileGroup{module: m.Module}
				groups[f.Package], packages[f.Package] = group, append(packages[f.Package], group)
			}
			group.paths = append(group.paths, f.Path)
		}
	}
	m.program.packages.Store(m.Module, packages)
	return packages
}

// visiblePaths lists the sources of some modules and of their siblings, each module's once.
func visiblePaths(modules []*module) (paths []string) {
	seen := map[*project.Module]bool{}
	for _, m := range modules {
		for _, visible := range append([]*project.Module{m.Module}, m.Dependencies().Siblings.InOrder()...) {
			if !seen[visible] {
				seen[visible] = true
				for _, f := range visible.Files() {
					paths = append(paths, f.Path)
				}
			}
		}
	}
	return paths
}

// oldestWithAllClasses is the first release whose API has every class that the newest language relies on.
const oldestWithAllClasses = 17

// languageLevel is the newest one, unless the user, the build or a JDK too old for it says otherwise.
func (p *program) languageLevel(c *project.Compiler) int {
	level := cmp.Or(c.Release, c.Source, c.Toolchain)
	if level == 0 && p.jdk != nil && p.jdk.Release < oldestWithAllClasses {
		level = p.jdk.Release
	}
	return min(max(cmp.Or(level, builtin.Newest), builtin.Oldest), builtin.Newest)
}

func (p *program) syntaxLevel(c *project.Compiler) syntax.Level {
	return syntax.Level{Release: p.languageLevel(c), Preview: c.Preview}
}

// apiRelease returns the release whose API the module is compiled against, or zero for the JDK's own.
func (m *module) apiRelease() int {
	jdk, release := m.program.jdk, cmp.Or(m.Release, m.Toolchain)
	if release == 0 && jdk != nil && m.Source > jdk.Release {
		release = m.Source
	}
	// What could not be read of a build may choose a newer JDK.
	if release == 0 && jdk != nil && jdk.Release < builtin.Newest && (m.UnknownAPI || m.Source == 0 && m.Module.Dependencies().Doubts().Has(plan.Release)) {
		release = builtin.Newest
	}
	switch {
	case release == 0:
		return 0
	case jdk != nil && jdk.Release >= builtin.Newest:
		return min(max(release, builtin.Oldest), jdk.Release)
	}
	return min(max(release, builtin.Oldest), builtin.Newest)
}

// platforms returns the standard classes, and where to look for others that the build's own JDK may have.
// Only --release confines a build to the documented API.
func (m *module) platforms() (main *classpath.Platform, extras []*classpath.Platform, err error) {
	const lastWithJavaEE = 10
	p := m.program
	if main, err = p.classes.Platform(p.jdk, m.apiRelease()); err != nil || m.Release != 0 && len(m.AddExports) == 0 {
		return main, nil, err
	}
	if !main.Complete && m.apiRelease() != 0 && !p.reading.withoutInternals {
		whole, err := p.classes.Platform(p.jdk, 0)
		if err != nil {
			return nil, nil, err
		}
		extras = append(extras, whole)
	}
	if m.Toolchain == 0 && m.Source != 0 && m.level <= lastWithJavaEE {
		old, err := p.classes.Platform(nil, m.level)
		if err != nil {
			return nil, nil, err
		}
		extras = append(extras, old)
	}
	return main, extras, nil
}

// withheldPackages keeps a build that asks for one JDK from seeing the compiler's internals of another, which differ.
func (m *module) withheldPackages() string {
	if m.Toolchain == 0 {
		return ""
	}
	return "com.sun.tools.javac"
}

// platformGap tells why the module may use classes of the JDK that are not at hand, or returns "".
func (m *module) platformGap() string {
	main, extras, err := m.platforms()
	if err != nil || main.Complete {
		return ""
	}
	withheld := m.withheldPackages()
	if slices.ContainsFunc(extras, func(p *classpath.Platform) bool { return p.Complete }) &&
		(withheld == "" || !strings.Contains(strings.Join(m.AddExports, " "), withheld)) {
		return ""
	}
	usesInternals := slices.ContainsFunc(m.AddExports, func(option string) bool {
		from, _, _, _ := modules.ParseExport(option)
		return main.Module(from) != nil
	})
	if own := m.declared(); !usesInternals && (own == nil || main.Module(own.Name) == nil) {
		return ""
	}
	return main.Description + " lacks the JDK's internal packages; use a JDK of that release"
}
