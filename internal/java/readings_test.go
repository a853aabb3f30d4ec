package java_test

import (
	"archive/zip"
	"encoding/binary"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

// classWith returns the class file of a public class with some methods, each "public static native void".
func classWith(name string, methods ...string) string {
	texts := append([]string{name, "java/lang/Object", "()V"}, methods...)
	out := []byte{0xCA, 0xFE, 0xBA, 0xBE, 0, 0, 0, 52}
	put := func(numbers ...int) {
		for _, n := range numbers {
			out = binary.BigEndian.AppendUint16(out, uint16(n))
		}
	}
	put(len(texts) + 3)
	out = append(out, 7, 0, 3, 7, 0, 4)
	for _, text := range texts {
		out = append(out, 1)
		put(len(text))
		out = append(out, text...)
	}
	put(0x21, 1, 2, 0, 0, len(methods))
	for i := range methods {
		put(0x109, 6+i, 5, 0)
	}
	put(0)
	return string(out)
}

// zipOf takes the name and then the contents of each entry.
func zipOf(entries ...string) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for entry := range slices.Chunk(entries, 2) {
		w, _ := archive.Create(entry[0])
		_, _ = w.Write([]byte(entry[1]))
	}
	_ = archive.Close()
	return out.String()
}

// A build is files by path. Its methods return a copy with more.
type build map[string]string

func (b build) with(path, text string) build {
	more := maps.Clone(b)
	more[path] = text
	return more
}

func (b build) calling(code string) build {
	return b.with("src/main/java/p/A.java", "package p; class A { void f() throws Exception { "+code+" } }")
}

func (b build) publishing(name, jar string) build {
	base := "m2/t/" + name + "/1/" + name + "-1"
	return b.with(".mvn/maven.config", "-Dmaven.repo.local=m2").with(base+".jar", jar).
		with(base+".pom", "<project><groupId>t</groupId><artifactId>"+name+"</artifactId><version>1</version></project>")
}

func pom(body string) build {
	return build{"pom.xml": "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version>" + body + "</project>"}
}

func compiling(settings string) string {
	return "<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>" + settings + "</configuration></plugin></plugins></build>"
}

func dependingOn(name string) string {
	return "<dependencies><dependency><groupId>t</groupId><artifactId>" + name + "</artifactId><version>1</version></dependency></dependencies>"
}

// save writes a build as if at one moment, but for the files that were edited later.
func (b build) save(t *testing.T, edited ...string) string {
	root, then := writeTree(t, b), time.Now().Add(-time.Hour)
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || slices.Contains(edited, relative(root, path)) {
			return err
		}
		return os.Chtimes(path, then, then)
	})
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// verdictOn is "error", "unknown" or "valid", and then "+warning" if there is one.
func verdictOn(t *testing.T, root string, options ambit.Options) string {
	t.Helper()
	workspace, err := ambit.Open(t.Context(), []string{root}, options)
	if err != nil {
		t.Fatal(err)
	}
	verdict, warning := "valid", ""
	for analysis, err := range workspace.Analyses(t.Context(), 0) {
		if err != nil {
			t.Fatal(err)
		}
		if diag.HasErrors(analysis.Diagnostics) {
			return "error"
		}
		if len(analysis.Unknown) > 0 {
			verdict = "unknown"
		}
		if len(analysis.Diagnostics) > 0 {
			warning = "+warning"
		}
	}
	return verdict + warning
}

