package view

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/sema"
)

// Definition appends where a symbol is declared, and its signature. Without source, its ID stands for the place.
func (p Printer) Definition(out []byte, s sema.Symbol) []byte {
	if at := s.Declaration().Location; at.File != nil {
		return fmt.Appendf(out, "%s: %s\n", p.paint(placeStyle, p.Place(at)), signature(s))
	}
	return fmt.Appendf(out, "%s (no source): %s\n", p.paint(placeStyle, Safe(s.ID())), signature(s))
}

// Mention returns a symbol's ID and place, either of which can be given as a target.
func (p Printer) Mention(s sema.Symbol) string {
	at := s.Declaration().Location
	switch {
	case at.File == nil:
		return Safe(s.ID())
	case s.Traits()&sema.Local != 0:
		return signature(s) + "  " + p.paint(placeStyle, p.Place(at))
	}
	return Safe(s.ID()) + "  " + p.paint(placeStyle, p.Place(at))
}

// Show appends all that is known of a symbol. Subs are its subtypes or, for a method, its overriders.
func (p Printer) Show(out []byte, s sema.Symbol, subs []sema.Symbol) []byte {
	out = fmt.Appendf(out, "%s\n", p.paint(strong, signature(s)))
	out = p.fact(out, "kind", strings.Join(append([]string{s.Kind().String()}, traitNames(s.Traits())...), ", "))
	out = p.fact(out, "symbol", s.ID())
	out = p.fact(out, "type", s.Type())
	if at := s.Declaration().Location; at.File != nil {
		out = p.fact(out, "declared", p.Place(at))
	}
	if doc := strings.TrimSpace(s.Doc()); doc != "" {
		out = append(out, '\n')
		for line := range strings.Lines(doc) {
			out = fmt.Appendf(out, "%s\n", SafeLines(strings.TrimRight("  "+line, " \r\n")))
		}
	}
	above, below := "Supertypes", "Direct subtypes"
	if s.Kind() == sema.Method {
		above, below = "Overrides", "Overridden by"
	}
	out = p.section(out, above, each(s.Supers(), p.Mention))
	out = p.section(out, below, each(subs, p.Mention))
	return p.section(out, "Members", each(s.Members(), func(member sema.Symbol) string { return p.withLines(member, 0) }))
}

// fact appends a labelled line, unless the value is empty.
func (p Printer) fact(out []byte, label, value string) []byte {
	if value == "" {
		return out
	}
	return fmt.Appendf(out, "  %s %s\n", p.paint(faint, fmt.Sprintf("%-10s", label)), Safe(value))
}

// section appends a titled list of lines that are safe already, unless there are none.
func (p Printer) section(out []byte, title string, lines []string) []byte {
	if len(lines) == 0 {
		return out
	}
	return fmt.Appendf(out, "\n%s\n  %s\n", p.paint(strong, title), strings.Join(lines, "\n  "))
}

// ShowJSON appends what Show does, as one object.
func (p Printer) ShowJSON(out []byte, s sema.Symbol, subs []sema.Symbol) []byte {
	return appendJSON(out, struct {
		*jsonSymbol
		Doc        string        `json:"doc"`
		Supertypes []*jsonSymbol `json:"supertypes"`
		Subtypes   []*jsonSymbol `json:"subtypes"`
		Members    []*jsonSymbol `json:"members"`
	}{p.symbolOf(s), s.Doc(), each(s.Supers(), p.symbolOf), each(subs, p.symbolOf), each(s.Members(), p.symbolOf)})
}

// Described returns a symbol's place, its signature and its ID, on one line.
func (p Printer) Described(s sema.Symbol) string {
	text := signature(s)
	if s.Traits()&sema.Local != 0 {
		text = label(s)
	} else {
		text += "  [" + Safe(s.ID()) + "]"
	}
	if at := s.Declaration().Location; at.File != nil {
		return p.Place(at) + ": " + text
	}
	return text
}

// Numbered appends the source lines of a declaration, each after its number.
func Numbered(out []byte, d sema.Declaration) []byte {
	if d.File == nil {
		return out
	}
	first, last := lines(d)
	for line := first; line <= last; line++ {
		out = fmt.Appendf(out, "%d\t%s\n", line, SafeLines(d.File.Slice(d.File.LineSpan(line))))
	}
	return out
}
