package record

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestRunsOverOneFolderBecomeModules(t *testing.T) {
	top := t.TempDir()
	in := func(path string) string { return filepath.Join(top, path) }
	javac := func(name, root, release string, files ...string) entry {
		e := entry{
			"name": {name}, "dir": {top}, "buildDir": {in("target")}, "root": {in(root)}, "output": {in("target/classes")},
			"argument": {"-d", in("target/classes"), "-g", "--release", release, "-classpath", in("target/classes") + string(filepath.ListSeparator) + in("empty")},
		}
		for _, file := range files {
			e["argument"] = append(e["argument"], in(root+"/"+file))
		}
		return e
	}
	base, packages := javac("base", "src/main/java", "8", "A.java", "B.java"), javac("packages", "src/main/java", "9", "p/package-info.java")
	base["exclude"], packages["include"] = []string{"**/package-info.java", "old/**"}, []string{"**/package-info.java"}
	file := assemble(Request{Root: top}, entries{packages, javac("nine", "src/main/java9", "9", "module-info.java"), base}, map[string]string{})
	if len(file.Modules) != 2 {
		t.Fatalf("modules: %+v", file.Modules)
	}
	if m := file.Modules[0]; m.Name != "base" || m.Siblings != nil || m.ClassPath != nil || !slices.Equal(m.Excludes, []string{"old/**"}) || !slices.Equal(m.Options, []string{"--release", "8"}) {
		t.Errorf("the base is %+v", m)
	}
	if m := file.Modules[1]; m.Main != "base" || !slices.Equal(m.Siblings, []string{"base"}) {
		t.Errorf("the module declaration's run is %+v", m)
	}
}

func TestOnlyFailuresOtherThanJavacsAreExplained(t *testing.T) {
	const javac = "* What went wrong:\nExecution failed for task ':compileJava'.\n> Compilation failed; see the compiler output below.\n* Try:\n"
	const other = "* What went wrong:\nCould not resolve a:b:1.\n* Try:\nRun with --scan."
	for log, want := range map[string]string{javac: "", javac + other: "Could not resolve a:b:1.", "no java here": "no java here"} {
		if got := strings.Join(explainGradle(strings.Split(log, "\n")), "\n"); got != want {
			t.Errorf("%q is explained by %q", log, got)
		}
	}
}

func TestMavensSettingsAreInputsEvenIfAbsent(t *testing.T) {
	top := t.TempDir()
	inputs := mavenInputs(top)
	for _, name := range []string{"maven.config", "jvm.config", "extensions.xml"} {
		if !slices.Contains(inputs, filepath.Join(top, ".mvn", name)) {
			t.Errorf("%s is not among %q", name, inputs)
		}
	}
}
