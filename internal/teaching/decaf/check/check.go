// Package check binds Decaf's names and works out its types, in two passes over the tree.
//
// The declaration pass (classes.go, locals.go) builds the whole scope tree:
//
//	global     the classes
//	  class    fields and methods; it inherits from the parent's class scope
//	    formal   "this" and the parameters
//	      local    a block's variables and lambdas
//	        formal   a lambda's parameters, and so on
//
// The typing pass (stmt.go, expr.go, names.go) goes back into each scope and looks names up. Since the tables are
// complete by then, classes and members can be used above their declarations. Locals must not be, so the pass marks
// each one ready as it goes by, and a lookup passes over those that are not.
//
// As in the course, only the first pass to find an error is heard. The rest still run, muted, because an editor
// wants to know what the names mean even in a broken program.
package check

import (
	"iter"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// Scope is a node of the scope tree.
type Scope = symtab.Scope[string, *Symbol]

// Info is what the passes learn about a tree.
type Info struct {
	// Classes has each parent before its children.
	Classes []*Symbol
	// Main is the entry point.
	Main  *Symbol
	facts []fact
}

// A fact is what is known of one node.
type fact struct {
	typ    *Type
	symbol *Symbol
	scope  *Scope
}

func (info *Info) of(n syntax.Node) *fact { return &info.facts[n.Where().ID] }

// TypeOf returns the type of an expression.
func (info *Info) TypeOf(x syntax.Expr) *Type { return info.of(x).typ }

// SymbolOf returns what a node declares, or the symbol that it names.
func (info *Info) SymbolOf(n syntax.Node) *Symbol { return info.of(n).symbol }

type checker struct {
	*Info
	unit   *langkit.Unit
	scopes *langkit.Scopes[*Symbol]
	global *Scope
	// rejected holds the work on faulty declarations, which is put off until the log is muted.
	rejected []func()

	context
	// quiet is set in the parts of a faulty call that the course does not check.
	quiet bool
}

// context is where in the program a pass is.
type context struct {
	scope         *Scope
	class, method *Symbol
	// function is the method, or the innermost lambda in it.
	function *Symbol
	inLoop   bool
	// returns collects the types of a lambda's return statements.
	returns []*Type
}

// Check runs both passes.
func Check(unit *langkit.Unit, program *syntax.Program) *Info {
	c := &checker{Info: &Info{facts: make([]fact, program.Nodes)}, unit: unit, scopes: langkit.NewScopes[*Symbol](unit)}
	c.global = c.scopes.Global("")
	c.endPass()

	c.declareClasses(program)
	for _, class := range c.Classes {
		c.declareMembers(class)
	}
	c.findMain()
	c.endPass()

	for _, class := range program.Classes {
		c.typeClass(class)
	}
	c.global.Close()
	return c.Info
}

func (c *checker) endPass() {
	if c.unit.Failed() {
		c.unit.Mute()
	}
	for ; len(c.rejected) > 0; c.rejected = c.rejected[1:] { // the work can add to the list
		c.rejected[0]()
	}
}

// errorAt reports an error at the token that starts at pos. Types among args are written as the course writes them.
func (c *checker) errorAt(pos source.Pos, code, format string, args ...any) *diag.Diagnostic {
	if c.quiet || c.unit.Muted() {
		return new(diag.Diagnostic)
	}
	for i, arg := range args {
		if t, ok := arg.(*Type); ok {
			args[i] = t.Notation()
		}
	}
	return c.unit.Errorf(syntax.TokenAt(c.unit.File, pos), code, format, args...)
}

// unknown reports a name that means nothing, at pos, and suggests a near spelling.
func (c *checker) unknown(name syntax.Name, pos source.Pos, candidates iter.Seq[string], code, format string, args ...any) {
	if c.quiet {
		c.unit.Unbound(name.Span)
		return
	}
	d := c.unit.Unknown(name.Span, candidates, code, format, args...)
	if d.Start = pos; pos > name.Start {
		d.Span = syntax.TokenAt(c.unit.File, pos)
	}
}

func (c *checker) conflict(s, earlier *Symbol) {
	at := c.unit.File.Position(earlier.Pos)
	c.unit.Duplicate(source.Span{Start: s.Pos, End: s.Where.End}, earlier, "conflict",
		"declaration of '%s' here conflicts with earlier declaration at (%d,%d)", s.Ident, at.Line, at.Column)
}
