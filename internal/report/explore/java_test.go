package explore

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/internal/dev/browsertest"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

func TestJavaOverloadsAndCompletion(t *testing.T) {
	page, _ := program{name: "A.java", text: `class A {
  void f(Integer n) {}
  void f(long n) {}
  void g(B b) { f(1); b.h(); }
}
class B { void h() {} }
`}.page(t)
	tab := openTab(t, browsertest.Start(t), page)
	tab.clickName(4, "f")
	tab.expectLines(".declaration", "3")
	tab.Expect(".verdicts .found", "void f(long n) chosen: the only one that applies without boxing or varargs")
	tab.Expect(".verdicts .passed", "void f(Integer n) applies only with boxing or unboxing, which is tried later")

	// The stages that B has reached, and the latest trigger.
	expectB := func(want string) {
		t.Helper()
		got := evaluate[string](tab, `(row => row.querySelectorAll(".dot:not(.future)").length + " " + row.querySelector(".cause").innerText)
			([...document.querySelectorAll(".class")].find(e => e.querySelector("b")?.textContent === "B"))`)
		if got != want {
			t.Errorf("B is at %q, want %q", got, want)
		}
	}
	expectB("3 taken from the half-completed queue")
	tab.Expect(".queue", "uncompleted empty | half-completed empty | todo B")
	tab.clickName(6, "B")
	tab.Expect(".queue", "uncompleted A | half-completed empty | todo empty")
	tab.Press(kb.ArrowRight + kb.ArrowRight)
	expectB("1 declared in this file")
	tab.Expect(".queue .selected", "B")
	tab.Press(kb.End)
	expectB("4 taken from the todo queue")
}

// hashMap is a large real file: about 2,600 lines and 6,000 steps.
func hashMap(t testing.TB) program {
	jdk := testenv.JDK(t, "25")
	sources, err := zip.OpenReader(filepath.Join(jdk, "lib", "src.zip"))
	must(t, err)
	defer sources.Close()
	text, err := fs.ReadFile(sources, "java.base/java/util/HashMap.java")
	must(t, err)
	return program{"HashMap.java", string(text), sema.Options{JDK: jdk}}
}

func TestHashMap(t *testing.T) {
	browser := browsertest.Start(t)
	page, analysis := hashMap(t).page(t)
	tab := openTab(t, browser, page)
	call := analysis.Trace[slices.IndexFunc(analysis.Trace, func(e sema.Event) bool { return e.Kind == sema.Lookup && e.Name == "putVal" })]
	tab.clickName(analysis.File.Line(call.At.Start), "putVal")
	tab.expectLines(".declaration", fmt.Sprint(analysis.File.Line(call.Symbol.Declaration().Start)))
	tab.Press(kb.End + kb.ArrowLeft)
	tab.Expect("#counter", fmt.Sprintf("%d / %d", len(analysis.Trace)-1, len(analysis.Trace)))
}

// BenchmarkHashMap reports the processor time of the page's main thread, for script, layout and painting together:
// to open it, to take a step, and to select the next name.
func BenchmarkHashMap(b *testing.B) {
	const presses = 50
	page, _ := hashMap(b).page(b)
	tab := openTab(b, browsertest.Start(b), page)
	_, err := chromedp.Call(tab.Ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"})
	must(b, err)
	// busy returns the milliseconds since the page was last opened.
	busy := func() float64 {
		tab.NextFrame()
		result, err := chromedp.Call(tab.Ctx, performance.GetMetrics, cdp.Empty{})
		must(b, err)
		return 1000 * result.Metrics[slices.IndexFunc(result.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	totals := map[string]float64{"ns/op": 0}
	for b.Loop() {
		tab.Do(chromedp.Reload())
		totals["ms/open"] += busy()
		for metric, key := range map[string]string{"ms/step": kb.ArrowRight, "ms/name": "n"} {
			tab.Click("#slider") // in its middle
			before := busy()
			for range presses {
				tab.Press(key)
				busy()
			}
			totals[metric] += (busy() - before) / presses
		}
	}
	for metric, total := range totals {
		b.ReportMetric(total/float64(b.N), metric)
	}
}
