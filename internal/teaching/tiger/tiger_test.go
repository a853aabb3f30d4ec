package tiger_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/langtest"
	"github.com/ambit/ambit/internal/teaching/tiger"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

var tables = tiger.Language{}.Tables()

func open(t testing.TB, text string) langtest.Program {
	return langtest.Open(t, tiger.Language{}, sema.Options{}, text)
}

func TestCases(t *testing.T) {
	for _, table := range tables {
		t.Run(table, func(t *testing.T) { langtest.Cases(t, tiger.Language{}, sema.Options{Table: table}) })
	}
}

func TestMutants(t *testing.T) { langtest.Mutants(t, tiger.Language{}, sema.Options{}, 15) }

func FuzzTiger(f *testing.F) { langtest.Fuzz(f, tiger.Language{}, sema.Options{}) }

func TestExitStatus(t *testing.T) {
	if output, outcome := open(t, `(print("bye"); exit(3))`).Run(""); output != "bye" || outcome != (sema.Outcome{Status: 3}) {
		t.Errorf("got %q and %+v", output, outcome)
	}
}

func TestRunawayRecursion(t *testing.T) {
	_, outcome := open(t, "let function f() = f() in f() end").Run("")
	if outcome.Fault == nil || outcome.Fault.Code != "stack.overflow" || outcome.Fault.Start != 19 || outcome.Status == 0 {
		t.Errorf("got %+v", outcome)
	}
}

func TestInvalidBytes(t *testing.T) {
	for saved, want := range map[string]string{
		"/* caf\xe9 */ 1": "", "\"caf\xe9\"": "encoding", "caf\xe9": "encoding", "\"\uFFFD\"": "", "\xef\xbb\xbf1": "",
	} {
		if got := open(t, saved).Codes(); got != want {
			t.Errorf("%q gives %q, want %q", saved, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	aliases := func(n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "type t%d = t%d\n", i, i+1)
		}
		return fmt.Sprintf("let %s type t%d = int in end", &text, n)
	}
	for name, c := range map[string]struct{ text, want string }{
		"brackets":        {repeat("(", 2_000_000), "limit.nesting"},
		"minus signs":     {repeat("-", 2_000_000) + "1", "limit.nesting"},
		"lets":            {repeat("let function f() = ", 10_000), "limit.nesting"},
		"deep, but legal": {repeat("(", 4990) + repeat(")", 4990), ""},
		"comments":        {repeat("/*", 100_000) + repeat("*/", 100_000) + "1", ""},
		"endless sum":     {"1" + repeat("+1", langkit.MaxChain+1), "limit.chain"},
		"sums in sums":    {repeat("(", 10) + "1" + repeat(repeat("+1", langkit.MaxChain/5)+")", 10), "limit.chain"},
		"many short sums": {"(" + repeat("1+1;", langkit.MaxChain+1) + "1)", ""},
		"fields":          {"let type r = {f: r} var v: r := nil in v" + repeat(".f", 20_000) + " end", ""},
		"aliases":         {aliases(20_000), ""},
	} {
		if got := open(t, c.text).Codes(); got != c.want {
			t.Errorf("%s: got %.80q, want %q", name, got, c.want)
		}
	}
	chains := "printi(1" + repeat("+1", 19_999) + " + (" + repeat("if 0 then 0 else ", 20_000) + "5))"
	if output, _ := open(t, chains).Run(""); output != "20005" {
		t.Errorf("long chains print %q", output)
	}
}

func TestDistantVariablesTakeLittleCode(t *testing.T) {
	const depth = 1000
	p := open(t, "let var n := 0 "+strings.Repeat("function f() = let ", depth)+"function f() = printi(n)"+
		strings.Repeat(" in n := n + 1; f() end", depth)+" in f() end")
	var code strings.Builder
	if err := p.Compile().WriteCode(&code); err != nil || strings.Count(code.String(), "\n") > 20*depth {
		t.Errorf("%d lines of code (error %v)", strings.Count(code.String(), "\n"), err)
	}
	if output, _ := p.Run(""); output != "1000" {
		t.Errorf("got %q", output)
	}
}

func TestSymbols(t *testing.T) {
	p := open(t, `let
  /* A point
     of the plane. */
  type point = {x: int, y: int}
  type spot = point
  type path = array of spot
  function move(p: spot, by: int): point = p
  function show() = ()
  var origin := point{x = 0, y = 0}
in size("") end`)
	for query, want := range map[string]string{
		"point":   "record | type point = {x: int, y: int} |  | A point\nof the plane.",
		"point.y": "field | y: int | int | ",
		"spot":    "type | type spot = point | point | ",
		"path":    "type | type path = array of point |  | ",
		"move":    "function | function move(p: point, by: int): point | (point, int) -> point | ",
		"show":    "function | function show() | () -> unit | ",
		"@9:7":    "variable | var origin: point | point | ",
		"size":    "function | function size(s: string): int | (string) -> int | ",
	} {
		s := p.Symbol(query)
		if got := strings.Join([]string{s.Kind().String(), s.Signature(), s.Type(), s.Doc()}, " | "); got != want {
			t.Errorf("%s is %q, want %q", query, got, want)
		}
	}
	if point := p.Symbol("point"); len(point.Members()) != 2 || p.Symbol("origin").TypeSymbol() != point {
		t.Errorf("point has the members %v", point.Members())
	}
	if outline, err := p.Outline(t.Context(), p.File.Path); err != nil || len(outline) != 6 {
		t.Errorf("the outline has %d symbols (error %v)", len(outline), err)
	}
}

func generate(lines int) string {
	return "let\n" + langtest.Repeat(lines, `type point@ = {x: int, y: int}
var limit@ := 100
function step@(p: point@, n: int): int =
  let var total := 0
      var i := 0
  in while i < n do (
       if p.x + i > limit@ then
         total := total + p.y * 2
       else
         total := total - i;
       i := i + 1
     );
     total
  end
function run@(n: int): int =
  let var p := point@{x = n, y = n + 1}
  in step@(p, n) + run$(n - 1)
  end
`) + "in end\n"
}

func BenchmarkAgainstGo(b *testing.B) {
	for _, table := range tables {
		b.Run(table, func(b *testing.B) {
			langtest.BenchmarkAgainstGo(b, tiger.Language{}, sema.Options{Table: table}, generate)
		})
	}
}
