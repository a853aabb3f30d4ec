// The warnings, against small cases and against javac on a corpus. To score another corpus:
//
//	go test ./internal/java -run TestWarningsAgreeWithJavac -v -corpus jdk:java.base -unsuppress
//
// The cases in testdata/warnings have the form of the check cases, with "// WARNING key ..." on each line that gets
// some under -Xlint:all,unused. "+key" is one that only ambit gives.
package java_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/sema"
)

var unsuppress = flag.Bool("unsuppress", false, "score warnings on a copy of the corpus in which @SuppressWarnings names nothing")

// checkedKeys turns on in javac just what ambit checks.
const checkedKeys = "-Xlint:cast,deprecation,dep-ann,divzero,empty,fallthrough,finally,identity,lossy-conversions," +
	"overrides,preview,rawtypes,removal,serial,static,strictfp,try,unchecked,varargs"

func warningCases(t *testing.T) []*testCase {
	cases := readCases(t, "warnings")
	for _, c := range cases {
		for name, text := range c.files {
			c.files[name] = strings.ReplaceAll(text, "// WARNING ", "// ERROR ")
		}
		c.javac = append(c.javac, checkedKeys)
	}
	return cases
}

func diagnosticsOf(t *testing.T, workspace *ambit.Workspace) []diag.Diagnostic {
	t.Helper()
	list, err := workspace.Diagnostics(t.Context())
	if err != nil {
		t.Fatal(explain(err))
	}
	return list
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	for _, c := range warningCases(t) {
		root := writeTree(t, c.files)
		c.options.Arguments = append(c.options.Arguments, "-Xlint:all,unused")
		var found []finding
		for _, d := range diagnosticsOf(t, open(t, c.options, root)) {
			found = append(found, finding{relative(root, d.File.Path), d.File.Line(d.Start), d.Code, d.Severity.String() + ": " + d.Message})
		}
		c.compare(t, "+", found)
	}
}

func TestJavacConfirmsTheWarnings(t *testing.T) {
	t.Parallel()
	testenv.JDK(t, "25")
	cases := warningCases(t)
	roots, input := saveCases(t, cases)
	rows := runJava(t, "Warnings.java", input)
	for i, c := range cases {
		var found []finding
		for _, row := range rows {
			if strings.HasPrefix(row[0], roots[i]+string(filepath.Separator)) {
				line, _ := strconv.Atoi(row[1])
				found = append(found, finding{relative(roots[i], row[0]), line, row[2], "from javac"})
			}
		}
		c.compare(t, "-", found)
	}
}

func TestOptionsChooseTheWarnings(t *testing.T) {
	t.Parallel()
	root := writeTree(t, map[string]string{
		"Old.java": "class Old { @Deprecated static int a; @Deprecated(forRemoval = true) static int b; }",
		"T.java":   "import java.util.Map;\nclass T { int i = Old.a; int j = Old.b; java.util.List raw; }",
	})
	for arguments, want := range map[string]string{
		"":                                     "has.been.deprecated.for.removal",
		"-Xlint":                               "has.been.deprecated has.been.deprecated.for.removal raw.class.use",
		"-Xlint:-rawtypes -Xlint:all":          "has.been.deprecated has.been.deprecated.for.removal",
		"-deprecation":                         "has.been.deprecated has.been.deprecated.for.removal",
		"-Xlint:none,unused":                   "unused.import",
		"-Werror":                              "has.been.deprecated.for.removal warnings.and.werror",
		"-nowarn":                              "has.been.deprecated.for.removal",
		"-Werror -Xlint:none":                  "",
		"-Werror -Xlint:-removal,this-escape":  "",
		"-Werror -Xlint:none -Xlint:rawtypes ": "raw.class.use warnings.and.werror",
	} {
		var got []string
		for _, d := range diagnosticsOf(t, open(t, sema.Options{JDK: "none", Arguments: strings.Fields(arguments)}, root)) {
			got = append(got, d.Code)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %v, want %s", arguments, got, want)
		}
	}
}

