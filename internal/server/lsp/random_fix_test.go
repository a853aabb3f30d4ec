package lsp

import (
	"bufio"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var mistakes = flag.Int("mistakes", 2, "how many places are broken for each fix")

// compiler starts javac on a library, and returns a function that gives the first error in some texts, or "".
func compiler(t *testing.T, jdk string, library []string) func(texts files) string {
	classes := t.TempDir()
	java := exec.Command(filepath.Join(jdk, "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "testdata/Compile.java", classes)
	java.Stderr = os.Stderr
	in, err := java.StdinPipe()
	must(t, err)
	out, err := java.StdoutPipe()
	must(t, err)
	must(t, java.Start())
	t.Cleanup(func() { in.Close(); must(t, java.Wait()) })
	answers := bufio.NewReader(out)
	compile := func(paths []string) string {
		fmt.Fprintln(in, strings.Join(paths, "\t"))
		answer, err := answers.ReadString('\n')
		must(t, err)
		return strings.TrimSpace(answer)
	}
	if fault := compile(library); fault != "" {
		t.Fatal(fault)
	}
	return func(texts files) string {
		dir := t.TempDir()
		var paths []string
		for name, text := range texts {
			paths = append(paths, filepath.Join(dir, name))
			write(t, filepath.Join(dir, name), text)
		}
		return strings.TrimPrefix(compile(paths), dir)
	}
}

// renamedLibrary is copyLibrary without a module, and in packages that the JDK does not have.
func renamedLibrary(t *testing.T, jdk string) string {
	from, dir := copyLibrary(t, jdk), t.TempDir()
	rename := strings.NewReplacer("com.sun.net.httpserver", "web.api", "com/sun/net/httpserver", "web/api", "sun.net.httpserver", "web.core", "sun/net/httpserver", "web/core").Replace
	must(t, fs.WalkDir(os.DirFS(from), ".", func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".java") && !strings.HasSuffix(name, "module-info.java") {
			text, err := os.ReadFile(filepath.Join(from, name))
			write(t, filepath.Join(dir, rename(name)), rename(string(text)))
			return err
		}
		return err
	}))
	return dir
}

// Each fix must be offered for a mistake that calls for it, and javac must accept the files that it changes.
func TestFixesSatisfyJavac(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a library")
	}
	jdk := testenv.JDK(t, "25")
	options := ambit.Options{Options: sema.Options{JDK: jdk}}
	w, err := ambit.Open(t.Context(), []string{renamedLibrary(t, jdk)}, options)
	must(t, err)
	var specimens []specimen
	for a, err := range w.Analyses(t.Context(), sema.WantOccurrences) {
		must(t, err)
		specimens = append(specimens, specimen{syntax.ParseFull(a.File, 25), a})
	}
	r := repairShop{w, compiler(t, jdk, w.Files())}
	for _, b := range breakers {
		t.Run(b.name, func(t *testing.T) {
			tried, fixed := 0, 0
			for _, mistake := range b.everywhere(specimens) {
				if tried == *mistakes {
					break
				} else if failure, counts := r.repair(t, mistake, regexp.MustCompile(b.fix)); counts {
					if tried++; failure == "" {
						fixed++
					} else {
						t.Logf("%s:%d: %s", filepath.Base(mistake.file.Path), mistake.file.Line(mistake.edit.Start), failure)
					}
				}
			}
			if t.Logf("fixed %d of %d", fixed, tried); fixed < tried*95/100 {
				t.Fail()
			}
		})
	}
}

// everywhere returns all the mistakes that a breaker can make, shuffled.
func (b breaker) everywhere(specimens []specimen) (all []*breakage) {
	for _, s := range specimens {
		around := []syntax.Node{s.File}
		syntax.Inspect(s.File, func(n syntax.Node) bool {
			for len(around) > 1 && !around[len(around)-1].Span().Encloses(n.Span()) {
				around = around[:len(around)-1]
			}
			if _, inImport := around[min(1, len(around)-1)].(*syntax.Import); inImport {
				return false
			}
			if mistake := b.at(s, n, around); mistake != nil {
				all = append(all, mistake)
			}
			if n != s.File {
				around = append(around, n)
			}
			return true
		})
	}
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

type repairShop struct {
	sound *ambit.Workspace
	javac func(files) string
}

// repair takes the first action with a fitting title. A try statement is added for each error in turn. A mistake that
// causes no error does not count, unless its fix is one that needs none.
func (r repairShop) repair(t *testing.T, mistake *breakage, title *regexp.Regexp) (failure string, counts bool) {
	path, cursor := mistake.file.Path, mistake.cursor
	change := sema.Change{Files: []sema.FileChange{{File: mistake.file, Edits: []diag.Edit{mistake.edit}}}}
	w, texts := r.sound, files{}
	needsError := !regexp.MustCompile("Remove|package|cases").MatchString(title.String())
	const mostRounds = 12
	for round := 0; round <= mostRounds; round++ {
		var err error
		w, err = edit.Try(t.Context(), w, change)
		must(t, err)
		for _, f := range change.Files {
			texts[f.After().Path] = f.After().Text
		}
		analysis, err := w.Analyze(t.Context(), path, editor.Wanted)
		must(t, err)
		// To drop a throws clause can also leave a caller with a catch clause that is never used. That is another mistake.
		aboutExceptions := strings.Contains(title.String(), "try") || strings.Contains(title.String(), "throws")
		faults := slices.DeleteFunc(slices.Clone(analysis.Diagnostics), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
		first := slices.IndexFunc(faults, func(d diag.Diagnostic) bool { return !aboutExceptions || strings.HasPrefix(d.Code, "unreported") })
		if round == 0 && strings.Contains(title.String(), "try") && slices.ContainsFunc(faults, func(d diag.Diagnostic) bool { return !strings.HasPrefix(d.Code, "unreported") }) {
			return "", false
		}
		if first < 0 && round > 0 {
			break
		} else if first < 0 && needsError {
			return "", false
		} else if round > 0 || cursor == nearestError {
			cursor = faults[first].Start
		}
		actions, err := editor.Actions(t.Context(), w, analysis, source.Span{Start: cursor, End: cursor}, sema.ActionKinds{sema.QuickFix, sema.AddImports})
		must(t, err)
		chosen := slices.IndexFunc(actions, func(a sema.Action) bool { return title.MatchString(a.Title) })
		if chosen < 0 && round == 0 {
			line := analysis.File.Slice(analysis.File.LineSpan(analysis.File.Line(cursor)))
			return "not offered at " + strings.TrimSpace(line), true
		} else if chosen < 0 || round > 0 && !strings.Contains(title.String(), "try") {
			break
		}
		if change, err = actions[chosen].Plan(t.Context()); err != nil {
			return err.Error(), true
		}
	}
	return r.javac(texts), true
}
