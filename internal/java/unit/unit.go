// Package unit holds what attribution finds out about one Java file, in tables beside its immutable tree.
// Attribution writes a Unit; the later checks and the views read it. It belongs to one goroutine.
package unit

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Unit is one file under analysis.
type Unit struct {
	Universe *types.Universe
	File     *syntax.File
	// Classes are all that the file declares, local and anonymous ones too, each after the one around it.
	Classes []*types.Class
	// Diagnostics are those of attribution and the later checks, in no order. See also SyntaxErrors.
	Diagnostics []diag.Diagnostic
	// Unknown holds the names that could not be bound, with or without an error, in no order.
	Unknown []source.Span
	// Bindings lists the pattern variables with the extents in which they are in scope.
	Bindings []BindingScope
	// Lombok tells that the file may use Lombok, which changes some rules.
	Lombok bool
	// Watcher is nil unless attribution is being traced.
	Watcher Watcher

	bodies   *syntax.BodyParser
	facts    []fact
	values   []constant.Value
	thrown   [][]types.Type
	nodes    []syntax.Node
	reported map[source.Pos]bool
}

// BindingScope is one stretch of text in which a pattern variable is in scope (JLS 6.3.1).
type BindingScope struct {
	Var    *types.Var
	Extent source.Span
}

type fact struct {
	typ    types.Type
	symbol types.Symbol
	// value indexes Unit.values. link indexes Unit.thrown for an expression, and Unit.nodes for a statement.
	value, link int32
}

// New returns an empty Unit.
func New(universe *types.Universe, file *syntax.File) *Unit {
	u := &Unit{bodies: syntax.NewBodyParser(file)}
	u.start(universe, file)
	return u
}

// Reset empties u for another file, and reuses its memory. No node, local symbol or slice that came from u may be
// in use, apart from Diagnostics and Unknown.
func (u *Unit) Reset(universe *types.Universe, file *syntax.File) {
	u.bodies.Reset(file)
	clear(u.facts)
	u.start(universe, file)
}

func (u *Unit) start(universe *types.Universe, file *syntax.File) {
	*u = Unit{
		Universe: universe, File: file, bodies: u.bodies, facts: u.facts[:0],
		values: append(u.values[:0], constant.Value{}), thrown: append(u.thrown[:0], nil), nodes: append(u.nodes[:0], nil),
	}
	u.grow(file.NodeCount)
}

func (u *Unit) grow(count int) {
	if more := count - len(u.facts); more > 0 {
		u.facts = slices.Grow(u.facts, more)[:count]
	}
}

// Body returns the statements of a method or initializer, and parses them if the outline deferred that.
func (u *Unit) Body(b *syntax.Block) *syntax.Block {
	if b == nil || !b.Deferred {
		return b
	}
	if u.facts[b.Number].link == 0 {
		parsed := u.bodies.Parse(b)
		u.grow(u.bodies.NodeCount())
		u.link(b, parsed)
	}
	return u.nodes[u.facts[b.Number].link].(*syntax.Block)
}

// SyntaxErrors returns the errors of the outline and of the bodies that have been parsed.
func (u *Unit) SyntaxErrors() []diag.Diagnostic {
	return slices.Concat(u.File.Errors, u.bodies.Errors())
}

// NodeCount is one more than the highest NodeID so far.
func (u *Unit) NodeCount() int { return len(u.facts) }

// TypeOf returns the type of an expression (after capture), of a type as written, or of a pattern.
// That of a lambda or method reference is its functional interface. It is never nil.
func (u *Unit) TypeOf(n syntax.Node) types.Type {
	if t := u.facts[n.ID()].typ; t != nil {
		return t
	}
	return types.Invalid
}

// SymbolOf returns a node's symbol, or nil:
//
//	*Ident                      what the name declares or means; for "X::new", the constructor
//	*New, *ConstructorCall      the constructor; for an anonymous class, that of its superclass
//	*EnumConstant               the constructor (the field is at its Name)
//	*ClassDecl, *MethodDecl     the symbol, also at the Name; a record component's is the field
//	*VarDecl                    likewise
//	*This, *Super               the class whose instance it is
//
// The name of a *Select, *Call or *MethodRef has the symbol; the node itself has none. See also Referent.
func (u *Unit) SymbolOf(n syntax.Node) types.Symbol { return u.facts[n.ID()].symbol }

// Referent returns the symbol that a simple or qualified name means, or nil. It looks through parentheses, type
// arguments and type annotations.
func (u *Unit) Referent(e syntax.Expr) types.Symbol {
	switch e := e.(type) {
	case *syntax.Ident:
		return u.facts[e.Number].symbol
	case *syntax.Select:
		return u.facts[e.Name.Number].symbol
	case *syntax.Paren:
		return u.Referent(e.X)
	case *syntax.GenericType:
		return u.Referent(e.Type)
	case *syntax.AnnotatedType:
		return u.Referent(e.Type)
	}
	return nil
}

// ValueOf returns the value of a constant expression (JLS 15.29), or the zero Value.
func (u *Unit) ValueOf(e syntax.Expr) constant.Value { return u.values[u.facts[e.ID()].value] }

// Thrown returns the exceptions, checked or not, that a node itself declares:
//
//	*Call, *New, *ConstructorCall, *EnumConstant   those of the invocation; a lone unknown type if it is not bound
//	*MethodDecl of a constructor                   those of its implicit "super()"
//	*ClassDecl with a default constructor          likewise
//	*VarDecl or expression that is a resource      those of its close method
//	*Lambda                                        those that its function type allows
func (u *Unit) Thrown(n syntax.Node) []types.Type { return u.thrown[u.facts[n.ID()].link] }

// TargetOf returns the statement that a *Break, *Continue or *Yield leaves or continues, or nil. It is a loop or a
// *Switch, or for a break with a label the *Labeled.
func (u *Unit) TargetOf(jump syntax.Stmt) syntax.Node { return u.nodes[u.facts[jump.ID()].link] }

// ResultOf returns the result type of a lambda's function type, which is unknown if it has none.
func (u *Unit) ResultOf(lambda *syntax.Lambda) types.Type {
	if sig, problem := types.FunctionType(u.TypeOf(lambda)); problem == "" {
		return sig.Result
	}
	return types.Invalid
}

// SetType records the type of a node.
func (u *Unit) SetType(n syntax.NodeID, t types.Type) { u.facts[n].typ = t }

// SetSymbol records the symbol of a node.
func (u *Unit) SetSymbol(n syntax.NodeID, s types.Symbol) {
	u.facts[n].symbol = s
	if u.Watcher != nil {
		u.Watcher.Bound(n)
	}
}

// SetValue records the value of an expression, if it is a constant.
func (u *Unit) SetValue(n syntax.NodeID, v constant.Value) {
	if v.Valid() {
		u.facts[n].value = int32(len(u.values))
		u.values = append(u.values, v)
	}
}

// SetThrown records the exceptions of a node.
func (u *Unit) SetThrown(n syntax.Node, thrown []types.Type) {
	u.facts[n.ID()].link = 0
	if len(thrown) > 0 {
		u.facts[n.ID()].link = int32(len(u.thrown))
		u.thrown = append(u.thrown, thrown)
	}
}

// SetTarget records where a jump goes.
func (u *Unit) SetTarget(jump syntax.Stmt, target syntax.Node) { u.link(jump, target) }

func (u *Unit) link(from, to syntax.Node) {
	u.facts[from.ID()].link = int32(len(u.nodes))
	u.nodes = append(u.nodes, to)
}
