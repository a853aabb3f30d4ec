package maven

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// compilerSettings are those of the compiler plugin that are followed, or that make no difference to a verdict.
var compilerSettings = strings.Fields(`
	release source target testRelease testSource testTarget encoding enablePreview includes excludes testIncludes testExcludes compileSourceRoots
	compilerArgs compilerArgument compilerArguments testCompilerArgs testCompilerArgument testCompilerArguments proc annotationProcessors
	annotationProcessorPaths annotationProcessorPathsUseDepMgmt generatedSourcesDirectory generatedTestSourcesDirectory jdkToolchain compilerId
	failOnWarning failOnError showWarnings showDeprecation useModulePath outputDirectory multiReleaseOutput parameters debug debuglevel optimize verbose
	fork meminitial maxmem staleMillis useIncrementalCompilation incrementalCompilation forceJavacCompilerUse forceLegacyJavacApi compilerVersion skip
	skipMain implicit createMissingPackageInfoClass showCompilationChanges compilerReuseStrategy skipMultiThreadWarning fileExtensions outputTimestamp
	debugFileName moduleVersion`)

// setting returns one of the compiler plugin's settings, or else the property that stands in for it. If that depends
// on a property that no POM defines, it adds a gap to the unit.
func (e *execution) setting(unit *plan.Unit, name, property string, affects plan.Aspect) string {
	at := e.configuration.get(name)
	if at == nil || at.text == "" {
		at = e.model.defined[property]
	}
	value := e.model.expand(e.configuration.value(name))
	if property != "" && (value == "" || value == "${"+property+"}") {
		if value = e.model.lookup(property); value == "${"+property+"}" {
			return ""
		}
	}
	if !isUnresolved(value) {
		return value
	}
	if affects != 0 {
		unit.Gaps = append(unit.Gaps, cmp.Or(at, e.model.pom).gap(affects, "the compiler's "+name+" depends on a property that no POM defines"))
	}
	return ""
}

// configure applies the compiler plugin's settings to a unit.
func (e *execution) configure(unit *plan.Unit) {
	m := e.model
	setting := func(name string, affects plan.Aspect) string {
		return e.setting(unit, name, "maven.compiler."+name, affects)
	}
	unit.Release, unit.Source = plan.Level(setting("release", plan.Release)), plan.Level(setting("source", plan.Release))
	includes, excludes := "includes", "excludes"
	if unit.Test {
		includes, excludes = "testIncludes", "testExcludes"
		if source := plan.Level(setting("testSource", plan.Release)); source != 0 {
			unit.Source, unit.Gaps = source, append(unit.Gaps, e.levelConflict(unit.Release, source)...)
		}
		unit.Release = cmp.Or(plan.Level(setting("testRelease", plan.Release)), unit.Release)
	}
	// Spring Boot's parent passes java.version on, and need not be on this machine.
	if level := m.defined["java.version"]; level != nil && unit.Release == 0 && unit.Source == 0 && len(m.missing) > 0 {
		unit.Source = plan.Level(m.expand(level.text))
	}
	unit.EncodingName = cmp.Or(e.setting(unit, "encoding", "encoding", 0), m.optional("project.build.sourceEncoding"))
	unit.Preview, unit.Proc = setting("enablePreview", plan.Options) == "true", setting("proc", 0)
	unit.Includes, unit.Excludes = e.values(includes), e.values(excludes)
	e.readToolchain(unit)
	e.readArguments(unit)
	for _, flag := range [][2]string{{"showDeprecation", "-deprecation"}, {"failOnWarning", "-Werror"}} {
		if setting(flag[0], 0) == "true" {
			unit.ReadArguments(flag[1:])
		}
	}
	if named := e.values("annotationProcessors"); named != nil {
		unit.Processors = strings.Split(strings.Join(named, ","), ",")
	}
	for _, processor := range e.configuration.list("annotationProcessorPaths") {
		if unit.ProcessorPath = []string{}; unit.Proc != "none" {
			unit.Gaps = append(unit.Gaps, plan.ProcessorGaps(m.coordinates(processor), m.hasProcessed(unit.Test), processor.path, processor.line)...)
		}
	}
	if id := setting("compilerId", plan.Anything); id != "" && id != "javac" && id != "javac-with-errorprone" {
		unit.Gaps = append(unit.Gaps, cmp.Or(e.configuration.get("compilerId"), m.pom).gap(plan.Anything, "the compiler is "+id+", and not javac"))
	}
	for _, other := range e.configuration.list() {
		if other.name == "useModulePath" && other.text == "false" {
			unit.Gaps = append(unit.Gaps, other.gap(plan.Options, "the build keeps Java modules off the module path"))
		} else if other.name == "executable" {
			unit.Gaps = append(unit.Gaps, other.gap(plan.Release, "the build names a javac of its own"))
		} else if !slices.Contains(compilerSettings, other.name) {
			unit.Gaps = append(unit.Gaps, other.gap(plan.Anything, "the compiler's setting "+other.name+" is not followed"))
		}
	}
}

