package project_test

import (
	"fmt"
	"math/rand/v2"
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
		got := append(each(d.Siblings.InOrder(), output), each(d.Jars, func(jar project.Jar) string { return jar.Path })...)
		if !slices.Equal(got, want) || d.Incomplete() {
			t.Errorf("%s:\n got %v\nwant %v\nmissing %v %v", m.Name, got, want, d.Missing, d.Gaps)
		}
		t.Logf("%s: %d entries", m.Name, len(want))
	}
}

// Maven resolves a random reactor over a repository that is a folder, and logs each class path that it would compile with.
func TestRandomClassPathsMatchMaven(t *testing.T) {
	if testing.Short() {
		t.Skip("runs Maven")
	}
	plugins, top, random := testenv.MavenRepository(t), t.TempDir(), rand.New(rand.NewPCG(*seed, 0))
	dir, repository := filepath.Join(top, "build"), filepath.Join(top, "m2")
	publishRandomLibraries(t, random, repository)
	modules := ""
	for i := range *randomProjects {
		name := fmt.Sprint("p", i)
		dependencies := randomDependenciesXML(random, randomLibraries)
		if i > 0 {
			sibling := dependencyXML(fmt.Sprint("p", random.IntN(i)), "1", pickOf(random, "", "", "<scope>test</scope>", "<scope>provided</scope>"))
			dependencies = strings.Replace(dependencies, "<dependencies>", "<dependencies>"+sibling, 1)
		}
		managed := pickOf(random, "", dependencyXML("bom", "1", "<type>pom</type><scope>import</scope>"),
			dependencyXML(fmt.Sprint("r", random.IntN(4)), "1.9", "<scope>"+pickOf(random, "compile", "runtime", "provided", "test")+"</scope>"))
		if modules += "<module>" + name + "</module>"; managed != "" {
			managed = "<dependencyManagement><dependencies>" + managed + "</dependencies></dependencyManagement>"
		}
		put(t, filepath.Join(dir, name, "pom.xml"), "<project><modelVersion>4.0.0</modelVersion><parent>"+coordinatesXML("all", "1")+"</parent><artifactId>"+name+"</artifactId>"+managed+dependencies+"</project>")
		put(t, filepath.Join(dir, name, "src/main/java/A.java"), "")
		put(t, filepath.Join(dir, name, "src/test/java/B.java"), "")
	}
	put(t, filepath.Join(dir, "pom.xml"), fmt.Sprintf(`<project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging><modules>%s</modules>
		<dependencyManagement><dependencies>%s</dependencies></dependencyManagement>
		<repositories><repository><id>central</id><url>file://%s</url></repository></repositories>
		<pluginRepositories><pluginRepository><id>central</id><url>file://%s</url></pluginRepository></pluginRepositories>
		<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><version>3.10.1</version></plugin>
		<plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.0</version></plugin></plugins></build></project>`,
		coordinatesXML("all", "1"), modules, dependencyXML("r0", "1.9", ""), repository, plugins))
	mvn := exec.CommandContext(t.Context(), testenv.Program(t, "mvn"), "--offline", "--batch-mode", "--debug", "-Daether.offline.protocols=file",
		"-Dmaven.repo.local="+filepath.Join(top, "local"), "-Dmaven.main.skip", "-Dmaven.test.skip", "test-compile")
	mvn.Dir, mvn.Env = dir, append(os.Environ(), "MAVEN_OPTS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	log, err := mvn.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log[max(0, len(log)-4000):])
	}
	wanted := map[string][]string{}
	for _, match := range regexp.MustCompile(`\(f\) (?:compilePath|testPath) = \[(.*)\]`).FindAllStringSubmatch(string(log), -1) {
		entries := strings.Split(match[1], ", ")
		wanted[entries[0]] = each(slices.DeleteFunc(entries[1:], func(entry string) bool { return !strings.HasSuffix(entry, ".jar") }), filepath.Base)
	}
	for _, m := range load(t, top, request(t, sema.Options{}, dir)).Modules {
		want, logged := wanted[filepath.Join(m.Dir, "target", map[bool]string{false: "classes", true: "test-classes"}[m.Test])]
		got := each(m.Dependencies().Jars, func(jar project.Jar) string { return filepath.Base(jar.Path) })
		if !logged || !slices.Equal(got, want) || m.Dependencies().Doubts() != 0 {
			t.Errorf("%s:\n got %v\nwant %v\ngaps %v", m.Name, got, want, m.Dependencies().Gaps)
		}
	}
	t.Logf("compared %d class paths", len(wanted))
}
