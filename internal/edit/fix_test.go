package edit_test

import (
	"testing"

	"github.com/ambit/ambit/internal/edit"
)

func TestFix(t *testing.T) {
	const custom = "package p;\nimport java.util.Map;\nimport lib.Logger;\n"
	for name, c := range map[string]struct {
		marked files
		left   int
	}{
		"the only imports that fit": {files{"A.java": "«→import static java.util.Objects.requireNonNullElse;\n\nimport java.util.List;\nimport java.util.Map;\nimport java.util.Map.Entry;\n\n»" +
			"class A { List<String> l = requireNonNullElse(null, null)«→;»\n void f(Map<A, A> m) { for (Entry<A, A> e : m.entrySet()) {} } }"}, 0},
		"two that fit":              {files{"A.java": "class A { Date d; }"}, 1},
		"a custom":                  {files{"A.java": "«→import java.sql.Date;\n\n»class A { Date d; }", "B.java": "import java.sql.Date;", "C.java": "import java.sql.Date;"}, 0},
		"what looks like a package": {files{"A.java": "«→import java.nio.charset.StandardCharsets;\nimport java.util.Map;\n\n»class A { Map.Entry<A, A> e; String s = StandardCharsets.UTF_8.name(); }"}, 0},
		"a supertype in another file": {files{
			"A.java": "«→import java.util.BitSet;\n\n»class A { BitSet s = new B(); }",
			"B.java": "«→import java.util.BitSet;\n\n»class B extends BitSet {}",
		}, 0},
		"a use before the imports": {files{
			"p/package-info.java": "@Mark package p;«→\n\nimport q.Mark;»\n", "q/Mark.java": "package q; public @interface Mark {}",
		}, 0},
		"a spelling":           {files{"A.java": "class A { Strng s; }"}, 1},
		"an inherited class":   {files{"A.java": "«→import java.util.AbstractMap;\n\n»abstract class A extends AbstractMap<A, A> { Entry<A, A> e; }"}, 0},
		"a file that is lossy": {files{"A.java": "class A { /* \xff */ BitSet s; }"}, 1},
		"one file settles another": {files{
			"p/A.java": "package p;«→\n\nimport java.sql.Date;»\nclass A { void f(Date d) { B.take(d); } }",
			"p/B.java": "package p;«→\n\nimport java.sql.Date;»\nclass B { static void take(Date d) { d.toLocalDate(); } }",
		}, 0},
		"a missing jar": {inProject(files{"p/B.java": custom, "p/C.java": custom, "p/A.java": "package p;«→\n\nimport java.util.Map;»\nclass A { Map<A, A> m; Logger log; BitSet s; }"}), 2},
	} {
		t.Run(name, func(t *testing.T) {
			before, after := sides(c.marked)
			dir := folder(t, before)
			w := open(t, dir)
			change, left, err := edit.Fix(t.Context(), w, w.Files())
			must(t, err)
			must(t, edit.Write(t.Context(), dir, change))
			if holds(t, dir, after); len(left) != c.left {
				t.Errorf("%d are left, want %d: %v", len(left), c.left, left)
			}
		})
	}
}
