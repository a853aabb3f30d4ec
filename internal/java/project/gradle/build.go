package gradle

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// Options describe the machine that a build would run on.
type Options struct {
	// JDK is the feature version that activates the profiles in libraries' POMs.
	JDK int
	// Home and MavenRepository replace Gradle's user home and Maven's local repository.
	Home, MavenRepository string
}

// Build is what could be read of one Gradle build.
type Build struct {
	// Units are the source sets of all its projects.
	Units []*plan.Unit

	problems *plan.Problems
	root     *project
	// projects has each project before those under it.
	projects []*project
	byPath   map[string]*project
	catalogs map[string]*catalog
	scripts  map[string]*node
	running  map[string]bool
	// included are the folders of the included builds, and conventions the scripts of their plugins, by id.
	included    []string
	conventions map[string]string
	inSettings  bool
	// unlisted tells that the settings include projects whose names could not be read.
	unlisted bool
	// includeLines are the lines of the calls of include that were followed.
	includeLines map[int]bool

	// mu guards the library, and is held while a class path is resolved.
	mu      sync.Mutex
	store   maven.Store
	library *maven.Library
}

type project struct {
	name, path string
	parent     *project
	// scriptName is empty unless the settings give it.
	dir, scriptName string
	properties      table
	// plugins has the versions that are known, whether or not the plugin is applied.
	plugins        map[string]string
	applied        map[string]bool
	compiler       plan.Compiler
	sourceSets     map[string]*sourceSet
	configurations map[string]*configuration
	forced         []plan.Coordinates
	// managed is what Spring's dependency management plugin is given.
	managed []*dependency
	gaps    []plan.Gap
}

type sourceSet struct {
	roots, includes, excludes []string
	compiler                  plan.Compiler
	unit                      *plan.Unit
}

// Script returns the path of the script in dir with a base name such as "build" or "settings", or "".
func Script(dir, base string) string {
	for _, extension := range []string{".gradle", ".gradle.kts"} {
		if path := filepath.Join(dir, base+extension); plan.IsFile(path) {
			return path
		}
	}
	return ""
}

// Read reads the build whose root project is in dir.
func Read(dir string, options Options, problems *plan.Problems) *Build {
	b := &Build{problems: problems, byPath: map[string]*project{}, catalogs: map[string]*catalog{}, scripts: map[string]*node{}, running: map[string]bool{}}
	b.includeLines = map[int]bool{}
	b.store = newCache(dir, options)
	b.library = maven.NewLibrary(b.store, options.JDK, problems)
	b.root = b.newProject(nil, filepath.Base(dir), ":")
	b.root.dir = dir
	b.root.readProperties()

	e := &evaluator{Build: b, active: map[*node]bool{}}
	if path := filepath.Join(dir, "gradle", "libs.versions.toml"); plan.IsFile(path) {
		e.readCatalog("libs", path)
	}
	b.inSettings = true
	e.runScript(Script(dir, "settings"), b.root, false)
	b.inSettings, b.conventions = false, nil
	if e.reportUnreached(Script(dir, "settings"), e.scripts[Script(dir, "settings")]); b.unlisted {
		b.includeFolders(dir, 0)
	}
	for _, p := range b.projects[1:] {
		p.readProperties()
	}
	for _, p := range b.projects {
		e.runScript(p.script(), p, false)
	}
	if e.steps >= maxSteps {
		problems.Add(plan.Problem{Path: cmp.Or(b.root.script(), dir), Message: "the build's scripts are too long to follow"})
		b.root.gap("the Gradle scripts could not be read to their end")
	}
	for _, p := range b.projects {
		b.addUnits(p)
	}
	return b
}

// Has reports whether dir is the folder of one of the build's projects.
func (b *Build) Has(dir string) bool {
	return slices.ContainsFunc(b.projects, func(p *project) bool { return p.dir == dir })
}

func (b *Build) newProject(parent *project, name, path string) *project {
	p := &project{
		name: name, path: path, parent: parent, properties: table{}, plugins: map[string]string{}, applied: map[string]bool{},
		sourceSets: map[string]*sourceSet{}, configurations: map[string]*configuration{},
	}
	b.projects, b.byPath[path] = append(b.projects, p), p
	return p
}

