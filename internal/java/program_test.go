package java_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/testenv"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var builtIn = sema.Options{JDK: "none"}

var shapes = map[string]string{
	"geo/package-info.java": "/** Plane figures. */\npackage geo;\n",
	"geo/Shape.java": `package geo;

import java.util.List;

/**
 * A figure, such as a {@link Circle} or a {@linkplain geo.Circle.Ring#Ring(double) ring}.
 * @see #scale(double, int...)
 * @see NoSuchClass
 */
public interface Shape extends Comparable<Shape> {
    double UNIT = 1;
    double area();
    /// Like [List#add(Object)], but not [text](url).
    /// @param factor how much
    /// @param <S> what
    default <S extends Shape> S scale(double factor, int... steps) throws java.io.IOException { return null; }
    static Shape of(double r) { return new Circle(r); }
    static Shape of(String r) { return of(Double.parseDouble(r)); }
}
`,
	"geo/Circle.java": `package geo;

public class Circle implements Shape {
    protected final double radius;
    public Circle(double radius) { this.radius = radius; }
    public double area() { return Math.PI * radius * radius; }
    public int compareTo(Shape other) { return Double.compare(area(), other.area()); }
    public static class Ring extends Circle {
        Ring(double radius) { super(radius); }
        @Override public double area() { return 0; }
    }
}
record Size(int width) {}
`,
	"app/Main.java": `package app;

import static geo.Shape.of;

class Main {
    int total;
    void run(Object o) {
        rows:
        for (int i = 0; i < 3; i++) {
            if (!(o instanceof String text)) continue rows;
            var shape = of(text);
            total += shape.\u0061rea();
        }
        Runnable later = () -> { int[] none = {}; total = none.length; };
    }
}
`,
}

func place(file *source.File, at source.Pos) string {
	return fmt.Sprintf("%s:%d", filepath.Base(file.Path), file.Line(at))
}

func analyze(t *testing.T, workspace *ambit.Workspace, path string) *sema.Analysis {
	t.Helper()
	analysis, err := workspace.Analyze(t.Context(), path, sema.WantOccurrences|sema.WantScopes)
	if err != nil {
		t.Fatal(explain(err))
	}
	return analysis
}

func resolve(t *testing.T, workspace *ambit.Workspace, query string) ambit.Target {
	t.Helper()
	target, err := workspace.Resolve(t.Context(), query)
	if err != nil {
		t.Fatal(explain(err))
	}
	return target
}

func ids[S sema.Symbol](symbols []S) string {
	var list []string
	for _, s := range symbols {
		list = append(list, s.ID())
	}
	return strings.Join(list, " ")
}

func TestFind(t *testing.T) {
	workspace := open(t, builtIn, writeTree(t, shapes))
	for query, want := range map[string]string{
		"geo":                             "geo",
		"Circle":                          "geo.Circle",
		"Ring":                            "geo.Circle$Ring",
		"geo.Circle.Ring":                 "geo.Circle$Ring",
		"geo.Circle$Ring#<init>(double)":  "geo.Circle$Ring#<init>(double)",
		"Circle(double)":                  "geo.Circle#<init>(double)",
		"Circle.Circle":                   "geo.Circle#<init>(double)",
		"radius":                          "geo.Circle#radius",
		"Size.width":                      "geo.Size#width",
		"Size.width()":                    "geo.Size#width()",
		"Shape.of":                        "geo.Shape#of(double) geo.Shape#of(java.lang.String)",
		"of(String)":                      "geo.Shape#of(java.lang.String)",
		"Shape#scale(double, int...)":     "geo.Shape#scale(double,int[])",
		"Ring.compareTo":                  "geo.Circle#compareTo(geo.Shape)",
		"Map.get":                         "java.util.Map#get(java.lang.Object)",
		"Map.Entry.getKey":                "java.util.Map$Entry#getKey()",
		"java.util.Map$Entry":             "java.util.Map$Entry",
		"java.util.List#add(int,E)":       "java.util.List#add(int,java.lang.Object)",
		"util.List.addAll(Collection<E>)": "java.util.List#addAll(java.util.Collection)",
		"List":                            "java.util.List java.awt.List",
		"java.util.concurrent":            "java.util.concurrent",
		"ircle":                           "",
		"Circle.nothing":                  "",
		"#(":                              "",
	} {
		if found, err := workspace.Find(t.Context(), query); err != nil || ids(found) != want {
			t.Errorf("%s: got %q, %v; want %q", query, ids(found), err, want)
		}
	}
	if got := resolve(t, open(t, builtIn, t.TempDir()), "Math.PI").Signature(); got != "public static final double PI = 3.141592653589793" {
		t.Errorf("in an empty folder: %s", got)
	}
}

func TestSymbols(t *testing.T) {
	workspace := open(t, builtIn, writeTree(t, shapes))
	for query, want := range map[string]string{
		"Shape":             "public interface Shape extends Comparable<Shape> | java.lang.Comparable",
		"Ring":              "public static class Ring extends Circle | geo.Circle",
		"Size":              "record Size(int width) | java.lang.Record",
		"scale":             "default <S extends Shape> S scale(double factor, int... steps) throws IOException | ",
		"Ring.area":         "public double area() | geo.Circle#area() geo.Shape#area()",
		"Circle.compareTo":  "public int compareTo(Shape other) | java.lang.Comparable#compareTo(java.lang.Object)",
		"java.util.HashMap": "public class HashMap<K, V> extends AbstractMap<K, V> implements Map<K, V>, Cloneable, Serializable | java.util.AbstractMap java.util.Map java.lang.Cloneable java.io.Serializable",
	} {
		if s := resolve(t, workspace, query); s.Signature()+" | "+ids(s.Supers()) != want {
			t.Errorf("%s: got %s | %s", query, s.Signature(), ids(s.Supers()))
		}
	}
	geo := resolve(t, workspace, "geo")
	if got := geo.Doc() + " " + place(geo.Declaration().File, geo.Declaration().Start) + " " + ids(geo.Members()); got != "Plane figures. package-info.java:2 geo.Circle geo.Shape geo.Size" {
		t.Errorf("the package: %s", got)
	}
}

