package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/ambit/ambit/internal/dev/lsptest"
)

type (
	object = lsptest.Object
	files  = map[string]string
)

// patience is how long a test waits for what must happen.
const patience = 20 * time.Second

// A user is an editor with a server, on a folder of its own.
type user struct {
	*lsptest.Client
	t        *testing.T
	dir      string
	config   Config
	ended    chan error
	texts    files // of the open files, by name
	versions map[string]int

	mu        sync.Mutex
	published map[string]publication
	messages  []string
	// latest has the parameters of the server's last message for each method.
	latest map[string]string
}

type publication struct {
	URI         string
	Version     int
	Diagnostics []struct {
		Range         lsptest.Range
		Code, Message string
		Severity      int
		Tags          []int
	}
}

var modernClient = object{
	"workspace": object{"workspaceEdit": object{"documentChanges": true, "resourceOperations": []string{"rename"}}},
	"textDocument": object{
		"hover":              object{"contentFormat": []string{"markdown"}},
		"signatureHelp":      object{"signatureInformation": object{"parameterInformation": object{"labelOffsetSupport": true}}},
		"publishDiagnostics": object{"relatedInformation": true, "tagSupport": object{"valueSet": []int{1, 2}}},
		"codeAction":         object{"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}}},
		"documentSymbol":     object{"hierarchicalDocumentSymbolSupport": true},
	},
}

func start(t *testing.T, contents files) *user {
	u := connect(t, folder(t, contents), Config{})
	u.initialize(modernClient)
	return u
}

func folder(t *testing.T, contents files) string {
	dir := filepath.Join(t.TempDir(), "my prøject")
	must(t, os.Mkdir(dir, 0o755))
	for name, text := range contents {
		write(t, filepath.Join(dir, name), text)
	}
	return dir
}

func write(t *testing.T, path, text string) {
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func connect(t *testing.T, dir string, config Config) *user {
	config.Cache, config.Options.JDK = cmp.Or(config.Cache, t.TempDir()), cmp.Or(config.Options.JDK, "none")
	u := &user{t: t, dir: dir, config: config, ended: make(chan error, 1), texts: files{}, versions: map[string]int{}, published: map[string]publication{}, latest: map[string]string{}}
	fromClient, toServer := io.Pipe()
	fromServer, toClient := io.Pipe()
	u.Client = lsptest.NewClient(fromServer, toServer, u.hear)
	var serving sync.WaitGroup
	serving.Go(func() { u.ended <- Serve(context.WithoutCancel(t.Context()), fromClient, toClient, config) })
	t.Cleanup(func() {
		toServer.Close()
		serving.Wait()
		toClient.Close()
		for _, text := range u.heard() {
			if strings.Contains(text, "internal error") {
				t.Error(text)
			}
		}
	})
	return u
}

func (u *user) hear(method string, params json.RawMessage) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.latest[method] = cmp.Or(string(params), "null")
	var p struct {
		publication
		Message string
	}
	if json.Unmarshal(params, &p) == nil && method == "textDocument/publishDiagnostics" {
		u.published[u.name(p.URI)] = p.publication
	} else if p.Message != "" {
		u.messages = append(u.messages, p.Message)
	}
}

func (u *user) last(method string) string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.latest[method]
}

func (u *user) heard() []string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return slices.Clone(u.messages)
}

func (u *user) initialize(capabilities object) (result struct{ Capabilities object }) {
	must(u.t, u.try("initialize", object{"rootUri": lsptest.URI(u.dir), "capabilities": capabilities}, &result))
	must(u.t, u.Notify("initialized", object{}))
	return result
}

func (u *user) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(u.t.Context(), patience)
	defer cancel()
	return u.Call(ctx, method, params, result)
}

func ask[T any](u *user, method string, params any) (result T) {
	u.t.Helper()
	must(u.t, u.try(method, params, &result))
	return result
}

