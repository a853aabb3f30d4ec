package gradle

import (
	"cmp"
	"maps"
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
	catalogs map[string]*versionCatalog
	scripts  map[string]*node
	running  map[string]bool
	// included are the folders of the included builds, and conventions the scripts of their plugins, by id.
	included []string
	// composed are those of them whose projects stand in for artifacts, and provided gives these projects.
	composed []string
	provided map[module]*project
	// hasOwnClasses tells that the scripts can call code of the build's own, which is not read.
	hasOwnClasses bool
	dirs          map[string]bool
	sets          *int
	conventions   map[string]string
	inSettings    bool
	// unlisted tells that the settings include projects whose names could not be read.
	unlisted bool
	// includeLines are the lines of the calls of include that were followed.
	includeLines map[int]bool

	// mu guards the library, and is held while a class path is resolved.
	mu         sync.Mutex
	store      *cache
	library    *maven.Library
	components map[plan.Coordinates]*component
	// located is the store once the scripts have named all repositories.
	located        maven.Store
	libraryNumbers map[libraryRequest]int
	spare          resolution
}

type project struct {
	name, path string
	parent     *project
	// scriptName is empty unless the settings give it.
	dir, scriptName string
	properties      table
	// plugins has the versions that are known, whether or not the plugin is applied.
	plugins map[string]string
	applied map[string]bool
	// waiting are the blocks to run once a plugin is applied, by its id, and afterwards those to run at the end.
	waiting    map[string][]*invocation
	afterwards []*invocation
	evaluated  bool
	tasks      map[string]bool
	// source and toolchain are those of the java extension. The changes to the compile tasks come after them.
	source, toolchain int
	changes           []compilerChange
	// repackaged tells why the project's jar holds more than its sources give, if it does.
	repackaged plan.Gap
	// compileSDK is the version of Android's API.
	compileSDK     string
	sourceSets     map[string]*sourceSet
	configurations map[string]*configuration
	// managed is what Spring's dependency management plugin is given.
	managed []*dependency
	gaps    []plan.Gap
}

type sourceSet struct {
	roots, includes, excludes []string
	// declared tells that a script makes the set, and not a plugin.
	declared bool
	name     string
	number   int
	project  *project
	unit     *plan.Unit
	exported exports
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

// A Reader reads builds, each once, so that one that another includes is the same build to both.
type Reader struct {
	Options
	Problems *plan.Problems
	// Found hears of each build that is read.
	Found func(dir string, b *Build)

	builds map[string]*Build
	// sets counts the source sets of all of them.
	sets int
}

// Read returns the build whose root project is in dir. It returns nil only to a build that includes itself.
func (r *Reader) Read(dir string) *Build {
	if r.builds == nil {
		r.builds = map[string]*Build{}
	}
	if _, begun := r.builds[dir]; !begun {
		r.builds[dir] = nil
		r.builds[dir] = r.read(dir)
		r.Found(dir, r.builds[dir])
	}
	return r.builds[dir]
}

func (r *Reader) read(dir string) *Build {
	options, problems := r.Options, r.Problems
	b := &Build{sets: &r.sets, problems: problems, byPath: map[string]*project{}, catalogs: map[string]*versionCatalog{}, scripts: map[string]*node{}, running: map[string]bool{}}
	b.includeLines, b.dirs, b.components = map[int]bool{}, map[string]bool{}, map[plan.Coordinates]*component{}
	b.store = newCache(dir, options)
	b.located, b.libraryNumbers = maven.Remembering(b.store), map[libraryRequest]int{}
	b.library = maven.NewLibrary(b.store, maven.Options{JDK: options.JDK}, problems)
	b.root = b.newProject(nil, filepath.Base(dir), ":")
	b.root.dir = dir
	b.root.readProperties(dir)
	b.root.readProperties(b.store.home)

	e := &evaluator{Build: b, active: map[*node]bool{}, statement: &node{}}
	if path := filepath.Join(dir, "gradle", "libs.versions.toml"); plan.IsFile(path) {
		e.readCatalog("libs", path)
	}
	if Script(dir, "settings") == "" && hasSettingsAbove(dir) {
		b.root.gap(plan.Gap{Affects: plan.Anything | plan.Built, Reason: "the Gradle build around " + b.root.name + " does not include it"})
	}
	b.inSettings = true
	e.runScript(Script(dir, "settings"), b.root, false)
	b.inSettings = false
	e.findConventions()
	if e.reportUnreached(Script(dir, "settings"), e.scripts[Script(dir, "settings")]); b.unlisted {
		b.includeFolders(dir, 0)
	}
	for _, p := range b.projects[1:] {
		p.readProperties(p.dir)
	}
	for _, p := range b.projects {
		e.runScript(p.script(), p, false)
		e.finish(p)
	}
	if e.steps >= maxSteps {
		problems.Add(plan.Problem{Path: cmp.Or(b.root.script(), dir), Message: "the build's scripts are too long to follow"})
		b.root.gap(plan.Gap{Affects: plan.Anything, Reason: "the Gradle scripts could not be read to their end"})
	}
	for _, p := range b.projects {
		b.addUnits(p)
		b.dirs[p.dir] = true
	}
	b.compose(r)
	return b
}

// hasSettingsAbove looks up to the top of the repository.
func hasSettingsAbove(dir string) bool {
	for ; !plan.IsDir(filepath.Join(dir, ".git")) && filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if Script(filepath.Dir(dir), "settings") != "" {
			return true
		}
	}
	return false
}

