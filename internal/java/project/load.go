package project

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/internal/quickread"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Load finds the modules that hold the files of a request. What is wrong with a build file is a Problem of the
// Project; an error means a bad option or a cancelled context.
func Load(ctx context.Context, request sema.Request) (*Project, error) {
	return Machine{}.Load(ctx, request)
}

// Machine describes where a build would run. The zero Machine is this one, with the newest JDK.
type Machine struct {
	// JDK is the feature version, such as 21, that activates Maven profiles.
	JDK int
	// JavaHome is that JDK's folder, if there is one.
	JavaHome string
	// MavenRepository and GradleHome replace the folders that Maven's and Gradle's settings name.
	MavenRepository, GradleHome string
	// See, if set, is shown the plain UTF-8 sources as they are read for their package lines, with the options that they
	// are likely to be compiled with. It must not keep the bytes.
	See func(path string, data []byte, options *Compiler)
}

// Load is the package's Load for a given machine.
func (m Machine) Load(ctx context.Context, request sema.Request) (*Project, error) {
	encoding, err := source.EncodingNamed(request.Encoding)
	if err != nil {
		return nil, err
	}
	l := &loader{Request: request, machine: m, encoding: encoding}
	l.project = &Project{owners: make(map[string]*Module, len(request.Files)), byRoot: map[string]*Module{}, sharers: map[string][]*Module{}, outputs: map[string]bool{}, problems: &l.problems, seen: seenFoldersOf(ctx)}
	if l.readCommandLine(); l.isRun {
		l.loadRun()
	} else {
		l.loadPlain(l.loadBuilds())
		l.loadSourcePath()
	}
	l.project.root, l.project.landmarks = l.topFolder(), l.landmarks
	l.project.folders = slices.Concat(l.tops, slices.DeleteFunc(slices.Clone(l.Paths), plan.IsFile))
	for _, path := range l.Files {
		if _, skipped := slices.BinarySearch(l.project.Skipped, path); !skipped {
			l.project.Files = append(l.project.Files, path)
			l.project.owners[path].Requested = true
		}
	}
	return l.project, ctx.Err()
}

// loader holds what the modules of one Project share. It does not change after Load.
type loader struct {
	sema.Request
	machine  Machine
	encoding source.Encoding
	project  *Project
	problems plan.Problems
	rules    folderRules
	patterns lazy.Map[string, namePattern]
	parts    map[*plan.Unit]*unitEntry
	bundles  sync.Map // *plan.Bundle to bundled
	builds
	recorded
	commandLine
}

// add enters a module in the project, and lets the user's options override its build's.
func (l *loader) add(m *Module, files func() []File, dependencies func() *Dependencies) {
	l.override(&m.Compiler)
	if l.Encoding != "" {
		m.EncodingName, m.Encoding = l.Encoding, l.encoding
	} else if encoding, err := source.EncodingNamed(m.EncodingName); err != nil {
		l.problems.AddError(m.BuildFile, err)
	} else {
		m.Encoding = encoding
	}
	m.AddExports = slices.Concat(m.AddExports, l.AddExports)
	m.AddModules = slices.Concat(m.AddModules, l.AddModules)
	m.setContents(files, func() *Dependencies { return l.settledByUser(withOldPreview(m, dependencies())) })
	m.Index, l.project.Modules = len(l.project.Modules), append(l.project.Modules, m)
	for _, root := range m.Roots {
		if l.project.byRoot[root] == nil {
			l.project.byRoot[root] = m
		}
	}
}

// override applies the user's options.
func (l *loader) override(c *Compiler) *Compiler {
	c.ReadArguments(l.Arguments)
	if l.Release != 0 {
		c.Release, c.Source, c.Toolchain = l.Release, 0, 0
	}
	return c
}

// withOldPreview notes that ambit knows the features that an earlier release previewed only as they later became.
func withOldPreview(m *Module, d *Dependencies) *Dependencies {
	if level := cmp.Or(m.Release, m.Source, m.Toolchain); m.Preview && level != 0 && level < builtin.Newest {
		d.Gaps = append(slices.Clip(d.Gaps), Gap{Affects: plan.Release, Reason: "the previews of an earlier release are not known exactly"})
	}
	return d
}

// settledByUser takes from the gaps what the user's options leave no doubt about.
func (l *loader) settledByUser(d *Dependencies) *Dependencies {
	var settled plan.Aspect
	if l.Release != 0 {
		settled |= plan.Release
	}
	if len(l.ClassPath) > 0 {
		settled |= plan.Resolution
	}
	d.Gaps = plan.Without(d.Gaps, settled)
	return d
}

// userJars returns the entries of --classpath.
func (l *loader) userJars() []Jar {
	var jars []Jar
	for _, entry := range l.ClassPath {
		if filepath.Base(entry) != "*" {
			jars = append(jars, Jar{Path: entry})
			continue
		}
		entries, err := os.ReadDir(filepath.Dir(entry))
		if err != nil {
			jars = append(jars, Jar{Path: filepath.Dir(entry)}) // to be reported as any missing entry is
		}
		for _, found := range entries {
			if strings.EqualFold(filepath.Ext(found.Name()), ".jar") {
				jars = append(jars, Jar{Path: filepath.Join(filepath.Dir(entry), found.Name())})
			}
		}
	}
	return jars
}

// text returns the text of a source file, or "" if it cannot be read.
func (l *loader) text(path string, encoding source.Encoding) string {
	if file := l.Overlay[path]; file != nil {
		return file.Text
	}
	if file, err := source.Read(path, encoding); err == nil {
		return file.Text
	}
	return ""
}

// withUnsaved adds to sorted paths the unsaved Java files that belong.
func (l *loader) withUnsaved(paths []string, belongs func(path string) bool) []string {
	for path, file := range l.Overlay {
		if file != nil && strings.HasSuffix(path, ".java") && belongs(path) {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// readHeads finds the package of each file that no build compiles.
func (l *loader) readHeads(paths []string) []File {
	return l.readHeadsAs(paths, l.encoding, l.override(new(Compiler)))
}

// readHeadsAs finds the package of each file, in parallel.
func (l *loader) readHeadsAs(paths []string, encoding source.Encoding, options *Compiler) []File {
	const batch = 32
	files := make([]File, len(paths))
	var next atomic.Int64
	work := func() {
		buffer := quickread.TakeBuffer()
		defer quickread.PutBuffer(buffer)
		for start := int(next.Add(batch)) - batch; start < len(paths); start = int(next.Add(batch)) - batch {
			for i := start; i < min(start+batch, len(paths)); i++ {
				f := &files[i]
				if unsaved := l.Overlay[paths[i]]; unsaved != nil {
					*f = File{Path: paths[i], Package: PackageOf(unsaved.Text), script: isScript(unsaved.Text[:min(len(unsaved.Text), headSize)])}
				} else {
					*f = l.machine.readHead(paths[i], encoding, options, buffer)
				}
				if _, f.Requested = slices.BinarySearch(l.Files, f.Path); f.Err != nil && !f.Requested {
					l.problems.AddError(f.Path, f.Err) // whoever analyses a requested file reports it
				}
			}
		}
	}
	var helpers sync.WaitGroup
	for range min(cmp.Or(l.Workers, runtime.GOMAXPROCS(0))-1, len(paths)/batch) {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return files
}
