package lsp

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/sema"
)

func TestAnInvalidMessageGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	var in, out bytes.Buffer
	for _, body := range []string{`{"jsonrpc": "2.0", "id": 1,`, `[]`, `{"jsonrpc": "2.0", "id": 2, "method": "shutdown"}`} {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	must(t, Serve(t.Context(), &in, &out, Config{}))
	var answers []string
	for _, found := range regexp.MustCompile(`"id":(\w+),"error":\{"code":(-\d+)`).FindAllStringSubmatch(out.String(), -1) {
		answers = append(answers, found[1]+" "+found[2])
	}
	same(t, answers, []string{"null -32700", "null -32600", "2 -32002"})
}

func TestAPlainClientGetsOnlyWhatItOffers(t *testing.T) {
	const name = "R.java"
	u := connect(t, folder(t, files{name: "record R<T>(List<T> all) { enum E { ONE } int f(int a, int b) { E e = E.ONE; return f(1, 2); } }"}), Config{})
	u.initialize(object{"workspace": object{"applyEdit": true}})
	type kinded struct{ Kind int }
	found := slices.Concat(
		ask[[]kinded](u, "textDocument/documentSymbol", u.document(name)), ask[[]kinded](u, "workspace/symbol", object{"query": ""}),
		ask[struct{ Items []kinded }](u, "textDocument/completion", u.at(name, "E.O‸")).Items,
	)
	if len(found) < 9 || slices.ContainsFunc(found, func(s kinded) bool { return s.Kind > 18 }) {
		t.Errorf("the kinds are %v", found)
	}
	type signature struct{ Parameters []struct{ Label string } }
	same(t, ask[struct{ Signatures []signature }](u, "textDocument/signatureHelp", u.at(name, "f(‸1")).Signatures[0].Parameters[1].Label, "int b")

	command := ask[[]struct {
		Title, Command string
		Arguments      []any
	}](u, "textDocument/codeAction", u.at(name, "List", object{"context": object{"diagnostics": []object{}}}))[0]
	same(t, command.Title, "Import java.util.List")
	must(t, u.try("workspace/executeCommand", object{"command": command.Command, "arguments": command.Arguments}, nil))
	same(t, strings.Contains(u.last("workspace/applyEdit"), "import java.util.List;"), true)
}

func TestAHoverHoldsNoControlCharacter(t *testing.T) {
	u := start(t, files{"A.java": "/** In \x1b[31mred. */ class A {}"})
	if text := u.hover("A.java", "A {"); strings.Contains(text, "\x1b") || !strings.Contains(text, `\u001b`) {
		t.Errorf("got %q", text)
	}
}

func TestAURIMayNameLocalhost(t *testing.T) {
	u := start(t, files{"a.cymbol": "int a; int b = a;"})
	params := u.at("a.cymbol", "= ‸a")
	params["textDocument"] = object{"uri": strings.Replace(lsptest.URI(u.path("a.cymbol")), "file://", "file://localhost", 1)}
	same(t, len(ask[[]lsptest.Location](u, "textDocument/definition", params)), 1)
}

// seesDependents checks that a file's uses are found, and that its edits reach them. The test's names for the two
// files may be other than the server's.
func (u *user) seesDependents(item, main string) {
	u.t.Helper()
	u.open(item)
	same(u.t, u.places("references", item, "price"), []string{"Main.java:9 price", "Main.java:10 price"})
	u.replace(item, "public class", "class")
	if !eventually(func() bool { got, _ := u.shown(main); return len(got) > 0 }) {
		u.t.Errorf("%s has no errors", main)
	}
}

func TestTheRootAndAFileAreNamedThroughDifferentLinks(t *testing.T) {
	real, link := folder(t, shop), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(real, link); err != nil {
		t.Skip(err)
	}
	for root, other := range map[string]string{real: link, link: real} {
		u := connect(t, root, Config{})
		u.initialize(modernClient)
		u.seesDependents(filepath.Join(other, itemJava), mainJava)
	}
}

func TestWithoutAWorkspaceFolder(t *testing.T) {
	built := files{"pom.xml": "<project><groupId>g</groupId><artifactId>a</artifactId><version>1</version></project>"}
	for name, text := range shop {
		built["src/main/java/"+name] = text
	}
	for root, contents := range map[string]files{"": shop, "src/main/java/": built} {
		u := connect(t, folder(t, contents), Config{Options: ambit.Options{Options: sema.Options{Release: 21}}})
		must(t, u.try("initialize", object{"rootUri": nil, "capabilities": modernClient}, nil))
		must(t, u.Notify("initialized", object{}))
		u.seesDependents(root+itemJava, root+mainJava)
	}
}
