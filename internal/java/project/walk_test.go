package project_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/internal/java/project"
)

const tree = `
-- repo/.git/Hook.java --
-- repo/.gitignore --
# output
build/
/gen
Old[!0].java
*.tig
-- repo/.history/A.java --
-- repo/a.decaf --
-- repo/build/made/Made.java --
package made;
-- repo/gen/Gen.java --
-- repo/gen/OldX.java --
-- repo/src/.gitignore --
!Old2.java
-- repo/src/Old0.java --
-- repo/src/Old1.java --
-- repo/src/Old2.java --
-- repo/src/p/build/Step.java --
package p.build;
-- repo/src/p/build/Old1.java --
package p.build;
-- repo/src/p/target/Aim.java --
-- repo/src/again -> p --
-- repo/src/loop -> loop --
-- repo/src/out -> ../../outside --
-- repo/src/up -> .. --
-- outside/Far.java --
-- outside/back -> ../repo/src --
`

func TestWalk(t *testing.T) {
	dir := write(t, txtar.Parse([]byte(tree)))
	inSources := "src/Old0.java src/Old2.java src/out/Far.java src/p/target/Aim.java"
	for given, want := range map[string]string{
		".":             "a.decaf " + inSources,
		"src":           inSources,
		"gen":           "gen/Gen.java gen/OldX.java",
		"src/Old1.java": "src/Old1.java",
	} {
		files, _, err := project.Walk(t.Context(), []string{filepath.Join(dir, "repo", given)}, ".java", ".decaf")
		got := strings.ReplaceAll(filepath.ToSlash(strings.Join(files, " ")), filepath.ToSlash(dir)+"/repo/", "")
		if err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", given, got, err, want)
		}
	}
}

func TestWalkReportsCycles(t *testing.T) {
	_, problems, err := project.Walk(t.Context(), []string{filepath.Join(write(t, txtar.Parse([]byte(tree))), "repo")}, ".java")
	got := each(problems, func(p project.Problem) string { return filepath.Base(p.Path) })
	if err != nil || !slices.Equal(got, []string{"loop", "up"}) {
		t.Errorf("got %v, %v", problems, err)
	}
}

func TestFoldersAreRememberedOnlyUntilDone(t *testing.T) {
	dir := t.TempDir()
	ctx, done := project.ReadingFoldersOnce(t.Context())
	count := func() int {
		files, _, _ := project.Walk(ctx, []string{dir}, ".java")
		return len(files)
	}
	before := count()
	if err := os.WriteFile(filepath.Join(dir, "A.java"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, innerDone := project.ReadingFoldersOnce(ctx)
	innerDone()
	during := count()
	if done(); before != 0 || during != 0 || count() != 1 {
		t.Errorf("got %d, %d and %d files", before, during, count())
	}
}

func TestWalkNamesAMissingPath(t *testing.T) {
	if _, _, err := project.Walk(t.Context(), []string{"no such folder"}, ".java"); err == nil || !strings.HasPrefix(err.Error(), "no such folder: ") {
		t.Errorf("got %v", err)
	}
}
