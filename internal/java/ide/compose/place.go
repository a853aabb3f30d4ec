package compose

import (
	"slices"

	"github.com/ambit/ambit/internal/java/check/enter"
	"github.com/ambit/ambit/internal/java/check/lookup"
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Place is a position in a file whose body at that position has been attributed.
type Place struct {
	*info.Info
	Table *enter.Table
	At    source.Pos
	// Path holds the nodes around the position, from the *syntax.File inward. Its blocks are parsed ones.
	Path []syntax.Node
	// Env is what is in scope there.
	Env *lookup.Env
}

// NewPlace returns the place of the character that starts at a position.
func NewPlace(u *info.Info, table *enter.Table, at source.Pos) *Place {
	p := &Place{Info: u, Table: table, At: at, Env: lookup.EnvAt(u, table.File(u.File).Env, at)}
	p.Path = p.outward(u.File)
	slices.Reverse(p.Path)
	return p
}

// In reports whether a node, which may be nil, holds the position.
func (p *Place) In(n syntax.Node) bool {
	return n != nil && n.Span().Start <= p.At && p.At < n.Span().End
}

// outward returns the nodes around the position, from the innermost out to n. Siblings can overlap, as the variables
// of one declaration and the type and lengths of a new array do. The deepest wins, and then a name.
func (p *Place) outward(n syntax.Node) (best []syntax.Node) {
	if b, ok := n.(*syntax.Block); ok {
		n = p.Body(b)
	}
	syntax.Inspect(n, func(child syntax.Node) bool {
		if child != n && p.In(child) {
			path := p.outward(child)
			if _, isName := path[0].(*syntax.Ident); len(path) > len(best) || len(path) == len(best) && isName {
				best = path
			}
		}
		return child == n
	})
	return append(best, n)
}

// Around returns the node that is so many steps out from the innermost, or nil.
func (p *Place) Around(steps int) syntax.Node {
	if steps >= len(p.Path) {
		return nil
	}
	return p.Path[len(p.Path)-1-steps]
}

// Parent returns the node around one of the path, or nil.
func (p *Place) Parent(n syntax.Node) syntax.Node {
	if i := slices.Index(p.Path, n); i > 0 {
		return p.Path[i-1]
	}
	return nil
}

// Innermost returns the nearest node of a sort around a place, or nil.
func Innermost[N syntax.Node](p *Place) (found N) {
	for _, n := range slices.Backward(p.Path) {
		if found, ok := n.(N); ok {
			return found
		}
	}
	return found
}

// Member returns the innermost member around the place and the class that it is in, or nils.
func (p *Place) Member() (syntax.Member, *syntax.ClassDecl) {
	for i := len(p.Path) - 1; i > 0; i-- {
		if class, ok := p.Path[i-1].(*syntax.ClassDecl); ok && slices.Contains(class.Members, p.Path[i]) {
			return p.Path[i], class
		}
	}
	return nil, nil
}
