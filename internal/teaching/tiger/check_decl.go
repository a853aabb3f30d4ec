package tiger

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

func (c *checker) let(e *syntax.Let) *typ {
	c.open("let", e.Span, nil)
	defer c.close()
	for _, group := range e.Groups {
		switch group := group.(type) {
		case *syntax.VarDecl:
			c.varDecl(group)
		case *syntax.TypeGroup:
			c.typeGroup(group.Decls)
		case *syntax.FuncGroup:
			c.funcGroup(group.Decls)
		}
	}
	return c.sequence(e.Body)
}

func (c *checker) varDecl(d *syntax.VarDecl) {
	var t *typ
	if d.Type.Text != "" {
		t = c.typeNamed(d.Type)
		c.expect(d.Value, t, "the initial value")
	} else if t = c.expr(d.Value); t == nilType {
		c.Errorf(d.Span, "untyped.nil", "'%s' needs a declared record type, since nil does not tell which", d.Name.Text)
		t = unknownType
	}
	s := c.declare(d.Name, d.Span, sema.Variable, t, c.function)
	if d.Type.Text == "" {
		s.Flags |= sema.Inferred
	}
	if s.Ident != "" {
		c.define(c.values, s)
	}
}

// distinct adds s to a set whose names must differ. It reports a second use of a name, and returns false.
func (c *checker) distinct(set *nameSet, s *symbol, where string) bool {
	if s.Ident == "" {
		return false
	}
	earlier, added := set.Define(s.Ident, s)
	if !added {
		c.Duplicate(head(s), earlier, "duplicate.name", "'%s' is declared twice in %s", s.Ident, where)
	}
	return added
}

// head is a declaration up to the end of its name.
func head(s *symbol) source.Span { return source.Span{Start: s.Where.Extent.Start, End: s.Where.End} }

// typeGroup enters all the names, then finds what each alias stands for, and then fills the new types in.
// A record or array is a type from the start, even while it is empty, which is why a cycle may pass through one.
func (c *checker) typeGroup(decls []syntax.TypeDecl) {
	group := newNameSet()
	for _, d := range decls {
		s := c.declare(d.Name, d.Span, sema.Type, unknownType, c.function)
		switch d.Form {
		case syntax.ArrayForm:
			s.Of = &typ{kind: arrayKind, name: s}
		case syntax.RecordForm:
			s.Is, s.Of = sema.Record, &typ{kind: recordKind, name: s}
		}
		if c.distinct(group, s, "one group of types") {
			c.define(c.types, s)
		}
	}
	for _, d := range decls {
		if d.Form == syntax.AliasForm {
			c.meanings[d.Name.ID].target = c.use(c.types, d.Of, "type", 0)
		}
	}
	for _, d := range decls {
		c.aliases.Complete(c.meanings[d.Name.ID])
	}
	for _, d := range decls {
		switch s := c.meanings[d.Name.ID]; d.Form {
		case syntax.ArrayForm:
			s.Of.element = c.typeNamed(d.Of)
		case syntax.RecordForm:
			s.Of.record = c.recordFields(s, d.Fields)
		}
	}
}

// resolveAlias gives an alias the type at the end of its chain. The aliases of a cycle stay unknown.
func (c *checker) resolveAlias(in *symtab.Completion[*symbol], s *symbol) {
	switch {
	case s.target == nil:
		return
	case in.Depth() > langkit.MaxChain:
		c.TooLong(head(s))
	case s.target.target != nil:
		if cycle := in.Need(s.target); cycle != nil {
			c.aliasCycle(cycle)
		}
	}
	s.Of = s.target.Of
}

func (c *checker) aliasCycle(cycle []*symbol) {
	first := slices.MinFunc(cycle, func(a, b *symbol) int { return cmp.Compare(a.Where.Start, b.Where.Start) })
	names := []string{first.Ident}
	for s := first; len(names) <= len(cycle); s = s.target {
		names = append(names, s.target.Ident)
	}
	c.Errorf(head(first), "alias.cycle", "these aliases form a cycle that passes through no record or array: %s",
		strings.Join(names, " = "))
}

func (c *checker) recordFields(owner *symbol, fields []syntax.TypedName) *record {
	c.beginView("record", owner.Where.Extent, owner)
	defer c.endView()
	r := &record{fields: newNameSet(), scope: c.scope}
	for _, f := range fields {
		if s := c.declare(f.Name, f.Span, sema.Field, c.typeNamed(f.Type), owner); c.distinct(r.fields, s, "one record") {
			c.showDefinition(s, nil)
		}
	}
	return r
}

// funcGroup enters all the headers before it checks any body.
func (c *checker) funcGroup(decls []syntax.FuncDecl) {
	group := newNameSet()
	for i := range decls {
		if f := c.funcHeader(&decls[i]); c.distinct(group, f, "one group of functions") {
			c.define(c.values, f)
		}
	}
	for i := range decls {
		c.funcBody(&decls[i])
	}
}

func (c *checker) funcHeader(d *syntax.FuncDecl) *symbol {
	t := &typ{kind: functionKind, params: make([]*symbol, len(d.Params)), result: unitType}
	f := c.declare(d.Name, d.Span, sema.Function, t, c.function)
	for i, p := range d.Params {
		t.params[i] = c.declare(p.Name, p.Span, sema.Parameter, c.typeNamed(p.Type), f)
	}
	if d.Result.Text != "" {
		t.result = c.typeNamed(d.Result)
	}
	return f
}

func (c *checker) funcBody(d *syntax.FuncDecl) {
	f, outer, inLoop := c.meanings[d.Name.ID], c.function, c.inLoop
	c.function, c.inLoop = f, false
	c.open("function", d.Span, f)

	params := newNameSet()
	for _, p := range f.Of.params {
		if c.distinct(params, p, "one list of parameters") {
			c.define(c.values, p)
		}
	}
	if f.Of.result == unitType {
		c.expectNoValue(d.Body, "the body of a procedure")
	} else {
		c.expect(d.Body, f.Of.result, "the function's result")
	}

	c.close()
	c.function, c.inLoop = outer, inLoop
}
