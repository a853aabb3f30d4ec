// The check cases: small programs with the errors that they must give.
//
// Each testdata/check/*.txtar holds many cases. A file at the top of an archive is a case by itself, and the files
// under one folder are a case together. Options follow the name of a case's first file:
//
//	-- NarrowingNeedsACast.java --
//	class T { int i = 1L; } // ERROR prob.found.req
//
//	-- NoVarIn8.java release=8 --
//	class T { void f() { var x = 1; } } // ERROR cant.resolve.location
//
//	-- private/p/A.java --
//	package p; public class A { private static int x; }
//	-- private/B.java --
//	class B { int y = p.A.x; } // ERROR report.access
//
// "// ERROR key ..." lists the errors on its line, by javac's keys without "compiler.err.". An error that is not
// listed fails the test as surely as a missing one, and a case without errors must leave no name unknown.
// TestCheck needs Go alone: it uses the built-in API. TestJavacConfirmsTheCases has javac 25 give the same errors.
//
// Where ambit differs on purpose, "key" has two other forms: "+key" is an error that only ambit gives, since javac
// stops earlier, and "-key" one that only javac gives, as a consequence of another.
//
// The options are release=N, preview, add-exports=VALUE, add-modules=VALUE, and jdk, which makes ambit read a JDK 25 in place of
// the built-in API. To run some cases: go test ./internal/java -run 'TestCheck|TestJavac' -cases archive/Name
package java_test

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var onlyCases = flag.String("cases", "", "run only the cases whose archive/Name matches this `regexp`")

type testCase struct {
	name     string
	files    map[string]string
	options  sema.Options
	needsJDK bool
	javac    []string
}

func readCases(t testing.TB, folder string) []*testCase {
	archives, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txtar"))
	var cases []*testCase
	byName := map[string]*testCase{}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			header := strings.Fields(file.Name)
			first, inner, isFolder := strings.Cut(header[0], "/")
			name := strings.TrimSuffix(filepath.Base(path), ".txtar") + "/" + strings.TrimSuffix(first, ".java")
			if !isFolder {
				inner = first
			}
			c := byName[name]
			if c == nil {
				c = &testCase{name: name, files: map[string]string{}, options: sema.Options{JDK: "none"}}
				byName[name], cases = c, append(cases, c)
			}
			if _, taken := c.files[inner]; taken {
				t.Fatalf("%s has two files %s", path, header[0])
			}
			c.files[inner] = string(file.Data)
			c.setOptions(t, header[1:])
		}
	}
	wanted := regexp.MustCompile(*onlyCases)
	return slices.DeleteFunc(cases, func(c *testCase) bool { return !wanted.MatchString(c.name) })
}

func (c *testCase) setOptions(t testing.TB, options []string) {
	for _, option := range options {
		name, value, _ := strings.Cut(option, "=")
		switch name {
		case "jdk":
			c.needsJDK = true
			continue
		case "preview":
			c.options.Arguments = append(c.options.Arguments, "--enable-preview")
			c.javac = append(c.javac, "--enable-preview")
			continue
		case "release":
			c.options.Release, _ = strconv.Atoi(value)
		case "add-exports":
			c.options.AddExports = append(c.options.AddExports, value)
		case "add-modules":
			c.options.AddModules = append(c.options.AddModules, value)
		default:
			t.Fatalf("%s: unknown option %s", c.name, option)
		}
		c.javac = append(c.javac, "--"+name, value)
	}
}

// writeTree saves files in a new folder.
func writeTree(t testing.TB, files map[string]string) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// A finding is an error, with any message.
type finding struct {
	file    string
	line    int
	key     string
	message string
}

// compare checks findings against a case's comments, taking the keys with the given mark as well as the plain ones.
func (c *testCase) compare(t *testing.T, mark string, found []finding) (expected int) {
	t.Helper()
	for file, text := range c.files {
		for i, line := range strings.Split(text, "\n") {
			_, keys, _ := strings.Cut(line, "// ERROR ")
			for key := range strings.FieldsSeq(keys) {
				if key = strings.TrimPrefix(key, mark); key[0] == '+' || key[0] == '-' {
					continue
				}
				expected++
				if at := slices.IndexFunc(found, func(f finding) bool { return f.file == file && f.line == i+1 && f.key == key }); at >= 0 {
					found = slices.Delete(found, at, at+1)
				} else {
					t.Errorf("%s: %s:%d: missing %s\n\t%s", c.name, file, i+1, key, strings.TrimSpace(line))
				}
			}
		}
	}
	for _, f := range found {
		lines := strings.Split(c.files[f.file], "\n")
		t.Errorf("%s: %s:%d: unexpected %s %s\n\t%s", c.name, f.file, f.line, f.key, f.message, strings.TrimSpace(lines[min(max(f.line, 1), len(lines))-1]))
	}
	return expected
}

func relative(root, path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, root+string(filepath.Separator)))
}

// runJava runs a program of testdata on lines of input, and returns its rows.
func runJava(t *testing.T, program string, input []string, flags ...string) [][]string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs javac")
	}
	flags = append(flags, "-Xss16m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", filepath.Join("testdata", program))
	java := exec.CommandContext(t.Context(), filepath.Join(testenv.JDK(t, "25"), "bin", "java"), flags...)
	java.Stdin, java.Stderr = strings.NewReader(strings.Join(input, "\n")), t.Output()
	output, err := java.Output()
	if err != nil {
		t.Fatalf("%s: %v", program, err)
	}
	var rows [][]string
	for line := range strings.Lines(string(output)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	return rows
}

// saveCases writes each case to a folder, and returns those with the input lines for javac.
func saveCases(t *testing.T, cases []*testCase) (roots, input []string) {
	for _, c := range cases {
		root := writeTree(t, c.files)
		roots, input = append(roots, root), append(input, strings.Join(append([]string{root}, c.javac...), "\t"))
	}
	return roots, input
}

func TestJavacConfirmsTheCases(t *testing.T) {
	t.Parallel()
	testenv.JDK(t, "25")
	cases := readCases(t, "check")
	roots, input := saveCases(t, cases)
	rows := runJava(t, "Javac.java", input)
	for i, c := range cases {
		var found []finding
		for _, row := range rows {
			if strings.HasPrefix(row[0], roots[i]+string(filepath.Separator)) {
				line, _ := strconv.Atoi(row[1])
				found = append(found, finding{file: relative(roots[i], row[0]), line: line, key: row[2], message: "from javac"})
			}
		}
		c.compare(t, "-", found)
	}
}
