package view

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Rows appends a line for each occurrence: PATH, LINE, COLUMN, ROLE, KIND, SYMBOL and TYPE, with tabs between.
// For a symbol without source, file is nil and the first three fields are empty.
func (p Printer) Rows(out []byte, file *source.File, occurrences []sema.Occurrence) []byte {
	path := ""
	if file != nil {
		path = Safe(p.Path(file.Path))
	}
	// A file mentions few symbols many times, and a symbol may have to work its ID out.
	ids := map[sema.Symbol]string{}
	for _, o := range occurrences {
		if file == nil {
			out = append(out, "\t\t"...)
		} else {
			at := file.Position(o.Start)
			out = strconv.AppendInt(append(append(out, path...), '\t'), int64(at.Line), 10)
			out = strconv.AppendInt(append(out, '\t'), int64(at.Column), 10)
		}
		id, ok := ids[o.Symbol]
		if !ok {
			id = Safe(o.Symbol.ID())
			ids[o.Symbol] = id
		}
		for _, field := range [...]string{o.Role.String(), o.Symbol.Kind().Group(), id, Safe(rowType(o))} {
			out = append(append(out, '\t'), field...)
		}
		out = append(out, '\n')
	}
	return out
}

func rowType(o sema.Occurrence) string {
	if o.Role != sema.Def {
		return ""
	}
	return o.Symbol.ErasedType()
}

type jsonOccurrence struct {
	jsonLocation
	Role    string `json:"role"`
	Kind    string `json:"kind"`
	Symbol  string `json:"symbol"`
	Name    string `json:"name"`
	Type    string `json:"type,omitzero"`
	Assumed bool   `json:"assumed,omitzero"`
}

// RowsJSON appends the same rows as Rows, as one object per line.
func (p Printer) RowsJSON(out []byte, file *source.File, occurrences []sema.Occurrence) []byte {
	for _, o := range occurrences {
		at := p.locationOf(source.Location{File: file, Span: o.Span})
		out = appendJSON(out, jsonOccurrence{at, o.Role.String(), o.Symbol.Kind().Group(), o.Symbol.ID(), o.Symbol.Name(), rowType(o), o.Usage&sema.Assumed != 0})
	}
	return out
}

// Lines appends each occurrence's place and source line, as grep would.
func (p Printer) Lines(out []byte, file *source.File, occurrences []sema.Occurrence) []byte {
	flatten := func(text string) string { return Safe(strings.ReplaceAll(text, "\t", " ")) }
	for _, o := range occurrences {
		at := source.Location{File: file, Span: o.Span}
		before, name, after := clip(at)
		out = fmt.Appendf(out, "%s: %s%s%s\n", p.paint(placeStyle, p.Place(at)),
			flatten(strings.TrimLeft(before, " \t")), p.paint(strong, flatten(name)), flatten(strings.TrimRight(after, " \t")))
	}
	return out
}
