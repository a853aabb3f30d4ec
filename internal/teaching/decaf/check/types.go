package check

import (
	"slices"
	"strings"

	"github.com/ambit/ambit/sema"
)

// Type is a simple type if it has a name, and otherwise a class, an array or a function, by the field that is set.
type Type struct {
	name   string
	Class  *Symbol
	Elem   *Type
	Result *Type
	Params []*Type
	// depth is how many arrays and functions nest in the type.
	depth int
}

// The simple types. Error is the type of what has been reported already. It fits everything, both ways.
var (
	Int    = &Type{name: "int"}
	Bool   = &Type{name: "bool"}
	String = &Type{name: "string"}
	Void   = &Type{name: "void"}
	Null   = &Type{name: "null"}
	Error  = &Type{name: "Error"}
)

func arrayType(elem *Type) *Type { return &Type{Elem: elem, depth: elem.depth + 1} }

func funcType(params []*Type, result *Type) *Type {
	t := &Type{Params: params, Result: result, depth: result.depth + 1}
	for _, param := range params {
		t.depth = max(t.depth, param.depth+1)
	}
	return t
}

func (t *Type) isFunc() bool { return t.Result != nil }

// equals compares arrays and functions by structure. Each other type is made only once.
func (t *Type) equals(u *Type) bool {
	switch {
	case t == u:
		return true
	case t.Elem != nil && u.Elem != nil:
		return t.Elem.equals(u.Elem)
	case t.isFunc() && u.isFunc():
		return t.Result.equals(u.Result) && slices.EqualFunc(t.Params, u.Params, (*Type).equals)
	default:
		return false
	}
}

// fits reports whether a t can be used where a u is wanted.
func (t *Type) fits(u *Type) bool {
	switch {
	case t == u || t == Error || u == Error:
		return true
	case u.Class != nil:
		return t == Null || t.Class != nil && t.Class.descendsFrom(u.Class)
	case t.isFunc() && u.isFunc():
		// A function may promise more and ask for less.
		return t.Result.fits(u.Result) && slices.EqualFunc(u.Params, t.Params, (*Type).fits)
	default:
		return t.equals(u)
	}
}

// A direction is up to the join of some types, which they all fit, or down to their meet, which fits them all.
type direction bool

const join, meet direction = true, false

// bound returns the join or the meet of types, or nil if there is none.
func bound(types []*Type, d direction) *Type {
	all := func(holds func(*Type) bool) bool {
		return !slices.ContainsFunc(types, func(t *Type) bool { return !holds(t) })
	}
	switch first := types[0]; {
	case slices.Contains(types, Error):
		return Error
	case all(func(t *Type) bool { return t.isFunc() && len(t.Params) == len(first.Params) }) && len(types) > 1:
		return boundOfFuncs(types, d)
	case all(first.equals):
		return first
	case !all(func(t *Type) bool { return t.Class != nil || t == Null }):
		return nil
	case d == join:
		class := types[slices.IndexFunc(types, func(t *Type) bool { return t != Null })].Class
		for ; class != nil; class = class.Super {
			if all(func(t *Type) bool { return t.fits(class.Of) }) {
				return class.Of
			}
		}
		return nil
	default:
		lowest := first
		for _, t := range types {
			if t.fits(lowest) {
				lowest = t
			}
		}
		if all(lowest.fits) {
			return lowest
		}
		return nil
	}
}

// boundOfFuncs goes the same way for the results, and the opposite way for the parameters.
func boundOfFuncs(funcs []*Type, d direction) *Type {
	across := func(part func(*Type) *Type, d direction) *Type {
		parts := make([]*Type, len(funcs))
		for i, f := range funcs {
			parts[i] = part(f)
		}
		return bound(parts, d)
	}
	parts := []*Type{across(func(f *Type) *Type { return f.Result }, d)}
	for i := range funcs[0].Params {
		parts = append(parts, across(func(f *Type) *Type { return f.Params[i] }, !d))
	}
	switch {
	case slices.Contains(parts, Error):
		return Error
	case slices.Contains(parts, nil):
		return nil
	default:
		return funcType(parts[1:], parts[0])
	}
}

// Symbol implements langkit.Type.
func (t *Type) Symbol() sema.Symbol {
	switch {
	case t.Class != nil:
		return t.Class
	case t.Elem != nil:
		return t.Elem.Symbol()
	case t.isFunc():
		return t.Result.Symbol()
	default:
		return nil
	}
}

// String returns t as a program spells it, such as "int(bool)[]". It is empty for Error.
func (t *Type) String() string {
	var text strings.Builder
	if t != Error {
		t.spell(&text)
	}
	return text.String()
}

func (t *Type) spell(text *strings.Builder) {
	switch {
	case t.Class != nil:
		text.WriteString("class " + t.Class.Ident)
	case t.Elem != nil:
		t.Elem.spell(text)
		text.WriteString("[]")
	case t.isFunc():
		t.Result.spell(text)
		writeList(text, t.Params, (*Type).spell)
	default:
		text.WriteString(t.name)
	}
}

// Notation returns t as the course's messages and dumps write it, such as "(bool => int)[]".
func (t *Type) Notation() string {
	var text strings.Builder
	t.notate(&text)
	return text.String()
}

func (t *Type) notate(text *strings.Builder) {
	// One type needs parentheses only if it is a function.
	operand := func(types ...*Type) {
		if len(types) == 1 && !types[0].isFunc() {
			types[0].notate(text)
		} else {
			writeList(text, types, (*Type).notate)
		}
	}
	switch {
	case t.Elem != nil:
		operand(t.Elem)
		text.WriteString("[]")
	case t.isFunc():
		operand(t.Params...)
		text.WriteString(" => ")
		t.Result.notate(text)
	default:
		t.spell(text)
	}
}

func writeList(text *strings.Builder, types []*Type, write func(*Type, *strings.Builder)) {
	text.WriteString("(")
	for i, t := range types {
		if i > 0 {
			text.WriteString(", ")
		}
		write(t, text)
	}
	text.WriteString(")")
}
