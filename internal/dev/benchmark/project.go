package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ambit/ambit/internal/java/project/plan"
	"github.com/ambit/ambit/internal/java/project/projectfile"
	"github.com/ambit/ambit/internal/java/project/record"
)

// runsInOneJVM makes a run of javac for each argument file.
const runsInOneJVM = `public class Runs {
    public static void main(String[] files) {
        for (String file : files) {
            if (javax.tools.ToolProvider.getSystemJavaCompiler().run(null, null, null, "@" + file) != 0) System.exit(1);
        }
    }
}`

// projectJob checks a project that "ambit sync" has built, beside the same runs of javac and the build itself.
func (b *bench) projectJob(dir string) (job, error) {
	dir, _ = filepath.Abs(dir)
	path, _ := projectfile.CachePath(dir)
	file, err := projectfile.Read(path)
	if err != nil {
		return job{}, fmt.Errorf("run 'ambit sync' in %s first: %w", dir, err)
	}
	driver := filepath.Join(b.scratch, "Runs.java")
	if err := os.WriteFile(driver, []byte(runsInOneJVM), 0o600); err != nil {
		return job{}, err
	}
	if err := exec.Command(filepath.Join(b.jdk, "bin", "javac"), driver).Run(); err != nil {
		return job{}, err
	}
	javac := command{name: "javac, all runs in one JVM", words: []string{filepath.Join(b.jdk, "bin", "java"), "-cp", b.scratch, "Runs"}}
	var whole corpus
	edited := ""
	for _, m := range file.Modules {
		arguments, sources, err := b.javacArguments(file, m)
		if err != nil {
			return job{}, err
		}
		if whole.lines += sources.lines; sources.lines > 0 {
			javac.words = append(javac.words, arguments)
		}
		if edited == "" && !m.Test {
			edited = firstSource(m.Roots[0])
		}
	}
	build := command{name: "mvn -o test-compile, after one edit", words: append([]string{"mvn", "-o", "-q", "test-compile"}, record.SkipPlugins()...), once: true}
	if file.Build == "gradle" {
		build = command{name: "gradle testClasses, warm, after one edit", words: []string{"gradle", "--offline", "-q", "testClasses"}}
	}
	build.env = []string{"JAVA_HOME=" + b.jdk}
	base := b.checkPerName()
	base.name, base.dir = "ambit check of java.base", b.base.dir
	return job{
		name: fmt.Sprintf("Check %s, %s in %d runs of javac", filepath.Base(dir), lines(whole), len(file.Modules)), dir: dir,
		commands: []command{b.checkPerName(), javac, base, afterEdit(build, dir, edited)},
	}, nil
}

// javacArguments writes the argument file of a module's run. Its siblings are the classes that the build left.
func (b *bench) javacArguments(file *projectfile.File, m projectfile.Module) (path string, all corpus, err error) {
	classPath := slices.Concat(m.OtherClasses, m.ClassPath)
	for _, other := range file.Modules {
		if slices.Contains(m.Siblings, other.Name) {
			classPath = slices.Concat([]string{other.Classes}, other.OtherClasses, classPath)
		}
	}
	var options plan.Compiler
	options.ReadArguments(m.Options)
	level := fmt.Sprint("--release ", cmp.Or(options.Release, m.JDK))
	if options.Release == 0 && options.Source != 0 {
		level = fmt.Sprintf("-source %d -target %[1]d", options.Source)
	}
	text := fmt.Sprintf("-proc:none -nowarn -XDshould-stop.ifNoError=FLOW %s -cp %s\n",
		level, strconv.Quote(strings.Join(append(classPath, b.scratch), string(filepath.ListSeparator))))
	for _, root := range slices.DeleteFunc(slices.Clone(m.Roots), func(root string) bool { return !plan.HasJava(root) }) {
		sources, err := survey(root, b.scratch)
		if err != nil {
			return "", all, err
		}
		list, err := os.ReadFile(sources.list)
		if err != nil {
			return "", all, err
		}
		text, all.lines = text+string(list), all.lines+sources.lines
	}
	out, err := os.CreateTemp(b.scratch, "arguments")
	if err != nil {
		return "", all, err
	}
	_, err = out.WriteString(text)
	return out.Name(), all, errors.Join(err, out.Close())
}

func firstSource(root string) (first string) {
	_ = filepath.WalkDir(root, func(path string, _ os.DirEntry, _ error) error {
		if strings.HasSuffix(path, ".java") && !strings.HasSuffix(path, "-info.java") {
			first = path
			return filepath.SkipAll
		}
		return nil
	})
	return first
}

// afterEdit runs a build with a new comment at the end of a file, which it then takes away again.
func afterEdit(build command, dir, path string) command {
	timed, edits := build, 0
	timed.timed = func() (cost, error) {
		saved, unread := os.ReadFile(path)
		info, err := os.Stat(path)
		if err = cmp.Or(unread, err); err != nil {
			return cost{}, err
		}
		edits++
		if err := os.WriteFile(path, fmt.Appendf(slices.Clip(saved), "// %d\n", edits), 0); err != nil {
			return cost{}, err
		}
		spent, err := build.run(dir, io.Discard)
		return spent, errors.Join(err, os.WriteFile(path, saved, 0), os.Chtimes(path, info.ModTime(), info.ModTime()))
	}
	return timed
}
