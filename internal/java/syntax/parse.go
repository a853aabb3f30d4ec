package syntax

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Parse returns the outline of a file: the bodies of methods, constructors and initializers are Deferred, except
// inside an expression. A file whose outline has a syntax error is parsed in full, since its braces cannot be trusted.
func Parse(src *source.File, release int) *File { return Level{Release: release}.Parse(src) }

// Parse is the function Parse, for a level that may have previews.
func (l Level) Parse(src *source.File) *File { return parse(src, l, true) }

// ParseFull is Parse with no body deferred.
func ParseFull(src *source.File, release int) *File {
	return parse(src, Level{Release: release}, false)
}

func parse(src *source.File, level Level, outline bool) *File {
	input := translate(withoutShebang(src))
	if f := parseConflicted(src, level, &input); f != nil {
		return finish(f)
	}
	f, sound := parseFile(src, level, &input, outline, nil)
	if !sound {
		f = parseDamaged(src, level, &input)
	}
	return finish(f)
}

// parseFile reports whether the file fits the grammar. If there are repairs, they are applied to its tokens.
func parseFile(src *source.File, level Level, input *translation, outline bool, repairs []repair) (f *File, sound bool) {
	r := &reporter{src: src, Level: level}
	whole := source.Span{End: source.Pos(len(src.Text))}
	p := newParser(r, &arena{chunkLimit: outlineChunk, nextID: 1}, input, whole)
	defer p.free()
	p.outline = outline
	if repairs != nil {
		p.applyRepairs(repairs)
	}
	f = p.compilationUnit()
	f.Base = p.baseAt(whole.Start, whole.End)
	f.Source, f.Level, f.input, f.NodeCount, f.Errors = src, level, *input, int(p.nextID), r.errors
	return f, p.damage == 0
}

// finish adds the errors that concern the text as a whole.
func finish(f *File) *File {
	r := reporter{src: f.Source, errors: f.Errors}
	for _, escape := range f.input.malformed {
		r.report(escape, "illegal.unicode.esc", `\u must be followed by four hexadecimal digits, even in a comment`)
	}
	if f.Source.HadBOM {
		r.errors = append(r.errors, diag.Diagnostic{
			Location: source.Location{File: f.Source}, Severity: diag.Warning, Code: "byte.order.mark",
			Message: "the file starts with a byte order mark, which javac rejects",
		})
	}
	diag.Sort(r.errors)
	f.Errors, f.MentionsLombok = r.errors, strings.Contains(f.Source.Text, "lombok")
	return f
}

// A BodyParser parses the deferred bodies of a file. It belongs to one goroutine.
type BodyParser struct {
	file     *File
	arena    arena
	reporter reporter
}

// NewBodyParser returns a parser for the bodies of f.
func NewBodyParser(f *File) *BodyParser {
	bp := &BodyParser{arena: arena{chunkLimit: bodyChunk}}
	bp.Reset(f)
	return bp
}

// Reset turns to another file. It reuses the memory of the nodes made so far, so none may still be in use.
func (bp *BodyParser) Reset(f *File) {
	bp.arena.reset()
	bp.file, bp.arena.nextID = f, NodeID(f.NodeCount)
	bp.reporter = reporter{src: f.Source, Level: f.Level}
}

// Parse returns the block that b stands for, or b itself if it is not Deferred. Each call makes new nodes.
func (bp *BodyParser) Parse(b *Block) *Block {
	if b == nil || !b.Deferred {
		return b
	}
	p := newParser(&bp.reporter, &bp.arena, &bp.file.input, b.Span())
	defer p.free()
	return p.wholeBlock(b.Span())
}

// NodeCount is one more than the highest NodeID so far, in the outline or a body.
func (bp *BodyParser) NodeCount() int { return int(bp.arena.nextID) }

// Errors returns the errors in the bodies parsed so far.
func (bp *BodyParser) Errors() []diag.Diagnostic { return slices.Clip(bp.reporter.errors) }

// IsScript reports whether a file is one that only "java --source" reads, since its name does not end in ".java".
func IsScript(src *source.File) bool { return !strings.HasSuffix(src.Path, ".java") }

// withoutShebang blanks the first line of a script if that starts with "#!", as the java launcher does (JEP 330).
func withoutShebang(src *source.File) string {
	if !strings.HasPrefix(src.Text, "#!") || !IsScript(src) {
		return src.Text
	}
	end := lineEnd(src.Text, 0)
	return strings.Repeat(" ", end) + src.Text[end:]
}
