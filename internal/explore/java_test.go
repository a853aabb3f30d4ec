package explore

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/ambit/ambit/internal/testenv"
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
	tab := openTab(t, startChromium(t), page)
	tab.clickName(4, "f")
	tab.expectLines(".declaration", "3")
	tab.expect(".verdicts .found", "void f(long n) chosen: the only one that applies without boxing or varargs")
	tab.expect(".verdicts .passed", "void f(Integer n) applies only with boxing or unboxing, which is tried later")

	// The stages that B has reached, and the latest trigger.
	expectB := func(want string) {
		t.Helper()
		got := evaluate[string](tab, `(row => row.querySelectorAll(".dot:not(.future)").length + " " + row.querySelector(".cause").innerText)
			([...document.querySelectorAll(".class")].find(e => e.querySelector("b")?.textContent === "B"))`)
		if got != want {
			t.Errorf("B is at %q, want %q", got, want)
		}
	}
	expectB("1 declared in this file")
	tab.clickName(4, "h")
	expectB("3 to check the call of h")
	tab.press(kb.End)
	expectB("4 its file is being checked")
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
	browser := startChromium(t)
	page, analysis := hashMap(t).page(t)
	tab := openTab(t, browser, page)
	call := analysis.Trace[slices.IndexFunc(analysis.Trace, func(e sema.Event) bool { return e.Kind == sema.Lookup && e.Name == "putVal" })]
	tab.clickName(analysis.File.Line(call.At.Start), "putVal")
	tab.expectLines(".declaration", fmt.Sprint(analysis.File.Line(call.Symbol.Declaration().Start)))
	tab.press(kb.End + kb.ArrowLeft)
	tab.expect("#counter", fmt.Sprintf("%d / %d", len(analysis.Trace)-1, len(analysis.Trace)))
}

// BenchmarkHashMap times opening the page, and keys from the press to the end of layout.
func BenchmarkHashMap(b *testing.B) {
	browser := startChromium(b)
	page, _ := hashMap(b).page(b)
	var opening time.Duration
	presses := map[string][]float64{}
	for b.Loop() {
		start := time.Now()
		tab := openTab(b, browser, page)
		evaluate[bool](tab, `new Promise(done => requestAnimationFrame(() => setTimeout(done, 0, true)))`)
		opening += time.Since(start)
		for metric, key := range map[string]string{"ms/step": "ArrowRight", "ms/name": "n"} {
			presses[metric] = append(presses[metric], evaluate[[]float64](tab, `(async () => {
				const slider = document.getElementById("slider"), times = [];
				slider.value = slider.max / 2;
				slider.oninput();
				for (let i = 0; i < 100; i++) {
					await new Promise(requestAnimationFrame);
					const start = performance.now();
					document.dispatchEvent(new KeyboardEvent("keydown", { key: %q }));
					document.body.getBoundingClientRect();
					times.push(performance.now() - start);
				}
				return times;
			})()`, key)...)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(opening.Milliseconds())/float64(b.N), "ms/open")
	for metric, times := range presses {
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2], metric)
	}
}
