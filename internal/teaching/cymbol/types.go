package cymbol

import (
	"strings"

	"github.com/ambit/ambit/sema"
)

// A typ is compared by identity, except that two pointers are the same if their targets are.
type typ struct {
	kind typeKind
	// name is the symbol of a primitive, struct or class.
	name *symbol

	target *typ // of a pointer
	super  *typ // of a class
	params []*symbol
	result *typ // of a function
}

type typeKind uint8

// The numeric kinds go from narrow to wide.
const (
	unknownKind typeKind = iota
	voidKind
	booleanKind
	charKind
	intKind
	doubleKind
	pointerKind
	structKind
	classKind
	functionKind // not the type of any value, but it gives a function's symbol something to show
)

var (
	unknownType = &typ{kind: unknownKind}
	voidType    = primitive("void", voidKind)
	booleanType = primitive("boolean", booleanKind)
	charType    = primitive("char", charKind)
	intType     = primitive("int", intKind)
	doubleType  = primitive("double", doubleKind)
)

func pointerTo(t *typ) *typ {
	if t == unknownType {
		return t
	}
	return &typ{kind: pointerKind, target: t}
}

func (t *typ) isNumeric() bool   { return charKind <= t.kind && t.kind <= doubleKind }
func (t *typ) isIntegral() bool  { return t == charType || t == intType }
func (t *typ) isPointer() bool   { return t.kind == pointerKind }
func (t *typ) isAggregate() bool { return t.kind == structKind || t.kind == classKind }

// wider returns the numeric type that both a and b are promoted to.
func wider(a, b *typ) *typ {
	if a.kind > b.kind {
		return a
	}
	return b
}

func identical(a, b *typ) bool {
	return a == b || a.isPointer() && b.isPointer() && identical(a.target, b.target)
}

// assignableTo reports whether a value of type t can go where a want is needed.
func (t *typ) assignableTo(want *typ) bool {
	switch {
	case t == unknownType || want == unknownType:
		return true
	case t.isNumeric() && want.isNumeric():
		return t.kind <= want.kind
	case t.isPointer() && want.isPointer():
		return identical(t, want) || t.target.descendsFrom(want.target)
	case t == booleanType && want == intType:
		return true
	}
	return t == want && t != voidType
}

func (t *typ) descendsFrom(ancestor *typ) bool {
	for t != nil && t != ancestor {
		t = t.super
	}
	return t != nil
}

func (t *typ) String() string {
	switch t.kind {
	case unknownKind:
		return ""
	case pointerKind:
		return t.target.String() + "*"
	case functionKind:
		params := make([]string, len(t.params))
		for i, p := range t.params {
			params[i] = p.Of.orUnknown()
		}
		return t.result.orUnknown() + "(" + strings.Join(params, ", ") + ")"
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
	switch t.kind {
	case unknownKind:
		return nil
	case pointerKind:
		return t.target.Symbol()
	case functionKind:
		return t.result.Symbol()
	}
	return t.name
}
