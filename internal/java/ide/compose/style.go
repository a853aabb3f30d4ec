package compose

import (
	"strings"

	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Style is how a file is laid out.
type Style struct {
	// Level is the text of one level of indentation.
	Level, Newline string
}

// verbatim starts a line of new code that lies in a text block, whose value its indentation is a part of (JLS 3.10.6).
const verbatim = "\x00"

// StyleOf takes a file's first line end, and its first indented member, as the rule. The default is four spaces.
func StyleOf(file *syntax.File) Style {
	src := file.Source
	style := Style{Level: "    ", Newline: lookup.Newline(src)}
	for _, class := range file.Classes {
		for _, member := range class.Members {
			if level, ok := strings.CutPrefix(margin(src, member.Span().Start), margin(src, class.Start)); ok && level != "" {
				style.Level = level
				return style
			}
		}
	}
	for line := range strings.Lines(src.Text) {
		if code := strings.TrimLeft(line, " \t"); code != line && strings.TrimSpace(code) != "" && code[0] != '*' {
			style.Level = line[:len(line)-len(code)]
			break
		}
	}
	return style
}

func margin(src *source.File, at source.Pos) string {
	line := src.Slice(src.LineSpan(src.Line(at)))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Layout turns new code into a file's text. It puts a margin before each line but the first.
func (s Style) Layout(code, margin string) string {
	var out strings.Builder
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if i > 0 {
			out.WriteString(s.Newline)
		}
		if text, ok := strings.CutPrefix(line, verbatim); ok {
			out.WriteString(text)
			continue
		}
		// The last line is followed by the file's own text.
		if i > 0 && (line != "" || i == len(lines)-1) {
			out.WriteString(margin)
		}
		text := strings.TrimLeft(line, "\t")
		out.WriteString(strings.Repeat(s.Level, len(line)-len(text)) + text)
	}
	return out.String()
}

// Indent moves new code one level in.
func Indent(code string) string {
	lines := strings.Split(code, "\n")
	for i, line := range lines {
		if line != "" && !strings.HasPrefix(line, verbatim) {
			lines[i] = "\t" + line
		}
	}
	return strings.Join(lines, "\n")
}

// Block puts statements between braces.
func Block(statements ...string) string {
	if body := strings.Join(statements, "\n"); body != "" {
		return "{\n" + Indent(body) + "\n}"
	}
	return "{\n}"
}
