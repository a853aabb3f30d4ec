package view

import (
	"fmt"
	"iter"
	"strings"

	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/sema"
)

// A branch is a node of a call tree, with its place in the tree.
type branch struct {
	*query.Calls
	parent sema.Symbol
	depth  int
}

// branches yields all but the root, each before those under it.
func branches(tree query.CallTree) iter.Seq[branch] {
	return func(yield func(branch) bool) {
		for stack := []branch{{Calls: tree.Root}}; len(stack) > 0; {
			b := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; b.depth > 0 && !yield(b) {
				return
			}
			for i := len(b.Next) - 1; i >= 0; i-- {
				stack = append(stack, branch{b.Next[i], b.Symbol, b.depth + 1})
			}
		}
	}
}

// CountFunctions returns how many different functions a tree has below its root.
func CountFunctions(tree query.CallTree) int {
	seen := map[sema.Key]bool{}
	for b := range branches(tree) {
		seen[sema.KeyOf(b.Symbol)] = true
	}
	return len(seen)
}

// Calls appends a line for each caller or callee, indented by its depth, with the place of its first call.
// With excerpts, the source line of each call follows instead.
func (p Printer) Calls(out []byte, tree query.CallTree, excerpts bool) []byte {
	for b := range branches(tree) {
		out = append(indent(out, b.depth-1), p.paint(strong, label(b.Symbol))...)
		var remarks []string
		if !excerpts {
			out = fmt.Appendf(out, "  %s", p.paint(placeStyle, p.Place(b.Sites[0])))
			if len(b.Sites) > 1 {
				remarks = append(remarks, Count(len(b.Sites), "call"))
			}
		}
		if b.Through != nil {
			remarks = append(remarks, "through "+shortName(b.Through))
		}
		if b.Repeated {
			remarks = append(remarks, "followed elsewhere")
		}
		if len(remarks) > 0 {
			out = fmt.Appendf(out, "  %s", p.paint(faint, "("+strings.Join(remarks, ", ")+")"))
		}
		out = append(out, '\n')
		for i := 0; excerpts && i < len(b.Sites); i++ {
			out = p.Lines(append(indent(out, b.depth-1), "| "...), b.Sites[i].File, []sema.Occurrence{{Span: b.Sites[i].Span}})
		}
	}
	return out
}

// CallsJSON appends an object for each caller or callee, each before those under it.
func (p Printer) CallsJSON(out []byte, tree query.CallTree) []byte {
	for b := range branches(tree) {
		out = appendJSON(out, struct {
			*jsonSymbol
			Depth    int            `json:"depth"`
			Parent   string         `json:"parent"`
			Calls    []jsonLocation `json:"calls"`
			Through  string         `json:"through,omitzero"`
			Repeated bool           `json:"repeated,omitzero"`
		}{p.symbolOf(b.Symbol), b.depth, b.parent.ID(), each(b.Sites, p.locationOf), idOf(b.Through), b.Repeated})
	}
	return out
}

// CallsDOT appends the tree as a graph for Graphviz. An arrow leads from caller to callee, and is dashed if it
// passes through an overridden method.
func (p Printer) CallsDOT(out []byte, tree query.CallTree) []byte {
	out = append(out, "digraph calls {\n  rankdir = LR\n  node [shape = box, fontname = \"Courier\", fontsize = 11]\n"...)
	numbers := map[sema.Key]int{}
	number := func(s sema.Symbol, attributes string) int {
		key := sema.KeyOf(s)
		if _, drawn := numbers[key]; !drawn {
			numbers[key] = len(numbers)
			out = fmt.Appendf(out, "  n%d [label = %s, tooltip = %s%s]\n", numbers[key], dotString(shortName(s)), dotString(label(s)), attributes)
		}
		return numbers[key]
	}
	number(tree.Root.Symbol, ", style = bold")
	for b := range branches(tree) {
		from, to, style := number(b.parent, ""), number(b.Symbol, ""), ""
		if tree.Inward {
			from, to = to, from
		}
		if b.Through != nil {
			style = " [style = dashed]"
		}
		out = fmt.Appendf(out, "  n%d -> n%d%s\n", from, to, style)
	}
	return append(out, "}\n"...)
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotString(text string) string { return `"` + dotEscapes.Replace(text) + `"` }
