package lsp

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
)

var update = flag.Bool("update", false, "rewrite the expected texts in testdata/actions")

var resolvingClient = object{
	"workspace": object{"workspaceEdit": object{"documentChanges": true, "resourceOperations": []string{"create", "rename"}}},
	"textDocument": object{"codeAction": object{
		"codeActionLiteralSupport": object{"codeActionKind": object{"valueSet": []string{"quickfix"}}},
		"dataSupport":              true, "resolveSupport": object{"properties": []string{"edit"}},
	}},
}

// act applies the action with a title, or else returns the titles that there are.
func (u *user) act(name, around, title string) (offered []string, done bool) {
	u.t.Helper()
	for _, action := range ask[[]object](u, "textDocument/codeAction", u.at(name, around, object{"context": object{"diagnostics": []object{}}})) {
		if action["title"] == title {
			u.apply(ask[struct{ Edit workspaceEdit }](u, "codeAction/resolve", action).Edit)
			return nil, true
		}
		offered = append(offered, action["title"].(string))
	}
	return offered, false
}

// In each archive, a section "PATH: TITLE" is a file with a cursor, and the sections "=> PATH" that follow are the
// files that the action changes. Where the title is "!TITLE", the action must not be offered. The other sections are
// files that all cases share. No result may have an error, and a file with CR LF and tabs must get the same result.
func TestActions(t *testing.T) {
	paths, err := filepath.Glob("testdata/actions/*.txtar")
	must(t, err)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			must(t, err)
			shared, got := files{}, &txtar.Archive{Comment: archive.Comment}
			for _, f := range archive.Files {
				name, title, isCase := strings.Cut(f.Name, ": ")
				if strings.HasPrefix(f.Name, "=> ") {
					continue
				} else if got.Files = append(got.Files, f); !isCase {
					shared[name] = string(f.Data)
					continue
				}
				changed := runAction(t, shared, name, string(f.Data), title)
				restyle := strings.NewReplacer("\n", "\r\n", "    ", "\t").Replace
				if restyled := runAction(t, shared, name, restyle(string(f.Data)), title); strings.Contains(string(f.Data), "    ") && changed[name] != "" {
					same(t, restyled[name], restyle(changed[name]))
				}
				for _, name := range slices.Sorted(maps.Keys(changed)) {
					got.Files = append(got.Files, txtar.File{Name: "=> " + name, Data: []byte(changed[name])})
				}
			}
			if *update {
				must(t, os.WriteFile(path, txtar.Format(got), 0o644))
			} else {
				same(t, string(txtar.Format(got)), string(txtar.Format(archive)))
			}
		})
	}
}

func runAction(t *testing.T, shared files, name, text, title string) (changed files) {
	t.Helper()
	before := maps.Clone(shared)
	before[name] = strings.Replace(text, "‸", "", 1)
	u := connect(t, folder(t, before), Config{})
	u.initialize(resolvingClient)
	title, absent := strings.CutPrefix(title, "!")
	if offered, done := u.act(name, text, title); done == absent {
		t.Errorf("%q is not as it should be among %q in\n%s", title, offered, text)
		return nil
	}
	w, err := ambit.Open(t.Context(), []string{u.dir}, ambit.Options{Options: sema.Options{JDK: "none"}, Overlay: u.overlay()})
	must(t, err)
	found, err := w.Diagnostics(t.Context())
	must(t, err)
	if i := slices.IndexFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }); i >= 0 && !absent {
		t.Errorf("%q leaves the error %q in\n%s", title, found[i].Message, found[i].File.Text)
	}
	return u.texts
}

func (u *user) overlay() map[string]string {
	texts := map[string]string{}
	for name, text := range u.texts {
		texts[u.path(name)] = text
	}
	return texts
}
