package syntax

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/textscan"
	"github.com/ambit/ambit/source"
)

// A merge that is not finished leaves both versions of some lines in a file, between marker lines. Each such conflict
// is one error, and the tree is that of the first version.

const conflictStart = "<<<<<<< "

// A conflict runs from its first marker to the end of its last, and holds the first version in ours.
type conflict struct{ whole, ours source.Span }

func findConflicts(src *source.File) (found []conflict) {
	var open *conflict
	for line := 1; line <= src.LineCount(); line++ {
		span := src.LineSpan(line)
		switch text := src.Slice(span); {
		case strings.HasPrefix(text, conflictStart):
			open = &conflict{whole: span, ours: source.Span{Start: span.End}}
		case open == nil:
		case open.ours.End == 0 && (text == "=======" || strings.HasPrefix(text, "||||||| ")):
			open.ours.End = span.Start
		case open.ours.End != 0 && strings.HasPrefix(text, ">>>>>>> "):
			open.whole.End = span.End
			found, open = append(found, *open), nil
		}
	}
	return found
}

// parseConflicted parses a file with merge conflicts. It returns nil if there are none, or only inside comments and
// text blocks.
func parseConflicted(src *source.File, level Level, input *translation) *File {
	if !textscan.Contains(src.Text, conflictStart) {
		return nil
	}
	plain, sound := parseFile(src, level, input, false, nil)
	conflicts := findConflicts(src)
	isReal := func(c conflict) bool {
		return slices.ContainsFunc(plain.Errors, func(d diag.Diagnostic) bool { return c.whole.Contains(d.Start) })
	}
	if sound || !slices.ContainsFunc(conflicts, isReal) {
		return nil
	}
	text := []byte(src.Text)
	var errors []diag.Diagnostic
	for _, c := range conflicts {
		for _, gone := range []source.Span{{Start: c.whole.Start, End: c.ours.Start}, {Start: c.ours.End, End: c.whole.End}} {
			copy(text[gone.Start:], strings.Repeat(" ", int(gone.End-gone.Start)))
		}
		// The code is the one that the grammar, and so javac, has for the place.
		code := "illegal.start.of.expr"
		if i := slices.IndexFunc(plain.Errors, func(d diag.Diagnostic) bool { return c.whole.Contains(d.Start) }); i >= 0 {
			code = plain.Errors[i].Code
		}
		errors = append(errors, diag.Diagnostic{
			Location: source.Location{File: src, Span: source.Span{Start: c.whole.Start, End: c.ours.Start}}, Code: code,
			Message: "this merge conflict is not resolved: keep one version, and remove the marker lines",
		})
	}
	first := translate(string(text))
	f, _ := parseFile(src, level, &first, false, nil)
	f.Errors = errors
	markDamaged(f)
	return f
}
