package syntax

import (
	"strings"
	"sync"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/textscan"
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
	input := translations.Get().(*translation)
	defer translations.Put(input)
	input.of(withoutShebang(src))
	if f := parseConflicted(src, level, input); f != nil {
		return finish(f, input)
	}
	f, sound := parseFile(src, level, input, outline, nil)
	if !sound {
		f = parseDamaged(src, level, input)
	}
	return finish(f, input)
}

var translations = sync.Pool{New: func() any { return new(translation) }}

// parseFile reports whether the file fits the grammar. If there are repairs, they are applied to its tokens.
func parseFile(src *source.File, level Level, input *translation, outline bool, repairs []repair) (f *File, sound bool) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	return p.file(src, level, &arena{chunkLimit: outlineChunk}, input, outline, repairs)
}

func (p *parser) file(src *source.File, level Level, a *arena, input *translation, outline bool, repairs []repair) (f *File, sound bool) {
	a.nextID = 1
	r := &reporter{src: src, Level: level}
	whole := source.Span{End: source.Pos(len(src.Text))}
	p.begin(r, a, input, whole, outline)
	defer p.end()
	if repairs != nil {
		p.applyRepairs(repairs)
	}
	f = p.compilationUnit()
	f.Base = p.baseAt(whole.Start, whole.End)
	f.Source, f.Level, f.NodeCount, f.Errors = src, level, int(p.nextID), r.errors
	return f, p.damage == 0
}

// finish adds the errors that concern the text as a whole.
func finish(f *File, input *translation) *File {
	r := reporter{src: f.Source, errors: f.Errors}
	for _, escape := range input.malformed {
		r.report(escape, "illegal.unicode.esc", `\u must be followed by four hexadecimal digits, even in a comment`)
	}
	if f.Source.HadBOM {
		r.errors = append(r.errors, diag.Diagnostic{
			Location: source.Location{File: f.Source}, Severity: diag.Warning, Code: "byte.order.mark",
			Message: "the file starts with a byte order mark, which javac rejects",
		})
	}
	diag.Sort(r.errors)
	f.Errors, f.MentionsLombok, f.hasEscapes = r.errors, textscan.Contains(f.Source.Text, "lombok"), len(input.marks) > 0
	return f
}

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
