package project_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/internal/java/project/gradle"
	"github.com/ambit/ambit/internal/java/project/maven"
	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/sema"
)

// tangle makes a build whose dependencies are mostly plain ones on earlier modules, with some of every other kind.
func tangle(tool string, random *rand.Rand) *txtar.Archive {
	const size, libraries = 10, 3
	archive := new(txtar.Archive)
	add := func(name, text string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
	}
	rarely := func(usual string, others ...string) string {
		if random.IntN(6) > 0 {
			return usual
		}
		return others[random.IntN(len(others))]
	}
	dependency := func(other int) string {
		return fmt.Sprintf("<dependency><groupId>g</groupId><artifactId>m%d</artifactId>%s</dependency>", other, rarely("<version>1</version>",
			"<version>2</version>", "<version>[1,2)</version>", "<version>1</version><scope>test</scope>", "<version>1</version><scope>runtime</scope>",
			"<version>1</version><scope>provided</scope>", "<version>1</version><scope>compile</scope>", "<version>1</version><optional>true</optional>",
			"<version>1</version><type>test-jar</type>", "<version>1</version><type>pom</type>",
			fmt.Sprintf("<version>1</version><exclusions><exclusion><groupId>g</groupId><artifactId>m%d</artifactId></exclusion></exclusions>", random.IntN(4))))
	}
	management := func() string {
		return "<dependencyManagement><dependencies>" + dependency(random.IntN(size)) + "</dependencies></dependencyManagement>"
	}
	library := func(tool string, n int) string {
		if tool == "maven" {
			return strings.Replace(dependency(n), "<artifactId>m", "<artifactId>l", 1)
		}
		return fmt.Sprintf(rarely("api 'g:l%d:1'", "api 'g:l%d:2'", "implementation 'g:l%d:2'", "api platform('g:l%d:2')", "constraints { api 'g:l%d:2' }",
			"api('g:l%d:1') { transitive = false }", "api('g:l%d:1') { exclude module: 'l0' }", "api 'g:l%d:1!!'")+"\n", n)
	}
	for i := range libraries {
		for _, version := range []string{"1", "2"} {
			path := fmt.Sprintf("m2/g/l%d/%s/l%[1]d-%[2]s", i, version)
			add(path+".jar", "")
			add(path+".pom", fmt.Sprintf("<project><groupId>g</groupId><artifactId>l%d</artifactId><version>%s</version><dependencies>%s</dependencies></project>",
				i, version, rarely(library("maven", random.IntN(libraries)), "", dependency(random.IntN(size)))))
		}
	}
	listed := ""
	for i := range size {
		name, needs := fmt.Sprint("m", i), ""
		for range min(i, 2) {
			other := random.IntN(i)
			if random.IntN(30) == 0 {
				other = random.IntN(size)
			}
			if tool == "maven" {
				needs += dependency(other)
				continue
			}
			needs += fmt.Sprintf(rarely("api project(':m%d')", "implementation project(':m%d')", "testImplementation project(':m%d')", "api 'lib:l%d:1'",
				"api(project(':m%d')) { transitive = false }", "api(project(':m%d')) { exclude module: 'm1' }", "api testFixtures(project(':m%d'))")+"\n", other)
		}
		for range random.IntN(3) {
			needs += library(tool, random.IntN(libraries))
		}
		add(name+"/src/main/java/C.java", "class C {}")
		add(name+"/src/test/java/T.java", "class T {}")
		if random.IntN(20) == 0 {
			add(name+"/src/main/kotlin/K.kt", "class K")
		}
		if tool == "maven" {
			listed += "<module>" + name + "</module>"
			add(name+"/pom.xml", "<project><parent><groupId>g</groupId><artifactId>top</artifactId><version>1</version></parent><artifactId>"+name+
				"</artifactId>"+rarely("", "", management())+"<dependencies>"+needs+"</dependencies></project>")
		} else {
			listed += "include '" + name + "'\n"
			add(name+"/build.gradle", "group = 'g'\n"+rarely("", "", "configurations.compileClasspath.transitive = false\n")+"dependencies {\n"+needs+"}")
		}
	}
	if tool == "maven" {
		add("pom.xml", "<project><groupId>g</groupId><artifactId>top</artifactId><version>1</version><packaging>pom</packaging>"+management()+
			"<modules>"+listed+"</modules></project>")
	} else {
		add("settings.gradle", listed)
	}
	return archive
}

func unitsIn(tool, dir string) []*plan.Unit {
	repository, problems := filepath.Join(dir, "m2"), new(plan.Problems)
	if tool == "maven" {
		return maven.NewReactor(dir, maven.Options{Repository: repository}, problems).Add(dir, true)
	}
	reader := gradle.Reader{Options: gradle.Options{Home: repository, MavenRepository: repository}, Problems: problems, Found: func(string, *gradle.Build) {}}
	return reader.Read(dir).Units
}

// flattened returns the names of all the siblings of a class path, sorted, and the rest of it.
func flattened(path plan.ClassPath) ([]string, plan.ClassPath) {
	units := slices.Clone(path.Siblings)
	for bundles := slices.Clone(path.Bundles); len(bundles) > 0; bundles = bundles[1:] {
		units, bundles = append(units, bundles[0].Units...), append(bundles, bundles[0].Bundles...)
	}
	path.Siblings, path.Bundles, path.Gaps = nil, nil, plan.SortGaps(path.Gaps)
	return slices.Compact(slices.Sorted(slices.Values(each(units, func(u *plan.Unit) string { return u.Name })))), path
}

func TestAnAbridgedClassPathHoldsTheSameAsAWholeOne(t *testing.T) {
	for _, tool := range []string{"maven", "gradle"} {
		shortened := 0
		for seed := range uint64(25) {
			dir := write(t, tangle(tool, rand.New(rand.NewPCG(seed, 0))))
			for _, unit := range unitsIn(tool, dir) {
				abridged, whole := unit.Resolve(plan.Abridged), unit.Resolve(plan.Whole)
				if len(abridged.Siblings) < len(whole.Siblings) {
					shortened++
				}
				// A cycle can lead back to the unit itself, which counts for nothing.
				abridged.Siblings, whole.Siblings = append(abridged.Siblings, unit), append(whole.Siblings, unit)
				got, gotRest := flattened(abridged)
				if want, wantRest := flattened(whole); !slices.Equal(got, want) || !reflect.DeepEqual(gotRest, wantRest) {
					t.Fatalf("%s, seed %d, %s: got %v and %v, want %v and %v", tool, seed, unit.Name, got, gotRest, want, wantRest)
				}
			}
			modules := load(t, dir, request(t, sema.Options{}, dir)).Modules
			for _, m := range modules {
				siblings := m.Dependencies().Siblings
				if got := siblings.Among(modules); !slices.Equal(got, siblings.InOrder()) || len(got) != siblings.Count() {
					t.Fatalf("%s, seed %d: the set of the siblings of %s differs from their list", tool, seed, m.Name)
				}
			}
		}
		if shortened == 0 {
			t.Errorf("no class path of %s was abridged", tool)
		}
	}
}
