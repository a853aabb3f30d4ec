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
		m.listing = sync.OnceValue(func() []string {
			return walkAll(m.Roots, &l.problems, ".java", ".kt", ".groovy", ".scala", ".aj")
		})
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
	paths := l.withUnsaved(slices.Clone(m.listing()), func(path string) bool { return withinAny(path, m.Roots) })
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
		return matchesAnt(strings.Split(strings.TrimPrefix(pattern, "/"), "/"), names)
	}
	return (len(unit.Includes) == 0 || slices.ContainsFunc(unit.Includes, matches)) && !slices.ContainsFunc(unit.Excludes, matches)
}

// matchesAnt matches a path against a pattern in which "**" stands for any number of names.
func matchesAnt(pattern, names []string) bool {
	// reached[i] tells that the pattern so far can match names[:i].
	reached := make([]bool, len(names)+1)
	reached[0] = true
	for _, part := range pattern {
		next := make([]bool, len(names)+1)
		for i := range next {
			if part == "**" {
				next[i] = reached[i] || i > 0 && next[i-1]
			} else if i > 0 && reached[i-1] {
				next[i], _ = path.Match(part, names[i-1])
			}
		}
		reached = next
	}
	return reached[len(names)]
}

func (l *loader) unitDependencies(m *Module, top string) *Dependencies {
	unit := l.units[m]
	resolved := unit.Resolve()
	d := &Dependencies{Jars: resolved.Jars, Missing: resolved.Missing, Gaps: resolved.Gaps}
	if len(l.ClassPath) > 0 {
		d = &Dependencies{Jars: l.userJars()}
	}
	for _, visible := range append([]*plan.Unit{unit}, resolved.Siblings...) {
		sibling := l.modules[visible]
		if sibling != nil && sibling != m && !slices.Contains(d.Siblings, sibling) {
			d.Siblings = append(d.Siblings, sibling)
		}
		d.Gaps = slices.Concat(d.Gaps, visible.Gaps, foreignCode(visible, sibling))
	}
	slices.SortFunc(d.Missing, func(a, b Coordinates) int { return strings.Compare(a.String(), b.String()) })
	slices.Sort(d.Gaps)
	d.Missing, d.Gaps = slices.Compact(d.Missing), slices.Compact(d.Gaps)
	d.Fetch, d.Generate = commands(m.Tool, top)
	return d
}

// foreignCode tells which other languages declare classes in a unit. Its module is nil if it has no Java root.
func foreignCode(unit *plan.Unit, m *Module) []string {
	var gaps []string
	for _, language := range otherLanguages {
		mixedIn := m != nil && slices.ContainsFunc(m.listing(), func(path string) bool { return strings.HasSuffix(path, language.extension) })
		if mixedIn || len(unit.Roots) > 0 && plan.IsDir(child(parent(unit.Roots[0]), strings.ToLower(language.name))) {
			gaps = append(gaps, "the "+language.name+" sources of "+unit.Name+" are not read")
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
