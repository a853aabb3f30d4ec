package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// stringLiteral scans a string literal or a text block (JLS 3.10.5, 3.10.6).
func (l *lexer) stringLiteral(start int) (kind tokenKind, end int) {
	end, closed := quotedEnd(l.text, start)
	isBlock := strings.HasPrefix(l.text[start:], textBlockQuotes)
	if isBlock {
		open := start + len(textBlockQuotes)
		l.require(textBlocks, l.span(start, open))
		if rest := strings.TrimLeft(l.text[open:], " \t\f"); !isLineEnd(byteAt(rest, 0)) {
			l.error(start, open, "illegal.text.block.open", `a text block's content must start on the line after """`)
			return tError, end
		}
		if !closed {
			l.error(start, open, "unclosed.text.block", "this text block is never closed")
			return tError, end
		}
	}
	if !closed {
		l.error(start, end, "unclosed.str.lit", "this string is not closed on its line")
		return tError, end
	}
	if !l.checkQuoted(start, end) {
		return tError, end
	}
	return tStringLit, end
}

// charLiteral scans a character literal (JLS 3.10.4).
func (l *lexer) charLiteral(start int) (kind tokenKind, value uint32, end int) {
	end, closed := quotedEnd(l.text, start)
	switch {
	case !closed && end == start+1:
		l.error(start, end, "illegal.line.end.in.char.lit", "the line ends inside a character literal")
	case !closed:
		l.error(start, end, "unclosed.char.lit", "this character literal is not closed")
	case l.text[start:end] == unescapedQuote:
		l.error(start, end, "empty.char.lit", `the quote character is written '\''`)
	case end == start+2:
		l.error(start, end, "empty.char.lit", "a character literal cannot be empty")
	case l.checkQuoted(start, end):
		content := l.text[start+1 : end-1]
		r, size := decodeWTF8(content)
		if r == '\\' {
			r, size = escapeSequence(content)
		}
		switch {
		case size < len(content):
			l.error(start, end, "unclosed.char.lit", "a character literal holds one character; a string needs double quotes")
		case r > 0xFFFF:
			l.error(start, end, "illegal.char.literal.multiple.surrogates", "this character does not fit in a char")
		default:
			return tCharLit, l.addValue(uint64(r)), end
		}
	}
	return tError, 0, end
}

// checkQuoted reports the first bad escape sequence or undecodable byte in a closed literal.
func (l *lexer) checkQuoted(start, end int) bool {
	text := l.text[:end]
	if l.src.Lossy && strings.ContainsRune(l.src.Slice(l.span(start, end)), utf8.RuneError) {
		l.undecodable(start, end)
		return false
	}
	for i := indexFrom(text, start, '\\'); i < end; {
		r, size := escapeSequence(text[i:])
		if r == badEscape {
			l.error(i, i+size, "illegal.esc.char", `this is not an escape sequence; a backslash is written \\`)
			return false
		}
		if text[i+1] == 's' {
			l.require(textBlocks, l.span(i, i+size))
		}
		i = indexFrom(text, i+size, '\\')
	}
	return true
}

const (
	badEscape        = -1
	lineContinuation = -2
)

// escapeSequence decodes the escape sequence at the start of s (JLS 3.10.7).
func escapeSequence(s string) (r rune, size int) {
	c := byteAt(s, 1)
	if i := strings.IndexByte(`btnfrs"'\`, c); i >= 0 {
		return rune("\b\t\n\f\r \"'\\"[i]), 2
	}
	if isLineEnd(c) {
		return lineContinuation, 2
	}
	for size = 1; size < 4 && '0' <= byteAt(s, size) && byteAt(s, size) <= '7' && r < 040; size++ {
		r = r*8 + rune(s[size]-'0')
	}
	if size == 1 {
		_, width := decodeWTF8(s[1:])
		return badEscape, 1 + width
	}
	return r, size
}

// StringValue returns the value of a string literal or text block. A lone surrogate is encoded as in WTF-8.
func (l *Literal) StringValue() string {
	text := l.quoted
	if l.joined {
		return text
	}
	if quotes := len(textBlockQuotes); strings.HasPrefix(text, textBlockQuotes) {
		text = stripIndentation(text[quotes : len(text)-quotes])
	} else {
		text = text[1 : len(text)-1]
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); {
		if text[i] != '\\' {
			out = append(out, text[i])
			i++
			continue
		}
		r, size := escapeSequence(text[i:])
		if r >= 0 {
			out = utf8.AppendRune(out, r)
		}
		i += size
	}
	return string(out)
}

// stripIndentation removes a text block's opening line and its incidental white space (JLS 3.10.6).
func stripIndentation(content string) string {
	lines := splitLines(content)[1:]
	margin := len(content)
	for i, line := range lines {
		if rest := strings.TrimLeftFunc(line, isJavaSpace); rest != "" || i == len(lines)-1 {
			margin = min(margin, utf8.RuneCountInString(line[:len(line)-len(rest)]))
		}
	}
	for i, line := range lines {
		line = strings.TrimRightFunc(line, isJavaSpace)
		for n := 0; n < margin && line != ""; n++ {
			_, size := utf8.DecodeRuneInString(line)
			line = line[size:]
		}
		lines[i] = line
	}
	return strings.Join(lines, "\n")
}

// isJavaSpace is Character.isWhitespace.
func isJavaSpace(r rune) bool {
	switch r {
	case 0x85, 0xA0, 0x2007, 0x202F:
		return false
	}
	return unicode.IsSpace(r) || 0x1C <= r && r <= 0x1F
}
