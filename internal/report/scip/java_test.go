package scip_test

import (
	"archive/zip"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scip-code/scip/bindings/go/scip"

	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

const reactor = `-- pom.xml --
<project><groupId>org.shop</groupId><artifactId>parent</artifactId><version>1.2</version><packaging>pom</packaging>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<modules><module>core</module><module>app</module></modules></project>
-- core/pom.xml --
<project><parent><groupId>org.shop</groupId><artifactId>parent</artifactId><version>1.2</version></parent>
<artifactId>core</artifactId></project>
-- core/src/main/java/core/Cart.java --
package core;
public class Cart { public void add(int n) {} public void add(String s) {} }
-- app/pom.xml --
<project><parent><groupId>org.shop</groupId><artifactId>parent</artifactId><version>1.2</version></parent>
<artifactId>app</artifactId>
<dependencies><dependency><groupId>org.shop</groupId><artifactId>core</artifactId><version>1.2</version></dependency></dependencies>
</project>
-- app/src/main/java/App.java --
class App { void f(core.Cart c) { c.add(String.valueOf(1)); } }
`

func TestModulesIndexedAloneMakeUpTheWhole(t *testing.T) {
	root := folderOf(t, reactor)
	whole := indexOf(t, root, builtIn)
	audit(t, whole, func(symbol string) bool { return strings.Contains(symbol, "org.shop") })
	expectLines(t, whole,
		"app/src/main/java/App.java:0:6 def scip-java maven maven/org.shop/app 1.2 App#",
		"app/src/main/java/App.java:0:19 ref scip-java maven . . core/",
		"app/src/main/java/App.java:0:36 ref scip-java maven maven/org.shop/core 1.2 core/Cart#add(+1).",
		"app/src/main/java/App.java:0:40 ref scip-java maven jdk 17 java/lang/String#")
	if parts := slices.Concat(listing(indexOf(t, root, builtIn, "app")), listing(indexOf(t, root, builtIn, "core"))); !slices.Equal(parts, listing(whole)) {
		t.Errorf("the parts have\n%s", strings.Join(parts, "\n"))
	}
}

const library = `-- lib/lib/Api.java --
package lib;
public class Api<T> {
    private void m() {}
    public static void m(int i) {}
    public void m(String s) {}
    public enum Color { RED; public static Color valueOf(int i) { return RED; } }
    public record Pair(int a, int b) {
        public Pair(int a) { this(a, a); }
        public int a(int scale) { return a * scale; }
        public String toString(int radix) { return ""; }
    }
    public record Range(int from) { public Range() { this(0); } public Range {} }
    public class Inner { public Inner() {} public Inner(T t) {} }
}
-- app/App.java --
import lib.Api;
class App {
    void f(Api<String> api, Api.Pair p) {
        Api.m(1); api.m("");
        Api.Color.valueOf(1); Api.Color.valueOf(""); Api.Color.values();
        new Api.Pair(1); new Api.Pair(1, 2); p.a(); p.a(1); p.toString(); p.toString(2);
        new Api.Range(); new Api.Range(1);
        api.new Inner(); api.new Inner("");
    }
}
`

// Navigation across repositories needs the index of a library's sources to define what its users' indexes refer to.
func TestClassFilesGiveTheSymbolsOfTheirSources(t *testing.T) {
	jdk, root := testenv.JDK(t, "25"), folderOf(t, library)
	repository := folderOf(t, "-- org/x/lib/3/lib-3.pom --\n<project><groupId>org.x</groupId></project>")
	jar, classes := filepath.Join(repository, "org/x/lib/3/lib-3.jar"), t.TempDir()
	for _, words := range [][]string{{"javac", "-d", classes, filepath.Join(root, "lib/lib/Api.java")}, {"jar", "cf", jar, "-C", classes, "."}} {
		if output, err := exec.Command(filepath.Join(jdk, "bin", words[0]), words[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	want := slices.DeleteFunc(listing(indexOf(t, root, builtIn)), func(line string) bool { return !strings.HasPrefix(line, "app/") })
	for i := range want {
		want[i] = strings.Replace(want[i], ". . lib/Api", "maven/org.x/lib 3 lib/Api", 1)
	}
	if len(want) < 40 {
		t.Fatalf("the sources give only %q", want)
	}
	if err := os.RemoveAll(filepath.Join(root, "lib")); err != nil {
		t.Fatal(err)
	}
	expectLines(t, indexOf(t, root, sema.Options{JDK: "none", ClassPath: []string{jar}}), want...)
}

// Objects declares requireNonNull(T) first, but ct.sym lists it second.
func TestJDKOverloadsAreNumberedAsJavacMeetsThem(t *testing.T) {
	jdk, root := testenv.JDK(t, "25"), folderOf(t, "-- T.java --\nclass T { Object o = java.util.Objects.requireNonNull(1); }")
	const prefix = "T.java:0:39 ref scip-java maven jdk 25 java/util/Objects#"
	expectLines(t, indexOf(t, root, sema.Options{JDK: jdk}), prefix+"requireNonNull().")
	expectLines(t, indexOf(t, root, sema.Options{JDK: jdk, Release: 25}), prefix+"requireNonNull(+1).")
}

var module = flag.String("module", "java.net.http", "the module of the JDK to index")

func TestIndexOfAJDKModuleIsValid(t *testing.T) {
	if testing.Short() {
		t.Skip("indexes a large module")
	}
	jdk, root := testenv.JDK(t, "25"), t.TempDir()
	archive, err := zip.OpenReader(filepath.Join(jdk, "lib", "src.zip"))
	if err != nil {
		testenv.Missing(t, "a JDK 25 with lib/src.zip")
	}
	defer archive.Close()
	sources, err := fs.Sub(archive, *module)
	if err == nil {
		err = os.CopyFS(root, sources)
	}
	if err != nil {
		t.Fatal(err)
	}
	index := indexOf(t, root, sema.Options{JDK: jdk})
	audit(t, index, func(symbol string) bool {
		class, _, isType := strings.Cut(symbol[strings.LastIndexByte(symbol, ' ')+1:], "#")
		files, _ := fs.Glob(sources, path.Dir(class)+"/*.java")
		return isType && len(files) > 0
	})
	occurrences := 0
	for _, d := range index.Documents {
		occurrences += len(d.Occurrences)
		if i := slices.IndexFunc(d.Symbols, func(s *scip.SymbolInformation) bool {
			return strings.Contains(s.Symbol, "#") && !strings.HasPrefix(s.Symbol, "scip-java maven jdk 25 ")
		}); i >= 0 {
			t.Fatalf("%s does not belong to the JDK", d.Symbols[i].Symbol)
		}
	}
	if t.Logf("%d occurrences in %d documents", occurrences, len(index.Documents)); occurrences == 0 {
		t.Error("the index is empty")
	}
}
