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
	// repackaged tells that the module's jar holds more than its sources give.
	repackaged bool
}

func (m *module) addTo(path *plan.ClassPath, extension, classifier string) {
	switch {
	case extension != "jar":
	case classifier == "tests":
		path.Siblings = append(path.Siblings, m.test)
	default:
		path.Siblings = append(path.Siblings, m.main)
		if m.repackaged {
			path.Gaps = append(path.Gaps, plan.Gap{Affects: plan.Sources, Reason: "the jar of " + m.main.Name + " is repackaged by its build"})
		}
		if plan.IsFile(filepath.Join(m.main.Dir, "src/main/resources/META-INF/services/javax.annotation.processing.Processor")) {
			path.Gaps = append(path.Gaps, plan.Gap{Affects: plan.Sources, Reason: "the annotation processor " + m.main.Name + " may write classes"})
		}
	}
}

// unitsOf returns the javac runs of a module: its main code, its tests, and any further executions of the compiler.
func (r *Reactor) unitsOf(mod *module) []*plan.Unit {
	pom := mod.pom
	if pom == nil {
		pom = &element{path: mod.path, children: []*element{{name: "artifactId", text: filepath.Base(filepath.Dir(mod.path))}}}
	}
	m := r.reader.model(pom)
	graph := sync.OnceValue(m.mediate)
	var units []*plan.Unit
	for _, test := range []bool{false, true} {
		primary := &plan.Unit{Name: m.Artifact, Dir: m.dir, BuildFile: mod.path, Test: test, Main: mod.main, BuildDir: m.folder("${project.build.directory}")}
		if !isUnresolved(m.Group + m.Version) {
			primary.Coordinates = m.Coordinates
		}
		if test {
			mod.test, primary.Name = primary, m.Artifact+" (test)"
		} else {
			mod.main = primary
		}
		if mod.pom == nil {
			primary.Gaps = []plan.Gap{{Affects: plan.Anything, Reason: "a POM could not be read"}}
		}
		for _, unit := range m.compilations(primary) {
			unit.Resolve = func() plan.ClassPath {
				r.mu.Lock()
				defer r.mu.Unlock()
				path := r.classPath(m, graph(), test)
				for seen := unit.Main; seen != nil; seen = seen.Main {
					path.Siblings = append([]*plan.Unit{seen}, path.Siblings...)
				}
				return path
			}
			units = append(units, unit)
		}
	}
	for _, name := range []string{"maven-shade-plugin", "jarjar-maven-plugin"} {
		mod.repackaged = mod.repackaged || len(m.plugin(name).executions) > 0
	}
	return units
}

func (m *model) generated(test bool) string {
	if test {
		return m.folder("${project.build.directory}/generated-test-sources")
	}
	return m.folder("${project.build.directory}/generated-sources")
}

// compilations fills in the primary unit, and returns it with one more for each execution of the compiler that
// has roots of its own, as in a multi-release jar.
func (m *model) compilations(primary *plan.Unit) []*plan.Unit {
	goal, root, helperGoal := "compile", "${project.build.sourceDirectory}", "add-source"
	if primary.Test {
		goal, root, helperGoal = "testCompile", "${project.build.testSourceDirectory}", "add-test-source"
	}
	primary.Classes = m.folder("${project.build.outputDirectory}")
	primary.Roots = []string{m.folder(root), m.generated(primary.Test)}
	for _, run := range m.plugin("build-helper-maven-plugin").runs(helperGoal) {
		for _, added := range run.values("sources") {
			primary.Roots = append(primary.Roots, m.folder(added))
		}
	}
	units, configured := []*plan.Unit{primary}, false
	compiler := m.plugin("maven-compiler-plugin")
	for _, run := range compiler.runs(goal) {
		var roots []string
		for _, given := range run.values("compileSourceRoots") {
			roots = append(roots, m.folder(given))
		}
		onlyModuleInfo := slices.ContainsFunc(run.values("includes"), func(p string) bool { return strings.HasSuffix(p, "module-info.java") })
		switch {
		case len(roots) > 0 && !slices.Contains(roots, primary.Roots[0]) && run.id != "default-"+goal:
			extra := &plan.Unit{Name: m.Artifact + " (" + run.id + ")", Dir: m.dir, BuildFile: primary.BuildFile, Coordinates: primary.Coordinates, Test: primary.Test, Main: primary, Roots: roots}
			run.configure(extra)
			extra.Excludes = append(extra.Excludes, "module-info.java") // it describes the primary unit's packages
			units = append(units, extra)
		case !configured && !onlyModuleInfo:
			configured, primary.Roots = true, append(primary.Roots, roots...)
			run.configure(primary)
		}
	}
	if !configured {
		(&execution{model: m, settings: compiler.settings}).configure(primary)
	}
	if !plan.HasJava(m.generated(primary.Test)) {
		primary.Gaps = append(primary.Gaps, m.generators(primary.Test)...)
	}
	return units
}

