package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// A bench has the programs and the inputs.
type bench struct {
	settings
	scratch                          string
	jdkSources, base, librarySources corpus
	// call is the place of a call of Map.computeIfAbsent in the JDK's sources.
	call string
}

func prepare(s settings, scratch string) (b *bench, err error) {
	b = &bench{settings: s, scratch: scratch}
	if b.ambit == "" {
		if b.ambit, err = build(scratch); err != nil {
			return nil, err
		}
	}
	// The commands run in other folders.
	for _, path := range []*string{&b.ambit, &b.jdk, &b.library} {
		if *path != "" {
			if *path, err = filepath.Abs(*path); err != nil {
				return nil, err
			}
		}
	}
	sources, small := filepath.Join(scratch, "jdk"), filepath.Join(scratch, "small")
	steps := []func() error{
		func() error { return unzip(filepath.Join(b.jdk, "lib", "src.zip"), sources) },
		func() error { return os.Mkdir(small, 0o700) },
		func() error { return os.WriteFile(filepath.Join(small, "Words.java"), []byte(smallFile), 0o600) },
		func() (err error) { b.jdkSources, err = survey(sources, scratch); return err },
		func() (err error) { b.base, err = survey(filepath.Join(sources, "java.base"), scratch); return err },
		func() (err error) {
			b.call, err = place(sources, "java.base/java/util/stream/Collectors.java", "computeIfAbsent(key")
			return err
		},
	}
	if b.library != "" {
		steps = append(steps, func() (err error) { b.librarySources, err = survey(b.library, scratch); return err })
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (b *bench) ambitCommand(arguments ...string) command {
	return command{name: "ambit " + arguments[0], words: slices.Concat([]string{b.ambit}, arguments, []string{"--jdk", b.jdk})}
}

// javac stops after flow analysis, so that it does what "ambit check" does and writes no class files.
func (b *bench) javac(name string, arguments ...string) command {
	return command{name: name, words: slices.Concat(
		[]string{filepath.Join(b.jdk, "bin", "javac"), "-proc:none", "-nowarn", "-XDshould-stop.ifNoError=FLOW"}, arguments)}
}

func (b *bench) checkPerName() command {
	check := b.ambitCommand("check")
	check.perName = true
	return check
}

func (b *bench) jobs() []job {
	check := b.ambitCommand("check")
	oneCore := check
	oneCore.name, oneCore.env = "ambit check, on one core", []string{"GOMAXPROCS=1"}
	ctags := command{name: "ctags, which only lists declarations", words: []string{"ctags", "-R", "--languages=Java", "-f", filepath.Join(b.scratch, "tags")}}
	grep := command{name: "grep -rnw", words: []string{"grep", "-rnw", "computeIfAbsent", "."}}
	quickStart := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"}

	jobs := []job{{
		name: "Check java.base, " + lines(b.base), dir: b.base.dir,
		commands: []command{b.checkPerName(), oneCore, ctags, b.javac("javac", "--patch-module", "java.base="+b.base.dir, "@"+b.base.list)},
	}}
	if b.library != "" {
		list := "@" + b.librarySources.list
		jobs = append(jobs, job{
			name: "Check a library, " + lines(b.librarySources), dir: b.library,
			commands: []command{
				check, b.javac("javac", list), b.javac("javac, tuned to start quickly", append(slices.Clip(quickStart), list)...),
				{name: "ecj", words: []string{"ecj", "-17", "-encoding", "UTF-8", "-proc:none", "-nowarn", "-d", "none", list}},
			},
		})
	}
	return append(append(jobs, b.questionJobs()...),
		job{
			name: "Check one small file", dir: filepath.Join(b.scratch, "small"), quick: true,
			commands: []command{b.ambitCommand("check", "Words.java"), b.javac("javac", "Words.java")},
		},
		job{
			name: "Find a call's declaration in the JDK, " + lines(b.jdkSources), dir: b.jdkSources.dir, quick: true,
			commands: []command{b.ambitCommand("def", b.call), grep},
		},
		job{
			name: "Find the uses of `Map.computeIfAbsent` in the JDK", dir: b.jdkSources.dir, quick: true,
			commands: []command{b.ambitCommand("refs", "Map.computeIfAbsent"), grep},
		},
		job{name: "Check the whole JDK", dir: b.jdkSources.dir, commands: []command{b.checkPerName()}},
		job{name: "Index java.base", dir: b.base.dir, commands: []command{b.ambitCommand("index", "-o", filepath.Join(b.scratch, "index.scip"))}},
	)
}

// countNames counts the rows of a folder's cross-reference.
func (b *bench) countNames(dir string) (int, error) {
	var rows lineCounter
	_, err := b.ambitCommand("xref", "--format", "tsv").run(dir, &rows)
	return int(rows), err
}

type lineCounter int

func (n *lineCounter) Write(data []byte) (int, error) {
	*n += lineCounter(bytes.Count(data, []byte{'\n'}))
	return len(data), nil
}

func lines(c corpus) string {
	if c.lines >= 1e6 {
		return fmt.Sprintf("%.1f million lines", float64(c.lines)/1e6)
	}
	if c.lines >= 1e3 {
		return fmt.Sprintf("%d,000 lines", (c.lines+500)/1000)
	}
	return fmt.Sprintf("%d lines", c.lines)
}

var processor = regexp.MustCompile(`(?m)^model name\s*: (.*)`)

// setting names the machine and the peers' versions.
func (b *bench) setting() string {
	machine := runtime.GOOS + "/" + runtime.GOARCH
	about, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	if match := processor.FindSubmatch(about); match != nil {
		machine = string(match[1]) + ", " + machine
	}
	var versions []string
	for _, words := range [][]string{{filepath.Join(b.jdk, "bin", "javac"), "-version"}, {"ecj", "-version"}, {"ctags", "--version"}, {"grep", "--version"}} {
		if output, err := exec.Command(words[0], words[1]).CombinedOutput(); err == nil {
			line, _, _ := strings.Cut(string(output), "\n")
			version, _, _ := strings.Cut(line, ", Copyright")
			versions = append(versions, strings.TrimSpace(version))
		}
	}
	return fmt.Sprintf("Measured on %d cores (%s), beside:\n%s.", runtime.NumCPU(), machine, strings.Join(versions, "; "))
}
