package java_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func TestAQueryReadsOnlyWhatItNeeds(t *testing.T) {
	root := writeTree(t, map[string]string{"a/A.java": "package a; class A { b.B b; }", "b/B.java": "package b; public class B {}", "b/C.java": "package b; class C {}"})
	workspace := open(t, builtIn, filepath.Join(root, "a", "A.java"))
	resolve(t, workspace, filepath.Join(root, "a", "A.java")+":1:24")
	// Had the query read the file, the snapshot would still have its text.
	unneeded := filepath.Join(root, "b", "C.java")
	if err := os.Remove(unneeded); err != nil {
		t.Fatal(err)
	}
	if _, err := workspace.Source(unneeded); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestAFileOfTheJDKSeesTheSourcesBesideIt(t *testing.T) {
	root := writeTree(t, map[string]string{
		"java.sql/module-info.java":     "module java.sql { requires java.logging; }",
		"java.sql/a/A.java":             "package a; class A { logging.Log log; }",
		"java.logging/module-info.java": "module java.logging { exports logging; }",
		"java.logging/logging/Log.java": "package logging; public class Log {}",
	})
	path := filepath.Join(root, "java.sql", "a", "A.java")
	if at := resolve(t, open(t, builtIn, path), path+":1:30").Declaration(); at.File == nil || place(at.File, at.Start) != "Log.java:1" {
		t.Errorf("got %v", at)
	}
}

func TestSymbolsOutliveTheirCompilation(t *testing.T) {
	const modules = 20
	files := map[string]string{"lib/module-info.java": "module lib { exports p; }", "lib/p/A.java": "package p; public class A { public static int x; }"}
	for i := range modules {
		files[fmt.Sprintf("m%d/module-info.java", i)] = fmt.Sprintf("module m%d { requires lib; }", i)
		files[fmt.Sprintf("m%d/q/B.java", i)] = "package q; class B { int y = p.A.x; }"
	}
	workspace := open(t, builtIn, writeTree(t, files))
	target := resolve(t, workspace, "A.x")
	for range 2 {
		if references, err := workspace.References(t.Context(), target, ambit.Exact); err != nil || len(references.Found) != modules+1 {
			t.Errorf("got %d places (%v)", len(references.Found), err)
		}
		runtime.GC()
	}
}

func TestSkimmingFindsTheClassesThatParsingDoes(t *testing.T) {
	eachCorpus(t, func(t *testing.T, options sema.Options, root string) {
		for _, path := range open(t, options, root).Files() {
			file, err := source.Read(path, nil)
			if err != nil {
				t.Fatal(err)
			}
			var want []string
			for _, class := range syntax.Parse(file, 25).Classes {
				want = append(want, class.Name.Name.String())
			}
			if got, ok := syntax.Skim(file.Text); !slices.Equal(got, want) || !ok && filepath.Base(path) != "module-info.java" {
				t.Errorf("%s: got %v, %v; want %v", path, got, ok, want)
			}
		}
	})
}

// eachCorpus runs a test on a small program and, given a JDK, on a real one.
func eachCorpus(t *testing.T, test func(t *testing.T, options sema.Options, root string)) {
	t.Run("shapes", func(t *testing.T) { test(t, builtIn, writeTree(t, shapes)) })
	t.Run("java.net.http", func(t *testing.T) {
		test(t, sema.Options{JDK: testenv.JDK(t, "25")}, jdkSources(t, "java.net.http"))
	})
}

func TestResultsDoNotDependOnWorkers(t *testing.T) {
	same := func(t *testing.T, options sema.Options, root string) {
		var first []any
		for _, workers := range []int{1, 2, 32} {
			options.Workers = workers
			rows, errs := crossReference(t, open(t, options, root))
			if got := []any{rows, errs}; first == nil {
				first = got
			} else if !reflect.DeepEqual(got, first) {
				t.Errorf("%d workers give another result than one", workers)
			}
		}
	}
	eachCorpus(t, same)
	t.Run("cycles", func(t *testing.T) {
		files := map[string]string{}
		for i := range 40 {
			files[fmt.Sprintf("C%d.java", i)] = fmt.Sprintf(
				"class C%d extends C%d { static final int K = C%d.K + 1; byte b = K; }\nclass Twice%d { Twice%[4]d same; }", i, (i+1)%40, (i+7)%40, i/2)
		}
		same(t, builtIn, writeTree(t, files))
	})
}

func TestLazyQueriesEqualAFullCrossReference(t *testing.T) {
	eachCorpus(t, func(t *testing.T, options sema.Options, root string) {
		var all []ambit.Reference
		places := map[sema.Key][]string{}
		at := func(r ambit.Reference) string { return fmt.Sprint(r.File.Path, r.Span, r.Role, r.Usage) }
		for analysis, err := range open(t, options, root).Analyses(t.Context(), sema.WantOccurrences) {
			if err != nil {
				t.Fatal(explain(err))
			}
			for _, o := range analysis.Occurrences {
				r, key := ambit.Reference{File: analysis.File, Occurrence: o}, sema.KeyOf(o.Symbol)
				if places[key] = append(places[key], at(r)); o.Usage&sema.Secondary == 0 {
					all = append(all, r)
				}
			}
		}
		// Each query starts cold, so a big corpus is sampled.
		step := 1
		if len(all) > 1000 {
			step = len(all) / 40
		}
		for i := 0; i < len(all); i += step {
			workspace, want := open(t, options, root), sema.KeyOf(all[i].Symbol)
			target, err := workspace.TargetAt(t.Context(), all[i].File.Path, all[i].Start)
			if err != nil || sema.KeyOf(target.Symbol) != want {
				t.Fatalf("%s: def does not give %v (%v)", at(all[i]), want, err)
			}
			references, err := workspace.References(t.Context(), target, ambit.Exact)
			var got []string
			for _, r := range references.Found {
				got = append(got, at(r))
			}
			if err != nil || !slices.Equal(got, places[want]) {
				t.Errorf("%v: refs gives %d places and xref %d (%v)", want, len(got), len(places[want]), err)
			}
		}
	})
}

// The cases have every construct, and many mistakes.
func TestPartsOfAFileBindAsTheWholeDoes(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(readCases(t, "bind"), readCases(t, "check")) {
		if !c.needsJDK {
			t.Run(c.name, func(t *testing.T) { compareParts(t, c.options, writeTree(t, c.files)) })
		}
	}
}

func compareParts(t *testing.T, options sema.Options, root string) {
	lazy := open(t, options, root)
	describe := func(o *sema.Occurrence) string {
		if o == nil {
			return "nothing"
		}
		return fmt.Sprint(o.Span, o.Role, o.Usage, sema.KeyOf(o.Symbol), o.Symbol.ErasedType())
	}
	for whole, err := range open(t, options, root).Analyses(t.Context(), sema.WantOccurrences) {
		if err != nil {
			t.Fatal(explain(err))
		}
		program, _ := lazy.Program(whole.File.Path)
		searcher, searched := program.(sema.Searcher), map[sema.Symbol]*sema.Analysis{}
		for _, o := range whole.Occurrences {
			where := place(whole.File, o.Start) + " " + whole.File.Slice(o.Span)
			part, err := searcher.AnalyzeAt(t.Context(), whole.File.Path, o.Start)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := describe(part.At(o.Start)), describe(whole.At(o.Start)); got != want {
				t.Errorf("%s: def gives %s, and xref %s", where, got, want)
			}
			if searched[o.Symbol] == nil {
				if searched[o.Symbol], err = searcher.AnalyzeMentions(t.Context(), whole.File.Path, o.Symbol); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.ContainsFunc(searched[o.Symbol].Occurrences, func(m sema.Occurrence) bool { return m.Span == o.Span && describe(&m) == describe(&o) }) {
				t.Errorf("%s: refs misses %s", where, describe(&o))
			}
		}
	}
}
