package sema

import (
	"context"
	"io"

	"github.com/ambit/ambit/source"
)

// The abilities in this file show more of a front end's stages.

// ParserChoice is a Language with several parsers.
type ParserChoice interface {
	// Parsers lists the values of Options.Parser, the default first.
	Parsers() []string
}

// TableChoice is a Language with several symbol tables.
type TableChoice interface {
	// Tables lists the values of Options.Table, the default first.
	Tables() []string
}

// Grammarian is a Language with a predictive parser whose workings can be printed.
type Grammarian interface {
	// WriteGrammar prints the given parts, in order.
	WriteGrammar(w io.Writer, parts ...GrammarPart) error
}

// GrammarPart names something that a predictive parser is made from.
type GrammarPart string

// The parts of a grammar.
const (
	Productions GrammarPart = "rules"
	FirstSets   GrammarPart = "first"
	FollowSets  GrammarPart = "follow"
	ParseTable  GrammarPart = "table"
)

// Typer is a Program that can tell the types of a file's expressions.
type Typer interface {
	// Types gives each known type as a programmer writes it, by the span of the expression's Node.
	Types(ctx context.Context, path string) (map[source.Span]string, error)
}

// Annotate gives the nodes under n their types. Of several nodes with one span, the innermost is the expression.
func (n *Node) Annotate(types map[source.Span]string) {
	n.Type = types[n.Span]
	for _, child := range n.Children {
		if child.Annotate(types); child.Span == n.Span {
			n.Type = ""
		}
	}
}
