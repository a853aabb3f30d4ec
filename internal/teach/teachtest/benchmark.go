package teachtest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ambit/ambit/sema"
)

// Repeat returns a text of about the given number of lines. It is made of copies of a unit, in which "@" stands
// for the number of the copy and "$" for that of the one before, so that each can use the last one's names.
func Repeat(lines int, unit string) string {
	var text strings.Builder
	for i := range max(lines/strings.Count(unit, "\n"), 1) {
		_, _ = strings.NewReplacer("@", fmt.Sprint(i), "$", fmt.Sprint(max(i-1, 0))).WriteString(&text, unit)
	}
	return text.String()
}

// GoProgram is the baseline. Each language's generated program does the same things in about as many lines.
func GoProgram(lines int) string {
	return "package p\n" + Repeat(lines, `type point@ struct{ x, y int }
var limit@ = 100
func step@(p *point@, n int) int {
	total := 0
	i := 0
	for i < n {
		if p.x+i > limit@ {
			total = total + p.y*2
		} else {
			total = total - i
		}
		i = i + 1
	}
	return total
}
func run@(n int) int {
	p := &point@{x: n, y: n + 1}
	return step@(p, n) + run$(n-1)
}
`)
}

// BenchmarkAgainstGo checks generated programs of 10,000 and 100,000 lines, and 100,000 lines of Go with go/parser
// and go/types, in turn. It reports how many times as fast per line the language is ("x-go"), and what ten times the
// input costs ("growth").
func BenchmarkAgainstGo(b *testing.B, language sema.Language, options sema.Options, generate func(lines int) string) {
	small, large, baseline := generate(10_000), generate(100_000), GoProgram(100_000)
	check := func(text string) {
		if codes := Open(b, language, options, text).Codes(); codes != "" {
			b.Fatalf("the generated program has errors: %.100s", codes)
		}
	}
	var smallCost, largeCost, goCost float64
	for b.Loop() {
		// The small program goes ten times, so that both sizes pay for collecting as much garbage.
		smallCost += perLine(small, 10, check)
		largeCost += perLine(large, 1, check)
		goCost += perLine(baseline, 1, func(text string) { checkGo(b, text) })
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(largeCost/float64(b.N), "ns/line")
	b.ReportMetric(goCost/float64(b.N), "go-ns/line")
	b.ReportMetric(goCost/largeCost, "x-go")
	b.ReportMetric(10*largeCost/smallCost, "growth")
}

func perLine(text string, times int, check func(string)) float64 {
	runtime.GC()
	start := time.Now()
	for range times {
		check(text)
	}
	return float64(time.Since(start)) / float64(times*strings.Count(text, "\n"))
}

func checkGo(b *testing.B, text string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", text, parser.SkipObjectResolution)
	must(b, err)
	_, err = new(types.Config).Check("p", files, []*ast.File{file}, nil)
	must(b, err)
}
