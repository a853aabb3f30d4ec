package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
)

// write unpacks an archive into a new folder. A file named "link -> target" is a symbolic link.
func write(t testing.TB, archive *txtar.Archive) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "top")
	for _, file := range archive.Files {
		name, target, isLink := strings.Cut(file.Name, " -> ")
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if !isLink {
			if err := os.WriteFile(path, file.Data, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if err := os.Symlink(target, path); err != nil {
			t.Skipf("needs symbolic links: %v", err)
		}
	}
	return dir
}

func request(t testing.TB, options sema.Options, paths ...string) sema.Request {
	t.Helper()
	files, _, err := project.Walk(t.Context(), paths, ".java")
	if err != nil {
		t.Fatal(err)
	}
	return sema.Request{Options: options, Paths: paths, Files: files}
}

// load reads a project on a machine whose repositories are the folders m2 and gradle-home of dir.
func load(t testing.TB, dir string, request sema.Request) *project.Project {
	t.Helper()
	machine := project.Machine{JDK: 21, MavenRepository: filepath.Join(dir, "m2"), GradleHome: filepath.Join(dir, "gradle-home")}
	p, err := machine.Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// show prints all that is known of the modules that were asked about.
func show(p *project.Project, dir string) string {
	var out strings.Builder
	line := func(label string, items ...string) {
		if len(items) > 0 {
			fmt.Fprintf(&out, "%s %s\n", label, strings.Join(items, ", "))
		}
	}
	for _, m := range p.Modules {
		if !m.Requested {
			continue
		}
		d := m.Dependencies()
		line("module", m.Name)
		line("  options", options(m)...)
		line("  files", each(m.Files(), func(f project.File) string { return strings.TrimPrefix(f.Path, m.Dir+string(filepath.Separator)) })...)
		line("  sees", each(d.Siblings.InOrder(), func(s *project.Module) string { return s.Name })...)
		line("  jars", each(d.Jars, func(jar project.Jar) string { return filepath.Base(jar.Path) })...)
		line("  missing", each(d.Missing, project.Coordinates.String)...)
		for _, gap := range d.Gaps {
			if gap.Line > 0 {
				gap.Reason += fmt.Sprintf(" (%s:%d)", gap.Path, gap.Line)
			}
			line("  gap", gap.Reason)
		}
	}
	line("skipped", p.Skipped...)
	for _, problem := range p.Problems() {
		line(map[bool]string{true: "broken", false: "unread"}[problem.Broken], problem.String())
	}
	return filepath.ToSlash(strings.ReplaceAll(out.String(), dir+string(filepath.Separator), ""))
}

func options(m *project.Module) []string {
	all := []string{
		fmt.Sprint("release ", m.Release), fmt.Sprint("source ", m.Source), fmt.Sprint("toolchain ", m.Toolchain), "encoding " + m.EncodingName,
		"exports " + strings.Join(m.AddExports, " "), "modules " + strings.Join(m.AddModules, " "), fmt.Sprint("preview ", m.Preview),
		fmt.Sprint("unknown API ", m.UnknownAPI),
	}
	return slices.DeleteFunc(all, func(s string) bool {
		return strings.HasSuffix(s, " ") || strings.HasSuffix(s, " 0") || strings.HasSuffix(s, " false")
	})
}

func each[T any](items []T, text func(T) string) []string {
	var texts []string
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return texts
}