func TestHintsAreTaggedAndTheirFixesLeaveValidCode(t *testing.T) {
	t.Parallel()
	const before = `import java.util.List;
class T {
    /** Spare. */
    private void spare() {}
    private static final int LIMIT = 1;
    void f() {
        int idle = 2; int made = new java.util.Date().getYear();
    }
}
`
	const after = `class T {
    void f() {
         int made = new java.util.Date().getYear();
    }
}
`
	root := writeTree(t, map[string]string{"T.java": before})
	analysis, err := open(t, builtIn, root).Analyze(t.Context(), filepath.Join(root, "T.java"), sema.WantHints)
	if err != nil {
		t.Fatal(err)
	}
	text, tags := before, []diag.Tags(nil)
	for _, d := range slices.Backward(analysis.Diagnostics) {
		if tags = append(tags, d.Tags); d.Severity != diag.Info {
			t.Errorf("%s is a %s", d.Message, d.Severity)
		}
		for _, fix := range d.Fixes {
			text = text[:fix.Edits[0].Start] + text[fix.Edits[0].End:]
		}
	}
	if want := append([]diag.Tags{diag.Deprecated}, slices.Repeat([]diag.Tags{diag.Unused}, 5)...); text != after || !slices.Equal(tags, want) {
		t.Errorf("the tags are %v, and the fixes leave:\n%s", tags, text)
	}
}

// withoutSuppression copies sources, and empties the strings in each @SuppressWarnings.
func withoutSuppression(t *testing.T, root string) string {
	annotation, text := regexp.MustCompile(`@SuppressWarnings\s*\([^)]*\)`), regexp.MustCompile(`"[\w-]*"`)
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".java" {
			return err
		}
		data, err := os.ReadFile(path)
		files[relative(filepath.Dir(root), path)] = annotation.ReplaceAllStringFunc(string(data), func(a string) string { return text.ReplaceAllString(a, `""`) })
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(writeTree(t, files), filepath.Base(root))
}

// TestWarningsAgreeWithJavac compares the sets of file, line and key, both ways.
func TestWarningsAgreeWithJavac(t *testing.T) {
	t.Parallel()
	c := findCorpus(t)
	if *unsuppress || *corpus == flag.Lookup("corpus").DefValue {
		c.root = withoutSuppression(t, c.root)
	}
	c.options.Arguments = []string{checkedKeys}
	theirs, mine := map[[3]string]bool{}, map[[3]string]bool{}
	for _, row := range runJava(t, "Warnings.java", []string{c.input(checkedKeys)}) {
		theirs[[3]string(row)] = true
	}
	for _, d := range diagnosticsOf(t, open(t, c.options, c.root)) {
		mine[[3]string{d.File.Path, strconv.Itoa(d.File.Line(d.Start)), d.Code}] = true
	}
	var faults []string
	counts := map[string]int{}
	for row := range theirs {
		if counts[row[2]]++; !mine[row] {
			faults = append(faults, fmt.Sprintf("only javac: %s %s:%s", row[2], relative(c.root, row[0]), row[1]))
		}
	}
	agreed := len(theirs) - len(faults)
	for row := range mine {
		if !theirs[row] {
			faults = append(faults, fmt.Sprintf("only ambit: %s %s:%s", row[2], relative(c.root, row[0]), row[1]))
		}
	}
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d %s", counts[key], key)
	}
	t.Logf("%d agree, of javac's %d and ambit's %d", agreed, len(theirs), len(mine))
	if slices.Sort(faults); len(faults) > 0 || len(theirs) == 0 {
		t.Errorf("%d differences:\n%s", len(faults), strings.Join(faults[:min(*shown, len(faults))], "\n"))
	}
}

// With few keys, the warnings of most files come from a list of notable nodes. A key such as "cast" makes them all
// come from a walk.
func TestNotableNodesGiveTheWarningsOfAWalk(t *testing.T) {
	t.Parallel()
	for _, c := range warningCases(t) {
		root, arguments := writeTree(t, c.files), slices.Clip(c.options.Arguments)
		warnings := func(options ...string) (lines []string) {
			c.options.Arguments = append(arguments, options...)
			for _, d := range diagnosticsOf(t, open(t, c.options, root)) {
				if d.Code != "redundant.cast" {
					lines = append(lines, fmt.Sprint(d.File.Path, d.Span, d.Code))
				}
			}
			return lines
		}
		for _, usual := range [][]string{nil, {"-deprecation"}} {
			if got, want := warnings(usual...), warnings(append(usual, "-Xlint:cast")...); !slices.Equal(got, want) {
				t.Errorf("%s with %v: got %v, want %v", c.name, usual, got, want)
			}
		}
	}
}