func TestAnErrorHoldsUnderEveryReadingOfTheBuild(t *testing.T) {
	const (
		absentParent = "<parent><groupId>x</groupId><artifactId>parent</artifactId><version>1</version></parent>"
		source       = "src/main/java/p/A.java"
		services     = "META-INF/services/javax.annotation.processing.Processor"
		addsFirst    = "abstract class L extends java.util.AbstractList<String> { public boolean addFirst(String s) { return true; } }"
	)
	library := zipOf("c/C.class", classWith("c/C", "old"))
	processed := pom(dependingOn("tool")).publishing("tool", zipOf(services, "# comment\nt.Tool\n"))
	generated := processed.with("target/generated-sources/annotations/p/Made.java", "package p; class Made { static void old() {} }").with(".gitignore", "target/")
	parsed := pom("").with("target/generated-sources/antlr4/p/Made.java", "package p; class Made {}").with("src/main/antlr4/G.g4", "").with(".gitignore", "target/")
	kotlin := build{"build.gradle": "", "src/main/kotlin/k/K.kt": ""}
	compiled := kotlin.with("build/classes/kotlin/main/k/K.class", classWith("k/K", "old"))
	gradle := build{"build.gradle": "dependencies { implementation 't:c:1' }\n"}.publishing("c", library)
	android := build{
		"build.gradle":     "plugins { id 'com.android.application' }\nandroid { compileSdk 34 }\ndependencies { debugImplementation files('libs/c.aar') }",
		"local.properties": "sdk.dir=sdk", "libs/c.aar": zipOf("classes.jar", library), "src/debug/java/p/Debug.java": "package p; class Debug {}",
		"sdk/platforms/android-34/android.jar": zipOf("android/Log.class", classWith("android/Log", "d")),
		"build/intermediates/compile_and_runtime_not_namespaced_r_class_jar/debug/processDebugResources/R.jar": zipOf("p/R.class", classWith("p/R")),
	}
	atEight := func(artifact string) build {
		return pom(dependingOn(artifact)+compiling("<release>8</release>")).with(".mvn/maven.config", "-Dmaven.repo.local=m2")
	}
	record := `{"ambit": 1, "build": "maven", "modules": [{"name": "a", "roots": ["src/main/java"], "classPath": ["tool.jar"], "classes": "target/classes"}]}`
	recorded := build{"ambit.json": record, "tool.jar": zipOf(services, "t.Tool"), "target/classes/p/A.class": classWith("p/A")}
	sharing := func(name, excluded string) string {
		return "<project><groupId>g</groupId><artifactId>" + name + "</artifactId><version>1</version>" + strings.Replace(
			compiling("<excludes><exclude>"+excluded+"</exclude></excludes>"), "<build>", "<build><sourceDirectory>../src/main/java</sourceDirectory>", 1) + "</project>"
	}
	shared := pom("<packaging>pom</packaging><modules><module>x</module><module>y</module></modules>").
		with("x/pom.xml", sharing("x", "p/**")).with("y/pom.xml", sharing("y", "q/**"))
	modules := func(list string) build {
		return build{"ambit.json": `{"ambit": 1, "modules": [{"name": "a", "roots": ["src/main/java"], "options": ["--release", "8"], ` + list + `]}`}
	}
	stubbed := modules(`"siblings": ["stubs"]}, {"name": "stubs", "roots": ["stubs"], "options": ["--release", "8"]}`).
		with("stubs/java/util/Later.java", "package java.util; public interface Later extends List<String> {}").
		with("stubs/java/util/Stack.java", "package java.util; public class Stack<E> { public void stub() {} }")
	versions := modules(`"classPath": ["1.jar"]}, {"name": "b", "roots": ["b"], "classPath": ["2.jar"]}`).
		with("1.jar", zipOf("c/C.class", classWith("c/C", "one"), "c/D.class", classWith("c/D", "same"))).
		with("2.jar", zipOf("c/C.class", classWith("c/C", "two"), "c/D.class", classWith("c/D", "same"))).
		with("b/B.java", "class B { { c.C.two(); c.D.same(); } }")
	scripts := build{"lib/Util.java": "class Util {}", "two.java": "//JAVA 17+\nclass Main {}"}.publishing("c", library)
	for _, c := range []struct {
		name   string
		build  build
		edited string
		want   string
	}{
		{"stated level", pom(compiling("<release>11</release>")).calling("record R() {}"), "", "error"},
		{"level that a parent may raise", pom(absentParent + compiling("<source>11</source>")).calling("record R() {}"), "", "unknown"},
		{"level that a plugin may raise", build{"build.gradle": "plugins { id 'x' }\nsourceCompatibility = 11"}.calling("record R() {}"), "", "unknown+warning"},
		{"plain mistake under an absent parent", pom(absentParent).calling(`int i = "";`), "", "error"},
		{"API of an earlier JDK", pom(compiling("<source>8</source>")).calling(addsFirst), "", "unknown"},
		{"stated API", pom(compiling("<release>21</release>")).calling(addsFirst), "", "error"},
		{"plugin that may write sources", pom("<build><plugins><plugin><artifactId>x</artifactId><executions><execution><goals><goal>y</goal></goals></execution></executions></plugin></plugins></build>").calling("Made m;"), "", "unknown"},
		{"plugin that runs too late", pom("<build><plugins><plugin><artifactId>x</artifactId><executions><execution><phase>verify</phase><goals><goal>y</goal></goals></execution></executions></plugin></plugins></build>").calling("Made m;"), "", "error"},
		{"argument that is not followed", pom(compiling("<compilerArgs><arg>-Xbootclasspath/a:x.jar</arg></compilerArgs>")).calling("x.X x;"), "", "unknown"},
		{"certain version", gradle.calling("c.C.fresh();"), "", "error"},
		{"doubtful version", gradle.with("build.gradle", gradle["build.gradle"]+"configurations.all { resolutionStrategy.eachDependency { it.useVersion '2' } }").calling("c.C.fresh();"), "", "unknown+warning"},
		{"packaging that compiles nothing", pom("<packaging>pom</packaging>").calling(`int i = "";`), "", "unknown+warning"},
		{"root that a parent shares with the module that compiles it", shared.calling(`int i = "";`), "", "error"},
		{"later class from a backport", atEight("jsr166").calling("java.util.concurrent.Flow.Subscription s;"), "", "unknown"},
		{"later class from any jar", atEight("absent").calling("java.util.concurrent.Flow.Subscription s;"), "", "unknown+warning"},
		{"class of no JDK", atEight("jsr166").calling("java.util.concurrent.Flw f;"), "", "error"},
		{"later member", atEight("jsr166").calling("java.util.List.of();"), "", "error"},
		{"later class among modules", pom(dependingOn("jsr166") + compiling("<release>11</release>")).calling("java.util.HexFormat f;"), "", "error"},

		{"processor that wrote nothing", recorded.calling("Made m;"), "target/classes/p/A.class", "error"},
		{"processor that has not seen the edit", recorded.calling("Made m;"), source, "unknown"},
		{"processor in a failed build", recorded.with("ambit.json", strings.Replace(record, `"name"`, `"failed": true, "name"`, 1)).calling("Made m;"), "target/classes/p/A.class", "unknown"},
		{"processor by its service", processed.calling("Made m;"), "", "unknown"},
		{"processor by name alone", pom(dependingOn("text-processor")).publishing("text-processor", library).calling("Made m;"), "", "error"},
		{"processor that is off", processed.with("pom.xml", pom(dependingOn("tool") + compiling("<proc>none</proc>"))["pom.xml"]).calling("Made m;"), "", "error"},
		{"fresh output", generated.calling("Made.old();"), "", "valid"},
		{"mistake about fresh output", generated.calling("Made.fresh();"), "", "error"},
		{"new member of stale output", generated.calling("Made.fresh();"), source, "unknown+warning"},
		{"new class beside stale output", generated.calling("Further f;"), source, "unknown+warning"},
		{"use of stale output", generated.calling("Made.old();"), source, "unknown"},
		{"plain mistake beside stale output", generated.calling(`Made.old(); int i = "";`), source, "error"},
		{"output that Java does not feed", parsed.calling("Made m;"), source, "valid"},
		{"output of an edited grammar", parsed.calling("Made m;"), "src/main/antlr4/G.g4", "unknown"},

		{"sibling's stub in a standard package", stubbed.calling("java.util.Later l = null; java.util.Collections.sort(l);"), "", "valid"},
		{"sibling's copy of a standard class", stubbed.calling("new java.util.Stack<String>().stub();"), "", "error"},
		{"two versions of a jar", versions.calling("c.C.one(); c.D.same();"), "", "valid"},
		{"member of the other version", versions.calling("c.C.two();"), "", "error"},

		{"Kotlin that is not compiled", kotlin.calling("k.K.old();"), "", "unknown"},
		{"forgotten import beside Kotlin", kotlin.calling("Point p;"), "", "unknown+warning"},
		{"namesake in Kotlin", kotlin.with("src/main/kotlin/p/Shapes.kt", "data class Point(val x: Int)").calling("Point p;"), "", "unknown"},
		{"namesake in a schema", kotlin.with("src/main/proto/map.proto", "message Point {}").calling("Point p;"), "", "unknown"},
		{"namesake from a grammar", kotlin.with("src/main/javacc/G.jj", "").calling("ParseException e;"), "", "unknown"},
		{"compiled Kotlin", compiled.calling("k.K.old();"), source, "valid"},
		{"mistake about compiled Kotlin", compiled.calling("k.K.fresh();"), source, "error"},
		{"edited Kotlin", compiled.calling("k.K.fresh();"), "src/main/kotlin/k/K.kt", "unknown+warning"},
		{"Android", android.calling("android.Log.d(); c.C.old(); R r; Debug d;"), "", "valid"},
		{"JBang", scripts.with("one.java", "//DEPS t:c:1\n//SOURCES lib/*.java\nclass Main { Util u; { c.C.old(); } }"), "", "valid"},
		{"JBang without its jar", scripts.with("one.java", "//DEPS t:absent:1\nclass Main { x.X x; }"), "", "unknown"},
		{"JBang without a dependency", scripts.with("one.java", "//JAVA 17+\nclass Main { c.C c; }"), "", "error"},
		{"Ant", build{"build.xml": "<project><javac srcdir='src'/></project>"}.calling("x.X x;"), "", "unknown"},
		{"undecodable byte", build{"A.java": "/* \xe9 */ class A {}"}, "", "valid+warning"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := verdictOn(t, c.build.save(t, c.edited), ambit.Options{Options: sema.Options{JDK: "none"}}); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
	t.Run("unsaved text", func(t *testing.T) {
		root := generated.calling("").save(t)
		overlay := map[string]string{filepath.Join(root, source): generated.calling("Made.fresh();")[source]}
		if got := verdictOn(t, root, ambit.Options{Options: sema.Options{JDK: "none"}, Overlay: overlay}); got != "unknown+warning" {
			t.Errorf("got %s", got)
		}
	})
	t.Run("internals of a later JDK", func(t *testing.T) {
		settings := compiling("<source>21</source><compilerArgs><arg>--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg></compilerArgs>")
		root := pom(settings).calling("com.sun.tools.javac.tree.JCTree.JCAnyPattern p;").save(t)
		if got := verdictOn(t, root, ambit.Options{Options: sema.Options{JDK: testenv.JDK(t, "17")}}); got != "unknown" {
			t.Errorf("got %s", got)
		}
	})
	t.Run("exports", func(t *testing.T) {
		options := ambit.Options{Options: sema.Options{JDK: testenv.JDK(t, "25")}}
		for parent, want := range map[string]string{"": "error", absentParent: "unknown"} {
			if got := verdictOn(t, pom(parent+compiling("<source>17</source>")).calling("sun.nio.ch.DirectBuffer b;").save(t), options); got != want {
				t.Errorf("with the parent %q: got %s, want %s", parent, got, want)
			}
		}
	})
}
