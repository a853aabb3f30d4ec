package picture

import (
	"fmt"
	"html"
	"strings"

	"github.com/ambit/ambit/sema"
)

// DOT appends the scope tree as a graph for Graphviz. A node is named "s" and its scope's number.
func DOT(out []byte, analysis *sema.Analysis) []byte {
	tables := tablesOf(analysis)
	out = fmt.Appendf(out, `digraph scopes {
  rankdir = RL
  node [shape = plain, fontname = "Courier", fontsize = 11, fontcolor = %q]
  edge [color = %q, arrowsize = 0.8]
`, inkColor, lineColor)
	for _, t := range tables {
		out = t.appendNode(out)
	}
	for _, t := range tables {
		if t.parent != nil {
			out = fmt.Appendf(out, "  s%d -> s%d\n", t.id, t.parent.id)
		}
		for _, super := range t.supers {
			out = fmt.Appendf(out, "  s%d -> s%d [style = dashed, arrowhead = empty, color = %q, constraint = %t]\n",
				t.id, super.id, inheritColor, super.outside())
		}
	}
	return append(out, "}\n"...)
}

func (t *table) appendNode(out []byte) []byte {
	out = fmt.Appendf(out, `  s%d [label = <<TABLE BORDER="1" COLOR=%q CELLBORDER="0" CELLSPACING="0" CELLPADDING="3">`+"\n", t.id, lineColor)
	heading := "<B>" + dotText(t.title) + "</B>"
	if t.lines != "" {
		heading += "  " + dotFaint(t.lines)
	}
	out = fmt.Appendf(out, `    <TR><TD COLSPAN="3" ALIGN="LEFT" BGCOLOR=%q>%s</TD></TR>`+"\n", t.tint(), heading)
	if t.outside() {
		out = fmt.Appendf(out, `    <TR><TD COLSPAN="3" ALIGN="LEFT">%s</TD></TR>`+"\n", dotFaint(t.note))
	}
	for _, r := range t.rows {
		out = fmt.Appendf(out, `    <TR><TD ALIGN="LEFT">%s</TD><TD ALIGN="LEFT">%s</TD><TD ALIGN="LEFT">%s</TD></TR>`+"\n",
			dotFaint(r.kind), dotText(r.name+" "), dotText(r.typ))
	}
	return append(out, "  </TABLE>>]\n"...)
}

func dotFaint(text string) string {
	return fmt.Sprintf("<FONT COLOR=%q>%s</FONT>", faintColor, dotText(text))
}

// dotText escapes text for an HTML-like label, in which Graphviz still expands \N and its like.
func dotText(text string) string { return html.EscapeString(strings.ReplaceAll(text, `\`, `\\`)) }
