package gradle

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// addUnits makes a unit of each source set that the scripts declare or that a folder src/NAME/java suggests.
func (b *Build) addUnits(p *project) {
	p.sourceSet("main")
	p.sourceSet("test")
	for _, dir := range plan.Subfolders(filepath.Join(p.dir, "src")) {
		root := filepath.Join(dir, "java")
		claimed := slices.ContainsFunc(slices.Collect(maps.Values(p.sourceSets)), func(set *sourceSet) bool {
			return slices.Contains(set.roots, root) || slices.Contains(set.roots, parentOfSets(root))
		})
		if !claimed && plan.IsDir(root) {
			p.sourceSet(filepath.Base(dir))
		}
	}
	android := p.isAndroid()
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(p.sourceSets)), isStandard)
	for _, name := range append([]string{"main", "test"}, others...) {
		if android && slices.Contains(slices.Collect(maps.Values(debugSets)), name) {
			continue
		}
		b.Units = append(b.Units, b.unitOf(p, name, android))
	}
	for name, set := range p.sourceSets {
		if set.unit == nil {
			delete(p.sourceSets, name)
		}
	}
}

func (b *Build) unitOf(p *project, name string, android bool) *plan.Unit {
	set := p.sourceSets[name]
	unit := &plan.Unit{
		Name: cmp.Or(p.path[1:], p.name), Dir: p.dir, BuildFile: cmp.Or(p.script(), b.root.script()), Coordinates: p.coordinates(),
		Test: strings.Contains(strings.ToLower(name), "test"), Main: p.sourceSets["main"].unit, Includes: set.includes, Excludes: set.excludes,
		BuildDir: filepath.Join(p.dir, "build"), Classes: filepath.Join(p.dir, "build", "classes", "java", name),
	}
	set.project, set.name, set.unit, set.number = p, name, unit, *b.sets
	*b.sets++
	unit.Compiler, unit.Gaps = p.compilerOf(name)
	if name != "main" {
		unit.Name += " (" + name + ")"
	}
	if p.isGuessed(name) {
		// Plugins give such a set its own level.
		unit.Release, unit.Source, unit.Toolchain, unit.UnknownAPI = 0, 0, 0, true
		gap := plan.Gap{Affects: plan.Anything, Reason: "the source set " + name + " is assumed to be compiled like the tests"}
		if !set.declared && !android && !p.isUnknown() && name != "jmh" {
			gap.Affects, gap.Reason = plan.Anything|plan.Built, "nothing in the Gradle scripts compiles the folder "+name
		}
		unit.Gaps = append(unit.Gaps, gap)
	}
	if !isStandard(name) && !unit.Test {
		// A module-info.java in such a set describes the main one's packages.
		unit.Excludes = append(unit.Excludes, "**/module-info.java")
	}
	unit.Roots = slices.Concat(set.roots, generatedRoots(p.dir, name))
	for _, joint := range []string{"groovy", "scala"} {
		unit.Roots = append(unit.Roots, filepath.Join(p.dir, "src", name, joint)) // their compilers take Java too
	}
	if android {
		p.addDebugVariant(unit, name)
	}
	unit.Gaps = slices.Concat(unit.Gaps, p.allGaps(), p.generators(name))
	unit.Resolve = func(detail plan.Detail) plan.ClassPath {
		if android {
			detail = plan.Whole // each sibling may bring an R class
		}
		path := b.classPath(p, name, consumer{android: android, release: cmp.Or(unit.Release, unit.Source, unit.Toolchain)}, detail)
		if android {
			b.addAndroidJars(p, unit, &path)
		}
		return path
	}
	return unit
}

// isGuessed reports whether a source set is wired up by logic that was not followed.
func (p *project) isGuessed(set string) bool {
	return !isStandard(set) && set != "testFixtures" && (!p.sourceSets[set].declared || set == "jmh" || p.isUnknown() || p.isAndroid())
}

