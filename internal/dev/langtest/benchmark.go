package langtest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"runtime/debug"
	"slices"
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
// and go/types, in turn. From the median times it reports how many times as fast per line the language is ("x-go"),
// and what ten times the input costs ("growth").
func BenchmarkAgainstGo(b *testing.B, language sema.Language, options sema.Options, generate func(lines int) string) {
	small, large, baseline := generate(10_000), generate(100_000), GoProgram(100_000)
	check := func(text string) {
		if codes := Open(b, language, options, text).Codes(); codes != "" {
			b.Fatalf("the generated program has errors: %.100s", codes)
		}
	}
	var smallCosts, largeCosts, goCosts []float64
	for b.Loop() {
		smallCosts = append(smallCosts, perLine(small, check))
		largeCosts = append(largeCosts, perLine(large, check))
		goCosts = append(goCosts, perLine(baseline, func(text string) { checkGo(b, text) }))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(largeCosts), "ns/line")
	b.ReportMetric(median(goCosts), "go-ns/line")
	b.ReportMetric(median(goCosts)/median(largeCosts), "x-go")
	b.ReportMetric(10*median(largeCosts)/median(smallCosts), "growth")
}

// perLine times one check. Each starts with an empty heap, as a command does; otherwise a small program would run
// in memory that the last check had paid to map.
func perLine(text string, check func(string)) float64 {
	debug.FreeOSMemory()
	start := time.Now()
	check(text)
	return float64(time.Since(start)) / float64(strings.Count(text, "\n"))
}

func median(costs []float64) float64 { return slices.Sorted(slices.Values(costs))[len(costs)/2] }

func checkGo(b *testing.B, text string) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", text, parser.SkipObjectResolution)
	must(b, err)
	_, err = new(types.Config).Check("p", files, []*ast.File{file}, nil)
	must(b, err)
}
