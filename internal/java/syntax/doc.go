package syntax

import (
	"strings"

	"github.com/ambit/ambit/internal/textscan"
	"github.com/ambit/ambit/source"
)

// DocText returns the text of a doc comment, without its comment marks and common indentation.
func DocText(src *source.File, doc source.Span) string {
	if doc.Start == doc.End {
		return ""
	}
	comment := strings.ToValidUTF8(translate(src.Slice(doc)).text, "\uFFFD")
	markdown := isMarkdown(comment)
	if !markdown {
		comment = strings.TrimLeft(strings.TrimRight(comment[len("/*"):len(comment)-len("/")], "*"), "* \t")
	}
	lines := splitLines(comment)
	margin, firstIndented := len(comment), 1
	if markdown {
		firstIndented = 0
	}
	for i := firstIndented; i < len(lines); i++ {
		lines[i] = strings.TrimRight(lines[i][markLength(lines[i], markdown):], " \t\f")
		if rest := strings.TrimLeft(lines[i], " \t\f"); rest != "" {
			margin = min(margin, len(lines[i])-len(rest))
		}
	}
	for i := firstIndented; i < len(lines); i++ {
		lines[i] = lines[i][min(margin, len(lines[i])):]
	}
	return strings.TrimRight(strings.TrimLeft(strings.Join(lines, "\n"), "\n"), " \t\f\n")
}

func isMarkdown(comment string) bool { return strings.HasPrefix(comment, "///") }

func splitLines(text string) []string {
	return strings.Split(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), "\n")
}

// markLength returns the length of the "///" or the stars that start a line, with the space before them.
func markLength(line string, markdown bool) int {
	rest := strings.TrimLeft(line, " \t\f")
	switch {
	case markdown:
		return len(line) - len(strings.TrimPrefix(rest, "///"))
	case strings.HasPrefix(rest, "*"):
		return len(line) - len(strings.TrimLeft(rest, "*"))
	}
	return 0
}

// withoutMarks overwrites the marks of a doc comment with spaces, so that offsets stay the same.
func withoutMarks(comment string) string {
	text, markdown := []byte(comment), isMarkdown(comment)
	blank := func(start, end int) {
		for i := start; i < end; i++ {
			text[i] = ' '
		}
	}
	start := 0
	if !markdown {
		start = len("/")
		blank(0, start)
		blank(len(text)-len("*/"), len(text))
	}
	for start < len(text) {
		end := lineEnd(comment, start)
		blank(start, start+markLength(comment[start:end], markdown))
		start = end + 1
	}
	return string(text)
}

// docDeprecated reports whether a doc comment has the tag @deprecated.
func docDeprecated(src *source.File, doc source.Span) bool {
	const tag = "@deprecated"
	if doc.End == doc.Start || !textscan.Contains(src.Slice(doc), tag) {
		return false
	}
	for line := range strings.Lines(DocText(src, doc)) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t\f"), tag); ok && !wordBytes[byteAt(rest, 0)] {
			return true
		}
	}
	return false
}
