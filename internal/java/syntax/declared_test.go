package syntax

import (
	"strings"
	"testing"
)

func TestSkimDeclared(t *testing.T) {
	for text, want := range map[string]string{
		"package a.b; import c.D; class A<@X({1}) T> { int x, y[]; void f(int p) { int local; } class B { A.C z = g(A.class); } }": "a.b.A a.b.A.X a.b.A.x a.b.A.y a.b.A.f a.b.A.B a.b.A.B.z a.b.A.B.g",
		"enum E { A { int inner; }, B(1), C } record R(int x, int... rest) {}":                                                     "E E.A E.B E.C R R.x R.rest",
		"class A { Log record; void record(Log record) { int local; } }":                                                           "A A.record A.record",
		`class A { String s = "\u4e00}"; /* \u002a/ int hidden; }`:                                                                 "A A.s A.hidden",
		`class A { int \u0061; }`: "?",
		"class A { void f() { }":  "?",
		"} class A {}":            "?",
	} {
		var names []string
		if !SkimDeclared(text, func(owner, name string, _ bool) { names = append(names, qualify(owner, name)) }) {
			names = []string{"?"}
		}
		// It may visit more than is declared, such as an annotation or a call.
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s\ngives %s, want %s", text, got, want)
		}
	}
}
