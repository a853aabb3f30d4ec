// Command benchmark times "ambit lsp" beside jdtls, on Linux. docs/editors.md describes the method.
package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"iter"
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

	jobs, libraries  string
	places, requests int
	seed             uint64
	dropsLines       bool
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
	flag.StringVar(&b.jobs, "jobs", "speed,latency", "the `jobs` to do, among speed, latency and rank")
	flag.StringVar(&b.libraries, "libraries", "", "for rank, the source `roots` to complete in, as a list of paths")
	flag.IntVar(&b.places, "places", 1000, "for rank, the `number` of places in all libraries together")
	flag.BoolVar(&b.dropsLines, "drop-lines", false, "for rank, also delete the rest of each place's line")
	flag.IntVar(&b.requests, "requests", 100, "for latency, the `number` of places")
	flag.Uint64Var(&b.seed, "seed", 1, "the `seed` that picks the places")
	flag.Parse()
	log.SetFlags(0)
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

func (b *benchmark) run() (err error) {
	jobs := strings.Split(b.jobs, ",")
	if b.jdk == "" || slices.Contains(jobs, "speed") && b.library == "" || slices.Contains(jobs, "rank") && b.libraries == "" {
		return errors.New("it takes -jdk, -library for the job speed, and -libraries for rank")
	} else if b.runs < 1 || b.edits < 10 || b.requests < 1 || b.places < 30 {
		return errors.New("it takes at least one run, ten edits, one request and thirty places")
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
	for _, job := range jobs {
		if err := b.do(job); err != nil {
			return err
		}
	}
	return nil
}

func (b *benchmark) do(job string) error {
	b.figures.Reset()
	load, err := os.ReadFile("/proc/loadavg")
	if err != nil {
		return err
	}
	machine := fmt.Sprintf("Measured on %d cores (%s), with a load average of %s beforehand.", runtime.NumCPU(), runtime.GOARCH, strings.Fields(string(load))[0])
	switch job {
	case "speed":
		b.printf("%s Starts of each server: %d.\n\n", machine, b.runs)
		if err = b.compareStarts(); err == nil {
			err = b.compareEdits()
		}
	case "latency":
		b.printf("%s Places: %d.\n\n", machine, b.requests)
		err = b.compareLatencies()
	case "rank":
		err = b.compareRanks()
	default:
		err = fmt.Errorf("there is no job %q", job)
	}
	if err != nil || b.page == "" {
		return err
	}
	return b.update(job)
}

// servers yields the name of each server that is installed, and its command for a project.
func (b *benchmark) servers(dir string) iter.Seq2[string, []string] {
	return func(yield func(string, []string) bool) {
		if _, err := exec.LookPath(b.jdtls); yield("ambit", []string{b.ambit, "lsp"}) && err == nil {
			yield("jdtls", []string{b.jdtls, "-data", dir + "-data"})
		}
	}
}

func (b *benchmark) printf(format string, args ...any) {
	fmt.Printf(format, args...)
	fmt.Fprintf(&b.figures, format, args...)
}

func (b *benchmark) update(job string) error {
	start, end := "<!-- figures of "+job+" -->\n", "\n<!-- end of figures -->"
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
