package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
)

var otherLanguages = []struct{ name, extension string }{{"Kotlin", ".kt"}, {"Groovy", ".groovy"}, {"Scala", ".scala"}, {"AspectJ", ".aj"}, {"Clojure", ".clj"}, {"Xtend", ".xtend"}}

// sourceExtensions are those of Java and of the other languages.
func sourceExtensions() []string { return append(OtherExtensions(), ".java") }

// OtherExtensions returns those of the JVM's other languages.
func OtherExtensions() (extensions []string) {
	for _, language := range otherLanguages {
		extensions = append(extensions, language.extension)
	}
	return extensions
}

// foreignCode is a unit's code in other languages: the classes that a build made of it, or else a gap.
type foreignCode struct {
	compiled []Output
	gaps     []Gap
}

// findForeignCode looks among a unit's Java sources, and in the folders that are named after a language.
func (l *loader) findForeignCode(unit *plan.Unit, listed []string) (found foreignCode) {
	if len(unit.Roots) == 0 {
		return found
	}
	for _, language := range otherLanguages {
		folder := strings.ToLower(language.name)
		sources := slices.DeleteFunc(slices.Clone(listed), func(path string) bool { return !strings.HasSuffix(path, language.extension) })
		if dir := child(parent(unit.Roots[0]), folder); plan.IsDir(dir) && !slices.Contains(unit.Roots, dir) {
			sources = append(sources, walkAll([]string{dir}, &l.problems, language.extension)...)
		}
		if len(sources) == 0 {
			continue
		}
		gap := Gap{Affects: plan.Sources, Reason: "the " + language.name + " sources of " + unit.Name + " have not been compiled"}
		if language.name == "AspectJ" {
			// An aspect can declare members of any class.
			found.gaps = append(found.gaps, Gap{Affects: plan.Sources | plan.Verdict, Reason: "the aspects of " + unit.Name + " are not read"})
		} else if output, ok := compiledClasses(unit, folder, sources); ok {
			found.compiled = append(found.compiled, output)
		} else {
			found.gaps = append(found.gaps, gap)
		}
	}
	return found
}

// compiledClasses finds the classes of a language. Gradle has a folder for each, and Maven one for all.
func compiledClasses(unit *plan.Unit, language string, sources []string) (Output, bool) {
	dirs := []string{unit.Classes}
	if set := filepath.Base(unit.Classes); filepath.Base(parent(unit.Classes)) == "java" {
		dirs = []string{filepath.Join(unit.BuildDir, "classes", language, set)}
	}
	for _, dir := range append(dirs, unit.ForeignClasses...) {
		if built := newestClass(dir); !built.IsZero() && (dir != unit.Classes || namesAny(dir, sources)) {
			return Output{Dir: dir, Classes: true, Stale: lastChange(sources).After(built)}, true
		}
	}
	return Output{}, false
}

// namesAny reports whether a class in dir is named after one of the sources, and so was not compiled from Java.
func namesAny(dir string, sources []string) bool {
	stems := map[string]bool{}
	for _, path := range sources {
		stems[strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))] = true
	}
	return slices.ContainsFunc(walkAll([]string{dir}, new(plan.Problems), ".class"), func(path string) bool {
		stem := strings.TrimSuffix(filepath.Base(path), ".class")
		return stems[stem] || stems[strings.TrimSuffix(stem, "Kt")]
	})
}
