package modules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/types"
)

const (
	base       = "java.base"
	allUnnamed = "ALL-UNNAMED"
)

// Config describes one compilation.
type Config struct {
	// Current is the module being compiled, or nil for the unnamed module.
	Current *Module
	// Path holds the other modules from source and from jars. The first of a name hides the rest, and the platform's.
	Path     []*Module
	Platform *classpath.Platform
	// AddExports, AddReads and AddModules hold the values of javac's options, such as "a/a.p=b,c", "b=a" and "a,b".
	AddExports, AddReads, AddModules []string
	// AllGranted stands for whichever of those options the code needs.
	AllGranted bool
	// Alias names a module that the unnamed one also counts as: tests are compiled as a part of what they test.
	Alias string
	// Incomplete tells that modules may exist that are not known, and that the unnamed module's classes may really
	// be in one of them.
	Incomplete bool
	// Report hears of a module declaration that cannot be read.
	Report func(error)
	// Cache may be nil.
	Cache *Cache
}

// Graph is a types.ModuleGraph. It reads a platform module's declaration only when that matters.
type Graph struct {
	config   Config
	onPath   map[string]*Module
	added    map[export]bool
	system   sync.Map // name to func() *Module
	verdicts sync.Map // *types.Package to verdict
	readable func() moduleSet
	// exporters maps a package to the answer of Exporters, which each file of the package asks for.
	exporters sync.Map
}

type export struct{ module, pkg string }

type verdict struct{ module, reason string }

type moduleSet struct {
	names map[string]bool
	// open tells that a missing module is in the set, and could bring in any other.
	open bool
}

// New returns the graph of a compilation.
func New(config Config) *Graph {
	g := &Graph{config: config, onPath: map[string]*Module{}, added: map[export]bool{}}
	for _, m := range slices.Backward(config.Path) {
		g.onPath[m.Name] = m
	}
	if config.Current != nil {
		g.onPath[config.Current.Name] = config.Current
	}
	for _, option := range config.AddExports {
		if module, pkg, targets, ok := ParseExport(option); ok && g.isAmong(targets) {
			g.added[export{module, pkg}] = true
		}
	}
	if g.readable = sync.OnceValue(g.requiredModules); config.Current == nil {
		g.readable = sync.OnceValue(g.resolvedModules)
	}
	return g
}

// ParseExport takes a value of --add-exports apart.
func ParseExport(option string) (module, pkg string, targets []string, ok bool) {
	source, to, _ := strings.Cut(option, "=")
	module, pkg, _ = strings.Cut(source, "/")
	return module, pkg, strings.Split(to, ","), module != "" && pkg != "" && to != ""
}

func (g *Graph) name() string {
	if g.config.Current == nil {
		return ""
	}
	return g.config.Current.Name
}

func (g *Graph) isAmong(targets []string) bool {
	if g.config.Current != nil {
		return slices.Contains(targets, g.name())
	}
	return slices.Contains(targets, allUnnamed) || g.config.Alias != "" && slices.Contains(targets, g.config.Alias)
}

// Find returns an observable module, or nil.
func (g *Graph) Find(name string) *Module {
	if m := g.onPath[name]; m != nil {
		return m
	}
	read, _ := g.system.LoadOrStore(name, sync.OnceValue(func() *Module {
		root := g.config.Platform.Module(name)
		if root == nil || !g.config.Platform.HasModules() {
			return nil
		}
		m, err := g.config.Cache.FromRoot(root)
		if err != nil {
			g.config.Report(err)
		}
		return m
	}))
	return read.(func() *Module)()
}

// Absent reports whether a module certainly does not exist.
func (g *Graph) Absent(name string) bool { return !g.config.Incomplete && g.Find(name) == nil }

// follow adds a module to a set, with those that it requires: all of them, or only those it passes on to its readers.
func (g *Graph) follow(set *moduleSet, name string, all bool) {
	if set.names[name] {
		return
	}
	set.names[name] = true
	m := g.Find(name)
	if m == nil {
		set.open = set.open || g.config.Incomplete
		return
	}
	for _, r := range m.Requires {
		if all || r.Transitive {
			g.follow(set, r.Module, all)
		}
	}
	if m.Automatic() {
		for _, other := range g.config.Path {
			if other.Automatic() {
				set.names[other.Name] = true
			}
		}
	}
}

// requiredModules are those that a named module reads.
func (g *Graph) requiredModules() moduleSet {
	set := moduleSet{names: map[string]bool{g.name(): true, base: true, "": g.config.Incomplete}}
	for _, r := range g.config.Current.Requires {
		g.follow(&set, r.Module, false)
	}
	for _, option := range g.config.AddReads {
		if reader, targets, _ := strings.Cut(option, "="); reader == g.name() {
			for target := range strings.SplitSeq(targets, ",") {
				if target == allUnnamed {
					set.names[""] = true
				} else {
					g.follow(&set, target, false)
				}
			}
		}
	}
	return set
}

