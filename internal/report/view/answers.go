package view

import (
	"fmt"

	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// label is a symbol's ID or, since that says nothing of a local one, its signature.
func label(s sema.Symbol) string {
	if s.Traits()&sema.Local == 0 {
		return Safe(s.ID())
	}
	if owner := s.Owner(); owner != nil && owner.Name() == "" {
		return signature(s) + " in " + signature(owner)
	}
	return signature(s)
}

// Symbols appends a line for each symbol: its place, its kind and its ID.
func (p Printer) Symbols(out []byte, symbols []sema.Symbol) []byte {
	for _, s := range symbols {
		out = append(p.symbolLine(out, s), '\n')
	}
	return out
}

func (p Printer) symbolLine(out []byte, s sema.Symbol) []byte {
	if at := s.Declaration().Location; at.File != nil {
		out = fmt.Appendf(out, "%s: ", p.paint(placeStyle, p.Place(at)))
	}
	if s.Traits()&sema.Local == 0 {
		out = fmt.Appendf(out, "%s ", s.Kind())
	}
	return append(out, p.paint(strong, label(s))...)
}

// SymbolsJSON appends an object for each symbol.
func (p Printer) SymbolsJSON(out []byte, symbols []sema.Symbol) []byte {
	for _, s := range symbols {
		out = appendJSON(out, p.symbolOf(s))
	}
	return out
}

// lines returns the first and the last line of a declaration that has source.
func lines(d sema.Declaration) (first, last int) {
	return d.File.Line(d.Extent.Start), d.File.Line(max(d.Extent.Start, d.Extent.End-1))
}

// withLines returns a signature after the lines that its declaration takes.
func (p Printer) withLines(s sema.Symbol, depth int) string {
	if s.Declaration().File == nil {
		return signature(s)
	}
	first, last := lines(s.Declaration())
	span := fmt.Sprint(first)
	if last > first && s.Traits()&sema.Implicit == 0 {
		span += fmt.Sprint("-", last)
	}
	return p.paint(placeStyle, fmt.Sprintf("%-9s", span)) + " " + string(indent(nil, depth)) + signature(s)
}

// Outline appends a line for each declaration, with its lines and its signature.
func (p Printer) Outline(out []byte, entries []query.Entry) []byte {
	for depth, s := range query.Flatten(entries) {
		out = fmt.Appendf(out, "%s\n", p.withLines(s, depth))
	}
	return out
}

// OutlineJSON appends an object for each declaration, each before its members.
func (p Printer) OutlineJSON(out []byte, entries []query.Entry) []byte {
	for depth, s := range query.Flatten(entries) {
		out = appendJSON(out, struct {
			*jsonSymbol
			Depth  int       `json:"depth"`
			Extent jsonRange `json:"extent"`
		}{p.symbolOf(s), depth, rangeOf(s.Declaration().File, s.Declaration().Extent)})
	}
	return out
}

// Implementations appends a line for each subtype or overrider, and then for each lambda or method reference.
func (p Printer) Implementations(out []byte, found query.Implementations) []byte {
	out = p.Symbols(out, found.Symbols)
	for _, c := range found.Closures {
		out = p.Lines(out, c.File, []sema.Occurrence{{Span: c.Span}})
	}
	return out
}

// ImplementationsJSON appends the same as objects.
func (p Printer) ImplementationsJSON(out []byte, found query.Implementations) []byte {
	out = p.SymbolsJSON(out, found.Symbols)
	for _, c := range found.Closures {
		at := c.File.Position(c.Start)
		out = appendJSON(out, struct {
			jsonLocation
			Symbol     string `json:"symbol"`
			Kind       string `json:"kind"`
			Implements string `json:"implements,omitzero"`
			Enclosing  string `json:"enclosing"`
		}{p.locationOf(source.Location{File: c.File, Span: c.Span}), fmt.Sprintf("@%d:%d", at.Line, at.Column), "lambda", idOf(c.Method), idOf(c.Enclosing)})
	}
	return out
}

// idOf is "" for nil.
func idOf(s sema.Symbol) string {
	if s == nil {
		return ""
	}
	return s.ID()
}

// Reached appends a line for each declaration that a change reaches, with what leads to it.
func (p Printer) Reached(out []byte, reached []query.Reached) []byte {
	for _, r := range reached {
		cause := "changed"
		if r.Cause != nil {
			cause = "through " + shortName(r.Cause)
		}
		out = fmt.Appendf(p.symbolLine(out, r.Symbol), "  %s\n", p.paint(faint, "("+cause+")"))
	}
	return out
}

// ReachedJSON appends the same as objects.
func (p Printer) ReachedJSON(out []byte, reached []query.Reached) []byte {
	for _, r := range reached {
		out = appendJSON(out, struct {
			*jsonSymbol
			Depth int    `json:"depth"`
			Cause string `json:"cause,omitzero"`
		}{p.symbolOf(r.Symbol), r.Depth, idOf(r.Cause)})
	}
	return out
}

// IDs appends each symbol's ID on a line, once.
func (p Printer) IDs(out []byte, symbols []sema.Symbol) []byte {
	for i, s := range symbols {
		if i == 0 || s.ID() != symbols[i-1].ID() {
			out = fmt.Appendf(out, "%s\n", Safe(s.ID()))
		}
	}
	return out
}

// shortName is a symbol's name after that of its class.
func shortName(s sema.Symbol) string {
	if s.Name() == "" {
		return signature(s)
	}
	if owner := s.Owner(); owner != nil && query.IsType(owner) && owner.Name() != "" && !query.IsType(s) {
		return Safe(owner.Name() + "." + s.Name())
	}
	return Safe(s.Name())
}
