package lsp

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/lsptest"
)

func init() {
	requests["test/panic"] = func(context.Context, *snapshot, []byte) (any, error) { panic("on purpose") }
	requests["test/wait"] = func(ctx context.Context, v *snapshot, _ []byte) (any, error) {
		v.show(1, "waiting")
		<-ctx.Done()
		return nil, ctx.Err()
	}
}

func codeOf(err error) int {
	if refusal, ok := errors.AsType[*lsptest.Error](err); ok {
		return refusal.Code
	}
	return 0
}

func TestLifeCycle(t *testing.T) {
	u := connect(t, folder(t, files{"a.tig": "1"}), Config{})
	same(t, codeOf(u.try("textDocument/hover", u.at("a.tig", "1"), nil)), -32002)
	same(t, u.initialize(object{}).Capabilities["positionEncoding"], any("utf-16"))
	same(t, codeOf(u.try("no/such", object{}, nil)), -32601)
	same(t, codeOf(u.try("textDocument/hover", object{"position": "here"}, nil)), -32602)
	must(t, u.Notify("textDocument/didChange", []int{1}))
	must(t, u.try("textDocument/hover", object{"textDocument": object{"uri": "untitled:1"}, "position": lsptest.Position{}}, nil))
	must(t, u.try("shutdown", nil, nil))
	same(t, codeOf(u.try("textDocument/hover", u.at("a.tig", "1"), nil)), -32600)
	must(t, u.Notify("exit", nil))
	must(t, <-u.ended)
}

func TestExitWithoutShutdown(t *testing.T) {
	u := start(t, nil)
	must(t, u.Notify("exit", nil))
	if err := <-u.ended; !errors.Is(err, ErrNoShutdown) {
		t.Errorf("got %v", err)
	}
}

func TestAPanicCostsOneRequest(t *testing.T) {
	u := start(t, files{"a.cymbol": "int a; int b = a;"})
	same(t, codeOf(u.try("test/panic", object{}, nil)), -32603)
	same(t, u.places("definition", "a.cymbol", "= ‸a"), []string{"a.cymbol:1 a"})
	u.messages = nil
}

func TestASlowRequestBlocksNothingAndCanBeCancelled(t *testing.T) {
	u := start(t, files{"a.cymbol": "int a; int b = a;"})
	slow := make(chan error)
	go func() { slow <- u.try("test/wait", object{}, nil) }()
	eventually(func() bool { return len(u.heard()) > 0 })
	same(t, u.places("definition", "a.cymbol", "= ‸a"), []string{"a.cymbol:1 a"})
	must(t, u.Notify("$/cancelRequest", object{"id": 2}))
	same(t, codeOf(<-slow), -32800)
}

func TestPositionEncodings(t *testing.T) {
	for encoding, want := range map[string]int{"utf-8": 17, "utf-16": 14, "utf-32": 13} {
		u := connect(t, folder(t, files{"a.cymbol": "/* é😀 */ int a;\r\nint b = a;"}), Config{})
		result := u.initialize(object{"general": object{"positionEncodings": []string{"utf-7", encoding}}})
		same(t, result.Capabilities["positionEncoding"], any(encoding))
		found := ask[[]lsptest.Location](u, "textDocument/definition", u.at("a.cymbol", "= ‸a"))
		same(t, found[0].Range.Start, lsptest.Position{Character: want})
	}
}

func TestAnOpenFileKeepsTheClientsURI(t *testing.T) {
	u := start(t, files{"a+b@c.cymbol": "int a; int b = a;"})
	u.open("a+b@c.cymbol")
	same(t, ask[[]lsptest.Location](u, "textDocument/definition", u.at("a+b@c.cymbol", "= ‸a"))[0].URI, lsptest.URI(u.path("a+b@c.cymbol")))
}

func TestAByteOrderMarkInTheEditorsText(t *testing.T) {
	u := start(t, files{"a.cymbol": "\uFEFFint a; int b = a;"})
	u.open("a.cymbol")
	same(t, u.rename("a.cymbol", "a;", "first"), "")
	same(t, u.text("a.cymbol"), "\uFEFFint first; int b = first;")
	same(t, u.places("references", "a.cymbol", "first"), []string{"a.cymbol:1 first"})
}

func TestEditsApplyInOrder(t *testing.T) {
	u := start(t, files{"a.cymbol": ""})
	for _, r := range strings.Repeat("// é😀\n", 50) + "int a; int b = a; int c = d;" {
		u.splice("a.cymbol", len(u.text("a.cymbol")), len(u.text("a.cymbol")), string(r))
	}
	same(t, u.places("definition", "a.cymbol", "= ‸a"), []string{"a.cymbol:51 a"})
	u.awaits("a.cymbol", "51 undefined.name")
	u.close("a.cymbol")
	u.awaits("a.cymbol")
}

func TestChangesOnDiskAreNoticed(t *testing.T) {
	u := start(t, files{"a.tig": "x"})
	u.awaits("a.tig", "1 undefined.variable")
	write(t, u.path("new/b.tig"), "\ny")
	write(t, u.path("a.tig"), "12")
	u.awaits("new/b.tig", "2 undefined.variable")
	u.awaits("a.tig")
	must(t, os.RemoveAll(u.path("new")))
	u.awaits("new/b.tig")
}

func TestAFileOutsideTheWorkspace(t *testing.T) {
	u := start(t, nil)
	outside := filepath.ToSlash(filepath.Join(t.TempDir(), "unsaved.tig"))
	u.openWith(outside, "let var a := 1 in a + b end")
	u.awaits(outside, "1 undefined.variable")
	same(t, u.places("definition", outside, "a +"), []string{"unsaved.tig:1 a"})
}

func TestTwoServersShareACheckoutAndWriteNothing(t *testing.T) {
	first := start(t, files{"a.tig": "1"})
	second := connect(t, first.dir, first.config)
	second.initialize(modernClient)
	first.replace("a.tig", "1", "x")
	second.replace("a.tig", "1", "\ny")
	first.awaits("a.tig", "1 undefined.variable")
	second.awaits("a.tig", "2 undefined.variable")
	entries, err := os.ReadDir(first.dir)
	must(t, err)
	same(t, len(entries), 1)
}

func TestWorkspaceFoldersComeAndGo(t *testing.T) {
	u, other := start(t, nil), folder(t, files{"b.tig": "y"})
	name, changed := filepath.ToSlash(filepath.Join(other, "b.tig")), []object{{"uri": lsptest.URI(other), "name": "other"}}
	must(t, u.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": changed, "removed": []object{}}}))
	u.awaits(name, "1 undefined.variable")
	must(t, u.Notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{}, "removed": changed}}))
	u.awaits(name)
}
