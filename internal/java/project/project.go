// Package project finds out how the Java files that a user names are compiled: their source roots, their
// siblings, their jars and their options. It reads Maven and Gradle files, and never runs them.
//
// Loading reads build files only. A module lists its sources, and resolves its dependencies, when first asked.
package project

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// Project is the modules around the files of one request. It is safe for concurrent use.
type Project struct {
	// Modules are all those that were found, asked about or not, in a stable order.
	Modules []*Module
	// Files are the files of the request that should be analysed, sorted.
	Files []string
	// Skipped are the other files of the request: they lie in a build that does not compile them, as test
	// resources and templates do. ModuleOf knows them too.
	Skipped []string

	// root is the top folder of the outermost build, or else the folder that was asked about.
	root string
	// folders are the tops of the builds and the requested folders. outputs are those that the builds write into.
	folders []string
	outputs map[string]bool
	owners  map[string]*Module
	byRoot  map[string]*Module
	// sharers lists all the modules of builds that have a root, the strongest claim first.
	sharers   map[string][]*Module
	problems  *plan.Problems
	landmarks func() []string
	seen      *seenFolders
}

// ModuleOf returns the module that compiles a file of the request or any file under a module's roots, or nil.
func (p *Project) ModuleOf(path string) *Module {
	if m := p.owners[path]; m != nil {
		return m
	}
	for dir := range ancestors(path) {
		if m := p.byRoot[dir]; m != nil {
			return p.compilerOf(path, dir, m)
		}
	}
	return nil
}

// compilerOf picks, of the modules that share a root, the first whose build passes it the file.
func (p *Project) compilerOf(path, root string, first *Module) *Module {
	if others := p.sharers[root]; len(others) > 1 && !first.compiles(path) {
		if i := slices.IndexFunc(others, func(m *Module) bool { return m.compiles(path) }); i >= 0 {
			return others[i]
		}
	}
	return first
}

// Problems returns what has gone wrong so far, sorted. Module.Files and Module.Dependencies can add to it.
func (p *Project) Problems() []Problem { return p.problems.Sorted() }

// Tool is what builds a module.
type Tool string

// The tools.
const (
	NoTool Tool = "none"
	Maven  Tool = "maven"
	Gradle Tool = "gradle"
	JBang  Tool = "jbang"
)

// Module is one run of javac: the main code and the tests of a Maven module are two Modules. The command
// line's options are already applied.
type Module struct {
	// Index is its place in the project's Modules.
	Index int
	// Name is for people, such as "gson" or "gson (test)".
	Name string
	Tool Tool
	// Dir is the module's folder, and BuildFile its POM or script, if it has one.
	Dir, BuildFile string
	// Coordinates are empty where the build does not give them.
	Coordinates Coordinates
	// Test tells that the module holds tests.
	Test bool
	// Main is the module whose code these tests test, or nil. If Main has a module-info.java and this module has
	// none, builds compile the tests as a part of that Java module, or else on the class path.
	Main *Module
	// Roots are the source roots that exist, generated ones included.
	Roots []string
	// Requested tells that some file of the request is in this module.
	Requested bool
	Compiler
	// Encoding is the one that EncodingName names.
	Encoding source.Encoding

	// listing gives the paths of the sources in every language, for a module of a build.
	listing  func() listing
	outputs  func() []Output
	compiles func(path string) bool
	// outsideJava and compiledAsIs are nil for a module of no build.
	outsideJava  func() map[string]bool
	compiledAsIs func() bool
	// generated gives the roots that a build writes.
	generated    func() []string
	files        func() []File
	dependencies func() *Dependencies
}

// File is a source file of a module.
type File struct {
	// Path is absolute.
	Path string
	// Package is the dotted name that the file declares: "" for the unnamed package, or if it cannot be read.
	Package string
	// Requested tells that the file is one of the request's. The others are like javac's source path: without a
	// build tool they may be unrelated programs, whose classes must not clash with those of a requested file.
	Requested bool
	// Err tells why the file cannot be read.
	Err error

	script bool
}

// Files returns the module's sources, module-info.java included, sorted by path. The caller must not change them.
func (m *Module) Files() []File { return m.files() }

// ModuleInfo returns the path of the module's module-info.java, or "".
func (m *Module) ModuleInfo() string {
	files := m.Files()
	if i := slices.IndexFunc(files, func(f File) bool { return isModuleInfo(f.Path) }); i >= 0 {
		return files[i].Path
	}
	return ""
}

// Dependencies returns what the module is compiled against. The caller must not change it.
func (m *Module) Dependencies() *Dependencies { return m.dependencies() }

// setContents gives m the functions that work out its lazy parts, each of which runs once at most.
func (m *Module) setContents(files func() []File, dependencies func() *Dependencies) {
	m.files, m.dependencies = sync.OnceValue(files), sync.OnceValue(dependencies)
}

// Dependencies is a module's class path, and what is known to be absent from it.
type Dependencies struct {
	// Siblings are the modules whose sources are visible, indirect ones included. They come
	// before the jars, and the module's own classes hide theirs. Two modules can be each other's siblings. Among
	// Java modules this is the module path: what is readable and exported is for the compiler to work out.
	Siblings Siblings
	// Jars are jars and class folders, in class path order. An entry given by the user is passed on as typed,
	// apart from "dir/*", which is expanded; it may not exist.
	Jars []Jar
	// Outputs are those of the module and of its siblings. The folders of classes are among the jars too.
	Outputs []Output
	// Missing are the artifacts that the build names but this machine lacks.
	Missing []Coordinates
	// Absent are those of them whose jars would be on the class path, in order.
	Absent []Coordinates
	// Fetch is the command that downloads them.
	Fetch string
	// Gaps tell what else is in doubt, and why: sources that a plugin or an annotation processor generates, code
	// in other languages, build logic that could not be read.
	Gaps []Gap
	// Generate is the command that writes the generated sources.
	Generate string
	// lombok tells that the build names Lombok, although the user's class path has replaced its jars.
	lombok bool
}

// Doubts returns what is in doubt about the module. It is closed if that is nothing, and open otherwise.
func (d *Dependencies) Doubts() plan.Aspect {
	if len(d.Missing) > 0 {
		return plan.Doubts(d.Gaps) | plan.Libraries
	}
	return plan.Doubts(d.Gaps)
}

// Incomplete reports whether a name that cannot be resolved may be declared in something that is absent. If so,
// the name is unknown, and no error.
func (d *Dependencies) Incomplete() bool { return d.Doubts().Has(plan.Sources | plan.Libraries) }

// HasLombok reports whether Lombok is among the dependencies, on this machine or not.
func (d *Dependencies) HasLombok() bool {
	return d.lombok || slices.ContainsFunc(d.Missing, func(c Coordinates) bool { return c.Artifact == "lombok" }) ||
		slices.ContainsFunc(d.Jars, func(jar Jar) bool { return strings.HasPrefix(filepath.Base(jar.Path), "lombok") })
}

type (
	// Compiler holds the options of a javac run.
	Compiler = plan.Compiler
	// Gap is one reason why a module is open.
	Gap = plan.Gap
	// Jar is an entry of a class path.
	Jar = plan.Jar
	// Coordinates name a Maven artifact.
	Coordinates = plan.Coordinates
	// Problem is something wrong with a build file or a folder.
	Problem = plan.Problem
)
