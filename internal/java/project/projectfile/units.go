package projectfile

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
)

// Units returns the file's modules, each after the one that it tests. The gaps name path as their place.
func (f *File) Units(path string) []*plan.Unit {
	units, named := make([]*plan.Unit, len(f.Modules)), map[string]*plan.Unit{}
	var entries lazy.Map[string, classPathEntry] // Most jars are on many class paths.
	for i, m := range f.Modules {
		units[i] = m.unit(cmp.Or(m.Dir, f.Root), path)
		named[m.Name] = units[i]
	}
	for i, m := range f.Modules {
		if units[i].Main = named[m.Main]; units[i].Main == units[i] {
			units[i].Main = nil
		}
		units[i].Resolve = func(plan.Detail) plan.ClassPath { return m.classPath(named, &entries, f.Root, path) }
	}
	slices.SortStableFunc(units, func(a, b *plan.Unit) int { return cmp.Compare(depth(a), depth(b)) })
	return units
}

func depth(u *plan.Unit) int {
	if u.Main == nil {
		return 0
	}
	return 1
}

func (m Module) unit(dir, path string) *plan.Unit {
	group, rest, _ := strings.Cut(m.Coordinates, ":")
	artifact, version, _ := strings.Cut(rest, ":")
	u := &plan.Unit{
		Name: m.Name, Dir: dir, BuildFile: cmp.Or(m.BuildFile, path), BuildDir: m.BuildDir, Test: m.Test,
		Coordinates: plan.Coordinates{Group: group, Artifact: artifact, Version: version},
		Roots:       m.Roots, Generated: m.Generated, Includes: m.Includes, Excludes: m.Excludes,
		Classes: m.Classes, ForeignClasses: m.OtherClasses, Succeeded: !m.Failed,
		Compiler: plan.Compiler{Toolchain: m.JDK, ProcessorPath: m.ProcessorPath},
		Gaps:     plan.ArgumentGaps(m.Options, path, 0),
	}
	u.ReadArguments(m.Options)
	doubt := func(affects plan.Aspect, reason string) {
		u.Gaps = append(u.Gaps, plan.Gap{Affects: affects, Reason: reason})
	}
	for _, reason := range m.Doubts {
		doubt(plan.Anything, reason)
	}
	for _, root := range m.Generated {
		if !plan.HasJava(root) {
			doubt(plan.Sources, "the generated sources in "+shorten(root, dir)+" are gone")
		} else if m.Failed {
			doubt(plan.Sources, "the build of "+m.Name+" had errors, so its generated sources may be incomplete")
		}
	}
	for _, entry := range m.ProcessorPath {
		if !plan.Exists(entry) {
			doubt(plan.Sources, "the annotation processor "+filepath.Base(entry)+" is not on this machine")
		}
	}
	return u
}

type classPathEntry struct {
	coordinates plan.Coordinates
	exists      bool
}

func (m Module) classPath(named map[string]*plan.Unit, entries *lazy.Map[string, classPathEntry], root, path string) (found plan.ClassPath) {
	for _, name := range m.Siblings {
		found.Siblings = append(found.Siblings, named[name])
	}
	if main := named[m.Main]; main != nil && !slices.Contains(found.Siblings, main) {
		found.Siblings = slices.Insert(found.Siblings, 0, main)
	}
	found.Jars = slices.Grow(found.Jars, len(m.ClassPath))
	for _, entry := range m.ClassPath {
		known := entries.Get(entry, func() classPathEntry { return classPathEntry{coordinatesOf(entry), plan.Exists(entry)} })
		if known.exists {
			found.Jars = append(found.Jars, plan.Jar{Path: entry, Coordinates: known.coordinates})
		} else if known.coordinates.Artifact != "" {
			found.Missing = append(found.Missing, known.coordinates)
		} else {
			found.Gaps = append(found.Gaps, plan.Gap{Affects: plan.Sources | plan.Libraries, Reason: shorten(entry, root) + " is not on this machine", Path: path})
		}
	}
	return found
}

func shorten(path, dir string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, dir+string(filepath.Separator)))
}

// coordinatesOf names a jar by its place in Gradle's cache or in a Maven repository.
func coordinatesOf(path string) plan.Coordinates {
	if cached, ok := plan.InGradleCache(path); ok {
		return cached
	}
	names := strings.Split(filepath.ToSlash(path), "/")
	n := len(names)
	top := slices.Index(names, "repository")
	if top >= 0 && top < n-4 && strings.HasPrefix(names[n-1], names[n-3]+"-") {
		return plan.Coordinates{Group: strings.Join(names[top+1:n-3], "."), Artifact: names[n-3], Version: names[n-2]}
	}
	return plan.Coordinates{}
}
