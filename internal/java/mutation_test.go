// The mutation test makes everyday mistakes in real code, one at a time, and compares ambit's verdict on the
// changed file with javac's. It takes the options of the comparison in javac_test.go, and two more:
//
//	go test ./internal/java -run TestMistakes -v -corpus /src/main/java -mistakes 5000 -seed 7
package java_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/java/classes/builtin"
	"github.com/ambit/ambit/source"
)

var (
	mistakeCount = flag.Int("mistakes", 1000, "how many mistakes to make")
	mistakeSeed  = flag.Uint64("seed", 1, "the seed that picks the mistakes")
)

// A mutant is a mistake, with the errors that javac finds.
type mutant struct {
	mistake
	kind  string
	javac []finding
}

// makeMutants takes the kinds of mistake in turn.
func makeMutants(t *testing.T, workspace *ambit.Workspace) (mutants []*mutant) {
	m := &mistakes{random: rand.New(rand.NewPCG(*mistakeSeed, 0)), limit: *mistakeCount, sample: map[string][]mistake{}, seen: map[string]int{}}
	for _, path := range workspace.Files() {
		file, err := workspace.Source(path)
		if err != nil {
			t.Fatal(err)
		}
		if filepath.Base(path) != "module-info.java" {
			m.search(file, builtin.Newest)
		}
	}
	kinds := slices.Sorted(maps.Keys(m.sample))
	for _, kind := range kinds {
		sample := m.sample[kind]
		m.random.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	}
	for round := range *mistakeCount {
		for _, kind := range kinds {
			if round < len(m.sample[kind]) && len(mutants) < *mistakeCount {
				mutants = append(mutants, &mutant{mistake: m.sample[kind][round], kind: kind})
			}
		}
	}
	return mutants
}

// askJavac compiles each changed file alone, against the classes of the unchanged corpus.
func askJavac(t *testing.T, workspace *ambit.Workspace, flags []string, mutants []*mutant) {
	files := map[string]string{}
	for i, m := range mutants {
		files[filepath.Join(strconv.Itoa(i), filepath.Base(m.file.Path))] = m.apply()
	}
	dir := writeTree(t, files)
	if module, ok := strings.CutPrefix(*corpus, "jdk:"); ok {
		flags = []string{"--patch-module", module + "=" + dir}
	} else {
		classPath := append(filepath.SplitList(*corpusClassPath), compile(t, workspace.Files(), flags...))
		flags = append(slices.Clip(flags), "-cp", strings.Join(classPath, string(filepath.ListSeparator)))
	}
	input := make([]string, len(mutants))
	for i := range mutants {
		input[i] = strings.Join(append([]string{filepath.Join(dir, strconv.Itoa(i))}, flags...), "\t")
	}
	for _, row := range runJava(t, "Javac.java", input) {
		i, err := strconv.Atoi(filepath.Base(filepath.Dir(row[0])))
		if err != nil {
			t.Fatalf("javac says %q", row)
		}
		line, _ := strconv.Atoi(row[1])
		mutants[i].javac = append(mutants[i].javac, finding{line: line, key: row[2]})
	}
}

// compile has javac write the classes of some sources, and returns their folder.
func compile(t *testing.T, sources []string, flags ...string) string {
	classes := writeTree(t, nil)
	list := filepath.Join(classes, "sources")
	if err := os.WriteFile(list, []byte(`"`+filepath.ToSlash(strings.Join(sources, "\"\n\""))+`"`), 0o600); err != nil {
		t.Fatal(err)
	}
	javac := filepath.Join(testenv.JDK(t, "25"), "bin", "javac")
	if output, err := exec.Command(javac, append(slices.Clip(flags), "-proc:none", "-nowarn", "-d", classes, "@"+list)...).CombinedOutput(); err != nil {
		t.Fatalf("javac: %v\n%s", err, output)
	}
	return classes
}

func (m *mutant) errors(t *testing.T, workspace *ambit.Workspace) (found []finding) {
	file := source.New(m.file.Path, m.apply())
	changed, err := workspace.With(t.Context(), map[string]*source.File{file.Path: file})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := changed.Analyze(t.Context(), file.Path, 0)
	if err != nil {
		t.Errorf("%v: %s", m, explain(err))
		return nil
	}
	for _, d := range analysis.Diagnostics {
		if d.Severity == diag.Error {
			found = append(found, finding{line: file.Line(d.Start), key: d.Code, message: d.Message})
		}
	}
	return found
}

func (m *mutant) String() string {
	return fmt.Sprintf("%s:%d: %s: %.60q to %.60q", m.file.Path, m.file.Line(m.at.Start), m.kind, m.file.Slice(m.at), m.text)
}

func TestMistakesGetJavacsVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("runs javac")
	}
	t.Parallel()
	workspace, _, flags := openCorpus(t)
	mutants := makeMutants(t, workspace)
	askJavac(t, workspace, flags, mutants)
	var agreed, rejected, sameLine, noMore int
	for _, m := range mutants {
		found := m.errors(t, workspace)
		switch {
		case m.javac == nil && len(found) > 0:
			t.Errorf("%v\n\ta false error: %v", m, found[0])
		case m.javac == nil:
			agreed++
		case len(found) == 0:
			rejected++
			t.Logf("%v\n\tmissed: %v", m, m.javac[0])
		default:
			rejected, agreed = rejected+1, agreed+1
			if len(found) <= len(m.javac) {
				noMore++
			} else {
				t.Logf("%v\n\tjavac has %d errors, starting with %v, and ambit has %d: %v", m, len(m.javac), m.javac[0], len(found), found[:2])
			}
			if slices.ContainsFunc(found, func(f finding) bool { return f.line == m.javac[0].line }) {
				sameLine++
			} else {
				t.Logf("%v\n\tjavac starts with %v, and ambit with %v", m, m.javac[0], found[0])
			}
		}
	}
	t.Logf("the same verdict on %d of %d mistakes; of the %d that javac rejects, %d have an error on the line of its first, and %d no more errors than it gives",
		agreed, len(mutants), rejected, sameLine, noMore)
	if len(mutants) < *mistakeCount || agreed*1000 < len(mutants)*995 {
		t.Errorf("want %d mistakes, and the same verdict on 99.5%%", *mistakeCount)
	}
}
