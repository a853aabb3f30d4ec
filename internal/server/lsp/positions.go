package lsp

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/ambit/ambit/source"
)

// chooseEncoding takes the client's favourite among those that the protocol defines.
func chooseEncoding(offered []protocol.PositionEncodingKind) protocol.PositionEncodingKind {
	known := []protocol.PositionEncodingKind{protocol.PositionEncodingKindUTF8, protocol.PositionEncodingKindUTF16, protocol.PositionEncodingKindUTF32}
	for _, encoding := range offered {
		if slices.Contains(known, encoding) {
			return encoding
		}
	}
	return protocol.PositionEncodingKindUTF16
}

// A mapper converts the positions of one text. It belongs to one goroutine.
type mapper struct {
	file     *source.File
	encoding protocol.PositionEncodingKind
	// marked tells that the client's text starts with a byte order mark, which the file lacks.
	marked bool

	// The last answer is kept, so that the names on a very long line do not cost its square.
	last     source.Pos
	lastSeen protocol.Position
}

const byteOrderMark = '\uFEFF'

func (m *mapper) units(r rune) uint32 {
	switch m.encoding {
	case protocol.PositionEncodingKindUTF8:
		return uint32(utf8.RuneLen(r))
	case protocol.PositionEncodingKindUTF32:
		return 1
	}
	return uint32(utf16.RuneLen(r))
}

func (m *mapper) firstColumn(line uint32) uint32 {
	if line == 0 && m.marked {
		return m.units(byteOrderMark)
	}
	return 0
}

// offset takes a place beyond the end of a line, or of the text, for that end.
func (m *mapper) offset(at protocol.Position) source.Pos {
	if uint64(at.Line) >= uint64(m.file.LineCount()) {
		return source.Pos(len(m.file.Text))
	}
	line, column := m.file.LineSpan(int(at.Line)+1), m.firstColumn(at.Line)
	for i, r := range m.file.Slice(line) {
		if column += m.units(r); column > at.Character {
			return line.Start + source.Pos(i)
		}
	}
	return line.End
}

func (m *mapper) span(r protocol.Range) source.Span {
	start := m.offset(r.Start)
	return source.Span{Start: start, End: max(start, m.offset(r.End))}
}

func (m *mapper) position(p source.Pos) protocol.Position {
	number := m.file.Line(p)
	line := m.file.LineSpan(number)
	p = min(max(p, line.Start), line.End)
	from, at := line.Start, protocol.Position{Line: uint32(number - 1), Character: m.firstColumn(uint32(number - 1))}
	if line.Start < m.last && m.last <= p {
		from, at = m.last, m.lastSeen
	}
	for _, r := range m.file.Text[from:p] {
		at.Character += m.units(r)
	}
	m.last, m.lastSeen = p, at
	return at
}

func (m *mapper) rangeOf(s source.Span) protocol.Range {
	return protocol.Range{Start: m.position(s.Start), End: m.position(s.End)}
}
