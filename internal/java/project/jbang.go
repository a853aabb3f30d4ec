package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/lazy"
	"github.com/ambit/ambit/internal/textscan"
)

// directive matches a line by which a JBang script says how it is compiled.
var directive = lazy.Regexp(`(?m)^//(DEPS|SOURCES|PREVIEW|JAVA|COMPILE_OPTIONS|JAVAC_OPTIONS)(?:[ \t]+([^\r\n]*))?\r?$`)

// isScript reports whether the head of a file has a directive of JBang's.
func isScript(head string) bool {
	return (strings.HasPrefix(head, "//") || textscan.Contains(head, "\n//")) &&
		slices.ContainsFunc([]string{"//DEPS", "//SOURCES", "//PREVIEW", "//JAVA", "//COMPILE_OPTIONS"}, func(word string) bool { return textscan.Contains(head, word) }) &&
		directive().MatchString(head)
}

// A script is a JBang script, with the files that it names: a run of javac of its own.
type script struct {
	Compiler
	paths     []string
	artifacts []string
	gaps      []Gap
}

// addScripts makes a module of each script among some files, and returns the files that belong to none.
func (l *loader) addScripts(files []File) []File {
	var scripts []*script
	named := map[string]bool{}
	for _, f := range files {
		if f.script {
			s := &script{}
			l.readScript(s, f.Path)
			scripts = append(scripts, s)
			for _, path := range s.paths[1:] {
				named[path] = true
			}
		}
	}
	// A script that another names is a part of that one.
	slices.SortStableFunc(scripts, func(a, b *script) int {
		return map[bool]int{true: 1}[named[a.paths[0]]] - map[bool]int{true: 1}[named[b.paths[0]]]
	})
	for _, s := range scripts {
		if main := s.paths[0]; l.project.owners[main] == nil {
			m := &Module{Name: filepath.Base(main), Tool: JBang, Dir: parent(main), BuildFile: main, Compiler: s.Compiler}
			for _, path := range s.paths {
				if l.project.owners[path] == nil {
					l.project.owners[path] = m
				}
			}
			l.add(m, func() []File { return l.readHeads(slices.Sorted(slices.Values(s.paths))) }, func() *Dependencies { return l.scriptDependencies(m, s) })
		}
	}
	return slices.DeleteFunc(files, func(f File) bool { return len(scripts) > 0 && l.project.owners[f.Path] != nil })
}

func (l *loader) readScript(s *script, path string) {
	if slices.Contains(s.paths, path) {
		return
	}
	s.paths = append(s.paths, path)
	text := l.text(path, l.encoding)
	for _, at := range directive().FindAllStringSubmatchIndex(text, -1) {
		values, _, _ := strings.Cut(text[max(at[4], 0):max(at[5], 0)], " //")
		words, line := strings.Fields(values), strings.Count(text[:at[0]], "\n")+1
		switch text[at[2]:at[3]] {
		case "DEPS":
			s.artifacts = append(s.artifacts, strings.FieldsFunc(values, func(r rune) bool { return strings.ContainsRune(" \t,;", r) })...)
		case "PREVIEW":
			s.Preview = true
		case "JAVA":
			if version := strings.TrimSpace(values); !strings.HasSuffix(version, "+") {
				s.Toolchain = plan.Level(version)
			} else if plan.Level(strings.TrimSuffix(version, "+")) > l.machine.JDK {
				s.UnknownAPI = true
			}
		case "SOURCES":
			for _, pattern := range words {
				found := sourcesMatching(parent(path), pattern)
				if found == nil {
					s.gaps = append(s.gaps, Gap{Affects: plan.Anything, Reason: "the source " + pattern + " is not at hand", Path: path, Line: line})
				}
				for _, other := range found {
					l.readScript(s, other)
				}
			}
		default:
			s.ReadArguments(words)
			s.gaps = append(s.gaps, plan.ArgumentGaps(words, path, line)...)
		}
	}
}

func sourcesMatching(dir, pattern string) (found []string) {
	folder, rest := filepath.Split(pattern)
	if i := strings.IndexAny(pattern, "*?"); i >= 0 {
		folder, _ = filepath.Split(pattern[:i])
		rest = pattern[len(folder):]
	}
	if dir = plan.Resolve(dir, folder); strings.Contains(rest, "**") && !isShared(dir) {
		pattern := antPattern(strings.ReplaceAll(rest, "**.", "**/*."))
		return slices.DeleteFunc(walkAll([]string{dir}, new(plan.Problems), ".java"), func(path string) bool { return !matchesNames(pattern, segments(path, dir)) })
	}
	names, _ := fs.Glob(os.DirFS(dir), rest)
	for _, name := range names {
		if strings.HasSuffix(name, ".java") {
			found = append(found, plan.Resolve(dir, name))
		}
	}
	return found
}

func (l *loader) scriptDependencies(m *Module, s *script) *Dependencies {
	resolved := maven.Resolve(m.BuildFile, s.artifacts, l.machine.mavenOptions(), &l.problems)
	d := &Dependencies{Jars: resolved.Jars, Missing: resolved.Missing, Absent: resolved.Absent, Gaps: slices.Concat(s.gaps, resolved.Gaps, unreadable(listing{}, m.Files()))}
	if d.Fetch = "jbang build " + filepath.Base(m.BuildFile); len(l.ClassPath) > 0 {
		d.Jars, d.Missing, d.Absent, d.lombok = l.userJars(), nil, nil, d.HasLombok()
	}
	return d
}
