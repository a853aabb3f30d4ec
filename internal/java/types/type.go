package types

import (
	"slices"

	"github.com/ambit/ambit/internal/java/syntax"
)

// Type is a *Primitive, *ClassType, *Array, *TypeVar, *Wildcard, *Intersection, *NullType or *Unknown, and during
// inference an *InferVar. Types are immutable, and equal types need not be the same pointer.
type Type interface {
	// String writes the type as a programmer would, with simple class names.
	String() string
	isType()
}

// Primitive is a primitive type, or void. There is one of each.
type Primitive struct{ Kind syntax.PrimitiveKind }

var primitives = [...]Primitive{
	{syntax.Boolean}, {syntax.Byte}, {syntax.Short}, {syntax.Char}, {syntax.Int},
	{syntax.Long}, {syntax.Float}, {syntax.Double}, {syntax.Void},
}

// The types that there is one of.
var (
	Boolean = &primitives[syntax.Boolean]
	Byte    = &primitives[syntax.Byte]
	Short   = &primitives[syntax.Short]
	Char    = &primitives[syntax.Char]
	Int     = &primitives[syntax.Int]
	Long    = &primitives[syntax.Long]
	Float   = &primitives[syntax.Float]
	Double  = &primitives[syntax.Double]
	Void    = &primitives[syntax.Void]
	Null    = &NullType{}
	// Invalid is the unknown type about which nothing at all is known.
	Invalid = &Unknown{}
)

// PrimitiveOf returns the type of the given kind.
func PrimitiveOf(kind syntax.PrimitiveKind) *Primitive { return &primitives[kind] }

// Numeric reports whether p is a numeric type. It is false for nil.
func (p *Primitive) Numeric() bool {
	return p != nil && syntax.Byte <= p.Kind && p.Kind <= syntax.Double
}

// Integral reports whether p is an integral type. It is false for nil.
func (p *Primitive) Integral() bool {
	return p != nil && syntax.Byte <= p.Kind && p.Kind <= syntax.Long
}

// NullType is the type of null.
type NullType struct{ _ byte }

// Unknown is a type that could not be resolved.
type Unknown struct {
	// Name is the binary name of a missing class, where an import or a class file tells it.
	Name string
	// Args are the type arguments as written. They are kept only so that inference knows which variables it affects.
	Args []Type
}

// With returns t with type arguments.
func (t *Unknown) With(args []Type) *Unknown {
	switch {
	case len(args)+len(t.Args) == 0:
		return t
	case len(args) == 0 && t.Name == "":
		return Invalid
	}
	return &Unknown{Name: t.Name, Args: args}
}

// ClassType is a class or interface type. Make one without arguments with Class.Raw.
type ClassType struct {
	Sym  *Class
	Args []Type
	// outer is the enclosing type, if that is parameterized. It may still be the subclass through which Sym was
	// inherited: finding the supertype needs a header, and headers must not wait on each other.
	outer *ClassType
}

// Instance returns the type outer.c<args>. The outer type may be nil, or a subclass of the class around c.
func Instance(outer *ClassType, c *Class, args []Type) *ClassType {
	if outer != nil && (!c.Is(Inner) || c.declared.outer == nil || outer.IsRaw()) {
		outer = nil
	}
	if outer == nil && len(args) == 0 {
		return c.Raw()
	}
	return &ClassType{Sym: c, Args: args, outer: outer}
}

// clone returns a copy whose arguments can be changed. The usual one or two share its allocation.
func (t *ClassType) clone() *ClassType {
	switch len(t.Args) {
	case 1:
		both := new(struct {
			ClassType
			args [1]Type
		})
		both.args[0], both.Sym, both.outer, both.Args = t.Args[0], t.Sym, t.outer, both.args[:]
		return &both.ClassType
	case 2:
		both := new(struct {
			ClassType
			args [2]Type
		})
		both.args, both.Sym, both.outer, both.Args = [2]Type(t.Args), t.Sym, t.outer, both.args[:]
		return &both.ClassType
	}
	return &ClassType{Sym: t.Sym, Args: exactCopy(t.Args), outer: t.outer}
}

// Outer returns the enclosing type if it is parameterized, or nil.
func (t *ClassType) Outer() *ClassType {
	if t.outer == nil || t.outer.Sym == t.Sym.Outer {
		return t.outer
	}
	if outer := AsSuper(t.outer, t.Sym.Outer); outer != nil && outer.Parameterized() {
		return outer
	}
	return nil
}

