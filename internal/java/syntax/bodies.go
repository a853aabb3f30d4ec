package syntax

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/quickread"
	"github.com/ambit/ambit/source"
)

// A BodyParser parses the deferred bodies of a file. It belongs to one goroutine.
type BodyParser struct {
	file     *File
	arena    arena
	reporter reporter
	// plain serves the bodies that have no Unicode escapes.
	plain translation
	// parser is set once this has been reused, and is worth its own.
	parser *parser
	// buffer holds the text of a bare outline.
	buffer *[]byte
}

// NewBodyParser returns a parser for the bodies of f.
func NewBodyParser(f *File) *BodyParser {
	bp := &BodyParser{arena: arena{chunkLimit: bodyChunk}}
	bp.Reset(f)
	return bp
}

// Reset turns to another file. It reuses the memory of the nodes made so far, so none may still be in use. Nor may
// the value of a string literal among them, or the result of Text.
func (bp *BodyParser) Reset(f *File) {
	if bp.arena.reset(); bp.file != nil && bp.parser == nil {
		bp.parser = parsers.Get().(*parser)
	}
	bp.file, bp.arena.nextID, bp.arena.joinsStrings = f, NodeID(f.NodeCount), f.bare != nil
	bp.reporter = reporter{Level: f.Level}
}

// Text returns the file's text. Unlike File.Text, it reads that of a bare outline into a buffer that is reused.
func (bp *BodyParser) Text() string {
	if r := &bp.reporter; r.src == nil {
		if bare := bp.file.bare; bare == nil {
			r.src = bp.file.Source
		} else if r.src = bare.inUse(); r.src == nil {
			if bp.buffer == nil {
				bp.buffer = quickread.TakeBuffer()
			}
			r.src = source.New(bp.file.Source.Path, bare.reread(bp.buffer))
		}
	}
	return bp.reporter.src.Text
}

// Parse returns the block that b stands for, or b itself if it is not Deferred. Each call makes new nodes.
func (bp *BodyParser) Parse(b *Block) *Block {
	if b == nil || !b.Deferred {
		return b
	}
	p := bp.parser
	if p == nil {
		p = parsers.Get().(*parser)
		defer parsers.Put(p)
	}
	bp.plain.text = bp.Text()
	input := &bp.plain
	if bp.file.hasEscapes && strings.Contains(input.text[b.Start:b.End], `\u`) {
		input = &p.escaped
		input.ofPart(bp.plain.text, b.Span())
	}
	p.begin(&bp.reporter, &bp.arena, input, b.Span(), false)
	defer p.end()
	return p.wholeBlock(b.Span())
}

// NodeCount is one more than the highest NodeID so far, in the outline or a body.
func (bp *BodyParser) NodeCount() int { return int(bp.arena.nextID) }

// Errors returns the errors in the bodies parsed so far.
func (bp *BodyParser) Errors() []diag.Diagnostic {
	for i := range bp.reporter.errors {
		bp.reporter.errors[i].File = bp.file.Text()
	}
	return slices.Clip(bp.reporter.errors)
}
