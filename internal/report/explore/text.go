package explore

import (
	"strings"
	"unicode/utf16"

	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// A span is a start and an end in the text that the page shows, in UTF-16 units as JavaScript counts.
type span [2]int32

// shownText is a source as the page shows it: with LF line ends, and with control characters spelled out.
type shownText struct {
	text string
	// offsets has the place in text of each byte of the source that starts a character, and of its end.
	offsets []int32
}

func show(file *source.File) shownText { return spelled(file, view.SafeLines) }

// verbatim leaves control characters to an editor, which marks them itself.
func verbatim(file *source.File) shownText {
	return spelled(file, func(piece string) string { return piece })
}

func spelled(file *source.File, spell func(string) string) shownText {
	var text strings.Builder
	offsets, units := make([]int32, len(file.Text)+1), int32(0)
	for i, r := range file.Text {
		offsets[i] = units
		piece := string(r)
		switch {
		case strings.HasPrefix(file.Text[i:], "\r\n"):
			continue
		case r == '\r':
			piece = "\n"
		default:
			piece = spell(piece)
		}
		text.WriteString(piece)
		for _, shown := range piece {
			units += int32(utf16.RuneLen(shown))
		}
	}
	offsets[len(file.Text)] = units
	for i := 1; i < len(offsets); i++ {
		offsets[i] = max(offsets[i], offsets[i-1])
	}
	return shownText{text.String(), offsets}
}

func (t shownText) span(s source.Span) span {
	end := source.Pos(len(t.offsets) - 1)
	return span{t.offsets[min(s.Start, end)], t.offsets[min(max(s.Start, s.End), end)]}
}

// syntax returns the stretches to colour, by style. What lies between tokens and is not blank is a comment.
func (t shownText) syntax(file *source.File, tokens []sema.Token) map[string][]span {
	styles := map[string][]span{}
	var last source.Pos
	comment := func(end source.Pos) {
		if between := (source.Span{Start: last, End: end}); last < end && strings.TrimSpace(file.Slice(between)) != "" {
			styles["comment"] = append(styles["comment"], t.span(between))
		}
	}
	for _, token := range tokens {
		comment(token.Start)
		if style := tokenStyles[token.Kind]; style != "" {
			styles[style] = append(styles[style], t.span(token.Span))
		}
		last = token.End
	}
	comment(source.Pos(len(file.Text)))
	return styles
}

var tokenStyles = map[string]string{
	"keyword": "keyword", "boolean": "keyword", "null": "keyword",
	"string": "literal", "character": "literal", "number": "literal", "float": "literal", "integer": "literal",
}
