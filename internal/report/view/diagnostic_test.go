package view

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

var plain = func() Printer {
	dir, _ := filepath.Abs("project")
	return Printer{Dir: dir}
}()

// marked returns the location of the text between « and ».
func marked(name, text string) source.Location {
	before, rest, _ := strings.Cut(text, "«")
	within, after, _ := strings.Cut(rest, "»")
	span := source.Span{Start: source.Pos(len(before)), End: source.Pos(len(before + within))}
	return source.Location{File: source.New(filepath.Join(plain.Dir, name), before+within+after), Span: span}
}

func TestUnderline(t *testing.T) {
	for _, test := range []struct{ name, text, line, marks string }{
		{"plain", "int «abc» = 1;", "int abc = 1;", "    ^~~"},
		{"tabs", "\ta\t«b\tc»", "    a   b   c", "        ^~~~~"},
		{"wide", "名前 = «数量»;", "名前 = 数量;", "       ^~~~"},
		{"combining", "e\u0301 «x»", "e\u0301 x", "  ^"},
		{"control", "\x1b[2J«\x07»", `\u001b[2J\u0007`, "         ^~~~~~"},
		{"several lines", "a «b c\r\nd»", "a b c", "  ^~~"},
		{"empty span", "ab«»", "ab", "  ^"},
		{"inside a line end", "ab\r«»\n", "ab", "  ^"},
	} {
		got := string(plain.excerpt(nil, marked("f", test.text), errorStyle))
		if want := "    1 | " + test.line + "\n      | " + test.marks + "\n"; got != want {
			t.Errorf("%s: got\n%swant\n%s", test.name, got, want)
		}
	}
}

func TestLongLineIsClippedAroundTheSpan(t *testing.T) {
	filler := strings.Repeat("é", 100_000)
	got := string(plain.excerpt(nil, marked("f", filler+" «name» "+filler), errorStyle))
	line, marks, _ := strings.Cut(got, "\n")
	before, _, _ := strings.Cut(line, "name")
	if len(got) > 2*maxLine || !utf8.ValidString(got) || strings.Count(line, ellipsis) != 2 ||
		strings.Index(marks, "^~~~\n") != utf8.RuneCountInString(before) {
		t.Errorf("got\n%s", got)
	}
}

func example() diag.Diagnostic {
	d := diag.Diagnostic{Location: marked("my src/名.java", "int a;\nint «a»;"), Code: "already.defined", Message: "a is declared twice"}
	d.Note(source.Location{File: d.File, Span: source.Span{Start: 4, End: 5}}, "the first is here")
	d.Note(source.Location{}, "rename one")
	d.Fixes = []diag.Fix{{Title: "Rename", Edits: []diag.Edit{{Span: d.Span, Text: "b"}}}}
	return d
}

func TestDiagnosticText(t *testing.T) {
	want := `my src/名.java:2:5: error: a is declared twice [already.defined]
    2 | int a;
      |     ^
  my src/名.java:1:5: note: the first is here
    1 | int a;
      |     ^
  note: rename one
`
	if got := string(plain.Diagnostics(nil, []diag.Diagnostic{example()})); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	colored := Printer{Dir: plain.Dir, Color: true}.Diagnostics(nil, []diag.Diagnostic{example()})
	if !bytes.Contains(colored, []byte("\x1b[1;31merror:")) {
		t.Errorf("no colour in %q", colored)
	}
}

func TestControlCharactersAreEscapedInEveryFormat(t *testing.T) {
	const nasty = "\x1b\x07\x7f\u009b\u202e\u2028"
	d := diag.Diagnostic{Location: marked(nasty, nasty+"«"+nasty+"»"), Code: "c", Message: nasty}
	list := []diag.Diagnostic{*d.Note(d.Location, nasty)}
	for format, out := range map[string][]byte{
		"text": plain.Diagnostics(nil, list), "json": plain.DiagnosticsJSON(nil, list), "sarif": plain.SARIF(nil, list, Shortfall{Failures: []string{nasty}}, "1"),
	} {
		if bytes.ContainsAny(out, nasty) {
			t.Errorf("%s has a raw control character: %q", format, out)
		}
	}
	var decoded struct{ Path, Message string }
	if err := json.Unmarshal(plain.DiagnosticsJSON(nil, list), &decoded); err != nil || decoded.Path != nasty || decoded.Message != nasty {
		t.Errorf("JSON reads back as %q, %v", decoded, err)
	}
	if got := Safe("a\xffb\t\n"); got != `a\xffb\u0009\u000a` {
		t.Errorf("got %s", got)
	}
}
