package langkit

import (
	"fmt"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Recovery keeps a hand-written parser from reporting one mistake twice. As in yacc, a syntax error is believed
// only if the last few tokens were accepted.
type Recovery struct{ owed int }

// Accepted notes that a token was what the grammar wanted.
func (r *Recovery) Accepted() { r.owed-- }

// Stumbled notes an error that has been reported already, or a token that was skipped.
func (r *Recovery) Stumbled() { r.owed = 3 }

// Expected reports that the token at a place is not what the grammar wants there.
func (r *Recovery) Expected(log *Log, at source.Span, what string) {
	if r.owed <= 0 {
		found := "the end of the file"
		if at.Start < at.End {
			found = fmt.Sprintf("'%.24s'", log.File.Slice(at))
		}
		log.Errorf(at, "syntax", "expected %s, but found %s", what, found)
	}
	r.Stumbled()
}

// Picture builds a syntax tree for display.
type Picture struct{ *sema.Node }

// Draw starts a node.
func Draw(kind, text string, at source.Span) Picture {
	return Picture{&sema.Node{Span: at, Kind: kind, Text: text}}
}

// With adds a child in the given role, unless it is the zero Picture.
func (p Picture) With(role string, child Picture) Picture {
	if child.Node != nil {
		child.Role = role
		p.Children = append(p.Children, child.Node)
	}
	return p
}

// WithEach adds a child for each item of a list.
func WithEach[T any](p Picture, role string, items []T, draw func(T) Picture) Picture {
	for _, item := range items {
		p.With(role, draw(item))
	}
	return p
}
