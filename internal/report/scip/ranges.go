package scip

import (
	"sort"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/scip-code/scip/bindings/go/scip"

	"github.com/ambit/ambit/source"
)

// A ruler measures a file in lines and UTF-16 code units, from zero. A long line costs no more than a short one.
type ruler struct {
	file *source.File
	// wide has an entry for each character outside ASCII.
	wide []wideRune
}

type wideRune struct {
	end source.Pos
	// excess is how many more bytes than code units the text has up to end.
	excess int32
}

func newRuler(file *source.File) ruler {
	r, excess := ruler{file: file}, 0
	for i, c := range file.Text {
		if c >= utf8.RuneSelf {
			excess += utf8.RuneLen(c) - utf16.RuneLen(c)
			r.wide = append(r.wide, wideRune{end: source.Pos(i + utf8.RuneLen(c)), excess: int32(excess)})
		}
	}
	return r
}

func (r ruler) unitsBefore(p source.Pos) int32 {
	if i := sort.Search(len(r.wide), func(i int) bool { return r.wide[i].end > p }); i > 0 {
		return p - r.wide[i-1].excess
	}
	return p
}

func (r ruler) position(p source.Pos) scip.Position {
	line := r.file.Line(p)
	return scip.Position{Line: int32(line - 1), Character: r.unitsBefore(p) - r.unitsBefore(r.file.LineSpan(line).Start)}
}

// A shortRange is the memory for a range within one line, as nearly all are.
type shortRange struct {
	numbers [3]int32
	message scip.SingleLineRange
	choice  scip.Occurrence_SingleLineRange
}

// setRange, like setEnclosingRange, sets both the typed range and the array that readers before SCIP 0.9 need.
func (r ruler) setRange(o *scip.Occurrence, span source.Span, short *shortRange) {
	at := scip.Range{Start: r.position(span.Start), End: r.position(span.End)}
	if !at.IsSingleLine() {
		o.TypedRange, o.Range = at.AsTypedRange(), at.SCIPRange() //nolint:staticcheck // deprecated, and still read
		return
	}
	line, start, end := at.Start.Line, at.Start.Character, at.End.Character
	short.numbers, short.message = [3]int32{line, start, end}, scip.SingleLineRange{Line: line, StartCharacter: start, EndCharacter: end}
	short.choice.SingleLineRange = &short.message
	o.TypedRange, o.Range = &short.choice, short.numbers[:] //nolint:staticcheck // as above
}

func (r ruler) setEnclosingRange(o *scip.Occurrence, span source.Span) {
	at := scip.Range{Start: r.position(span.Start), End: r.position(span.End)}
	o.TypedEnclosingRange, o.EnclosingRange = at.AsTypedEnclosingRange(), at.SCIPRange() //nolint:staticcheck // as above
}
