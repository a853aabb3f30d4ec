package langkit

import (
	"fmt"

	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

// Type is what a Symbol needs of a language's types. The zero value stands for none.
type Type interface {
	comparable
	// String is the type as a programmer writes it, or "" if it is unknown.
	String() string
	// Symbol is the declaration of the type (for a function, of its result), or nil.
	Symbol() sema.Symbol
}

// Basic is a [Type] that is only a name, such as "int". The empty one is unknown.
type Basic string

func (b Basic) String() string { return string(b) }

// Symbol returns nil, since no declaration gives a basic type.
func (Basic) Symbol() sema.Symbol { return nil }

// Symbol is a plain sema.Symbol. A language embeds it in its own symbol, and overrides Signature, Members and
// Supers where it has more to say.
type Symbol[T Type] struct {
	// Ident is the name, and Is the kind.
	Ident string
	Is    sema.Kind
	// Flags needs sema.Local unless the names of the symbol and its owners identify it within the file.
	Flags sema.Traits
	// In is the enclosing symbol, or nil.
	In sema.Symbol
	// Where is zero for what is predefined.
	Where sema.Declaration
	// Of is the type.
	Of T
}

// Declared returns the declaration of a name in the log's file.
func (l *Log) Declared(name, extent source.Span) sema.Declaration {
	return sema.Declaration{Location: l.At(name), Extent: extent}
}

// Name implements sema.Symbol.
func (s *Symbol[T]) Name() string { return s.Ident }

// Kind implements sema.Symbol.
func (s *Symbol[T]) Kind() sema.Kind { return s.Is }

// Traits implements sema.Symbol.
func (s *Symbol[T]) Traits() sema.Traits { return s.Flags }

// Owner implements sema.Symbol.
func (s *Symbol[T]) Owner() sema.Symbol { return s.In }

// Declaration implements sema.Symbol.
func (s *Symbol[T]) Declaration() sema.Declaration { return s.Where }

// ID is "@LINE:COLUMN" for a local, "Owner#name" for a member, and otherwise the name.
func (s *Symbol[T]) ID() string {
	switch {
	case s.Flags&sema.Local != 0 && s.Where.File != nil:
		at := s.Where.File.Position(s.Where.Start)
		return fmt.Sprintf("@%d:%d", at.Line, at.Column)
	case s.In != nil:
		return s.In.ID() + "#" + s.Ident
	}
	return s.Ident
}

// Type implements sema.Symbol.
func (s *Symbol[T]) Type() string {
	if s.Of == *new(T) {
		return ""
	}
	return s.Of.String()
}

// ErasedType implements sema.Symbol.
func (s *Symbol[T]) ErasedType() string {
	if s.Is == sema.Field || s.Is == sema.Variable || s.Is == sema.Parameter {
		return s.Type()
	}
	return ""
}

// TypeSymbol implements sema.Symbol.
func (s *Symbol[T]) TypeSymbol() sema.Symbol {
	if s.Of == *new(T) {
		return nil
	}
	return s.Of.Symbol()
}

// Signature is "TYPE name".
func (s *Symbol[T]) Signature() string {
	if t := s.Type(); t != "" {
		return t + " " + s.Ident
	}
	return s.Ident
}

// Doc is the comment on the lines just above the declaration.
func (s *Symbol[T]) Doc() string {
	if s.Where.File == nil || s.Flags&sema.Implicit != 0 {
		return ""
	}
	return commentAbove(s.Where.File, s.Where.Extent.Start)
}

// Members implements sema.Symbol.
func (s *Symbol[T]) Members() []sema.Symbol { return nil }

// Supers implements sema.Symbol.
func (s *Symbol[T]) Supers() []sema.Symbol { return nil }