// finish runs the blocks that wait for the end of a project's script. Those that wait for a plugin may run too, if
// logic that was not followed can have applied it.
func (e *evaluator) finish(p *project) {
	p.evaluated = true
	for _, c := range p.afterwards {
		e.configure(ref{project: p}, c)
	}
	for _, id := range slices.Sorted(maps.Keys(p.waiting)) {
		for _, c := range p.waiting[id] {
			if p.isUnknown() && strings.HasPrefix(id, "java") {
				e.runWaiting(p, c, true)
			}
		}
	}
	p.afterwards, p.waiting = nil, map[string][]*invocation{}
}

// compose lets the projects of the included builds stand in for the artifacts with their names.
func (b *Build) compose(r *Reader) {
	b.provided = map[module]*project{}
	for _, dir := range b.composed {
		var other *Build
		if Script(dir, "settings")+Script(dir, "build") != "" {
			other = r.Read(dir)
		}
		if other == nil {
			b.root.gap(plan.Gap{Affects: plan.Anything, Reason: "the included build " + filepath.Base(dir) + " could not be read"})
			continue
		}
		maps.Copy(b.provided, other.provided)
		for _, p := range other.projects {
			if c := p.coordinates(); c.Group != "" {
				b.provided[moduleOf(c)] = p
			} else {
				b.provided[module{name: p.name}] = p
			}
		}
	}
}

// Has reports whether dir is the folder of one of the build's projects.
func (b *Build) Has(dir string) bool {
	return b.dirs[dir]
}

func (b *Build) newProject(parent *project, name, path string) *project {
	p := &project{
		name: name, path: path, parent: parent, properties: table{}, plugins: map[string]string{}, applied: map[string]bool{},
		sourceSets: map[string]*sourceSet{}, configurations: map[string]*configuration{}, waiting: map[string][]*invocation{}, tasks: map[string]bool{},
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
		p.gap(plan.Gap{Affects: plan.Anything, Reason: "a Gradle script of " + p.name + " could not be read in full", Path: path})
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
	p.gap(plan.Gap{Affects: plan.Anything, Reason: "a Gradle script of " + p.name + " could not be read in full", Path: f.script})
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

// definer returns the project that defines a property: p, one above it, or nil.
func (p *project) definer(name string) *project {
	for ; p != nil; p = p.parent {
		if _, found := p.properties[name]; found {
			break
		}
	}
	return p
}

func (p *project) property(name string) value {
	if p = p.definer(name); p == nil {
		return nil
	}
	return p.properties[name]
}

// optional is like property, but returns null for one that nothing defines.
func (p *project) optional(name string) value {
	if p.definer(name) == nil && !p.isUnknown() && name != "" && !strings.Contains(name, unknownMark) && !quietPlaces[name] && !followedPlaces[name] {
		return null{}
	}
	return p.property(name)
}

func (p *project) pluginVersion(id string) string {
	if p == nil {
		return ""
	}
	return cmp.Or(p.plugins[id], p.parent.pluginVersion(id))
}

func (p *project) readProperties(dir string) {
	for name, text := range readProperties(filepath.Join(dir, "gradle.properties")) {
		p.properties[name] = text
	}
}

func readProperties(path string) map[string]string {
	properties := map[string]string{}
	for _, line := range readLines(path) {
		if split := strings.IndexAny(line, "=:"); split > 0 {
			properties[strings.TrimSpace(line[:split])] = unescape.Replace(strings.TrimSpace(line[split+1:]))
		}
	}
	return properties
}

var unescape = strings.NewReplacer(`\\`, `\`, `\:`, ":", `\=`, "=", `\ `, " ")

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