func TestNamesThatJavacDoesNotList(t *testing.T) {
	root := writeTree(t, shapes)
	workspace := open(t, builtIn, root)
	for _, c := range []struct {
		file string
		keep func(sema.Occurrence) bool
		want string
	}{
		{"geo/Shape.java", func(o sema.Occurrence) bool { return o.Usage&sema.InDoc != 0 },
			"geo.Circle geo geo.Circle geo.Circle$Ring geo.Circle$Ring#<init>(double) geo.Shape#scale(double,int[]) " +
				"java.util.List java.util.List#add(java.lang.Object) java.lang.Object @16:46 @16:14"},
		{"app/Main.java", func(o sema.Occurrence) bool { return o.Usage&sema.InImport != 0 },
			"geo geo.Shape geo.Shape#of(double) geo.Shape#of(java.lang.String)"},
		{"app/Main.java", func(o sema.Occurrence) bool { return o.Symbol.Kind() == sema.Label }, "@8:9 @8:9"},
		{"app/Main.java", func(o sema.Occurrence) bool { return o.Usage&sema.Written != 0 }, "@9:18 app.Main#total app.Main#total"},
		{"app/Main.java", func(o sema.Occurrence) bool { return o.Usage&sema.Called != 0 }, "geo.Shape#of(java.lang.String) geo.Shape#area()"},
		{"app/Main.java", func(o sema.Occurrence) bool { return o.Symbol.Name() == "length" }, "[]#length"},
	} {
		analysis := analyze(t, workspace, filepath.Join(root, c.file))
		var kept []sema.Symbol
		for _, o := range analysis.Occurrences {
			if c.keep(o) {
				kept = append(kept, o.Symbol)
			}
		}
		if ids(kept) != c.want || len(analysis.Unknown)+len(analysis.Diagnostics) > 0 {
			t.Errorf("%s: got %s\nwant %s\n%v %v", c.file, ids(kept), c.want, analysis.Unknown, analysis.Diagnostics)
		}
	}
}

func outlineOf(scope *sema.Scope) string {
	parts := []string{scope.Kind}
	for _, s := range scope.Symbols {
		parts = append(parts, s.Name())
	}
	for _, child := range scope.Children {
		parts = append(parts, outlineOf(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestScopes(t *testing.T) {
	root := writeTree(t, shapes)
	workspace := open(t, builtIn, root)
	want := "(package Main (class Main total run (method o (block later (for i (block shape (pattern text))) (lambda (block none))))))"
	if got := outlineOf(analyze(t, workspace, filepath.Join(root, "app/Main.java")).Scope); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	circle := analyze(t, workspace, filepath.Join(root, "geo/Circle.java")).Scope.Children[0]
	if ring := circle.Children[3]; ring.Supers[0] != circle || circle.Supers[1].Supers[0].Name != "Comparable" {
		t.Errorf("Ring inherits %v, and Circle %v", ring.Supers, circle.Supers)
	}
}

func TestWith(t *testing.T) {
	root := writeTree(t, shapes)
	main, circle, added := filepath.Join(root, "app", "Main.java"), filepath.Join(root, "geo", "Circle.java"), filepath.Join(root, "app", "String.java")
	first := open(t, builtIn, root)
	with := func(w *ambit.Workspace, path string, text *source.File) *ambit.Workspace {
		next, err := w.With(t.Context(), map[string]*source.File{path: text})
		if err != nil {
			t.Fatal(err)
		}
		return next
	}
	valid := func(w *ambit.Workspace) bool { return len(analyze(t, w, main).Diagnostics) == 0 }
	before := analyze(t, first, circle).File
	hiding := with(first, added, source.New(added, "package app; class String {}"))
	moved := with(hiding, added, source.New(added, "package other; class String {}"))
	dropped := with(hiding, added, nil)
	if got := []bool{valid(first), valid(hiding), valid(moved), valid(dropped)}; !slices.Equal(got, []bool{true, false, true, true}) {
		t.Errorf("valid: %v", got)
	}
	if !slices.Contains(hiding.Files(), added) || !slices.Equal(dropped.Files(), first.Files()) {
		t.Errorf("files: %v, then %v", hiding.Files(), dropped.Files())
	}
	if analyze(t, dropped, circle).File != before {
		t.Error("an unchanged file was read again")
	}
}

func TestCorruptJar(t *testing.T) {
	root := writeTree(t, map[string]string{"A.java": "import lib.B; class A { B b; }", "lib.jar": "<html>"})
	jar := filepath.Join(root, "lib.jar")
	workspace := open(t, sema.Options{JDK: "none", ClassPath: []string{jar}}, root)
	analysis := analyze(t, workspace, filepath.Join(root, "A.java"))
	problems := workspace.Missing(t.Context()).Problems
	if len(analysis.Diagnostics) > 0 || len(analysis.Unknown) == 0 || len(problems) != 1 || problems[0].Path != jar || !problems[0].Broken {
		t.Errorf("got %v, %v and %v", analysis.Diagnostics, analysis.Unknown, problems)
	}
}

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
