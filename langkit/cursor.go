package langkit

import (
	"strings"

	"github.com/ambit/ambit/source"
)

// Cursor is a lexer's place in a text.
type Cursor struct {
	Text string
	Pos  source.Pos
}

// AtEnd reports whether all the text has been read.
func (c *Cursor) AtEnd() bool { return int(c.Pos) >= len(c.Text) }

// Peek returns the next byte, or zero at the end.
func (c *Cursor) Peek() byte {
	if c.AtEnd() {
		return 0
	}
	return c.Text[c.Pos]
}

// Accept reads text if it comes next.
func (c *Cursor) Accept(text string) bool {
	found := strings.HasPrefix(c.Text[c.Pos:], text)
	if found {
		c.Pos += source.Pos(len(text))
	}
	return found
}

// Skip reads a run of bytes and returns it.
func (c *Cursor) Skip(in func(byte) bool) string {
	start := c.Pos
	for !c.AtEnd() && in(c.Text[c.Pos]) {
		c.Pos++
	}
	return c.Text[start:c.Pos]
}

// Since returns what has been read from start on.
func (c *Cursor) Since(start source.Pos) source.Span { return source.Span{Start: start, End: c.Pos} }