// path accepts a name in the user's folder, or an absolute path.
func (u *user) path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(u.dir, name)
}

func (u *user) name(uri string) string {
	return filepath.ToSlash(strings.TrimPrefix(lsptest.Path(uri), u.dir+string(filepath.Separator)))
}

func (u *user) document(name string) object {
	return object{"textDocument": object{"uri": lsptest.URI(u.path(name))}}
}

func (u *user) text(name string) string {
	if text, open := u.texts[name]; open {
		return text
	}
	saved, err := os.ReadFile(u.path(name))
	must(u.t, err)
	return string(saved)
}

func (u *user) open(name string) { u.openWith(name, u.text(name)) }

func (u *user) openWith(name, text string) {
	u.texts[name] = text
	u.versions[name]++
	item := object{"uri": lsptest.URI(u.path(name)), "languageId": "", "version": u.versions[name], "text": text}
	must(u.t, u.Notify("textDocument/didOpen", object{"textDocument": item}))
}

func (u *user) close(name string) {
	delete(u.texts, name)
	must(u.t, u.Notify("textDocument/didClose", u.document(name)))
}

func (u *user) splice(name string, start, end int, with string) {
	if _, open := u.texts[name]; !open {
		u.open(name)
	}
	text := u.texts[name]
	u.versions[name]++
	u.texts[name] = text[:start] + with + text[end:]
	must(u.t, u.Notify("textDocument/didChange", lsptest.Edit(lsptest.URI(u.path(name)), u.versions[name], text, start, end, with)))
}

func (u *user) replace(name, old, with string) {
	u.t.Helper()
	start := u.offset(name, old)
	u.splice(name, start, start+len(old), with)
}

// offset finds some text, in which "‸" may mark a place other than its start.
func (u *user) offset(name, around string) int {
	u.t.Helper()
	start := strings.Index(u.text(name), strings.Replace(around, "‸", "", 1))
	if start < 0 {
		u.t.Fatalf("%s lacks %q", name, around)
	}
	return start + max(strings.Index(around, "‸"), 0)
}

func (u *user) at(name, around string, more ...object) object {
	u.t.Helper()
	params, position := u.document(name), lsptest.PositionOf(u.text(name), u.offset(name, around))
	params["position"], params["range"] = position, lsptest.Range{Start: position, End: position}
	for _, fields := range more {
		maps.Copy(params, fields)
	}
	return params
}

func (u *user) slice(name string, r lsptest.Range) string {
	text := u.text(name)
	return text[lsptest.OffsetOf(text, r.Start):lsptest.OffsetOf(text, r.End)]
}

// places asks for locations, and gives each as "FILE:LINE TEXT".
func (u *user) places(method, name, around string) (found []string) {
	u.t.Helper()
	for _, l := range ask[[]lsptest.Location](u, "textDocument/"+method, u.at(name, around, object{"context": object{"includeDeclaration": false}})) {
		found = append(found, fmt.Sprintf("%s:%d %s", filepath.Base(u.name(l.URI)), l.Range.Start.Line+1, u.slice(u.name(l.URI), l.Range)))
	}
	return found
}

func (u *user) hover(name, around string) string {
	u.t.Helper()
	return ask[struct{ Contents struct{ Value string } }](u, "textDocument/hover", u.at(name, around)).Contents.Value
}

type textEdit struct {
	Range   lsptest.Range
	NewText string
}

type proposal struct {
	Label, Detail       string
	TextEdit            textEdit
	AdditionalTextEdits []textEdit
}

func (u *user) proposals(name, around string) []proposal {
	u.t.Helper()
	return ask[struct{ Items []proposal }](u, "textDocument/completion", u.at(name, around)).Items
}

func (u *user) labels(name, around string) (labels []string) {
	u.t.Helper()
	for _, p := range u.proposals(name, around) {
		labels = append(labels, p.Label)
	}
	return slices.Compact(labels)
}

