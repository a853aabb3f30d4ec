package view

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/ambit/ambit/source"
)

const (
	tabWidth = 4
	// A line of more than maxLine bytes is clipped to that many, of which at most maxLead come before the span.
	maxLine, maxLead = 200, 80
	ellipsis         = "..."
)

// clip returns the line on which a span starts, cut into the parts before, in and after the span.
func clip(at source.Location) (before, within, after string) {
	text := at.File.Text
	line := at.File.LineSpan(at.File.Line(at.Start))
	start := min(max(at.Start, line.Start), line.End)
	shown := line
	if line.End-line.Start > maxLine {
		shown.Start = runeStart(text, max(line.Start, start-maxLead))
		shown.End = runeStart(text, min(line.End, shown.Start+maxLine))
	}
	end := min(max(at.End, start), shown.End)
	before, within, after = text[shown.Start:start], text[start:end], text[end:shown.End]
	if shown.Start > line.Start {
		before = ellipsis + before
	}
	if shown.End < line.End {
		after += ellipsis
	}
	return before, within, after
}

func runeStart(text string, at source.Pos) source.Pos {
	for at > 0 && int(at) < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// expand returns text as a terminal shows it when it starts in a given cell, and the cell after it.
func expand(text string, cell int) (string, int) {
	var shown strings.Builder
	for i, piece := range strings.Split(text, "\t") {
		if i > 0 {
			gap := tabWidth - cell%tabWidth
			shown.WriteString(strings.Repeat(" ", gap))
			cell += gap
		}
		piece = Safe(piece)
		shown.WriteString(piece)
		cell += runewidth.StringWidth(piece)
	}
	return shown.String(), cell
}

// excerpt appends a source line, and under it the marks that point at a span.
func (p Printer) excerpt(out []byte, at source.Location, marks style) []byte {
	before, within, after := clip(at)
	before, start := expand(before, 0)
	within, end := expand(within, start)
	after, _ = expand(after, end)
	number := strconv.Itoa(at.File.Line(at.Start))
	gutter := max(len(number), 4)
	line := strings.TrimRight(" "+before+within+after, " ")
	out = fmt.Appendf(out, "%s%s\n", p.paint(faint, fmt.Sprintf(" %*s |", gutter, number)), line)
	underline := p.paint(marks, "^"+strings.Repeat("~", max(end-start-1, 0)))
	return fmt.Appendf(out, "%s %*s%s\n", p.paint(faint, fmt.Sprintf(" %*s |", gutter, "")), start, "", underline)
}
