package syntax

import (
	"strconv"
	"strings"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

var vocabulary = langkit.NewVocabulary(spellings[:], KwInt)

// Lexer hands out tokens on demand. It reports each lexical error and carries on.
type Lexer struct {
	langkit.Cursor
	log *langkit.Log
}

// NewLexer returns a lexer at the start of the log's file.
func NewLexer(log *langkit.Log) *Lexer { return &Lexer{langkit.Cursor{Text: log.File.Text}, log} }

// Next returns the next token. An Illegal one has been reported.
func (l *Lexer) Next() Token {
	for {
		l.Skip(isSpace)
		switch start := l.Pos; {
		case l.Accept("//"):
			l.Skip(inLine)
		case l.Accept("/*"):
			length := strings.Index(l.Text[l.Pos:], "*/")
			if length < 0 {
				l.log.Errorf(l.Since(start), "unclosed.comment", "this comment is never closed")
				l.Pos = source.Pos(len(l.Text))
				return Token{l.Since(start), Illegal}
			}
			l.Pos += source.Pos(length + len("*/"))
		default:
			kind := l.scan()
			return Token{l.Since(start), kind}
		}
	}
}

func (l *Lexer) scan() Kind {
	switch c := l.Peek(); {
	case l.AtEnd():
		return EOF
	case langkit.IsLetter(c) || c == '_':
		return vocabulary.Keyword(l.Skip(langkit.IsWordPart), Ident)
	case langkit.IsDigit(c) || c == '.' && int(l.Pos)+1 < len(l.Text) && langkit.IsDigit(l.Text[l.Pos+1]):
		return l.scanNumber()
	case c == '\'':
		return l.scanChar()
	}
	if kind, length := vocabulary.Longest(l.Text[l.Pos:]); length > 0 {
		l.Pos += length
		return kind
	}
	l.Pos = l.log.Stray(l.Pos)
	return Illegal
}

func (l *Lexer) scanNumber() Kind {
	start := l.Pos
	digits := l.Skip(langkit.IsDigit)
	if l.Accept(".") {
		l.Skip(langkit.IsDigit)
		return RealLit
	}
	if _, err := strconv.ParseInt(digits, 10, 32); err != nil {
		l.log.Errorf(l.Since(start), "integer.too.large", "this integer is larger than 2147483647")
	}
	return IntLit
}

func (l *Lexer) scanChar() Kind {
	start := l.Pos
	l.Pos++
	if l.Accept("\r\n'") { // one line break, saved as two bytes
		return CharLit
	}
	if rest := l.Text[l.Pos:]; len(rest) >= 2 && rest[1] == '\'' {
		l.Pos += 2
		return CharLit
	}
	l.Skip(func(c byte) bool { return c != '\'' && inLine(c) })
	l.Accept("'")
	if !l.log.Undecodable(l.Since(start)) {
		l.log.Errorf(l.Since(start), "illegal.char.literal", "a character is one byte between single quotes, with no escapes")
	}
	return Illegal
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func inLine(c byte) bool { return c != '\n' && c != '\r' }
