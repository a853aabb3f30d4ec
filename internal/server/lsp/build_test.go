package lsp

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/java/project/projectfile"
)

// emptyJar is an archive without entries.
var emptyJar = "PK\x05\x06" + strings.Repeat("\x00", 18)

const needy = "src/main/java/A.java"

// openBuild serves a Maven project that has one dependency, and whose one file imports a class that nothing declares.
// That is an error only once the dependency is there.
func openBuild(t *testing.T) (u *user, artifact string) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	u = start(t, files{needy: "import lib.Tool;\nclass A { int i = true; }", "pom.xml": `<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<dependencies><dependency><groupId>lib</groupId><artifactId>tool</artifactId><version>1</version></dependency></dependencies></project>`})
	u.awaits(needy, "2 prob.found.req")
	eventually(func() bool { return len(u.heard()) > 0 })
	return u, filepath.Join(home, ".m2/repository/lib/tool/1/tool-1")
}

func TestAJarThatArrivesGoesAndComesBackIsNoticed(t *testing.T) {
	u, artifact := openBuild(t)
	write(t, artifact+".pom", "<project><groupId>lib</groupId><artifactId>tool</artifactId><version>1</version></project>")
	for range 2 {
		write(t, artifact+".jar", emptyJar)
		u.awaits(needy, "1 doesnt.exist", "2 prob.found.req")
		must(t, os.Remove(artifact+".jar"))
		u.awaits(needy, "2 prob.found.req")
	}
}

func TestGeneratedSourcesAreNoticed(t *testing.T) {
	u, _ := openBuild(t)
	write(t, u.path("target/generated-sources/tools/lib/Tool.java"), "package lib;\npublic class Tool {}")
	if !eventually(func() bool { return len(u.places("definition", needy, "Tool")) > 0 }) {
		t.Error("the generated class stays unknown")
	}
}

func TestASyncIsNoticed(t *testing.T) {
	u, _ := openBuild(t)
	path, err := projectfile.CachePath(u.dir)
	must(t, err)
	record, err := json.Marshal(object{"ambit": 1, "root": u.dir, "modules": []object{{"name": "a", "roots": []string{u.path("src/main/java")}}}})
	must(t, err)
	write(t, path, string(record))
	u.awaits(needy, "1 doesnt.exist", "2 prob.found.req")
}

func TestOrganizingImportsLeavesWhatAMissingJarMayDeclare(t *testing.T) {
	u, _ := openBuild(t)
	const text = "import lib.*;\nclass A extends Tool { Element root = parse(MAX_VALUE); }"
	u.replace(needy, u.text(needy), text)
	type action struct{ Edit workspaceEdit }
	for _, a := range ask[[]action](u, "textDocument/codeAction", u.at(needy, "class", object{"context": object{"only": []string{"source.organizeImports"}}})) {
		u.apply(a.Edit)
	}
	same(t, u.text(needy), text)
}
