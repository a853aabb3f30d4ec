package edit_test

import (
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/edit"
)

func TestMove(t *testing.T) {
	for name, marked := range map[string]files{
		"imports and qualified names": {
			"«p→q»/A.java": "package «p→q»;\n\n«import q.Near;→import p.B;»\n\n/** {@link «→p.»Told} */\npublic class A { public static int n; B b; Near near; }\n",
			"p/B.java":     "package p;«→\n\nimport q.A;»\n\npublic class B extends A {}\n",
			"p/Told.java":  "package p;\n\n/** {@link «→q.»A#n} */\nclass Told { «p→q».A a; }\n",
			"q/Near.java":  "package q;\n\n«import p.A;\n\n→»public class Near { A a; }\n",
			"r/C.java":     "package r;\r\n\r\nimport static «p→q».A.n;\r\n«import p.A;\r\n→»import p.B;«→\r\nimport q.A;»\r\n\r\nclass C { A a; B b; int m = n; }\r\n",
			"r/D.java":     "package r;\n\n«import p.*;→import q.A;»\n\nclass D { A a; }\n",
		},
		"access": {
			"«p→q»/A.java": "package «p→q»;\n\n@Deprecated\n«→public »class A { «→public »int n, m; «protected→public» static void f() {} «→protected »void g() {} void own() {} }\n",
			"p/B.java":     "package p;«→\n\nimport q.A;»\n\nclass B { int n = new A().n; { A.f(); } class C extends A { «→protected »void g() {} } }\n",
		},
		"the last class of an exported package": {
			"«p→q»/A.java":     "package «p→q»; public class A {}",
			"module-info.java": "module m {\n    exports «p→q»;\n}\n",
		},
		"out of the unnamed package": {"«→q/»A.java": "// Mine.\n«→package q;\n\n»/** It. */\nclass A {}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(marked)
			dir := folder(t, before)
			w := open(t, dir)
			change, err := edit.Move(t.Context(), w, resolve(t, w, "A"), "q")
			must(t, err)
			must(t, edit.Write(t.Context(), dir, change))
			holds(t, dir, after)
		})
	}
}

func TestMoveRefuses(t *testing.T) {
	for _, c := range []struct {
		target, to string
		files      files
		want       string
	}{
		{"p.List", "q", files{"p/List.java": "package p; class List {}", "q/B.java": "package q; import java.util.*; class B { List l; }"}, "B.java:1:42: List would then mean the class q.List"},
		{"A", "q", files{"p/A.java": "package p; final class A implements S {}", "p/S.java": "package p; sealed interface S permits A {}"}, "that would cause an error"},
		{"A", "q", files{"p/A.java": `package p; class A { Object o = A.class.getResource("a.txt"); }`}, "doubt: A.java:1:41: this may look for a resource"},
		{"A.B", "q", files{"p/A.java": "package p; class A { class B {} }"}, "only a top-level class can be moved"},
		{"A", "q.int", files{"p/A.java": "package p; class A {}"}, `"q.int" is not a valid name`},
	} {
		w := open(t, folder(t, c.files))
		if _, err := edit.Move(t.Context(), w, resolve(t, w, c.target), c.to); !strings.Contains(verdict(err), c.want) {
			t.Errorf("%v\ngives %q, want %q", c.files, verdict(err), c.want)
		}
	}
}
