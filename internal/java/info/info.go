// Package info holds what attribution finds out about one Java file, in tables beside its immutable tree.
// Attribution writes an Info; the later checks and the views read it. It belongs to one goroutine.
package info

import (
	"slices"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/internal/reuse"
	"github.com/ambit/ambit/source"
)

// Info is one file under analysis.
type Info struct {
	Universe *types.Universe
	File     *syntax.File
	// Classes are all that the file declares, local and anonymous ones too, each after the one around it.
	Classes []*types.Class
	// Diagnostics are those of attribution and the later checks, in no order. See also SyntaxErrors.
	Diagnostics []diag.Diagnostic
	// Unknown holds the names that could not be bound, with or without an error, in no order.
	Unknown []source.Span
	// Assumed holds the names that are bound though something missing could change them. Attribution ends by sorting it.
	Assumed []source.Span
	// Bindings lists the pattern variables with the extents in which they are in scope.
	Bindings []BindingScope
	// Implied lists the calls that no name spells, and Functions the lambdas and method references, in no order.
	Implied   []ImpliedCall
	Functions []syntax.Expr
	// Uses joins the flags of all the symbols that names and creations are bound to, and UsesInternal tells that one is
	// an internal class of the JDK. Notable lists the few nodes that javac's usual warnings can otherwise be about:
	// locks, what may hold an object weakly, calls that pass a whole array to "...", and local variables that have
	// annotations or no written type. They spare most files a walk.
	Uses         types.Flags
	UsesInternal bool
	Notable      []syntax.Node
	// Previews holds the uses of a preview feature that is enabled.
	Previews []syntax.Node
	// Shadowed holds the caught types that no exception gets to, since earlier clauses take them all.
	Shadowed []source.Span
	// Lombok tells that the file may use Lombok, which changes some rules.
	Lombok bool
	// Unadvised tells that nobody will read the diagnostics, so that no search for a suggestion is needed.
	Unadvised bool
	// Watcher is nil unless attribution is being traced.
	Watcher Watcher
	// Links is the memory of the scopes. It belongs to package lookup, which imports this one.
	Links interface{ Reset() }

	bodies        *syntax.BodyParser
	vars          reuse.Slab[types.Var]
	inferVars     reuse.Slab[types.InferVar]
	facts         []fact
	values        []constant.Value
	thrown        [][]types.Type
	nodes         []syntax.Node
	scopes        []scopeMark
	forgoesScopes bool
	reused        bool
	met           Traits
	details       details
	reassigned    []*types.Var
	mayBeConstant map[*types.Var]bool
	reassignedSet map[*types.Var]bool
}

// BindingScope is one stretch of text in which some pattern variables are in scope (JLS 6.3.1).
type BindingScope struct {
	Vars   []*types.Var
	Extent source.Span
}

type fact struct {
	typ    types.Type
	symbol types.Symbol
	// value indexes Info.values, or for a method has the Traits that it lacks. link indexes Info.thrown for an expression, and Info.nodes for a statement.
	value, link int32
}

// New returns an empty Info.
func New(universe *types.Universe, file *syntax.File) *Info {
	// With this much room, a search that parses a body or two need not grow the table.
	const roomForBodies = 512
	in := &Info{bodies: syntax.NewBodyParser(file), facts: make([]fact, 0, file.NodeCount+roomForBodies)}
	in.start(universe, file)
	return in
}

// Reset empties in for another file, and reuses its memory. No node, local symbol or slice that came from in may be
// in use, apart from Diagnostics, Unknown and Assumed.
func (in *Info) Reset(universe *types.Universe, file *syntax.File) {
	in.bodies.Reset(file)
	in.vars.Reset()
	in.inferVars.Reset()
	if in.Links != nil {
		in.Links.Reset()
	}
	in.details.reset()
	clear(in.facts)
	clear(in.Implied)
	clear(in.Notable)
	in.reused = true
	in.start(universe, file)
}

func (in *Info) start(universe *types.Universe, file *syntax.File) {
	*in = Info{
		Universe: universe, File: file, bodies: in.bodies, vars: in.vars, inferVars: in.inferVars, Links: in.Links, details: in.details,
		reused: in.reused, facts: in.facts[:0], Implied: in.Implied[:0], Functions: in.Functions[:0], Notable: in.Notable[:0],
		values: append(in.values[:0], constant.Value{}), thrown: append(in.thrown[:0], nil), nodes: append(in.nodes[:0], nil),
	}
	in.growFacts()
}

// growFacts makes room for all the nodes that have been parsed.
func (in *Info) growFacts() {
	grow, count := reuse.Grow[fact], in.bodies.NodeCount()
	if in.reused {
		grow = reuse.GrowRarely
	}
	in.facts = grow(in.facts, count-len(in.facts))[:count]
}

// Body returns the statements of a method or initializer, and parses them if the outline deferred that.
func (in *Info) Body(b *syntax.Block) *syntax.Block {
	if b == nil || !b.Deferred {
		return b
	}
	if in.parse(b) {
		in.growFacts()
	}
	return in.nodes[in.facts[b.Number].link].(*syntax.Block)
}

// parse reports whether a body, which may be nil, was yet to be parsed.
func (in *Info) parse(b *syntax.Block) bool {
	if b == nil || !b.Deferred || in.facts[b.Number].link != 0 {
		return false
	}
	in.link(b, in.bodies.Parse(b))
	return true
}

