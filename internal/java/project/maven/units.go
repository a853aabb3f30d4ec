package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// module is a POM of the reactor. Its pom is nil if the file is broken.
type module struct {
	path       string
	pom        *element
	main, test *plan.Unit
	// gaps come from how the module is listed.
	gaps []plan.Gap
	// repackaged tells why the module's jar may hold more than its sources give.
	repackaged  []plan.Gap
	isProcessor func() bool
}

// unitsOf returns the javac runs of a module: its main code, its tests, and any further executions of the compiler.
func (r *Reactor) unitsOf(mod *module) []*plan.Unit {
	if mod.pom == nil {
		mod.pom = &element{path: mod.path, children: []*element{{name: "artifactId", text: filepath.Base(filepath.Dir(mod.path))}}}
		mod.gaps = append(mod.gaps, plan.Gap{Affects: plan.Anything, Reason: "a POM could not be read", Path: mod.path})
	}
	m := r.reader.model(mod.pom)
	m.module, mod.isProcessor = mod, sync.OnceValue(func() bool { return plan.ProvidesProcessor(m.dir, m.dependsOn("auto-service")) })
	var mainGaps, testGaps []plan.Gap
	mainGaps, testGaps, mod.repackaged = m.pluginGaps()
	var units []*plan.Unit
	for _, test := range []bool{false, true} {
		primary := &plan.Unit{Name: m.Artifact, Dir: m.dir, BuildFile: mod.path, Test: test, Main: mod.main, BuildDir: m.folder("${project.build.directory}")}
		if !isUnresolved(m.Group + m.Version) {
			primary.Coordinates = m.Coordinates
		}
		gaps := mainGaps
		if test {
			mod.test, primary.Name, gaps = primary, m.Artifact+" (test)", testGaps
		} else {
			mod.main = primary
		}
		for _, unit := range m.compilations(primary) {
			unit.Gaps = slices.Concat(unit.Gaps, gaps, mod.gaps, m.doubts)
			unit.Resolve = func(detail plan.Detail) plan.ClassPath {
				r.mu.Lock()
				defer r.mu.Unlock()
				path := r.classPath(m, unit, detail)
				path.Jars = append(m.extensionJars(unit), path.Jars...)
				return path
			}
			units = append(units, unit)
		}
	}
	return units
}

// dependsOn reports whether the POM or an ancestor names an artifact whose name begins with a prefix.
func (m *model) dependsOn(prefix string) bool {
	return slices.ContainsFunc(m.declarations("dependencies"), func(e *element) bool { return strings.HasPrefix(e.value("artifactId"), prefix) })
}

func (m *model) generated(test bool) string {
	if test {
		return m.folder("${project.build.directory}/generated-test-sources")
	}
	return m.folder("${project.build.directory}/generated-sources")
}

// hasProcessed reports whether an annotation processor has left sources.
func (m *model) hasProcessed(test bool) bool {
	if test {
		return plan.HasJava(filepath.Join(m.generated(test), "test-annotations"))
	}
	return plan.HasJava(filepath.Join(m.generated(test), "annotations"))
}

// addRoot gives a unit the folder that an element names. If that is not there, something has yet to generate it.
func (m *model) addRoot(unit *plan.Unit, at *element) {
	dir := m.folder(at.text)
	if unit.Roots = append(unit.Roots, dir); !plan.IsDir(dir) && (isUnresolved(dir) || strings.HasPrefix(dir, unit.BuildDir) || strings.Contains(at.text, "gen")) {
		unit.Gaps = append(unit.Gaps, at.gap(plan.Sources, "the source folder "+filepath.Base(dir)+" of "+m.Artifact+" is not there"))
	}
}

