package generics_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/generics"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the programs")
	count = flag.Int("programs", 600, "how many programs to judge")
)

const perFile = 1000

// A place is the line of a program.
type place struct {
	file string
	line int
}

func TestAgreementWithJavac(t *testing.T) {
	if testing.Short() {
		t.Skip("runs javac")
	}
	jdk := testenv.JDK(t, "25")
	files, programs := save(t)
	rejected := javacErrors(t, jdk, files)
	reported := ambitErrors(t, files)
	var valid, falseErrors, invalid, missed int
	for at, program := range programs {
		switch key, ours := rejected[at], reported[at]; {
		case key == "javac.crashed":
		case key == "" && ours != "":
			falseErrors++
			t.Errorf("false error: %s\n%s", ours, program)
			fallthrough
		case key == "":
			valid++
		case ours == "":
			missed++
			t.Logf("missed: %s\n%s", key, program)
			fallthrough
		default:
			invalid++
		}
	}
	t.Logf("seed %d: %d false errors in %d valid programs; %d missed of %d invalid", *seed, falseErrors, valid, missed, invalid)
	if valid*3 < len(programs) || missed*50 > invalid {
		t.Error("a third of the programs must be valid, and 98% of the others caught")
	}
}

func save(t *testing.T) (files []string, programs map[place]string) {
	programs = map[place]string{}
	for first := 0; first < *count; first += perFile {
		// Each file has a package of its own, since each declares the prelude.
		file := filepath.Join(t.TempDir(), "Programs.java")
		lines := strings.Split(fmt.Sprintf("package p%d; %s", first, generics.Prelude), "\n")
		for number := first; number < min(first+perFile, *count); number++ {
			lines = append(lines, generics.Program(*seed, number))
			programs[place{file, len(lines)}] = lines[len(lines)-1]
		}
		if err := os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files, programs
}

func javacErrors(t *testing.T, jdk string, files []string) map[place]string {
	args := append([]string{"-Xss16m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", filepath.Join("testdata", "Referee.java")}, files...)
	java := exec.CommandContext(t.Context(), filepath.Join(jdk, "bin", "java"), args...)
	java.Stderr = t.Output()
	output, err := java.Output()
	if err != nil {
		t.Fatal(err)
	}
	found := map[place]string{}
	for row := range strings.Lines(string(output)) {
		fields := strings.Split(strings.TrimSpace(row), "\t")
		line, _ := strconv.Atoi(fields[1])
		found[place{fields[0], line}] = fields[2]
	}
	return found
}

func ambitErrors(t *testing.T, files []string) map[place]string {
	found := map[place]string{}
	for _, file := range files {
		workspace, err := ambit.Open(t.Context(), []string{file}, ambit.Options{Options: sema.Options{JDK: "none"}})
		if err != nil {
			t.Fatal(err)
		}
		for analysis, err := range workspace.Analyses(t.Context(), 0) {
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range analysis.Diagnostics {
				if d.Severity == diag.Error {
					found[place{file, analysis.File.Line(d.Start)}] = d.Message
				}
			}
		}
	}
	return found
}
