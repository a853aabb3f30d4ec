package syntax

import (
	"math"
	"slices"
	"sort"
	"strings"
	"unicode"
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
	// marks tell where the escapes are.
	marks     []escapeRun
	malformed []source.Span
	buffer    []byte
	// fleeting tells that the memory of text will be reused.
	fleeting bool
	// near counts the marks before the position that was converted last. The next one is seldom far from it.
	near int
}

type offsetPair [2]source.Pos

// An escapeRun is some escapes in a row that are all as long as each other, in both texts. Tables of characters have
// long runs.
type escapeRun struct {
	end    offsetPair
	widths [2]uint8
	// before is how many come before the last.
	before uint16
}

// mark notes an escape that has been translated.
func (t *translation) mark(start, end offsetPair) {
	run := escapeRun{end: end, widths: [2]uint8{uint8(end[0] - start[0]), uint8(min(end[1]-start[1], math.MaxUint8))}}
	if last := len(t.marks) - 1; last >= 0 && run.widths[rawSide] < math.MaxUint8 {
		if earlier := &t.marks[last]; earlier.end == start && earlier.widths == run.widths && earlier.before < math.MaxUint16 {
			earlier.end = end
			earlier.before++
			return
		}
	}
	t.marks = append(reuse.Grow(t.marks, 1), run)
}

const translatedSide, rawSide = 0, 1

func translate(raw string) (t translation) {
	t.of(raw)
	return t
}

// of makes t the translation of a text, in the memory of the one before.
func (t *translation) of(raw string) {
	*t = translation{text: raw, marks: t.marks[:0], buffer: t.buffer}
	if !strings.Contains(raw, `\u`) {
		return
	}
	backslashes := strings.Count(raw, `\`)
	out := reuse.Grow(t.buffer[:0], max(len(raw)-backslashes*len(`\u0`), 0))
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
		start := offsetPair{source.Pos(len(out)), source.Pos(i)}
		out = appendWTF8(out, r)
		t.mark(start, offsetPair{source.Pos(len(out)), source.Pos(end)})
		i, odd, afterEscape = end, r == '\\' && !odd, true
	}
	t.text, t.buffer, t.fleeting = unsafe.String(unsafe.SliceData(out), len(out)), out, true
}

// ofPart is like of, for one span of the text.
func (t *translation) ofPart(raw string, part source.Span) {
	// One more byte shows the parser that the file goes on.
	t.of(raw[part.Start:min(int(part.End)+1, len(raw))])
	t.marks = slices.Insert(t.marks, 0, escapeRun{})
	for i := range t.marks {
		t.marks[i].end[rawSide] += part.Start
	}
}

// slice returns the translation of a span of the raw text.
func (t *translation) slice(raw source.Span) string {
	return t.text[t.fromRaw(raw.Start):t.fromRaw(raw.End)]
}

// excerpt is slice, for a node to keep.
func (t *translation) excerpt(raw source.Span) string {
	text := t.slice(raw)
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
	if e := raw[i:]; len(e) >= len(`\u0000`) {
		if r = hexValues[e[2]]<<12 | hexValues[e[3]]<<8 | hexValues[e[4]]<<4 | hexValues[e[5]]; r >= 0 {
			return r, i + len(`\u0000`)
		}
	}
	digits := i + 1
	for digits < len(raw) && raw[digits] == 'u' {
		digits++
	}
	for r, end = 0, digits; end < digits+4; end++ {
		if r = r<<4 | hexValues[byteAt(raw, end)]; r < 0 {
			return -1, end
		}
	}
	return r, end
}

// hexValues has -1 for what is no hexadecimal digit.
var hexValues = func() (values [256]rune) {
	for c := range values {
		values[c] = rune(strings.IndexRune("0123456789abcdef", unicode.ToLower(rune(c))))
	}
	return values
}()

func (t *translation) toRaw(p source.Pos) source.Pos {
	if len(t.marks) == 0 {
		return p
	}
	m := t.markBefore(p, translatedSide)
	return p - m[translatedSide] + m[rawSide]
}

func (t *translation) fromRaw(p source.Pos) int {
	if len(t.marks) == 0 {
		return int(p)
	}
	m := t.markBefore(p, rawSide)
	return int(p - m[rawSide] + m[translatedSide])
}

// markBefore returns the end of the last escape whose offset on one side is at most p, or zeros.
func (t *translation) markBefore(p source.Pos, side int) offsetPair {
	marks, low, high := t.marks, t.near, t.near
	for step := 1; high < len(marks) && marks[high].end[side] <= p; step *= 4 {
		low, high = high+1, min(high+step, len(marks))
	}
	for step := 1; low > 0 && marks[low-1].end[side] > p; step *= 4 {
		low, high = max(low-step, 0), low-1
	}
	t.near = low + sort.Search(high-low, func(i int) bool { return marks[low+i].end[side] > p })
	if t.near < len(marks) && marks[t.near].before > 0 {
		run := &marks[t.near]
		width := source.Pos(run.widths[side])
		if back := (run.end[side] - p + width - 1) / width; back <= source.Pos(run.before) {
			return offsetPair{run.end[0] - back*source.Pos(run.widths[0]), run.end[1] - back*source.Pos(run.widths[1])}
		}
	}
	if t.near == 0 {
		return offsetPair{}
	}
	return marks[t.near-1].end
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
