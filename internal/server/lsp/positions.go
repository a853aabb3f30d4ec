package lsp

import (
	"slices"
	"sync"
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

// A mapper converts the positions of one text.
type mapper struct {
	file     *source.File
	encoding protocol.PositionEncodingKind
	// marked tells that the client's text starts with a byte order mark, which the file lacks.
	marked bool

	// pairs, if set, keeps what makes the names on a very long line cost less than its square.
	pairs *sync.Map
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

// longLine is the most bytes that are counted one by one to find a column.
const longLine = 512

func (m *mapper) position(p source.Pos) protocol.Position {
	number := m.file.Line(p)
	line := m.file.LineSpan(number)
	p = min(max(p, line.Start), line.End)
	at := protocol.Position{Line: uint32(number - 1), Character: m.firstColumn(uint32(number - 1))}
	switch {
	case m.encoding == protocol.PositionEncodingKindUTF8:
		at.Character += uint32(p - line.Start)
	case p-line.Start <= longLine || m.pairs == nil:
		for _, r := range m.file.Text[line.Start:p] {
			at.Character += m.units(r)
		}
	case m.encoding == protocol.PositionEncodingKindUTF32:
		at.Character += uint32(m.file.Position(p).Column - 1)
	default:
		pairs := m.surrogatePairs()
		first, _ := slices.BinarySearch(pairs, line.Start)
		last, _ := slices.BinarySearch(pairs, p)
		at.Character += uint32(m.file.Position(p).Column - 1 + last - first)
	}
	return at
}

// surrogatePairs lists the characters that take two units of UTF-16.
func (m *mapper) surrogatePairs() (found []source.Pos) {
	if known, ok := m.pairs.Load(m.file); ok {
		return known.([]source.Pos)
	}
	for i, r := range m.file.Text {
		if utf16.RuneLen(r) == 2 {
			found = append(found, source.Pos(i))
		}
	}
	m.pairs.Store(m.file, found)
	return found
}

func (m *mapper) rangeOf(s source.Span) protocol.Range {
	return protocol.Range{Start: m.position(s.Start), End: m.position(s.End)}
}
