package java

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ambit/ambit/internal/java/classes/classpath"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/source"
)

// generatedCode is what a snapshot knows of the code that a module's build writes. Each function works its answer out once.
type generatedCode struct {
	dependencies  func() *project.Dependencies
	processorGaps func() []project.Gap
	// stale gives the module's own outputs that are out of date, and staleInSight also those of its siblings.
	stale, staleInSight func() []project.Output
	// staleClasses has the simple names of the classes in staleInSight.
	staleClasses func() map[string]bool
}

func (m *module) trackGeneratedCode() {
	m.dependencies = sync.OnceValue(m.findDependencies)
	m.processorGaps = sync.OnceValue(m.findProcessorGaps)
	m.stale = sync.OnceValue(func() []project.Output {
		return slices.DeleteFunc(slices.Clone(m.Outputs()), func(o project.Output) bool { return !o.Stale && (!o.FromJava || !m.hasUnsavedChange()) })
	})
	m.staleInSight = sync.OnceValue(func() []project.Output {
		return slices.DeleteFunc(slices.Clone(m.Module.Dependencies().Outputs), func(o project.Output) bool {
			return !o.Stale && (!o.FromJava || !slices.Contains(m.program.module(o.Module).stale(), o))
		})
	})
	m.staleClasses = sync.OnceValue(func() map[string]bool {
		classes := map[string]bool{}
		for _, o := range m.staleInSight() {
			for _, name := range o.ClassNames() {
				classes[name] = true
			}
		}
		return classes
	})
}

// Dependencies adds to the project's what only the jars and the snapshot's reading can tell.
func (m *module) Dependencies() *project.Dependencies { return m.dependencies() }

func (m *module) findDependencies() *project.Dependencies {
	d := *m.Module.Dependencies()
	d.Gaps = slices.Concat(d.Gaps, m.processorGaps())
	m.program.reading.apply(m, &d)
	return &d
}

// Files returns the module's sources under the snapshot's reading.
func (m *module) Files() []project.File {
	if !m.program.reading.withoutStale || len(m.stale()) == 0 {
		return m.Module.Files()
	}
	return slices.DeleteFunc(slices.Clone(m.Module.Files()), func(f project.File) bool { return m.isStale(f.Path) })
}

func (m *module) isStale(path string) bool {
	return slices.ContainsFunc(m.stale(), func(o project.Output) bool { return o.Holds(path) })
}

func (m *module) hasUnsavedChange() bool {
	for path, unsaved := range m.program.request.Overlay {
		if unsaved != nil && m.program.project.ModuleOf(path) == m.Module {
			if saved, err := source.Read(path, m.Encoding); err != nil || saved.Text != unsaved.Text {
				return true
			}
		}
	}
	return false
}

// namesStaleClass reports whether a file has a word that is the name of a class that may be out of date.
func (m *module) namesStaleClass(file *source.File) bool {
	if classes := m.staleClasses(); len(classes) > 0 {
		for word := range strings.FieldsFuncSeq(file.Text, func(r rune) bool { return r != '_' && r != '$' && !unicode.In(r, unicode.L, unicode.N) }) {
			if classes[word] {
				return true
			}
		}
	}
	return false
}

// seesOutsideJava reports whether the build is likely to make a class of some simple name, for the module or a
// sibling, from what is not Java.
func (m *module) seesOutsideJava(class string) bool {
	declares := func(other *project.Module) bool { return other.DeclaresOutsideJava(class) }
	return declares(m.Module) || slices.ContainsFunc(m.Dependencies().Siblings.InOrder(), declares)
}

// staleGap tells that some output is out of date, or returns "".
func (m *module) staleGap() string {
	if stale := m.staleInSight(); len(stale) > 0 {
		return "what the build wrote in " + filepath.ToSlash(strings.TrimPrefix(stale[0].Dir, m.Dir+string(filepath.Separator))) + " is older than its sources"
	}
	return ""
}

// findProcessorGaps finds the annotation processors as javac does, and tells what they put in doubt.
func (m *module) findProcessorGaps() []project.Gap {
	// Since release 23, javac looks on the class path only if it is told to. A build may run an older one.
	if m.Proc == "none" || m.Tool == project.NoTool && m.Proc == "" && m.Processors == nil && m.ProcessorPath == nil {
		return nil
	}
	processors := m.Processors
	if processors == nil {
		paths := m.ProcessorPath
		if paths == nil {
			for _, jar := range m.Module.Dependencies().Jars {
				paths = append(paths, jar.Path)
			}
		}
		if platform, _, err := m.platforms(); err == nil {
			roots, _ := m.program.classes.Open(paths, platform.Release)
			for _, root := range roots {
				processors = append(processors, classpath.Processors(root)...)
			}
		}
	}
	hasRun := sync.OnceValue(func() bool {
		return slices.ContainsFunc(m.Outputs(), func(o project.Output) bool { return o.FromJava }) || m.CompiledAsIs() && !m.hasUnsavedChange()
	})
	var gaps []project.Gap
	for _, class := range processors {
		name := class[strings.LastIndexByte(class, '.')+1:]
		switch affects := plan.ProcessorEffect(class); {
		case affects.Has(plan.Verdict):
			gaps = append(gaps, project.Gap{Affects: affects, Reason: "the annotation processor " + name + " changes what the sources mean"})
		case affects != 0 && !hasRun():
			gaps = append(gaps, project.Gap{Affects: affects, Reason: "the annotation processor " + name + " has written no sources so far"})
		}
	}
	return gaps
}
