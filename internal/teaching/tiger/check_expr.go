package tiger

import (
	"github.com/ambit/ambit/internal/teaching/tiger/syntax"
	"github.com/ambit/ambit/langkit"
	"github.com/ambit/ambit/sema"
)

// expr checks an expression and returns its type.
func (c *checker) expr(e syntax.Expr) *typ {
	t := c.typeOf(e)
	c.Typed(e.Extent(), t)
	return t
}

func (c *checker) typeOf(e syntax.Expr) *typ {
	switch e := e.(type) {
	case *syntax.Int:
		return intType
	case *syntax.String:
		return stringType
	case *syntax.Nil:
		return nilType
	case *syntax.Var, *syntax.Field, *syntax.Index:
		return c.place(e, 0)
	case *syntax.Call:
		return c.call(e)
	case *syntax.NewRecord:
		return c.newRecord(e)
	case *syntax.NewArray:
		return c.newArray(e)
	case *syntax.Negate:
		c.expect(e.Operand, intType, "an operand")
		return intType
	case *syntax.Binary:
		c.binary(e)
		return intType
	case *syntax.Sequence:
		return c.sequence(e.Items)
	case *syntax.If:
		return c.conditional(e)
	case *syntax.Let:
		return c.let(e)
	case *syntax.Assign:
		c.assign(e)
	case *syntax.While:
		c.expect(e.Cond, intType, "a condition")
		c.loopBody(e.Body)
	case *syntax.For:
		c.forLoop(e)
	case *syntax.Break:
		if !c.inLoop {
			c.Errorf(e.Span, "break.outside.loop", "'break' must be in the body of a loop, with no function in between")
		}
	case *syntax.Bad:
		return unknownType
	}
	return unitType
}

func (c *checker) place(e syntax.Expr, usage sema.Usage) *typ {
	switch e := e.(type) {
	case *syntax.Var:
		return c.variable(e.Name, usage)
	case *syntax.Field:
		return c.selection(e, usage)
	case *syntax.Index:
		array := c.expr(e.Array)
		c.expect(e.Index, intType, "an index")
		if array.kind == arrayKind {
			return array.element
		}
		if array != unknownType {
			c.Errorf(e.Array.Extent(), "not.an.array", "only an array can be indexed, but this is %s", array)
		}
	}
	return unknownType
}

func (c *checker) variable(name syntax.Name, usage sema.Usage) *typ {
	s := c.use(c.values, name, "variable", usage)
	switch {
	case s == nil:
		return unknownType
	case s.Is == sema.Function:
		declaredHere(c.Errorf(name.Span, "not.a.variable", "'%s' is a function, so it can only be called", name.Text), s)
		return unknownType
	}
	s.escapes = s.escapes || s.function != c.function
	return s.Of
}

func (c *checker) selection(e *syntax.Field, usage sema.Usage) *typ {
	switch t := c.expr(e.Record); t.kind {
	case recordKind:
		if field := c.useField(t.record, e.Name, usage); field != nil {
			return field.Of
		}
		c.Unknown(e.Name.Span, langkit.Names(t.record.fields.All(), nil), "undefined.field", "%s has no field '%s'", t, e.Name.Text)
	case unknownKind:
		c.Unbound(e.Name.Span)
	default:
		c.Unbound(e.Name.Span)
		c.Errorf(e.Name.Span, "not.a.record", "%s is not a record, so it has no field '%s'", t, e.Name.Text)
	}
	return unknownType
}

func (c *checker) call(e *syntax.Call) *typ {
	f, result := c.use(c.values, e.Func, "function", sema.Called), unknownType
	switch {
	case f == nil:
	case f.Is != sema.Function:
		declaredHere(c.Errorf(e.Func.Span, "not.a.function", "'%s' is a variable, so it cannot be called", f.Ident), f)
	case len(e.Args) != len(f.Of.params):
		declaredHere(c.Errorf(e.Span, "argument.count", "'%s' takes %s, not %d",
			f.Ident, langkit.Count(len(f.Of.params), "argument"), len(e.Args)), f)
		result = f.Of.result
	default:
		for i, arg := range e.Args {
			c.expect(arg, f.Of.params[i].Of, "the argument")
		}
		return f.Of.result
	}
	c.sequence(e.Args) // they have no parameters to fit, but can be wrong in themselves
	return result
}

