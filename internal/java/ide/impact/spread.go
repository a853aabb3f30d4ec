package impact

import (
	"context"
	"strings"
	"unicode"

	"github.com/ambit/ambit/internal/java/syntax"
)

// eachClass visits the top-level and member classes of a file.
func eachClass(tree *syntax.File, visit func(*syntax.ClassDecl)) {
	syntax.Inspect(tree, func(n syntax.Node) bool {
		class, isClass := n.(*syntax.ClassDecl)
		if isClass {
			visit(class)
		}
		return isClass || n == tree
	})
}

func classNames(tree *syntax.File) (all []string) {
	eachClass(tree, func(c *syntax.ClassDecl) { all = append(all, c.Name.Name.String()) })
	return all
}

// links leads from a name to the names of the classes that depend on it.
type links map[string][]string

func (l links) add(from syntax.Node, to string) {
	syntax.Inspect(from, func(n syntax.Node) bool {
		if id, ok := n.(*syntax.Ident); ok {
			if known := l[id.Name.String()]; len(known) == 0 || known[len(known)-1] != to {
				l[id.Name.String()] = append(known, to)
			}
		}
		_, isBody := n.(*syntax.Block)
		return !isBody
	})
}

// reach adds to a set all that the links lead to from some names.
func (l links) reach(set map[string]bool, from []string) {
	seen := map[string]bool{}
	for pending := append([]string(nil), from...); len(pending) > 0; pending = pending[1:] {
		if name := pending[0]; !seen[name] {
			seen[name], set[name], pending = true, true, append(pending, l[name]...)
		}
	}
}

func (l links) addSupertypes(c *syntax.ClassDecl) {
	for _, super := range append([]syntax.Expr{c.Extends}, c.Implements...) {
		if super != nil {
			l.add(super, c.Name.Name.String())
		}
	}
}

// addDeclarations links all that a class shows to others, and its member classes, which see what it inherits.
func (l links) addDeclarations(c *syntax.ClassDecl) {
	name := c.Name.Name.String()
	syntax.Inspect(c, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.ClassDecl:
			if n != c {
				// A sealed class is also told by the members that extend it.
				l[name], l[n.Name.Name.String()] = append(l[name], n.Name.Name.String()), append(l[n.Name.Name.String()], name)
			}
			return n == c
		case *syntax.VarDecls:
			return true
		case *syntax.VarDecl:
			if n.Type != nil {
				l.add(n.Type, name)
			}
			if mayBeConstant(c, n) {
				l.add(n.Init, name)
			}
		case *syntax.MethodDecl:
			if n.Flags&syntax.Private == 0 {
				l.add(n, name)
			}
		default:
			l.add(n, name)
		}
		return false
	})
}

// Test returns a function that reports whether the change can affect a text, whose Unicode escapes must have been
// translated. The trees are those of all the sources.
func (c *Change) Test(ctx context.Context, trees []*syntax.File) (func(text string) bool, error) {
	supertypes, declarations := links{}, links{}
	for _, tree := range trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		eachClass(tree, supertypes.addSupertypes)
		if len(c.exposed) == 0 || len(tree.Classes) == 0 {
			continue
		}
		eachClass(tree, declarations.addDeclarations)
		var tops []string
		for _, class := range tree.Classes {
			tops = append(tops, class.Name.Name.String())
		}
		// A sealed class without "permits" has the subclasses of its file.
		for i, name := range tops[1:] {
			declarations[name], declarations[tops[i]] = append(declarations[name], tops[i]), append(declarations[tops[i]], name)
		}
		for _, imp := range tree.Imports {
			if imp.Static || imp.OnDemand {
				declarations.add(imp, tops[0])
			}
		}
	}
	words := map[string]bool{}
	supertypes.reach(words, c.inherited)
	declarations.reach(words, c.exposed)
	for _, word := range c.words {
		words[word] = true
	}
	return func(text string) bool {
		for word := range strings.FieldsFuncSeq(text, isSeparator) {
			if words[word] {
				return true
			}
		}
		return false
	}, nil
}

func isSeparator(r rune) bool {
	if r < 0x80 {
		return uint32(r|0x20-'a') >= 26 && uint32(r-'0') >= 10 && r != '_' && r != '$'
	}
	return !unicode.In(r, unicode.L, unicode.Nd, unicode.Nl, unicode.Mn, unicode.Mc, unicode.Sc, unicode.Pc)
}
