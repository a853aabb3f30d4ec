package java

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A program is one snapshot. Symbols belong to it alone; texts, outlines and opened jars are passed on to the next.
type program struct {
	request sema.Request
	jdk     *classpath.JDK // nil for the built-in API
	classes *classpath.Cache
	sources *sources
	project *project.Project
	// packages maps a *project.Module to its files by package.
	packages *sync.Map
	// memories maps a module's name and folder to its *memory.
	memories *sync.Map
	reading  reading
	readings sync.Map // reading to *program

	modules  sync.Map // *project.Module to *module
	problems sync.Map // a set of sema.Problem
	recent   recentCompilations
	shared   sharedClasses
	// indexing guards byPackage, which packageIndex returns.
	indexing  sync.Once
	byPackage *packageIndex
	// thorough is set once a whole file has been analysed, when the others are likely to follow.
	thorough atomic.Bool
	// lastSearch lets a search for a name's declarations serve the search for its uses, which often follows.
	lastSearch atomic.Pointer[wordSearch]
	sightings  *sightings
	// worksAhead is set for a large run that will analyse every file. See ahead.go.
	worksAhead bool
}

var (
	_ sema.Searcher   = (*program)(nil)
	_ sema.Describer  = (*program)(nil)
	_ sema.Incomplete = (*program)(nil)
)

func (p *program) loadProject(ctx context.Context) (err error) {
	var machine project.Machine
	if p.jdk != nil {
		machine.JDK, machine.JavaHome = p.jdk.Release, p.jdk.Home
	}
	if p.sightings != nil {
		machine.See = p.sightings.see
	} else if p.worksAhead {
		machine.See = p.outlineAhead
	}
	p.packages = new(sync.Map)
	p.project, err = machine.Load(ctx, p.request)
	return err
}

func (p *program) Files() []string { return p.project.Files }

// lists reports whether a file is one of Files.
func (p *program) lists(path string) bool {
	_, found := slices.BinarySearch(p.Files(), path)
	return found
}

// locate returns a file and its module.
func (p *program) locate(path string) (*module, *sourceFile, error) {
	owner := p.project.ModuleOf(path)
	if owner == nil {
		return nil, nil, fmt.Errorf("%s: not a source file of this workspace", path)
	}
	m := p.module(owner)
	return m, m.file(path), nil
}

func (p *program) Source(path string) (*source.File, error) {
	_, file, err := p.locate(path)
	if err != nil {
		return nil, err
	}
	return file.source()
}

func (p *program) With(ctx context.Context, changes map[string]*source.File) (sema.Program, error) {
	request := p.request
	request.Files, request.Overlay = slices.Clone(request.Files), map[string]*source.File{}
	maps.Copy(request.Overlay, p.request.Overlay)
	for path, text := range changes {
		if request.Overlay[path] = text; text == nil {
			delete(request.Overlay, path)
		}
		switch i, listed := slices.BinarySearch(request.Files, path); {
		case text == nil && !plan.IsFile(path):
			if listed {
				request.Files = slices.Delete(request.Files, i, i+1)
			}
		case !listed && (p.isRequested(path) || text != nil && p.project.ModuleOf(path) == nil):
			request.Files = slices.Insert(request.Files, i, path)
		}
	}
	next := &program{request: request, jdk: p.jdk, classes: p.classes, memories: p.memories, sources: p.sources.with(request.Overlay, changes), project: p.project, packages: p.packages}
	for path := range changes {
		if next.mayMoveFiles(path) {
			next = &program{request: request, jdk: p.jdk, classes: p.classes, memories: p.memories, sources: next.sources}
			return next, next.loadProject(ctx)
		}
		if changes[path] == nil || p.request.Overlay[path] == nil || !slices.Equal(topLevelNames(p.outlineOf(path)), topLevelNames(next.outlineOf(path))) {
			next.packages = new(sync.Map)
		}
	}
	return next, nil
}

// isRequested reports whether a path is among or under those that the user named.
func (p *program) isRequested(path string) bool {
	return slices.ContainsFunc(p.request.Paths, func(root string) bool {
		relative, err := filepath.Rel(root, path)
		return err == nil && filepath.IsLocal(relative)
	})
}

// mayMoveFiles reports whether a file has changed so that the project may no longer be as it was found.
func (p *program) mayMoveFiles(path string) bool {
	m, file, err := p.locate(path)
	// Without a build, a file's text decides which other folders belong to its program.
	if err != nil || filepath.Base(path) == moduleInfo || m.Tool == project.NoTool && !p.isRequested(m.Dir) {
		return true
	}
	files := m.Files()
	i, known := slices.BinarySearchFunc(files, path, func(f project.File, path string) int { return strings.Compare(f.Path, path) })
	text, err := file.source()
	return !known || err != nil || project.PackageOf(text.Text) != files[i].Package
}

// report notes an input that could not be read.
func (p *program) report(err error) {
	problem := sema.Problem{Message: err.Error(), Broken: true}
	if fault, ok := errors.AsType[*classpath.Error](err); ok {
		problem.Path, problem.Message = fault.Path, fault.Reason()
	}
	p.problems.Store(problem, nil)
}

// reportFile notes a source file that another one needs, and that could not be read.
func (p *program) reportFile(path string, err error) {
	if !p.lists(path) {
		p.problems.Store(sema.Problem{Path: path, Message: strings.TrimPrefix(err.Error(), path+": "), Broken: true}, nil)
	}
}

func (p *program) Missing(context.Context) sema.Missing {
	missing := p.project.Missing()
	missing.Warnings = p.ignoredWarnings()
	var problems []sema.Problem
	for problem := range p.problems.Range {
		problems = append(problems, problem.(sema.Problem))
	}
	slices.SortFunc(problems, func(a, b sema.Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(a.Message, b.Message))
	})
	missing.Problems = append(missing.Problems, problems...)
	for _, m := range p.requestedModules() {
		gaps := []string{m.platformGap(), m.staleGap()}
		for _, gap := range m.processorGaps() {
			gaps = append(gaps, gap.Reason)
		}
		for i, gap := range gaps {
			if gap == "" || slices.Contains(missing.Gaps, gap) {
				continue
			}
			missing.Gaps = append(missing.Gaps, gap)
			if command := m.Dependencies().Generate; i > 0 && command != "" && !slices.Contains(missing.Fetch, command) {
				missing.Fetch = append(missing.Fetch, command)
			}
		}
	}
	return missing
}

func (p *program) Describe(ctx context.Context) (*sema.Project, error) {
	for _, m := range p.requestedModules() {
		if _, err := m.compilation(); err != nil {
			return nil, err
		}
	}
	description := p.project.Describe()
	description.Missing = p.Missing(ctx)
	if description.Platform = fmt.Sprintf("built-in API (releases %d to %d)", builtin.Oldest, builtin.Newest); p.jdk != nil {
		description.Platform = p.jdk.String()
	}
	return description, nil
}

func (p *program) requestedModules() []*module {
	var requested []*module
	for _, m := range p.project.Modules {
		if m.Requested {
			requested = append(requested, p.module(m))
		}
	}
	return requested
}
