package record

import (
	"errors"
	"os"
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

// classFrom returns an empty class file that names its source.
func classFrom(source string) string {
	text := func(s string) string { return "\x01\x00" + string(rune(len(s))) + s }
	return "\xCA\xFE\xBA\xBE\x00\x00\x00\x34\x00\x05" + text("C") + "\x07\x00\x01" + text("SourceFile") + text(source) +
		"\x00\x00\x00\x02" + strings.Repeat("\x00", 8) + "\x00\x01\x00\x03\x00\x00\x00\x02\x00\x04"
}

func TestAnOutputWithUnpackedClassesStaysOnTheClassPath(t *testing.T) {
	for _, c := range []struct {
		class, source string
		stays         bool
	}{
		{"p/A$1.class", "A.java", false}, {"p/Helper.class", "A.java", false}, {"p/Made.class", "Made.java", false},
		{"p/Script.class", "Script.kt", false}, {"lib/Old.class", "Old.java", true}, {"p/Old$Part.class", "Old.java", true},
	} {
		top := t.TempDir()
		in := func(path string) string { return filepath.Join(top, path) }
		for path, text := range map[string]string{"main/p/A.java": "", "made/p/Made.java": "", "out/" + c.class: classFrom(c.source)} {
			if err := errors.Join(os.MkdirAll(filepath.Dir(in(path)), 0o700), os.WriteFile(in(path), []byte(text), 0o600)); err != nil {
				t.Fatal(err)
			}
		}
		file := assemble(Request{Root: top}, entries{
			{"name": {"main"}, "dir": {top}, "root": {in("main")}, "output": {in("out")}, "argument": {"-s", in("made"), "-classpath", in("out")}},
			{"name": {"test"}, "dir": {top}, "root": {in("test")}, "output": {in("test-out")}, "argument": {"-classpath", in("out")}},
		}, map[string]string{})
		for _, m := range file.Modules {
			if slices.Contains(m.ClassPath, in("out")) != c.stays {
				t.Errorf("with %s from %s, the class path of %s is %q", c.class, c.source, m.Name, m.ClassPath)
			}
		}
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
