package view

import (
	"fmt"
	"strings"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// oneLine shows a token that spans lines in the same way, however its line ends were saved.
var oneLine = strings.NewReplacer("\r\n", `\n`, "\r", `\n`, "\n", `\n`, "\t", `\t`)

// Tokens appends each token's place, kind and text, and before the text any standard code and parser's code.
func (p Printer) Tokens(out []byte, file *source.File, tokens []sema.Token) []byte {
	for _, token := range tokens {
		out = fmt.Appendf(out, "%s %-12s ", p.paint(faint, fmt.Sprintf("%-8s", lineColumn(file, token.Start))), token.Kind)
		if token.Code != 0 {
			out = append(out, p.paint(faint, fmt.Sprintf("%2d -> %-6d ", token.Code, token.ParserCode))...)
		}
		out = fmt.Appendf(out, "%s\n", Safe(oneLine.Replace(file.Slice(token.Span))))
	}
	return out
}

// TokensJSON appends one object per token and line.
func (Printer) TokensJSON(out []byte, file *source.File, tokens []sema.Token) []byte {
	for _, token := range tokens {
		out = appendJSON(out, struct {
			jsonRange
			Kind       string `json:"kind"`
			Text       string `json:"text"`
			Code       int32  `json:"code,omitzero"`
			ParserCode int32  `json:"parserCode,omitzero"`
		}{rangeOf(file, token.Span), token.Kind, file.Slice(token.Span), token.Code, token.ParserCode})
	}
	return out
}

// Tree appends a syntax tree, one node per line.
func (p Printer) Tree(out []byte, file *source.File, root *sema.Node) []byte {
	var visit func(*sema.Node, int)
	visit = func(node *sema.Node, depth int) {
		if node == nil {
			return
		}
		out = indent(out, depth)
		if node.Role != "" {
			out = fmt.Appendf(out, "%s: ", node.Role)
		}
		out = append(out, p.paint(strong, node.Kind)...)
		if node.Text != "" {
			out = fmt.Appendf(out, " %s", Safe(oneLine.Replace(node.Text)))
		}
		if node.Type != "" {
			out = fmt.Appendf(out, " : %s", Safe(node.Type))
		}
		out = fmt.Appendf(out, "  %s\n", p.paint(faint, extent(file, node.Span)))
		for _, child := range node.Children {
			visit(child, depth+1)
		}
	}
	visit(root, 0)
	return out
}

type jsonNode struct {
	Kind string `json:"kind"`
	Role string `json:"role,omitzero"`
	Text string `json:"text,omitzero"`
	Type string `json:"type,omitzero"`
	jsonRange
	Children []*jsonNode `json:"children,omitempty"`
}

// TreeJSON appends a syntax tree as one object.
func (Printer) TreeJSON(out []byte, file *source.File, root *sema.Node) []byte {
	var convert func(*sema.Node) *jsonNode
	convert = func(node *sema.Node) *jsonNode {
		if node == nil {
			return nil
		}
		return &jsonNode{node.Kind, node.Role, node.Text, node.Type, rangeOf(file, node.Span), each(node.Children, convert)}
	}
	return appendJSON(out, convert(root))
}
