package check

import (
	"slices"

	"github.com/ambit/ambit/internal/teaching/decaf/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

var basicTypes = map[syntax.Kind]*Type{syntax.KwInt: Int, syntax.KwBool: Bool, syntax.KwString: String, syntax.KwVoid: Void}

// resolve returns the type that is written. It looks at every part, and one faulty part makes the whole an Error.
func (c *checker) resolve(t syntax.Type) *Type {
	switch t := t.(type) {
	case *syntax.BasicType:
		return basicTypes[t.Keyword]
	case *syntax.ClassType:
		return typeOfClass(c.findClass(t.Name, t.Pos))
	case *syntax.ArrayType:
		if elem := c.resolve(t.Elem); elem == Void {
			c.voidElement(t.Elem)
		} else if elem != Error {
			return c.limited(arrayType(elem), t)
		}
	case *syntax.FuncType:
		result, params := c.resolve(t.Result), make([]*Type, len(t.Params))
		for i, param := range t.Params {
			if params[i] = c.resolve(param); params[i] == Void {
				c.errorAt(param.Where().Pos, "void.parameter", "arguments in function type must be non-void known type")
				params[i] = Error
			}
		}
		if result != Error && !slices.Contains(params, Error) {
			return c.limited(funcType(params, result), t)
		}
	}
	return Error
}

// limited holds the type of n to the limit on nesting, since each comparison of types may walk all of it.
func (c *checker) limited(t *Type, n syntax.Node) *Type {
	if t.depth > source.MaxNesting {
		c.unit.TooDeep(n.Where().Span)
		return Error
	}
	return t
}

func (c *checker) voidElement(elem syntax.Type) {
	c.errorAt(elem.Where().Pos, "void.element", "array element type must be non-void known type")
}

// findClass binds a name that can only be a class's. If there is no such class it says so at pos, and returns nil.
func (c *checker) findClass(name syntax.Name, pos source.Pos) *Symbol {
	if name.Text == "" {
		return nil
	}
	class, ok := c.scopes.Lookup(c.global, name.Text, name.Span, nil)
	if !ok {
		c.unknown(name, pos, langkit.Names(c.global.All(), nil), "class.not.found", "class '%s' not found", name.Text)
		return nil
	}
	c.unit.Ref(name.Span, class, 0)
	return class
}

func typeOfClass(class *Symbol) *Type {
	if class == nil {
		return Error
	}
	return class.Of
}

// use is what is being done with a name.
type use struct {
	sema.Usage
	// beforeDot is the only place where a class's name is an expression.
	beforeDot bool
}

// operand checks an expression that is used in some way other than for its value.
func (c *checker) operand(x syntax.Expr, how use) *Type {
	sel, ok := x.(*syntax.Select)
	if !ok {
		return c.expr(x)
	}
	fact := c.of(sel)
	if sel.Receiver == nil {
		fact.symbol, fact.typ = c.bareName(sel.Name, how)
	} else {
		fact.symbol, fact.typ = c.member(sel.Receiver, sel.Name)
	}
	if fact.symbol != nil {
		c.unit.Ref(sel.Name.Span, fact.symbol, how.Usage)
	}
	c.unit.Typed(sel.Span, fact.typ)
	return fact.typ
}

func visible(s *Symbol) bool { return s.ready || !s.IsLocal() }

func (c *checker) bareName(name syntax.Name, how use) (*Symbol, *Type) {
	s, found := c.scopes.Lookup(c.scope, name.Text, name.Span, visible)
	switch {
	case !found:
		spellable := func(s *Symbol) bool { return visible(s) && s.Flags&sema.Implicit == 0 }
		c.unknown(name, name.Start, langkit.Names(c.scope.Reachable(), spellable), "undeclared.variable", "undeclared variable '%s'", name.Text)
		return nil, Error
	case s.Is == sema.Class && !how.beforeDot:
		c.errorAt(name.Start, "undeclared.variable", "undeclared variable '%s'", name.Text).
			Note(s.Where.Location, "this class has that name, but a class is not a value")
		return s, Error
	case (s.Is == sema.Field || s.Is == sema.Method) && !s.IsStatic() && c.method.IsStatic():
		c.errorAt(name.Start, "non.static.reference", "can not reference a non-static field '%s' from static method '%s'", name.Text, c.method.Ident)
	}
	return s, s.Of
}

func (c *checker) member(receiver syntax.Expr, name syntax.Name) (*Symbol, *Type) {
	t := c.operand(receiver, use{beforeDot: true})
	cannotAccess := func() { c.errorAt(name.Start, "cannot.access", "cannot access field '%s' from '%s'", name.Text, t) }
	switch {
	case t == Error || name.Text == "":
		c.unit.Unbound(name.Span)
		return nil, Error
	case t.Elem != nil && name.Text == Length.Ident:
		return Length, Length.Of
	case t.Class == nil:
		cannotAccess()
		c.unit.Unbound(name.Span)
		return nil, Error
	}

	s, found := c.scopes.Member(t.Class.Scope, name.Text, name.Span)
	switch {
	case !found:
		isMember := func(s *Symbol) bool { return s.Is != sema.Class }
		c.unknown(name, name.Start, langkit.Names(t.Class.Scope.Reachable(), isMember), "field.not.found", "field '%s' not found in '%s'", name.Text, t.Notation())
		return nil, Error
	case c.NamesClass(receiver) && !s.IsStatic():
		cannotAccess()
		return s, Error
	case s.Is == sema.Field && !c.class.descendsFrom(s.owner()):
		c.errorAt(name.Start, "field.not.accessible", "field '%s' of '%s' not accessible here", name.Text, t).
			Note(s.Where.Location, "only "+s.In.Name()+" and its descendants can use this field")
	}
	return s, s.Of
}

// NamesClass reports whether x is just the name of a class, as before the dot in Math.abs(n).
func (info *Info) NamesClass(x syntax.Expr) bool {
	s := info.Named(x)
	return s != nil && s.Is == sema.Class
}

// Named returns the symbol that x names, with or without a receiver. It is nil for any other expression.
func (info *Info) Named(x syntax.Expr) *Symbol {
	if sel, ok := x.(*syntax.Select); ok {
		return info.SymbolOf(sel)
	}
	return nil
}