// compilations fills in the primary unit, and returns it with one more for each execution of the compiler that
// has roots of its own, as in a multi-release jar.
func (m *model) compilations(primary *plan.Unit) []*plan.Unit {
	goal, root, output, helperGoal, written := "compile", "sourceDirectory", "outputDirectory", "add-source", "generatedSourcesDirectory"
	if primary.Test {
		goal, root, output, helperGoal, written = "testCompile", "testSourceDirectory", "testOutputDirectory", "add-test-source", "generatedTestSourcesDirectory"
	}
	primary.Classes = m.folder("${project.build." + output + "}")
	units, sourcesRelease := m.readSources(primary)
	if primary.Roots == nil {
		primary.Roots = []string{m.folder("${project.build." + root + "}")}
	}
	primary.Roots = append(primary.Roots, m.generated(primary.Test))
	for _, run := range m.plugin("build-helper-maven-plugin").runs(helperGoal) {
		if run.followsCompiler(primary.Test) {
			continue // It adds a root to the jar of sources, or for an IDE.
		}
		for _, added := range run.list("sources") {
			m.addRoot(primary, added)
		}
	}
	compiler, configured := m.plugin("maven-compiler-plugin"), false
	for _, run := range compiler.runs(goal) {
		extra := m.beside(primary, run.id)
		for _, given := range run.list("compileSourceRoots") {
			m.addRoot(extra, given)
		}
		onlyModuleInfo := slices.ContainsFunc(run.values("includes"), func(p string) bool { return strings.HasSuffix(p, "module-info.java") })
		switch {
		case len(extra.Roots) > 0 && !slices.Contains(extra.Roots, primary.Roots[0]) && run.id != "default-"+goal:
			run.configure(extra)
			extra.Excludes = append(extra.Excludes, "module-info.java") // it describes the primary unit's packages
			units = append(units, extra)
		case onlyModuleInfo:
		case !configured:
			configured, primary.Roots, primary.Gaps = true, append(primary.Roots, extra.Roots...), append(primary.Gaps, extra.Gaps...)
			run.configure(primary)
			if dir := run.values(written); dir != nil {
				primary.Roots, primary.Generated = append(primary.Roots, m.folder(dir[0])), append(primary.Generated, m.folder(dir[0]))
			}
		default:
			// Each run compiles a part of the same roots, and ambit has one set of options for all of them.
			run.configure(extra)
			if cmp.Or(extra.Release, extra.Source) != cmp.Or(primary.Release, primary.Source) || !slices.Equal(extra.Arguments, primary.Arguments) {
				primary.Gaps = append(primary.Gaps, run.at.gap(plan.Release|plan.Options, "the compiler's execution "+run.id+" has other options for the same sources"))
			}
			primary.Roots, primary.Gaps = append(primary.Roots, extra.Roots...), append(primary.Gaps, extra.Gaps...)
		}
	}
	if !configured {
		(&execution{model: m, configuration: compiler.configuration}).configure(primary)
	}
	primary.Release = cmp.Or(sourcesRelease, primary.Release)
	return append([]*plan.Unit{primary}, units...)
}

// beside returns a unit without roots that sees the primary one.
func (m *model) beside(primary *plan.Unit, name string) *plan.Unit {
	return &plan.Unit{
		Name: m.Artifact + " (" + name + ")", Dir: m.dir, BuildFile: primary.BuildFile, BuildDir: primary.BuildDir,
		Coordinates: primary.Coordinates, Test: primary.Test, Main: primary,
	}
}

// readSources reads Maven 4's list of source folders. It returns a unit for each that targets a later release than
// the first does, and that release.
func (m *model) readSources(primary *plan.Unit) (later []*plan.Unit, release int) {
	wanted := map[bool]string{false: "main", true: "test"}[primary.Test]
	var sources []*element
	for _, layer := range slices.Backward(m.layers) {
		sources = append(sources, layer.list("build", "sources")...)
	}
	for _, source := range sources {
		value := func(name, otherwise string) string { return cmp.Or(m.expand(source.value(name)), otherwise) }
		if value("scope", "main") != wanted || value("lang", "java") != "java" || value("enabled", "true") != "true" {
			continue
		}
		unit, level := primary, plan.Level(value("targetVersion", ""))
		if primary.Roots == nil {
			release = level
		} else if level > release {
			unit = m.beside(primary, "release "+value("targetVersion", ""))
			unit.Release, later = level, append(later, unit)
		}
		if name := value("module", ""); name != "" {
			if unit.Roots != nil {
				unit = m.beside(primary, name)
				unit.Release, later = level, append(later, unit)
			}
			unit.Gaps = append(unit.Gaps, source.gap(plan.Anything, "the Java modules of one project are compiled together"))
		}
		dir := value("directory", filepath.Join("src", value("module", ""), wanted, "java"))
		m.addRoot(unit, &element{text: dir, path: source.path, line: source.line})
	}
	return later, release
}

// optional returns the value of a property, or "" if it is undefined.
func (m *model) optional(name string) string {
	if value := m.lookup(name); !isUnresolved(value) {
		return value
	}
	return ""
}
