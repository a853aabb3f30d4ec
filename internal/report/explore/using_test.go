package explore

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/internal/dev/browsertest"
	"github.com/ambit/ambit/sema"
)

var mistakenJava = program{name: "A.java", text: `class A {
  int later;
  void pair(int a, long b) {}
  void pair(long a, int b) {}
  void f() {
    int early = later;
    int later = Integer.MAX_VALUE;
    pair(1, 2);
  }` + strings.Repeat("\n", 100) + `  String s = 1 + 2;
  int n = nothing;
}
`}

func TestUsingThePage(t *testing.T) {
	browser := browsertest.Start(t)
	with := func(name string, p program, use func(tab)) {
		t.Run(name, func(t *testing.T) {
			page, _ := p.page(t)
			use(openTab(t, browser, page))
		})
	}
	with("address", tigerWith("undo"), checkAddress)
	with("clicks", tigerWith("undo"), checkClicks)
	with("errors", mistakenJava, checkErrors)
	with("words", mistakenJava, checkWords)
	with("phones", mistakenJava, checkPhones)
	with("name spaces", program{name: "a.tig", text: "let\n  type t = int\nin\n  let type u = t var v := 1 in v end\nend"}, checkNameSpaces)
	names := "let\n"
	for i := range 60 {
		names += fmt.Sprintf("var variable%d := 0\n", i*37%61)
	}
	with("fitting", program{"a.tig", names + "in 0 end", sema.Options{Table: "tree"}}, checkFitting)
}

func checkAddress(tab tab) {
	reloadsAs := func(address string) {
		tab.T.Helper()
		const view = "#counter, #story, #details, #scopes, #table, .selected"
		tab.Await("location.hash === %q", address)
		before := strings.Join(tab.Texts(view), " | ")
		tab.Do(chromedp.Reload())
		// Lines have no text until a frame has found them to be in view.
		tab.Await(`document.querySelector(".line")?.checkVisibility({contentVisibilityAuto: true})`)
		tab.Expect(view, before)
	}
	tab.clickName(4, "x")
	reloadsAs("#step=22&name=4:5")
	tab.Press(kb.ArrowLeft)
	reloadsAs("#step=21")
	tab.Press(kb.Escape)
	reloadsAs("#step=21&whole=1")
	evaluate[string](tab, `location.hash = "step=1e9&symbol=-4&tab=<b>"`)
	tab.Await(`counter.textContent === "27 / 27"`)
}

func checkClicks(tab tab) {
	tab.Do(chromedp.DoubleClick(chromedp.CSS(`[data-line="4"] .name`)))
	evaluate[bool](tab, `getSelection().selectAllChildren(document.querySelector('[data-line="4"] .name')), true`)
	tab.Click("#details .chain .link")
	tab.Expect("#details h3", "scope function f")
	tab.Click("#back")
	tab.Press(" ")
	tab.Await(`play.ariaPressed === "true"`)
}

func checkErrors(tab tab) {
	tab.Press("ee")
	tab.Expect(".problem .heading", "Error 109:14 ‹2 of 3›")
	tab.expectLines(".framed", "109")
	tab.Await(`(box => box.top > 0 && box.bottom < innerHeight)(document.querySelector(".framed").getBoundingClientRect())`)
	tab.NextFrame()
	tab.Click(`[data-line="110"] .mark`)
	tab.Expect(".framed", "nothing")
	tab.Click(`.problem [aria-label="Next"]`)
	tab.Expect("#details h3", "ambiguous call pair")
}

func checkWords(tab tab) {
	tab.clickName(6, "later")
	tab.Expect("#scopes .badge", "3. found | 2. not here | 1. declared later")
	tab.Expect(".passed-over", "variable later int")
	tab.clickName(7, "MAX_VALUE")
	tab.Click("#scopes .outside .symbol")
	tab.Expect("#story", "Selected field MAX_VALUE, which has no step of its own")
}

func checkPhones(tab tab) {
	tab.Do(chromedp.EmulateViewport(360, 640))
	tab.clickName(8, "pair")
	tab.Expect("#more", "more ↓")
	tab.Do(chromedp.EmulateViewport(740, 340))
	if height := evaluate[int](tab, `details.clientHeight`); height < 200 {
		tab.T.Errorf("in landscape the selection is %d pixels high", height)
	}
}

func checkNameSpaces(tab tab) {
	tab.clickName(4, "v")
	tab.Press(kb.ArrowRight)
	tab.Expect("#story", "Close let: pop 1 from types and 1 from values")
	tab.Expect(".switch .chip", "types: 1 popped | values: 1 popped")
	tab.Press(kb.ArrowRight)
	tab.Expect(".entry.popped b", "t")
}

func checkFitting(tab tab) {
	for range 60 {
		tab.Press("n")
		if evaluate[bool](tab, `(pane => pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight)(document.querySelector("#table .scroller"))`) {
			tab.T.Fatalf("the tree is cut off at %s", tab.Texts("#story"))
		}
	}
	const top = `document.getElementById("table-pane").getBoundingClientRect().top`
	before := evaluate[float64](tab, top)
	pressed := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}
	tab.Do(chromedp.MouseEvent("mousePressed", 1000, before, pressed...), chromedp.MouseEvent("mouseMoved", 1000, before-200, chromedp.ButtonLeft),
		chromedp.MouseEvent("mouseReleased", 1000, before-200, pressed...))
	tab.Await("Math.abs(%s - %f) < 2", top, before-200)
}
