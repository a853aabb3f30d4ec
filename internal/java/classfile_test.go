package java_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
)

// These errors come only when javac generates code, and their inputs are too long for the archives.
func TestClassFileLimits(t *testing.T) {
	params := func(count int, typ string) string {
		list := make([]string, count)
		for i := range list {
			list[i] = fmt.Sprint(typ, " p", i)
		}
		return strings.Join(list, ", ")
	}
	dims := func(count int) string { return strings.Repeat("[]", count) }
	text := func(count int, unit string) string { return `"` + strings.Repeat(unit, count) + `"` }
	const secret = "} class O { private static class P {} public static class Q extends P {} static void m(P p) {}"
	for i, c := range []struct{ members, want string }{
		{"static void f(" + params(255, "int") + ") {}", ""},
		{"void f(" + params(255, "int") + ") {}", "limit.parameters"},
		{"static void f(" + params(128, "long") + ") {}", "limit.parameters"},
		{"class I { I(" + params(254, "int") + ") {} }", "limit.parameters"},
		{"int" + dims(255) + " a; java.util.List<int" + dims(256) + "> l;", ""},
		{"int" + dims(256) + " a;", "limit.dimensions"},
		{"Object o = new int[1]" + dims(255) + ";", "limit.dimensions"},
		{"String s = " + text(65534, "a") + ";", ""},
		{"String s = " + text(65535, "a") + ";", "limit.string"},
		{"String s = " + text(40000, "a") + " + " + text(40000, "a") + ";", "limit.string"},
		{"String s = " + text(30000, "€") + ";", "limit.string.overflow"},
		{"void f(String s) { if (false) s = " + text(70000, "a") + "; }", ""},
		{"int " + strings.Repeat("a", 65536) + ";", "limit.string.overflow"},
		{"void f(int z) { class L { int val$z = z; } }", "cannot.generate.class"},
		{"void f(O.Q q) { O.m(q); }" + secret, ""},
		{"void f(java.util.List<O.Q> l) { O.m(l.get(0)); }" + secret, "report.access"},
	} {
		root := writeTree(t, map[string]string{"T.java": "class T { " + c.members + " }"})
		var codes []string
		for _, d := range analyzeOne(t, builtIn, filepath.Join(root, "T.java")).Diagnostics {
			if d.Severity == diag.Error {
				codes = append(codes, d.Code)
			}
		}
		if got := strings.Join(codes, " "); got != c.want {
			t.Errorf("case %d, %.40s: got %q, want %q", i, c.members, got, c.want)
		}
	}
}

func TestObjectAsAnEnum(t *testing.T) {
	root := writeTree(t, map[string]string{"Object.java": "package java.lang; public enum Object {}"})
	if !diag.HasErrors(analyzeOne(t, builtIn, filepath.Join(root, "Object.java")).Diagnostics) {
		t.Error("an Object that inherits from itself is accepted")
	}
}
