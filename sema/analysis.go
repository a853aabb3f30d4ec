package sema

import (
	"sort"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Want selects the parts of an Analysis to fill. Diagnostics, Unknown and Assumed are always filled.
type Want uint8

// The optional parts of an Analysis.
const (
	WantOccurrences Want = 1 << iota
	WantScopes
	// WantTrace implies the two above.
	WantTrace
	// WantTypes fills Expressions, in a language that can.
	WantTypes
	// WantAlone is no part, but tells that few other files will be analysed, so that reading ahead would not pay.
	WantAlone
	// WantHints adds diagnostics for what is unused or deprecated. Those that the options do not ask for as warnings
	// have the severity Info.
	WantHints
)

// Analysis is what is known about one file. It is immutable.
type Analysis struct {
	File *source.File
	// Diagnostics are sorted by position.
	Diagnostics []diag.Diagnostic
	// Unknown holds the names that could not be bound, in order.
	Unknown []source.Span
	// Assumed holds, in order, the names that are bound by a convention about what is missing. They cause no errors.
	Assumed []source.Span
	// Occurrences are sorted by position.
	Occurrences []Occurrence
	// Closures come with the occurrences, and are sorted by position.
	Closures []Closure
	// Expressions are sorted by position, each before those inside it.
	Expressions []Expression
	// Scope is the outermost scope.
	Scope *Scope
	Trace []Event
}

// Role tells whether an occurrence declares its symbol or uses it.
type Role uint8

// The roles.
const (
	Ref Role = iota
	Def
)

func (r Role) String() string {
	if r == Def {
		return "def"
	}
	return "ref"
}

// Usage says more about how a name is used.
type Usage uint16

// The usages.
const (
	Written Usage = 1 << iota // assigned to
	Called                    // invoked, or named by a method reference
	InDoc                     // in a doc comment
	InImport
	// Secondary marks a further meaning of a span that has an occurrence already, such as each later overload
	// that one static import names. It has no cross-reference row.
	Secondary
	// Keyword marks an occurrence that is not spelled as its symbol's name: a constructor at "new".
	Keyword
	// Implied marks a call that the language makes and no name spells, such as close() at a resource. It is also
	// Called, Secondary and Keyword.
	Implied
	// Direct marks a call of an instance method that no overriding can redirect: "super.m()".
	Direct
	// Assumed marks a name that is among Analysis.Assumed.
	Assumed
	// Reflected marks a type that is made a value, and so can be handed to reflection: "A.class".
	Reflected
	// OnSelf marks a call, in a named class, on the very object whose code it is in: "m()", "this.m()" or "super.m()".
	OnSelf
)

// Occurrence is one name in the text, with its meaning.
type Occurrence struct {
	source.Span
	Role   Role
	Usage  Usage
	Symbol Symbol
	// Receiver is, for a call of an instance method, the class that the receiver is known to be an instance of. It may
	// be a subclass of the method's owner, and is nil if it is not known.
	Receiver Symbol
}

// At returns the occurrence under a cursor, or nil. A name that starts at p beats one that ends there.
func (a *Analysis) At(p source.Pos) *Occurrence {
	i := sort.Search(len(a.Occurrences), func(i int) bool { return a.Occurrences[i].Start > p }) - 1
	for i > 0 && a.Occurrences[i].Usage&Secondary != 0 {
		i--
	}
	if i < 0 || !a.Occurrences[i].Contains(p) {
		return nil
	}
	return &a.Occurrences[i]
}

// Scope is a region of a file, and the symbols declared in it.
type Scope struct {
	// Kind is the language's word for the scope: "global", "class", "function", "block", "lambda".
	Kind string
	// Name tells it from its siblings. It may be empty.
	Name   string
	Extent source.Span
	// Owner is the class or function whose scope this is, or nil.
	Owner Symbol
	// Symbols are in declaration order.
	Symbols  []Symbol
	Parent   *Scope
	Children []*Scope
	// Supers are the scopes that a class inherits from. One from another file has no Parent and no Extent.
	Supers []*Scope
}

// Innermost returns the deepest scope under s whose extent holds p.
func (s *Scope) Innermost(p source.Pos) *Scope {
	for _, child := range s.Children {
		if child.Extent.Start <= p && p < child.Extent.End {
			return child.Innermost(p)
		}
	}
	return s
}
