package langkit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// MaxErrors is how many errors are reported for one file.
const MaxErrors = 10_000

// Log collects the diagnostics of one file.
type Log struct {
	// File is the text that is being read.
	File *source.File

	diagnostics []diag.Diagnostic
	muted       bool
	depth
}

// NewLog returns an empty log for a file.
func NewLog(file *source.File) *Log { return &Log{File: file} }

// Errorf reports an error. The result is for adding notes, and is valid until the next report.
func (l *Log) Errorf(at source.Span, code, format string, args ...any) *diag.Diagnostic {
	if len(l.diagnostics) == MaxErrors && !l.muted {
		l.add(at, "too.many.errors", fmt.Sprintf("more than %d errors; the rest are not shown", MaxErrors))
		l.Mute()
	}
	if l.muted {
		return new(diag.Diagnostic)
	}
	return l.add(at, code, fmt.Sprintf(format, args...))
}

func (l *Log) add(at source.Span, code, message string) *diag.Diagnostic {
	l.diagnostics = append(l.diagnostics, diag.Diagnostic{Location: l.At(at), Code: code, Message: message})
	return &l.diagnostics[len(l.diagnostics)-1]
}

// At places a span in the log's file.
func (l *Log) At(span source.Span) source.Location { return source.Location{File: l.File, Span: span} }

// Failed reports whether there has been an error.
func (l *Log) Failed() bool { return len(l.diagnostics) > 0 }

// Mute drops all further errors. After a syntax error the later passes still bind names, for an editor's sake,
// but what they would report is not to be trusted.
func (l *Log) Mute() { l.muted = true }

// Muted reports whether errors are being dropped.
func (l *Log) Muted() bool { return l.muted }

// Diagnostics returns the errors, sorted by position.
func (l *Log) Diagnostics() []diag.Diagnostic {
	diag.Sort(l.diagnostics)
	return l.diagnostics
}

// Undecodable reports the first place in a token where the saved bytes were invalid, and whether there is one.
// A lexer asks this of stray characters and literals, but not of comments.
func (l *Log) Undecodable(token source.Span) bool {
	if !l.File.Lossy {
		return false
	}
	i := strings.Index(l.File.Slice(token), string(utf8.RuneError))
	if i < 0 {
		return false
	}
	start := token.Start + source.Pos(i)
	l.Errorf(source.Span{Start: start, End: start + source.Pos(utf8.RuneLen(utf8.RuneError))}, "encoding",
		"these bytes are not valid in the file's encoding; name the right one with --encoding")
	return true
}

// Stray reports the character at start as one that begins no token, and returns the position after it.
// A run of characters outside ASCII, such as a word in another script, is one mistake.
func (l *Log) Stray(start source.Pos) source.Pos {
	text := l.File.Text
	first, size := utf8.DecodeRuneInString(text[start:])
	span := source.Span{Start: start, End: start + source.Pos(size)}
	for first >= utf8.RuneSelf && int(span.End) < len(text) && text[span.End] >= utf8.RuneSelf {
		span.End++
	}
	if !l.muted && !l.Undecodable(span) {
		l.Errorf(span, "illegal.character", "unexpected character %q", first)
	}
	return span.End
}

// Count writes a number with its noun, for a message: "1 argument", "2 arguments".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
