// Package sema is the vocabulary that every language answers in: symbols, occurrences, scopes and trace events.
// Commands, the language server and the pictures know nothing else about a language.
package sema

import "github.com/ambit/ambit/source"

// Kind is what sort of thing a symbol is.
type Kind uint8

// The kinds of symbol.
const (
	Module Kind = iota
	Package
	Class
	Interface
	Enum
	Record
	Annotation
	Type // any other named type: a primitive, an alias, a struct
	TypeParam
	Field
	EnumConstant
	RecordComponent
	Method
	Constructor
	Function
	Variable
	Parameter
	Label
)

var kinds = [...]struct{ name, group string }{
	Module:          {"module", "module"},
	Package:         {"package", "package"},
	Class:           {"class", "type"},
	Interface:       {"interface", "type"},
	Enum:            {"enum", "type"},
	Record:          {"record", "type"},
	Annotation:      {"annotation", "type"},
	Type:            {"type", "type"},
	TypeParam:       {"type parameter", "typeparam"},
	Field:           {"field", "field"},
	EnumConstant:    {"enum constant", "field"},
	RecordComponent: {"record component", "field"},
	Method:          {"method", "method"},
	Constructor:     {"constructor", "constructor"},
	Function:        {"function", "method"},
	Variable:        {"variable", "variable"},
	Parameter:       {"parameter", "variable"},
	Label:           {"label", "label"},
}

func (k Kind) String() string { return kinds[k].name }

// Group returns the coarser name of the kind that cross-reference rows use.
func (k Kind) Group() string { return kinds[k].group }

// Traits are the properties of a symbol that do not depend on its language.
type Traits uint16

// The traits.
const (
	Static Traits = 1 << iota
	Abstract
	ReadOnly
	Deprecated
	Private
	// Local marks a symbol that only its own file can name. Its ID is "@LINE:COLUMN".
	Local
	// Implicit marks a symbol that the language or a generator declares. Its Declaration is what gave rise to it.
	Implicit
	// Inferred marks a variable whose type is not written.
	Inferred
	// Public, Protected and PackagePrivate are, with Private, who may use a type or a member. A symbol has at most one
	// of the four, whether or not a modifier says so.
	Public
	Protected
	PackagePrivate
)

// Declaration is where a symbol is declared. File is nil for a symbol without source.
type Declaration struct {
	// Location is the declared name.
	source.Location
	// Extent is the whole declaration.
	Extent source.Span
}

// Symbol is something that a name can mean. Its methods work their answers out on demand, and are safe for
// concurrent use. One declaration can have several Symbol values: compare them with Same.
type Symbol interface {
	Name() string
	Kind() Kind
	Traits() Traits
	// ID is the symbol's name in cross-reference rows, such as "java.util.List#add(int,java.lang.Object)".
	ID() string
	// Owner is the enclosing symbol, or nil.
	Owner() Symbol
	Declaration() Declaration
	// Type is the symbol's type as a programmer writes it, or "" if it has none or it is unknown.
	Type() string
	// ErasedType is the TYPE field of a cross-reference row: set for fields and variables only.
	ErasedType() string
	// TypeSymbol is the declaration of a variable's type or of a function's result type, or nil.
	TypeSymbol() Symbol
	// Signature is the declaration on one line, without its body.
	Signature() string
	// Doc is the text of the doc comment, without comment marks.
	Doc() string
	// Members are the symbols declared directly in a type, in order.
	Members() []Symbol
	// Supers are a type's direct supertypes, or all the methods that a method overrides.
	Supers() []Symbol
}

// Key identifies a declaration within one version of a workspace. It is comparable.
type Key struct {
	// Path is the declaring file, if there is one.
	Path string
	ID   string
	Kind Kind
}

// KeyOf returns the identity of s.
func KeyOf(s Symbol) Key {
	key := Key{ID: s.ID(), Kind: s.Kind()}
	// A package is declared by many files.
	if file := s.Declaration().File; file != nil && key.Kind != Package {
		key.Path = file.Path
	}
	return key
}

// Same reports whether a and b are one declaration.
func Same(a, b Symbol) bool { return a == b || a.Name() == b.Name() && KeyOf(a) == KeyOf(b) }
