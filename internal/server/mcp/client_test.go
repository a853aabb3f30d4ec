package mcp_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ambit/ambit/cli"
	"github.com/ambit/ambit/internal/dev/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"ambit": func() { os.Exit(cli.Main()) }})
}

func TestTheOfficialClientDrivesEveryTool(t *testing.T) {
	if _, err := os.Stat("client/node_modules"); err != nil {
		testenv.Missing(t, "npm ci in internal/server/mcp/client")
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../examples/java")); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "client/drive.js", "ambit", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
