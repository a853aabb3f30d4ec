package tiger

import (
	"strings"

	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/symtab"
)

// A symbol is a type, function, variable, parameter or field.
type symbol struct {
	langkit.Symbol[*typ]

	// function is the one whose frame holds a variable, or nil for the main program.
	function *symbol
	// escapes tells that a function nested in that one uses the variable.
	escapes bool

	// target is what an alias names. Following it to the end is a lazy completion, since it can loop.
	target   *symbol
	resolved symtab.Lazy
}

// A nameSet holds names that must all differ: the fields of a record, the parameters of a function, or a group.
type nameSet = symtab.Scope[string, *symbol]

func newNameSet() *nameSet { return symtab.NewScope[string, *symbol]("") }

func (s *symbol) Signature() string {
	switch s.Is {
	case sema.Variable:
		return "var " + s.typedName()
	case sema.Function:
		header := "function " + s.Ident + "(" + typedNames(s.Of.params) + ")"
		if s.Of.result == unitType {
			return header
		}
		return header + ": " + s.Of.result.orUnknown()
	case sema.Type, sema.Record:
		return "type " + s.Ident + s.definition()
	}
	return s.typedName()
}

func (s *symbol) definition() string {
	switch {
	case s.target != nil:
		return " = " + s.target.Ident
	case s.Of.kind == arrayKind:
		return " = array of " + s.Of.element.orUnknown()
	case s.Of.kind == recordKind:
		return " = {" + typedNames(s.Of.record.list()) + "}"
	}
	return ""
}

// Type is empty for a type's own declaration. For an alias it is the type behind it.
func (s *symbol) Type() string {
	if s.Of.name == s {
		return ""
	}
	return s.Symbol.Type()
}

func (s *symbol) Members() (members []sema.Symbol) {
	if s.Is == sema.Record {
		for _, field := range s.Of.record.fields.All() {
			members = append(members, field)
		}
	}
	return members
}

func (s *symbol) typedName() string { return s.Ident + ": " + s.Of.orUnknown() }

func typedNames(symbols []*symbol) string {
	parts := make([]string, len(symbols))
	for i, s := range symbols {
		parts[i] = s.typedName()
	}
	return strings.Join(parts, ", ")
}

func (r *record) list() []*symbol {
	fields := make([]*symbol, 0, r.fields.Len())
	for _, field := range r.fields.All() {
		fields = append(fields, field)
	}
	return fields
}
