package lookup

import (
	"github.com/ambit/ambit/internal/java/info"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/types"
	"github.com/ambit/ambit/source"
)

// Kind tells what one link of an Env holds.
type Kind uint8

// The kinds of link.
const (
	Empty     Kind = iota // nothing but a new Frame
	Variable              // a local variable or a parameter
	LocalType             // a local class, or a type parameter outside its class's body
	Barrier               // the start of a static class's header
	Body                  // the members and type parameters of Frame.Class
	Top                   // the imports and the package
)

// Env is all that is in scope at one place.
type Env struct {
	Parent *Env
	*Frame
	Symbol types.Symbol // of a Variable or LocalType
	Name   names.Name
	Kind   Kind
	// run counts the Variable and LocalType links in a row that end here, up to longRun. Index has any beyond that.
	run   uint8
	index *localIndex
}

// Frame is the member whose code a place belongs to.
type Frame struct {
	File *File
	// Class is the innermost class, and Method is nil outside a method or constructor.
	Class  *types.Class
	Method *types.Method
	// Field is the one whose initializer this is.
	Field *types.Var
	// Static marks a static context, and Prologue an early construction context (JLS 8.1.3, 8.8.7).
	Static, Prologue bool
	// Initializer marks a field's initializer or an initializer block.
	Initializer bool
	// Provider marks the name of a service's provider, whose enclosing classes need not be accessible (JLS 7.7.4).
	Provider bool

	// links is where the scopes inside the frame are allocated.
	links *Links
}

// EnvAt returns what attribution had in scope at the character that starts at a position. Outside all classes, that is top.
func EnvAt(in *info.Info, top *Env, at source.Pos) *Env {
	if found, ok := in.ScopeAt(at).(*Env); ok {
		return found
	}
	return top
}

// In returns e with another frame.
func (e *Env) In(frame Frame) *Env { return e.links.In(e, frame) }

// Declare returns e with one more variable, local class or type parameter.
func (e *Env) Declare(s types.Symbol) *Env {
	kind := LocalType
	if _, ok := s.(*types.Var); ok {
		kind = Variable
	}
	link := e.links.env()
	link.Parent, link.Frame, link.Symbol, link.Name, link.Kind = e, e.Frame, s, s.Base().Name, kind
	if link.run = min(e.run+1, longRun); e.run == longRun {
		link.index = e.indexWith(link)
	}
	return link
}

// DeclareAll returns e with type parameters. Of two with one name, the first counts.
func (e *Env) DeclareAll(params []*types.TypeVar) *Env {
	for i := len(params) - 1; i >= 0; i-- {
		e = e.Declare(params[i])
	}
	return e
}

// Header returns the scope of the type parameter bounds and supertypes of c, which is declared in e (JLS 6.3).
func (e *Env) Header(c *types.Class) *Env {
	if c.Is(types.Static) {
		e = &Env{Parent: e, Frame: e.Frame, Kind: Barrier}
	}
	return e.DeclareAll(c.TypeParams)
}

// Inside returns the scope of the body of c, which is declared in e.
func (e *Env) Inside(c *types.Class) *Env {
	return &Env{Parent: e, Frame: &Frame{File: e.File, Class: c}, Kind: Body}
}

// Member returns the scope of a member of the class whose body e is. The method may be nil.
func (e *Env) Member(m *types.Method, static bool) *Env { return e.links.Member(e, m, static) }

// A Level is one of the classes around a place, and how that place relates to its instance.
type Level struct {
	Class            *types.Class
	Static, Prologue bool
}

// Problem returns what stands in the way of using the level's instance.
func (l Level) Problem() Problem {
	switch {
	case l.Static:
		return NotStatic
	case l.Prologue:
		return TooEarly
	}
	return None
}

// Levels yields the classes around e, innermost first.
func (e *Env) Levels(yield func(Level) bool) {
	static := false
	for frame := e.Frame; e != nil; e = e.Parent {
		switch e = e.skipIndexed(); e.Kind {
		case Barrier:
			static = true
		case Body:
			static = static || frame.Static
			if !yield(Level{Class: e.Class, Static: static, Prologue: frame.Prologue}) {
				return
			}
			static, frame = static || e.Class.Is(types.Static), e.Parent.Frame
		}
	}
}

// Local returns the declaration of the given kind and name that the innermost member has in scope, or nil.
func (e *Env) Local(kind Kind, name names.Name) types.Symbol {
	for ; e != nil && e.Kind != Body; e = e.Parent {
		if e = e.skipTo(kind, name); e.Name == name && e.Kind == kind {
			return e.Symbol
		}
	}
	return nil
}