// Parameterized reports whether t or its enclosing type has type arguments.
func (t *ClassType) Parameterized() bool { return len(t.Args) > 0 || t.outer != nil }

// IsRaw reports whether t is a raw type (JLS 4.8).
func (t *ClassType) IsRaw() bool {
	return t.Sym.generic && len(t.Args) == 0 && (t.outer == nil || len(t.Sym.TypeParams) > 0)
}

// HasWildcards reports whether t or its enclosing type has a wildcard as a type argument.
func (t *ClassType) HasWildcards() bool {
	for ; t != nil; t = t.outer {
		for _, arg := range t.Args {
			if _, ok := arg.(*Wildcard); ok {
				return true
			}
		}
	}
	return false
}

// Array is an array type.
type Array struct{ Elem Type }

var primitiveArrays = func() (arrays [len(primitives)]Array) {
	for i := range arrays {
		arrays[i].Elem = &primitives[i]
	}
	return arrays
}()

// ArrayOf returns the type elem[].
func ArrayOf(elem Type) *Array {
	switch elem := elem.(type) {
	case *Primitive:
		return &primitiveArrays[elem.Kind]
	case *ClassType:
		if elem == &elem.Sym.raw {
			return &elem.Sym.array
		}
	}
	return &Array{Elem: elem}
}

// Wildcard is a wildcard type argument.
type Wildcard struct {
	Bound Type // nil for "?"
	Super bool
}

// Unbounded is "?".
var Unbounded = &Wildcard{}

// Upper returns the bound of "? extends", or nil.
func (w *Wildcard) Upper() Type {
	if w.Super {
		return nil
	}
	return w.Bound
}

// Intersection is "A & B". It has at least two parts, and any that is not an interface comes first.
type Intersection struct{ Parts []Type }

// Intersect returns the intersection of one or more types, as they are.
func Intersect(parts []Type) Type {
	if len(parts) == 1 {
		return parts[0]
	}
	return &Intersection{Parts: parts}
}

// Components returns the parts of an intersection, or else just t.
func Components(t Type) []Type {
	if i, ok := t.(*Intersection); ok {
		return i.Parts
	}
	return []Type{t}
}

// TypeVar is a type parameter, or a fresh type variable made by capture or inference. It is a symbol and a type.
type TypeVar struct {
	Entity
	// Owner is a *Class or *Method, and nil for a fresh variable. Index is the place among its type parameters.
	Owner Symbol
	Index int
	// Captured is the wildcard that a capture variable stands for.
	Captured *Wildcard
	// Fleeting marks a capture variable that was made only to compare two bounds of an inference variable.
	Fleeting bool

	upper, lower Type
	// open is the captured type, if it mentioned inference variables: the bounds then change as those are solved.
	open Type
}

// SetBounds sets the bounds of a variable whose owner is not a class. The lower bound may be nil.
func (v *TypeVar) SetBounds(upper, lower Type) { v.upper, v.lower = upper, lower }

// Bound returns the upper bound.
func (v *TypeVar) Bound() Type {
	switch {
	case v.open != nil:
		return withoutImpliedClass(Solved(v.upper))
	case v.upper != nil:
		return v.upper
	}
	if c, ok := v.Owner.(*Class); ok {
		return c.Header().Bounds[v.Index]
	}
	return Invalid
}

// withoutImpliedClass finishes a glb that was taken while one of its parts was an inference variable: "Exception & α"
// is just α's solution. It compares only classes, since type arguments can lead back to the variable with this bound.
func withoutImpliedClass(t Type) Type {
	both, ok := t.(*Intersection)
	if !ok {
		return t
	}
	first, ok := both.Parts[0].(*ClassType)
	for i, part := range both.Parts[1:] {
		if below := ClassOf(part); ok && !first.Parameterized() && below != nil && !IsInterface(part) && below.Inherits(first.Sym) {
			return Intersect(slices.Concat([]Type{part}, both.Parts[1:i+1], both.Parts[i+2:]))
		}
	}
	return t
}

// Lower returns the lower bound, or nil.
func (v *TypeVar) Lower() Type {
	if v.open != nil && v.lower != nil {
		return Solved(v.lower)
	}
	return v.lower
}

