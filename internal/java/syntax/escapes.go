package syntax

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ambit/ambit/source"
)

// A translation is a text with its Unicode escapes replaced (JLS 3.3). The lexer reads this, and reports
// positions in the raw text.
type translation struct {
	text string
	// marks pair the offsets just after each escape.
	marks     []offsetPair
	malformed []source.Span
}

type offsetPair struct{ translated, raw source.Pos }

func translate(raw string) translation {
	count := strings.Count(raw, `\u`)
	if count == 0 {
		return translation{text: raw}
	}
	t := translation{marks: make([]offsetPair, 0, count)}
	var out strings.Builder
	out.Grow(len(raw))
	// A backslash that is itself escaped starts no Unicode escape, unless an escape spelled the one before it.
	odd, afterEscape := false, false
	for i := 0; i < len(raw); {
		if plain := indexFrom(raw, i, '\\'); plain > i {
			out.WriteString(raw[i:plain])
			i, odd, afterEscape = plain, false, false
			continue
		}
		if !strings.HasPrefix(raw[i:], `\u`) || odd && !afterEscape {
			out.WriteByte('\\')
			i, odd, afterEscape = i+1, !odd, false
			continue
		}
		r, end := UnicodeEscape(raw, i)
		if utf16.IsSurrogate(r) && strings.HasPrefix(raw[end:], `\u`) {
			if low, lowEnd := UnicodeEscape(raw, end); utf16.DecodeRune(r, low) != utf8.RuneError {
				r, end = utf16.DecodeRune(r, low), lowEnd
			}
		}
		if r < 0 {
			t.malformed = append(t.malformed, source.Span{Start: source.Pos(i), End: source.Pos(end)})
			r = '$' // harmless in a name, a literal or a comment
		}
		out.Write(appendWTF8(make([]byte, 0, utf8.UTFMax), r))
		t.marks = append(t.marks, offsetPair{source.Pos(out.Len()), source.Pos(end)})
		i, odd, afterEscape = end, r == '\\' && !odd, true
	}
	t.text = out.String()
	return t
}

// Unescape returns a text with its Unicode escapes replaced.
func Unescape(raw string) string { return translate(raw).text }

// UnicodeEscape decodes the UTF-16 unit of the escape at raw[i]. It is negative if there is none, or a malformed one.
func UnicodeEscape(raw string, i int) (r rune, end int) {
	if !strings.HasPrefix(raw[i:], `\u`) {
		return -1, i + 1
	}
	digits := i + 1
	for digits < len(raw) && raw[digits] == 'u' {
		digits++
	}
	for end = digits; end < digits+4; end++ {
		if end == len(raw) || !isHexDigit(raw[end]) {
			return -1, end
		}
		r = r<<4 | rune(raw[end]&0xF+raw[end]>>6*9) // A letter has bit 6 set, and 1 to 6 in its low bits.
	}
	return r, end
}

func (t *translation) toRaw(p source.Pos) source.Pos {
	if i := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].translated > p }); i > 0 {
		return p - t.marks[i-1].translated + t.marks[i-1].raw
	}
	return p
}

func (t *translation) fromRaw(p source.Pos) int {
	if i := sort.Search(len(t.marks), func(i int) bool { return t.marks[i].raw > p }); i > 0 {
		return int(p - t.marks[i-1].raw + t.marks[i-1].translated)
	}
	return int(p)
}

// appendWTF8 is utf8.AppendRune, except that it keeps a lone surrogate, which a Java string can hold.
func appendWTF8(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(out, r)
}

func decodeWTF8(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xED && s[1] >= 0xA0 && s[1] <= 0xBF && s[2]&0xC0 == 0x80 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

// indexFrom returns the offset of the first c at or after i, or the length of text.
func indexFrom(text string, i int, c byte) int {
	if n := strings.IndexByte(text[i:], c); n >= 0 {
		return i + n
	}
	return len(text)
}
