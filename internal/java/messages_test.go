package java_test

import (
	"strings"
	"testing"
)

// TestMessages runs the cases of testdata/messages. After "// SAYS", a line has the phrases, between "|", that the
// messages and notes of its diagnostics must hold.
func TestMessages(t *testing.T) {
	for _, c := range readCases(t, "messages") {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			for analysis, err := range open(t, c.options, writeTree(t, c.files)).Analyses(t.Context(), 0) {
				if err != nil {
					t.Fatal(explain(err))
				}
				said := map[int]string{}
				for _, d := range analysis.Diagnostics {
					line := analysis.File.Line(d.Start)
					said[line] += d.Message + "\n"
					for _, note := range d.Notes {
						said[line] += note.Message + "\n"
					}
				}
				for i, line := range strings.Split(analysis.File.Text, "\n") {
					_, phrases, expects := strings.Cut(line, "// SAYS ")
					if !expects && said[i+1] != "" {
						t.Errorf("line %d: unexpected %s", i+1, said[i+1])
					}
					for phrase := range strings.SplitSeq(phrases, " | ") {
						if !strings.Contains(said[i+1], phrase) {
							t.Errorf("line %d: want %q in\n%s", i+1, phrase, said[i+1])
						}
					}
				}
			}
		})
	}
}
