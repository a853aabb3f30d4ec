package ambit_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/source"
)

// open saves files in a new working directory, and opens it.
func open(t *testing.T, files map[string]string, options ambit.Options) *ambit.Workspace {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	options.JDK = "none"
	workspace, err := ambit.Open(t.Context(), nil, options)
	if err != nil {
		t.Fatal(err)
	}
	return workspace
}

func with(t *testing.T, workspace *ambit.Workspace, path string, file *source.File) *ambit.Workspace {
	t.Helper()
	next, err := workspace.With(t.Context(), map[string]*source.File{path: file})
	if err != nil {
		t.Fatal(err)
	}
	return next
}

// expect checks the names of a workspace's files, and the number of its diagnostics.
func expect(t *testing.T, workspace *ambit.Workspace, diagnostics int, files ...string) {
	t.Helper()
	var got []string
	for _, path := range workspace.Files() {
		got = append(got, filepath.Base(path))
	}
	list, err := workspace.Diagnostics(t.Context())
	if err != nil || len(list) != diagnostics || !slices.Equal(got, files) {
		t.Errorf("got the files %v, %d diagnostics and the error %v; want %v and %d", got, len(list), err, files, diagnostics)
	}
}

func TestOverlayHidesTheDisk(t *testing.T) {
	overlay := map[string]string{"a.tig": "1", "new.tig": "2", "../outside.tig": ")", "notes.txt": ")"}
	workspace := open(t, map[string]string{"a.tig": "unknown"}, ambit.Options{Overlay: overlay})
	expect(t, workspace, 0, "a.tig", "new.tig")
	expect(t, with(t, workspace, "a.tig", nil), 1, "a.tig", "new.tig")
}

func TestSnapshotsFollowFilesThatComeAndGo(t *testing.T) {
	first := open(t, map[string]string{"b.tig": "1"}, ambit.Options{})
	second := with(t, first, "a.tig", source.New("a.tig", "unknown"))
	third := with(t, second, "c.cymbol", source.New("c.cymbol", "int c;"))
	expect(t, first, 0, "b.tig")
	expect(t, second, 1, "a.tig", "b.tig")
	expect(t, third, 1, "a.tig", "b.tig", "c.cymbol")
	expect(t, with(t, third, "a.tig", nil), 0, "b.tig", "c.cymbol")

	if err := os.Rename("b.tig", "d.tig"); err != nil {
		t.Fatal(err)
	}
	expect(t, with(t, with(t, first, "b.tig", nil), "d.tig", nil), 0, "d.tig")
}

func TestResolveTellsWhyItFails(t *testing.T) {
	workspace := open(t, map[string]string{"a.cymbol": "void f(int n) {}", "b.tig": "let var n := 1 in n end"}, ambit.Options{})
	if _, err := workspace.Resolve(t.Context(), "m"); !errors.Is(err, ambit.ErrNoMatch) {
		t.Errorf("an unknown name gives %v", err)
	}
	_, err := workspace.Resolve(t.Context(), "n")
	if ambiguous, ok := errors.AsType[*ambit.AmbiguousError](err); !ok || len(ambiguous.Candidates) != 2 {
		t.Errorf("a name in two languages gives %v", err)
	}
}

func TestSplitPlace(t *testing.T) {
	for target, want := range map[string]string{
		`C:\src\A.java:3:14`: `C:\src\A.java`, "a:b.tig:3:14": "a:b.tig",
		"A.java:3": "", ":3:14": "", "A.java:3:-1": "", "Map::get": "", "A.java:3:99999999999": "",
	} {
		path, at, ok := ambit.SplitPlace(target)
		if ok != (want != "") || ok && (path != want || at != source.Position{Line: 3, Column: 14}) {
			t.Errorf("SplitPlace(%s) = %s, %v, %v", target, path, at, ok)
		}
	}
}
