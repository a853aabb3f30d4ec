// The comparison with javac, name by name. To score another corpus:
//
//	go test ./internal/java -run TestCorpusAgreesWithJavac -v -corpus jdk:java.base
//	go test ./internal/java -run TestCorpusAgreesWithJavac -v -corpus /src/main/java -release 8 -classpath /lib/a.jar
//
// The programs in testdata/bind/*.txtar are scored too. They have the form of the check cases, and must be valid.
package java_test

import (
	"archive/zip"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var (
	corpus          = flag.String("corpus", "jdk:java.net.http", "the absolute source root to score, or jdk:MODULE")
	corpusRelease   = flag.Int("release", 0, "the release of the corpus")
	corpusClassPath = flag.String("classpath", "", "the absolute class path of the corpus")
)

// jdkSources unpacks one module of the JDK's sources.
func jdkSources(t testing.TB, module string) string {
	archive, err := zip.OpenReader(filepath.Join(testenv.JDK(t, "25"), "lib", "src.zip"))
	if err != nil {
		testenv.Missing(t, "a JDK 25 with lib/src.zip")
	}
	defer archive.Close()
	root := filepath.Join(writeTree(t, nil), module)
	sources, err := fs.Sub(archive, module)
	if err == nil {
		err = os.CopyFS(root, sources)
	}
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func askOracle(t *testing.T, input []string) [][]string {
	var exports []string
	for _, pkg := range []string{"api", "code", "tree", "util"} {
		exports = append(exports, "--add-exports=jdk.compiler/com.sun.tools.javac."+pkg+"=ALL-UNNAMED")
	}
	return runJava(t, "Oracle.java", input, exports...)
}

// crossReference returns the rows of a workspace, and its errors.
func crossReference(t *testing.T, workspace *ambit.Workspace) (rows [][]string, errs []string) {
	for analysis, err := range workspace.Analyses(t.Context(), sema.WantOccurrences) {
		if err != nil {
			t.Fatal(explain(err))
		}
		file := analysis.File
		for _, o := range analysis.Occurrences {
			if at := file.Position(o.Start); o.Usage&sema.Secondary == 0 {
				rows = append(rows, []string{
					file.Path, strconv.Itoa(at.Line), strconv.Itoa(at.Column),
					o.Role.String(), o.Symbol.Kind().Group(), o.Symbol.ID(), o.Symbol.ErasedType(),
				})
			}
		}
		for _, d := range analysis.Diagnostics {
			if d.Severity == diag.Error {
				errs = append(errs, fmt.Sprintf("%s:%d: %s", file.Path, file.Line(d.Start), d.Message))
			}
		}
	}
	return rows, errs
}

// score fails for each of javac's rows that ambit does not give, and for each error.
func score(t *testing.T, workspace *ambit.Workspace, want [][]string) {
	const shown = 30
	rows, faults := crossReference(t, workspace)
	got := map[[3]string][]string{}
	for _, row := range rows {
		if got[[3]string(row)] != nil {
			faults = append(faults, strings.Join(row[:3], ":")+": two rows at one place")
		}
		got[[3]string(row)] = row[3:]
	}
	total, agreed := map[string]int{}, map[string]int{}
	for _, row := range want {
		mine := append(got[[3]string(row)], "", "", "", "")
		tally := func(label string, theirs, mine []string) {
			if total[label]++; slices.Equal(theirs, mine) {
				agreed[label]++
			} else {
				faults = append(faults, fmt.Sprintf("%s: javac %v, ambit %v", strings.Join(row[:3], ":"), theirs, mine))
			}
		}
		if tally(row[3]+" "+row[4], row[3:6], mine[:3]); row[6] != "" {
			tally("variable's type", row[6:], mine[3:4])
		}
	}
	for _, label := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%-16s %8d of %8d  %8.4f%%", label, agreed[label], total[label], 100*float64(agreed[label])/float64(total[label]))
	}
	if len(want) == 0 {
		t.Error("javac found no names")
	}
	if len(faults) > 0 {
		t.Errorf("%d differences:\n%s", len(faults), strings.Join(faults[:min(shown, len(faults))], "\n"))
	}
}

// openCorpus opens the corpus that the flags name, and returns javac's options for it.
func openCorpus(t *testing.T) (workspace *ambit.Workspace, root string, flags []string) {
	options := sema.Options{JDK: testenv.JDK(t, "25"), Release: *corpusRelease, ClassPath: filepath.SplitList(*corpusClassPath)}
	root, err := filepath.EvalSymlinks(*corpus)
	if module, ok := strings.CutPrefix(*corpus, "jdk:"); ok {
		root = jdkSources(t, module)
		flags = append(flags, "--patch-module", module+"="+root)
	} else if err != nil {
		t.Fatal(err)
	}
	if *corpusRelease != 0 {
		flags = append(flags, "--release", strconv.Itoa(*corpusRelease))
	}
	if *corpusClassPath != "" {
		flags = append(flags, "-cp", *corpusClassPath)
	}
	return open(t, options, root), root, flags
}

func TestCorpusAgreesWithJavac(t *testing.T) {
	t.Parallel()
	workspace, root, flags := openCorpus(t)
	score(t, workspace, askOracle(t, []string{strings.Join(append([]string{root}, flags...), "\t")}))
}

func TestBindingsAgreeWithJavac(t *testing.T) {
	t.Parallel()
	testenv.JDK(t, "25")
	cases := readCases(t, "bind")
	roots, input := saveCases(t, cases)
	rows := askOracle(t, input)
	for i, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			elsewhere := func(row []string) bool { return !strings.HasPrefix(row[0], roots[i]+string(filepath.Separator)) }
			score(t, open(t, c.options, roots[i]), slices.DeleteFunc(slices.Clone(rows), elsewhere))
		})
	}
}
