package java_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
)

// javac 25 has only its own previews, so it cannot confirm these. They follow the JEPs.
func TestOtherReleases(t *testing.T) {
	const valid, invalid, unchecked = "valid", "invalid", "unchecked"
	for _, c := range []struct {
		name    string
		release int
		preview bool
		text    string
		want    string
	}{
		{"switch expressions", 13, true, `class T { int f(int i) { return switch (i) { default -> { yield """\n a""".length(); } }; } }`, valid},
		{"records", 14, true, `record R(int i) { boolean f(Object o) { return o instanceof R r && r.i > 0; } }`, valid},
		{"records too early", 13, true, `record R(int i) {}`, invalid},
		{"sealed classes", 15, true, `sealed interface S { final class A implements S {} }`, valid},
		{"switch patterns", 17, true, `class T { int f(Object o) { return switch (o) { case String s -> 1; case null, default -> 2; }; } }`, valid},
		{"switch patterns not enabled", 17, false, `class T { int f(Object o) { return switch (o) { case String s -> 1; default -> 2; }; } }`, invalid},
		{"unnamed and compact", 21, true, `void main() { int _ = 1; }`, valid},
		{"a preview API", 21, true, `class T { Object o = new java.util.concurrent.StructuredTaskScope.ShutdownOnFailure(); }`, valid},
		{"prologues", 22, true, `class T { T(int i) { i++; super(); } }`, valid},
		{"module imports", 23, true, `import module java.base; class T { List<String> l; }`, valid},
		{"a mistake beside a preview", 21, true, `class T { int _ = 1; }`, invalid},

		{"break with a value", 12, true, `class T { int f(int i) { return switch (i) { default: break 1; }; } }`, unchecked},
		{"guarded patterns", 17, true, `class T { void f(Object o) { switch (o) { case String s && s.isEmpty(): default: } } }`, unchecked},
		{"string templates", 21, true, `class T { String s = STR."\{1}"; }`, unchecked},
		{"string templates not enabled", 21, false, `class T { String s = STR."\{1}"; }`, invalid},
		{"the imports of a compact file", 24, true, `void main() { println(1); }`, unchecked},

		{"a later release", 99, false, `record R(String s) { int f() { return s.length(); } }`, valid},
		{"a later method", 99, false, `class T { int i = "".later(); }`, unchecked},
		{"a later class", 99, false, `import java.util.Later; class T { Later l; }`, unchecked},
		{"a mistake in a later release", 99, false, `class T { int i = "".trim(); }`, invalid},
		{"an own method in a later release", 99, false, `class T { int i = later(); }`, invalid},
		{"a later preview", 99, true, `value class T {}`, unchecked},
	} {
		options := sema.Options{JDK: "none", Release: c.release}
		if c.preview {
			options.Arguments = []string{"--enable-preview"}
		}
		root := writeTree(t, map[string]string{"T.java": strings.ReplaceAll(c.text, `\n`, "\n")})
		analysis := analyzeOne(t, options, filepath.Join(root, "T.java"))
		got := valid
		if diag.HasErrors(analysis.Diagnostics) {
			got = invalid
		} else if len(analysis.Unknown) > 0 {
			got = unchecked
		}
		if got != c.want {
			t.Errorf("%s: %s, want %s: %v", c.name, got, c.want, analysis.Diagnostics)
		}
	}
}

func TestShebang(t *testing.T) {
	const script = "#!/usr/bin/env -S java --source 25\npublic class Greeter { int i = \"\"; }\n"
	root := writeTree(t, map[string]string{"a/greet": script, "b/Greeter.java": script})
	found := analyzeOne(t, builtIn, filepath.Join(root, "a", "greet")).Diagnostics
	if len(found) != 1 || found[0].Code != "prob.found.req" || found[0].File.Line(found[0].Start) != 2 {
		t.Errorf("a script: %v, want its one mistake", found)
	}
	if found := analyzeOne(t, builtIn, filepath.Join(root, "b", "Greeter.java")).Diagnostics; len(found) == 0 || found[0].Start != 0 {
		t.Errorf("a .java file: %v, want an error at #!", found)
	}
}

func analyzeOne(t *testing.T, options sema.Options, path string) *sema.Analysis {
	t.Helper()
	analysis, err := open(t, options, path).Analyze(t.Context(), path, 0)
	if err != nil {
		t.Fatal(explain(err))
	}
	return analysis
}
