package cymbol

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

const dotHeader = `digraph G {
  rankdir = BT
  ranksep = 0.25
  edge [arrowsize = 0.5]
  node [shape = none]

`

// A drawing lists the scopes in the order that they close, and the edges in the order that they open.
type drawing struct {
	nodes, edges strings.Builder
	uses         map[string]int
}

func courseDOT(global *sema.Scope) string {
	d := &drawing{uses: map[string]int{}}
	d.scope(global, d.newID(global.Name))
	return dotHeader + d.nodes.String() + "\n" + d.edges.String() + "}\n"
}

func (d *drawing) scope(s *sema.Scope, id string) {
	for _, child := range s.Children {
		childID := d.newID(child.Name)
		fmt.Fprintf(&d.edges, "%s -> %s;\n", childID, id)
		d.scope(child, childID)
	}
	// Cymbol's names are letters, digits and underscores, so none needs escaping.
	cells := make([]string, max(len(s.Symbols), 1))
	for i, symbol := range s.Symbols {
		cells[i] = symbol.Name()
	}
	fmt.Fprintf(&d.nodes, `%s [label = <<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0">`+
		`<TR><TD COLSPAN = "%d">%s</TD></TR><TR><TD>%s</TD></TR></TABLE>>];`+"\n",
		id, len(cells), s.Name, strings.Join(cells, "</TD><TD>"))
}

var dotKeywords = []string{"node", "edge", "graph", "digraph", "subgraph", "strict"}

// newID returns an id that no other scope has, and that Graphviz will not take for a keyword.
func (d *drawing) newID(name string) string {
	d.uses[name]++
	switch {
	case d.uses[name] > 1:
		return fmt.Sprintf(`"%s#%d"`, name, d.uses[name])
	case slices.Contains(dotKeywords, strings.ToLower(name)):
		return `"` + name + `"`
	}
	return name
}
