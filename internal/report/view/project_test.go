package view

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/sema"
)

func TestProject(t *testing.T) {
	in := func(name string) string { return filepath.Join(plain.Dir, name) }
	project := &sema.Project{
		Root: plain.Dir, Build: "maven", Platform: "built-in API",
		Modules: []sema.ProjectModule{{Name: "g:app", BuildFile: in("pom.xml"), Release: 17, Roots: []string{in("src")}}},
		Skipped: []string{in("Old.java")},
		Missing: sema.Missing{
			Artifacts: []string{"g:lib:1\x1b"}, Gaps: []string{"a processor has not run"}, Fetch: []string{"mvn compile"},
			Problems: []sema.Problem{{Path: in("b/pom.xml"), Line: 3, Message: "not XML", Broken: true}},
		},
	}
	want := `project .
  build      maven
  platform   built-in API

module g:app
  build file pom.xml
  release    17
  root       src

Left out by the build
  Old.java

Missing
  g:lib:1\u001b

May be missing
  a processor has not run

To fetch what is missing
  mvn compile

Could not be read
  b/pom.xml:3: not XML
`
	if got := string(plain.Project(nil, project)); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := string(plain.ProjectJSON(nil, project)); strings.Contains(got, "null") ||
		!strings.Contains(got, `"problems":[{"path":"b/pom.xml","line":3,"message":"not XML","broken":true}]`) {
		t.Errorf("got %s", got)
	}
}
