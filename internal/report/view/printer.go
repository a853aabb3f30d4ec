// Package view turns what the analysis found into text, tables, JSON and SARIF. It knows no language.
//
// A view appends to a byte slice and returns it, so that parallel workers can format their own files.
package view

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Printer holds what all views share. It is safe for concurrent use.
type Printer struct {
	// Dir is the folder that printed paths are relative to.
	Dir string
	// Color turns terminal colours on.
	Color bool
}

// Path returns a path as results show it: relative, with forward slashes. It is not yet made [Safe].
func (p Printer) Path(path string) string {
	if relative, err := filepath.Rel(p.Dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// nearPath is Path for what is under Dir, and leaves other paths, such as those of jars, absolute.
func (p Printer) nearPath(path string) string {
	if relative := p.Path(path); !strings.HasPrefix(relative, "../") {
		return relative
	}
	return filepath.ToSlash(path)
}

// Place returns PATH:LINE:COLUMN.
func (p Printer) Place(at source.Location) string {
	return Safe(p.Path(at.File.Path)) + ":" + lineColumn(at.File, at.Start)
}

// maxPlaces is how many files Places names.
const maxPlaces = 20

// Places returns a line for each file of some sorted places, with its first place. Each line follows a line end.
func (p Printer) Places(places []source.Location) string {
	var text strings.Builder
	files := slices.CompactFunc(slices.Clone(places), func(a, b source.Location) bool { return a.File.Path == b.File.Path })
	for _, at := range files[:min(len(files), maxPlaces)] {
		text.WriteString("\n  " + p.Place(at))
	}
	if len(files) > maxPlaces {
		text.WriteString("\n  and " + Count(len(files)-maxPlaces, "more file"))
	}
	return text.String()
}

func lineColumn(file *source.File, at source.Pos) string {
	position := file.Position(at)
	return fmt.Sprintf("%d:%d", position.Line, position.Column)
}

// style is a set of terminal attributes.
type style []color.Attribute

var (
	strong       = style{color.Bold}
	faint        = style{color.Faint}
	errorStyle   = style{color.Bold, color.FgRed}
	warningStyle = style{color.Bold, color.FgYellow}
	noteStyle    = style{color.FgCyan}
	placeStyle   = style{color.FgMagenta}
)

func (p Printer) paint(s style, text string) string {
	if !p.Color || text == "" {
		return text
	}
	brush := color.New(s...)
	brush.EnableColor()
	return brush.Sprint(text)
}

// Count returns a number with its noun, such as "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// maxIndent is the depth past which a tree is no longer indented, so that its text stays linear in its size.
const maxIndent = 64

func indent(out []byte, depth int) []byte {
	out = append(out, strings.Repeat("  ", min(depth, maxIndent))...)
	if depth > maxIndent {
		out = fmt.Appendf(out, "[%d] ", depth)
	}
	return out
}

// describe returns a symbol's kind, name and type.
func describe(s sema.Symbol) string {
	text := s.Kind().String() + " " + s.Name()
	if typ := s.Type(); typ != "" && typ != s.Name() {
		text += ": " + typ
	}
	return Safe(text)
}

// signature returns a symbol's declaration on one line.
func signature(s sema.Symbol) string {
	if text := s.Signature(); text != "" {
		return Safe(text)
	}
	return describe(s)
}
