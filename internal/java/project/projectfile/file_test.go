package projectfile

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/java/project/plan"
)

// Users keep files of version 1, so this one must open in every later release.
func TestVersion1OpensWhole(t *testing.T) {
	path, _ := filepath.Abs("testdata/version1.json")
	file, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile(path)
	if got := file.Text(filepath.Dir(path)); string(got) != strings.ReplaceAll(string(want), "\r\n", "\n") {
		t.Errorf("it is written back as\n%s", got)
	}
	fields := reflect.ValueOf(file.Modules[1])
	for i := range fields.NumField() {
		if fields.Field(i).IsZero() {
			t.Errorf("the sample does not cover %s", fields.Type().Field(i).Name)
		}
	}
	units := file.Units(path)
	tests, found := units[1], units[1].Resolve(plan.Whole)
	if tests.Main != units[0] || tests.Release != 17 || tests.Roots[0] != filepath.Join(filepath.Dir(path), "src", "test") || found.Siblings[0] != units[0] {
		t.Errorf("the tests are read as %+v", tests)
	}
	if len(found.Missing) != 1 || found.Missing[0].String() != "org.example:lib:1.2" {
		t.Errorf("missing: %v", found.Missing)
	}
}

func TestADamagedFileIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "line 1: unexpected end",
		"{\"ambit\": 1,\n}":            "line 2: invalid character",
		`{"modules": []}`:              "lacks the format's version",
		`{"ambit": 2, "novel": true}`:  "needs a newer ambit",
		`{"ambit": 1}`:                 "no modules",
		`{"ambit": 1, "modules": "a"}`: `"modules" cannot be a JSON string`,
		`{"ambit": 1, "modules": [{"name": "a", "roots": ["s"], "jars": []}]}`:                    `unknown field "jars"`,
		`{"ambit": 1, "modules": [{"name": "a"}]}`:                                                "no roots",
		`{"ambit": 1, "modules": [{"name": "a", "roots": ["s"], "siblings": ["b"]}]}`:             `refers to "b"`,
		`{"ambit": 1, "modules": [{"name": "a", "roots": ["s"]}, {"name": "a", "roots": ["t"]}]}`: "two modules",
	} {
		if _, err := Parse(text, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestAnInputThatChangesAppearsOrGoesIsNoticed(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "logic", "Plugin.kt")
	for name, change := range []func() error{
		func() error { return os.Mkdir(filepath.Dir(path), 0o777) },
		func() error { return os.WriteFile(path, []byte("a"), 0o666) },
		func() error { return os.WriteFile(path, []byte("b"), 0o666) },
		func() error { return os.Rename(path, path+"s") },
		func() error { return os.RemoveAll(filepath.Dir(path)) },
	} {
		file := File{Inputs: map[string]string{filepath.Dir(path): Digest(filepath.Dir(path))}}
		if file.Changed() != "" {
			t.Fatal("a fresh file is stale")
		}
		if err := change(); err != nil || file.Changed() == "" {
			t.Errorf("change %d goes unnoticed (%v)", name, err)
		}
	}
}

func TestAnInputPastTheLimitIsNeverUpToDate(t *testing.T) {
	path := filepath.Join(t.TempDir(), "huge")
	if err := errors.Join(os.WriteFile(path, nil, 0o666), os.Truncate(path, maxInputBytes+1)); err != nil {
		t.Fatal(err)
	}
	if file := (File{Inputs: map[string]string{path: Digest(path)}}); file.Changed() != path {
		t.Error("it is trusted")
	}
}

func FuzzProjectFile(f *testing.F) {
	sample, _ := os.ReadFile("testdata/version1.json")
	f.Add(string(sample))
	f.Add(`{"ambit":1,"modules":[{"name":"a","roots":["s"],"main":"b"},{"name":"b","roots":[""],"main":"a","options":["--release"]}]}`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(text, dir)
		if err != nil {
			return
		}
		written := file.Text(dir)
		if again, err := Parse(string(written), dir); err != nil || string(again.Text(dir)) != string(written) {
			t.Fatalf("%s does not read back: %v", written, err)
		}
		for i := range file.Modules {
			file.Modules[i].Generated = nil // They could name any folder to be walked.
		}
		for _, unit := range file.Units(Name) {
			unit.Resolve(plan.Whole)
		}
	})
}
