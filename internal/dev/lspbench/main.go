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
	"runtime"
	"slices"
	"strings"
)

type benchmark struct {
	ambit, jdtls, jdk, library, scratch string
	page                                string
	figures                             strings.Builder
	runs, edits                         int
}

func main() {
	var b benchmark
	flag.StringVar(&b.ambit, "ambit", "", "the ambit `binary` (default: one built from this checkout)")
	flag.StringVar(&b.jdtls, "jdtls", "jdtls", "jdtls's `launcher`, which is left out if it is not installed")
	flag.StringVar(&b.jdk, "jdk", cmp.Or(os.Getenv("JDK25"), os.Getenv("JAVA_HOME")), "the `home` of a JDK that has lib/src.zip")
	flag.StringVar(&b.library, "library", "", "the `folder` src/main/java of commons-lang")
	flag.StringVar(&b.page, "update", "", "write the figures into this Markdown `page`")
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
	load, err := os.ReadFile("/proc/loadavg")
	if err != nil {
		return err
	}
	b.printf("Measured on %d cores (%s), with a load average of %s beforehand. Starts of each server: %d.\n\n",
		runtime.NumCPU(), runtime.GOARCH, strings.Fields(string(load))[0], b.runs)
	if err := b.compareStarts(); err != nil {
		return err
	}
	if err := b.compareEdits(); err != nil || b.page == "" {
		return err
	}
	return b.update()
}

func (b *benchmark) printf(format string, args ...any) {
	fmt.Printf(format, args...)
	fmt.Fprintf(&b.figures, format, args...)
}

func (b *benchmark) update() error {
	const start, end = "<!-- figures -->\n", "\n<!-- end of figures -->"
	text, err := os.ReadFile(b.page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(text), start)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s has no place for figures", b.page)
	}
	return os.WriteFile(b.page, []byte(before+start+b.figures.String()+end+after), 0o644)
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
