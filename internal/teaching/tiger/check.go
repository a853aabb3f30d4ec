package tiger

import (
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// facts are what the checker learns and lowering needs.
type facts struct {
	// meanings holds the symbol that each name declares or uses, by the name's ID.
	meanings []*symbol
	// onStrings holds the comparisons whose operands are strings.
	onStrings map[*syntax.Binary]bool
	// assignments holds where each assignment starts, in order.
	assignments []source.Pos
}

type checker struct {
	*langkit.Unit
	*facts
	environments
	aliases *symtab.Completer[*symbol]

	// function is the one being checked, or nil in the main program. inLoop tells that a break is allowed.
	function *symbol
	inLoop   bool
}

func check(unit *langkit.Unit, program *syntax.Program) *facts {
	c := &checker{
		Unit:         unit,
		facts:        &facts{meanings: make([]*symbol, program.Names), onStrings: map[*syntax.Binary]bool{}},
		environments: newEnvironments(unit),
	}
	c.aliases = symtab.NewCompleter(func(s *symbol) *symtab.Lazy { return &s.resolved }, c.resolveAlias)

	c.open("base", unit.Whole(), nil)
	for _, t := range baseTypes {
		c.define(c.types, t)
	}
	for _, f := range library {
		c.define(c.values, f.symbol)
	}
	c.expr(program.Body)
	if c.scope != nil {
		unit.Outline = outline(c.scope)
	}
	c.close()
	return c.facts
}

// outline lists what the outermost lets declare.
func outline(base *sema.Scope) (symbols []sema.Symbol) {
	for _, scope := range base.Children {
		if scope.Kind == "let" {
			symbols = append(symbols, scope.Symbols...)
		}
	}
	return symbols
}

// declare makes the symbol for a declaration. It is not yet in any environment.
func (c *checker) declare(name syntax.Name, extent source.Span, kind sema.Kind, t *typ, owner *symbol) *symbol {
	s := &symbol{
		Symbol: langkit.Symbol[*typ]{
			Ident: name.Text, Is: kind, Flags: sema.Local, In: orNil(owner), Where: c.Declared(name.Span, extent), Of: t,
		},
		function: owner,
	}
	c.meanings[name.ID] = s
	c.Def(s)
	return s
}

// use binds a name in an environment. If it is not there, use reports that and returns nil.
func (c *checker) use(env *environment, name syntax.Name, what string, usage sema.Usage) *symbol {
	if name.Text == "" {
		return nil
	}
	s := c.lookup(env, name)
	if s == nil {
		c.Unknown(name.Span, langkit.Names(env.All(), nil), "undefined."+what, "undefined %s '%s'", what, name.Text)
		return nil
	}
	c.bind(name, s, usage)
	return s
}

// useField binds a name among the fields of a record, or returns nil.
func (c *checker) useField(r *record, name syntax.Name, usage sema.Usage) *symbol {
	s := c.field(r, name)
	if s != nil {
		c.bind(name, s, usage)
	}
	return s
}

func (c *checker) bind(name syntax.Name, s *symbol, usage sema.Usage) {
	c.meanings[name.ID] = s
	c.Ref(name.Span, s, usage)
}

func (c *checker) typeNamed(name syntax.Name) *typ {
	if s := c.use(c.types, name, "type", 0); s != nil {
		return s.Of
	}
	return unknownType
}

// expect checks an expression that must fit a type. The role says what it is there for.
func (c *checker) expect(e syntax.Expr, want *typ, role string) {
	if got := c.expr(e); !got.fits(want) {
		c.explain(c.Errorf(e.Extent(), "type.mismatch", "%s must be %s, but this is %s", role, want, got), want, got)
	}
}

// expectNoValue checks an expression whose value would have nowhere to go.
func (c *checker) expectNoValue(e syntax.Expr, role string) {
	if got := c.expr(e); !got.fits(unitType) {
		c.Errorf(e.Extent(), "unexpected.value", "%s must produce no value, but this is %s", role, got)
	}
}

// explain adds to a message in which two different types have one name.
func (c *checker) explain(d *diag.Diagnostic, a, b *typ) {
	if a == b || a.String() != b.String() {
		return
	}
	for _, t := range []*typ{a, b} {
		if t.name != nil && t.name.Where.File != nil {
			d.Note(t.name.Where.Location, "this declares a type of its own, whatever its name or shape")
		}
	}
}

// declaredHere points from a message to a symbol's declaration.
func declaredHere(d *diag.Diagnostic, s *symbol) {
	if s.Where.File == nil {
		d.Note(source.Location{}, "the base environment has "+s.Signature())
	} else {
		d.Note(s.Where.Location, "'"+s.Ident+"' is declared here")
	}
}
