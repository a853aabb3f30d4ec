package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

var otherLanguages = []struct{ name, extension string }{{"Kotlin", ".kt"}, {"Groovy", ".groovy"}, {"Scala", ".scala"}, {"AspectJ", ".aj"}}

// addUnits makes a module of each unit that has a source root.
func (l *loader) addUnits(units []*plan.Unit, tool Tool, top string) {
	// Where two units share a root, its files belong to the one whose folder holds it.
	var owned []*Module
	for _, unit := range units {
		m := &Module{
			Name: unit.Name, Tool: tool, Dir: unit.Dir, BuildFile: unit.BuildFile, Coordinates: unit.Coordinates,
			Test: unit.Test, Main: l.modules[unit.Main], Compiler: unit.Compiler,
		}
		for _, root := range unit.Roots {
			if plan.IsDir(root) && !slices.Contains(m.Roots, root) && (!isShared(root) || root == unit.Dir) {
				m.Roots = append(m.Roots, root)
			}
		}
		if len(m.Roots) == 0 {
			continue
		}
		l.modules[unit], l.units[m], owned = m, unit, append(owned, m)
		m.listing = sync.OnceValue(func() listing { return l.list(m.Roots, ".java", ".kt", ".groovy", ".scala", ".aj") })
		m.generated = sync.OnceValue(func() []string {
			return slices.DeleteFunc(slices.Clone(m.Roots), func(root string) bool { return !isOutputRoot(unit, root) && !isIgnored(root) })
		})
		l.project.outputs[unit.BuildDir] = true
		l.add(m, func() []File { return l.unitFiles(m) }, func() *Dependencies { return l.unitDependencies(m, top) })
	}
	for _, m := range owned {
		for _, root := range m.Roots {
			if within(root, m.Dir) && !within(root, l.project.byRoot[root].Dir) {
				l.project.byRoot[root] = m
			}
		}
	}
}

func isOutputRoot(unit *plan.Unit, root string) bool {
	return unit.BuildDir != "" && within(root, unit.BuildDir) || slices.Contains(unit.Generated, root)
}

// addIgnoredSources adds to the request the files that a build compiles although Git ignores them.
func (l *loader) addIgnoredSources() {
	var added []string
	for _, m := range l.project.Modules {
		if !slices.ContainsFunc(m.Roots, func(root string) bool {
			return slices.ContainsFunc(l.Paths, func(path string) bool { return within(root, path) || within(path, root) && plan.IsDir(path) })
		}) {
			continue
		}
		for _, path := range m.listing().paths {
			_, listed := slices.BinarySearch(l.Files, path)
			if !listed && strings.HasSuffix(path, ".java") && withinAny(path, l.Paths) && !l.project.IsGenerated(path) && l.hasSourceRoot(m, path) {
				added = append(added, path)
			}
		}
	}
	if added != nil {
		l.Files = slices.Compact(slices.Sorted(slices.Values(append(added, l.Files...))))
	}
}

// hasSourceRoot reports whether a file is in one of m's roots, and not in an output folder inside that.
func (l *loader) hasSourceRoot(m *Module, path string) bool {
	return slices.Contains(m.Roots, l.rootAround(path)) && !l.project.isOutput(path)
}

// rootAround returns the innermost source root of a build that holds a file, or "".
func (l *loader) rootAround(file string) string {
	for dir := range ancestors(file) {
		if m := l.project.byRoot[dir]; m != nil && m.Tool != NoTool {
			return dir
		}
	}
	return ""
}

// unitFiles lists the sources of a module. Those that its build excludes stay, since javac finds them on the
// source path; a module-info.java that it does not compile would change how all the others are read.
func (l *loader) unitFiles(m *Module) []File {
	paths := l.withUnsaved(slices.Clone(m.listing().paths), func(path string) bool { return withinAny(path, m.Roots) })
	paths = slices.DeleteFunc(paths, func(path string) bool {
		return !strings.HasSuffix(path, ".java") || !slices.Contains(m.Roots, l.rootAround(path)) ||
			isModuleInfo(path) && !l.compiles(m, path) || strings.Contains(path, filepath.FromSlash("-sources/delombok/"))
	})
	return l.readHeads(paths, m.Encoding)
}

