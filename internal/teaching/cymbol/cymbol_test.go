package cymbol_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/langtest"
	"github.com/ambit/ambit/internal/teaching/cymbol"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

func open(t testing.TB, text string) langtest.Program {
	return langtest.Open(t, cymbol.Language{}, sema.Options{}, text)
}

func TestCases(t *testing.T) { langtest.Cases(t, cymbol.Language{}, sema.Options{}) }

func TestMutants(t *testing.T) { langtest.Mutants(t, cymbol.Language{}, sema.Options{}, 15) }

func FuzzCymbol(f *testing.F) { langtest.Fuzz(f, cymbol.Language{}, sema.Options{}) }

func TestResultOfMainIsDropped(t *testing.T) {
	if _, outcome := open(t, "int main() { return 3; }").Run(""); outcome != (sema.Outcome{}) {
		t.Errorf("got %+v", outcome)
	}
}

func TestExhaustion(t *testing.T) {
	doubling := "struct S0 { int x; };"
	for i := range 80 {
		doubling += fmt.Sprintf("struct S%d { S%d a; S%[2]d b; };", i+1, i)
	}
	for text, want := range map[string]string{
		"void main() { main(); }":           "stack.overflow",
		doubling + "void main() { S80 s; }": "out.of.memory",
	} {
		if _, outcome := open(t, text).Run(""); outcome.Fault == nil || outcome.Fault.Code != want || outcome.Status == 0 {
			t.Errorf("got %+v, want %s", outcome, want)
		}
	}
}

func TestInvalidBytes(t *testing.T) {
	for saved, want := range map[string]string{
		"// caf\xe9\n/* \xe9 */": "", "char c = '\xe9';": "encoding", "int caf\xe9;": "encoding", "\xff\xfei\x00n\x00t\x00 \x00a\x00;\x00": "",
	} {
		if got := open(t, saved).Codes(); got != want {
			t.Errorf("%q gives %q, want %q", saved, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	series := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i, i+1)
		}
		return text.String()
	}
	for name, c := range map[string]struct{ text, want string }{
		"parentheses":     {"int a = " + repeat("(", 2_000_000), "limit.nesting"},
		"blocks":          {"void f() " + repeat("{", 2_000_000), "limit.nesting"},
		"conditions":      {"void f() { if " + repeat("(", 2_000_000), "limit.nesting"},
		"prefixes":        {"int a = " + repeat("!", 2_000_000), "limit.nesting"},
		"structs":         {repeat("struct S {", 10_000), "limit.nesting"},
		"superclasses":    {"class C6000 {};" + series(6000, "class C%d : C%d {};"), "limit.nesting"},
		"subclasses":      {"class C0 {};" + series(6000, "class C%[2]d : C%[1]d {};"), "limit.nesting"},
		"deep, but legal": {"void f() " + repeat("{", 4990) + repeat("}", 4990), ""},
		"endless sum":     {"int a = 1" + repeat("+1", langkit.MaxChain+1) + ";", "limit.chain"},
		"many short sums": {"void f() {" + repeat("1+1;", langkit.MaxChain+1) + "}", ""},
		"containment":     {"struct S20000 {};" + series(20_000, "struct S%d { S%d s; };"), ""},
	} {
		if got := open(t, c.text).Codes(); got != c.want {
			t.Errorf("%s: got %.80q, want %q", name, got, c.want)
		}
	}
	chains := "class A { A self() { return this; } }; void main() { A a; a" + repeat(".self()", 2000) + ";" +
		repeat("if (0) print(0); else ", 20_000) + "print(2" + repeat("^1", 20_000) + repeat("+1", 20_000) + "); }"
	if output, _ := open(t, chains).Run(""); output != "20002\n" {
		t.Errorf("long chains print %q", output)
	}
}

func TestSymbols(t *testing.T) {
	p := open(t, `class Base { };
// A shape,
// with an area.
class Shape : Base {
  float size;
  /** Scales it. */
  Shape scale(double by, Shape others[]) { int local; }
};
int size; // of nothing
int next;`)
	for query, want := range map[string]string{
		"Shape":        "Shape | class | class Shape : Base |  | A shape,\nwith an area.",
		"Shape.size":   "Shape#size | field | double size | double | ",
		"size":         "size | variable | int size | int | ",
		"next":         "next | variable | int next | int | ",
		"scale":        "Shape#scale | method | Shape scale(double by, Shape *others) | Shape(double, Shape*) | Scales it.",
		"scale.others": "@7:32 | parameter | Shape *others | Shape* | ",
	} {
		s := p.Symbol(query)
		if got := strings.Join([]string{s.ID(), s.Kind().String(), s.Signature(), s.Type(), s.Doc()}, " | "); got != want {
			t.Errorf("%s is %q, want %q", query, got, want)
		}
	}
	if shape := p.Symbol("Shape"); len(shape.Members()) != 2 || shape.Supers()[0] != p.Symbol("Base") || p.Symbol("others").TypeSymbol() != shape {
		t.Errorf("Shape has the members %v", shape.Members())
	}
}

func generate(lines int) string {
	return langtest.Repeat(lines, `struct Point@ { int x; int y; };
int limit@ = 100;
int step@(Point@ *p, int n) {
  int total = 0;
  int i = 0;
  while (i < n) {
    if (p->x + i > limit@) {
      total = total + p->y * 2;
    } else {
      total = total - i;
    }
    i = i + 1;
  }
  return total;
}
int run@(int n) {
  Point@ p; p.x = n; p.y = n + 1;
  return step@(&p, n) + run$(n - 1);
}
`)
}

func BenchmarkAgainstGo(b *testing.B) {
	langtest.BenchmarkAgainstGo(b, cymbol.Language{}, sema.Options{}, generate)
}