func (*Primitive) isType()    {}
func (*NullType) isType()     {}
func (*Unknown) isType()      {}
func (*ClassType) isType()    {}
func (*Array) isType()        {}
func (*Wildcard) isType()     {}
func (*Intersection) isType() {}
func (*TypeVar) isType()      {}
func (*InferVar) isType()     {}

// IsUnknown reports whether t itself is unknown, or is nil.
func IsUnknown(t Type) bool {
	_, ok := t.(*Unknown)
	return ok || t == nil
}

// IsPrimitive reports whether t is a primitive type or void.
func IsPrimitive(t Type) bool {
	_, ok := t.(*Primitive)
	return ok
}

// IsInterface reports whether t is an interface type.
func IsInterface(t Type) bool {
	c, ok := t.(*ClassType)
	return ok && c.Sym.Is(Interface)
}

// UpperBound returns the first of t, its bound, that one's bound and so on that is not a type variable.
func UpperBound(t Type) Type {
	for {
		v, ok := t.(*TypeVar)
		if !ok {
			return t
		}
		t = v.Bound()
	}
}

// ClassOf returns the class of t's erasure, or nil if that is no class type.
func ClassOf(t Type) *Class {
	switch t := UpperBound(t).(type) {
	case *ClassType:
		return t.Sym
	case *Intersection:
		return ClassOf(t.Parts[0])
	}
	return nil
}

// Erasure returns the erasure of t (JLS 4.6).
func Erasure(t Type) Type {
	switch t := Follow(t).(type) {
	case *ClassType:
		return t.Sym.Raw()
	case *Unknown:
		return t.With(nil)
	case *Array:
		if elem := Erasure(t.Elem); elem != t.Elem {
			return ArrayOf(elem)
		}
		return t
	case *TypeVar:
		return Erasure(t.Bound())
	case *InferVar:
		return Erasure(t.Param)
	case *Intersection:
		return Erasure(t.Parts[0])
	case *Wildcard:
		if upper := t.Upper(); upper != nil {
			return Erasure(upper)
		}
		return Invalid
	default:
		return t
	}
}

// Mentions reports whether any part of t satisfies match. It does not look into the bounds of type variables.
func Mentions(t Type, match func(Type) bool) bool {
	if t = Follow(t); match(t) {
		return true
	}
	switch t := t.(type) {
	case *ClassType:
		return MentionsAny(t.Args, match) || t.outer != nil && Mentions(t.outer, match)
	case *Unknown:
		return MentionsAny(t.Args, match)
	case *Array:
		return Mentions(t.Elem, match)
	case *Wildcard:
		return t.Bound != nil && Mentions(t.Bound, match)
	case *Intersection:
		return MentionsAny(t.Parts, match)
	}
	return false
}

// MentionsAny reports whether any part of any of the types satisfies match.
func MentionsAny(list []Type, match func(Type) bool) bool {
	for _, t := range list {
		if Mentions(t, match) {
			return true
		}
	}
	return false
}

// MentionsVars reports whether t mentions any of the given type variables.
func MentionsVars(t Type, vars []*TypeVar) bool {
	return len(vars) > 0 && Mentions(t, func(part Type) bool {
		v, ok := part.(*TypeVar)
		return ok && slices.Contains(vars, v)
	})
}

// HasUnknown reports whether any part of t is unknown.
func HasUnknown(t Type) bool { return Mentions(t, IsUnknown) }

// Doubtful reports whether a relation could hold for t only because something about it is not known: a part of
// it, a supertype, or a bound.
func Doubtful(t Type) bool {
	return Mentions(t, func(part Type) bool {
		if _, ok := part.(*TypeVar); ok {
			return slices.ContainsFunc(Components(UpperBound(part)), lacksSupertypes)
		}
		return lacksSupertypes(part)
	})
}

func lacksSupertypes(t Type) bool {
	c, ok := t.(*ClassType)
	return ok && c.Sym.Incomplete() || IsUnknown(t)
}

// Reifiable reports whether t is wholly available at run time (JLS 4.7).
func Reifiable(t Type) bool {
	switch t := t.(type) {
	case *ClassType:
		for _, arg := range t.Args {
			if w, ok := arg.(*Wildcard); !IsUnknown(arg) && (!ok || w.Bound != nil && (w.Super || !IsClass(w.Bound, ObjectClass))) {
				return false
			}
		}
		outer := t.Outer()
		return outer == nil || Reifiable(outer)
	case *Array:
		return Reifiable(t.Elem)
	case *TypeVar, *Intersection, *InferVar:
		return false
	}
	return true
}
