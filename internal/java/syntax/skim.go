package syntax

import (
	"strings"
	"unicode/utf8"
)

// Skim returns the names of a file's top-level classes, several times faster than Parse. They may share the memory of
// raw. It knows only ordinary compilation units with ASCII names, and reports false for anything else.
func Skim(raw string) (classes []string, ok bool) {
	if classes, ok = skim(skimmable(raw)); !ok && strings.Contains(raw, `\u`) {
		return skim(translate(raw).text)
	}
	return classes, ok
}

func skim(text string) (classes []string, ok bool) {
	// A declaration is unseen up to its keyword, and then a class or a directive: "package" or "import".
	const unseen, beforeName, class, directive = 0, 1, 2, 3
	state, parentheses := unseen, 0
	for i := 0; i < len(text); {
		c, start, closed := text[i], i, true
		switch i++; {
		case c == '/' && byteAt(text, i) == '/':
			i = lineEnd(text, i)
		case c == '/' && byteAt(text, i) == '*':
			i, closed = blockCommentEnd(text, start)
		case c == '"' || c == '\'':
			i, closed = quotedEnd(text, start)
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case parentheses > 0 || c == ' ' || c == '\t' || isLineEnd(c):
		case c == '{' && state == class:
			i, closed = blockEnd(text, start)
			state = unseen
		case c == ';' && state == directive:
			state = unseen
		case c == '{' || c == '}' || c == ';' || c == '\\' || c < ' ' || c >= utf8.RuneSelf:
			return nil, false
		case isASCIINamePart(c):
			for isASCIINamePart(byteAt(text, i)) {
				i++
			}
			switch word := text[start:i]; {
			case state == beforeName:
				classes, state = append(classes, word), class
			case state == directive && word == "record":
			case word == "class" || word == "interface" || word == "enum" || word == "record":
				if state != unseen || start > 0 && text[start-1] == '.' {
					return nil, false
				}
				state = beforeName
			case word == "package" || word == "import":
				state = directive
			}
		}
		if !closed {
			return nil, false
		}
	}
	return classes, state == unseen && parentheses == 0
}

// skimmable translates Unicode escapes only if one may open or close something. A skim gives up at any other that
// it meets.
func skimmable(raw string) string {
	for i := NextASCIIEscape(raw, 0); i < len(raw); i = NextASCIIEscape(raw, i+1) {
		if r, _ := UnicodeEscape(raw, i); 0 < r && r < utf8.RuneSelf && strings.ContainsRune("\n\r\"'*/\\{}", r) {
			return Unescape(raw)
		}
	}
	return raw
}

func isASCIINamePart(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 || c == '_' || c == '$' }
