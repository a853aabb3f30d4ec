package java

import (
	"slices"
	"sync"
	"weak"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lombok"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/classes/loader"
	"github.com/ambit/ambit/internal/java/classes/modules"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
)

// A compilation is all that one module can see. Its symbols are its own, apart from the standard classes: any other
// that two modules use is entered in each, from the same outline or the same parsed class file.
type compilation struct {
	universe *types.Universe
	graph    *modules.Graph
	table    *enter.Table
	sources  *sourcePath
	binaries *loader.Loader
	ahead    completion
}

// compilation returns the module's compilation. One that has not been used lately is dropped, and made again on demand,
// so that the symbols of a build with hundreds of modules are not all in memory at once.
func (m *module) compilation() (c *compilation, err error) {
	m.compiling.Lock()
	defer m.compiling.Unlock()
	if c = m.compiled.Value(); c == nil {
		if c, err = m.compile(); err != nil {
			return nil, err
		}
		m.program.shared.share(c, m)
		m.compiled = weak.Make(c)
	}
	m.program.recent.keep(c)
	return c, nil
}

// recentCompilations keeps alive those that were used last, the latest first.
type recentCompilations struct {
	mu   sync.Mutex
	kept [8]*compilation
}

func (r *recentCompilations) keep(c *compilation) {
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.Index(r.kept[:], c)
	if at < 0 {
		at = len(r.kept) - 1
	}
	copy(r.kept[1:], r.kept[:at])
	r.kept[0] = c
}

// compile sets a module's compilation up. It opens the jars, but loads no class.
func (m *module) compile() (*compilation, error) {
	p, needs := m.program, m.Dependencies()
	platform, extras, err := m.platforms()
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(needs.Jars))
	for i, jar := range needs.Jars {
		paths[i] = jar.Path
	}
	roots, faults := p.classes.Open(paths, platform.Release)
	for _, fault := range faults {
		p.report(fault)
	}

	u := &types.Universe{
		Release:        m.level,
		MayShare:       m.MayShare,
		LaterAPI:       p.reading.laterAPI && m.outrunsAPI(),
		MissingJars:    needs.Doubts().Has(plan.Libraries) || len(faults) > 0 || m.platformGap() != "",
		MissingSources: needs.Doubts().Has(plan.Sources),
	}
	path := modulePath{Config: modules.Config{
		Current: m.declared(), Platform: platform, Report: p.report, Incomplete: u.MissingJars || u.MissingSources,
		AddExports: m.AddExports, AddReads: m.AddReads, AddModules: m.AddModules, AllGranted: m.grantsOptions(), Cache: &p.shared.declarations,
	}}
	if path.Current != nil {
		u.Module = path.Current.Name
	} else if m.Main != nil && p.module(m.Main).declared() != nil {
		path.Alias = p.module(m.Main).declared().Name
	} else if root := platform.Module(m.Patched); root != nil && platform.HasModules() {
		if path.Current, err = modules.FromRoot(root); err != nil {
			return nil, err
		}
		u.Module = m.Patched
	} else {
		path.Alias = m.Patched
	}

	c := &compilation{universe: u, binaries: &loader.Loader{Platform: platform, Jars: p.classes, Extras: extras, Withheld: m.withheldPackages(), Report: p.report}}
	sources := &sourcePath{own: m, siblings: needs.Siblings, siblingCount: needs.Siblings.Count(), javaModules: map[*module]string{m: u.Module}}
	if path.inUse() {
		for _, of := range needs.Siblings.InOrder() {
			if sibling := p.module(of); of == m.Main && m.declaresModuleOfMain() {
				sources.javaModules[sibling] = u.Module
			} else {
				sources.javaModules[sibling] = path.add(sibling.declared())
			}
		}
	}
	for _, root := range roots {
		c.binaries.Path = append(c.binaries.Path, loader.Entry{Root: root, Module: path.addClasses(root)})
	}
	for _, root := range m.backports() {
		c.binaries.Path = append(c.binaries.Path, loader.Entry{Root: root})
	}
	c.graph = modules.New(path.Config)
	c.binaries.Shadowed = m.shadowing(c.graph, platform)
	if m.level >= firstWithModules && platform.HasModules() {
		u.Modules, c.binaries.Visible = c.graph, c.graph.Visible
	}
	u.HasSources = func(pkg string) bool { return len(sources.groupsOf(pkg)) > 0 }
	if u.MissingSources {
		u.Unbuilt = m.seesOutsideJava
	}
	c.sources, c.table = sources, enter.New(u, sources)
	c.table.Listings = &p.shared.listings
	c.table.UsedInPart = func(f *syntax.File) bool {
		return !p.thorough.Load() || p.project.ModuleOf(f.Source.Path) != m.Module || !p.lists(f.Source.Path)
	}
	c.table.Lombok.InBuild = needs.HasLombok()
	u.Loaders = []types.Loader{&sourceLoader{c.table, sources, platform}, c.binaries}
	// A build that is known in full, and does not name Lombok, has none.
	if m.Tool == project.NoTool || u.MissingJars || needs.HasLombok() {
		u.Loaders = append(u.Loaders, lombok.API{})
	}
	return c, nil
}

// declaresModuleOfMain reports whether m's module-info.java also covers the code that m extends, as that of a
// multi-release jar does, or that of tests which stands in for the main one.
func (m *module) declaresModuleOfMain() bool {
	own, main := m.declared(), m.program.module(m.Main).declared()
	return own != nil && (main == nil && !m.Test || main != nil && main.Name == own.Name)
}

const firstWithModules = 9

// A modulePath sorts a module's dependencies into Java modules, as build tools do where there is a module-info.java.
// Its methods return the name of the module that the dependency's classes belong to.
type modulePath struct{ modules.Config }

func (p *modulePath) inUse() bool { return p.Current != nil || p.Alias != "" }

func (p *modulePath) addClasses(root classpath.Root) string {
	if !p.inUse() {
		return ""
	}
	declared, err := p.Cache.FromRoot(root)
	if err != nil {
		p.Report(err)
	}
	return p.add(declared)
}

func (p *modulePath) add(declared *modules.Module) string {
	if declared == nil {
		// Once built, these classes are an automatic module, whose name cannot be known here.
		p.Incomplete = true
		return ""
	}
	if p.Path = append(p.Path, declared); p.Current == nil {
		return ""
	}
	return declared.Name
}
