package scip_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scip-code/scip/bindings/go/scip"
	"golang.org/x/tools/txtar"
	"google.golang.org/protobuf/proto"

	"github.com/ambit/ambit"
	writer "github.com/ambit/ambit/internal/report/scip"
	"github.com/ambit/ambit/sema"
)

var builtIn = sema.Options{JDK: "none"}

// folderOf writes the files of a txtar archive into a new folder.
func folderOf(t *testing.T, archive string) string {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// encode indexes the paths under root, or all of it.
func encode(t *testing.T, root string, options sema.Options, paths ...string) []byte {
	t.Helper()
	absolute := []string{root}
	if len(paths) > 0 {
		absolute = nil
	}
	for _, path := range paths {
		absolute = append(absolute, filepath.Join(root, path))
	}
	workspace, err := ambit.Open(t.Context(), absolute, ambit.Options{Options: options})
	if err != nil {
		t.Fatal(err)
	}
	var data bytes.Buffer
	if _, err := writer.Write(t.Context(), &data, workspace, writer.Options{Root: root, Report: func(err error) { t.Error(err) }}); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func indexOf(t *testing.T, root string, options sema.Options, paths ...string) *scip.Index {
	t.Helper()
	index := &scip.Index{}
	if err := proto.Unmarshal(encode(t, root, options, paths...), index); err != nil {
		t.Fatal(err)
	}
	return index
}

func isDefinition(o *scip.Occurrence) bool { return scip.SymbolRole_Definition.Matches(o) }

// audit checks what must hold of any index: its symbols are valid, each is defined and described once, and each
// that is local or that fromSource accepts has its definition.
func audit(t *testing.T, index *scip.Index, fromSource func(symbol string) bool) {
	t.Helper()
	type key struct{ document, symbol string }
	defined, used, faults := map[key]int{}, map[key]string{}, 0
	fault := func(format string, args ...any) {
		if t.Errorf(format, args...); faults == 30 {
			t.FailNow()
		}
		faults++
	}
	for _, d := range index.Documents {
		keyOf := func(symbol string) key {
			if scip.IsLocalSymbol(symbol) {
				return key{d.RelativePath, symbol}
			}
			return key{symbol: symbol}
		}
		described := map[string]bool{}
		for _, info := range d.Symbols {
			described[info.Symbol] = true
			for _, r := range info.Relationships {
				used[keyOf(r.Symbol)] = d.RelativePath
			}
		}
		for _, o := range d.Occurrences {
			used[keyOf(o.Symbol)] = d.RelativePath
			if isDefinition(o) {
				if defined[keyOf(o.Symbol)]++; !described[o.Symbol] {
					fault("%s: %s is not described", d.RelativePath, o.Symbol)
				}
			}
		}
	}
	for k, where := range used {
		if parsed, err := scip.ParseSymbol(k.symbol); err != nil {
			fault("%s: %q: %v", where, k.symbol, err)
		} else if k.document == "" && scip.VerboseSymbolFormatter.FormatSymbol(parsed) != k.symbol {
			fault("%s: %q is not canonical", where, k.symbol)
		}
		if n := defined[k]; n > 1 || n == 0 && (k.document != "" || fromSource(k.symbol)) {
			fault("%s: %s has %d definitions", where, k.symbol, n)
		}
	}
}

// listing has a line "PATH:LINE:CHARACTER def|ref SYMBOL" for each occurrence, counting from zero.
func listing(index *scip.Index) (lines []string) {
	for _, d := range index.Documents {
		for _, o := range d.Occurrences {
			at, _ := o.SourceRange()
			role := "ref"
			if isDefinition(o) {
				role = "def"
			}
			lines = append(lines, fmt.Sprintf("%s:%d:%d %s %s", d.RelativePath, at.Start.Line, at.Start.Character, role, o.Symbol))
		}
	}
	return lines
}

func expectLines(t *testing.T, index *scip.Index, want ...string) {
	t.Helper()
	got := listing(index)
	if missing := slices.DeleteFunc(want, func(line string) bool { return slices.Contains(got, line) }); len(missing) > 0 {
		t.Errorf("the index lacks\n%s\nand has\n%s", strings.Join(missing, "\n"), strings.Join(got, "\n"))
	}
}
