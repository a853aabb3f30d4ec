package lsp

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ambit/ambit/internal/dev/testenv"
)

func TestNeovim(t *testing.T) {
	nvim, home, project := testenv.Program(t, "nvim"), t.TempDir(), folder(t, files{".git/HEAD": ""})
	if out, err := exec.Command("go", "build", "-o", home, "../../../cmd/ambit").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	must(t, os.CopyFS(project, os.DirFS("../../../examples/java")))
	manual, err := os.ReadFile("../../../docs/editors.md")
	must(t, err)
	write(t, filepath.Join(home, "init.lua"), string(regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(manual)[1]))
	script, err := filepath.Abs("testdata/neovim.lua")
	must(t, err)

	editor := exec.CommandContext(t.Context(), nvim, "--headless", "-n", "-u", filepath.Join(home, "init.lua"), "-l", script)
	editor.Dir, editor.Env = project, append(os.Environ(), "PATH="+home+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, kind := range []string{"CACHE", "CONFIG", "DATA", "STATE"} {
		editor.Env = append(editor.Env, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	if out, err := editor.CombinedOutput(); err != nil || !strings.Contains(string(out), "all done") {
		t.Fatalf("%v\n%s", err, out)
	}
}
