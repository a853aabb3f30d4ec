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
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(p.sourceSets)), isStandard)
	for _, name := range append([]string{"main", "test"}, others...) {
		set := p.sourceSets[name]
		unit := &plan.Unit{
			Name: cmp.Or(p.path[1:], p.name), Dir: p.dir, BuildFile: cmp.Or(p.script(), b.root.script()), Coordinates: p.coordinates(),
			Test: strings.Contains(strings.ToLower(name), "test"), Main: p.sourceSets["main"].unit,
			BuildDir: filepath.Join(p.dir, "build"), Includes: set.includes, Excludes: set.excludes, Compiler: merge(set.compiler, p.compiler),
			Resolve: func() plan.ClassPath { return b.classPath(p, name) },
		}
		if name != "main" {
			unit.Name += " (" + name + ")"
		}
		if !isStandard(name) {
			// Plugins give such a set its own level, and a module-info.java in it describes the main one's packages.
			unit.Release, unit.Source, unit.Toolchain = set.compiler.Release, set.compiler.Source, set.compiler.Toolchain
			unit.UnknownAPI = true
			if !unit.Test {
				unit.Excludes = append(unit.Excludes, "**/module-info.java")
			}
		}
		if p.isAndroid() {
			// It is compiled against Android's own API, whatever the toolchain.
			unit.Source, unit.Toolchain, unit.UnknownAPI = cmp.Or(unit.Source, unit.Toolchain), 0, true
		}
		generated := generatedRoots(p.dir, name)
		unit.Roots = slices.Concat(set.roots, generated)
		for _, joint := range []string{"groovy", "scala"} {
			unit.Roots = append(unit.Roots, filepath.Join(p.dir, "src", name, joint)) // their compilers take Java too
		}
		if !slices.ContainsFunc(generated, plan.HasJava) {
			unit.Gaps = p.generators(name)
		}
		set.unit, b.Units = unit, append(b.Units, unit)
	}
}

func (p *project) isAndroid() bool {
	return p.applied["com.android.library"] || plan.IsFile(filepath.Join(p.dir, "src", "main", "AndroidManifest.xml"))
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

func merge(own, shared plan.Compiler) plan.Compiler {
	return plan.Compiler{
		Release: cmp.Or(own.Release, shared.Release), Source: cmp.Or(own.Source, shared.Source), Toolchain: cmp.Or(own.Toolchain, shared.Toolchain),
		EncodingName: cmp.Or(own.EncodingName, shared.EncodingName), Preview: own.Preview || shared.Preview,
		AddExports: slices.Concat(shared.AddExports, own.AddExports), AddReads: slices.Concat(shared.AddReads, own.AddReads),
		AddModules: slices.Concat(shared.AddModules, own.AddModules), Arguments: slices.Concat(shared.Arguments, own.Arguments),
	}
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
	for _, kind := range []string{"annotationProcessor", "kapt", "apt"} {
		for _, d := range p.declared(configurationOf(set, kind)) {
			if d.project != nil {
				gaps = append(gaps, plan.Gap{Affects: plan.Sources, Reason: "the annotation processor " + d.project.name + " has not run"})
			} else if !d.platform && plan.ProcessorGaps(d.Coordinates, false, "", 0) != nil {
				gaps = append(gaps, plan.Gap{Affects: plan.Sources, Reason: "the annotation processor " + cmp.Or(d.Artifact, "of "+p.name) + " has not run"})
			}
		}
	}
	for _, root := range p.sourceSets[set].roots {
		if root != filepath.Join(p.dir, "src", set, "java") && !plan.IsDir(root) {
			gaps = append(gaps, plan.Gap{Affects: plan.Sources, Reason: "the source folder " + filepath.Base(root) + " of " + p.name + " has not been generated"})
		}
	}
	return gaps
}
