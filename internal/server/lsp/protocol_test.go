package lsp

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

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

const folded = `/*
 * A licence.

 */
import java.util.List;
import java.util.Map;

class A { // one
    // two
    // three
    int f(int a) {
        if (a > 0) {
            return Math.abs(a + 1);
        } else {
            return 0;
        }
    }
}`

func TestFoldingAndSelectionRanges(t *testing.T) {
	u := start(t, files{"A.java": folded, "a.tig": "let\n var a := 1\nin\n a\nend"})
	type fold struct {
		StartLine, EndLine int
		Kind               string
	}
	same(t, ask[[]fold](u, "textDocument/foldingRange", u.document("A.java")), []fold{
		{0, 3, "comment"}, {4, 5, "imports"}, {7, 16, ""}, {8, 9, "comment"}, {10, 15, ""}, {11, 12, ""}, {13, 14, ""},
	})
	same(t, ask[[]fold](u, "textDocument/foldingRange", u.document("a.tig"))[0], fold{0, 4, ""})
	type selection struct {
		Range  lsptest.Range
		Parent *selection
	}
	params := u.at("A.java", "a + 1")
	params["positions"] = []any{params["position"]}
	var texts []string
	for s := &ask[[]selection](u, "textDocument/selectionRange", params)[0]; len(texts) < 4; s = s.Parent {
		texts = append(texts, u.slice("A.java", s.Range))
	}
	same(t, texts, []string{"a", "a + 1", "Math.abs(a + 1)", "return Math.abs(a + 1);"})
}

func TestAClientThatPullsDiagnosticsGetsEachOnce(t *testing.T) {
	u := connect(t, folder(t, files{"A.java": "class A { int i = true; }", "B.java": "class B { int i = new A().i; }"}), Config{})
	u.initialize(object{"textDocument": object{"diagnostic": object{}}, "workspace": object{"diagnostics": object{"refreshSupport": true}}})
	pulled := func(name string) int {
		return len(ask[struct{ Items []object }](u, "textDocument/diagnostic", u.document(name)).Items)
	}
	pushed := func(count int) bool {
		return eventually(func() bool { got, _ := u.shown("A.java"); return len(got) == count })
	}
	same(t, pushed(1), true)
	u.open("A.java")
	u.open("B.java")
	same(t, []any{pushed(0), pulled("A.java"), pulled("B.java")}, []any{true, 1, 0})
	u.replace("A.java", "int i", "boolean i")
	same(t, []any{eventually(func() bool { return u.last("workspace/diagnostic/refresh") != "" }), pulled("B.java")}, []any{true, 1})
	u.close("A.java")
	same(t, pushed(1), true)
}

func TestAnEditedFileIsAnalysedOnce(t *testing.T) {
	var count atomic.Int32
	language := watchedLanguage{ambit.LanguageOf("a.tig"), func(text string) {
		if strings.Contains(text, "edited") {
			count.Add(1)
		}
	}}
	u := connect(t, folder(t, files{"a.tig": "x"}), Config{Options: ambit.Options{Languages: []sema.Language{language}}})
	u.initialize(object{"textDocument": object{"inlayHint": object{}}})
	u.open("a.tig")
	u.awaits("a.tig", "1 undefined.variable")
	u.replace("a.tig", "x", "\nedited")
	u.awaits("a.tig", "2 undefined.variable")
	ask[object](u, "textDocument/semanticTokens/full", u.document("a.tig"))
	ask[[]object](u, "textDocument/inlayHint", u.at("a.tig", "edited"))
	same(t, count.Load(), 1)
}

func TestColumnsOnALongLine(t *testing.T) {
	u := start(t, files{"A.java": "class A { String s = \"" + strings.Repeat("é😀", 400) + "\"; int last; int i = last; }"})
	same(t, u.places("definition", "A.java", "= ‸last"), []string{"A.java:1 last"})
}

// Ten times the members should take ten times as long.
func BenchmarkDocumentSymbolsOnOneLine(b *testing.B) {
	for _, members := range []int{2000, 20000} {
		b.Run(strconv.Itoa(members), func(b *testing.B) {
			text := `class A { String e = "é"; `
			for i := range members {
				text += fmt.Sprintf("int f%d; ", i)
			}
			path := filepath.Join(b.TempDir(), "A.java")
			w, err := ambit.Open(b.Context(), []string{path}, ambit.Options{Overlay: map[string]string{path: text + "}"}})
			if err != nil {
				b.Fatal(err)
			}
			s := &server{client: abilities{symbolTree: true}}
			s.session = newSession(s, []string{filepath.Dir(path)})
			for b.Loop() {
				params := &protocol.DocumentSymbolParams{TextDocument: protocol.TextDocumentIdentifier{URI: uri.File(path)}}
				if _, err := (&snapshot{server: s, workspace: w}).documentSymbols(b.Context(), params); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestWhatIsUnusedOrDeprecatedIsTagged(t *testing.T) {
	u := start(t, files{"A.java": "import java.util.List;\nclass A { int year = new java.util.Date().getYear(); }"})
	u.open("A.java")
	u.awaits("A.java")
	u.mu.Lock()
	defer u.mu.Unlock()
	var tags []int
	for _, d := range u.published["A.java"].Diagnostics {
		tags = append(tags, d.Tags...)
	}
	same(t, tags, []int{1, 2})
}
