package sema

import (
	"context"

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

// Grammarian is a Language with an LL(1) parser whose workings can be shown.
type Grammarian interface {
	// Grammar returns the nonterminals, the start symbol first.
	Grammar() []Nonterminal
}

// Nonterminal is one rule of an LL(1) grammar, with what a parser is made from. Terminals are given by their spelling.
type Nonterminal struct {
	Name string `json:"name"`
	// Productions holds the symbols of each alternative.
	Productions [][]string `json:"productions"`
	// Nullable tells that it can match no token at all.
	Nullable bool     `json:"nullable"`
	First    []string `json:"first"`
	Follow   []string `json:"follow"`
	// Row is its part of the prediction table, without the cells that are errors.
	Row []Prediction `json:"row"`
}

// Prediction is a cell of an LL(1) table.
type Prediction struct {
	Terminal string `json:"terminal"`
	// Production indexes the one that is taken. Conflicts index any others that the terminal predicts too.
	Production int   `json:"production"`
	Conflicts  []int `json:"conflicts,omitempty"`
}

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
