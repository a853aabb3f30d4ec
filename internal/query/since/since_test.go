package since

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/google/go-cmp/cmp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/editgen"
	"github.com/ambit/ambit/sema"
)

var seeds = flag.Uint64("seeds", 15, "how many random programs to edit")

func must(t *testing.T, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

func commit(t *testing.T, dir string) {
	repository, err := git.PlainInit(dir, false)
	must(t, err)
	tree, err := repository.Worktree()
	must(t, err)
	must(t, tree.AddGlob("."))
	_, err = tree.Commit("first", &git.CommitOptions{Author: &object.Signature{Name: "Test"}})
	must(t, err)
}

func open(t *testing.T, dir string) *ambit.Workspace {
	w, err := ambit.Open(t.Context(), []string{dir}, ambit.Options{Options: sema.Options{JDK: "none"}})
	must(t, err)
	return w
}

// identify tells diagnostics apart by the number that stays at the end of their line.
func identify(list []diag.Diagnostic) (ids []string) {
	for _, d := range list {
		_, number, _ := strings.Cut(lineOf(d), "//")
		ids = append(ids, fmt.Sprint(filepath.Base(d.File.Path), number, " ", d.Code, " ", d.Message))
	}
	slices.Sort(ids)
	return ids
}

func fullCheck(t *testing.T, dir string) []string {
	list, err := open(t, dir).Diagnostics(t.Context())
	must(t, err)
	return identify(list)
}

func checkSince(t *testing.T, dir string) (found []diag.Diagnostic, checked []string) {
	changes, err := Read(t.Context(), Request{Revision: "HEAD", Paths: []string{dir}}).Compare(t.Context(), open(t, dir))
	must(t, err)
	checked, err = changes.Affected(t.Context())
	must(t, err)
	for _, path := range checked {
		analysis, err := changes.After.Analyze(t.Context(), path, 0)
		must(t, err)
		found = append(found, changes.New(t.Context(), analysis.Diagnostics)...)
	}
	return found, checked
}

func TestExactlyTheNewErrorsAfterRandomEdits(t *testing.T) {
	news := 0
	for seed := range *seeds {
		dir, program := t.TempDir(), editgen.New(seed)
		must(t, program.Save(dir))
		commit(t, dir)
		old := fullCheck(t, dir)
		for step := range 5 {
			program.Edit()
			must(t, program.Save(dir))
			want := fullCheck(t, dir)
			for _, id := range old {
				if i := slices.Index(want, id); i >= 0 {
					want = slices.Delete(want, i, i+1)
				}
			}
			got, _ := checkSince(t, dir)
			if news += len(want); !slices.Equal(want, identify(got)) {
				t.Errorf("seed %d, edit %d:\n%s", seed, step, cmp.Diff(want, identify(got)))
				break
			}
		}
	}
	if t.Logf("%d new errors", news); news == 0 {
		t.Error("no edit broke anything")
	}
}

func TestLineEndsAndMovesAreNoNews(t *testing.T) {
	const text = "class A {\n  int n = true;\n}\n"
	dir := t.TempDir()
	path := filepath.Join(dir, "A.java")
	must(t, os.WriteFile(path, []byte(text), 0o666))
	commit(t, dir)
	must(t, os.WriteFile(path, []byte(strings.ReplaceAll(text, "\n", "\r\n")), 0o666))
	if _, checked := checkSince(t, dir); len(checked) > 0 {
		t.Errorf("checked %q", checked)
	}
	must(t, os.Mkdir(filepath.Join(dir, "src"), 0o777))
	must(t, os.Rename(path, filepath.Join(dir, "src", "A.java")))
	if found, checked := checkSince(t, dir); len(found) > 0 || len(checked) != 1 {
		t.Errorf("found %q in %q", identify(found), checked)
	}
}
