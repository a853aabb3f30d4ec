package syntax

import (
	"strings"
	"unicode/utf8"
)

// SkimDeclared is like Skim, but visits the name of every class, field and method outside bodies, with the qualified
// name of its owner. It also visits some names that declare nothing. If it reports false, it may have missed some.
func SkimDeclared(raw string, visit func(owner, name string, isClass bool)) (ok bool) {
	s := declarationSkimmer{text: skimmable(raw), visit: visit, owners: []string{""}}
	for i := 0; i < len(s.text); {
		c, start, closed := s.text[i], i, true
		switch i++; {
		case c <= ' ':
		case c == '\\':
			return false
		case c == '/' && byteAt(s.text, i) == '/':
			i = lineEnd(s.text, i)
		case c == '/' && byteAt(s.text, i) == '*':
			i, closed = blockCommentEnd(s.text, start)
		case c == '"' || c == '\'':
			i, closed = quotedEnd(s.text, start)
		case isASCIINamePart(c) || c >= utf8.RuneSelf:
			for isASCIINamePart(byteAt(s.text, i)) || byteAt(s.text, i) >= utf8.RuneSelf {
				i++
			}
			s.word(s.text[start:i])
		case !s.punctuation(c):
			i, closed = blockEnd(s.text, start)
		}
		if !closed || len(s.owners) == 0 || len(s.owners) > maxSkimmedNesting {
			return false
		}
	}
	return len(s.owners) == 1 && s.parentheses == 0
}

const maxSkimmedNesting = 100

type declarationSkimmer struct {
	text  string
	visit func(owner, name string, isClass bool)
	// owners are the package and the classes that are open.
	owners []string
	// last is the word just before, unless it followed a dot. class is the one whose header is being read.
	last, class         string
	afterDot, inPackage bool
	parentheses         int
}

func (s *declarationSkimmer) word(word string) {
	switch {
	case s.inPackage:
		s.owners[0] = qualify(s.owners[0], word)
	case word == "package":
		s.inPackage = true
	case s.parentheses == 0 && s.class == "" && (s.last == "class" || s.last == "interface" || s.last == "enum" || s.last == "record"):
		s.visit(s.owners[len(s.owners)-1], word, true)
		s.class, word = qualify(s.owners[len(s.owners)-1], word), ""
	}
	if s.last = word; s.afterDot {
		s.last, s.afterDot = "", false
	}
}

// punctuation reports false for a brace whose contents declare nothing of interest.
func (s *declarationSkimmer) punctuation(c byte) bool {
	if s.last != "" && strings.IndexByte("(=;,[{})", c) >= 0 {
		if s.class != "" { // a record's component
			s.visit(s.class, s.last, false)
		} else if s.parentheses == 0 {
			s.visit(s.owners[len(s.owners)-1], s.last, false)
		}
	}
	// The name after "..." is declared.
	s.last, s.afterDot = "", c == '.' && s.parentheses == 0
	switch {
	case c == '(':
		s.parentheses++
	case c == ')':
		s.parentheses--
	case c == ';':
		s.class, s.inPackage = "", false
	case c == '}':
		s.owners = s.owners[:len(s.owners)-1]
	case c == '{' && (s.class == "" || s.parentheses > 0):
		return false
	case c == '{':
		s.owners, s.class = append(s.owners, s.class), ""
	}
	return true
}

func qualify(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}
