package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/gradle"
	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
)

// builds is the loader's knowledge of build files.
type builds struct {
	// nearest gives, for a folder, the closest one at or above it that has a build file, or nil.
	nearest  map[string]*buildFolder
	reactors map[string]*maven.Reactor
	gradles  *gradle.Reader
	modules  map[*plan.Unit]*Module
	units    map[*Module]*plan.Unit
	// tops are the top folders of the builds that were opened.
	tops []string
}

// buildFolder is a folder with a POM or a Gradle script.
type buildFolder struct {
	dir    string
	tool   Tool
	outer  *buildFolder
	opened bool
}

// loadBuilds loads the builds around the requested files, and returns the files that none of them has a root for.
func (l *loader) loadBuilds() (rest []string) {
	l.builds = builds{
		nearest: map[string]*buildFolder{}, reactors: map[string]*maven.Reactor{},
		modules: map[*plan.Unit]*Module{}, units: map[*Module]*plan.Unit{},
	}
	l.loadProjectFiles()
	for _, path := range l.Paths {
		if plan.IsDir(path) {
			l.openUnlessRecorded(path, l.buildAround(path))
		}
	}
	for _, path := range l.Files {
		l.openUnlessRecorded(path, l.buildAround(parent(path)))
	}
	if len(l.tops) == 0 {
		return l.Files
	}
	l.addIgnoredSources()
	var left []string
	served := map[string]bool{}
	for _, path := range l.Files {
		m := l.project.ModuleOf(path)
		if m == nil {
			rest = append(rest, path)
			continue
		}
		l.project.owners[path], served[l.topOf(path)] = m, true
		if !l.compiles(m, path) {
			left = append(left, path)
		}
	}
	// A build that has a root for none of the files may just be beyond reading, so they are analysed without it.
	for _, path := range rest {
		if top := l.topOf(path); top != "" && (served[top] || l.isResource(path, top)) {
			left = append(left, path)
		}
	}
	slices.Sort(left)
	l.project.Skipped = slices.DeleteFunc(left, func(path string) bool { return slices.Contains(l.Paths, path) })
	return rest
}

// isResource reports whether a file is under a folder of resources that the user did not name or point into.
func (l *loader) isResource(path, top string) bool {
	for dir := range ancestors(path) {
		if dir == top || slices.Contains(l.Paths, dir) {
			break
		}
		if filepath.Base(dir) == "resources" && filepath.Base(parent(parent(dir))) == "src" {
			return true
		}
	}
	return false
}

// topOf returns the top folder of the innermost build around path, or "".
func (l *loader) topOf(path string) string {
	for dir := range ancestors(path) {
		if slices.Contains(l.tops, dir) {
			return dir
		}
	}
	return ""
}

// buildAround looks for a build file from dir upwards, to the top of the repository.
func (l *loader) buildAround(dir string) *buildFolder {
	if found, known := l.nearest[dir]; known {
		return found
	}
	var found *buildFolder
	shared := isShared(dir)
	if !shared && (withinAny(parent(dir), l.Paths) || !plan.Exists(child(dir, ".git"))) {
		found = l.buildAround(parent(dir))
	}
	if (!shared || withinAny(dir, l.Paths)) && !l.project.seen.lacks(dir, mayBeBuildFile) && !l.isFixture(dir, found) {
		if tool := toolIn(dir, found); tool != NoTool {
			found = &buildFolder{dir: dir, tool: tool, outer: found}
		}
	}
	l.nearest[dir] = found
	return found
}

// mayBeBuildFile ignores case, as some file systems do.
func mayBeBuildFile(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".xml" || extension == ".gradle" || extension == ".kts"
}

// toolIn prefers Maven, whose files can be read exactly, unless it is Gradle that has been run in dir, or that alone
// has a wrapper there, or that builds the folder around it.
func toolIn(dir string, outer *buildFolder) Tool {
	hasPOM, hasScript := plan.IsFile(child(dir, "pom.xml")), gradle.Script(dir, "build") != "" || gradle.Script(dir, "settings") != ""
	has := func(name string) bool { return plan.Exists(child(dir, name)) }
	switch {
	case hasScript && (!hasPOM || !has("target") && (has(".gradle") || has("gradlew") && !has("mvnw") || outer != nil && outer.tool == Gradle)):
		return Gradle
	case hasPOM:
		return Maven
	}
	return NoTool
}

// isFixture reports whether a build in dir would be only a test input, a template or an output of a build that was
// asked about.
func (l *loader) isFixture(dir string, outer *buildFolder) bool {
	if outer == nil || slices.Contains(l.Paths, dir) || !withinAny(dir, l.Paths) {
		return false
	}
	names := segments(dir, outer.dir)
	return names[0] == "target" || len(names) > 1 && names[0] == "build" ||
		len(names) > 2 && names[0] == "src" && (names[1] == "main" || names[1] == "it" || strings.Contains(strings.ToLower(names[1]), "test"))
}

func (l *loader) open(b *buildFolder) {
	if b == nil || b.opened {
		return
	}
	b.opened = true
	if b.tool == Maven {
		l.openMaven(b)
	} else {
		l.openGradle(b)
	}
}

// openMaven reads the POMs above b first, since one of them may list it as a module.
func (l *loader) openMaven(b *buildFolder) {
	var chain []string
	for at := b; at != nil; at = at.outer {
		if at.tool == Maven {
			chain = append(chain, at.dir)
		}
	}
	top := chain[len(chain)-1]
	if l.reactors[top] == nil {
		for _, other := range l.reactors {
			if other.Has(b.dir) {
				return
			}
		}
		l.reactors[top] = maven.NewReactor(top, l.machine.mavenOptions(), &l.problems)
		l.tops = append(l.tops, top)
	}
	for _, dir := range slices.Backward(chain) {
		l.addUnits(l.reactors[top].Add(dir, slices.ContainsFunc(l.Paths, func(path string) bool { return within(path, dir) })), Maven)
	}
}

// openGradle takes the nearest settings script that includes b, as Gradle does, or else b alone.
func (l *loader) openGradle(b *buildFolder) {
	for at := b; at != nil; at = at.outer {
		if gradle.Script(at.dir, "settings") != "" {
			if l.gradleBuild(at.dir).Has(b.dir) {
				return
			}
			break
		}
	}
	l.gradleBuild(b.dir)
}

func (l *loader) gradleBuild(dir string) *gradle.Build {
	if l.gradles == nil {
		l.gradles = &gradle.Reader{
			Options:  gradle.Options{JDK: l.machine.JDK, Home: l.machine.GradleHome, MavenRepository: l.machine.MavenRepository},
			Problems: &l.problems,
			Found: func(dir string, b *gradle.Build) {
				l.tops = append(l.tops, dir)
				l.addUnits(b.Units, Gradle)
			},
		}
	}
	return l.gradles.Read(dir)
}

func (m Machine) mavenOptions() maven.Options {
	return maven.Options{JDK: m.JDK, JavaHome: m.JavaHome, Repository: m.MavenRepository}
}