// configure applies the compiler plugin's settings to a unit.
func (e *execution) configure(unit *plan.Unit) {
	setting := func(name string) string { return cmp.Or(e.value(name), e.model.optional("maven.compiler."+name)) }
	unit.Release, unit.Source = plan.Level(setting("release")), plan.Level(setting("source"))
	includes, excludes := "includes", "excludes"
	if unit.Test {
		includes, excludes = "testIncludes", "testExcludes"
		unit.Source = cmp.Or(plan.Level(setting("testSource")), unit.Source)
		unit.Release = cmp.Or(plan.Level(setting("testRelease")), unit.Release)
	}
	// Spring Boot's parent passes java.version on, and need not be on this machine.
	if level := e.model.defined["java.version"]; level != nil && unit.Release == 0 && unit.Source == 0 {
		unit.Source = plan.Level(e.model.expand(level.text))
	}
	unit.EncodingName = cmp.Or(e.value("encoding"), e.model.optional("project.build.sourceEncoding"))
	unit.Preview = setting("enablePreview") == "true"
	unit.Includes, unit.Excludes = e.values(includes), e.values(excludes)
	arguments := strings.Join(append(e.values("compilerArgs"), e.value("compilerArgument")), " ")
	unit.ReadArguments(strings.Fields(arguments))
	for _, processor := range e.list("annotationProcessorPaths") {
		unit.Gaps = append(unit.Gaps, plan.ProcessorGaps(e.model.coordinates(processor), plan.HasJava(e.model.generated(unit.Test)), processor.path, processor.line)...)
	}
}

// optional returns the value of a property, or "" if it is undefined.
func (m *model) optional(name string) string {
	if value := m.lookup(name); !isUnresolved(value) {
		return value
	}
	return ""
}

// generators names the plugins that probably write sources.
func (m *model) generators(test bool) []plan.Gap {
	marks := []string{
		"proto", "antlr", "javacc", "jflex", "cup-", "avro", "thrift", "jaxb", "xjc", "jaxws", "cxf", "wsdl", "codegen", "generator", "openapi",
		"jsonschema2pojo", "templating", "modello", "apt-", "processor", "querydsl", "fmpp", "xmlbeans", "localizer", "lombok-maven", "tycho", "android",
	}
	var gaps []plan.Gap
	for _, name := range m.pluginNames() {
		generates := slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(name, mark) })
		for _, run := range m.plugin(name).executions {
			if !slices.Contains([]string{"build-helper-maven-plugin", "maven-enforcer-plugin", "maven-toolchains-plugin"}, name) {
				generates = generates || run.phase == "generate-sources" || test && run.phase == "generate-test-sources"
			}
			generates = generates || slices.Contains(run.goals, "generate") || slices.Contains(run.goals, "generate-code") || slices.Contains(run.goals, "helpmojo")
		}
		if generates {
			gaps = append(gaps, plan.Gap{Affects: plan.Sources, Reason: "the sources that " + name + " generates are not there"})
		}
	}
	return gaps
}
