// Package compose writes Java text into existing files, for completion, fixes and refactorings. What it writes
// follows the file's indentation and line ends, and imports what it names.
//
// New code is given as if it stood at the left margin, with "\n" between lines and a leading tab for each level.
package compose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A Draft gathers the edits to one file. All positions are those of the text as it was.
type Draft struct {
	Style
	File    *syntax.File
	edits   []diag.Edit
	imports []lookup.NewImport
	// appended has the classes that have been given a last member.
	appended map[*syntax.ClassDecl]appendix
}

// NewDraft starts a draft without edits.
func NewDraft(file *syntax.File) *Draft { return &Draft{Style: StyleOf(file), File: file} }

// Edits returns the edits so far and the imports that they need, in order. Insertions at one position keep the
// order in which they were made.
func (d *Draft) Edits() []diag.Edit {
	all := slices.Concat(lookup.AddImports(d.File, d.imports...), d.edits)
	slices.SortStableFunc(all, func(a, b diag.Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var joined []diag.Edit
	for _, e := range all {
		// Two deletions may both claim the blank line between them.
		if n := len(joined) - 1; n >= 0 && (joined[n].End == e.Start || joined[n].End > e.Start && e.Text == "" && joined[n].Text == "") {
			joined[n].End, joined[n].Text = max(joined[n].End, e.End), joined[n].Text+e.Text
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

// Change returns the edits of some drafts as one value.
func Change(drafts ...*Draft) (change sema.Change) {
	for _, d := range drafts {
		if edits := d.Edits(); len(edits) > 0 {
			change.Files = append(change.Files, sema.FileChange{File: d.File.Source, Edits: edits})
		}
	}
	return change
}

// Splice puts text in the place of a span, exactly as it is.
func (d *Draft) Splice(span source.Span, text string) {
	d.edits = append(d.edits, diag.Edit{Span: span, Text: text})
}

// Replace puts code in the place of a span. Its later lines are indented as the line on which the span starts.
func (d *Draft) Replace(span source.Span, code string) {
	d.Splice(span, d.Layout(code, d.Margin(span.Start)))
}

// Insert is Replace for an empty span.
func (d *Draft) Insert(at source.Pos, code string) { d.Replace(point(at), code) }

func point(at source.Pos) source.Span { return source.Span{Start: at, End: at} }

// Delete removes a span and, if nothing else is on its lines, those too. It leaves no second blank line behind.
func (d *Draft) Delete(span source.Span) {
	src := d.File.Source
	if !d.startsLine(span.Start) || d.lineEnd(span.End) < 0 {
		if rest := src.Text[span.End:]; span.Start == 0 || strings.ContainsRune(" \t", rune(src.Text[span.Start-1])) {
			span.End += source.Pos(len(rest) - len(strings.TrimLeft(rest, " \t")))
		}
		d.Splice(span, "")
		return
	}
	first, last := src.Line(span.Start), src.Line(span.End)
	switch before, after := d.line(first-1), d.line(last+1); {
	case after == "" && last+1 < src.LineCount() && (before == "" || strings.HasSuffix(before, "{")):
		last++
	case before == "" && first > 1 && after == "}":
		first--
	}
	whole := source.Span{Start: src.LineSpan(first).Start, End: source.Pos(len(src.Text))}
	if last < src.LineCount() {
		whole.End = src.LineSpan(last + 1).Start
	}
	d.Splice(whole, "")
}

// line returns a line without the space around it, or "" if there is no such line.
func (d *Draft) line(number int) string {
	if src := d.File.Source; 1 <= number && number <= src.LineCount() {
		return strings.TrimSpace(src.Slice(src.LineSpan(number)))
	}
	return ""
}

// Margin returns the indentation of the line that holds a position.
func (d *Draft) Margin(at source.Pos) string { return margin(d.File.Source, at) }

func (d *Draft) startsLine(at source.Pos) bool {
	src := d.File.Source
	return src.LineSpan(src.Line(at)).Start+source.Pos(len(d.Margin(at))) >= at
}

// lineEnd returns the end of a position's line if no code follows the position on it, or else -1.
func (d *Draft) lineEnd(at source.Pos) source.Pos {
	src := d.File.Source
	end := max(at, src.LineSpan(src.Line(at)).End)
	if rest := strings.TrimSpace(src.Text[at:end]); rest != "" && !strings.HasPrefix(rest, "//") {
		return -1
	}
	return end
}

// Code returns a part of the file in the form that new code has, so that it can be written elsewhere.
func (d *Draft) Code(span source.Span) string {
	src := d.File.Source
	var textBlocks []sema.Token
	if text := src.Slice(span); strings.Contains(text, `"""`) {
		textBlocks, _ = syntax.Level{Release: d.File.Release}.Tokens(source.New("", text))
	}
	var lines []string
	for number, first := src.Line(span.Start), src.Line(span.Start); number <= src.Line(span.End); number++ {
		line := src.LineSpan(number)
		text, offset := src.Text[max(line.Start, span.Start):max(min(line.End, span.End), span.Start)], line.Start-span.Start
		if slices.ContainsFunc(textBlocks, func(t sema.Token) bool { return t.Start < offset && offset < t.End }) {
			text = verbatim + text
		} else if number > first {
			text = strings.TrimPrefix(text, d.Margin(span.Start))
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}
