package explore

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/internal/dev/browsertest"
	"github.com/ambit/ambit/sema"
)

// In each of these, the x on line 4 means that of line 3, which shadows that of line 2.
const (
	shadowingTiger = `let
  var x := 1
  function f(x: int): int =
    x + 1
in f(x) end
`
	shadowingCymbol = `// Two of one name.
int x = 1;
int f(int x) {
  return x;
}
void main() { print(f(x)); }
`
	shadowingDecaf = `class Main {
  int x;
  int f(int x) {
    return x;
  }
  static void main() {}
}
`
	shadowingJava = `class A {
  int x;
  int f(int x) {
    return x;
  }
}
`
)

func tigerWith(table string) program {
	return program{table + ".tig", shadowingTiger, sema.Options{Table: table}}
}

func TestSelectingAndStepping(t *testing.T) {
	browser := browsertest.Start(t)
	for _, p := range []program{
		tigerWith("undo"), tigerWith("tree"), tigerWith("hash"),
		{name: "a.cymbol", text: shadowingCymbol}, {name: "a.decaf", text: shadowingDecaf}, {name: "A.java", text: shadowingJava},
	} {
		t.Run(p.name, func(t *testing.T) {
			page, analysis := p.page(t)
			tab := openTab(t, browser, page)
			tab.clickName(4, "x")
			tab.expectLines(".selected", "4")
			tab.expectLines(".declaration", "3")
			tab.expectLines(".shadowed", "2")
			tab.Expect("#scopes .declaration", "parameter x int")
			tab.Expect("#details h3", "parameter x")
			if found := tab.Texts(".chain .found"); len(found) != 1 || !strings.Contains(found[0], " f") {
				t.Errorf("the lookup ends in %q, want the scope of f", found)
			}
			checkTimeline(tab, len(analysis.Trace))
		})
	}
}

// checkTimeline requires that each step looks the same whether it is reached forwards or backwards.
func checkTimeline(tab tab, steps int) {
	look := func() string { return strings.Join(tab.Texts("#story, #scopes, #table, #details"), "\n") }
	tab.Press(kb.Home)
	looks := []string{look()}
	for step := 1; step <= steps; step++ {
		tab.Press(kb.ArrowRight)
		tab.Expect("#counter", fmt.Sprintf("%d / %d", step, steps))
		looks = append(looks, look())
	}
	tab.Expect("#scopes .future", "")
	for step := steps - 1; step >= 0; step-- {
		tab.Click("#back")
		if got := look(); got != looks[step] {
			tab.T.Fatalf("going back to step %d shows\n%s\nbut going forward showed\n%s", step, got, looks[step])
		}
	}
	tab.Expect("#scopes .symbol", "")
}

func TestTables(t *testing.T) {
	browser := browsertest.Start(t)
	open := func(t *testing.T, table string) tab {
		page, _ := tigerWith(table).page(t)
		tab := openTab(t, browser, page)
		tab.clickName(3, "x")
		return tab
	}
	t.Run("undo", func(t *testing.T) {
		tab := open(t, "undo")
		tab.Expect(".bucket.active .cell", "x #14 | x #12 hidden | not #10 | getchar #4")
		tab.Expect(".marker", "marker: function f | marker: let | marker: base")
		tab.Expect(".entry:has(.tag)", "#12 x int hidden")
		tab.Press(kb.ArrowRight + kb.ArrowRight)
		tab.Expect("#story", "Close function f: pop 1 from values")
		tab.Expect(".bucket.active .cell.popped", "x #14")
		tab.Expect(".entry:has(.tag)", "#14 x int popped")
		tab.Expect(".marker", "marker: let | marker: base")
	})
	t.Run("bst", func(t *testing.T) {
		page, _ := pageOf(t, "../../../examples/tiger/animals.tig", sema.Options{Table: "bst"})
		tab := openTab(t, browser, page)
		tab.clickName(8, "mouse")
		tab.Expect(".node", "bat | camel | dog | dog | mouse")
		tab.Expect(".node.new", "mouse")
		tab.Expect(".node.copied", "dog")
		tab.Expect(".node.old", "dog")
		tab.clickName(10, "printi")
		tab.Expect(".node.visited, .key.visited", "built-ins | dog | mouse")
	})
	t.Run("hash", func(t *testing.T) {
		tab := open(t, "hash")
		tab.Expect(".node.new", "x")
		tab.Expect(".node.copied", "01234567")
	})
}

