package cymbol

import (
	"strings"

	"github.com/ambit/ambit/internal/teaching/cymbol/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
	"github.com/ambit/ambit/symtab"
)

// A symbol is a type, function, method, variable, parameter or field. They all share one name space.
type symbol struct {
	langkit.Symbol[*typ]

	// scope holds a function's parameters, or the members of a struct or class.
	scope *scope
	// visibleFrom is the end of a global variable's declaration. For anything else it is zero.
	visibleFrom source.Pos
	// addressed tells that a variable's address is taken.
	addressed bool
	// aggregate is set for a struct or class.
	*aggregate
}

type scope = symtab.Scope[string, *symbol]

// An aggregate is completed in two steps. Each may need the same step of other types first, and so can loop.
type aggregate struct {
	decl *syntax.TypeDecl
	// home is the scope around the declaration, and ancestors counts the superclasses.
	home      *scope
	ancestors int
	// filled is done when its members are entered, and sized when it is known whether it contains itself.
	filled, sized symtab.Lazy
	// endless tells that it is part of a cycle that has been reported.
	endless bool
}

// All programs share the predefined symbols, so they never change.
var (
	// globalTypes open every GlobalScope, as in the course.
	globalTypes = []*symbol{intType.name, doubleType.name, voidType.name}
	// The prelude is outside that scope, and the views never list it.
	prelude = []*symbol{
		predefined("float", sema.Type, doubleType), charType.name, booleanType.name,
		trueConstant, falseConstant, printFunction,
	}

	trueConstant  = constant("true")
	falseConstant = constant("false")
	printFunction = predefined("print", sema.Function, &typ{
		kind: functionKind, params: []*symbol{predefined("value", sema.Parameter, unknownType)}, result: voidType,
	})
)

func predefined(name string, kind sema.Kind, t *typ) *symbol {
	return &symbol{Symbol: langkit.Symbol[*typ]{Ident: name, Is: kind, Of: t}}
}

func constant(name string) *symbol {
	s := predefined(name, sema.Variable, booleanType)
	s.Flags = sema.ReadOnly
	return s
}

func primitive(name string, kind typeKind) *typ {
	t := &typ{kind: kind}
	t.name = predefined(name, sema.Type, t)
	return t
}

func (s *symbol) isType() bool     { return s.Is == sema.Type || s.Is == sema.Class }
func (s *symbol) isFunction() bool { return s.Is == sema.Function || s.Is == sema.Method }
func (s *symbol) isValue() bool    { return !s.isType() && !s.isFunction() }

// Type is empty for a type's own declaration.
func (s *symbol) Type() string {
	if s.Of.name == s || s == printFunction {
		return ""
	}
	return s.Symbol.Type()
}

func (s *symbol) Signature() string {
	switch {
	case s.aggregate != nil && s.Of.super != nil:
		return "class " + s.Ident + " : " + s.Of.super.String()
	case s.aggregate != nil:
		return s.decl.Keyword.String() + " " + s.Ident
	case s.isType():
		return s.Ident
	case s.isFunction():
		params := make([]string, len(s.Of.params))
		for i, p := range s.Of.params {
			params[i] = p.Signature()
		}
		return s.Of.result.orUnknown() + " " + s.Ident + "(" + strings.Join(params, ", ") + ")"
	case s.Of.isPointer():
		return s.Of.target.String() + " *" + s.Ident
	}
	return s.Symbol.Signature()
}

func (s *symbol) Members() (members []sema.Symbol) {
	if s.aggregate != nil {
		for _, member := range s.scope.All() {
			members = append(members, member)
		}
	}
	return members
}

// Supers has nothing for a method: one of the same name in a superclass is hidden, not overridden.
func (s *symbol) Supers() []sema.Symbol {
	if s.aggregate == nil || s.Of.super == nil {
		return nil
	}
	return []sema.Symbol{s.Of.super.name}
}
