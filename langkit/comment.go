package langkit

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/source"
)

// commentAbove returns the text of the comment that has the lines just above a declaration to itself.
func commentAbove(file *source.File, declaration source.Pos) string {
	line := file.Line(declaration)
	if strings.TrimSpace(file.Text[file.LineSpan(line).Start:declaration]) != "" {
		return ""
	}
	above := func() string {
		if line--; line < 1 {
			return ""
		}
		return strings.TrimSpace(file.Slice(file.LineSpan(line)))
	}
	var lines []string
	text := above()
	if rest, isBlock := strings.CutSuffix(text, "*/"); isBlock && !strings.HasPrefix(text, "//") {
		for text = rest; !strings.Contains(text, "/*") && line > 1; text = above() {
			lines = append(lines, strings.Trim(text, "* \t"))
		}
		if !strings.HasPrefix(text, "/*") {
			return ""
		}
		lines = append(lines, strings.Trim(text[1:], "* \t"))
	} else {
		for ; strings.HasPrefix(text, "//"); text = above() {
			lines = append(lines, strings.TrimLeft(text, "/ \t"))
		}
	}
	slices.Reverse(lines)
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
