package langkit_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/langtest"
	"github.com/ambit/ambit/internal/teaching/cymbol"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Cymbol, the smallest of the languages, stands in for them all.
func open(t *testing.T, text string) langtest.Program {
	return langtest.Open(t, cymbol.Language{}, sema.Options{}, text)
}

func TestNotes(t *testing.T) {
	found := open(t, "int total; int total; int n = totl + unlike;").Analyze(0).Diagnostics
	if len(found) != 3 {
		t.Fatalf("got %+v", found)
	}
	if notes := found[0].Notes; len(notes) != 1 || notes[0].Start != 4 {
		t.Errorf("the duplicate has the notes %+v", notes)
	}
	if d := found[1]; d.Notes[0].Message != "did you mean 'total'?" || d.Fixes[0].Edits[0].Text != "total" {
		t.Errorf("the misspelling gives %+v", d)
	}
	if notes := found[2].Notes; len(notes) != 0 {
		t.Errorf("a name like no other has the notes %+v", notes)
	}
}

func TestTooManyErrors(t *testing.T) {
	found := open(t, strings.Repeat("#", 3*langkit.MaxErrors)).Analyze(0).Diagnostics
	if len(found) != langkit.MaxErrors+1 || found[langkit.MaxErrors].Code != "too.many.errors" {
		t.Errorf("%d errors", len(found))
	}
}

func TestTraceShowsTheWalkAndWhatIsHidden(t *testing.T) {
	var lines []string
	for _, e := range open(t, "int x; class A { int x; }; class B : A { void m() { int x = x; true; } };").Analyze(sema.WantTrace).Trace {
		if e.Name != "x" && e.Name != "true" {
			continue
		}
		line := string(e.Kind) + " " + e.Symbol.ID()
		for _, scope := range e.Walked {
			line += " " + scope.Name
		}
		if e.Shadows != nil {
			line += " over " + e.Shadows.ID()
		}
		lines = append(lines, line)
	}
	want := []string{
		"define x", "define A#x over x", "lookup A#x LocalScope0 m B A", "define @1:57 over A#x",
		"lookup true LocalScope0 m B A GlobalScope prelude",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("got %q", lines)
	}
}

func TestFind(t *testing.T) {
	p := open(t, "struct A { int x; int y; }; struct B { int x; }; void f(int y, int z) { print(z); }")
	for query, want := range map[string]string{
		"A#x": "A#x", "B.x": "B#x", "x": "A#x B#x", "y": "A#y", "f.y": "@1:61", "z": "@1:68", "@1:68": "@1:68",
		"f()": "f", "print": "print", "C.x": "", "": "",
	} {
		found, err := p.Find(t.Context(), query)
		var ids []string
		for _, s := range found {
			ids = append(ids, s.ID())
		}
		if got := strings.Join(ids, " "); got != want || err != nil {
			t.Errorf("%q finds %q (error %v), want %q", query, got, err, want)
		}
	}
}

func TestSnapshots(t *testing.T) {
	ctx, folder := t.Context(), t.TempDir()
	a, b, unsaved := filepath.Join(folder, "a.cymbol"), filepath.Join(folder, "b.cymbol"), filepath.Join(folder, "aa.cymbol")
	if err := errors.Join(os.WriteFile(a, []byte("int disk;"), 0o600), os.WriteFile(b, []byte("int other;"), 0o600)); err != nil {
		t.Fatal(err)
	}
	first, _ := cymbol.Language{}.Open(ctx, sema.Request{Files: []string{a, b}})
	second, _ := first.With(ctx, map[string]*source.File{a: source.New(a, "int edited;"), unsaved: source.New(unsaved, "int new;")})
	third, _ := second.With(ctx, map[string]*source.File{a: nil, unsaved: nil})

	for want, program := range map[string]sema.Program{"disk other ": first, "edited new other ": second, "disk other": third} {
		got := ""
		for _, path := range program.Files() {
			outline, err := program.Outline(ctx, path)
			if err != nil {
				t.Fatal(err)
			}
			if users, _ := program.Users(ctx, outline[0]); !slices.Equal(users, []string{path}) {
				t.Errorf("%s is used by %v", outline[0].Name(), users)
			}
			got += outline[0].Name() + " "
		}
		if strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}

	before, _ := third.Analyze(ctx, b, sema.WantScopes)
	fourth, _ := third.With(ctx, map[string]*source.File{a: nil})
	if after, _ := fourth.Analyze(ctx, b, sema.WantOccurrences); after != before {
		t.Error("a file that did not change was analysed again")
	}
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := fourth.Analyze(cancelled, a, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling, the error is %v", err)
	}
}
