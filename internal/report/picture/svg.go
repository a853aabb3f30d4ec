package picture

import (
	"fmt"
	"html"
	"path/filepath"

	"github.com/ambit/ambit/sema"
)

const (
	svgFonts     = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
	legendHeight = 26
	legendArrow  = 36
	dashPeriod   = 8
)

// An arrowStyle is one of the two kinds of arrow.
type arrowStyle struct{ id, meaning, color, dashes, headFill string }

var (
	parentArrow  = arrowStyle{"parent", "enclosing scope", lineColor, "", lineColor}
	inheritArrow = arrowStyle{"inherits", "inherits from", inheritColor, "5 3", "#fff"}
)

// SVG appends the scope tree as a picture that needs no other file.
func SVG(out []byte, analysis *sema.Analysis) []byte {
	l := arrange(tablesOf(analysis))
	legend, right := l.legend()
	width, height := max(l.width, right), l.height
	if legend != nil {
		height += legendHeight
	}
	out = appendFrame(out, "Scopes of "+label(filepath.Base(analysis.File.Path), maxName), width, height)
	for _, b := range l.boxes {
		out = b.appendSVG(out)
	}
	out = parentArrow.appendAll(out, l.parents)
	out = inheritArrow.appendAll(out, l.inherits)
	return append(append(out, legend...), "</svg>\n"...)
}

// appendFrame starts a picture.
func appendFrame(out []byte, title string, width, height int) []byte {
	out = fmt.Appendf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" `+
		`font-family="%s" font-size="%d" fill="%s">`+"\n", width, height, svgFonts, fontSize, inkColor)
	out = fmt.Appendf(out, "<title>%s</title>\n", html.EscapeString(title))
	return fmt.Appendf(out, `<rect width="%d" height="%d" fill="#fff"/>`+"\n", width, height)
}

// legend explains the kinds of arrow that the picture has, under it. It also returns its right edge.
func (l *layout) legend() (out []byte, right int) {
	x, y := margin, l.height+legendHeight/4
	explain := func(style arrowStyle) {
		out = style.appendOne(out, []point{{x, y}, {x + legendArrow, y}})
		out = appendText(out, point{x + legendArrow + padding, y}, faint, style.meaning)
		x += legendArrow + padding + textWidth(style.meaning) + 2*margin
	}
	if len(l.parents) > 0 {
		explain(parentArrow)
	}
	if len(l.inherits) > 0 {
		explain(inheritArrow)
	}
	return out, x
}

func (b *box) appendSVG(out []byte) []byte {
	const rect = `<rect x="%d" y="%d" width="%d" height="%d" %s/>` + "\n"
	out = fmt.Appendf(out, `<g id="s%d">`+"\n", b.id)
	out = fmt.Appendf(out, rect, b.x, b.y, b.width, headHeight, `rx="3" fill="`+b.tint()+`"`)
	out = fmt.Appendf(out, rect, b.x, b.y, b.width, b.height, `rx="3" fill="none" stroke="`+lineColor+`"`)
	y := b.y + headHeight/2
	out = appendText(out, point{b.x + padding, y}, ` font-weight="bold"`, b.title)
	out = appendText(out, point{b.x + b.width - padding, y}, faint+` text-anchor="end"`, b.lines)
	y = b.y + headHeight + (padding+rowHeight)/2
	out = appendText(out, point{b.x + padding, y}, faint, b.note)
	for _, r := range b.rows {
		out = appendText(out, point{b.x + padding, y}, faint, r.kind)
		out = appendText(out, point{b.x + b.nameX, y}, ` font-weight="bold"`, r.name)
		out = appendText(out, point{b.x + b.typeX, y}, "", r.typ)
		y += rowHeight
	}
	return append(out, "</g>\n"...)
}

const faint = ` fill="` + faintColor + `"`

// appendText appends text whose middle is level with a point.
func appendText(out []byte, at point, attributes, text string) []byte {
	if text == "" {
		return out
	}
	return fmt.Appendf(out, `<text x="%d" y="%d"%s>%s</text>`+"\n", at.x, at.y+fontSize/3, attributes, html.EscapeString(text))
}

func (s arrowStyle) appendAll(out []byte, routes [][]point) []byte {
	if len(routes) == 0 {
		return out
	}
	out = fmt.Appendf(out, `<marker id="%s" viewBox="-1 -1 12 12" refX="10" refY="5" markerWidth="11" markerHeight="11" `+
		`markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z" fill="%s" stroke="%s"/></marker>`+"\n",
		s.id, s.headFill, s.color)
	for _, route := range routes {
		out = s.appendOne(out, route)
	}
	return out
}

func (s arrowStyle) appendOne(out []byte, route []point) []byte {
	// Dashes are counted from the head, so that they coincide where arrows join.
	length := 0
	out = append(out, `<polyline points="`...)
	for i, p := range route {
		if i > 0 {
			last := route[i-1]
			length += max(p.x-last.x, last.x-p.x) + max(p.y-last.y, last.y-p.y)
			out = append(out, ' ')
		}
		out = fmt.Appendf(out, "%d,%d", p.x, p.y)
	}
	out = fmt.Appendf(out, `" fill="none" stroke="%s" shape-rendering="crispEdges" marker-end="url(#%s)"`, s.color, s.id)
	if s.dashes != "" {
		out = fmt.Appendf(out, ` stroke-dasharray="%s" stroke-dashoffset="%d"`, s.dashes, dashPeriod-length%dashPeriod)
	}
	return append(out, "/>\n"...)
}
