package scip_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/scip-code/scip/bindings/go/scip"
	"github.com/scip-code/scip/bindings/go/scip/testutil"

	"github.com/ambit/ambit/sema"
)

// TestSnapshots compares the index of each file in testdata with the official snapshot form of it, in a file
// beside it. UPDATE_SNAPSHOTS=1 rewrites those.
func TestSnapshots(t *testing.T) {
	root, _ := filepath.Abs("testdata")
	index := indexOf(t, root, builtIn)
	audit(t, index, func(symbol string) bool {
		return strings.Contains(symbol, " shapes") && !strings.HasSuffix(symbol, "/")
	})
	for _, d := range index.Documents {
		path := filepath.Join(root, d.RelativePath)
		got, err := testutil.FormatSnapshot(d, "//", scip.VerboseSymbolFormatter, path)
		if os.Getenv("UPDATE_SNAPSHOTS") != "" && err == nil {
			err = os.WriteFile(path+".snapshot", []byte(got), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		if want, _ := os.ReadFile(path + ".snapshot"); string(want) != got {
			t.Errorf("%s", diff.Diff(d.RelativePath+".snapshot", want, "the index", []byte(got)))
		}
	}
	if snapshots, _ := filepath.Glob("testdata/*.snapshot"); len(snapshots) != len(index.Documents) {
		t.Errorf("%d documents for %d snapshots", len(index.Documents), len(snapshots))
	}
}

func TestExamplesGiveAValidIndexOnAnyNumberOfWorkers(t *testing.T) {
	root, _ := filepath.Abs("../../../examples")
	audit(t, indexOf(t, root, builtIn), func(symbol string) bool {
		return !strings.Contains(symbol, " jdk ") && !strings.HasSuffix(symbol, "/") && !strings.Contains(symbol, " . . ") ||
			strings.Contains(symbol, " shop/") && !strings.HasSuffix(symbol, "/")
	})
	if !bytes.Equal(encode(t, root, sema.Options{JDK: "none", Workers: 1}), encode(t, root, sema.Options{JDK: "none", Workers: 16})) {
		t.Error("the index depends on the number of workers")
	}
}

//nolint:staticcheck // the deprecated arrays are under test
func TestRangesCountUTF16UnitsInBothForms(t *testing.T) {
	root := folderOf(t, "-- my 作业/a.cymbol --\n\uFEFF/* é😀 */\tint x = 1;\r\nvoid main() {\r\n/*注*/ print(x);\r\n}\r\n")
	index := indexOf(t, root, builtIn)
	d := index.Documents[0]
	if d.PositionEncoding != scip.PositionEncoding_UTF16CodeUnitOffsetFromLineStart || d.RelativePath != "my 作业/a.cymbol" {
		t.Errorf("the document is %q in %v", d.RelativePath, d.PositionEncoding)
	}
	const owner = "ambit cymbol my  作业/a.cymbol . "
	expectLines(t, index, "my 作业/a.cymbol:0:14 def "+owner+"x.", "my 作业/a.cymbol:2:12 ref "+owner+"x.")
	for _, o := range d.Occurrences {
		if typed, _ := o.SourceRange(); o.TypedRange == nil || !slices.Equal(typed.SCIPRange(), o.Range) {
			t.Errorf("%s is at %v, and at %v for old readers", o.Symbol, o.TypedRange, o.Range)
		}
		if o.Symbol == owner+"main()." && (o.TypedEnclosingRange == nil || !slices.Equal(o.EnclosingRange, []int32{1, 0, 3, 1})) {
			t.Errorf("main is enclosed by %v, and by %v for old readers", o.TypedEnclosingRange, o.EnclosingRange)
		}
	}
}

func TestEachTeachingProgramHasItsOwnSymbols(t *testing.T) {
	const program = "let function f() = f() in f() end\n"
	index := indexOf(t, folderOf(t, "-- a.tig --\n"+program+"-- b.tig --\n"+program), builtIn)
	audit(t, index, func(string) bool { return true })
	if len(index.Documents) != 2 || len(listing(index)) != 6 {
		t.Errorf("the index has %q", listing(index))
	}
}
