package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ambit/ambit/cli"
)

func TestWritesWhatTheReleaseInstalls(t *testing.T) {
	dir := t.TempDir()
	if err := writeAll(dir); err != nil {
		t.Fatal(err)
	}
	config, err := os.ReadFile("../../../.goreleaser.yaml")
	if err != nil {
		t.Fatal(err)
	}
	sources := regexp.MustCompile(`src: build/([^,]+)`).FindAllStringSubmatch(string(config), -1)
	if len(sources) == 0 {
		t.Fatal("the release installs no generated file")
	}
	for _, source := range sources {
		// cmd/playground writes that one, and .ci/package looks for it in the archive.
		if source[1] == "playground/*" {
			continue
		}
		if found, _ := filepath.Glob(filepath.Join(dir, source[1])); len(found) == 0 {
			t.Errorf("nothing is written for %s", source[1])
		}
	}
}

func TestManualCoversEveryCommand(t *testing.T) {
	root := cli.Command()
	page := manual(root)
	for _, command := range root.Commands() {
		if !strings.Contains(page, ".SS ambit "+command.Name()) {
			t.Errorf("no section for %s", command.Name())
		}
	}
	if !strings.Contains(page, `\-\-release`) || strings.Contains(page, "cpuprofile") {
		t.Error("the page must list the options, but not the hidden ones")
	}
}

func TestRoffKeepsTextAsText(t *testing.T) {
	if got, want := roff(".java\n'a' \\n --x"), `\&.java`+"\n"+`\(aqa\(aq \en \-\-x`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
