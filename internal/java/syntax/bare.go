package syntax

import (
	"sync"
	"weak"

	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/internal/textscan"
	"github.com/ambit/ambit/source"
)

// A bare outline keeps no text. A run that only checks needs that of a valid file just twice, for the outline and for
// the bodies, and reading it again costs less than the memory to keep it in.

type bareText struct {
	reread func(buffer *[]byte) string
	size   int

	mu     sync.Mutex
	loaded weak.Pointer[source.File]
}

// inUse returns the text if it has been read again and is not yet collected, or else nil.
func (b *bareText) inUse() *source.File {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.loaded.Value()
}

// A BareParser makes outlines that all live until the run ends, so each goes on in the memory of the one before. It
// belongs to one goroutine. The zero BareParser is ready for use.
type BareParser struct {
	nodes arena
}

// Parse is like Level.Parse, but keeps no reference to src or its text. Reread must give that text again, or another
// that is no shorter, and may put it in the buffer. The result is nil if the outline has an error or a warning.
func (bp *BareParser) Parse(src *source.File, level Level, reread func(buffer *[]byte) string) *File {
	if src.Lossy || textscan.Contains(src.Text, conflictStart) {
		return nil
	}
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	input := &p.escaped
	input.of(withoutShebang(src))
	input.fleeting, bp.nodes.chunkLimit, bp.nodes.joinsStrings = true, bareChunk, true
	f, sound := p.file(src, level, &bp.nodes, input, true, nil)
	if !sound || len(finish(f, input).Errors) > 0 {
		return nil
	}
	f.Source, f.bare = source.New(src.Path, ""), &bareText{reread: reread, size: len(src.Text)}
	return f
}

// joinStrings adds to a string literal those that follow it with "+". Generated code has tables of thousands of these,
// and no command that makes bare outlines looks at them singly. The last stays apart, so that the expression is still a
// Binary with the same operator, which is where errors about it go.
func (p *parser) joinStrings(first *Literal) {
	goesOn := func() bool {
		return p.kind == tAdd && p.peek(1) == tStringLit && p.peek(2) == tAdd && p.peek(3) == tStringLit
	}
	if !goesOn() {
		return
	}
	joined := append(p.joined[:0], first.StringValue()...)
	for goesOn() {
		p.next()
		piece := Literal{quoted: p.input.slice(p.tok().span())}
		joined = append(reuse.Grow(joined, len(piece.quoted)), piece.StringValue()...)
		p.next()
		p.deepen(1)
	}
	first.quoted, first.joined, first.End, p.joined = string(joined), true, p.prevEnd, joined
}

// Text returns the file with its text. A bare outline reads that again, unless the last result is still in use.
func (f *File) Text() *source.File {
	if f.bare == nil {
		return f.Source
	}
	f.bare.mu.Lock()
	defer f.bare.mu.Unlock()
	text := f.bare.loaded.Value()
	if text == nil {
		buffer := make([]byte, 0, f.bare.size+1) // the room to spare shows where the file ends
		text = source.New(f.Source.Path, f.bare.reread(&buffer))
		f.bare.loaded = weak.Make(text)
	}
	return text
}