// levelConflict notes that the versions of the plugin differ on whether testSource overrides release.
func (e *execution) levelConflict(release, testSource int) []plan.Gap {
	if release == 0 || release >= testSource {
		return nil
	}
	return []plan.Gap{cmp.Or(e.configuration.get("testSource"), e.model.pom).gap(plan.Release, "the tests have both a release and a later source level")}
}

func (e *execution) readToolchain(unit *plan.Unit) {
	var wanted []*element
	if own := e.configuration.get("jdkToolchain", "version"); own != nil {
		wanted = append(wanted, own)
	} else {
		for _, run := range e.model.plugin("maven-toolchains-plugin").executions {
			version := cmp.Or(run.configuration.get("toolchains", "jdk", "version"), run.configuration.get("version"), e.model.defined["toolchain.jdk.version"])
			if version != nil && run.phase != "none" {
				wanted = append(wanted, version)
			}
		}
	}
	if len(wanted) == 1 {
		unit.Toolchain = plan.Level(e.model.expand(wanted[0].text))
	}
	if len(wanted) > 0 && unit.Toolchain < max(unit.Source, 1) && unit.Release == 0 {
		unit.Toolchain, unit.Gaps = 0, append(unit.Gaps, wanted[0].gap(plan.Release, "the toolchain may be any of several JDKs"))
	}
}

func (e *execution) readArguments(unit *plan.Unit) {
	pick := func(name string) *element {
		if own := e.configuration.get("testC" + name[1:]); unit.Test && own != nil {
			return own
		}
		return e.configuration.get(name)
	}
	read := func(at *element, words []string) {
		known := slices.DeleteFunc(slices.Clone(words), isUnresolved)
		if len(known) < len(words) {
			unit.Gaps = append(unit.Gaps, at.gap(plan.Release|plan.Options|plan.Libraries, "an argument for javac depends on a property that no POM defines"))
		}
		unit.ReadArguments(known)
		unit.Gaps = append(unit.Gaps, plan.ArgumentGaps(known, at.path, at.line)...)
	}
	for _, entry := range pick("compilerArguments").list() {
		option, value := "-"+strings.TrimPrefix(entry.name, "-"), e.model.expand(entry.text)
		if value == "" || strings.HasPrefix(option, "-A") {
			read(entry, []string{option})
		} else {
			read(entry, []string{option, value})
		}
	}
	for _, at := range []*element{pick("compilerArgument"), pick("compilerArgs")} {
		if at == nil {
			continue
		}
		var words []string
		for _, item := range append([]*element{at}, at.children...) {
			if text := e.model.expand(item.text); strings.HasPrefix(text, "-Xplugin:") || strings.HasPrefix(text, "-A") || text != "" && text[0] != '-' {
				words = append(words, text)
			} else {
				words = append(words, strings.Fields(text)...)
			}
		}
		read(at, words)
	}
}

// extensionJars returns the jars in the folders that -extdirs names, which older projects use for their libraries.
func (m *model) extensionJars(unit *plan.Unit) (jars []plan.Jar) {
	if i := slices.Index(unit.Arguments, "-extdirs"); i >= 0 && i+1 < len(unit.Arguments) {
		for _, dir := range filepath.SplitList(unit.Arguments[i+1]) {
			for _, path := range plan.FilesIn(m.folder(dir), ".jar") {
				jars = append(jars, plan.Jar{Path: path, Settled: true})
			}
		}
	}
	return jars
}
