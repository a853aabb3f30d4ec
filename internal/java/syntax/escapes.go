package syntax

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"

	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// A translation is a text with its Unicode escapes replaced (JLS 3.3). The lexer reads this, and reports
// positions in the raw text.
type translation struct {
	text string
	// marks pair the offsets just after each escape.
	marks     []offsetPair
	malformed []source.Span
	buffer    []byte
	// fleeting tells that the memory of text will be reused.
	fleeting bool
	// near counts the marks before the position that was converted last. The next one is seldom far from it.
	near int
}

type offsetPair struct{ translated, raw source.Pos }

func translate(raw string) (t translation) {
	t.of(raw)
	return t
}

// of makes t the translation of a text, in the memory of the one before.
func (t *translation) of(raw string) {
	*t = translation{text: raw, marks: t.marks[:0], buffer: t.buffer}
	count := strings.Count(raw, `\u`)
	if count == 0 {
		return
	}
	out := reuse.Grow(t.buffer[:0], len(raw)-count*len(`\u0`))
	t.marks = reuse.Grow(t.marks, count)
	// A backslash that is itself escaped starts no Unicode escape, unless an escape spelled the one before it.
	odd, afterEscape := false, false
	for i := 0; i < len(raw); {
		if raw[i] != '\\' {
			plain := indexFrom(raw, i, '\\')
			out = append(out, raw[i:plain]...)
			i, odd, afterEscape = plain, false, false
			continue
		}
		if !strings.HasPrefix(raw[i:], `\u`) || odd && !afterEscape {
			out = append(out, '\\')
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
		out = appendWTF8(out, r)
		t.marks = append(t.marks, offsetPair{source.Pos(len(out)), source.Pos(end)})
		i, odd, afterEscape = end, r == '\\' && !odd, true
	}
	t.text, t.buffer, t.fleeting = unsafe.String(unsafe.SliceData(out), len(out)), out, true
}

// ofPart is like of, for one span of the text.
func (t *translation) ofPart(raw string, part source.Span) {
	// One more byte shows the parser that the file goes on.
	t.of(raw[part.Start:min(int(part.End)+1, len(raw))])
	t.marks = slices.Insert(t.marks, 0, offsetPair{})
	for i := range t.marks {
		t.marks[i].raw += part.Start
	}
}

// excerpt returns the translation of a span of the raw text, for a node to keep.
func (t *translation) excerpt(raw source.Span) string {
	text := t.text[t.fromRaw(raw.Start):t.fromRaw(raw.End)]
	if t.fleeting {
		return strings.Clone(text)
	}
	return text
}

// NextASCIIEscape returns the offset of the first Unicode escape from i on that may spell an ASCII character, or the
// length of raw. Tables of characters hold millions that do not.
func NextASCIIEscape(raw string, i int) int {
	for {
		if i < len(raw) && raw[i] != '\\' {
			i = indexFrom(raw, i, '\\')
		}
		if i+len(`\u0000`) > len(raw) {
			return len(raw)
		}
		switch e := raw[i : i+len(`\u0000`)]; {
		case e[1] != 'u':
			i++
		case e[2] == 'u' || e[2] == '0' && e[3] == '0':
			return i
		case e[2] == '\\' || e[3] == '\\' || e[4] == '\\' || e[5] == '\\':
			i++
		default:
			i += len(e)
		}
	}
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
	if i := t.marksBefore(p, func(m offsetPair) source.Pos { return m.translated }); i > 0 {
		return p - t.marks[i-1].translated + t.marks[i-1].raw
	}
	return p
}

func (t *translation) fromRaw(p source.Pos) int {
	if i := t.marksBefore(p, func(m offsetPair) source.Pos { return m.raw }); i > 0 {
		return int(p - t.marks[i-1].raw + t.marks[i-1].translated)
	}
	return int(p)
}

// marksBefore counts the marks whose offset is at most p.
func (t *translation) marksBefore(p source.Pos, offset func(offsetPair) source.Pos) int {
	marks, i := t.marks, t.near
	for i < len(marks) && offset(marks[i]) <= p {
		i++
	}
	for i > 0 && offset(marks[i-1]) > p {
		i--
	}
	t.near = i
	return i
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
