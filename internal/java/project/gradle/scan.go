// Package gradle reads Gradle builds without running them.
//
// A script is a program, so only its plain parts can be read. One forgiving parser takes the common forms of Groovy and
// Kotlin. An evaluator then follows the statements that it knows, with strings, lists and maps as its only data,
// and notes their effect on projects, source sets and dependencies. What it does not follow
// leaves the project open. It reads files and does nothing else.
package gradle

import (
	"slices"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	wordToken
	numberToken
	stringToken
	operatorToken
	// groupToken is a pair of brackets. Its text is the opening one.
	groupToken
	breakToken
)

type token struct {
	kind tokenKind
	text string
	line int
	// spaced tells that a blank comes before the token.
	spaced bool
	// inner holds the tokens of a group, or the parts of a string: plain strings, and groups to evaluate.
	inner []token
	// weighty tells of a group that it holds one of the weighty words.
	weighty bool
}

func (t token) isWeighty() bool { return t.weighty || t.kind == wordToken && isWeighty(t.text) }

// maxDepth limits the nesting of brackets, expressions and calls.
const maxDepth = 200

type scanner struct {
	text        string
	at, line    int
	kotlin      bool
	depth       int
	faultLine   int
	faultReason string
}

func (s *scanner) fault(line int, reason string) {
	if s.faultReason == "" {
		s.faultLine, s.faultReason = line, reason
	}
}

func (s *scanner) skip(n int) {
	n = min(n, len(s.text)-s.at)
	s.line += strings.Count(s.text[s.at:s.at+n], "\n")
	s.at += n
}

func (s *scanner) skipTo(mark string) {
	before, _, _ := strings.Cut(s.text[s.at:], mark)
	s.skip(len(before))
}

// tokens scans up to and past a closing bracket, or to the end if closer is zero.
func (s *scanner) tokens(closer byte) []token {
	opened := s.line
	if s.depth++; s.depth > maxDepth {
		s.fault(opened, "brackets nest too deeply")
		s.at = len(s.text)
	}
	defer func() { s.depth-- }()
	var list []token
	for spaced := false; s.at < len(s.text); {
		rest := s.text[s.at:]
		switch c := rest[0]; {
		case c == ' ' || c == '\t' || strings.HasPrefix(rest, "\\\n"):
			s.skip(1 + strings.Count(rest[:1], `\`))
			spaced = true
		case strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "#!"):
			s.skipTo("\n")
		case strings.HasPrefix(rest, "/*"):
			s.skip(2)
			s.skipTo("*/")
			s.skip(2)
		case c == ')' || c == ']' || c == '}':
			if s.skip(1); c == closer {
				return list
			}
			s.fault(s.line, "this "+string(c)+" closes nothing")
		default:
			afterValue := len(list) > 0 && list[len(list)-1].kind != operatorToken && list[len(list)-1].kind != breakToken
			t := s.token(afterValue)
			t.spaced, spaced = spaced, false
			list = append(list, t)
		}
	}
	if closer != 0 {
		s.fault(opened, "a bracket is never closed")
	}
	return list
}

var longOperators = []string{"==~", "==", "!=", "+=", "-=", "<<", "->", "?.", "*.", "?:", "&&", "||", "::", "!!", "=~", "<=", ">="}

func (s *scanner) token(afterValue bool) token {
	rest := s.text[s.at:]
	t := token{line: s.line, kind: operatorToken, text: rest[:1]}
	switch c := rest[0]; {
	case c == '\n' || c == ';':
		t.kind = breakToken
	case c == '(' || c == '[' || c == '{':
		s.skip(1)
		t.kind, t.inner = groupToken, s.tokens(")]}"[strings.IndexByte("([{", c)])
		t.weighty = slices.ContainsFunc(t.inner, token.isWeighty)
		return t
	case strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''"):
		return s.quoted(rest[:3])
	case c == '"' || c == '\'' || c == '/' && !s.kotlin && !afterValue:
		return s.quoted(rest[:1])
	case c == '`':
		name, _, _ := strings.Cut(rest[1:], "`")
		s.skip(len(name) + 2)
		t.kind, t.text = wordToken, name
		return t
	case '0' <= c && c <= '9':
		t.kind, t.text = numberToken, strings.TrimRight(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789."))], ".")
	case wordLength(rest) > 0:
		t.kind, t.text = wordToken, rest[:wordLength(rest)]
	default:
		for _, operator := range longOperators {
			if strings.HasPrefix(rest, operator) {
				t.text = operator
				break
			}
		}
	}
	s.skip(len(t.text))
	return t
}

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && c < utf8.RuneSelf && (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(text)
}

func (s *scanner) quoted(quote string) token {
	t := token{kind: stringToken, line: s.line}
	var plain strings.Builder
	flush := func() {
		t.inner = append(t.inner, token{kind: stringToken, text: plain.String()})
		plain.Reset()
	}
	for s.skip(len(quote)); !strings.HasPrefix(s.text[s.at:], quote); {
		rest := s.text[s.at:]
		switch {
		case rest == "" || rest[0] == '\n' && len(quote) == 1:
			s.fault(t.line, "a string is never closed")
			return t
		case rest[0] == '\\' && len(rest) > 1 && (!s.kotlin || len(quote) == 1):
			plain.WriteByte(rest[1])
			s.skip(2)
		case quote[0] == '"' && strings.HasPrefix(rest, "${"):
			flush()
			s.skip(2)
			t.inner = append(t.inner, token{kind: groupToken, inner: s.tokens('}')})
		case quote[0] == '"' && rest[0] == '$' && wordLength(rest[1:]) > 0:
			flush()
			t.inner = append(t.inner, s.placeholder())
		default:
			plain.WriteByte(rest[0])
			s.skip(1)
		}
	}
	for len(quote) == 3 && strings.HasPrefix(s.text[s.at+1:], quote) {
		s.skip(1) // the string itself ends with a quote
	}
	s.skip(len(quote))
	flush()
	return t
}

// placeholder scans $name, which in Groovy may go on as $name.member.
func (s *scanner) placeholder() token {
	group := token{kind: groupToken}
	for {
		s.skip(1)
		name := s.text[s.at:][:wordLength(s.text[s.at:])]
		s.skip(len(name))
		group.inner = append(group.inner, token{kind: wordToken, text: name, line: s.line})
		if rest, dotted := strings.CutPrefix(s.text[s.at:], "."); s.kotlin || !dotted || wordLength(rest) == 0 || rest[0] <= '9' {
			return group
		}
		group.inner = append(group.inner, token{kind: operatorToken, text: "."})
	}
}
