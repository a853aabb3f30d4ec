package java_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

// mavenProject saves a project that takes its jars from the given repository.
func mavenProject(t *testing.T, files map[string]string, repository string) string {
	files[".mvn/maven.config"] = "-Dmaven.repo.local=" + repository
	return writeTree(t, files)
}

// debianProject copies the project whose class paths the package project compares with Maven's.
func debianProject(t *testing.T, repository string) string {
	root := mavenProject(t, map[string]string{}, repository)
	if err := os.CopyFS(root, os.DirFS("project/testdata/debian")); err != nil {
		t.Fatal(err)
	}
	return root
}

func modulesOf(t *testing.T, root string) []sema.ProjectModule {
	projects, err := open(t, sema.Options{JDK: "none"}, root).Projects(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return projects[0].Modules
}

func TestMavenProjectAgreesWithJavac(t *testing.T) {
	t.Parallel()
	jdk, root := testenv.JDK(t, "25"), debianProject(t, testenv.MavenRepository(t))
	modules := modulesOf(t, root)
	var input []string
	for _, m := range modules {
		// javac compiles the siblings too, so it needs their jars, after the module's own.
		var path, theirs []string
		for _, sibling := range modules {
			if slices.Contains(m.Requires, sibling.Name) {
				path, theirs = append(path, sibling.Roots...), append(theirs, sibling.ClassPath...)
			}
		}
		classPath := strings.Join(slices.Concat(path, m.ClassPath, theirs), string(filepath.ListSeparator))
		input = append(input, strings.Join([]string{m.Roots[0], "--release", strconv.Itoa(m.Release), "-cp", classPath}, "\t"))
	}
	score(t, open(t, sema.Options{JDK: jdk}, root), askOracle(t, input))
}

// bindings maps the place of each bound name under root to its symbol and its type. Any error fails the test.
func bindings(t *testing.T, root string) map[[3]string][]string {
	t.Helper()
	rows, errs := crossReference(t, open(t, sema.Options{JDK: "none"}, root))
	for _, message := range errs {
		t.Error(message)
	}
	found := map[[3]string][]string{}
	for _, row := range rows {
		row[0] = relative(root, row[0])
		found[[3]string(row)] = row[5:]
	}
	return found
}

// sameSymbol compares IDs. In the first, a parameter's class whose package is not known is "?" and its name.
func sameSymbol(part, whole string) bool {
	if !strings.Contains(part, "?") {
		return part == whole
	}
	pattern := regexp.MustCompile(`\\\?(\w|\\\.)+`).ReplaceAllLiteralString(regexp.QuoteMeta(part), `[\w.$]+`)
	return regexp.MustCompile("^" + pattern + "$").MatchString(whole)
}

// requireSubset fails for each binding that differs from the one that the whole class path gives.
func requireSubset(t *testing.T, part, whole map[[3]string][]string) {
	t.Helper()
	for place, got := range part {
		// A variable whose type is unknown has none.
		if want := whole[place]; want == nil || !sameSymbol(got[0], want[0]) || got[1] != "" && got[1] != want[1] {
			t.Errorf("%s: %v, but %v with everything", strings.Join(place[:], ":"), got, want)
		}
	}
}

// linkTree mirrors a folder with symbolic links, so that a test can take files away.
func linkTree(t *testing.T, from string) string {
	to := writeTree(t, nil)
	err := filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(to+strings.TrimPrefix(path, from), 0o755)
		}
		return os.Symlink(path, to+strings.TrimPrefix(path, from))
	})
	if err != nil {
		t.Fatal(err)
	}
	return to
}

func TestTakingAJarAwayOnlyUnbinds(t *testing.T) {
	t.Parallel()
	root := debianProject(t, linkTree(t, testenv.MavenRepository(t)))
	var jars []string
	for _, m := range modulesOf(t, root) {
		jars = append(jars, m.ClassPath...)
	}
	slices.Sort(jars)
	jars = slices.Compact(jars)
	whole := bindings(t, root)
	without := func(t *testing.T, jars ...string) int {
		for _, jar := range jars {
			if err := os.Rename(jar, jar+".away"); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = os.Rename(jar+".away", jar) })
		}
		part := bindings(t, root)
		requireSubset(t, part, whole)
		return len(part)
	}
	for _, jar := range jars {
		t.Run(filepath.Base(jar), func(t *testing.T) { without(t, jar) })
	}
	if left := without(t, jars...); left == len(whole) || left < len(whole)/2 {
		t.Errorf("%d of %d names are bound without any of %d jars", left, len(whole), len(jars))
	}
}

