package java_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func openToCheck(t *testing.T, options sema.Options, root string) *ambit.Workspace {
	t.Helper()
	languages := []sema.Language{java.Language{Brief: true}}
	workspace, err := ambit.Open(t.Context(), []string{root}, ambit.Options{Options: options, Languages: languages})
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

// verdicts lists all that check can show of a workspace.
func verdicts(t *testing.T, workspace *ambit.Workspace) (lines []string) {
	place := func(at source.Location) string {
		if at.File == nil {
			return ""
		}
		return fmt.Sprint(at.File.Path, at.Span, len(at.File.Text))
	}
	for analysis, err := range workspace.Analyses(t.Context(), 0) {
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

func TestDroppingTextsChangesNoVerdict(t *testing.T) {
	for _, folder := range []string{"check", "certainty", "messages", "warnings"} {
		for _, c := range readCases(t, folder) {
			t.Run(c.name, func(t *testing.T) {
				t.Parallel()
				root := writeTree(t, c.files)
				c.options.Arguments = append(c.options.Arguments, "-Xlint:all,unused")
				got, want := verdicts(t, openToCheck(t, c.options, root)), verdicts(t, open(t, c.options, root))
				if !slices.Equal(got, want) {
					t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
				}
			})
		}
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
			workspace, b := openToCheck(t, builtIn, root), filepath.Join(root, "B.java")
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
