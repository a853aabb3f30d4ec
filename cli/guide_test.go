package cli

import (
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"

	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/internal/dev/testenv"
)

// A guideTool is the program of docs/language.md, built in a module outside the checkout.
type guideTool struct {
	t          *testing.T
	dir, guide string
}

func orFail[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func buildGuide(t *testing.T) guideTool {
	if testing.Short() {
		t.Skip("links a program")
	}
	g := guideTool{t, orFail(filepath.EvalSymlinks(t.TempDir()))(t), string(orFail(os.ReadFile(repository + "/docs/language.md"))(t))}
	for _, block := range regexp.MustCompile("(?ms)^```(go|tally)\n(// (\\S+)\n.*?)^```").FindAllStringSubmatch(g.guide, -1) {
		if block[1] == "go" && string(orFail(format.Source([]byte(block[2])))(t)) != block[2] {
			t.Errorf("%s is not formatted", block[3])
		}
		g.write(block[3], block[2])
	}
	// A Go workspace stands in for "go get". The compiler still keeps the module out of ambit's internal packages.
	version := regexp.MustCompile(`(?m)^go .*`).Find(orFail(os.ReadFile(repository + "/go.mod"))(t))
	g.write("go.mod", fmt.Sprintf("module example.com/tally\n\n%s\n", version))
	g.write("go.work", fmt.Sprintf("%s\n\nuse .\nuse %q\n", version, orFail(filepath.Abs(repository))(t)))
	build := exec.CommandContext(t.Context(), testenv.Program(t, "go"), "build", "-o", g.program(), ".")
	build.Dir, build.Env = g.dir, append(os.Environ(), "GOWORK="+filepath.Join(g.dir, "go.work"))
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return g
}

func (g guideTool) write(name, text string) {
	orFail(0, os.WriteFile(filepath.Join(g.dir, name), []byte(text), 0o666))(g.t)
}

func (g guideTool) program() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(g.dir, "tally.exe")
	}
	return filepath.Join(g.dir, "tally")
}

func (g guideTool) command(line string) *exec.Cmd {
	command := exec.CommandContext(g.t.Context(), g.program(), strings.Fields(line)...)
	command.Dir = g.dir
	return command
}

func (g guideTool) expect(line string, status int, parts ...string) string {
	g.t.Helper()
	command := g.command(line)
	output, _ := command.CombinedOutput()
	for _, part := range parts {
		if !strings.Contains(string(output), part) {
			g.t.Errorf("tally %s prints no %q:\n%.2000s", line, part, output)
		}
	}
	if got := command.ProcessState.ExitCode(); got != status {
		g.t.Errorf("tally %s exits with %d:\n%.2000s", line, got, output)
	}
	return string(output)
}

func TestTheGuidesLanguageGetsEveryCommand(t *testing.T) {
	g := buildGuide(t)
	session := regexp.MustCompile("(?ms)^```text(\n\\$ tally .*?)\n```").FindStringSubmatch(g.guide)[1]
	for _, exchange := range strings.Split(session, "\n$ tally ")[1:] {
		line, want, _ := strings.Cut(exchange, "\n")
		if got := g.expect(line, 0); trimLines(got) != trimLines(want) {
			t.Errorf("tally %s prints\n%s\nbut the guide shows\n%s", line, got, want)
		}
	}
	g.expect("explore -o - shop.tally", 0, "<title>shop.tally", `"event":"lookup"`)
	g.expect("trace shop.tally", 0, "define variable price: int, hiding variable price: int (2:5)")
	g.expect("ast --types shop.tally", 0, "Sum : int")
	g.expect("ir shop.tally", 0, "price#2 = ")
	if help := g.expect("--help", 0, "tally [command]", "--lang tally "); strings.Contains(help, "Java") {
		t.Errorf("the help speaks of Java:\n%s", help)
	}
	g.renameInAnEditor()
	g.askAsAnAgent()

	g.write("wrong.tally", "let total = 1;\nprint totl;\n")
	g.expect("check", 1, "wrong.tally:2:7", "did you mean 'total'?")
	g.write("deep.tally", strings.Repeat("{ let ", 100_000))
	g.expect("check deep.tally", 1)
}

func (g guideTool) renameInAnEditor() {
	t, server := g.t, g.command("lsp")
	input := orFail(server.StdinPipe())(t)
	client := lsptest.NewClient(orFail(server.StdoutPipe())(t), input, func(string, json.RawMessage) {})
	orFail(0, server.Start())(t)
	defer func() { _, _ = input.Close(), server.Wait() }()

	type object = lsptest.Object
	path := filepath.Join(g.dir, "shop.tally")
	address := uri.File(path)
	orFail(0, client.Call(t.Context(), "initialize", object{"rootUri": uri.File(g.dir), "capabilities": object{}}, nil))(t)
	orFail(0, client.Notify("initialized", object{}))(t)
	text := string(orFail(os.ReadFile(path))(t))
	orFail(0, client.Notify("textDocument/didOpen", object{"textDocument": object{"uri": address, "version": 1, "text": text}}))(t)

	var edit struct {
		Changes map[string][]struct {
			Range struct{ Start struct{ Line, Character int } }
		}
	}
	rename := func(name string) error {
		params := object{"textDocument": object{"uri": address}, "position": object{"line": 1, "character": 4}, "newName": name}
		return client.Call(t.Context(), "textDocument/rename", params, &edit)
	}
	orFail(0, rename("cost"))(t)
	if got := fmt.Sprint(edit.Changes[string(address)]); got != "[{{{1 4}}} {{{3 14}}} {{{3 22}}} {{{6 6}}}]" {
		t.Errorf("the rename edits %s", got)
	}
	if rename("print") == nil {
		t.Error("a keyword is accepted as a name")
	}
}

func (g guideTool) askAsAnAgent() {
	t := g.t
	client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil)
	session := orFail(client.Connect(t.Context(), &mcp.CommandTransport{Command: g.command("mcp")}, nil))(t)
	defer session.Close()
	result := orFail(session.CallTool(t.Context(), &mcp.CallToolParams{Name: "references", Arguments: map[string]any{"target": "shop.tally:2:5"}}))(t)
	if text := string(orFail(json.Marshal(result))(t)); result.IsError || !strings.Contains(text, "print price + 1") {
		t.Errorf("the references are %s", text)
	}
}
