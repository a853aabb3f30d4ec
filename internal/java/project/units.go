package project

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// addUnits makes a module of each unit that has a source root.
func (l *loader) addUnits(units []*plan.Unit, tool Tool) {
	var owned []*Module
	if l.parts == nil {
		l.parts = map[*plan.Unit]*unitEntry{}
	}
	for _, unit := range units {
		if l.standsIn(unit) {
			continue
		}
		m := &Module{
			Name: unit.Name, Tool: tool, Dir: unit.Dir, BuildFile: unit.BuildFile, Coordinates: unit.Coordinates,
			Test: unit.Test, Main: l.modules[unit.Main], Compiler: unit.Compiler,
		}
		for _, root := range unit.Roots {
			if plan.IsDir(root) && !slices.Contains(m.Roots, root) && (!isShared(root) || root == unit.Dir) {
				m.Roots = append(m.Roots, root)
			}
		}
		entry := &unitEntry{index: len(l.parts)}
		l.parts[unit] = entry
		if len(m.Roots) == 0 {
			continue
		}
		entry.module = m
		l.modules[unit], l.units[m], owned = m, unit, append(owned, m)
		m.listing = sync.OnceValue(func() listing { return l.list(m.Roots, sourceExtensions()...) })
		m.generated = sync.OnceValue(func() []string {
			return slices.DeleteFunc(slices.Clone(m.Roots), func(root string) bool { return !isOutputRoot(unit, root) && !l.rules.isIgnored(root) })
		})
		m.outputs = sync.OnceValue(func() []Output { return l.generatedOutputs(m, unit) })
		m.outsideJava = sync.OnceValue(func() map[string]bool { return classesOutsideJava(m) })
		m.compiledAsIs = sync.OnceValue(func() bool {
			return unit.Succeeded && later(unit.RecordedAt, newestClass(unit.Classes)).After(lastChange(m.listing().paths))
		})
		m.compiles = func(path string) bool { return l.compiles(m, path) }
		l.project.outputs[unit.BuildDir] = true
		l.add(m, func() []File { return l.unitFiles(m) }, func() *Dependencies { return l.unitDependencies(m) })
	}
	for _, m := range owned {
		for _, root := range m.Roots {
			sharers := append(l.project.sharers[root], m)
			slices.SortStableFunc(sharers, func(a, b *Module) int { return l.claim(b, root) - l.claim(a, root) })
			l.project.sharers[root] = sharers
			if first := l.project.byRoot[root]; l.claim(m, root) > l.claim(first, root) {
				l.project.byRoot[root] = m
			}
		}
	}
}

// claim ranks the modules that share a root: one that is surely compiled comes first, and then one whose folder holds it.
func (l *loader) claim(m *Module, root string) (rank int) {
	if unit := l.units[m]; unit != nil && !plan.Doubts(unit.Gaps).Has(plan.Built) {
		rank = 2
	}
	if within(root, m.Dir) {
		rank++
	}
	return rank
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
	return l.readHeadsAs(paths, m.Encoding, &m.Compiler)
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
	var room [usualDepth]string
	names := appendSegments(room[:0], file, l.rootAround(file))
	matches := func(pattern string) bool {
		return matchesNames(l.patterns.Get(pattern, func() namePattern { return antPattern(pattern) }), names)
	}
	return (len(unit.Includes) == 0 || slices.ContainsFunc(unit.Includes, matches)) && !slices.ContainsFunc(unit.Excludes, matches)
}

// A unitEntry is the loader's record of a unit. Its module is nil if it has no source root.
type unitEntry struct {
	index  int
	module *Module
	once   sync.Once
	part   part
}

// A part is what a unit brings to each compilation that sees it.
type part struct {
	outputs []Output
	// gaps are about its sources, and passed are also those of the unit that bear on others.
	gaps, passed []Gap
}

func (p *part) isEmpty() bool { return len(p.outputs)+len(p.passed) == 0 }

func (l *loader) partOf(unit *plan.Unit, entry *unitEntry) *part {
	entry.once.Do(func() { entry.part = l.findPart(unit, entry.module) })
	return &entry.part
}

func (l *loader) findPart(unit *plan.Unit, m *Module) (p part) {
	var listed listing
	if m != nil {
		listed = m.listing()
		p.outputs, p.gaps = m.Outputs(), unreadable(listed, m.Files())
	}
	foreign := l.findForeignCode(unit, listed.paths)
	p.outputs, p.gaps = slices.Concat(p.outputs, foreign.compiled), append(p.gaps, foreign.gaps...)
	p.passed = append(plan.Passed(unit.Gaps), p.gaps...)
	return p
}

func (l *loader) unitDependencies(m *Module) *Dependencies {
	unit := l.units[m]
	resolved, siblings, parts := l.resolve(m)
	own := l.partOf(unit, l.parts[unit])
	d := &Dependencies{Siblings: siblings, Jars: resolved.Jars, Missing: resolved.Missing, Absent: resolved.Absent, Outputs: slices.Clip(own.outputs)}
	d.Gaps = slices.Concat(resolved.Gaps, unit.Gaps, own.gaps)
	for _, p := range parts {
		d.Gaps, d.Outputs = append(d.Gaps, p.passed...), append(d.Outputs, p.outputs...)
	}
	if len(l.ClassPath) > 0 {
		d.Jars, d.Missing, d.Absent, d.lombok = l.userJars(), nil, nil, d.HasLombok()
	}
	var compiled []Jar
	for _, output := range d.Outputs {
		if output.Classes {
			compiled = append(compiled, Jar{Path: output.Dir, Settled: true})
		}
	}
	d.Jars = slices.Concat(compiled, d.Jars)
	slices.SortFunc(d.Missing, func(a, b Coordinates) int { return strings.Compare(a.String(), b.String()) })
	d.Missing, d.Gaps = slices.Compact(d.Missing), plan.SortGaps(d.Gaps)
	if m.Tool != Listed {
		d.Fetch, d.Generate = "ambit sync", "ambit sync"
	}
	return d
}

// antPattern reads a pattern in which "**" stands for any number of names.
func antPattern(pattern string) (matchers namePattern) {
	if pattern = strings.ReplaceAll(pattern, `\`, "/"); strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	for name := range strings.SplitSeq(strings.TrimPrefix(pattern, "/"), "/") {
		if name == "**" {
			matchers = append(matchers, nil)
		} else if plain := plainMatcher(name); plain != nil {
			matchers = append(matchers, plain)
		} else {
			matchers = append(matchers, func(found string) bool { matched, _ := path.Match(name, found); return matched })
		}
	}
	return matchers
}
