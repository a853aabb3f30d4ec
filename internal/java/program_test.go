package java_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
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
