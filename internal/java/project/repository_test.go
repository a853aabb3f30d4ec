package project_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

// A library is one version of an artifact of the group "t", as a test publishes it.
type library struct {
	name, version string
	// pom is what its POM has besides the coordinates, and variants the JSON of its .module file, if it has one.
	pom, variants string
}

func (l library) publish(t testing.TB, repository string) {
	dir := filepath.Join(repository, "t", l.name)
	base, marker := filepath.Join(dir, l.version, l.name+"-"+l.version), ""
	if l.variants != "" {
		marker = "<!-- do_not_remove: published-with-gradle-metadata -->"
		put(t, base+".module", fmt.Sprintf(`{"formatVersion":"1.1","component":{"group":"t","module":%q,"version":%q},"variants":[%s]}`, l.name, l.version, l.variants))
	}
	put(t, base+".pom", "<project>"+marker+"<modelVersion>4.0.0</modelVersion>"+coordinatesXML(l.name, l.version)+l.pom+"</project>")
	if !strings.Contains(l.pom, "<packaging>pom") {
		put(t, base+".jar", "PK\x05\x06"+strings.Repeat("\x00", 18))
	}
	entries, _ := os.ReadDir(dir)
	versions := ""
	for _, entry := range entries {
		if entry.IsDir() {
			versions += "<version>" + entry.Name() + "</version>"
		}
	}
	put(t, filepath.Join(dir, "maven-metadata.xml"), "<metadata><versioning><versions>"+versions+"</versions></versioning></metadata>")
}

func coordinatesXML(name, version string) string {
	return "<groupId>t</groupId><artifactId>" + name + "</artifactId><version>" + version + "</version>"
}

func dependencyXML(name, version, more string) string {
	return "<dependency>" + coordinatesXML(name, version) + more + "</dependency>"
}

// The random libraries are r0 to r11, each in three versions. One depends only on those with lower numbers.
const randomLibraries = 12

var randomVersions = []string{"1.0", "1.9", "1.10"}

func pickOf[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// randomDependenciesXML lists some of the libraries below a number, with scopes and exclusions.
func randomDependenciesXML(random *rand.Rand, below int) string {
	text := ""
	for _, i := range random.Perm(below)[:min(below, 3)] {
		excluded := fmt.Sprintf("<exclusions><exclusion><groupId>t</groupId><artifactId>r%d</artifactId></exclusion></exclusions>", random.IntN(below))
		more := pickOf(random, "", "", "", "", excluded, excluded, "<scope>runtime</scope>", "<scope>test</scope>", "<scope>provided</scope>", "<optional>true</optional>")
		text += dependencyXML(fmt.Sprint("r", i), pickOf(random, randomVersions...), more)
	}
	return "<dependencies>" + text + "</dependencies>"
}

func publishRandomLibraries(t testing.TB, random *rand.Rand, repository string) {
	for i := range randomLibraries {
		for _, version := range randomVersions {
			library{name: fmt.Sprint("r", i), version: version, pom: randomDependenciesXML(random, i)}.publish(t, repository)
		}
	}
	managed := ""
	for _, i := range random.Perm(randomLibraries)[:5] {
		managed += dependencyXML(fmt.Sprint("r", i), pickOf(random, randomVersions...), "")
	}
	library{name: "bom", version: "1", pom: "<packaging>pom</packaging><dependencyManagement><dependencies>" + managed + "</dependencies></dependencyManagement>"}.publish(t, repository)
}
