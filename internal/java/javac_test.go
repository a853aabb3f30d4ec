// The comparison with javac, name by name and expression by expression. To score another corpus:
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
	"github.com/ambit/ambit/source"
)

var (
	corpus          = flag.String("corpus", "jdk:java.net.http", "the absolute source root to score, or jdk:MODULE")
	corpusRelease   = flag.Int("release", 0, "the release of the corpus")
	shown           = flag.Int("show", 30, "how many differences from javac to print")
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
		errs = append(errs, errorLines(analysis)...)
	}
	return rows, errs
}

func errorLines(analysis *sema.Analysis) (lines []string) {
	for _, d := range analysis.Diagnostics {
		if d.Severity == diag.Error {
			lines = append(lines, fmt.Sprintf("%s:%d: %s", d.File.Path, d.File.Line(d.Start), d.Message))
		}
	}
	return lines
}

// javacHasRow reports whether javac's trees have a name for an occurrence.
func javacHasRow(file *source.File, o sema.Occurrence, staticImport bool) bool {
	kind, traits := o.Symbol.Kind(), o.Symbol.Traits()
	switch {
	case o.Usage&(sema.Secondary|sema.InDoc) != 0 || staticImport || filepath.Base(file.Path) == "module-info.java":
	case kind == sema.Package || kind == sema.Module || kind == sema.Label || strings.HasPrefix(o.Symbol.ID(), "[]#"):
	case traits&sema.Implicit != 0 && traits&sema.Local != 0: // a compact constructor's parameter, or a member of a local class
	default:
		return !strings.Contains(file.Slice(o.Span), `\u`)
	}
	return false
}

// A rowPlace is a path, a line and a column, and for an expression also its end.
type rowPlace [4]string

func (p rowPlace) String() string { return strings.TrimSuffix(strings.Join(p[:3], ":")+"-"+p[3], "-") }

// An answer is what ambit says of a place. Unless it is optional, javac must say something too.
type answer struct {
	fields   []string
	optional bool
	// bound is what javac's trees have for an argument whose type is a capture variable.
	bound string
}

// answers returns the fields of ambit's rows by place, and its errors.
func answers(t *testing.T, workspace *ambit.Workspace) (got map[rowPlace]answer, faults []string) {
	got = map[rowPlace]answer{}
	for analysis, err := range workspace.Analyses(t.Context(), sema.WantOccurrences|sema.WantTypes) {
		if err != nil {
			t.Fatal(explain(err))
		}
		file := analysis.File
		add := func(start source.Pos, end string, a answer) {
			at := file.Position(start)
			key := rowPlace{file.Path, strconv.Itoa(at.Line), strconv.Itoa(at.Column), end}
			if _, taken := got[key]; taken {
				faults = append(faults, key.String()+": two rows at one place")
			}
			got[key] = a
		}
		for _, o := range analysis.Occurrences {
			if o.Usage&sema.Secondary == 0 {
				imported := o.Usage&sema.InImport != 0 && strings.HasPrefix(strings.TrimSpace(file.Text[o.End:]), ";")
				add(o.Start, "", answer{fields: []string{o.Role.String(), o.Symbol.Kind().Group(), o.Symbol.ID(), o.Symbol.ErasedType()}, optional: !javacHasRow(file, o, imported)})
			}
		}
		for _, e := range analysis.Expressions {
			end, id := file.Position(e.End), "unknown"
			if e.Type != nil {
				id = beforeCapture(e.Type.ID())
			}
			add(e.Start, fmt.Sprintf("%d:%d", end.Line, end.Column), answer{[]string{id}, filepath.Base(file.Path) == "module-info.java", boundOf(e.Type)})
		}
		faults = append(faults, errorLines(analysis)...)
	}
	return got, faults
}

// beforeCapture undoes the capture conversion of a type (JLS 5.1.10). javac's trees do not always show that.
func beforeCapture(id string) string {
	var plain strings.Builder
	for i, depth := 0, 0; i < len(id); i++ {
		plain.WriteByte(id[i])
		switch id[i] {
		case '<':
			depth++
		case '>':
			depth--
		}
		if mark := "capture of "; depth == 1 && (id[i] == '<' || id[i] == ',') && strings.HasPrefix(id[i+1:], mark) {
			i += len(mark)
		}
	}
	return strings.ReplaceAll(plain.String(), "? super java.lang.Object", "java.lang.Object") // all that it can stand for
}