// exported returns what a source set passes on to those that are compiled against it.
func (p *project) exported(set string) []*dependency {
	names := configurationsOf(set, "api", "compileOnlyApi", "compile")
	found := p.declared(names...)
	if excluded := p.exclusions(names...); excluded != nil {
		for i, d := range found {
			narrowed := *d
			narrowed.exclusions, found[i] = slices.Concat(d.exclusions, excluded), &narrowed
		}
	}
	if set == "testFixtures" {
		found = append(found, &dependency{project: p, sourceSet: "main"})
	}
	return found
}

// needed returns what a source set is compiled against.
func (p *project) needed(set string) []*dependency {
	var found []*dependency
	names, guessed := configurationsOf(set, "compileClasspath"), p.isGuessed(set)
	if set == "test" || set == "testFixtures" || guessed {
		found = append(found, &dependency{project: p, sourceSet: "main", outputOnly: set == "test"})
	}
	if (set == "test" || guessed) && p.sourceSets["testFixtures"] != nil {
		found = append(found, &dependency{project: p, sourceSet: "testFixtures"})
	}
	if guessed {
		found, names = append(found, &dependency{project: p, sourceSet: "test"}), append(names, set, "testImplementation")
	}
	if debug := debugSets[set]; debug != "" && p.isAndroid() {
		names = slices.Concat(names, configurationsOf(debug, "compileClasspath"), []string{"debugImplementation"})
	}
	found = append(found, p.declared(names...)...)
	if p.applied["io.freefair.lombok"] {
		found = append(found, notation("org.projectlombok:lombok:+"))
	}
	return found
}

// parentOfSets returns the src folder of src/NAME/java.
func parentOfSets(root string) string { return filepath.Dir(filepath.Dir(root)) }

func isStandard(set string) bool { return set == "main" || set == "test" }

func (p *project) coordinates() plan.Coordinates {
	group, _ := p.property("group").(string)
	version, _ := p.property("version").(string)
	if group == "" || strings.Contains(group, unknownMark) {
		return plan.Coordinates{}
	}
	if strings.Contains(version, unknownMark) {
		version = ""
	}
	return plan.Coordinates{Group: group, Artifact: p.name, Version: version}
}

// generatedRoots returns the folders in which an earlier build left sources for a source set.
func generatedRoots(dir, set string) []string {
	build := filepath.Join(dir, "build")
	var roots []string
	for _, layout := range []struct{ above, below string }{
		{"generated/sources", "java/" + set}, {"generated/sources", set}, {"generated/source", set}, {"generated-src", set},
	} {
		for _, tool := range plan.Subfolders(plan.Resolve(build, layout.above)) {
			if filepath.Base(tool) != "delombok" {
				roots = append(roots, plan.Resolve(tool, layout.below))
			}
		}
	}
	return roots
}

// generators tells what would write sources for a source set.
func (p *project) generators(set string) []plan.Gap {
	var gaps []plan.Gap
	hasRun := plan.HasJava(filepath.Join(p.dir, "build", "generated", "sources", "annotationProcessor", "java", set))
	for _, d := range p.declared(configurationsOf(set, "annotationProcessor", "kapt", "apt")...) {
		c := d.at("")
		if d.project != nil {
			c.Artifact = d.project.name
		}
		if c.Artifact = cmp.Or(c.Artifact, "of "+p.name); !d.platform && !d.constraint {
			gaps = append(gaps, plan.ProcessorGaps(c, hasRun, d.script, d.line)...)
		}
	}
	for _, root := range p.sourceSets[set].roots {
		name := filepath.Base(root)
		if filepath.Dir(root) != filepath.Join(p.dir, "src", set) && !plan.IsDir(root) {
			gaps = append(gaps, plan.Gap{Affects: plan.Sources, Reason: "the source folder " + name + " of " + p.name + " has not been generated"})
		}
	}
	return gaps
}
