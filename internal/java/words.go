package java

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/textscan"
)

// The searches here run over raw text, and err towards yes.

// mentions reports whether a word may be a name in a text.
func mentions(text, word string) bool {
	return word == "" || hasWord(text, word, anywhere) || hasEscapedWord(text, word)
}

func anywhere(_, _ string) bool { return true }

func mentionsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return mentions(text, word) })
}

// namesType reports whether a word may be the name in the declaration of a class or interface.
func namesType(before, _ string) bool { return endsInTypeKeyword(before) }

const whiteSpace = " \t\f\r\n"

// declares reports whether a text may declare a type, a field or a method of the given name.
func declares(text, name string) bool {
	return hasEscapedWord(text, name) || hasWord(text, name, func(before, after string) bool {
		if strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "...") || strings.HasSuffix(before, " new ") {
			return false
		}
		return startsWithAny(after, "(=;,[{})") || endsInTypeKeyword(before)
	})
}

// extends reports whether a text may name a type as a supertype, or declare it.
func extends(text, name string) bool {
	return hasEscapedWord(text, name) || hasWord(text, name, func(_, after string) bool {
		const longestArguments = 1000
		depth := 0
		for i := range min(len(after), longestArguments) {
			switch c := after[i]; {
			case c == '<':
				depth++
			case c == '>' && depth > 0:
				depth--
			case depth == 0 && c > ' ':
				return startsWithAny(after[i:], "{,(") || strings.HasPrefix(after[i:], "imp") || strings.HasPrefix(after[i:], "per")
			case c == '@' || c == '/' || c == '\\':
				return true
			}
		}
		return true
	})
}

// startsWithAny reports whether the first token may be one of some characters. A comment or an escape may hide it.
func startsWithAny(text, characters string) bool {
	text = strings.TrimLeft(text, whiteSpace)
	return text == "" || text[0] == '/' || text[0] == '\\' || strings.IndexByte(characters, text[0]) >= 0
}

// endsInTypeKeyword also takes a comment or a Unicode escape, which may hide the keyword.
func endsInTypeKeyword(text string) bool {
	trimmed := strings.TrimRight(text, whiteSpace)
	for _, keyword := range [...]string{"class", "interface", "enum", "record", "*/"} {
		if strings.HasSuffix(trimmed, keyword) {
			return true
		}
	}
	if strings.Contains(trimmed[max(0, len(trimmed)-len(`\u0069nterface`)):], `\u`) {
		return true
	}
	return strings.ContainsAny(text[len(trimmed):], "\r\n") && strings.Contains(trimmed[strings.LastIndexAny(trimmed, "\r\n")+1:], "//")
}

// hasWord reports whether the word stands written out somewhere in the text, such that what is around it passes a
// test. Only ASCII letters and digits can continue a word.
func hasWord(text, word string, test func(before, after string) bool) bool {
	for from := 0; word != ""; {
		i := textscan.Index(text[from:], word)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(word)
		starts := start == 0 || !isAlphanumeric(text[start-1]) || endsInEscape(text[:start])
		if starts && (from == len(text) || !isAlphanumeric(text[from])) && test(text[:start], text[from:]) {
			return true
		}
	}
	return false
}

func isAlphanumeric(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

func endsInEscape(text string) bool {
	start := text[:max(0, len(text)-4)]
	return strings.HasSuffix(start, "u") && strings.HasSuffix(strings.TrimRight(start, "u"), `\`)
}

// hasEscapedWord reports whether the text has one of the words with some of it as Unicode escapes (JLS 3.3). Tables of
// characters hold millions of escapes, so it translates only around those that spell a part of one.
func hasEscapedWord(text string, words ...string) bool {
	next := syntax.NextASCIIEscape
	for _, word := range words {
		if strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
			next = nextEscape
		}
	}
	var units []uint16
	inWord := func(c byte) bool { return isAlphanumeric(c) || c == '\\' || c == '_' || c == '$' || c >= utf8.RuneSelf }
	for i := next(text, 0); i < len(text); {
		if units == nil {
			units = utf16.Encode([]rune(strings.Join(words, "")))
		}
		start := i
		unit, end := syntax.UnicodeEscape(text, i)
		if unit >= 0 && slices.Contains(units, uint16(unit)) {
			for start > 0 && inWord(text[start-1]) {
				start--
			}
			for end < len(text) && inWord(text[end]) {
				end++
			}
			spelled := syntax.Unescape(text[start:end])
			if slices.ContainsFunc(words, func(word string) bool { return word != "" && strings.Contains(spelled, word) }) {
				return true
			}
		}
		i = next(text, end)
	}
	return false
}

func nextEscape(text string, from int) int {
	if i := strings.Index(text[from:], `\u`); i >= 0 {
		return from + i
	}
	return len(text)
}