func (b *Build) find(from *project, path string) *project {
	if !strings.HasPrefix(path, ":") {
		return cmp.Or(b.byPath[strings.TrimSuffix(from.path, ":")+":"+path], b.byPath[":"+path])
	}
	return b.byPath[path]
}

func (e *evaluator) runScript(path string, p *project, doubtful bool) {
	if path == "" {
		return
	}
	if e.running[path] {
		e.problems.Add(plan.Problem{Path: path, Message: "scripts apply each other in a cycle", Broken: true})
		return
	}
	script, parsed := e.scripts[path]
	if !parsed {
		script = e.parseScript(path)
		e.scripts[path] = script
	}
	if script == nil || script.text != "" {
		p.gap("a Gradle script of " + p.name + " could not be read in full")
	}
	if script != nil {
		e.running[path] = true
		f := &frame{receiver: ref{project: p}, script: path, doubtful: doubtful}
		for _, statement := range script.items {
			if statement.kind == declareNode && statement.items[0].kind == blockNode {
				e.eval(f, statement) // a function can be called above its declaration
			}
		}
		e.run(f, script)
		e.running[path], e.returning = false, false
	}
}

// parseScript returns nil if the file cannot be read. The text of the result tells its first fault.
func (e *evaluator) parseScript(path string) *node {
	file, err := source.Read(path, nil)
	if err != nil {
		e.problems.AddError(path, err)
		return nil
	}
	script, line, fault := parse(file.Text, strings.HasSuffix(path, ".kts"))
	if script.text = fault; fault != "" {
		e.problems.Add(plan.Problem{Path: path, Line: line, Message: "could not be read from here on: " + fault})
	}
	return script
}

// unread reports a statement that matters and that could not be followed.
func (e *evaluator) unread(f *frame, p *project, line int, what string) {
	e.problems.Add(plan.Problem{Path: f.script, Line: line, Message: "cannot tell " + what + " without running Gradle"})
	p.gap("a Gradle script of " + p.name + " could not be read in full")
}

func (p *project) script() string {
	if path := filepath.Join(p.dir, p.scriptName); plan.IsFile(path) {
		return path
	}
	// Settings often name each script after its project, in a way that cannot be followed.
	return cmp.Or(Script(p.dir, "build"), Script(p.dir, p.name))
}

func (p *project) isUnder(ancestor *project) bool {
	return p != nil && (p == ancestor || p.parent.isUnder(ancestor))
}

func (p *project) gap(reason string) {
	if gap := (plan.Gap{Affects: plan.Anything, Reason: reason}); !slices.Contains(p.gaps, gap) && len(p.gaps) < 100 {
		p.gaps = append(p.gaps, gap)
	}
}

func (p *project) property(name string) value {
	for ; p != nil; p = p.parent {
		if v, found := p.properties[name]; found {
			return v
		}
	}
	return nil
}

func (p *project) pluginVersion(id string) string {
	if p == nil {
		return ""
	}
	return cmp.Or(p.plugins[id], p.parent.pluginVersion(id))
}

func (p *project) readProperties() {
	for _, line := range readLines(filepath.Join(p.dir, "gradle.properties")) {
		if split := strings.IndexAny(line, "=:"); split > 0 {
			p.properties[strings.TrimSpace(line[:split])] = strings.TrimSpace(line[split+1:])
		}
	}
}

// readLines returns the lines of a file that are not comments.
func readLines(path string) []string {
	file, err := source.Read(path, nil)
	if err != nil {
		return nil
	}
	lines := strings.FieldsFunc(file.Text, func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") })
}

func (p *project) sourceSet(name string) *sourceSet {
	if p.sourceSets[name] == nil {
		p.sourceSets[name] = &sourceSet{roots: []string{filepath.Join(p.dir, "src", name, "java")}}
	}
	return p.sourceSets[name]
}

func (p *project) configuration(name string) *configuration {
	if p.configurations[name] == nil {
		p.configurations[name] = new(configuration)
	}
	return p.configurations[name]
}
