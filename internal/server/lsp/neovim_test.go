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

// editorHome builds ambit and copies examples/java. In the environment, an editor finds that binary and keeps its
// files in home.
func editorHome(t *testing.T) (home, project string, environment []string) {
	home, project = t.TempDir(), folder(t, files{".git/HEAD": ""})
	if out, err := exec.Command("go", "build", "-o", home, "../../../cmd/ambit").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	must(t, os.CopyFS(project, os.DirFS("../../../examples/java")))
	environment = append(os.Environ(), "PATH="+home+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, kind := range []string{"CACHE", "CONFIG", "DATA", "STATE"} {
		environment = append(environment, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	return home, project, environment
}

// neovim runs a script after the manual's own set-up, and returns the folder that it has worked in.
func neovim(t *testing.T, script string) string {
	nvim := testenv.Program(t, "nvim")
	home, project, environment := editorHome(t)
	manual, err := os.ReadFile("../../../docs/editors.md")
	must(t, err)
	write(t, filepath.Join(home, "init.lua"), string(regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(manual)[1]))
	script, err = filepath.Abs(script)
	must(t, err)
	editor := exec.CommandContext(t.Context(), nvim, "--headless", "-n", "-u", filepath.Join(home, "init.lua"), "-l", script)
	editor.Dir, editor.Env = project, environment
	if out, err := editor.CombinedOutput(); err != nil || !strings.Contains(string(out), "all done") {
		t.Fatalf("%v\n%s", err, out)
	}
	return project
}

func TestNeovim(t *testing.T) { neovim(t, "testdata/neovim.lua") }

func TestNeovimWritesANewClass(t *testing.T) {
	javac := exec.Command(filepath.Join(testenv.JDK(t, "25"), "bin", "javac"), "-d", t.TempDir(), "-sourcepath", ".", "shop/report/Receipt.java")
	javac.Dir = neovim(t, "testdata/newclass.lua")
	if out, err := javac.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
