package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
)

func git(t *testing.T, dir string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), testenv.Program(t, "git"), append([]string{"-c", "core.excludesFile=" + os.DevNull}, arguments...)...)
	command.Dir = dir
	out, err := command.Output()
	if err != nil {
		t.Fatalf("git %v: %v", arguments, err)
	}
	return string(out)
}

func relative(dir string, paths []string) []string {
	return each(paths, func(path string) string { return filepath.ToSlash(path[len(dir)+1:]) })
}

func TestWalkAgreesWithGit(t *testing.T) {
	var archive txtar.Archive
	for name := range strings.FieldsSeq("K.java low.java a/K.java a/L.java a/b/M.java a/a/b/N.java gen/src/G.java src/gen/H.java src/S.java p/data/Tracked.java p/data/Loose.java #x/X.java") {
		archive.Files = append(archive.Files, txtar.File{Name: name})
	}
	dir := write(t, &archive)
	git(t, dir, "init")
	git(t, dir, "add", "p/data/Tracked.java")
	for _, rules := range []string{
		"data/", "a/**\n!a/K.java", "gen/\n!src", "**/a/b", "[[:upper:]].java", "[![:upper:]]*.java", "*.java\n!/src/*.java", "a/**/b", "/a/*\n!/a/b/",
		"*\n!*/\n!K.*", "a/\n!a/K.java", "K.java/", "K.java  ", `\#x`, "#x", "[K", "[]K].java", "?.java", "**", "/**/gen/**", "s**c", `\K.ja[u-w]a`,
	} {
		if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(rules+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		want := slices.Sorted(strings.FieldsSeq(git(t, dir, "ls-files", "--cached", "--others", "--exclude-standard", "*.java")))
		if got := relative(dir, request(t, sema.Options{}, dir).Files); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", rules, got, want)
		}
	}
}

const ignoredPackage = `
-- .gitignore --
data/
target/
-- src/main/java/p/A.java --
package p;
-- src/main/java/p/data/D.java --
package p.data;
-- src/main/kotlin/K.kt --
-- src/main/resources/META-INF/services/p.A --
-- target/classes/a.xml --
-- target/generated-sources/x/G.java --
`

func TestIgnoredPackagesAreSource(t *testing.T) {
	both := []string{"src/main/java/p/A.java", "src/main/java/p/data/D.java"}
	for extra, want := range map[string][]string{"": both, "-- .git/HEAD --\n-- pom.xml --\n<project/>": both, "-- .git/HEAD --": both[:1]} {
		dir := write(t, txtar.Parse([]byte(ignoredPackage+extra)))
		p := load(t, dir, request(t, sema.Options{}, dir))
		if got := relative(dir, p.Files); !slices.Equal(got, want) {
			t.Errorf("with %q: got %v, want %v", extra, got, want)
		}
		if !slices.ContainsFunc(p.ModuleOf(p.Files[0]).Files(), func(f project.File) bool { return f.Package == "p.data" }) {
			t.Errorf("with %q: p.data is not visible", extra)
		}
	}
}

func TestOtherAndGeneratedFiles(t *testing.T) {
	dir := write(t, txtar.Parse([]byte(ignoredPackage+"-- pom.xml --\n<project/>")))
	p := load(t, dir, request(t, sema.Options{}, filepath.Join(dir, "src/main/java/p/A.java")))
	others, err := p.OtherFiles(t.Context())
	if got := relative(dir, slices.Concat(others.Sources, others.Resources)); err != nil ||
		!slices.Equal(got, []string{"src/main/kotlin/K.kt", "pom.xml", "src/main/resources/META-INF/services/p.A"}) {
		t.Errorf("got %v, %v", got, err)
	}
	if p.IsGenerated(p.Files[0]) || !p.IsGenerated(filepath.Join(dir, "target/generated-sources/x/G.java")) {
		t.Error("only G.java is generated")
	}
}
