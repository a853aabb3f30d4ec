package lsp

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/dev/testenv"
	"github.com/ambit/ambit/internal/query/editor"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A name in real code is cut to three letters, and the rest of its line is dropped. Completion should still know it.
func TestCompletionFindsTheNamesOfRealCode(t *testing.T) {
	jdk, r, trials, missed := testenv.JDK(t, "25"), rand.New(rand.NewPCG(*seed, 0)), 400, 0
	if testing.Short() {
		trials = 50
	}
	w, err := ambit.Open(t.Context(), []string{copyLibrary(t, jdk)}, ambit.Options{Options: sema.Options{JDK: jdk}})
	must(t, err)
	for done := 0; done < trials; {
		a, err := w.Analyze(t.Context(), w.Files()[r.IntN(len(w.Files()))], sema.WantOccurrences)
		must(t, err)
		o, file := a.Occurrences[r.IntN(len(a.Occurrences))], a.File
		if o.Role == sema.Def || o.Usage&(sema.InDoc|sema.InImport|sema.Keyword) != 0 || o.Symbol.Kind() == sema.Package || o.Symbol.Kind() == sema.Module {
			continue
		}
		done++
		line, at := file.LineSpan(file.Line(o.Start)), min(o.End, o.Start+3)
		typed := source.New(file.Path, file.Text[:at]+file.Text[line.End:])
		typing, err := w.With(t.Context(), map[string]*source.File{file.Path: typed})
		must(t, err)
		_, found, err := editor.Complete(t.Context(), typing, file.Path, at)
		must(t, err)
		_, err = editor.CallAt(t.Context(), typing, file.Path, at)
		must(t, err)
		if !slices.ContainsFunc(found.Items, func(c sema.Completion) bool { return c.Name == o.Symbol.Name() }) {
			missed++
			t.Logf("%s:%d: %s‸%s", file.Path, file.Line(at), strings.TrimSpace(file.Text[line.Start:at]), file.Text[at:line.End])
		}
	}
	if t.Logf("missed %d of %d", missed, trials); missed > trials/20 {
		t.Fail()
	}
}
