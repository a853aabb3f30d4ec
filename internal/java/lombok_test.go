package java_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/present"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/sema"
)

func readArchive(t *testing.T, path string) map[string]string {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	return files
}

// memberLines describes a class and all its members, a line each.
func memberLines(c *types.Class) []string {
	const compared = types.Access | types.Static | types.Final | types.Abstract | types.Varargs
	bounds := func(params []*types.TypeVar) (all []string) {
		for _, p := range params {
			all = append(all, fmt.Sprint(p, " extends ", p.Bound()))
		}
		return all
	}
	lines := []string{fmt.Sprint(c.BinaryName, bounds(c.TypeParams), c.Header().Super, c.Flags&compared)}
	for _, f := range c.Members().Fields {
		if !f.Is(types.Private) {
			lines = append(lines, fmt.Sprintln(c.BinaryName, f.Type, f.Name, f.Flags&compared))
		}
	}
	for _, m := range c.Members().Methods {
		// Lombok's own helpers have a dollar sign in front.
		if !m.Is(types.Private) && !strings.HasPrefix(m.Name.String(), "$") {
			lines = append(lines, fmt.Sprintln(c.BinaryName, bounds(m.TypeParams), m.Result, m.Name, m.Params, m.Throws, m.Flags&compared))
		}
	}
	for _, inner := range c.MemberClasses() {
		if !inner.Is(types.Private) {
			lines = append(lines, memberLines(inner)...)
		}
	}
	slices.Sort(lines)
	return lines
}

func TestLombokGeneratesTheSameMembers(t *testing.T) {
	t.Parallel()
	const jar = "/usr/share/java/lombok.jar"
	jdk := testenv.JDK(t, "17")
	if _, err := os.Stat(jar); err != nil {
		testenv.Missing(t, jar)
	}
	root, classes := writeTree(t, readArchive(t, "testdata/lombok/program.txtar")), t.TempDir()
	sources := open(t, sema.Options{JDK: jdk, ClassPath: []string{jar}}, root)
	arguments := slices.Concat([]string{"-cp", jar, "-d", classes}, sources.Files())
	if output, err := exec.CommandContext(t.Context(), filepath.Join(jdk, "bin", "javac"), arguments...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if _, errs := crossReference(t, sources); len(errs) > 0 {
		t.Error(strings.Join(errs, "\n"))
	}
	compiled := open(t, sema.Options{JDK: jdk, ClassPath: []string{classes}}, writeTree(t, map[string]string{"A.java": "class A {}"}))
	anchor, err := compiled.Outline(t.Context(), compiled.Files()[0])
	if err != nil {
		t.Fatal(err)
	}
	universe := present.Unwrap(anchor[0]).(*types.Class).Universe()
	for _, path := range sources.Files() {
		outline, err := sources.Outline(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		for _, symbol := range outline {
			if diff := cmp.Diff(memberLines(universe.TopLevel(symbol.ID())), memberLines(present.Unwrap(symbol).(*types.Class))); diff != "" {
				t.Errorf("%s (-Lombok +ambit):\n%s", symbol.ID(), diff)
			}
		}
	}
}

func TestLombokNeedsNoJar(t *testing.T) {
	t.Parallel()
	root := writeTree(t, readArchive(t, "testdata/lombok/program.txtar"))
	declaredAt := map[string]string{}
	for analysis, err := range open(t, sema.Options{JDK: "none"}, root).Analyses(t.Context(), sema.WantOccurrences|sema.WantScopes) {
		if err != nil {
			t.Fatal(explain(err))
		}
		file := analysis.File
		for _, d := range analysis.Diagnostics {
			t.Errorf("%s:%d: %s", file.Path, file.Line(d.Start), d.Message)
		}
		for _, name := range analysis.Unknown {
			t.Errorf("%s:%d: %s is unknown", file.Path, file.Line(name.Start), file.Slice(name))
		}
		for _, o := range analysis.Occurrences {
			if at := o.Symbol.Declaration(); at.File != nil {
				declaredAt[o.Symbol.ID()] = at.File.Slice(at.Span)
			}
		}
	}
	for id, want := range map[string]string{
		"zoo.Plain#isOpen()":                         "open",
		"zoo.Cage$CageBuilder#key(java.lang.String)": "keys",
		"zoo.Cage$CageBuilder":                       "Builder",
		"zoo.Door$Maker#withWidth(int)":              "width",
		"zoo.Point#<init>(int,int,java.lang.String)": "Value",
		"zoo.Code#log":                               "Log",
		"zoo.Tools#shout(java.lang.String,int)":      "shout",
	} {
		if got := declaredAt[id]; got != want {
			t.Errorf("%s is declared at %q, want %q", id, got, want)
		}
	}
}

func TestLombokHidesNoError(t *testing.T) {
	t.Parallel()
	c := &testCase{name: "lombok", files: map[string]string{"A.java": `import lombok.*;
@Data class A {
    final int id;
    String name;
    A use(A a) {
        a.setId(1); // ERROR cant.resolve.location.args
        a.setName(1); // ERROR prob.found.req
        val n = 1;
        n = 2; // ERROR cant.assign.val.to.var
        return new A(); // ERROR cant.apply.symbol
    }
    @SneakyThrows(java.io.IOException.class) void sleep() throws Error {
        Thread.sleep(1); // ERROR unreported.exception.need.to.catch.or.throw
    }
    int helped() {
        one(); // ERROR cant.resolve.location.args
        @lombok.experimental.Helper class Helpers { int one() { return 1; } }
        return one();
    }
}
@Value class B { int n; }
class C extends B { // ERROR cant.inherit.from.final
    C() { super(1); }
}
`}}
	c.compare(t, "+", findings(t, writeTree(t, c.files)))
}

// findings checks a folder against the built-in API.
func findings(t *testing.T, root string) (found []finding) {
	diagnostics, err := open(t, sema.Options{JDK: "none"}, root).Diagnostics(t.Context())
	if err != nil {
		t.Fatal(explain(err))
	}
	for _, d := range diagnostics {
		found = append(found, finding{relative(root, d.File.Path), d.File.Line(d.Start), d.Code, d.Message})
	}
	return found
}
