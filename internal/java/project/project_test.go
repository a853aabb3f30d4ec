package project_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// Each archive is a tree of files. One named "want ARGUMENTS" holds what loading with those arguments gives.
func TestLayouts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			isWant := func(f txtar.File) bool { return strings.HasPrefix(f.Name, "want ") }
			dir := write(t, &txtar.Archive{Files: slices.DeleteFunc(slices.Clone(archive.Files), isWant)})
			for i, want := range archive.Files {
				if !isWant(want) {
					continue
				}
				got := show(load(t, dir, parseArguments(t, dir, strings.Fields(want.Name)[1:])), dir)
				if archive.Files[i].Data = []byte(got); got != string(want.Data) && !*update {
					t.Errorf("%s:\n%s\ngot:\n%s", want.Name, want.Data, got)
				}
			}
			if *update {
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func parseArguments(t *testing.T, dir string, arguments []string) sema.Request {
	var options sema.Options
	flags := flag.NewFlagSet("want", flag.PanicOnError)
	flags.IntVar(&options.Release, "release", 0, "")
	flags.StringVar(&options.Encoding, "encoding", "", "")
	classPath := flags.String("classpath", "", "")
	_ = flags.Parse(arguments)
	if *classPath != "" {
		options.ClassPath = []string{filepath.Join(dir, *classPath)}
	}
	return request(t, options, each(flags.Args(), func(name string) string { return filepath.Join(dir, name) })...)
}

func TestPackagesOfSavedFiles(t *testing.T) {
	utf16 := "\xff\xfe" + strings.Join(strings.Split("package a.b;", ""), "\x00") + "\x00"
	for _, c := range []struct{ name, encoding, text, want string }{
		{"plain", "", "package a.b; class A {}", "a.b"},
		{"unnamed", "", "import a.b; class A {}", ""},
		{"empty", "", "", ""},
		{"BOM", "", "\xef\xbb\xbfpackage a.b;", "a.b"},
		{"UTF-16", "", utf16, "a.b"},
		{"lone CR", "", "// package no;\rpackage a . /* c */ b;", "a.b"},
		{"long licence", "", "/*" + strings.Repeat("package no; ", 1000) + "*/package a.b;", "a.b"},
		{"name across the head's end", "", strings.Repeat(" ", 2038) + "package abc.def;", "abc.def"},
		{"annotations", "", `@A @b.C(x = ")", y = @D(')')) package a.b;`, "a.b"},
		{"annotated class", "", `@A("package x;") class B {}`, ""},
		{"escapes", "", `// \u000a\u0070ackage \uu0061.b;`, "a.b"},
		{"escaped backslash", "", "// \\\\u000a package no;\nclass A {}", ""},
		{"GBK", "GBK", "package \xd6\xd0.b;", "中.b"},
		{"Latin-1 comment", "", "/* \xe9 */ package a.b;", "a.b"},
	} {
		dir := write(t, &txtar.Archive{Files: []txtar.File{{Name: "A.java", Data: []byte(c.text)}}})
		files := load(t, dir, request(t, sema.Options{Encoding: c.encoding}, dir)).Modules[0].Files()
		if len(files) != 1 || files[0].Package != c.want {
			t.Errorf("%s: got %v, want package %q", c.name, files, c.want)
		}
	}
}

func TestUnsavedTextsHideTheDisk(t *testing.T) {
	for _, build := range []string{"pom.xml", "notes.txt"} {
		dir := write(t, txtar.Parse([]byte("-- "+build+" --\n<project/>\n-- src/main/java/a/A.java --\npackage old;\n")))
		saved, fresh := filepath.Join(dir, "src/main/java/a/A.java"), filepath.Join(dir, "src/main/java/a/B.java")
		r := request(t, sema.Options{}, saved)
		r.Overlay = map[string]*source.File{saved: source.New(saved, "package a;"), fresh: source.New(fresh, "package a;")}
		want := []project.File{{Path: saved, Package: "a", Requested: true}, {Path: fresh, Package: "a"}}
		if got := load(t, dir, r).ModuleOf(fresh).Files(); !slices.Equal(got, want) {
			t.Errorf("beside %s: got %v, want %v", build, got, want)
		}
	}
}

func TestHomeIsNoProject(t *testing.T) {
	dir := write(t, txtar.Parse([]byte("-- pom.xml --\n<broken\n-- lib/x.jar --\n-- A.java --\nclass A {}\n-- other/B.java --\npackage other;\n")))
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	if got, want := show(load(t, dir, request(t, sema.Options{}, filepath.Join(dir, "A.java"))), dir), "module top\n  files A.java\n"; got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestDescribe(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/maven-reactor.txtar")
	if err != nil {
		t.Fatal(err)
	}
	dir := write(t, archive)
	got := load(t, dir, request(t, sema.Options{}, filepath.Join(dir, "app/src/main"))).Describe()
	names := each(got.Modules, func(m sema.ProjectModule) string { return m.Name })
	if got.Root != dir || got.Build != "maven" || !slices.Equal(names, []string{"core", "app"}) ||
		!slices.Equal(got.Missing.Artifacts, []string{"x:absent:3"}) || !slices.Equal(got.Missing.Fetch, []string{"ambit sync"}) {
		t.Errorf("got %+v", got)
	}
}

// BenchmarkLoad lists and loads the folder that $AMBIT_BENCH_SOURCES names.
func BenchmarkLoad(b *testing.B) {
	dir := os.Getenv("AMBIT_BENCH_SOURCES")
	if dir == "" {
		b.Skip("needs $AMBIT_BENCH_SOURCES")
	}
	for b.Loop() {
		load(b, dir, request(b, sema.Options{}, dir)).Missing()
	}
}
