package project_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit/sema"
)

// fuzzFile replaces one file of a small project, starting from the files of that name in testdata.
func fuzzFile(f *testing.F, name string, hostile ...string) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if filepath.Base(file.Name) == filepath.Base(name) {
				f.Add(file.Data)
			}
		}
	}
	for _, text := range hostile {
		f.Add([]byte(text))
	}
	archive := txtar.Parse([]byte("-- .git --\n-- src/main/java/A.java --\n-- src/test/java/B.java --\n-- " + name + " --\n"))
	if strings.HasSuffix(name, ".toml") {
		archive.Files = append(archive.Files, txtar.File{Name: "build.gradle", Data: []byte("dependencies { api libs.a, libs.bundles.b }")})
	}
	if strings.HasSuffix(name, ".module") {
		archive.Files = append(archive.Files, txtar.File{Name: "build.gradle", Data: []byte("dependencies { api 't:c:1', platform('t:c:1') }")})
	}
	dir := write(f, archive)
	asked := request(f, sema.Options{}, dir)
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			t.Fatal(err)
		}
		p := load(t, dir, asked)
		show(p, dir)
		for _, path := range asked.Files {
			if p.ModuleOf(path) == nil {
				t.Errorf("%s is in no module", path)
			}
		}
	})
}

func FuzzPOM(f *testing.F) {
	doubling := "<project><version>${a}</version><properties>"
	for c := 'a'; c < 'z'; c++ {
		doubling += "<" + string(c) + ">" + strings.Repeat("${"+string(c+1)+"}", 9) + "</" + string(c) + ">"
	}
	fuzzFile(f, "pom.xml", doubling+"</properties></project>", strings.Repeat("<a>", 50_000))
}

var hostileScripts = []string{
	strings.Repeat("(", 50_000),
	strings.Repeat(`"${`, 50_000),
	strings.Repeat("if (a) ", 5_000),
	"a" + strings.Repeat(".b()", 5_000),
	"def f(x) { f(x); f(x) }\nf(1)",
	"def a = 'x'\n" + strings.Repeat("a = a + a\na = \"$a$a\"\n", 60),
	"def a = [1]\n" + strings.Repeat("a = [a, a]\n", 60) + "dependencies { api a }",
	"def a = [:]\na.b = a\ndependencies { api a }",
}

func FuzzModuleMetadata(f *testing.F) {
	seeds := []string{
		`{"variants":[null,{"available-at":{"group":"t","module":"c","version":"1"}}]}`,
		`{"variants":[{"dependencies":[{"group":"t","module":"c","version":{"strictly":"["},"excludes":[{"group":"*"}]}],"files":[{"name":"../x","url":"/"}]}]}`,
		strings.Repeat("[", 50_000),
	}
	for _, l := range gradleLibraries {
		seeds = append(seeds, `{"variants":[`+l.variants+`]}`)
	}
	fuzzFile(f, "gradle-home/caches/modules-2/files-2.1/t/c/1/0/c-1.module", seeds...)
}

func FuzzJBang(f *testing.F) {
	fuzzFile(f, "Script.java", "//DEPS a:b:1 c:d:1@pom\n//SOURCES **.java ../* Script.java\n//JAVA 17+\n//PREVIEW\n//COMPILE_OPTIONS --release\n")
}

func FuzzGroovy(f *testing.F) {
	fuzzFile(f, "build.gradle", slices.Concat(hostileScripts, followedScripts, unfollowedScripts)...)
}
func FuzzKotlin(f *testing.F)   { fuzzFile(f, "build.gradle.kts") }
func FuzzSettings(f *testing.F) { fuzzFile(f, "settings.gradle") }
func FuzzCatalog(f *testing.F)  { fuzzFile(f, "gradle/libs.versions.toml") }
func FuzzHead(f *testing.F)     { fuzzFile(f, "module-info.java", `@A("`, `\u00`, "package \\") }
