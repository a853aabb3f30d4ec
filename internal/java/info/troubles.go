package info

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Troubles are the errors and unknown names that earlier phases have found. A later one asks for them so as not to
// report what only follows from those.
type Troubles struct {
	in *Info
	// errors is how many of the Diagnostics count.
	errors int
	// starts are sorted, and nil until they are needed.
	starts []source.Pos
}

// Troubles returns those that are known now.
func (in *Info) Troubles() *Troubles { return &Troubles{in: in, errors: len(in.Diagnostics)} }

// Within reports whether one starts in a span.
func (t *Troubles) Within(span source.Span) bool {
	if t.starts == nil {
		t.starts = []source.Pos{}
		for _, d := range slices.Concat(t.in.Diagnostics[:t.errors], t.in.SyntaxErrors()) {
			if d.Severity == diag.Error {
				t.starts = append(t.starts, d.Start)
			}
		}
		for _, name := range t.in.Unknown {
			t.starts = append(t.starts, name.Start)
		}
		slices.Sort(t.starts)
	}
	i, _ := slices.BinarySearch(t.starts, span.Start)
	return i < len(t.starts) && t.starts[i] <= span.End
}