// libraryProject saves the application of testdata/missing with the given libraries. It depends on all of them.
func libraryProject(t *testing.T, archive *txtar.Archive, libraries ...string) string {
	pom := func(name, rest string) string {
		return "<project><groupId>vendor</groupId><artifactId>" + name + "</artifactId><version>1</version>" +
			"<build><sourceDirectory>.</sourceDirectory></build>" + rest + "</project>"
	}
	const dependency = "<dependency><groupId>vendor</groupId><artifactId>%s</artifactId><version>1</version></dependency>"
	all := map[string]string{
		"base/pom.xml":  pom("base", ""),
		"extra/pom.xml": pom("extra", "<dependencies>"+fmt.Sprintf(dependency, "base")+"</dependencies>"),
		"app/pom.xml":   pom("app", "<dependencies>"+fmt.Sprintf(dependency+dependency, "base", "extra")+"</dependencies>"),
	}
	for _, file := range archive.Files {
		all[file.Name] = string(file.Data)
	}
	files := map[string]string{"pom.xml": "<project><groupId>vendor</groupId><artifactId>all</artifactId><version>1</version></project>"}
	for name, text := range all {
		if module, _, _ := strings.Cut(name, "/"); module == "app" || slices.Contains(libraries, module) {
			files[name] = text
		}
	}
	return mavenProject(t, files, t.TempDir())
}

func TestTakingALibraryAwayOnlyUnbinds(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/missing/libraries.txtar")
	if err != nil {
		t.Fatal(err)
	}
	whole := bindings(t, libraryProject(t, archive, "base", "extra"))
	for _, library := range []string{"base", "extra"} {
		t.Run("only "+library, func(t *testing.T) {
			requireSubset(t, bindings(t, libraryProject(t, archive, library)), whole)
		})
	}
	alone := bindings(t, libraryProject(t, archive))
	requireSubset(t, alone, whole)
	for _, file := range archive.Files {
		for i, line := range strings.Split(string(file.Data), "\n") {
			code, kept, _ := strings.Cut(line, "// KEEPS ")
			for name := range strings.FieldsSeq(kept) {
				column := regexp.MustCompile(`\b` + name + `\b`).FindStringIndex(code)[0] + 1
				if alone[[3]string{file.Name, strconv.Itoa(i + 1), strconv.Itoa(column)}] == nil {
					t.Errorf("%s:%d: %s needs no library, but is unknown", file.Name, i+1, name)
				}
			}
		}
	}
}

func TestCertainErrorsAreReportedWithoutJars(t *testing.T) {
	t.Parallel()
	c := &testCase{name: "missing", files: map[string]string{
		"pom.xml": `<project><groupId>com.shop</groupId><artifactId>app</artifactId><version>1</version><dependencies>
			<dependency><groupId>com.vendor</groupId><artifactId>lib</artifactId><version>1</version></dependency>
			</dependencies></project>`,
		"src/main/java/com/shop/A.java": `package com.shop;
import com.shop.Gone; // ERROR cant.resolve.location
import com.vendor.Part;
import java.util.Lisp; // ERROR cant.resolve.location
class A {
    Strng name; // ERROR cant.resolve.location
    int count(Part part) {
        int n = part.size() + totl; // ERROR cant.resolve.location
        part.each(item -> item.fit("a".lenght())); // ERROR cant.resolve.location.args
        return "n" + part; // ERROR prob.found.req
    }
}`,
	}}
	c.compare(t, "+", findings(t, mavenProject(t, c.files, t.TempDir())))
}

func TestThePlatformHidesASiblingsStub(t *testing.T) {
	t.Parallel()
	const coordinates = "<groupId>g</groupId><version>1</version>"
	root := mavenProject(t, map[string]string{
		"pom.xml":                                "<project>" + coordinates + "<artifactId>all</artifactId></project>",
		"stub/pom.xml":                           "<project>" + coordinates + "<artifactId>stub</artifactId></project>",
		"stub/src/main/java/java/util/UUID.java": "package java.util; public class UUID {}",
		"app/pom.xml": "<project>" + coordinates + "<artifactId>app</artifactId><dependencies><dependency>" +
			coordinates + "<artifactId>stub</artifactId></dependency></dependencies></project>",
		"app/src/main/java/A.java": "class A { Object id = java.util.UUID.randomUUID(); }",
	}, t.TempDir())
	if found := findings(t, filepath.Join(root, "app")); len(found) > 0 {
		t.Error(found)
	}
}

