package java_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/internal/report/scip"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var (
	brief = java.Language{Brief: true}
	// briefOnAll works ahead.
	briefOnAll = java.Language{Brief: true, Whole: func(int) {}}
)

func openFor(t *testing.T, run java.Language, options sema.Options, root string) *ambit.Workspace {
	t.Helper()
	languages := []sema.Language{run}
	workspace, err := ambit.Open(t.Context(), []string{root}, ambit.Options{Options: options, Languages: languages})
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

// verdicts lists all that check can show of a workspace.
func verdicts(t *testing.T, workspace *ambit.Workspace) []string { return verdictsFor(t, workspace, 0) }

func verdictsFor(t *testing.T, workspace *ambit.Workspace, want sema.Want) (lines []string) {
	place := func(at source.Location) string {
		if at.File == nil {
			return ""
		}
		return fmt.Sprint(at.File.Path, at.Span, len(at.File.Text))
	}
	for analysis, err := range workspace.Analyses(t.Context(), want) {
		if err != nil {
			t.Fatal(explain(err))
		}
		lines = append(lines, fmt.Sprint(analysis.File.Path, analysis.Unknown, analysis.Assumed))
		for _, d := range analysis.Diagnostics {
			lines = append(lines, fmt.Sprint(place(d.Location), d.Severity, d.Code, d.Message, d.Fixes))
			for _, note := range d.Notes {
				lines = append(lines, place(note.Location)+note.Message)
			}
		}
	}
	return lines
}

func TestDroppingTextsAndWorkingAheadChangeNoVerdict(t *testing.T) {
	for _, folder := range []string{"check", "certainty", "messages", "warnings"} {
		for _, c := range readCases(t, folder) {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				root := writeTree(t, c.files)
				c.options.Arguments = append(c.options.Arguments, "-Xlint:all,unused")
				want := verdicts(t, open(t, c.options, root))
				for _, run := range []java.Language{brief, briefOnAll} {
					if got := verdicts(t, openFor(t, run, c.options, root)); !slices.Equal(got, want) {
						t.Errorf("working ahead %t: got\n%s\nwant\n%s", run.Whole != nil, strings.Join(got, "\n"), strings.Join(want, "\n"))
					}
				}
			})
		}
	}
}

// A collectingBuffer has the texts that are not in use dropped after each document.
type collectingBuffer struct{ bytes.Buffer }

func (b *collectingBuffer) Write(data []byte) (int, error) {
	runtime.GC()
	return b.Buffer.Write(data)
}

func TestDroppingTextsChangesNoIndex(t *testing.T) {
	root := writeTree(t, map[string]string{
		"A.java": "/** Wide: é. */ record A(int n) implements B { A { n++; } public String f() { var s = \"é\"; return s + n(); } }",
		"B.java": "interface B { /** See {@link A#n}. */ String f(); B ONE = new A(1); int N = new A(2).n(); }",
	})
	index := func(workspace *ambit.Workspace) (data []byte, failures []error) {
		var out collectingBuffer
		if _, err := scip.Write(t.Context(), &out, workspace, scip.Options{Root: root, Report: func(err error) { failures = append(failures, err) }}); err != nil {
			t.Fatal(err)
		}
		return out.Bytes(), failures
	}
	bare := openFor(t, briefOnAll, builtIn, root)
	want, _ := index(open(t, builtIn, root))
	if got, failures := index(bare); !bytes.Equal(got, want) || len(failures) > 0 {
		t.Errorf("got %q and %v, want %q", got, failures, want)
	}
	if err := os.WriteFile(filepath.Join(root, "B.java"), []byte("interface B {}"), 0o600); err != nil {
		t.Fatal(err)
	}
	runtime.GC()
	if _, failures := index(bare); len(failures) != 1 || !strings.Contains(failures[0].Error(), "B.java: the file changed") {
		t.Errorf("after a change, the failures are %v", failures)
	}
}

func TestFileThatChangesDuringACheck(t *testing.T) {
	const before = "class B { static int f() { return \"a long enough text\".length(); } }"
	for name, change := range map[string]func(path string) error{
		"removed":   os.Remove,
		"shortened": func(path string) error { return os.WriteFile(path, []byte("class B {\xff"), 0o600) },
		"same size": func(path string) error { return os.WriteFile(path, []byte(strings.ToUpper(before)), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			root := writeTree(t, map[string]string{"A.java": "class A { int n = B.f(); }", "B.java": before})
			workspace, b := openFor(t, briefOnAll, builtIn, root), filepath.Join(root, "B.java")
			if _, err := workspace.Analyze(t.Context(), filepath.Join(root, "A.java"), 0); err != nil {
				t.Fatal(err)
			}
			if err := change(b); err != nil {
				t.Fatal(err)
			}
			if _, err := workspace.Analyze(t.Context(), b, 0); err == nil || !strings.Contains(err.Error(), "changed while") {
				t.Errorf("got %v, want an error that names the cause", err)
			}
		})
	}
}

func TestBriefSearchFindsEveryUse(t *testing.T) {
	root := writeTree(t, map[string]string{
		"p/Box.java":  "package p; public class Box { public Box get() { return this; } public int get(int n) { return n; } public int get(char c) { return c; } }",
		"p/Idle.java": "package p; class Idle { }",
		"p/Uses.java": `package p;
			import java.util.function.*;
			class Uses {
				static <T> T make(Supplier<T> s) { return s.get(); }
				void inferred(Box box) { var same = box; int unused = 1; same.get(); }
				void constant(Box box, boolean b) { final int n = 1; box.get(b ? 'a' : n); }
				void lambda(Box box) { make(() -> { Box other = box; return other; }).get(); }
				void choice(Box box, int n) { (switch (n) { default -> { yield box; } }).get(); }
				void pattern(Object o) { if (!(o instanceof Box box)) { while (true) { } } box.get(); }
				void local() { class Sub extends Box { } for (Sub s : new Sub[0]) { s.hashCode(); s.g\u0065t(); } }
			}`,
	})
	for query, want := range map[string]int{"Box.get()": 5, "Box.get(char)": 1, "Box.get(int)": 0} {
		languages := []sema.Language{java.Language{Brief: true, Sought: query}}
		workspace, err := ambit.Open(t.Context(), []string{root}, ambit.Options{Options: builtIn, Languages: languages})
		if err != nil {
			t.Fatal(err)
		}
		target, err := workspace.Resolve(t.Context(), query)
		if err != nil {
			t.Fatal(err)
		}
		found, err := workspace.References(t.Context(), target, ambit.Exact)
		if uses := len(found.Found) - 1; err != nil || uses != want || len(found.Unknown) > 0 {
			t.Errorf("%s: got %d uses, %d unknown, %v; want %d", query, uses, len(found.Unknown), err, want)
		}
	}
}

// The later phases leave no walk out if types are wanted, and a lookup leaves none out if it is traced.
func TestLeavingWalksOutChangesNoVerdict(t *testing.T) {
	for _, folder := range []string{"check", "certainty", "warnings"} {
		for _, c := range readCases(t, folder) {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				workspace := open(t, c.options, writeTree(t, c.files))
				if got, want := verdictsFor(t, workspace, 0), verdictsFor(t, workspace, sema.WantTypes|sema.WantTrace); !slices.Equal(got, want) {
					t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			})
		}
	}
}
