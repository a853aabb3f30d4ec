package decaf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func analysisOf(file *source.File, parser string) *sema.Analysis {
	unit := langkit.NewUnit(file, sema.Options{Parser: parser}, sema.WantOccurrences|sema.WantScopes)
	analyze(unit)
	return unit.Finish()
}

func codes(a *sema.Analysis) string {
	var list []string
	for _, d := range a.Diagnostics {
		list = append(list, d.Code)
	}
	return strings.Join(list, " ")
}

// In these programs "§" comes before a declaration, and "¶" before each use that must be bound to it.
func TestNamesBind(t *testing.T) {
	for name, marked := range map[string]string{
		"a field above a local of its name": "class A { int §x; void m() { ¶x = 1; int x = ¶x; x = this.¶x; } }" + emptyMain,
		"a class in every role":             "class §A { static void s() { class ¶A a = (class ¶A) new ¶A(); instanceof(a, ¶A); ¶A.s(); } } class B extends ¶A {}" + emptyMain,
		"an inherited method":               "class B extends A { void n() { ¶m(); new B().¶m; } } class A { void §m() {} }" + emptyMain,
		"a captured parameter":              "class A { void m(int §p) { fun() => fun() => ¶p; } }" + emptyMain,
		"after a missing semicolon":         "class A { void m() { int §x = 1\n int y = ¶x; } }",
		"after a lone dot":                  "class A { void m(class A §a) { ¶a.; ¶a.m(¶a); } }",
		"in an open call":                   "class A { int §f; void m() { m(¶f, } void n() { ¶f = 1; } }",
		"after an open condition":           "class A { void m(int §p { if (¶p > 0 { ¶p = 1; } ¶p = 2; } }",
		"at the end of an unfinished file":  "class A { int §f; void m() { while (¶f > 0) { Print(¶f",
		"with an unknown type":              "class A { void m() { class Q §q; ¶q.r = ¶q; } }" + emptyMain,
		"in the call of an unknown name":    "class A { void m(int §p) { q(¶p); } }" + emptyMain,
		"in a rejected method":              "class A { void m() {} void m(int §p) { ¶p = 1; } }" + emptyMain,
		"in a repeated class":               "class A {} class A { int §f; void m() { ¶f = 1; } }" + emptyMain,
		"in a cycle":                        "class A extends B { int §f; } class B extends A {} class C extends A { void m() { ¶f = 1; } }",
	} {
		unmark := strings.NewReplacer("§", "", "¶", "")
		analysis := analysisOf(source.New("", unmark.Replace(marked)), "")
		var want, got []source.Pos
		for i, r := range marked {
			if r == '§' || r == '¶' {
				want = append(want, source.Pos(len(unmark.Replace(marked[:i]))))
			}
		}
		declared := source.Pos(len(unmark.Replace(marked[:strings.Index(marked, "§")])))
		for _, o := range analysis.Occurrences {
			if o.Symbol.Declaration().Start == declared {
				got = append(got, o.Start)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: occurrences at %v, want %v", name, got, want)
		}
	}
}

func TestDefaultDiagnosticsHelp(t *testing.T) {
	for text, want := range map[string]string{
		inMain("int count; cuont = 1;"):              "undeclared variable 'cuont' | did you mean 'count'?",
		inMain("new Mian();"):                        "class 'Mian' not found | did you mean 'Main'?",
		inMain("Main.mian();"):                       "field 'mian' not found in 'class Main' | did you mean 'main'?",
		inMain("int x; int x;"):                      conflict("x", 39) + " | the earlier declaration of 'x' is here",
		inMain("x = 1 int y;"):                       "syntax error: expected ';', but found 'int'",
		inMain("a < b < c;"):                         "syntax error: did not expect '<'",
		"class A { abstract void m(); }" + emptyMain: "'A' is not abstract and does not override all abstract methods | 'm' has no body",
	} {
		var got []string
		for _, d := range analysisOf(source.New("", text), "").Diagnostics {
			got = append(got, d.Message)
			for _, note := range d.Notes {
				got = append(got, note.Message)
			}
		}
		if got := strings.Join(got, " | "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLineEnds(t *testing.T) {
	clean := "// a comment\n" + largeProgram(20)
	for _, stage := range []sema.Stage{sema.StageSyntax, sema.StageScopes} {
		want := course(t, stage, "", clean)
		for _, end := range []string{"\r\n", "\r"} {
			if got := course(t, stage, "", strings.ReplaceAll(clean, "\n", end)); got != want || strings.HasPrefix(got, "***") {
				t.Errorf("%s with %q:\n%s", stage, end, got)
			}
		}
	}
}

func TestUndecodableBytes(t *testing.T) {
	for body, want := range map[string]string{"// caf\xe9\n": "", "Print(\"caf\xe9\");": "encoding", "int caf\xe9;": "encoding"} {
		file, err := source.Decode("", []byte(inMain(body)), nil)
		if err != nil {
			t.Fatal(err)
		}
		if got := codes(analysisOf(file, "")); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for _, c := range [][3]string{
		{"(", "1", ")"}, {"-", "1", ""}, {"fun() => ", "1", ""}, {"{", "", "}"}, {"if (true) ", "", ""}, {"if (true); else ", "", ""},
	} {
		nest := func(depth int) *source.File {
			return source.New("", inMain(strings.Repeat(c[0], depth)+c[1]+strings.Repeat(c[2], depth)+";"))
		}
		for _, parser := range []string{"lalr", "ll1"} {
			if got := codes(analysisOf(nest(source.MaxNesting-5), parser)); got != "" {
				t.Errorf("%s: %q within the limit gives %s", parser, c[0], got)
			}
			if got := codes(analysisOf(nest(20*source.MaxNesting), parser)); got != "limit.nesting" {
				t.Errorf("%s: %q past the limit gives %s", parser, c[0], got)
			}
		}
	}

	if got := codes(analysisOf(source.New("", inMain("int"+strings.Repeat("[]()", source.MaxNesting)+" x;")), "")); got != "limit.nesting" {
		t.Errorf("a deep type gives %s", got)
	}
	var classes strings.Builder
	for i := range source.MaxNesting + 1 {
		fmt.Fprintf(&classes, "class C%d extends C%d {}\n", i+1, i)
	}
	if got := codes(analysisOf(source.New("", classes.String()+"class C0 {}"), "")); got != "limit.nesting" {
		t.Errorf("deep inheritance gives %s", got)
	}
}

func TestLongChains(t *testing.T) {
	text := program("Print(0" + strings.Repeat(" + 1", 20_000) + ", new A()" + strings.Repeat(".link(null)", 2000) + ".who());")
	if got, err := run(t, text, ""); got != "20000A" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, parser := range []string{"lalr", "ll1"} {
		if got := codes(analysisOf(source.New("", text), parser)); got != "" {
			t.Errorf("%s gives %s", parser, got)
		}
		if got := codes(analysisOf(source.New("", inMain("0"+strings.Repeat("+1", langkit.MaxChain)+";")), parser)); got != "limit.chain" {
			t.Errorf("%s gives %s past the limit", parser, got)
		}
	}
}