// compiles reports whether the build passes a file under one of m's roots to javac.
func (l *loader) compiles(m *Module, file string) bool {
	unit := l.units[m]
	if isModuleInfo(file) && (unit.Release == 8 || unit.Release == 0 && unit.Source == 8) {
		return false // a plugin or a later execution compiles it apart
	}
	if len(unit.Includes)+len(unit.Excludes) == 0 {
		return true
	}
	names := segments(file, l.rootAround(file))
	matches := func(pattern string) bool {
		if pattern = strings.ReplaceAll(pattern, `\`, "/"); strings.HasSuffix(pattern, "/") {
			pattern += "**"
		}
		var matchers []func(string) bool
		for name := range strings.SplitSeq(strings.TrimPrefix(pattern, "/"), "/") {
			if name == "**" {
				matchers = append(matchers, nil)
			} else {
				matchers = append(matchers, func(found string) bool { matched, _ := path.Match(name, found); return matched })
			}
		}
		return matchesNames(matchers, names)
	}
	return (len(unit.Includes) == 0 || slices.ContainsFunc(unit.Includes, matches)) && !slices.ContainsFunc(unit.Excludes, matches)
}

func (l *loader) unitDependencies(m *Module, top string) *Dependencies {
	unit := l.units[m]
	resolved := unit.Resolve()
	d := &Dependencies{Jars: resolved.Jars, Missing: resolved.Missing, Gaps: resolved.Gaps}
	if len(l.ClassPath) > 0 {
		d = &Dependencies{Jars: l.userJars(), lombok: d.HasLombok()}
	}
	for _, visible := range append([]*plan.Unit{unit}, resolved.Siblings...) {
		sibling := l.modules[visible]
		if sibling != nil && sibling != m && !slices.Contains(d.Siblings, sibling) {
			d.Siblings = append(d.Siblings, sibling)
		}
		if visible == unit {
			d.Gaps = append(d.Gaps, visible.Gaps...)
		} else {
			d.Gaps = append(d.Gaps, plan.Passed(visible.Gaps)...)
		}
		d.Gaps = append(d.Gaps, foreignCode(visible, sibling)...)
		if sibling != nil {
			d.Gaps = append(d.Gaps, unreadable(sibling.listing(), sibling.Files())...)
		}
	}
	slices.SortFunc(d.Missing, func(a, b Coordinates) int { return strings.Compare(a.String(), b.String()) })
	d.Missing, d.Gaps = slices.Compact(d.Missing), plan.SortGaps(d.Gaps)
	d.Fetch, d.Generate = commands(m.Tool, top)
	return d
}

// foreignCode tells which other languages declare classes in a unit. Its module is nil if it has no Java root.
func foreignCode(unit *plan.Unit, m *Module) []Gap {
	var gaps []Gap
	for _, language := range otherLanguages {
		mixedIn := m != nil && slices.ContainsFunc(m.listing().paths, func(path string) bool { return strings.HasSuffix(path, language.extension) })
		if mixedIn || len(unit.Roots) > 0 && plan.IsDir(child(parent(unit.Roots[0]), strings.ToLower(language.name))) {
			gaps = append(gaps, Gap{Affects: plan.Sources, Reason: "the " + language.name + " sources of " + unit.Name + " are not read"})
		}
	}
	return gaps
}

// commands returns what to run in the top folder of a build to download its jars, and to generate its sources.
func commands(tool Tool, top string) (fetch, generate string) {
	program, wrapper := "mvn", "mvnw"
	if tool == Gradle {
		program, wrapper = "gradle", "gradlew"
	}
	if plan.IsFile(child(top, wrapper)) {
		program = "." + separator + wrapper
	}
	// Unlike the tasks that only resolve dependencies, compiling works with siblings that were never installed.
	if tool == Gradle {
		return program + " testClasses", program + " testClasses"
	}
	return program + " test-compile", program + " test-compile"
}
