package cymbol_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/teaching/cymbol"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func course(t *testing.T, stage sema.Stage, text string) string {
	output, valid, err := cymbol.Language{}.Course(stage, source.New("test.cymbol", text), sema.Options{})
	if err != nil || !valid {
		t.Fatalf("valid %t, error %v: %s", valid, err, output)
	}
	return output
}

func TestCourseTrace(t *testing.T) {
	for text, want := range map[string]string{
		"int a = a; int a;":                                                           "Cannot find a, *int, + a, *int, + a",
		"void f(int p) { p[true] = g(f, g); }":                                        "*void, + f, *int, + p, *p, Cannot find true, *f, Cannot find g",
		"char f() { if 1 then float x; x; {int y;} y; }":                              "*char, + f, *float, + x, *x, *int, + y, Cannot find y",
		"struct S { S *next; T t; }; int n = t;":                                      "+ S, *S, + next, Cannot find T, + t, Cannot find t, *int, + n",
		"class A { int x; }; class B : A { void m() { this.m(x, y); x.z; } int y; };": "+ A, *int, + x, *A, + B, *void, + m, *x, Cannot find y, *x, *int, + y",
		"class A : A { };":                                                            "Cannot find A, + A",
	} {
		got := strings.ReplaceAll(strings.TrimSpace(course(t, sema.StageTrace, text)), "\n", ", ")
		if want = "+ int, + double, + void, " + want; got != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, got, want)
		}
	}
}

func TestCourseDOT(t *testing.T) {
	const header = "digraph G {\n  rankdir = BT\n  ranksep = 0.25\n  edge [arrowsize = 0.5]\n  node [shape = none]\n\n"
	table := func(id, name string, cells ...string) string {
		return fmt.Sprintf(`%s [label = <<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0"><TR><TD COLSPAN = "%d">%s</TD></TR><TR><TD>%s</TD></TR></TABLE>>];`+"\n",
			id, len(cells), name, strings.Join(cells, "</TD><TD>"))
	}
	for text, want := range map[string]string{
		"": table("GlobalScope", "GlobalScope", "int", "double", "void") + "\n",
		"void Node(int p, int q) { } int x; void Node() { int y; } struct LocalScope0 { };": table("LocalScope0", "LocalScope0", "") +
			table(`"Node"`, "Node", "p", "q") +
			table("LocalScope1", "LocalScope1", "y") +
			table(`"Node#2"`, "Node", "") +
			table(`"LocalScope0#2"`, "LocalScope0", "") +
			table("GlobalScope", "GlobalScope", "int", "double", "void", "Node", "x", "LocalScope0") + `
"Node" -> GlobalScope;
LocalScope0 -> "Node";
"Node#2" -> GlobalScope;
LocalScope1 -> "Node#2";
"LocalScope0#2" -> GlobalScope;
`,
	} {
		if got := course(t, sema.StageScopes, text); got != header+want+"}\n" {
			t.Errorf("%q gives\n%s", text, got)
		}
	}
}

func TestCourseNeedsAProgramThatParses(t *testing.T) {
	file := source.New("test.cymbol", "int a = ;")
	output, valid, err := cymbol.Language{}.Course(sema.StageTrace, file, sema.Options{})
	if output != "line 1:9 expected an expression, but found ';'\n" || valid || err != nil {
		t.Errorf("got %q, %t, %v", output, valid, err)
	}
	if _, _, err := (cymbol.Language{}).Course(sema.StageTokens, file, sema.Options{}); !errors.Is(err, sema.ErrNoCourseFormat) {
		t.Errorf("for tokens the error is %v", err)
	}
}
