package project_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/project"
	"github.com/ambit/ambit/sema"
)

// Maven builds testdata/debian offline, and its debug log gives the class path of each run of javac.
func TestClassPathsMatchMaven(t *testing.T) {
	if testing.Short() {
		t.Skip("runs Maven")
	}
	repository := testenv.MavenRepository(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/debian")); err != nil {
		t.Fatal(err)
	}
	p, err := project.Machine{MavenRepository: repository}.Load(t.Context(), request(t, sema.Options{}, dir))
	if err != nil {
		t.Fatal(err)
	}
	mvn := exec.CommandContext(t.Context(), testenv.Program(t, "mvn"), "--offline", "--batch-mode", "--debug", "-Dmaven.repo.local="+repository, "test-compile")
	mvn.Dir, mvn.Env = dir, append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	log, err := mvn.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log[max(0, len(log)-4000):])
	}
	wanted := map[string][]string{}
	for _, match := range regexp.MustCompile(`(?m)^.*DEBUG.* -d (\S+) -classpath (\S+)`).FindAllStringSubmatch(string(log), -1) {
		wanted[match[1]] = filepath.SplitList(strings.TrimSuffix(match[2], ":"))[1:]
	}
	output := func(m *project.Module) string {
		return filepath.Join(m.Dir, "target", map[bool]string{false: "classes", true: "test-classes"}[m.Test])
	}
	if len(wanted) != len(p.Modules) {
		t.Errorf("Maven ran javac %d times, for %d modules", len(wanted), len(p.Modules))
	}
	for _, m := range p.Modules {
		// Siblings come before jars here, so the order is compared within each kind.
		isJar := func(entry string) bool { return strings.HasSuffix(entry, ".jar") }
		entries, d := wanted[output(m)], m.Dependencies()
		want := slices.DeleteFunc(slices.Clone(entries), isJar)
		want = append(want, slices.DeleteFunc(entries, func(entry string) bool { return !isJar(entry) })...)
		got := append(each(d.Siblings, output), each(d.Jars, func(jar project.Jar) string { return jar.Path })...)
		if !slices.Equal(got, want) || d.Incomplete() {
			t.Errorf("%s:\n got %v\nwant %v\nmissing %v %v", m.Name, got, want, d.Missing, d.Gaps)
		}
		t.Logf("%s: %d entries", m.Name, len(want))
	}
}
