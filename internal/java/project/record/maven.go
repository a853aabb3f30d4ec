package record

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// mavenRecorder is the source of the extension. It is compiled for each sync, by the JDK that runs Maven.
//
//go:embed maven
var mavenRecorder embed.FS

// SkipPlugins returns the arguments with which Maven leaves out the skippedPlugins.
func SkipPlugins() (arguments []string) {
	for _, property := range skippedPlugins {
		arguments = append(arguments, "-D"+property+"=true")
	}
	return arguments
}

// skippedPlugins judge or rewrite the sources before they are compiled. A sync should neither stop for a point of
// style nor change a file.
var skippedPlugins = []string{
	"checkstyle.skip", "enforcer.skip", "rat.skip", "pmd.skip", "animal.sniffer.skip", "license.skip", "jacoco.skip",
	"spotless.check.skip", "spotless.apply.skip", "formatter.skip", "fmt.skip", "impsort.skip", "sort.skip", "spring-javaformat.skip",
}

func prepareMaven(ctx context.Context, r Request, scratch string) ([]string, error) {
	if err := os.CopyFS(scratch, mavenRecorder); err != nil {
		return nil, err
	}
	extension, javac := filepath.Join(scratch, "maven"), "javac"
	if home := cmp.Or(r.JDK, os.Getenv("JAVA_HOME")); home != "" {
		javac = filepath.Join(home, "bin", "javac")
	}
	sources, _ := filepath.Glob(filepath.Join(extension, "*", "*.java"))
	options := []string{"-J-XX:TieredStopAtLevel=1", "-source", "8", "-target", "8", "-nowarn", "-proc:none", "-d", extension}
	if output, err := exec.CommandContext(ctx, javac, append(options, sources...)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("sync needs a JDK, in JAVA_HOME or on PATH: %w\n%s", err, output)
	}
	// The stand-ins must not hide Maven's own classes.
	if err := os.RemoveAll(filepath.Join(extension, "org")); err != nil {
		return nil, err
	}
	arguments := []string{
		"--batch-mode", "--fail-at-end", "-Dstyle.color=never",
		"-Dmaven.ext.class.path=" + extension, "-Dambit.records=" + filepath.Join(scratch, recordsFolder),
		"-Dmaven.build.cache.enabled=false", "-Ddevelocity.cache.local.enabled=false", "-Ddevelocity.cache.remote.enabled=false",
	}
	arguments = append(arguments, SkipPlugins()...)
	// A later phase includes this one, and Maven would run both.
	if !slices.ContainsFunc(r.Arguments, func(word string) bool { return slices.Contains(laterPhases, word) }) {
		arguments = append(arguments, "test-compile")
	}
	return arguments, nil
}

var laterPhases = []string{"test-compile", "process-test-classes", "test", "prepare-package", "package", "verify", "install"}

func mavenInputs(root string) []string {
	paths := filesUnder(root, func(name string) bool { return name == "pom.xml" })
	for _, name := range []string{"maven.config", "jvm.config", "extensions.xml"} {
		paths = append(paths, filepath.Join(root, ".mvn", name))
	}
	return paths
}

// explainMaven takes the closing errors, without the advice that follows every one. With the recorder, errors in the
// Java code do not fail the build.
func explainMaven(lines []string) []string {
	if end := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "To see the full stack trace") }); end > 0 {
		lines = lines[:end]
	}
	if start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "[ERROR] Failed to execute goal") }); start >= 0 {
		lines = lines[start:min(len(lines), start+shownLines)]
	}
	return tail(slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "[ERROR]" }))
}
