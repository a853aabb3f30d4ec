package mcp

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/editgen"
)

type object = map[string]any

type agent struct {
	*testing.T
	dir     string
	session *sdk.ClientSession
}

// start serves a folder under a new one that has some files.
func start(t *testing.T, served string, files map[string]string) *agent {
	a := &agent{T: t, dir: t.TempDir()}
	for name, text := range files {
		a.write(name, text)
	}
	requests, toServer := io.Pipe()
	fromServer, replies := io.Pipe()
	done := make(chan error)
	go func() {
		err := Serve(t.Context(), requests, replies, Config{Name: "ambit", Dir: filepath.Join(a.dir, served)})
		replies.Close()
		done <- err
	}()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: fromServer, Writer: toServer}, nil)
	a.must(err)
	t.Cleanup(func() { session.Close(); <-done })
	a.session = session
	return a
}

func (a *agent) must(err error) {
	if a.Helper(); err != nil {
		a.Fatal(err)
	}
}

func (a *agent) write(name, text string) {
	a.must(os.MkdirAll(filepath.Dir(filepath.Join(a.dir, name)), 0o777))
	a.must(os.WriteFile(filepath.Join(a.dir, name), []byte(text), 0o666))
}

func (a *agent) call(tool string, args object) string {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &sdk.CallToolParams{Name: tool, Arguments: args})
	a.must(err)
	if result.IsError {
		return "ERROR " + result.Content[0].(*sdk.TextContent).Text
	}
	return result.Content[0].(*sdk.TextContent).Text
}

func (a *agent) expect(tool string, args object, pattern string) {
	a.Helper()
	if got := a.call(tool, args); !regexp.MustCompile(pattern).MatchString(got) {
		a.Errorf("%s %v gives\n%s\nwhich does not match %s", tool, args, got, pattern)
	}
}

const pom = "<project><groupId>g</groupId><artifactId>%s</artifactId><version>1</version>%s</project>"

func TestEachCallSeesTheDisk(t *testing.T) {
	const a, b = "src/main/java/A.java", "src/main/java/B.java"
	u := start(t, ".", map[string]string{"pom.xml": fmt.Sprintf(pom, "a", ""), a: "class A { int n = B.one(); }", b: "class B { static int one() { return 1; } }"})
	u.expect("check", nil, "^0 errors")
	u.write(b, "class B { static int two() { return 1; } }")
	u.expect("check", object{"paths": []string{b}}, "^1 error .* 1 of them outside the paths given, and not listed$")
	u.expect("callers", object{"target": "B.two"}, "^0 callers")
	u.must(os.Remove(filepath.Join(u.dir, b)))
	u.expect("find", object{"pattern": "B.two"}, "^0 symbols")
	u.write("src/main/java/B.java", "record B() { static int one() { return 1; } }")
	u.write("pom.xml", fmt.Sprintf(pom, "a", "<properties><maven.compiler.release>17</maven.compiler.release></properties>"))
	u.expect("check", nil, "^0 errors")
	u.write("pom.xml", fmt.Sprintf(pom, "a", "<properties><maven.compiler.release>11</maven.compiler.release></properties>"))
	u.expect("check", nil, `B.java:1:1: error`)
}

func TestOutlineTellsOfSyntaxErrors(t *testing.T) {
	u := start(t, ".", map[string]string{"A.java": "class A {\n  void f( {\n}", "B.java": "class B { int n = true; }"})
	u.expect("outline", object{"path": "A.java"}, `(?s)class A.*note: the file has \d syntax error.*A.java:2:\d+: error`)
	u.expect("outline", object{"path": "B.java"}, `int n$`)
}

func TestAnAssumedTargetIsMarked(t *testing.T) {
	a := start(t, "", map[string]string{
		"pom.xml":              fmt.Sprintf(pom, "a", "<parent><groupId>g</groupId><artifactId>absent</artifactId><version>1</version></parent>"),
		"src/main/java/A.java": "class R {}\nclass A extends lib.Base { R r; }\n",
	})
	a.expect("definition", object{"target": "src/main/java/A.java:2:R"}, `note: the meaning of R there is assumed`)
	for _, tool := range []string{"show", "references", "implementations", "callers", "impact"} {
		a.expect(tool, object{"target": "src/main/java/A.java:2:28"}, `note: the meaning of R there is assumed`)
	}
	a.expect("definition", object{"target": "src/main/java/A.java:1:R"}, `class R \{\}$`)
}