// resolvedModules are those that the unnamed module reads: the root modules, and all that they need (JEP 261).
func (g *Graph) resolvedModules() moduleSet {
	set := moduleSet{names: map[string]bool{}}
	added := strings.Split(strings.Join(g.config.AddModules, ","), ",")
	for _, name := range g.config.Platform.Modules() {
		if g.isDefaultRoot(name) || slices.Contains(added, name) || slices.Contains(added, "ALL-SYSTEM") {
			g.follow(&set, name, true)
		}
	}
	for _, m := range g.config.Path {
		g.follow(&set, m.Name, true)
	}
	set.open = false
	return set
}

// notResolvedByDefault are the Java EE modules of releases 9 and 10.
var notResolvedByDefault = []string{
	"java.activation", "java.corba", "java.transaction", "java.xml.bind", "java.xml.ws", "java.xml.ws.annotation",
}

func (g *Graph) isDefaultRoot(name string) bool {
	m := g.Find(name)
	return m != nil && m.hasAPI() && !strings.HasPrefix(name, "jdk.incubator.") && !slices.Contains(notResolvedByDefault, name)
}

// Reads reports whether the current module reads another. The unnamed module is "".
func (g *Graph) Reads(name string) bool {
	if name == g.name() || name == base || g.config.Current == nil && g.isDefaultRoot(name) {
		return true
	}
	set := g.readable()
	return set.open || set.names[name]
}

func (g *Graph) exports(m *Module, pkg string) bool {
	return m.exportsToAll(pkg) || g.isAmong(m.Exports[pkg]) || g.added[export{m.Name, pkg}]
}

// Visible reports whether the current module can use a package of a module.
func (g *Graph) Visible(module, pkg string) bool { return g.whyHidden(module, pkg) == "" }

// Hidden returns why the current module cannot use the package of a class, or "" if it can.
func (g *Graph) Hidden(c *types.Class) string {
	if c.Module == g.name() {
		return ""
	}
	if known, ok := g.verdicts.Load(c.Package); ok && known.(verdict).module == c.Module {
		return known.(verdict).reason
	}
	reason := g.whyHidden(c.Module, c.Package.Path)
	g.verdicts.Store(c.Package, verdict{c.Module, reason})
	return reason
}

func (g *Graph) whyHidden(module, pkg string) string {
	switch m := g.Find(module); {
	case module == g.name() || g.config.AllGranted:
		return ""
	case g.Reads(module):
		if m == nil || g.exports(m, pkg) {
			return ""
		}
		return fmt.Sprintf("module %s does not export it to %s", module, describe(g.name()))
	case g.config.Current == nil:
		return fmt.Sprintf("it is in module %s, which needs --add-modules %s", module, module)
	}
	return fmt.Sprintf("it is in %s, which module %s does not read", describe(module), g.name())
}

func describe(module string) string {
	if module == "" {
		return "the unnamed module"
	}
	return "module " + module
}

// Exporters lists, sorted, the other modules from which the current one can use a package. If the current module
// declares that package too, or if there are several, they conflict (JLS 7.4.3).
func (g *Graph) Exporters(pkg string) []string {
	known, ok := g.exporters.Load(pkg)
	if !ok {
		known, _ = g.exporters.LoadOrStore(pkg, g.findExporters(pkg))
	}
	return known.([]string)
}

func (g *Graph) findExporters(pkg string) []string {
	folder := strings.ReplaceAll(pkg, ".", "/")
	candidates := slices.Concat(g.config.Platform.ModulesWith(folder), slices.Collect(maps.Keys(g.onPath)))
	slices.Sort(candidates)
	return slices.DeleteFunc(slices.Compact(candidates), func(name string) bool {
		m := g.Find(name)
		return m == nil || name == g.name() || name == g.config.Alias || m.Automatic() && !m.automatic.Has(folder) || !g.exports(m, pkg) || !g.Reads(name)
	})
}

// Imported returns the packages that "import module" brings in, sorted (JLS 7.5.5).
// For a module that may be among the missing ones it returns neither packages nor an error.
func (g *Graph) Imported(module string) (packages []string, code, message string) {
	switch {
	case g.Absent(module):
		return nil, "import.module.not.found", fmt.Sprintf("there is no module %s", module)
	case g.Find(module) == nil:
		return nil, "", ""
	case !g.Reads(module) && g.config.Current == nil:
		return nil, "import.module.does.not.read.unnamed", fmt.Sprintf("module %s needs --add-modules %s", module, module)
	case !g.Reads(module):
		return nil, "import.module.does.not.read", fmt.Sprintf("module %s does not read module %s", g.name(), module)
	}
	set := moduleSet{names: map[string]bool{}}
	g.follow(&set, module, false)
	for name := range set.names {
		if m := g.Find(name); m != nil {
			packages = append(packages, g.exportedPackages(m)...)
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages), "", ""
}

func (g *Graph) exportedPackages(m *Module) []string {
	packages := slices.Collect(maps.Keys(m.Exports))
	if m.Automatic() {
		for _, folder := range m.automatic.Packages() {
			packages = append(packages, strings.ReplaceAll(folder, "/", "."))
		}
	}
	for added := range g.added {
		if added.module == m.Name {
			packages = append(packages, added.pkg)
		}
	}
	return slices.DeleteFunc(packages, func(pkg string) bool { return pkg == "" || !g.exports(m, pkg) })
}
