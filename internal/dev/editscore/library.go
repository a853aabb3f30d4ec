package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/javacd"
	"github.com/ambit/ambit/sema"
)

// A library is the copy that is edited. It is the working directory.
type library struct {
	dir    string
	random *rand.Rand
	javac  *javacd.Server
	// surveys are those of the current job, by path.
	surveys map[string]survey
}

var roots = []string{"src/main/java", "src/test/java"}

func copyLibrary(from string, random *rand.Rand) (l *library, err error) {
	l = &library{random: random}
	if l.dir, err = os.MkdirTemp("", "editscore"); err != nil {
		return nil, err
	}
	if err := errors.Join(os.CopyFS(filepath.Join(l.dir, "src"), os.DirFS(filepath.Join(from, "src"))), os.Chdir(l.dir)); err != nil {
		return nil, err
	}
	if *dry {
		return l, nil
	}
	if l.javac, err = javacd.Start(*jdk); err != nil {
		return nil, err
	}
	return l, l.compileAll()
}

func (l *library) close() error {
	if *dry {
		return os.RemoveAll(l.dir)
	} else if *keep {
		fmt.Println("the copy is", l.dir)
		return l.javac.Close()
	}
	return errors.Join(l.javac.Close(), os.RemoveAll(l.dir))
}

// texts returns the sources by their absolute paths.
func (l *library) texts() map[string]string {
	texts := map[string]string{}
	for _, root := range roots {
		// What cannot be read is left out, and javac then says so.
		_ = filepath.WalkDir(filepath.Join(l.dir, root), func(path string, _ fs.DirEntry, _ error) error {
			if data, err := os.ReadFile(path); err == nil && strings.HasSuffix(path, ".java") {
				texts[path] = string(data)
			}
			return nil
		})
	}
	return texts
}

func (l *library) classPath() string {
	return filepath.Join(l.dir, "classes") + string(filepath.ListSeparator) + *classPath
}

func (l *library) compile(into string, paths ...string) error {
	options := []string{"-d", filepath.Join(l.dir, into), "-cp", l.classPath(), "--release", strconv.Itoa(*release), "-encoding", "UTF-8", "-proc:none", "-nowarn", "-Xmaxerrs", "3"}
	return l.javac.Compile(slices.Concat(options, paths)...)
}

func (l *library) compileAll() error {
	if *dry {
		return nil
	}
	var paths []string
	for path := range l.texts() {
		paths = append(paths, path)
	}
	return errors.Join(os.RemoveAll("classes"), l.compile("classes", paths...))
}

// judge compiles the files that differ from some earlier texts, and puts those back if javac rejects them. A change
// that breaks another file shows when all are compiled, after each job.
func (l *library) judge(t *tally, what string, before map[string]string) (err error) {
	var changed []string
	after := l.texts()
	for path, text := range after {
		if before[path] != text {
			changed = append(changed, path)
		}
	}
	rejection := l.compile("classes", changed...)
	if rejection == nil {
		t.applied++
		return nil
	}
	t.broken++
	fmt.Printf("BROKEN %s\n%v\n", what, rejection)
	for _, path := range changed {
		err = errors.Join(err, os.Remove(path))
	}
	for path, text := range before {
		if after[path] != text {
			err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
		}
	}
	return errors.Join(err, l.compileAll())
}

var testCounts = regexp.MustCompile(`\d+ (tests successful|tests failed|containers failed)`)

// test runs all the tests, and returns how many pass and fail.
func (l *library) test() string {
	if *dry {
		return "not run"
	}
	path := strings.Join([]string{l.classPath(), "src/main/resources", "src/test/resources"}, string(filepath.ListSeparator))
	java := exec.Command(filepath.Join(*jdk, "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", path,
		"org.junit.platform.console.ConsoleLauncher", "execute", "--scan-classpath", "classes", "-n", *tests, "--details=summary", "--disable-ansi-colors")
	output, _ := java.CombinedOutput() // The counts tell of failures.
	for _, line := range regexp.MustCompile(`(?m)^  JUnit .*\n.*\n.*`).FindAll(output, 10) {
		fmt.Printf("FAILS %s\n", line)
	}
	return strings.Join(testCounts.FindAllString(string(output), -1), ", ")
}

func (l *library) open(ctx context.Context) (*ambit.Workspace, error) {
	return ambit.Open(ctx, roots, ambit.Options{Options: sema.Options{JDK: *jdk, Release: *release, ClassPath: filepath.SplitList(*classPath)}})
}

// pickFile picks one under a root, a longer one more often.
func (l *library) pickFile(w *ambit.Workspace, root string) (picked string) {
	var total int64
	for _, path := range w.Files() {
		if info, err := os.Stat(path); err == nil && ambit.Holds(root, path) {
			if total += info.Size(); l.random.Int64N(total+1) < info.Size() {
				picked = path
			}
		}
	}
	return picked
}
