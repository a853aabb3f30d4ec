package syntax

import (
	"math/bits"
	"strings"
)

// The functions here find where a construct ends without making tokens. The lexer uses them too, so that skipping
// a body and parsing it agree even on broken text.

var bodyBytes = [256]uint{'{': 1, '}': 1, '"': 1, '\'': 1, '/': 1}

// bodyMask has a bit for each of eight bytes that is among bodyBytes.
func bodyMask(s string) uint {
	_ = s[7]
	return bodyBytes[s[0]] + 2*bodyBytes[s[1]] + 4*bodyBytes[s[2]] + 8*bodyBytes[s[3]] +
		16*(bodyBytes[s[4]]+2*bodyBytes[s[5]]+4*bodyBytes[s[6]]+8*bodyBytes[s[7]])
}

// blockEnd returns the offset after the "}" that matches the "{" at start.
func blockEnd(text string, start int) (end int, closed bool) {
	depth := 0
	for i := start; i < len(text); {
		if i+16 <= len(text) {
			mask := bodyMask(text[i:]) | bodyMask(text[i+8:])<<8
			if mask == 0 {
				i += 16
				continue
			}
			i += bits.TrailingZeros(mask)
		}
		switch c := text[i]; {
		case bodyBytes[c] == 0:
			i++
		case c == '{':
			depth++
			i++
		case c == '}':
			i++
			if depth--; depth == 0 {
				return i, true
			}
		case c != '/':
			i, _ = quotedEnd(text, i)
		case byteAt(text, i+1) == '/':
			i = lineEnd(text, i)
		case byteAt(text, i+1) == '*':
			i, _ = blockCommentEnd(text, i)
		default:
			i++
		}
	}
	return len(text), false
}

func blockCommentEnd(text string, start int) (end int, closed bool) {
	// Comments have many stars and few slashes.
	for i := start + 3; i < len(text); i++ {
		if i = indexFrom(text, i, '/'); i < len(text) && text[i-1] == '*' {
			return i + 1, true
		}
	}
	return len(text), false
}

// lineEnd returns the offset of the first line terminator at or after i.
func lineEnd(text string, i int) int {
	// The window keeps a file whose lines end in CR alone from being searched to its end for each line.
	for ; i < len(text); i += 256 {
		window := text[:min(i+256, len(text))]
		if end := indexFrom(window[:indexFrom(window, i, '\n')], i, '\r'); end < len(window) {
			return end
		}
	}
	return len(text)
}

const (
	textBlockQuotes = `"""`
	unescapedQuote  = `'''`
)

var quotedBytes = [256]bool{'"': true, '\'': true, '\n': true, '\r': true, '\\': true}

// quotedEnd returns the end of the character literal, string literal or text block at start. Only a text block
// can hold a line end.
func quotedEnd(text string, start int) (end int, closed bool) {
	if strings.HasPrefix(text[start:], textBlockQuotes) {
		for i := start + len(textBlockQuotes); i < len(text); i++ {
			if text[i] == '\\' {
				i++
			} else if text[i] == '"' && strings.HasPrefix(text[i:], textBlockQuotes) {
				return i + len(textBlockQuotes), true
			}
		}
		return len(text), false
	}
	if strings.HasPrefix(text[start:], unescapedQuote) {
		return start + len(unescapedQuote), true
	}
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		if !quotedBytes[text[i]] {
			continue
		}
		switch text[i] {
		case quote:
			return i + 1, true
		case '\n', '\r':
			return i, false
		case '\\':
			if !isLineEnd(byteAt(text, i+1)) {
				i++
			}
		}
	}
	return len(text), false
}

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }
