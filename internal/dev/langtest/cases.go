// Package langtest holds what the tests of the teaching languages share. It drives a language only through
// package sema, as the commands do.
package langtest

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Case is a small program with its expectations. A file holds many, in this form:
//
//	--- the name of the case
//	the program, in which «code» stands just before each place that gets an error or a fault,
//	and ‹label› before some names: those with one label, and only those, must mean the same symbol
//	=== input
//	standard input (optional)
//	=== output
//	standard output; only a case that has this part is run
type Case struct {
	Name, Marked  string
	Input, Output string
	Runs          bool
}

var marker = regexp.MustCompile(`«[^»]*»|‹[^›]*›`)

// Text returns the program without its markers.
func (c Case) Text() string { return marker.ReplaceAllString(c.Marked, "") }

// ReadCases reads the cases in testdata/*.cases.
func ReadCases(t testing.TB) (cases []Case) {
	paths, err := filepath.Glob("testdata/*.cases")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, chunk := range strings.Split("\n"+strings.ReplaceAll(string(data), "\r\n", "\n"), "\n--- ")[1:] {
			var c Case
			c.Name, chunk, _ = strings.Cut(chunk, "\n")
			chunk, c.Output, c.Runs = strings.Cut(chunk, "\n=== output")
			c.Marked, c.Input, _ = strings.Cut(chunk, "\n=== input\n")
			c.Output = strings.Trim(c.Output, "\n")
			cases = append(cases, c)
		}
	}
	return cases
}

// Cases checks every case, once with each kind of line end.
func Cases(t *testing.T, language sema.Language, options sema.Options) {
	for _, c := range ReadCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				saved := c
				saved.Marked = strings.ReplaceAll(c.Marked, "\n", lineEnd)
				if saved.check(t, language, options); t.Failed() {
					t.Fatalf("with line ends %q", lineEnd)
				}
			}
		})
	}
}

func (c Case) check(t *testing.T, language sema.Language, options sema.Options) {
	p := Open(t, language, options, c.Text())
	analysis := p.Analyze(sema.WantTrace)
	Consistent(t, analysis)
	found := analysis.Diagnostics
	if c.Runs && len(found) == 0 {
		output, outcome := p.Run(c.Input)
		if output = strings.TrimRight(output, "\n"); output != c.Output {
			t.Errorf("the output is\n%s\nwant\n%s", output, c.Output)
		}
		if outcome.Fault != nil {
			found = []diag.Diagnostic{*outcome.Fault}
		}
		if outcome.Fault != nil && outcome.Status == 0 {
			t.Error("the status after a fault is 0")
		}
	}

	describe := func(at source.Pos, code string) string { return fmt.Sprint(p.File.Position(at), code) }
	var got, want []string
	for _, d := range found {
		got = append(got, describe(d.Start, d.Code))
	}
	labels, symbols, removed := map[sema.Key]string{}, map[string]sema.Key{}, 0
	for _, m := range marker.FindAllStringIndex(c.Marked, -1) {
		at, mark := source.Pos(m[0]-removed), c.Marked[m[0]:m[1]]
		removed += len(mark)
		if strings.HasPrefix(mark, "«") {
			want = append(want, describe(at, strings.Trim(mark, "«»")))
			continue
		}
		o := analysis.At(at)
		if o == nil || o.Start != at {
			t.Fatalf("%s is not bound", describe(at, mark))
		}
		key := sema.KeyOf(o.Symbol)
		if _, seen := symbols[mark]; !seen && labels[key] == "" {
			labels[key], symbols[mark] = mark, key
		} else if symbols[mark] != key {
			t.Errorf("%s means %s", describe(at, mark), key.ID)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the errors are %v, want %v", got, want)
		for _, d := range found {
			t.Log(d.Message)
		}
	}
}
