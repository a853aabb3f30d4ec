package view

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ambit/ambit"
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
		out = appendJSON(out, p.occurrenceOf(file, o))
	}
	return out
}

func (p Printer) occurrenceOf(file *source.File, o sema.Occurrence) jsonOccurrence {
	at := p.locationOf(source.Location{File: file, Span: o.Span})
	return jsonOccurrence{at, o.Role.String(), o.Symbol.Kind().Group(), o.Symbol.ID(), o.Symbol.Name(), rowType(o), o.Usage&sema.Assumed != 0}
}

// ReferenceJSON appends a row that also names the declaration which holds it.
func (p Printer) ReferenceJSON(out []byte, r ambit.Reference) []byte {
	return appendJSON(out, struct {
		jsonOccurrence
		Enclosing string `json:"enclosing,omitzero"`
		Implied   bool   `json:"implied,omitzero"`
	}{p.occurrenceOf(r.File, r.Occurrence), idOf(r.Enclosing), r.Usage&sema.Implied != 0})
}

// Use returns a reference's place and source line, and the declaration that holds it. An indirect one is a call of
// an overridden method.
func (p Printer) Use(r ambit.Reference, indirect bool) string {
	text := strings.TrimSuffix(string(p.Lines(nil, r.File, []sema.Occurrence{r.Occurrence})), "\n")
	if r.Enclosing != nil {
		text += "  [in " + shortName(r.Enclosing) + "]"
	}
	if indirect {
		text += "  [through " + shortName(r.Symbol) + "]"
	} else if r.Usage&sema.Implied != 0 {
		text += "  [implicit call]"
	}
	return text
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
