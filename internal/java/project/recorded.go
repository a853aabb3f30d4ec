package project

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ambit/ambit/internal/java/project/gradle"
	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/project/projectfile"
)

// Listed is the tool of the modules in a project file that names none.
const Listed Tool = "file"

// recorded is the loader's knowledge of project files.
type recorded struct {
	// searched has the folders that were searched for one, and whether one was taken there.
	searched map[string]bool
	// recordedRoots gives the unit of a project file that has a source root.
	recordedRoots map[string]*plan.Unit
	// refused are the user's own project files that are damaged or stale.
	refused []string
}

// loadProjectFiles takes the project file that the user named, or else those around the requested paths.
func (l *loader) loadProjectFiles() {
	l.recorded = recorded{searched: map[string]bool{}, recordedRoots: map[string]*plan.Unit{}}
	if l.Project != "" {
		path, _ := filepath.Abs(l.Project) // Without a working directory, reading it fails.
		l.takeOwnProjectFile(path)
	}
	for _, path := range l.Paths {
		for dir := range ancestors(path) {
			if isShared(dir) && dir != path || l.hasProjectFile(dir) || plan.Exists(child(dir, ".git")) {
				break
			}
		}
	}
}

// hasProjectFile takes the project file of a folder, if it has one that can be trusted.
func (l *loader) hasProjectFile(dir string) bool {
	taken, searched := l.searched[dir]
	if !searched && l.Project == "" {
		if path := child(dir, projectfile.Name); plan.IsFile(path) {
			taken = l.takeOwnProjectFile(path)
		}
		if path, err := projectfile.CachePath(dir); !taken && err == nil && plan.IsFile(path) {
			taken = l.takeProjectFile(path, true)
		}
		l.searched[dir] = taken
	}
	return taken
}

func (l *loader) takeOwnProjectFile(path string) bool {
	taken := l.takeProjectFile(path, false)
	if !taken {
		l.refused = append(l.refused, path)
	}
	return taken
}

// refusedFor returns a gap if a root that no build describes may be in a project file that was not taken.
func (l *loader) refusedFor(root string) []Gap {
	for _, path := range l.refused {
		if l.Project != "" || within(root, parent(path)) {
			return []Gap{{Affects: plan.Anything, Reason: filepath.Base(path) + " is not used, so nothing tells how these sources are compiled", Path: path}}
		}
	}
	return nil
}

// takeProjectFile adds the modules of a project file, unless it is damaged or stale. The build files then decide.
func (l *loader) takeProjectFile(path string, cached bool) bool {
	file, err := projectfile.Read(path)
	switch {
	case err != nil && cached:
		l.problems.Add(Problem{Path: path, Message: "this record of a build is damaged, and not used; run 'ambit sync' again"})
		return false
	case err != nil:
		l.problems.AddError(path, err)
		return false
	}
	if changed := file.Changed(); changed != "" {
		l.problems.Add(Problem{Path: changed, Message: "changed since the build was recorded, so that record is not used; run 'ambit sync' again"})
		return false
	}
	units, tool := file.Units(path), Listed
	if file.Build == string(Maven) || file.Build == string(Gradle) {
		tool = Tool(file.Build)
	}
	l.tops = append(l.tops, file.Root)
	l.addUnits(units, tool)
	for _, unit := range units {
		if cached {
			unit.RecordedAt = modified(path)
		}
		for _, root := range unit.Roots {
			l.recordedRoots[root] = cmp.Or(l.recordedRoots[root], unit)
		}
	}
	return true
}

// openUnlessRecorded reads the build files around a path, unless a project file tells how it is compiled. They serve
// for what that lacks: a root that had no sources then, or a module that the build did not reach.
func (l *loader) openUnlessRecorded(path string, b *buildFolder) {
	covered := false
	for at := b; at != nil && !covered; at = at.outer {
		covered = l.hasProjectFile(at.dir)
	}
	if covered = covered || l.Project != ""; covered && slices.Contains(l.Paths, path) && plan.IsDir(path) {
		return
	}
	if len(l.recordedRoots) == 0 || l.recordedRoots[l.rootAround(path)] == nil && !l.isResource(path, l.topOf(path)) && !l.project.isOutput(path) {
		l.open(b)
	}
}

// standsIn lets a unit of a project file stand for one that was read from a build file, if they are the same.
func (l *loader) standsIn(unit *plan.Unit) bool {
	for _, root := range unit.Roots {
		if twin := l.recordedRoots[root]; twin != nil {
			// Each keeps its own part: the doubts of a build file are not those of a module that was recorded.
			entry := l.parts[twin]
			l.parts[unit] = &unitEntry{index: entry.index, module: entry.module}
			if entry.module != nil {
				l.modules[unit] = entry.module
			}
			return true
		}
	}
	return false
}

// BuildAround returns the top folder and the tool of the build that a folder is a part of.
func BuildAround(dir string) (top string, tool Tool, err error) {
	l := &loader{project: new(Project), builds: builds{nearest: map[string]*buildFolder{}}}
	l.Paths = []string{dir}
	b := l.buildAround(dir)
	if b == nil {
		return "", NoTool, fmt.Errorf("no Maven or Gradle build in or above %s", dir)
	}
	top = b.dir
	for at := b; at != nil; at = at.outer {
		switch {
		case b.tool == Gradle && gradle.Script(at.dir, "settings") != "":
			return at.dir, Gradle, nil
		case b.tool == Maven && at.tool == Maven && at != b:
			reactor := maven.NewReactor(at.dir, maven.Options{}, &l.problems)
			if reactor.Add(at.dir, true); reactor.Has(b.dir) {
				top = at.dir
			}
		}
	}
	return top, b.tool, nil
}