// boundOf returns the upper bound of a capture variable, and "" for any other type.
func boundOf(t sema.StaticType) string {
	if t == nil || !strings.HasPrefix(t.ID(), "capture of ") {
		return ""
	}
	return beforeCapture(t.Bound().ID())
}

// score fails for each row that only javac or only ambit gives, and for each error. Of the types of expressions, it
// lets one in ten thousand differ: the language leaves a few open, such as how deep an infinite lub is written out.
func score(t *testing.T, workspace *ambit.Workspace, want [][]string) {
	const expression = "expression"
	got, faults := answers(t, workspace)
	var otherTypes []string
	total, agreed := map[string]int{}, map[string]int{}
	tally := func(label string, at rowPlace, theirs, mine []string) {
		difference := func() string { return fmt.Sprintf("%s: javac %v, ambit %v", at, theirs, mine) }
		if total[label]++; slices.Equal(theirs, mine) {
			agreed[label]++
		} else if label == expression {
			otherTypes = append(otherTypes, difference())
		} else {
			faults = append(faults, difference())
		}
	}
	for _, row := range want {
		at := rowPlace{row[0], row[1], row[2]}
		if row[3] == "expr" {
			at[3] = row[4]
			theirs, mine := []string{beforeCapture(row[5])}, got[at].fields
			if theirs[0] == got[at].bound {
				mine = theirs
			}
			tally(expression, at, theirs, mine)
		} else {
			mine := append(got[at].fields, "", "", "", "")
			if tally(row[3]+" "+row[4], at, row[3:6], mine[:3]); row[6] != "" {
				tally("variable's type", at, row[6:], mine[3:4])
			}
		}
		delete(got, at)
	}
	for at, mine := range got {
		if !mine.optional {
			tally("only ambit's", at, nil, mine.fields)
		}
	}
	for _, label := range slices.Sorted(maps.Keys(total)) {
		t.Logf("%-16s %8d of %8d  %8.4f%%", label, agreed[label], total[label], 100*float64(agreed[label])/float64(total[label]))
	}
	if len(want) == 0 {
		t.Error("javac found no names")
	}
	if len(faults) > 0 || len(otherTypes) > total[expression]/10_000 {
		t.Fail()
	}
	if faults = append(faults, otherTypes...); len(faults) > 0 {
		t.Logf("%d differences:\n%s", len(faults), strings.Join(faults[:min(*shown, len(faults))], "\n"))
	}
}

// A sourceCorpus is the one that the flags name.
type sourceCorpus struct {
	root    string
	module  string
	options sema.Options
}

func findCorpus(t *testing.T) *sourceCorpus {
	c := &sourceCorpus{options: sema.Options{JDK: testenv.JDK(t, "25"), Release: *corpusRelease, ClassPath: filepath.SplitList(*corpusClassPath)}}
	var err error
	if module, ok := strings.CutPrefix(*corpus, "jdk:"); ok {
		c.root, c.module = jdkSources(t, module), module
	} else if c.root, err = filepath.EvalSymlinks(*corpus); err != nil {
		t.Fatal(err)
	}
	return c
}

// flags returns javac's options for the corpus.
func (c *sourceCorpus) flags() (flags []string) {
	if c.module != "" {
		flags = append(flags, "--patch-module", c.module+"="+c.root)
	}
	if *corpusRelease != 0 {
		flags = append(flags, "--release", strconv.Itoa(*corpusRelease))
	}
	if *corpusClassPath != "" {
		flags = append(flags, "-cp", *corpusClassPath)
	}
	return flags
}

// input returns the line that has a program of testdata compile the corpus.
func (c *sourceCorpus) input(more ...string) string {
	return strings.Join(slices.Concat([]string{c.root}, c.flags(), more), "\t")
}

// openCorpus opens the corpus, and returns javac's options for it.
func openCorpus(t *testing.T) (workspace *ambit.Workspace, root string, flags []string) {
	c := findCorpus(t)
	return open(t, c.options, c.root), c.root, c.flags()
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
