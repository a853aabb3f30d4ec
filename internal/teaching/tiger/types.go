package tiger

import (
	"strings"

	"github.com/ambit/ambit/sema"
)

// A typ is compared by identity: each record or array definition makes a new one, and an alias makes none.
type typ struct {
	kind typeKind
	// name is the declaration that made the type, if there is one.
	name *symbol

	element *typ    // of an array
	record  *record // of a record
	params  []*symbol
	result  *typ // of a function
}

type typeKind uint8

const (
	unknownKind typeKind = iota
	unitKind
	nilKind
	primitiveKind
	arrayKind
	recordKind
	functionKind // not the type of any value, but it gives a function's symbol something to show
)

// A record's fields are a name space of their own, which lives as long as the type does.
type record struct {
	fields *nameSet
	scope  *sema.Scope // for display
}

var (
	unknownType = &typ{kind: unknownKind}
	unitType    = &typ{kind: unitKind}
	nilType     = &typ{kind: nilKind}
	intType     = primitive("int")
	stringType  = primitive("string")
)

// fits reports whether a value of type t can go where a want is needed.
func (t *typ) fits(want *typ) bool {
	return t == want || t == unknownType || want == unknownType || t == nilType && want.kind == recordKind
}

// common returns the type that values of a and of b both fit, or nil.
func common(a, b *typ) *typ {
	switch {
	case a == unknownType || b == unknownType:
		return unknownType
	case a.fits(b):
		return b
	case b.fits(a):
		return a
	}
	return nil
}

func (t *typ) String() string {
	switch t.kind {
	case unknownKind:
		return ""
	case unitKind:
		return "unit"
	case nilKind:
		return "nil"
	case functionKind:
		params := make([]string, len(t.params))
		for i, p := range t.params {
			params[i] = p.Of.orUnknown()
		}
		return "(" + strings.Join(params, ", ") + ") -> " + t.result.orUnknown()
	}
	return t.name.Ident
}

func (t *typ) orUnknown() string {
	if t == unknownType {
		return "?"
	}
	return t.String()
}

func (t *typ) Symbol() sema.Symbol {
	switch {
	case t.kind == functionKind:
		return t.result.Symbol()
	case t.name == nil:
		return nil
	}
	return t.name
}
