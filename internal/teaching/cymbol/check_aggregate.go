package cymbol

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

type completion = symtab.Completion[*symbol]

// declareAggregate makes the symbol and the type of a struct or class. Its members come later.
func (c *checker) declareAggregate(d *syntax.TypeDecl, owner *symbol) *symbol {
	s := c.declare(d.Name, d.Span, sema.Type, owner)
	s.aggregate, s.Of = &aggregate{decl: d, home: c.scope}, &typ{kind: structKind, name: s}
	if d.Keyword == syntax.KwClass {
		s.Is, s.Of.kind = sema.Class, classKind
	}
	return s
}

// fill enters the members of a struct or class, after those of its superclass, wherever that is declared.
func (c *checker) fill(in *completion, s *symbol) {
	super := c.superclass(in, s)
	s.scope = c.scopes.Open(s.home, symtab.Named, langkit.Header{
		Kind: s.decl.Keyword.String(), Name: s.Ident, Extent: s.decl.Span, Owner: s,
	})
	if super != nil {
		s.Of.super, s.ancestors = super.Of, super.ancestors+1
		c.scopes.Inherit(s.scope, super.scope)
	}
	c.scope = s.scope
	c.enterNames(s.decl.Members, s)
	c.resolveTypes(s.decl.Members, func(nested *symbol) { in.Need(nested) })
	c.scope = c.scope.Close()
}

// superclass returns the superclass of s, filled, or nil if there is none to be had.
func (c *checker) superclass(in *completion, s *symbol) *symbol {
	name := s.decl.Super
	super := c.use(name, 0, func(s *symbol) bool { return s.Is == sema.Class })
	if super == nil {
		return nil
	}
	if super.Is != sema.Class {
		declaredHere(c.Errorf(name.Span, "not.a.class", "'%s' is not a class, so it cannot be inherited from", name.Text), super)
		return nil
	}
	if in.Depth() <= source.MaxNesting {
		if cycle := in.Need(super); cycle != nil {
			first, chain := describeCycle(cycle, " : ")
			c.Errorf(first.decl.Super.Span, "inheritance.cycle", "'%s' inherits from itself: %s", first.Ident, chain)
			return nil
		}
	}
	if !super.filled.Done() || super.ancestors == source.MaxNesting {
		c.TooDeep(name.Span)
		return nil
	}
	return super
}

// checkSizes makes sure that the types among decls, and those nested in them, have a finite size.
func (c *checker) checkSizes(decls []syntax.Stmt) {
	for _, d := range decls {
		if d, ok := d.(*syntax.TypeDecl); ok {
			c.sizer.Complete(c.meaning(d.Name))
			c.checkSizes(d.Members)
		}
	}
}

// size needs the size of all that s holds by value: its superclass's part, and its fields other than pointers.
func (c *checker) size(in *completion, s *symbol) {
	need := func(part *typ) {
		switch {
		case part == nil || !part.isAggregate() || s.endless:
		case in.Depth() > langkit.MaxChain:
			c.TooLong(s.Where.Span)
		case !part.name.endless:
			if cycle := in.Need(part.name); cycle != nil {
				first, chain := describeCycle(cycle, " holds ")
				c.Errorf(first.Where.Span, "contains.itself", "'%s' contains itself, which needs a pointer: %s", first.Ident, chain)
				for _, member := range cycle {
					member.endless = true
				}
			}
		}
	}
	need(s.Of.super)
	for _, member := range s.scope.All() {
		if member.Is == sema.Field {
			need(member.Of)
		}
	}
}

// describeCycle spells a cycle out from the type that is declared first, and returns that type.
func describeCycle(cycle []*symbol, link string) (*symbol, string) {
	first := slices.MinFunc(cycle, func(a, b *symbol) int { return cmp.Compare(a.Where.Start, b.Where.Start) })
	start := slices.Index(cycle, first)
	names := make([]string, len(cycle)+1)
	for i := range names {
		names[i] = cycle[(start+i)%len(cycle)].Ident
	}
	return first, strings.Join(names, link)
}
