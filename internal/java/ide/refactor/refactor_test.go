package refactor_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var update = flag.Bool("update", false, "rewrite the expected results")

// A case is the members of a class, in which «» marks the selection, or ‸ the cursor. Its name starts with the action's
// title. After a line "=>" comes the result with its notes, or the reason for refusing.
func TestRefactorings(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, c := range archive.Files {
			t.Run(c.Name, func(t *testing.T) {
				title, _, _ := strings.Cut(c.Name, ":")
				code, want, _ := strings.Cut(string(c.Data), "=>\n")
				got := apply(t, title, code)
				if diff := cmp.Diff(want, got); diff != "" && !*update {
					t.Errorf("(-want +got)\n%s", diff)
				}
				archive.Files[i].Data = []byte(code + "=>\n" + got)
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

const head, tail = "import java.util.*;\nimport java.util.function.*;\n\nclass A {\n", "}\n"

func apply(t *testing.T, title, code string) string {
	before, rest, _ := strings.Cut(head+strings.Replace(code, "‸", "«»", 1)+tail, "«")
	selected, after, _ := strings.Cut(rest, "»")
	path := filepath.Join(t.TempDir(), "A.java")
	w, err := ambit.Open(t.Context(), []string{path}, ambit.Options{Options: sema.Options{JDK: "none"}, Overlay: map[string]string{path: before + selected + after}})
	if err != nil {
		t.Fatal(err)
	}
	analysis, err := w.Analyze(t.Context(), path, sema.WantOccurrences)
	if err != nil || len(analysis.Diagnostics) > 0 {
		t.Fatal(err, analysis.Diagnostics[0].Message)
	}
	span := source.Span{Start: source.Pos(len(before)), End: source.Pos(len(before + selected))}
	actions, err := w.Programs()[0].(sema.Actor).Actions(t.Context(), analysis, span, sema.ActionKinds{sema.Refactor})
	i := slices.IndexFunc(actions, func(a sema.Action) bool { return strings.HasPrefix(a.Title, title) })
	if err != nil {
		t.Fatal(err)
	} else if i < 0 {
		return "not offered\n"
	}
	change, err := edit.Refactor(t.Context(), w, actions[i])
	if refusal, ok := errors.AsType[*sema.Refusal](err); ok && refusal.Forced != nil {
		return "doubt: " + refusal.Reasons[0].Message + "\n"
	} else if ok {
		return "refused: " + refusal.Reasons[0].Message + "\n"
	} else if err != nil {
		t.Fatal(err)
	}
	result := strings.TrimSuffix(strings.TrimPrefix(change.Files[0].After().Text, head), tail)
	for _, note := range change.Notes {
		result += "note: " + note.Message + "\n"
	}
	return result
}