func (c *checker) newRecord(e *syntax.NewRecord) *typ {
	t := c.typeNamed(e.Type)
	if t.kind != recordKind && t != unknownType {
		c.Errorf(e.Span, "not.a.record", "'%s' is not a record type", e.Type.Text)
		t = unknownType
	}
	for _, given := range e.Fields {
		want := unknownType
		if t == unknownType {
			c.Unbound(given.Name.Span)
		} else if field := c.useField(t.record, given.Name, sema.Written); field != nil {
			want = field.Of
		} else {
			c.Unbound(given.Name.Span)
		}
		c.expect(given.Value, want, "the field's value")
	}
	if t != unknownType {
		c.fieldOrder(e, t)
	}
	return t
}

// fieldOrder reports the first way in which a new record's fields depart from its type's.
func (c *checker) fieldOrder(e *syntax.NewRecord, t *typ) {
	report := func(format string, args ...any) {
		declaredHere(c.Errorf(e.Span, "record.fields", format, args...), t.name)
	}
	i := 0
	for name := range t.record.fields.All() {
		switch {
		case i == len(e.Fields):
			report("the field '%s' is missing", name)
			return
		case e.Fields[i].Name.Text != name:
			report("expected the field '%s', but found '%s'", name, e.Fields[i].Name.Text)
			return
		}
		i++
	}
	if i < len(e.Fields) {
		report("the field '%s' is one too many", e.Fields[i].Name.Text)
	}
}

func (c *checker) newArray(e *syntax.NewArray) *typ {
	t, element := c.typeNamed(e.Type), unknownType
	if t.kind == arrayKind {
		element = t.element
	} else if t != unknownType {
		c.Errorf(e.Span, "not.an.array", "'%s' is not an array type", e.Type.Text)
		t = unknownType
	}
	c.expect(e.Size, intType, "an array's size")
	c.expect(e.Fill, element, "the elements' value")
	return t
}

func (c *checker) binary(e *syntax.Binary) {
	if !e.Op.IsComparison() {
		c.expect(e.Left, intType, "an operand")
		c.expect(e.Right, intType, "an operand")
		return
	}
	left, right := c.expr(e.Left), c.expr(e.Right)
	switch t := common(left, right); {
	case t == intType || t == unknownType:
	case t == stringType:
		c.onStrings[e] = true
	case t == nil || t == unitType || t == nilType || e.Op != syntax.Equal && e.Op != syntax.NotEqual:
		c.explain(c.Errorf(e.Span, "incomparable", "'%s' cannot compare %s with %s", e.Op, left, right), left, right)
	}
}

func (c *checker) assign(e *syntax.Assign) {
	c.assignments = append(c.assignments, e.Start)
	t := c.place(e.Place, sema.Written)
	c.Typed(e.Place.Extent(), t)
	if v, ok := e.Place.(*syntax.Var); ok {
		if s := c.meanings[v.Name.ID]; s != nil && s.Flags&sema.ReadOnly != 0 {
			declaredHere(c.Errorf(e.Span, "read.only", "'%s' counts a for loop, so it cannot be assigned", s.Ident), s)
		}
	}
	c.expect(e.Value, t, "the assigned value")
}

func (c *checker) sequence(items []syntax.Expr) *typ {
	last := unitType
	for _, item := range items {
		last = c.expr(item)
	}
	return last
}

func (c *checker) conditional(e *syntax.If) *typ {
	c.expect(e.Cond, intType, "a condition")
	if e.Else == nil {
		c.expectNoValue(e.Then, "an 'if' without 'else'")
		return unitType
	}
	then, otherwise := c.expr(e.Then), c.expr(e.Else)
	if t := common(then, otherwise); t != nil {
		return t
	}
	c.explain(c.Errorf(e.Span, "branch.mismatch", "'then' gives %s, but 'else' gives %s", then, otherwise), then, otherwise)
	return unknownType
}

// forLoop checks the bounds outside the scope of the variable.
func (c *checker) forLoop(e *syntax.For) {
	c.expect(e.Low, intType, "a bound")
	c.expect(e.High, intType, "a bound")
	c.open("for", e.Span, nil)
	defer c.close()
	counter := c.declare(e.Var, e.Var.Span, sema.Variable, intType, c.function)
	counter.Flags |= sema.ReadOnly | sema.Inferred
	c.define(c.values, counter)
	c.loopBody(e.Body)
}

func (c *checker) loopBody(body syntax.Expr) {
	outer := c.inLoop
	c.inLoop = true
	c.expectNoValue(body, "the body of a loop")
	c.inLoop = outer
}
