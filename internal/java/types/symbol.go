package types

import (
	"strings"
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/constant"
	"github.com/ambit/ambit/internal/java/names"
	"github.com/ambit/ambit/internal/java/syntax"
	"github.com/ambit/ambit/source"
)

// Flags are a symbol's modifiers, the implicit ones included, and other properties.
type Flags uint32

// The modifiers have the values of syntax.Modifier.
const (
	Public       = Flags(syntax.Public)
	Private      = Flags(syntax.Private)
	Protected    = Flags(syntax.Protected)
	Static       = Flags(syntax.Static)
	Final        = Flags(syntax.Final)
	Synchronized = Flags(syntax.Synchronized)
	Volatile     = Flags(syntax.Volatile)
	Transient    = Flags(syntax.Transient)
	Native       = Flags(syntax.Native)
	Abstract     = Flags(syntax.Abstract)
	Strictfp     = Flags(syntax.Strictfp)
	Default      = Flags(syntax.Default)
	Sealed       = Flags(syntax.Sealed)
	NonSealed    = Flags(syntax.NonSealed)

	// AssumedType marks a field or method whose declaration names a class by an assumption. It takes a bit that no
	// modifier has.
	AssumedType Flags = 1 << 15

	// ForRemoval marks what is Deprecated for removal. It takes another such bit.
	ForRemoval Flags = 1 << 9

	// Access selects the access modifiers.
	Access = Public | Protected | Private
)

// The other properties.
const (
	Interface  Flags = 1 << (iota + 16) // annotation interfaces too
	Annotation                          // an annotation interface
	Enum                                // an enum class, or an enum constant
	Record                              // a record class, or a component's field or implicit accessor
	Inner                               // a class with an enclosing instance
	Local                               // a local or anonymous class
	Anonymous
	Varargs
	Canonical  // a record's canonical constructor
	HasDefault // an annotation element with a default
	Deprecated
	Preview     // part of a preview API
	Implicit    // declared by the language or a generator, not by the text
	Duplicate   // lost to an earlier declaration of the same name, so that lookups do not find it
	Partial     // a class that may have members that are not known
	SafeVarargs // a method with that annotation
)

// Symbol is a *Package, *Class, *Method, *Var, *TypeVar or *Label.
type Symbol interface {
	Base() *Entity
}

// Entity is what every symbol has.
type Entity struct {
	Name  names.Name
	Flags Flags
	// File, Node and NameSpan tell where a symbol from source is declared.
	// For an Implicit symbol they tell what gave rise to it.
	File     *syntax.File
	Node     syntax.Node
	NameSpan source.Span
}

// Base returns e.
func (e *Entity) Base() *Entity { return e }

// Is reports whether the symbol has any of the flags.
func (e *Entity) Is(flags Flags) bool { return e.Flags&flags != 0 }

// Location returns the place of the declared name, which is zero without source.
func (e *Entity) Location() source.Location {
	if e.File == nil {
		return source.Location{}
	}
	return source.Location{File: e.File.Text(), Span: e.NameSpan}
}

// Signature is the type of a method or constructor, or a function type (JLS 8.2, 9.9).
type Signature struct {
	Params     []Type
	TypeParams []*TypeVar
	Result     Type // Void for a constructor
	Throws     []Type
}

// Method is a method or, if its Name is names.Init, a constructor.
type Method struct {
	Entity
	Signature
	Owner *Class
	// paramNames joins what NameParams was given with ";", which no name has (JVMS 4.2.2).
	paramNames names.Name
	// OrdinaryParams spares some checks: it is set only if no parameter mentions an unknown type or a private class.
	OrdinaryParams bool
}

// NameParams is for a method whose Node is not a method declaration.
func (m *Method) NameParams(list ...string) { m.paramNames = names.Of(strings.Join(list, ";")) }

// ParamNames returns what NameParams was given, or nil.
func (m *Method) ParamNames() []string {
	if m.paramNames == 0 {
		return nil
	}
	return strings.Split(m.paramNames.String(), ";")
}

// noteParams is for methods that no other goroutine has yet seen.
func noteParams(methods []*Method) {
	for _, m := range methods {
		m.OrdinaryParams = !MentionsAny(m.Params, func(t Type) bool {
			class, ok := t.(*ClassType)
			return ok && class.Sym.Is(Private) || IsUnknown(t)
		})
	}
}

// HasUnknownParams reports whether a parameter, as declared, mentions an unknown type.
func (m *Method) HasUnknownParams() bool {
	return !m.OrdinaryParams && MentionsAny(m.Params, IsUnknown)
}

// IsConstructor reports whether m is a constructor.
func (m *Method) IsConstructor() bool { return m.Name == names.Init }

// VarKind tells the sorts of variable apart (JLS 4.12.3).
type VarKind uint8

// The sorts of variable.
const (
	Field VarKind = iota // enum constants and record components too
	LocalVar
	Parameter // of a method, constructor or lambda
	CatchParameter
	Resource
	Binding // a pattern variable
)

// Var is a variable.
type Var struct {
	Entity
	Kind VarKind
	Type Type
	// Owner is the class that declares a field, or whose code declares any other variable.
	Owner *Class
	// Method declares a variable that is not a field. It is nil in an initializer.
	Method *Method

	value atomic.Pointer[constant.Value]
}

// Constant returns the variable's value if it is a constant variable (JLS 4.12.4), and whether that has been
// worked out. For a field from source, attribution does so on first use; other variables get theirs when made.
func (v *Var) Constant() (value constant.Value, known bool) {
	if p := v.value.Load(); p != nil {
		return *p, true
	}
	return constant.Value{}, false
}

// SetConstant records the variable's value, or with the zero value that it has none.
func (v *Var) SetConstant(value constant.Value) { v.value.Store(&value) }

// Label is a statement's label.
type Label struct{ Entity }