// signature gives the chosen overload, with its active parameter between «».
func (u *user) signature(name, around string) string {
	u.t.Helper()
	help := ask[struct {
		ActiveSignature, ActiveParameter int
		Signatures                       []struct {
			Label      string
			Parameters []struct{ Label [2]int }
		}
	}](u, "textDocument/signatureHelp", u.at(name, around))
	if len(help.Signatures) == 0 {
		return ""
	}
	s := help.Signatures[help.ActiveSignature]
	if help.ActiveParameter >= len(s.Parameters) {
		return s.Label
	}
	p := s.Parameters[help.ActiveParameter].Label
	return s.Label[:p[0]] + "«" + s.Label[p[0]:p[1]] + "»" + s.Label[p[1]:]
}

type workspaceEdit struct {
	DocumentChanges []struct {
		TextDocument        struct{ URI string }
		Edits               []textEdit
		URI, OldURI, NewURI string
	}
}

func (u *user) applyEdits(name string, edits []textEdit) {
	slices.SortStableFunc(edits, func(a, b textEdit) int {
		return cmp.Or(a.Range.Start.Line-b.Range.Start.Line, a.Range.Start.Character-b.Range.Start.Character)
	})
	for _, e := range slices.Backward(edits) {
		u.splice(name, lsptest.OffsetOf(u.text(name), e.Range.Start), lsptest.OffsetOf(u.text(name), e.Range.End), e.NewText)
	}
}

func (u *user) apply(edit workspaceEdit) {
	for _, change := range edit.DocumentChanges {
		if change.URI != "" {
			u.openWith(u.name(change.URI), "")
			continue
		} else if change.OldURI == "" {
			u.applyEdits(u.name(change.TextDocument.URI), change.Edits)
			continue
		}
		from, to := u.name(change.OldURI), u.name(change.NewURI)
		text := u.text(from)
		must(u.t, os.Rename(u.path(from), u.path(to)))
		u.close(from)
		u.openWith(to, text)
	}
}

// rename applies a rename, or returns the server's reason against it.
func (u *user) rename(name, around, to string) (refusal string) {
	u.t.Helper()
	var edit workspaceEdit
	if err := u.try("textDocument/rename", u.at(name, around, object{"newName": to}), &edit); err != nil {
		return strings.TrimSuffix(err.Error(), " (-32803)")
	}
	u.apply(edit)
	return ""
}

const hint = 4

// shown returns a file's errors and warnings, as "LINE CODE", and whether they are those of its latest version.
func (u *user) shown(name string) (found []string, current bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, d := range u.published[name].Diagnostics {
		if d.Severity != hint {
			found = append(found, fmt.Sprintf("%d %s", d.Range.Start.Line+1, d.Code))
		}
	}
	_, open := u.texts[name]
	return found, !open || u.published[name].Version == u.versions[name]
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// awaits waits until a file shows the given diagnostics.
func (u *user) awaits(name string, want ...string) {
	u.t.Helper()
	if !eventually(func() bool { got, current := u.shown(name); return current && slices.Equal(got, want) }) {
		got, _ := u.shown(name)
		u.t.Fatalf("%s shows %q, want %q", name, got, want)
	}
}

type node struct {
	Name     string
	Children []node
}

// expand prepares a hierarchy at a name, and returns the names that one request finds for its item.
func (u *user) expand(method, name, around string) (names []string) {
	u.t.Helper()
	prepare := "textDocument/prepareCallHierarchy"
	if strings.HasPrefix(method, "type") {
		prepare = "textDocument/prepareTypeHierarchy"
	}
	items := ask[[]object](u, prepare, u.at(name, around))
	if len(items) != 1 {
		u.t.Fatalf("%s gives %v", prepare, items)
	}
	for _, found := range ask[[]struct {
		Name     string
		From, To node
	}](u, method, object{"item": items[0]}) {
		names = append(names, found.Name+found.From.Name+found.To.Name)
	}
	return names
}
