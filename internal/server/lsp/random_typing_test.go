package lsp

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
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

// Real code is damaged at random. Every proposal and every fix near the damage must have edits that can be applied.
func TestHelpInDamagedCodeIsWellFormed(t *testing.T) {
	jdk, r := testenv.JDK(t, "25"), rand.New(rand.NewPCG(*seed, 0))
	w, err := ambit.Open(t.Context(), []string{copyLibrary(t, jdk)}, ambit.Options{Options: sema.Options{JDK: jdk}})
	must(t, err)
	for range 20 * *mistakes {
		file, err := w.Source(w.Files()[r.IntN(len(w.Files()))])
		must(t, err)
		tokens, _ := w.Language(file.Path).Tokens(file, sema.Options{})
		if len(tokens) == 0 {
			continue
		}
		gone, stray := tokens[r.IntN(len(tokens))], file.Slice(tokens[r.IntN(len(tokens))].Span)
		damaged := source.New(file.Path, file.Text[:gone.Start]+[]string{"", stray, "unheardOf", "Unheard"}[r.IntN(4)]+file.Text[gone.End:])
		after, err := w.With(t.Context(), map[string]*source.File{file.Path: damaged})
		must(t, err)
		t.Run(fmt.Sprintf("%s:%d", filepath.Base(file.Path), file.Line(gone.Start)), func(t *testing.T) {
			var err error
			defer func() {
				if internal, ok := errors.AsType[*ambit.InternalError](err); ok {
					t.Errorf("%v\n%s", err, internal.Stack)
				}
			}()
			defer confine(&err)
			helpAround(t, after, damaged, gone.Start)
		})
	}
}

func helpAround(t *testing.T, w *ambit.Workspace, file *source.File, at source.Pos) {
	check := func(what string, file *source.File, edits []diag.Edit) {
		var done source.Pos
		for _, e := range edits {
			if e.Start < done || e.End < e.Start || int(e.End) > len(file.Text) {
				t.Errorf("%s has the edits %v", what, edits)
			}
			done = e.End
		}
	}
	word, found, err := editor.Complete(t.Context(), w, file.Path, at)
	must(t, err)
	for _, c := range found.Items {
		check(c.Name, file, append(c.Edits, diag.Edit{Span: word}))
	}
	analysis, err := w.Analyze(t.Context(), file.Path, editor.Wanted)
	must(t, err)
	selections := []source.Span{{Start: at, End: at}}
	for _, d := range analysis.Diagnostics[:min(len(analysis.Diagnostics), 3)] {
		selections = append(selections, d.Span)
	}
	planned := map[string]bool{}
	for _, selection := range selections {
		actions, err := editor.Actions(t.Context(), w, analysis, selection, sema.ActionKinds{sema.QuickFix, sema.Source})
		must(t, err)
		for _, action := range actions {
			if planned[action.Title] {
				continue
			}
			planned[action.Title] = true
			change, err := action.Plan(t.Context())
			must(t, err)
			for _, f := range change.Files {
				check(action.Title, f.Before(), f.Edits)
			}
		}
	}
}
