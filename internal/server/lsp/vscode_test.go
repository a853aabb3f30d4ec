//go:build unix

package lsp

import (
	"bufio"
	"context"
	cryptorand "crypto/rand"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/ambit/ambit/internal/dev/testenv"
)

// The packaged extension runs in code-server, which is VS Code for a browser, beside one that uses it.
func TestVSCode(t *testing.T) {
	if testing.Short() {
		t.Skip("starts an editor and a browser")
	}
	server, chromium := testenv.Program(t, "code-server"), testenv.Program(t, "chromium")
	packaged, err := filepath.Abs("../../../editors/vscode/ambit.vsix")
	must(t, err)
	if _, err := os.Stat(packaged); err != nil {
		testenv.Missing(t, "the extension, from npm run package")
	}
	home, project, environment := editorHome(t)
	extensions, outcome, password := filepath.Join(home, "extensions"), filepath.Join(home, "outcome"), cryptorand.Text()
	must(t, os.CopyFS(filepath.Join(extensions, "test"), os.DirFS("../../../editors/vscode/test")))
	write(t, filepath.Join(home, "user/User/settings.json"), `{"workbench.startupEditor": "none", "chat.disableAIFeatures": true}`)
	// The editor takes PATH from a login shell, so the setting names the binary.
	write(t, filepath.Join(home, "user/Machine/settings.json"), fmt.Sprintf(`{"ambit.path": %q}`, filepath.Join(home, "ambit")))
	command := func(args ...string) *exec.Cmd {
		c := exec.Command(server, append(args, "--extensions-dir", extensions, "--user-data-dir", filepath.Join(home, "user"))...)
		// Without a gallery, it has no reason to use the network.
		c.Env = append(environment, "PATH="+strings.Join([]string{filepath.Dir(server), os.Getenv("PATH")}, string(filepath.ListSeparator)),
			"AMBIT_OUTCOME="+outcome, "PASSWORD="+password, "EXTENSIONS_GALLERY={}")
		return c
	}
	if out, err := command("--install-extension", packaged).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	address := serve(t, command("--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy"))

	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.StartTimeout(2*time.Minute), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	defer stopAllocator()
	ctx, stopBrowser := chromedp.NewContext(ctx)
	defer stopBrowser()
	must(t, chromedp.Do(ctx, chromedp.Navigate(address+"?folder="+url.PathEscape(project)), chromedp.Click(chromedp.CSS("input.password")), chromedp.KeyEvent(password+"\r")))
	for sleep(ctx, 100*time.Millisecond) {
		if text, _ := os.ReadFile(outcome); len(text) > 0 {
			if same(t, string(text), "all done"); t.Failed() {
				logs, _ := filepath.Glob(filepath.Join(home, "user/logs/*/exthost*/*/*ambit.log"))
				for _, path := range logs {
					text, _ := os.ReadFile(path)
					t.Logf("%s", text)
				}
			}
			return
		}
	}
	t.Fatal("the editor gave no outcome")
}

// serve starts code-server, and returns its address.
func serve(t *testing.T, server *exec.Cmd) string {
	out, err := server.StdoutPipe()
	must(t, err)
	server.Stderr = server.Stdout
	// Its launcher is a script, so only a signal to the whole group ends it.
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	must(t, server.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL)
		_ = server.Wait()
	})
	for lines := bufio.NewScanner(out); lines.Scan(); {
		t.Log(lines.Text())
		if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, out) }()
			return address
		}
	}
	t.Fatal("code-server did not start")
	return ""
}
