package picture

import (
	"fmt"
	"html"
	"path/filepath"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Lengths in a syntax tree's picture, in pixels.
const (
	nodeHeight = 22
	nodePitch  = 30
	levelGap   = 26
)

// A treeNode is a node of a syntax tree as it is drawn. Its texts are safe, but not yet escaped for a format.
type treeNode struct {
	id                    int
	role, kind, text, typ string
	parent                *treeNode
	x, y, width           int
}

// treeNodes lists a tree, parents first. The root is on the left, and each leaf has a row of its own, so that the
// picture grows as the program does and reads downward as the program does.
func treeNodes(root *sema.Node) (nodes []*treeNode, rows int) {
	var place func(n *sema.Node, parent *treeNode, x int)
	place = func(n *sema.Node, parent *treeNode, x int) {
		t := &treeNode{
			id: len(nodes) + 1, parent: parent, x: x, y: margin + rows*nodePitch + nodeHeight/2,
			role: label(n.Role, maxType), kind: label(n.Kind, maxType), text: label(n.Text, maxType), typ: label(n.Type, maxType),
		}
		t.width = textWidth(t.caption()) + 2*padding
		nodes = append(nodes, t)
		roles := 0
		for _, child := range n.Children {
			roles = max(roles, textWidth(label(child.Role, maxType)))
		}
		for _, child := range n.Children {
			place(child, t, x+t.width+levelGap+roles)
		}
		if len(n.Children) == 0 {
			rows++
		}
	}
	if root != nil {
		place(root, nil, margin)
	}
	return nodes, rows
}

func (t *treeNode) caption() string {
	caption := strings.TrimSpace(t.kind + " " + t.text)
	if t.typ != "" {
		caption += " : " + t.typ
	}
	return caption
}

// tint tells expressions, which have a type, from the rest.
func (t *treeNode) tint() string {
	if t.typ != "" {
		return tints[1]
	}
	return tints[0]
}

// TreeDOT appends a syntax tree as a graph for Graphviz.
func TreeDOT(out []byte, root *sema.Node) []byte {
	out = fmt.Appendf(out, `digraph syntax {
  ordering = out
  node [shape = box, style = "rounded,filled", fontname = "Courier", fontsize = 11, fontcolor = %q, color = %[2]q]
  edge [fontname = "Courier", fontsize = 9, fontcolor = %[3]q, color = %[2]q, arrowhead = none]
`, inkColor, lineColor, faintColor)
	nodes, _ := treeNodes(root)
	for _, t := range nodes {
		caption := "<B>" + dotText(t.kind) + "</B>"
		if t.text != "" {
			caption += " " + dotText(t.text)
		}
		if t.typ != "" {
			caption += fmt.Sprintf("<BR/><FONT COLOR=%q>%s</FONT>", inheritColor, dotText(t.typ))
		}
		out = fmt.Appendf(out, "  n%d [label = <%s>, fillcolor = %q]\n", t.id, caption, t.tint())
		if t.parent != nil {
			out = fmt.Appendf(out, "  n%d -> n%d [label = < %s>]\n", t.parent.id, t.id, dotText(t.role))
		}
	}
	return append(out, "}\n"...)
}

// TreeSVG appends a syntax tree as a picture that needs no other file.
func TreeSVG(out []byte, file *source.File, root *sema.Node) []byte {
	nodes, rows := treeNodes(root)
	width, height := 2*margin, 2*margin+max(rows-1, 0)*nodePitch+nodeHeight
	for _, t := range nodes {
		width = max(width, t.x+t.width+margin)
	}
	out = appendFrame(out, "Syntax tree of "+label(filepath.Base(file.Path), maxName), width, height)
	for _, t := range nodes {
		if p := t.parent; p != nil {
			out = fmt.Appendf(out, `<path d="M%d %dh%dV%dH%d" fill="none" stroke=%q shape-rendering="crispEdges"/>`+"\n",
				p.x+p.width, p.y, levelGap/3, t.y, t.x, lineColor)
			out = appendText(out, point{t.x - padding/2, t.y - fontSize*2/3}, faint+` text-anchor="end"`, t.role)
		}
		out = fmt.Appendf(out, `<g id="n%d"><rect x="%d" y="%d" width="%d" height="%d" rx="4" fill=%q stroke=%q/>`,
			t.id, t.x, t.y-nodeHeight/2, t.width, nodeHeight, t.tint(), lineColor)
		out = fmt.Appendf(out, `<text x="%d" y="%d"><tspan font-weight="bold">%s</tspan>`, t.x+padding, t.y+fontSize/3, html.EscapeString(t.kind))
		if t.text != "" {
			out = fmt.Appendf(out, " %s", html.EscapeString(t.text))
		}
		if t.typ != "" {
			out = fmt.Appendf(out, `<tspan fill=%q> : %s</tspan>`, inheritColor, html.EscapeString(t.typ))
		}
		out = append(out, "</text></g>\n"...)
	}
	return append(out, "</svg>\n"...)
}
