// Command benchmark times "ambit lsp" beside jdtls, on Linux. docs/editors.md describes the method.
package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

type benchmark struct {
	ambit, jdtls, jdk, library, scratch string
	runs, edits                         int
}

func main() {
	var b benchmark
	flag.StringVar(&b.ambit, "ambit", "", "the ambit `binary` (default: one built from this checkout)")
	flag.StringVar(&b.jdtls, "jdtls", "jdtls", "jdtls's `launcher`, which is left out if it is not installed")
	flag.StringVar(&b.jdk, "jdk", cmp.Or(os.Getenv("JDK25"), os.Getenv("JAVA_HOME")), "the `home` of a JDK that has lib/src.zip")
	flag.StringVar(&b.library, "library", "", "the `folder` src/main/java of commons-lang")
	flag.IntVar(&b.runs, "runs", 3, "how many `times` each server starts")
	flag.IntVar(&b.edits, "edits", 10000, "the `number` of edits over which memory is watched")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *benchmark) run() (err error) {
	if b.jdk == "" || b.library == "" || b.runs < 1 || b.edits < 10 {
		return errors.New("it takes -jdk, -library, at least one run and at least ten edits")
	}
	if b.scratch, err = os.MkdirTemp("", "ambit-lsp-benchmark-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.ambit == "" {
		b.ambit = filepath.Join(b.scratch, "ambit")
		if out, err := exec.Command("go", "build", "-o", b.ambit, "github.com/ambit/ambit/cmd/ambit").CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, out)
		}
	}
	if err := b.compareStarts(); err != nil {
		return err
	}
	return b.compareEdits()
}

// copyOf puts sources into a new folder. It has no build file, so no server has a reason to use the network.
func (b *benchmark) copyOf(sources fs.FS) (string, error) {
	dir, err := os.MkdirTemp(b.scratch, "project")
	if err != nil {
		return "", err
	}
	return dir, os.CopyFS(filepath.Join(dir, "src"), sources)
}

func (b *benchmark) copyOfJavaBase() (string, error) {
	archive, err := zip.OpenReader(filepath.Join(b.jdk, "lib", "src.zip"))
	if err != nil {
		return "", err
	}
	defer archive.Close()
	sources, err := fs.Sub(archive, "java.base")
	if err != nil {
		return "", err
	}
	return b.copyOf(sources)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