func TestPlayingThemesAndPhones(t *testing.T) {
	page, analysis := tigerWith("undo").page(t)
	tab := openTab(t, browsertest.Start(t), page)
	steps := len(analysis.Trace)
	tab.Do(chromedp.SetValue(chromedp.CSS("#speed"), "120"))
	tab.Press(kb.End + kb.ArrowLeft + kb.ArrowLeft + " ")
	tab.Do(chromedp.WaitReady(chromedp.CSS(`#play[aria-pressed="false"]`)))
	tab.Expect("#counter", fmt.Sprintf("%d / %[1]d", steps))
	tab.Press(kb.Home + kb.ArrowRight + kb.ArrowRight)
	tab.Click("#rewind")
	tab.Do(chromedp.WaitReady(chromedp.CSS(`#rewind[aria-pressed="false"]`)))
	tab.Expect("#counter", fmt.Sprintf("0 / %d", steps))

	const paper = `getComputedStyle(document.body).backgroundColor`
	before := evaluate[string](tab, paper)
	tab.Click("#theme")
	if evaluate[string](tab, paper) == before {
		t.Errorf("both themes are %s", before)
	}

	tab.Do(chromedp.EmulateViewport(360, 740))
	for _, view := range []string{"table", "scopes", "source"} {
		tab.Click("#tabs [value=" + view + "]")
		if got := evaluate[string](tab, `[...document.querySelectorAll("section")].filter(e => e.checkVisibility()).map(e => e.id).join()`); got != view+"-pane,details-pane" {
			t.Errorf("the tab %s shows %s", view, got)
		}
		if width := evaluate[int](tab, `document.documentElement.scrollWidth`); width > 360 {
			t.Errorf("the tab %s is %d pixels wide", view, width)
		}
	}
}

const markup = `</script><img src=x onerror="alert(1)"> <!-- &amp; 'a' 变量 😀`

func TestTextStaysText(t *testing.T) {
	browser := browsertest.Start(t)
	for _, p := range []program{
		{name: "a&b 'c'.tig", text: "/* " + markup + " */\r\nlet var x := 1 in\r\n\tx + totl end\r\n"},
		{name: "变量.java", text: "// " + markup + "\nclass 类 {\n  String 名字 = \"😀</script>\" + totl;\n}\n"},
	} {
		t.Run(p.name, func(t *testing.T) {
			page, _ := p.page(t)
			tab := openTab(t, browser, page)
			got := evaluate[string](tab, `[...document.querySelectorAll(".line")].map(e => e.textContent + "\n").join("")`)
			if want := strings.ReplaceAll(p.text, "\r", ""); got != want {
				t.Errorf("the source is shown as\n%s\nwant\n%s", got, want)
			}
			tab.Expect("h1", p.name)
			tab.Expect(".line .error", "totl")
			tab.Click("#problems")
			tab.Expect("#details h3", "unknown name totl")
			if cards := tab.Texts(".problem"); len(cards) != 1 || !strings.Contains(cards[0], "totl") {
				t.Errorf("the error is shown as %q", cards)
			}
		})
	}
}

func TestEmptyAndBrokenPrograms(t *testing.T) {
	browser := browsertest.Start(t)
	for _, extension := range []string{".tig", ".cymbol", ".decaf", ".java"} {
		for _, text := range []string{"", "class A { int f( let \x1b[0m {\n"} {
			t.Run(extension, func(t *testing.T) {
				page, analysis := program{name: "a" + extension, text: text}.page(t)
				tab := openTab(t, browser, page)
				tab.Press("nep" + kb.End)
				tab.Expect("#counter", fmt.Sprintf("%d / %[1]d", len(analysis.Trace)))
			})
		}
	}
}

func TestPageIsTheSameInAnyFolder(t *testing.T) {
	one, _ := tigerWith("undo").page(t)
	other, _ := tigerWith("undo").page(t)
	if !bytes.Equal(one, other) {
		t.Error("the pages differ")
	}
}
