// Package record runs a project's Maven or Gradle, and learns from it each run of javac. It is the only code that
// runs a build, and only "ambit sync" may import it.
package record

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/project/projectfile"
)

// Request says which build to run.
type Request struct {
	// Root is the build's top folder, and Tool is "maven" or "gradle".
	Root, Tool string
	// JDK, if set, is the home of the JDK that runs the build.
	JDK string
	// Arguments go to the build tool, after ambit's own.
	Arguments []string
	// Started receives the program that is run, and Output each line that it prints.
	Started, Output func(string)
}

// Result is what a build told.
type Result struct {
	// File is nil if no run of javac was recorded.
	File *projectfile.File
	// Failure is set if the build failed for more than errors in the Java code.
	Failure *Failure
}

// Failure is a build that did not do its work.
type Failure struct {
	Reason string
	// LastLines are the build's own.
	LastLines []string
}

// A tool is a build tool.
type tool struct {
	program, wrapper, windowsWrapper string
	// prepare writes a recorder into a scratch folder, and returns the arguments that make the build use it.
	prepare func(ctx context.Context, r Request, scratch string) ([]string, error)
	// inputs lists the build's files, other than those that the recorder reports.
	inputs func(root string) []string
	// explain picks from the lines of a failed build those that say why. It returns none if the Java code's
	// errors are the only reason.
	explain func(lines []string) []string
}

var tools = map[string]tool{
	"maven":  {"mvn", "mvnw", "mvnw.cmd", prepareMaven, mavenInputs, explainMaven},
	"gradle": {"gradle", "gradlew", "gradlew.bat", prepareGradle, gradleInputs, explainGradle},
}

// recordsFolder is where, in the scratch folder, a recorder writes.
const recordsFolder = "records"

// Run runs a build. An error means that it could not be started, or was cancelled.
func Run(ctx context.Context, r Request) (Result, error) {
	t := tools[r.Tool]
	program, err := t.find(r.Root)
	if err != nil {
		return Result{}, err
	}
	scratch, err := os.MkdirTemp("", "ambit-sync-")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	if err := os.Mkdir(filepath.Join(scratch, recordsFolder), 0o700); err != nil {
		return Result{}, err
	}
	arguments, err := t.prepare(ctx, r, scratch)
	if err != nil {
		return Result{}, err
	}
	// A build file that is edited while the build runs must leave the result stale.
	inputs := map[string]string{}
	for _, path := range t.inputs(r.Root) {
		inputs[path] = projectfile.Digest(path)
	}
	r.Started(program[len(program)-1])
	lines, ended := r.execute(ctx, slices.Concat(program, arguments, r.Arguments))
	if _, exited := errors.AsType[*exec.ExitError](ended); ctx.Err() != nil {
		return Result{}, errors.New("the build was interrupted, and nothing was recorded")
	} else if ended != nil && !exited {
		return Result{}, ended
	}
	entries, err := readEntries(filepath.Join(scratch, recordsFolder))
	if err != nil {
		return Result{}, err
	}
	result := Result{File: assemble(r, entries, inputs)}
	if ended != nil {
		if why := t.explain(lines); len(why) > 0 {
			result.Failure = &Failure{fmt.Sprintf("%s failed (%v)", filepath.Base(program[len(program)-1]), ended), why}
		}
	}
	if lost := entries.all("lost"); result.Failure == nil && len(lost) > 0 {
		result.Failure = &Failure{"some runs of javac could not be recorded", lost}
	}
	if result.Failure == nil && result.File == nil {
		result.Failure = &Failure{"the build ran no javac that could be recorded", tail(lines)}
	}
	return result, nil
}

// find returns the command that runs the project's wrapper, or else the installed tool.
func (t tool) find(root string) ([]string, error) {
	if wrapper := filepath.Join(root, t.windowsWrapper); runtime.GOOS == "windows" && plan.IsFile(wrapper) {
		return []string{wrapper}, nil
	}
	if wrapper := filepath.Join(root, t.wrapper); runtime.GOOS != "windows" && plan.IsFile(wrapper) {
		if _, err := exec.LookPath(wrapper); err != nil {
			return []string{"sh", wrapper}, nil // An archive of sources often loses the right to execute.
		}
		return []string{wrapper}, nil
	}
	program, err := exec.LookPath(t.program)
	if err != nil {
		return nil, fmt.Errorf("the project has no %s, and %s is not on PATH", t.wrapper, t.program)
	}
	return []string{program}, nil
}

// keptLines is how many of a build's last lines are searched for the reason of a failure.
const keptLines = 5000

func (r Request) execute(ctx context.Context, words []string) (lines []string, err error) {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir = r.Root
	if r.JDK != "" {
		command.Env = append(command.Environ(), "JAVA_HOME="+r.JDK)
	}
	// A daemon that the build leaves behind may hold the pipe open.
	command.WaitDelay = 2 * time.Second
	from, to := io.Pipe()
	command.Stdout, command.Stderr = to, to
	done := make(chan error)
	go func() {
		err := command.Run()
		_ = to.Close()
		done <- err
	}()
	for reader := bufio.NewReader(from); ; {
		line, err := reader.ReadString('\n')
		if line = strings.TrimRight(line, "\r\n"); line != "" {
			r.Output(line)
			lines = append(lines[max(0, len(lines)-keptLines):], line)
		}
		if err != nil {
			break
		}
	}
	if err = <-done; errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	return lines, err
}

// shownLines is how many of a build's lines explain a failure.
const shownLines = 20

func tail(lines []string) []string {
	if len(lines) == 0 {
		return []string{"(it printed nothing)"}
	}
	return lines[max(0, len(lines)-shownLines):]
}

// filesUnder returns the files of a project that a test picks by name, outside hidden and output folders.
func filesUnder(root string, picks func(name string) bool) (paths []string) {
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		name := entry.Name()
		if path := filepath.Join(root, name); !entry.IsDir() && picks(name) {
			paths = append(paths, path)
		} else if entry.IsDir() && name[0] != '.' && !slices.Contains([]string{"src", "build", "target", "node_modules"}, name) {
			paths = append(paths, filesUnder(path, picks)...)
		}
	}
	return paths
}
