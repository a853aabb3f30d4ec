package check

import (
	"strings"

	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Symbol is a class, a field, a method, a variable, a parameter or, as a sema.Function, a lambda.
type Symbol struct {
	langkit.Symbol[*Type]
	Node syntax.Node
	// Scope is a class's members, or the formal scope of a method or lambda.
	Scope *Scope
	// Super is the class that a class extends, or the method that a method overrides.
	Super *Symbol
	// This and Params are in a formal scope.
	This   *Symbol
	Params []*Symbol
	// Pos is the position that the course gives for the declaration.
	Pos source.Pos

	// ready is set once the typing pass has gone by a local's declaration.
	ready bool
	// depth is a class's number of ancestors, and unimplemented its number of abstract methods, inherited or not.
	depth, unimplemented int32
}

// Length is the one method of an array.
var Length = &Symbol{Symbol: langkit.Symbol[*Type]{Ident: "length", Is: sema.Method, Of: funcType(nil, Int)}}

// newSymbol makes the symbol that a node declares. It is not yet in any scope.
func (c *checker) newSymbol(n syntax.Node, name syntax.Name, kind sema.Kind, owner *Symbol) *Symbol {
	s := &Symbol{Pos: n.Where().Pos, Node: n}
	s.Ident, s.Is, s.Where = name.Text, kind, c.unit.Declared(name.Span, n.Where().Span)
	if owner != nil {
		s.In = owner
	}
	if s.IsLocal() || kind == sema.Function {
		s.Flags = sema.Local
	}
	c.of(n).symbol = s
	return s
}

// define enters s in a scope, unless a syntax error took its name.
func (c *checker) define(scope *Scope, s *Symbol) {
	if s.Ident != "" {
		c.scopes.Define(scope, s)
	}
}

// reject keeps s out of its scope while errors are being reported. Afterwards it gets its name if that is free.
func (c *checker) reject(scope *Scope, s *Symbol) {
	if _, taken := scope.Own(s.Ident); taken {
		s.Flags |= sema.Local // only its position tells it from its namesake
	}
	c.rejected = append(c.rejected, func() { c.define(scope, s) })
}

var modifierTraits = [...]sema.Traits{syntax.Static: sema.Static, syntax.Abstract: sema.Abstract}

// IsLocal reports whether s is a local variable or a parameter.
func (s *Symbol) IsLocal() bool { return s.Is == sema.Variable || s.Is == sema.Parameter }

// IsStatic reports whether s is a static method.
func (s *Symbol) IsStatic() bool { return s.Flags&sema.Static != 0 }

// IsAbstract reports whether s is an abstract class or method.
func (s *Symbol) IsAbstract() bool { return s.Flags&sema.Abstract != 0 }

// owner is a member's class, or a local's method or lambda.
func (s *Symbol) owner() *Symbol { return s.In.(*Symbol) }

// descendsFrom reports whether the class s is ancestor or one of its descendants.
func (s *Symbol) descendsFrom(ancestor *Symbol) bool {
	for s.depth > ancestor.depth {
		s = s.Super
	}
	return s == ancestor
}

// Signature implements sema.Symbol.
func (s *Symbol) Signature() string {
	modifier := ""
	if s.IsStatic() {
		modifier = "static "
	} else if s.IsAbstract() {
		modifier = "abstract "
	}
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Signature()
	}
	switch {
	case s.Is == sema.Class && s.Super != nil:
		return modifier + "class " + s.Ident + " extends " + s.Super.Ident
	case s.Is == sema.Class:
		return modifier + "class " + s.Ident
	case s.Is == sema.Method:
		return modifier + strings.TrimSpace(s.Of.Result.String()+" "+s.Ident) + "(" + strings.Join(params, ", ") + ")"
	case s.Is == sema.Function:
		return "fun(" + strings.Join(params, ", ") + ")"
	default:
		return s.Symbol.Signature()
	}
}

// Members implements sema.Symbol.
func (s *Symbol) Members() []sema.Symbol {
	var members []sema.Symbol
	if s.Is == sema.Class {
		for _, member := range s.Scope.All() {
			members = append(members, member)
		}
	}
	return members
}

// Supers implements sema.Symbol.
func (s *Symbol) Supers() []sema.Symbol {
	var supers []sema.Symbol
	for super := s.Super; super != nil; super = super.Super {
		supers = append(supers, super)
		if s.Is == sema.Class {
			break
		}
	}
	return supers
}
