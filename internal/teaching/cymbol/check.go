package cymbol

import (
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// facts are what the checker learns and lowering needs.
type facts struct {
	global *scope
	// meanings holds the symbol that each name declares or uses, and types the type of each expression, by ID.
	meanings []*symbol
	types    []*typ
}

func (f *facts) meaning(name syntax.Name) *symbol { return f.meanings[name.ID] }

type checker struct {
	*langkit.Unit
	*facts
	scopes        *langkit.Scopes[*symbol]
	filler, sizer *symtab.Completer[*symbol]

	// Where the checker is. The function is nil outside any, and this is nil outside a method.
	scope          *scope
	function, this *symbol
}

func check(unit *langkit.Unit, program *syntax.Program) *facts {
	c := &checker{
		Unit:   unit,
		facts:  &facts{meanings: make([]*symbol, program.Names), types: make([]*typ, program.Exprs)},
		scopes: langkit.NewScopes[*symbol](unit),
	}
	c.filler = symtab.NewCompleter(func(s *symbol) *symtab.Lazy { return &s.filled }, c.fill)
	c.sizer = symtab.NewCompleter(func(s *symbol) *symtab.Lazy { return &s.sized }, c.size)

	c.global = c.scopes.Global("GlobalScope", prelude...)
	c.scope = c.global
	for _, t := range globalTypes {
		c.define(t)
	}
	c.enterNames(program.Decls, nil)
	c.resolveTypes(program.Decls, c.filler.Complete)
	c.checkSizes(program.Decls)
	c.checkBodies(program.Decls)
	c.global.Close()
	return c.facts
}

// declare makes the symbol for a declaration. It is not yet in any scope.
func (c *checker) declare(name syntax.Name, extent source.Span, kind sema.Kind, owner *symbol) *symbol {
	s := &symbol{Symbol: langkit.Symbol[*typ]{Ident: name.Text, Is: kind, Where: c.Declared(name.Span, extent), Of: unknownType}}
	if owner != nil {
		s.In = owner
		if owner.isFunction() || owner.Flags&sema.Local != 0 {
			s.Flags |= sema.Local
		}
	}
	c.meanings[name.ID] = s
	return s
}

// define adds s to the current scope. Of two symbols with one name, the first stays.
func (c *checker) define(s *symbol) {
	if s.Ident == "" {
		return
	}
	if earlier, added := c.scopes.Define(c.scope, s); !added {
		s.Flags |= sema.Local // its name does not identify it
		c.Duplicate(s.Where.Span, earlier, "duplicate.name", "'%s' is already declared in this scope", s.Ident)
	}
}

// lookup returns what a simple name means at its place, or nil.
func (c *checker) lookup(name syntax.Name) *symbol {
	s, _ := c.scopes.Lookup(c.scope, name.Text, name.Span, func(s *symbol) bool { return s.visibleFrom <= name.Start })
	return s
}

// use binds a simple name. If it is unknown, use reports that, suggests a name that suits, and returns nil.
func (c *checker) use(name syntax.Name, usage sema.Usage, suits func(*symbol) bool) *symbol {
	if name.Text == "" {
		return nil
	}
	s := c.lookup(name)
	if s != nil {
		return c.bind(name, s, usage)
	}
	candidates := langkit.Names(c.scope.Reachable(), func(s *symbol) bool { return suits(s) && s.visibleFrom <= name.Start })
	d := c.Unknown(name.Span, candidates, "undefined.name", "'%s' is not declared", name.Text)
	if later, ok := c.global.Own(name.Text); ok {
		d.Note(later.Where.Location, "this variable is visible only from the end of its declaration")
	}
	return nil
}

func (c *checker) bind(name syntax.Name, s *symbol, usage sema.Usage) *symbol {
	c.meanings[name.ID] = s
	if !name.IsKeyword {
		c.Ref(name.Span, s, usage)
	}
	return s
}

func (c *checker) typeNamed(name syntax.Name) *typ {
	s := c.use(name, 0, (*symbol).isType)
	switch {
	case s == nil:
		return unknownType
	case !s.isType():
		c.wrongKind(name, s, "type")
		return unknownType
	}
	return s.Of
}

// wrongKind reports that a name is used as a type, a value or a function, and is not one.
func (c *checker) wrongKind(name syntax.Name, s *symbol, want string) {
	declaredHere(c.Errorf(name.Span, "not.a."+want, "'%s' is a %s, not a %s", name.Text, s.Is, want), s)
}

// declaredHere points from a message to a symbol's declaration.
func declaredHere(d *diag.Diagnostic, s *symbol) {
	if s.Where.File != nil {
		d.Note(s.Where.Location, "'"+s.Ident+"' is declared here")
	}
}
