package syntax

import (
	"strconv"
	"strings"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

var vocabulary = langkit.NewVocabulary(spellings[:], KwArray)

// Lexer hands out tokens on demand. It reports each lexical error and carries on.
type Lexer struct {
	langkit.Cursor
	log *langkit.Log

	// The value of the last literal.
	number int32
	bytes  []byte
}

// NewLexer returns a lexer at the start of the log's file.
func NewLexer(log *langkit.Log) *Lexer {
	return &Lexer{Cursor: langkit.Cursor{Text: log.File.Text}, log: log}
}

// Next returns the next token. An Illegal one has been reported.
func (l *Lexer) Next() Token {
	for {
		l.Skip(isSpace)
		start := l.Pos
		if !l.Accept("/*") {
			kind := l.scan()
			return Token{l.Since(start), kind}
		}
		if !l.skipComment() {
			l.log.Errorf(source.Span{Start: start, End: start + 2}, "unclosed.comment", "this comment is never closed")
			return Token{l.Since(start), Illegal}
		}
	}
}

func (l *Lexer) scan() Kind {
	start := l.Pos
	switch c := l.Peek(); {
	case l.AtEnd():
		return EOF
	case langkit.IsLetter(c):
		return vocabulary.Keyword(l.Skip(langkit.IsWordPart), Ident)
	case langkit.IsDigit(c):
		n, err := strconv.ParseInt(l.Skip(langkit.IsDigit), 10, 32)
		if err != nil {
			l.log.Errorf(l.Since(start), "integer.too.large", "this integer is larger than 2147483647")
		}
		l.number = int32(n)
		return IntLit
	case c == '"':
		return l.scanString()
	}
	if kind, length := vocabulary.Longest(l.Text[start:]); length > 0 {
		l.Pos += length
		return kind
	}
	l.Pos = l.log.Stray(start)
	return Illegal
}

// skipComment reads the rest of a comment, and reports whether it found the end. Comments nest.
func (l *Lexer) skipComment() bool {
	for depth := 1; depth > 0; {
		switch {
		case l.AtEnd():
			return false
		case l.Accept("/*"):
			depth++
		case l.Accept("*/"):
			depth--
		default:
			l.Pos++
		}
	}
	return true
}

func (l *Lexer) scanString() Kind {
	start := l.Pos
	l.Pos++
	l.bytes = l.bytes[:0]
	for !l.Accept(`"`) {
		switch {
		case l.AtEnd():
			l.log.Errorf(source.Span{Start: start, End: start + 1}, "unclosed.string", "this string is never closed")
			return Illegal
		case l.Peek() == '\\':
			l.scanEscape()
		case l.Accept("\r\n"), l.Accept("\r"): // a line break is LF, however the file was saved
			l.bytes = append(l.bytes, '\n')
		default:
			l.bytes = append(l.bytes, l.Peek())
			l.Pos++
		}
	}
	l.log.Undecodable(l.Since(start))
	return StringLit
}

func (l *Lexer) scanEscape() {
	start := l.Pos
	l.Pos++
	problem := `unknown escape; Tiger has \n, \t, \", \\, \ddd and \^c`
	switch c := l.Peek(); {
	case l.AtEnd():
		return // the string's own error says enough
	case strings.IndexByte(`nt"\`, c) >= 0:
		l.bytes = append(l.bytes, "\n\t\"\\"[strings.IndexByte(`nt"\`, c)])
		l.Pos++
		return
	case langkit.IsDigit(c):
		digits := l.Text[l.Pos:min(int(l.Pos)+3, len(l.Text))]
		if code, err := strconv.ParseUint(digits, 10, 8); err == nil && len(digits) == 3 {
			l.bytes = append(l.bytes, byte(code))
			l.Pos += 3
			return
		}
		l.Skip(langkit.IsDigit)
		problem = "a numeric escape has three decimal digits, and is 255 at most"
	case l.Accept("^"):
		if c := l.Peek(); '?' <= c && c <= '_' {
			l.bytes = append(l.bytes, c^64)
			l.Pos++
			return
		}
		problem = `\^ must be followed by ? or by a character from @ to _`
	case isSpace(c):
		if l.Skip(isSpace); l.Accept(`\`) {
			return
		}
		problem = `white space after \ must be followed by another \`
	case langkit.IsLetter(c):
		l.Pos++
	}
	l.log.Errorf(l.Since(start), "illegal.escape", "%s", problem)
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }
