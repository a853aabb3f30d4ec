package java_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/sema"
)

// moduleGraph makes a build in which each module depends on eight earlier ones, and so sees a good part of them all.
func moduleGraph(tool string, size int) build {
	files, random, listed := build{".git/HEAD": ""}, rand.New(rand.NewPCG(1, 0)), ""
	for i := range size {
		name, needs, calls := fmt.Sprint("m", i), "", "1"
		for range min(i, 8) {
			other := random.IntN(i)
			if calls += fmt.Sprintf(" + m%d.C.f()", other); tool == "maven" {
				needs += fmt.Sprintf("<dependency><groupId>g</groupId><artifactId>m%d</artifactId><version>1</version></dependency>", other)
			} else {
				needs += fmt.Sprintf("api project(':m%d')\n", other)
			}
		}
		files[name+"/src/main/java/"+name+"/C.java"] = "package " + name + "; public class C { public static int f() { return " + calls + "; } String s; }"
		files[name+"/src/test/java/"+name+"/T.java"] = "package " + name + "; class T { int x = C.f(); }"
		if tool == "maven" {
			listed += "<module>" + name + "</module>"
			files[name+"/pom.xml"] = "<project><parent><groupId>g</groupId><artifactId>a</artifactId><version>1</version></parent><artifactId>" + name +
				"</artifactId><dependencies>" + needs + "</dependencies></project>"
		} else {
			listed += "include '" + name + "'\n"
			files[name+"/build.gradle"] = "dependencies {\n" + needs + "}"
		}
	}
	if tool == "maven" {
		return files.with("pom.xml", pom("<packaging>pom</packaging><modules>" + listed + "</modules>")["pom.xml"])
	}
	return files.with("settings.gradle", listed)
}

func TestAModuleSeesItsManySiblingsAndNoOthers(t *testing.T) {
	files := moduleGraph("gradle", 60)
	options := ambit.Options{Options: sema.Options{JDK: "none"}}
	if got := verdictOn(t, writeTree(t, files), options); got != "valid" {
		t.Errorf("got %s", got)
	}
	if got := verdictOn(t, writeTree(t, files.with("m58/src/main/java/m58/D.java", "package m58; class D { m59.C later; }")), options); got != "error" {
		t.Errorf("with a class of a module that is no sibling: got %s", got)
	}
}

// BenchmarkModuleGraph shows how the time for each module grows with their number.
func BenchmarkModuleGraph(b *testing.B) {
	for _, tool := range []string{"maven", "gradle"} {
		for _, size := range []int{250, 2000} {
			b.Run(fmt.Sprint(tool, size), func(b *testing.B) {
				root := writeTree(b, moduleGraph(tool, size))
				for b.Loop() {
					for analysis, err := range open(b, sema.Options{JDK: "none"}, root).Analyses(b.Context(), 0) {
						if err != nil || len(analysis.Diagnostics)+len(analysis.Unknown) > 0 {
							b.Fatal(analysis, err)
						}
					}
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/module")
			})
		}
	}
}

func TestAmongManySiblingsTheFirstWithAClassWins(t *testing.T) {
	const size = 40
	files, needs, listed := build{".git/HEAD": ""}, "", "include 'app'\n"
	for i := range size {
		name := fmt.Sprint("m", i)
		files[name+"/src/main/java/"+name+"/C.java"] = "package " + name + "; class C {}"
		listed, needs = listed+"include '"+name+"'\n", "implementation project(':"+name+"')\n"+needs
	}
	files["settings.gradle"], files["app/build.gradle"] = listed, "dependencies {\n"+needs+"}"
	for _, name := range []string{"m3", "m30", "m17"} {
		files[name+"/src/main/java/p/Twice.java"] = "package p; public class Twice { public static int " + name + "; }"
	}
	for field, want := range map[string]string{"m30": "valid", "m3": "error", "m17": "error"} {
		root := writeTree(t, files.with("app/src/main/java/A.java", "class A { int x = p.Twice."+field+"; }"))
		if got := verdictOn(t, root, ambit.Options{Options: sema.Options{JDK: "none"}}); got != want {
			t.Errorf("with the field of %s: got %s", field, got)
		}
	}
}
