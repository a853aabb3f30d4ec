package edit_test

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
)

type files = map[string]string

// openPOM makes a project whose one dependency is missing.
const openPOM = `<project><groupId>p.q</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<dependencies><dependency><groupId>absent</groupId><artifactId>lib</artifactId><version>1</version></dependency></dependencies></project>`

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func folder(t testing.TB, contents files) string {
	dir := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		must(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

func read(t testing.TB, dir string) files {
	found := files{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func open(t testing.TB, dir string) *ambit.Workspace {
	w, err := edit.Open(t.Context(), []string{dir}, ambit.Options{Options: sema.Options{JDK: "none"}})
	must(t, err)
	return w
}

func resolve(t testing.TB, w *ambit.Workspace, query string) ambit.Target {
	target, err := w.Resolve(t.Context(), query)
	must(t, err)
	return target
}

func holds(t testing.TB, dir string, want files) {
	t.Helper()
	if diff := cmp.Diff(want, read(t, dir)); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// sides reads texts in which "«old→new»" marks what changes. That goes for the files' names too.
func sides(marked files) (before, after files) {
	side := func(text string, which int) string {
		for {
			head, rest, found := strings.Cut(text, "«")
			if !found {
				return text
			}
			both, tail, _ := strings.Cut(rest, "»")
			text = head + strings.Split(both, "→")[which] + tail
		}
	}
	before, after = files{}, files{}
	for name, text := range marked {
		before[side(name, 0)], after[side(name, 1)] = side(text, 0), side(text, 1)
	}
	return before, after
}

// inProject puts sources where openPOM has them.
func inProject(sources files, others ...files) files {
	all := files{"pom.xml": openPOM}
	for name, text := range sources {
		all["src/main/java/"+name] = text
	}
	for _, more := range others {
		maps.Copy(all, more)
	}
	return all
}

// verdict is an error's text, after "doubt: " if the change can be forced.
func verdict(err error) string {
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok && refusal.Forced != nil {
		return "doubt: " + err.Error()
	} else if err != nil {
		return err.Error()
	}
	return "accepted"
}
