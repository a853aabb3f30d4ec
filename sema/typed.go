package sema

import "github.com/ambit/ambit/source"

// StaticType is the type of an expression.
type StaticType interface {
	// String writes it as a programmer would, as in "List<String>".
	String() string
	// ID writes it with the IDs of its classes, as in "java.util.List<java.lang.String>".
	ID() string
	// Symbol is the declaration of the type, or of an array's elements. It is nil if there is none.
	Symbol() Symbol
	// Bound is the upper bound of a variable that stands for a wildcard. Any other type is its own.
	Bound() StaticType
}

// Expression is an expression with what is known of it. A type that is not known is nil.
type Expression struct {
	source.Span
	Type StaticType
	// Target is the type that the value is assigned, passed or returned as, if it is.
	Target StaticType
	// Constant is the value of a constant expression, written as a literal. It is empty for any other.
	Constant string
	// Invocation is set for a call, an instance creation or a method reference.
	Invocation *Invocation
}

// Invocation tells how a method or constructor is applied at one place.
type Invocation struct {
	Symbol Symbol
	// TypeArguments stand for its type parameters, whether they are written or inferred.
	TypeArguments []StaticType
	// Parameters, Result and Throws are its signature with all type arguments put in.
	Parameters []StaticType
	Result     StaticType
	Throws     []StaticType
	// Spread tells that the last arguments are gathered into an array.
	Spread bool
}

// Closure is a lambda or a method reference.
type Closure struct {
	source.Span
	// Interface is the functional interface that it is an instance of, and Method what it implements of that.
	// Both are nil if they are not known.
	Interface, Method Symbol
}

// ExpressionAt returns the innermost expression that encloses a span, or nil.
func (a *Analysis) ExpressionAt(span source.Span) *Expression {
	var innermost *Expression
	for i := range a.Expressions {
		if e := &a.Expressions[i]; e.Start > span.Start {
			break
		} else if e.Encloses(span) {
			innermost = e
		}
	}
	return innermost
}
