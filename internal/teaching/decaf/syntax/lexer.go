package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
)

// The codes of the diagnostics that the course words in its own way.
const (
	CodeSyntax             = "syntax"
	CodeNewlineInString    = "newline.in.string"
	CodeUnterminatedString = "unterminated.string"
)

// lexer hands out one token each time it is asked, so it never reports an error in text that the parser did not
// reach. It has two modes: the ordinary one in scan, and the string mode in scanString. It carries on after an
// error, until a limit mutes the log.
type lexer struct {
	langkit.Cursor
	log *langkit.Log
}

func newLexer(log *langkit.Log) lexer {
	return lexer{Cursor: langkit.Cursor{Text: log.File.Text}, log: log}
}

// next returns the next token. At the end of the file it returns EOF, as often as it is asked.
func (l *lexer) next() Token {
	for l.skipBlanks(); !l.AtEnd() && !l.log.Muted(); l.skipBlanks() {
		start := l.Pos
		if kind, ok := l.scan(); ok {
			return Token{Span: l.Since(start), Kind: kind}
		}
	}
	return Token{Span: l.Since(l.Pos), Kind: EOF}
}

func (l *lexer) skipBlanks() {
	for l.Skip(isBlank); l.Accept("//"); l.Skip(isBlank) {
		l.Skip(func(c byte) bool { return c != '\n' && c != '\r' })
	}
}

// scan reads at least one character. It reports false if what it read makes no token.
func (l *lexer) scan() (Kind, bool) {
	switch c := l.Peek(); {
	case langkit.IsLetter(c):
		return vocabulary.Keyword(l.Skip(langkit.IsWordPart), Identifier), true
	case langkit.IsDigit(c):
		l.scanInteger()
		return Integer, true
	case c == '"':
		return StringLiteral, l.scanString()
	}
	if kind, length := vocabulary.Longest(l.Text[l.Pos:]); length > 0 {
		l.Pos += length
		return kind, true
	}
	start := l.Pos
	if c := l.readCharacter(); !l.log.Undecodable(l.Since(start)) {
		l.log.Errorf(l.Since(start), "unrecognized.character", "unrecognized character '%c'", c)
	}
	return EOF, false
}

func (l *lexer) scanInteger() {
	start := l.Pos
	if prefixed := l.Accept("0x") || l.Accept("0X"); !prefixed || l.Skip(isHexDigit) == "" {
		l.Pos = start
		l.Skip(langkit.IsDigit)
	}
	text := l.Text[start:l.Pos]
	if _, ok := integerValue(text); !ok {
		d := l.log.Errorf(l.Since(start), "integer.too.large", "integer literal %s is too large", text)
		if text[0] == '0' && langkit.IsDigit(text[1]) {
			d.Note(source.Location{}, "a literal that starts with 0 is octal")
		}
	}
}

// integerValue reads decimal, octal and hexadecimal, whose prefixes are the same as Go's.
func integerValue(text string) (int32, bool) {
	n, err := strconv.ParseInt(text, 0, 32)
	return int32(n), err == nil
}

// scanString is the string mode, which lasts to the closing quote. It reports false if there is none.
func (l *lexer) scanString() bool {
	open := l.Pos
	for l.Pos++; !l.AtEnd(); {
		start := l.Pos
		switch c := l.readCharacter(); {
		case c == '"':
			l.log.Undecodable(l.Since(open))
			return true
		case c == '\\' && !l.AtEnd():
			if !strings.ContainsRune(`ntr"\`, l.readCharacter()) {
				l.log.Errorf(l.Since(start), "illegal.escape", "illegal escape character").
					Note(source.Location{}, `the escapes are \n \t \r \" and \\`)
			}
		case c == '\n' || c == '\r':
			l.log.Errorf(l.Since(start), CodeNewlineInString, "illegal newline in string constant").
				Note(l.log.At(l.Since(open)), "the string starts here")
		}
	}
	l.log.Undecodable(l.Since(open))
	l.log.Errorf(l.Since(open), CodeUnterminatedString, "unterminated string constant")
	return false
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\"`, `"`, `\\`, `\`)

// stringValue removes a literal's quotes and decodes its escapes.
func stringValue(spelling string) string { return escapes.Replace(spelling[1 : len(spelling)-1]) }

// readCharacter reads one character. CR LF counts as one.
func (l *lexer) readCharacter() rune {
	if l.Accept("\r\n") {
		return '\n'
	}
	c, size := utf8.DecodeRuneInString(l.Text[l.Pos:])
	l.Pos += source.Pos(size)
	return c
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }
func isHexDigit(c byte) bool {
	return langkit.IsDigit(c) || 'a' <= c && c <= 'f' || 'A' <= c && c <= 'F'
}