// ParseBodies calls Body for all that are deferred. Parsing and attributing by turns is slower, since each drives the other
// out of the processor's caches.
func (in *Info) ParseBodies() {
	for _, class := range in.File.Classes {
		in.parseBodiesOf(class)
	}
	in.growFacts()
}

func (in *Info) parseBodiesOf(class *syntax.ClassDecl) {
	for _, member := range class.Members {
		switch member := member.(type) {
		case *syntax.MethodDecl:
			in.parse(member.Body)
		case *syntax.Initializer:
			in.parse(member.Body)
		case *syntax.ClassDecl:
			in.parseBodiesOf(member)
		}
	}
}

// Text returns the text of the file, which like the bodies is good until Reset.
func (in *Info) Text() string { return in.bodies.Text() }

// NewVar returns memory for the symbol of a variable that is not a field.
func (in *Info) NewVar() *types.Var { return in.vars.New() }

// NewInferVar returns memory for an inference variable. Most are soon garbage, so only so many live as long as in.
func (in *Info) NewInferVar() *types.InferVar {
	const mostKept = 4096
	if in.inferVars.Len() >= mostKept || in.KeepsScopes() {
		return new(types.InferVar)
	}
	return in.inferVars.New()
}

// KeepsScopes reports whether ScopeAt will answer.
func (in *Info) KeepsScopes() bool { return !in.forgoesScopes }

// SyntaxErrors returns the errors of the outline and of the bodies that have been parsed.
func (in *Info) SyntaxErrors() []diag.Diagnostic {
	return slices.Concat(in.File.Errors, in.bodies.Errors())
}

// NodeCount is one more than the highest NodeID so far.
func (in *Info) NodeCount() int { return len(in.facts) }

// TypeOf returns the type of an expression (after capture), of a type as written, or of a pattern.
// That of a lambda or method reference is its functional interface. It is never nil.
func (in *Info) TypeOf(n syntax.Node) types.Type {
	if t := in.facts[n.ID()].typ; t != nil {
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
func (in *Info) SymbolOf(n syntax.Node) types.Symbol { return in.facts[n.ID()].symbol }

// Referent returns the symbol that a simple or qualified name means, or nil. It looks through parentheses, type
// arguments and type annotations.
func (in *Info) Referent(e syntax.Expr) types.Symbol {
	switch e := e.(type) {
	case *syntax.Ident:
		return in.facts[e.Number].symbol
	case *syntax.Select:
		return in.facts[e.Name.Number].symbol
	case *syntax.Paren:
		return in.Referent(e.X)
	case *syntax.GenericType:
		return in.Referent(e.Type)
	case *syntax.AnnotatedType:
		return in.Referent(e.Type)
	}
	return nil
}

// ValueOf returns the value of a constant expression (JLS 15.29), or the zero Value.
func (in *Info) ValueOf(e syntax.Expr) constant.Value { return in.values[in.facts[e.ID()].value] }

// Thrown returns the exceptions, checked or not, that a node itself declares:
//
//	*Call, *New, *ConstructorCall, *EnumConstant   those of the invocation; a lone unknown type if it is not bound
//	*MethodDecl of a constructor                   those of its implicit "super()"
//	*ClassDecl with a default constructor          likewise
//	*VarDecl or expression that is a resource      those of its close method
//	*Lambda                                        those that its function type allows
func (in *Info) Thrown(n syntax.Node) []types.Type { return in.thrown[in.facts[n.ID()].link] }

// TargetOf returns the statement that a *Break, *Continue or *Yield leaves or continues, or nil. It is a loop or a
// *Switch, or for a break with a label the *Labeled.
func (in *Info) TargetOf(jump syntax.Stmt) syntax.Node { return in.nodes[in.facts[jump.ID()].link] }

// ResultOf returns the result type of a lambda's function type, which is unknown if it has none.
func (in *Info) ResultOf(lambda *syntax.Lambda) types.Type {
	if sig, problem := types.FunctionType(in.TypeOf(lambda)); problem == "" {
		return sig.Result
	}
	return types.Invalid
}

// SetType records the type of a node.
func (in *Info) SetType(n syntax.NodeID, t types.Type) { in.facts[n].typ = t }

// SetSymbol records the symbol of a node.
func (in *Info) SetSymbol(n syntax.NodeID, s types.Symbol) {
	if in.facts[n].symbol = s; s != nil {
		in.Uses |= s.Base().Flags
	}
	if in.Watcher != nil {
		in.Watcher.Bound(n)
	}
}

// SetValue records the value of an expression, if it is a constant.
func (in *Info) SetValue(n syntax.NodeID, v constant.Value) {
	if v.Valid() {
		in.facts[n].value = int32(len(in.values))
		in.values = append(reuse.Grow(in.values, 1), v)
	}
}

// SetThrown records the exceptions of a node.
func (in *Info) SetThrown(n syntax.Node, thrown []types.Type) {
	in.facts[n.ID()].link = 0
	if len(thrown) > 0 {
		in.Meet(Throws)
		in.facts[n.ID()].link = int32(len(in.thrown))
		in.thrown = append(in.thrown, thrown)
	}
}

// SetTarget records where a jump goes.
func (in *Info) SetTarget(jump syntax.Stmt, target syntax.Node) { in.link(jump, target) }

func (in *Info) link(from, to syntax.Node) {
	in.facts[from.ID()].link = int32(len(in.nodes))
	in.nodes = append(in.nodes, to)
}
