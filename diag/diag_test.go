package diag

import (
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/source"
)

func TestSortKeepsTheOrderAtOnePlace(t *testing.T) {
	a, b := source.New("a", ""), source.New("b", "")
	at := func(file *source.File, start source.Pos, message string) Diagnostic {
		return Diagnostic{Location: source.Location{File: file, Span: source.Span{Start: start}}, Message: message}
	}
	list := []Diagnostic{at(b, 0, "4"), at(a, 7, "2"), at(a, 7, "3"), at(a, 1, "1")}
	Sort(list)
	got := ""
	for _, d := range list {
		got += d.Message
	}
	if got != "1234" {
		t.Errorf("got the order %s", got)
	}
}

func TestWarningsAreNotErrors(t *testing.T) {
	if HasErrors([]Diagnostic{{Severity: Warning}}) || !HasErrors([]Diagnostic{{Severity: Warning}, {Severity: Error}}) {
		t.Error("HasErrors must count errors only")
	}
}

func TestNearest(t *testing.T) {
	for _, test := range []struct{ name, candidates, want string }{
		{"lenght", "size length", "length"},
		{"string", "String strong", "String"},
		{"cout", "count court", "count"},
		{"x", "y z", ""},
		{"total", "total", ""},
		{"apple", "orange", ""},
		{"计数器", "计算器", "计算器"},
	} {
		candidates := strings.Fields(test.candidates)
		for range 2 {
			if got := Nearest(test.name, slices.Values(candidates)); got != test.want {
				t.Errorf("Nearest(%s, %v) = %q, want %q", test.name, candidates, got, test.want)
			}
			slices.Reverse(candidates)
		}
	}
}
