package trace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// open saves the files of an archive, and opens them.
func open(t *testing.T, archive *txtar.Archive) *ambit.Workspace {
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return must(ambit.Open(t.Context(), []string{dir}, ambit.Options{Options: sema.Options{JDK: "none"}}))
}

// Each archive in testdata has lines that the trace of its first file must have, in order, and then the files.
func TestTraces(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive := must(txtar.ParseFile(path))
			w := open(t, archive)
			first := slices.IndexFunc(w.Files(), func(file string) bool { return strings.HasSuffix(filepath.ToSlash(file), "/"+archive.Files[0].Name) })
			trace := string(view.Printer{}.Trace(nil, must(w.Analyze(t.Context(), w.Files()[first], sema.WantTrace))))
			rest := strings.Join(strings.Fields(trace), " ")
			for want := range strings.Lines(string(archive.Comment)) {
				var found bool
				if _, rest, found = strings.Cut(rest, strings.TrimSpace(want)); !found {
					t.Fatalf("missing or out of order: %sin\n%s", want, trace)
				}
			}
		})
	}
}

// TestAnyTrace holds every test case of the front end, and the folder that $AMBIT_TRACE names, to what is always true.
func TestAnyTrace(t *testing.T) {
	check := func(t *testing.T, w *ambit.Workspace) {
		for _, path := range w.Files() {
			traced := must(w.Analyze(t.Context(), path, sema.WantTrace))
			if diff := cmp.Diff(results(must(w.Analyze(t.Context(), path, sema.WantOccurrences))), results(traced)); diff != "" {
				t.Errorf("tracing changes the results for %s:\n%s", path, diff)
			}
			checkEvents(t, traced)
		}
	}
	if dir := os.Getenv("AMBIT_TRACE"); dir != "" {
		check(t, must(ambit.Open(t.Context(), []string{dir}, ambit.Options{})))
	}
	for _, path := range append(must(filepath.Glob("testdata/*.txtar")), must(filepath.Glob("../../testdata/*/*.txtar"))...) {
		t.Run(filepath.Base(path), func(t *testing.T) { check(t, open(t, must(txtar.ParseFile(path)))) })
	}
}

func results(a *sema.Analysis) (lines []string) {
	for _, d := range a.Diagnostics {
		lines = append(lines, fmt.Sprint(d.Span, d.Message))
	}
	for _, o := range a.Occurrences {
		lines = append(lines, fmt.Sprint(o.Span, o.Symbol.ID()))
	}
	return lines
}

var stages = []string{"entered", "header", "members", "attributed"}

func checkEvents(t *testing.T, a *sema.Analysis) {
	var open []*sema.Scope
	reached := map[sema.Symbol]int{}
	for _, e := range a.Trace {
		fail := func(problem string) {
			t.Errorf("%s:%v: %s %s: %s", a.File.Path, a.File.Position(e.At.Start), e.Kind, e.Name, problem)
		}
		if e.Scope != nil && e.Kind != sema.OpenScope && e.Scope != open[len(open)-1] {
			fail("not in the innermost open scope")
		}
		switch e.Kind {
		case sema.OpenScope:
			open = append(open, e.Scope)
		case sema.CloseScope:
			open = open[:len(open)-1]
		case sema.Complete:
			if reached[e.Symbol]++; slices.Index(stages, e.Stage) != reached[e.Symbol]-1 || e.Cause == "" {
				fail(e.Stage + " is out of order or has no cause")
			}
		case sema.Lookup:
			if s := e.Symbol; s != nil && len(e.Walked) > 0 && !mayHold(e.Walked[len(e.Walked)-1], s) {
				fail("the walk does not end where the symbol is, but in " + e.Walked[len(e.Walked)-1].Kind)
			}
		case sema.Overload:
			for _, c := range e.Candidates {
				if strings.HasPrefix(c.Verdict, "chosen") != (c.Symbol == e.Symbol) && len(a.Diagnostics) == 0 {
					fail(c.Symbol.Signature() + ": " + c.Verdict)
				}
			}
		}
	}
	if len(open) > 0 {
		t.Errorf("%s: %d scopes stay open", a.File.Path, len(open))
	}
}

func mayHold(scope *sema.Scope, s sema.Symbol) bool {
	return slices.Contains(scope.Symbols, s) || scope.Owner == s.Owner() || strings.HasSuffix(scope.Kind, "imports")
}
