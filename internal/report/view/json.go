package view

import (
	"encoding/json"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// appendJSON appends a value as one line of JSON.
func appendJSON(out []byte, value any) []byte {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // The views' own types always encode.
	}
	// JSON lets some control characters stand. Safe's escapes for them are JSON's too.
	return append(append(out, Safe(strings.TrimSuffix(text.String(), "\n"))...), '\n')
}

// jsonRange is a span. Lines and columns count from 1, and the end is just past the last character.
type jsonRange struct {
	Line      int `json:"line,omitzero"`
	Column    int `json:"column,omitzero"`
	EndLine   int `json:"endLine,omitzero"`
	EndColumn int `json:"endColumn,omitzero"`
}

func rangeOf(file *source.File, span source.Span) jsonRange {
	start, end := file.Position(span.Start), file.Position(max(span.Start, span.End))
	return jsonRange{start.Line, start.Column, end.Line, end.Column}
}

// jsonLocation has no fields for what is nowhere.
type jsonLocation struct {
	Path string `json:"path,omitzero"`
	jsonRange
}

func (p Printer) locationOf(at source.Location) jsonLocation {
	if at.File == nil {
		return jsonLocation{}
	}
	return jsonLocation{p.Path(at.File.Path), rangeOf(at.File, at.Span)}
}

// jsonSymbol is a symbol, located at its declared name.
type jsonSymbol struct {
	jsonLocation
	Symbol    string   `json:"symbol"`
	Name      string   `json:"name"`
	Kind      string   `json:"kind"`
	Type      string   `json:"type,omitzero"`
	Signature string   `json:"signature,omitzero"`
	Traits    []string `json:"traits,omitzero"`
}

func (p Printer) symbolOf(s sema.Symbol) *jsonSymbol {
	if s == nil {
		return nil
	}
	return &jsonSymbol{
		jsonLocation: p.locationOf(s.Declaration().Location),
		Symbol:       s.ID(),
		Name:         s.Name(),
		Kind:         s.Kind().String(),
		Type:         s.Type(),
		Signature:    s.Signature(),
		Traits:       traitNames(s.Traits()),
	}
}

func traitNames(traits sema.Traits) (names []string) {
	for _, t := range []struct {
		trait sema.Traits
		name  string
	}{
		{sema.Static, "static"}, {sema.Abstract, "abstract"}, {sema.ReadOnly, "readonly"},
		{sema.Deprecated, "deprecated"}, {sema.Private, "private"}, {sema.Local, "local"},
		{sema.Implicit, "implicit"}, {sema.Inferred, "inferred"},
	} {
		if traits&t.trait != 0 {
			names = append(names, t.name)
		}
	}
	return names
}

// each converts a list. The result is never nil, so JSON shows an empty one as [].
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
