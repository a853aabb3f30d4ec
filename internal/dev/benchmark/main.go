// Command benchmark times ambit beside the tools that do the same jobs, and prints the ratios as Markdown.
// docs/performance.md describes the method.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// settings are the command line's options.
type settings struct {
	ambit, jdk, library, page string
	only                      string
	runs                      int
	projects                  []string
}

func main() {
	var s settings
	flag.StringVar(&s.ambit, "ambit", "", "the ambit `binary` (default: one built from this checkout)")
	flag.StringVar(&s.jdk, "jdk", cmp.Or(os.Getenv("JDK25"), os.Getenv("JAVA_HOME")), "the `home` of a JDK that has lib/src.zip")
	flag.StringVar(&s.library, "library", "", "a source `root` that needs no jars, such as commons-lang's src/main/java")
	flag.Func("project", "the top `folder` of a project in which 'ambit sync' has run; may be repeated", func(dir string) error {
		s.projects = append(s.projects, dir)
		return nil
	})
	flag.StringVar(&s.page, "update", "", "write the figures into this Markdown `page`")
	flag.StringVar(&s.only, "only", "", "run only the jobs whose names match this `pattern`")
	flag.IntVar(&s.runs, "runs", 3, "how many `times` each command runs; quick jobs run five times as often")
	flag.Parse()
	log.SetFlags(0)
	if err := run(s); err != nil {
		log.Fatal(err)
	}
}

func run(s settings) error {
	only, err := regexp.Compile(s.only)
	switch {
	case err != nil:
		return err
	case s.jdk == "":
		return errors.New("name a JDK with -jdk")
	case s.runs < 1:
		return errors.New("-runs must be at least 1")
	}
	scratch, err := os.MkdirTemp("", "ambit-benchmark-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	b, err := prepare(s, scratch)
	if err != nil {
		return err
	}
	jobs := b.jobs()
	for _, dir := range s.projects {
		j, err := b.projectJob(dir)
		if err != nil {
			return err
		}
		jobs = append(jobs, j)
	}
	var results []result
	for _, j := range jobs {
		if !only.MatchString(j.name) {
			continue
		}
		log.Print(j.name)
		r, err := j.measure(s.runs)
		for i, c := range r.commands {
			if err == nil && c.perName {
				r.names[i], err = b.countNames(cmp.Or(c.dir, j.dir))
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		results = append(results, r)
	}
	figures := b.setting() + "\n\n" + table(results)
	fmt.Print(figures)
	if s.page == "" {
		return nil
	}
	return update(s.page, figures)
}

// build makes ambit as a release does.
func build(scratch string) (string, error) {
	binary := filepath.Join(scratch, "ambit.exe") // Windows needs the extension, and others do not mind it.
	command := exec.Command("go", "build", "-trimpath", "-o", binary, "github.com/ambit/ambit/cmd/ambit")
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return binary, command.Run()
}
