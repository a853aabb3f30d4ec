package syntax_test

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/java/syntax"
)

func TestSkim(t *testing.T) {
	const refused = "?"
	for text, want := range map[string]string{
		"package a.record; import b.*; public class A { class In {} } enum B {}": "A B",
		`@N(v = {X.class}, s = ")") record R(int x) {} @interface /* { */ N {}`:  "R N",
		"class A { String s = \"}\"; char c = '{'; } // class B {}\n":            "A",
		`cl\u0061ss \u0041 {}`:           "A",
		"class A { void f() { } ":        refused,
		"class A { } } class B {}":       refused,
		"class A extends class B {}":     refused,
		"import a.B class A {}":          refused,
		"class Helper {} void main() {}": refused,
		"int x; class Helper {}":         refused,
		"class Größe {}":                 refused,
	} {
		classes, ok := syntax.Skim(text)
		if got := strings.Join(classes, " "); ok != (want != refused) || ok && got != want {
			t.Errorf("%s: got %q, %v", text, got, ok)
		}
	}
}