func TestASiblingsNamesMeanWhatTheyDoInIt(t *testing.T) {
	t.Parallel()
	const coordinates = "<groupId>g</groupId><version>1</version>"
	pom := func(name, release, rest string) string {
		return "<project>" + coordinates + "<artifactId>" + name + "</artifactId><properties><maven.compiler.release>" + release +
			"</maven.compiler.release></properties>" + rest + "</project>"
	}
	root := mavenProject(t, map[string]string{
		"pom.xml":                            pom("all", "11", "<modules><module>lib</module><module>app</module></modules>"),
		"lib/pom.xml":                        pom("lib", "11", ""),
		"lib/src/main/java/rows/Record.java": "package rows; public class Record { public int width; }",
		"lib/src/main/java/p/Lib.java": `package p; import java.util.*; import rows.*;
			public class Lib { public static Process process; public static Record row; public static Date date; }`,
		"app/pom.xml": pom("app", "17", "<dependencies><dependency>"+coordinates+"<artifactId>lib</artifactId></dependency></dependencies>"),
		// In app, these and java.lang.Record are rivals of the three names. lib sees none of them.
		"app/src/main/java/p/Process.java": "package p; class Process {}",
		"app/src/main/java/rows/Date.java": "package rows; public class Date {}",
		"app/src/main/java/p/A.java":       "package p; class A { boolean b = Lib.process.isAlive(); int w = Lib.row.width; long t = Lib.date.getTime(); }",
		"app/src/main/java/p/Wrong.java":   "package p; class Wrong { Process mine = Lib.process; String s = Lib.row; String t = Lib.date; }",
	}, t.TempDir())
	found := findings(t, filepath.Join(root, "app"))
	if len(found) != 3 || slices.ContainsFunc(found, func(f finding) bool { return filepath.Base(f.file) != "Wrong.java" }) {
		t.Errorf("want three errors, all in Wrong.java: %v", found)
	}
}

func TestARecordedModuleTakesNoDoubtFromABuildFile(t *testing.T) {
	t.Parallel()
	const (
		coordinates = "<groupId>g</groupId><version>1</version>"
		onLib       = "<dependencies><dependency>" + coordinates + "<artifactId>lib</artifactId></dependency></dependencies>"
		generating  = "<build><plugins><plugin><artifactId>x</artifactId><executions><execution><goals><goal>y</goal></goals></execution></executions></plugin></plugins></build>"
	)
	pom := func(name, rest string) string {
		return "<project>" + coordinates + "<artifactId>" + name + "</artifactId>" + rest + "</project>"
	}
	root := mavenProject(t, map[string]string{
		"ambit.json": `{"ambit": 1, "modules": [{"name": "lib", "roots": ["lib/src/main/java"]},
			{"name": "recorded", "roots": ["recorded/src/main/java"], "siblings": ["lib"]}]}`,
		"pom.xml":                         pom("all", "<modules><module>lib</module><module>recorded</module><module>other</module></modules>"),
		"lib/pom.xml":                     pom("lib", generating),
		"lib/src/main/java/lib/Lib.java":  "package lib; public class Lib {}",
		"recorded/pom.xml":                pom("recorded", onLib),
		"recorded/src/main/java/Use.java": "class Use { lib.Made made; }",
		"other/pom.xml":                   pom("other", onLib),
		"other/src/main/java/Use.java":    "class Use { lib.Made made; }",
	}, t.TempDir())
	for _, order := range [][]string{{"recorded", "other"}, {"other", "recorded"}} {
		workspace := open(t, builtIn, root)
		for _, module := range order {
			analysis, err := workspace.Analyze(t.Context(), filepath.Join(root, module, "src/main/java/Use.java"), 0)
			if err != nil {
				t.Fatal(err)
			}
			if got := diag.HasErrors(analysis.Diagnostics); got != (module == "recorded") {
				t.Errorf("in the order %v, %s has %v", order, module, analysis.Diagnostics)
			}
		}
	}
}
