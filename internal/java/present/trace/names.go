package trace

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// A name is an identifier, or the keyword that stands for a constructor.
type name struct {
	source.Span
	// node has the name's symbol.
	node syntax.Node
}

type nameIndex struct {
	byNode map[syntax.NodeID]*name
	bySpan map[source.Span]*name
}

func indexNames(u *info.Info) nameIndex {
	index := nameIndex{map[syntax.NodeID]*name{}, map[source.Span]*name{}}
	add := func(node syntax.Node, span source.Span) {
		if index.byNode[node.ID()] == nil && span.End > span.Start {
			n := &name{span, node}
			index.byNode[node.ID()], index.bySpan[span] = n, n
		}
	}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Block:
			if n.Deferred {
				syntax.Inspect(u.Body(n), visit)
			}
		case *syntax.Ident:
			add(n, n.Span())
		case *syntax.New, *syntax.ConstructorCall, *syntax.EnumConstant:
			add(n, chosenAt(n))
		}
		return true
	}
	syntax.Inspect(u.File, visit)
	return index
}

// of returns the name that a step binds, or nil.
func (index nameIndex) of(s step) *name {
	switch s := s.(type) {
	case bound:
		return index.byNode[s.node]
	case unbound:
		return index.bySpan[s.name]
	}
	return nil
}

// chosenAt returns the name or keyword that an overload is chosen for.
func chosenAt(n syntax.Node) source.Span {
	switch n := n.(type) {
	case *syntax.New:
		return n.Keyword
	case *syntax.ConstructorCall:
		return n.Keyword
	case *syntax.EnumConstant:
		return n.Name.Span()
	}
	return n.Span()
}
