package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

const latest = 25

func inMethod(text string) string { return "class T { void m() { " + text + "\n} }" }
func inClass(text string) string  { return "class T { " + text + "\n}" }

// parseLazily parses as the checker does. It returns the outline and then the bodies.
func parseLazily(src *source.File, release int) (roots []Node, nodeCount int, errors []diag.Diagnostic) {
	f := Parse(src, release)
	bodies := NewBodyParser(f)
	roots = []Node{f}
	Inspect(f, func(n Node) bool {
		if b, ok := n.(*Block); ok && b.Deferred {
			roots = append(roots, bodies.Parse(b))
		}
		return true
	})
	errors = slices.Concat(f.Errors, bodies.Errors())
	diag.Sort(errors)
	return roots, bodies.NodeCount(), errors
}

// errorsOf lists the errors as LINE:CODE.
func errorsOf(text string, release int) string {
	_, _, errors := parseLazily(source.New("T.java", text), release)
	var list []string
	for _, d := range errors {
		list = append(list, fmt.Sprintf("%d:%s", d.File.Line(d.Start), d.Code))
	}
	return strings.Join(list, " ")
}

// shape writes a tree on one line.
func shape(n *sema.Node) string {
	if n.Children == nil && n.Text != "" && n.Kind != "ClassDecl" {
		return n.Text
	}
	parts := []string{words(n.Kind, n.Text)}
	if n.Kind == "Binary" || n.Kind == "Assign" || n.Kind == "Unary" {
		parts[0] = n.Text
	}
	for _, child := range n.Children {
		parts = append(parts, shape(child))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func find[T Node](root Node) (found []T) {
	Inspect(root, func(n Node) bool {
		if t, ok := n.(T); ok {
			found = append(found, t)
		}
		return true
	})
	return found
}

func parseText(text string) *File { return ParseFull(source.New("T.java", text), latest) }
