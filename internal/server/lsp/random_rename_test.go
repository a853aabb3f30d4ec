package lsp

import (
	"archive/zip"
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
	"github.com/ambit/ambit/internal/dev/lsptest"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var library = flag.String("library", "", "the absolute source root to rename and type in (default: the JDK's module jdk.httpserver)")

func copyLibrary(t *testing.T, jdk string) string {
	dir, sources := t.TempDir(), os.DirFS(*library)
	if *library == "" {
		archive, err := zip.OpenReader(filepath.Join(jdk, "lib", "src.zip"))
		if err != nil {
			testenv.Missing(t, "a JDK with lib/src.zip")
		}
		defer archive.Close()
		sources, err = fs.Sub(archive, "jdk.httpserver")
		must(t, err)
	}
	must(t, os.CopyFS(dir, sources))
	return dir
}

// referee starts javac, and returns a function that asks it for the digest of some files' bindings.
func referee(t *testing.T, jdk string) func(paths []string) string {
	java := exec.Command(filepath.Join(jdk, "bin", "java"), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "testdata/Bindings.java")
	java.Stderr = os.Stderr
	in, err := java.StdinPipe()
	must(t, err)
	out, err := java.StdoutPipe()
	must(t, err)
	must(t, java.Start())
	t.Cleanup(func() { in.Close(); must(t, java.Wait()) })
	answers := bufio.NewReader(out)
	return func(paths []string) string {
		fmt.Fprintln(in, strings.Join(paths, "\t"))
		answer, err := answers.ReadString('\n')
		must(t, err)
		return answer
	}
}

var tiedName = regexp.MustCompile(`not declared in this workspace|implicit|by its name`)

// Half of the new names are taken from the same file, so that many would clash or capture.
func TestRandomRenamesSatisfyJavac(t *testing.T) {
	jdk, r, renames := testenv.JDK(t, "25"), rand.New(rand.NewPCG(*seed, 0)), 100
	if testing.Short() {
		renames = 5
	}
	u := connect(t, copyLibrary(t, jdk), Config{Options: ambit.Options{Options: sema.Options{JDK: jdk}}})
	u.initialize(modernClient)
	open := func() *ambit.Workspace {
		w, err := ambit.Open(t.Context(), []string{u.dir}, u.config.Options)
		must(t, err)
		return w
	}
	paths, bindings := slices.Clone(open().Files()), referee(t, jdk)
	want := bindings(paths)
	if !strings.HasPrefix(want, "ok ") {
		t.Fatal(want)
	}
	done, refused := map[string]int{}, 0
	for count := 0; count < renames; {
		path := paths[r.IntN(len(paths))]
		a, err := open().Analyze(t.Context(), path, sema.WantOccurrences)
		must(t, err)
		group := []string{"type", "method", "method", "field", "variable", "typeparam"}[r.IntN(6)]
		names := slices.DeleteFunc(slices.Clone(a.Occurrences), func(o sema.Occurrence) bool {
			return o.Symbol.Kind().Group() != group || o.Symbol.Declaration().File == nil
		})
		if len(names) == 0 {
			continue
		}
		o, to, fresh := names[r.IntN(len(names))], fmt.Sprint("renamed", count), r.IntN(2) == 0
		if !fresh {
			to = names[r.IntN(len(names))].Symbol.Name()
		}
		what := fmt.Sprintf("%s at %s:%v to %s", o.Symbol.Name(), filepath.Base(path), a.File.Position(o.Start), to)
		var edit workspaceEdit
		if err := u.try("textDocument/rename", u.at(path, a.File.Text[:o.Start]+"‸", object{"newName": to}), &edit); err != nil {
			t.Logf("%s: %v", what, err)
			// Only a tie to a library, to the language or to serialization stands in the way of a name that nothing has.
			if refused++; fresh && !tiedName.MatchString(err.Error()) {
				t.Errorf("%s was refused without need: %v", what, err)
			}
			continue
		} else if len(edit.DocumentChanges) == 0 {
			continue
		}
		u.apply(edit)
		for name, text := range u.texts {
			write(t, u.path(name), text)
			u.close(name)
		}
		if move := edit.DocumentChanges[len(edit.DocumentChanges)-1]; move.OldURI != "" {
			paths[slices.Index(paths, lsptest.Path(move.OldURI))] = lsptest.Path(move.NewURI)
		}
		if got := bindings(paths); got != want {
			t.Fatalf("after renaming %s, javac says %s", what, got)
		}
		count, done[group] = count+1, done[group]+1
	}
	t.Logf("renamed %v; refused %d", done, refused)
}

func TestTheRefereeSeesACapture(t *testing.T) {
	bindings, path := referee(t, testenv.JDK(t, "25")), filepath.Join(t.TempDir(), "A.java")
	with := func(name string) string {
		write(t, path, "class A { int x; int f(int "+name+") { return x + "+name+"; } }")
		return bindings([]string{path})
	}
	if original := with("y"); with("z") != original || with("x") == original {
		t.Errorf("the digests are %q, %q and %q", original, with("z"), with("x"))
	}
}
