package view

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// isUnsafe reports whether a terminal would act on r, or reorder or break the line because of it.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Safe returns text with every control character, tabs and line ends included, and every invalid byte escaped.
func Safe(text string) string { return escape(text, "") }

// SafeLines is like Safe, but keeps tabs and line feeds.
func SafeLines(text string) string { return escape(text, "\t\n") }

func escape(text, keep string) string {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&safe, `\x%02x`, text[0])
		case isUnsafe(r) && !strings.ContainsRune(keep, r):
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
		text = text[size:]
	}
	return safe.String()
}