func TestAWarmCheckEqualsAFullOne(t *testing.T) {
	for seed := range uint64(6) {
		program := editgen.New(seed)
		u := start(t, ".", nil)
		for range 15 {
			u.must(program.Save(u.dir))
			fresh := newSession(u.dir, ambit.Options{})
			u.must(fresh.refresh(t.Context()))
			want, err := fresh.check(t.Context(), checkArgs{})
			u.must(err)
			if got := u.call("check", nil); got != want.text(page{}) {
				t.Fatalf("seed %d: a warm check gives\n%s\nand a full one\n%s", seed, got, want.text(page{}))
			}
			program.Edit()
		}
	}
}

func TestAnswersAreBoundedAndPaged(t *testing.T) {
	u := start(t, ".", map[string]string{"A.java": "class A { int n; void f() {\n" + strings.Repeat("n++; // "+strings.Repeat("x", 5000)+"\n", 120) + "} }"})
	u.expect("references", object{"target": "A.n"}, `^120 uses.*\nA.java:2:1: n\+\+(?s:.*)\n\[70 more; call again with offset=50\]$`)
	u.expect("references", object{"target": "A.n", "offset": 119}, `^120 uses.*\nA.java:121:1: .*\[in A.f\]$`)
	u.expect("references", object{"target": "A.n", "offset": 500}, `^120 uses.*$`)
	u.expect("references", object{"target": "A.n", "offset": -1}, `^ERROR`)
	if got := u.call("definition", object{"target": "A.f", "limit": 1 << 40}); len(got) > maxBytes+maxPart || !strings.Contains(got, "more; call again") {
		t.Errorf("a page of %d bytes", len(got))
	}
	u.expect("show", object{"target": "A.java:1:m"}, "^ERROR .*A.java:1:m: the line has no such name")
	u.expect("show", object{"target": "Strnig"}, "^ERROR .*did you mean:\n  java.lang.String")
	u.expect("definition", object{"target": "Runnable.run"}, `(?s)no source.*void run\(\)`)
}

func TestNothingOutsideTheWorkspaceIsWritten(t *testing.T) {
	const user = "app/src/main/java/App.java"
	needsLib := "<dependencies><dependency><groupId>g</groupId><artifactId>lib</artifactId><version>1</version></dependency></dependencies>"
	files := map[string]string{
		"pom.xml":                    fmt.Sprintf(pom, "top", "<packaging>pom</packaging><modules><module>lib</module><module>app</module></modules>"),
		"lib/pom.xml":                fmt.Sprintf(pom, "lib", ""),
		"lib/src/main/java/Lib.java": "class Lib { static int used, alone, linked; }",
		"app/pom.xml":                fmt.Sprintf(pom, "app", needsLib),
		user:                         "class App { int n = Lib.used; }",
		"Linked.txt":                 "class Linked { int n = Lib.linked; }",
	}
	u := start(t, "lib", files)
	u.expect("rename", object{"target": "Lib.used", "name": "other", "write": true, "force": true}, "^ERROR .*App.java, which is outside the workspace")
	u.expect("fix", object{"paths": []string{"../app"}, "write": true}, "^ERROR")
	if os.Symlink(filepath.Join(u.dir, "Linked.txt"), filepath.Join(u.dir, "lib/src/main/java/Linked.java")) == nil {
		u.expect("rename", object{"target": "Lib.linked", "name": "other", "write": true}, "^ERROR")
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join(u.dir, name)); string(got) != want {
			t.Errorf("%s has become %s", name, got)
		}
	}
	u.expect("rename", object{"target": "Lib.alone", "name": "other", "write": true}, "^changed 1 file")
}
