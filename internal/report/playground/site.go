// Package playground builds the playground: a static site that is the explorer with an editor.
//
// The page (web/) shares the explorer's views. Package engine does the work, compiled to WebAssembly.
package playground

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/report/explore"
)

// home is this package's folder in a checkout.
const home = "internal/report/playground"

// Site holds the playground's files, by name.
type Site map[string][]byte

// Build makes the site from a checkout of ambit. It runs go, and npm for the editor.
func Build(ctx context.Context, checkout string) (Site, error) {
	b := &builder{ctx: ctx, checkout: checkout, web: filepath.Join(checkout, home, "web")}
	if _, err := exec.LookPath("npm"); err != nil {
		return nil, errors.New("the playground's editor comes from npm, which is not on PATH; install Node.js")
	}
	if !Installed(checkout) {
		b.run(b.web, nil, "npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts")
	}
	goroot := strings.TrimSpace(string(b.run(checkout, nil, "go", "env", "GOROOT")))
	// The engine is compressed here, under a name that no host treats specially, since not every host compresses.
	site := Site{"engine.bin": b.engine(), "app.js": b.bundle("main.js"), "NOTICES.txt": b.notices(goroot)}
	site["worker.js"] = append(b.read(goroot, "lib/wasm/wasm_exec.js"), b.bundle("worker.js")...)
	site["index.html"] = b.page(site)
	return site, b.err
}

// Installed reports whether a checkout has the npm packages that its lock file names.
func Installed(checkout string) bool {
	web := filepath.Join(checkout, home, "web")
	wanted, lockErr := os.Stat(filepath.Join(web, "package-lock.json"))
	installed, err := os.Stat(filepath.Join(web, "node_modules", ".package-lock.json"))
	return lockErr == nil && err == nil && !installed.ModTime().Before(wanted.ModTime())
}

// Write puts the site into a folder, which must be new, empty, or an earlier playground.
func (s Site) Write(folder string) error {
	if err := CheckFolder(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for name, content := range s {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// CheckFolder returns the reason why Write would refuse a folder, or nil.
func CheckFolder(folder string) error {
	entries, _ := os.ReadDir(folder)
	page, _ := os.ReadFile(filepath.Join(folder, "index.html"))
	if len(entries) > 0 && !bytes.Contains(page, []byte("<title>ambit playground</title>")) {
		return fmt.Errorf("%s holds other files; name a new folder", folder)
	}
	return nil
}

// A builder keeps its first error, and does nothing after it.
type builder struct {
	ctx           context.Context
	checkout, web string
	err           error
}

func (b *builder) note(err error) {
	if b.err == nil {
		b.err = err
	}
}

func (b *builder) run(dir string, env []string, program string, args ...string) []byte {
	if b.err != nil {
		return nil
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(b.ctx, program, args...)
	command.Dir, command.Env, command.Stderr = dir, append(os.Environ(), env...), &stderr
	output, err := command.Output()
	if err != nil {
		b.err = fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return output
}

func (b *builder) read(path ...string) []byte {
	content, err := os.ReadFile(filepath.Join(path...))
	b.note(err)
	return content
}

func (b *builder) engine() []byte {
	scratch, err := os.MkdirTemp("", "ambit-playground-")
	b.note(err)
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	b.run(b.checkout, []string{"GOOS=js", "GOARCH=wasm"}, "go", "build", "-trimpath", "-ldflags=-s -w", "-o", path, "./"+home+"/wasm")

	var compressed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&compressed, gzip.BestCompression) // The level is valid.
	_, err = writer.Write(b.read(path))
	b.note(errors.Join(err, writer.Close()))
	return compressed.Bytes()
}

func (b *builder) bundle(entry string) []byte {
	return b.run(b.web, nil, "npm", "exec", "--no", "--", "esbuild", entry, "--bundle", "--minify", "--target=es2023")
}

// notices gathers the licences of what the site holds of other people's.
func (b *builder) notices(goroot string) (text []byte) {
	add := func(title string, path ...string) {
		text = fmt.Appendf(text, "==== %s\n\n%s\n", title, b.read(path...))
	}
	add("The built-in Java API", b.checkout, "internal/java/classes/builtin/NOTICE.md")
	licence := func(title, folder string) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), "LICEN") {
				add(title, folder, entry.Name())
			}
		}
	}
	licence("Go", goroot)
	const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"
	modules := strings.Split(string(b.run(b.checkout, []string{"GOOS=js", "GOARCH=wasm"}, "go", "list", "-deps", "-f", format, "./"+home+"/wasm")), "\n")
	slices.Sort(modules)
	for _, line := range slices.Compact(modules) {
		if module, folder, ok := strings.Cut(line, "\t"); ok {
			licence(module, folder)
		}
	}
	var lock struct{ Packages map[string]struct{ Dev bool } }
	b.note(json.Unmarshal(b.read(b.web, "package-lock.json"), &lock))
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		if name, ok := strings.CutPrefix(folder, "node_modules/"); ok && !lock.Packages[folder].Dev {
			licence(name, filepath.Join(b.web, folder))
		}
	}
	return text
}

func (b *builder) page(site Site) []byte {
	languages, err := withExamples(os.DirFS(filepath.Join(b.checkout, "examples")))
	b.note(err)
	// A file's address changes with its content, so that no cache mixes two versions.
	address := func(name string) string { return fmt.Sprintf("%s?%.6x", name, sha256.Sum256(site[name])) }
	page, err := explore.Parts().New("index.html").Parse(string(b.read(b.web, "index.html")))
	if b.note(err); b.err != nil {
		return nil
	}
	var text bytes.Buffer
	b.note(page.Execute(&text, map[string]any{
		"Style":  template.CSS(append(explore.Style(), b.read(b.web, "playground.css")...)),
		"Script": address("app.js"),
		"Setup": map[string]any{
			"languages": languages, "worker": address("worker.js"), "engine": address("engine.bin"), "engineSize": len(site["engine.bin"]),
		},
	}))
	return text.Bytes()
}
