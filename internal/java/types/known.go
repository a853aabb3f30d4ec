package types

// Known names a class that the language itself refers to.
type Known uint8

// The known classes. The boxes are in the order of the primitive kinds.
const (
	NotKnown Known = iota
	BooleanClass
	ByteClass
	ShortClass
	CharacterClass
	IntegerClass
	LongClass
	FloatClass
	DoubleClass
	VoidClass
	ObjectClass
	StringClass
	ClassClass
	EnumClass
	RecordClass
	AnnotationClass
	CloneableClass
	SerializableClass
	IterableClass
	AutoCloseableClass
	ThrowableClass
	ExceptionClass
	RuntimeExceptionClass
	ErrorClass
	MethodHandleClass
	VarHandleClass
	knownCount
)

var knownNames = [knownCount]string{
	BooleanClass:          "java.lang.Boolean",
	ByteClass:             "java.lang.Byte",
	ShortClass:            "java.lang.Short",
	CharacterClass:        "java.lang.Character",
	IntegerClass:          "java.lang.Integer",
	LongClass:             "java.lang.Long",
	FloatClass:            "java.lang.Float",
	DoubleClass:           "java.lang.Double",
	VoidClass:             "java.lang.Void",
	ObjectClass:           "java.lang.Object",
	StringClass:           "java.lang.String",
	ClassClass:            "java.lang.Class",
	EnumClass:             "java.lang.Enum",
	RecordClass:           "java.lang.Record",
	AnnotationClass:       "java.lang.annotation.Annotation",
	CloneableClass:        "java.lang.Cloneable",
	SerializableClass:     "java.io.Serializable",
	IterableClass:         "java.lang.Iterable",
	AutoCloseableClass:    "java.lang.AutoCloseable",
	ThrowableClass:        "java.lang.Throwable",
	ExceptionClass:        "java.lang.Exception",
	RuntimeExceptionClass: "java.lang.RuntimeException",
	ErrorClass:            "java.lang.Error",
	MethodHandleClass:     "java.lang.invoke.MethodHandle",
	VarHandleClass:        "java.lang.invoke.VarHandle",
}

var knownByName = func() map[string]Known {
	byName := make(map[string]Known, knownCount)
	for k := BooleanClass; k < knownCount; k++ {
		byName[knownNames[k]] = k
	}
	return byName
}()

// Class returns a known class, or nil if the platform lacks it.
func (u *Universe) Class(k Known) *Class {
	c := u.known[k].Load()
	if c == nil {
		c = u.TopLevel(knownNames[k])
		u.known[k].Store(c)
	}
	return c
}

// Type returns the erased type of a known class.
func (u *Universe) Type(k Known) Type {
	if c := u.Class(k); c != nil {
		return c.Raw()
	}
	return &Unknown{Name: knownNames[k]}
}

// Object returns the type java.lang.Object.
func (u *Universe) Object() Type { return u.Type(ObjectClass) }

// Parameterize returns a known generic class with one type argument.
func (u *Universe) Parameterize(k Known, arg Type) Type {
	if c := u.Class(k); c != nil && len(c.TypeParams) == 1 {
		t := c.Type().clone()
		t.Args[0] = arg
		return t
	}
	return u.Type(k)
}

// IsClass reports whether t is the known class k, with any type arguments.
func IsClass(t Type, k Known) bool {
	c, ok := t.(*ClassType)
	return ok && c.Sym.Known == k
}

// Box returns the class that boxes t if t is primitive, and otherwise t (JLS 5.1.7).
func (u *Universe) Box(t Type) Type {
	if p, ok := t.(*Primitive); ok {
		return u.Type(BooleanClass + Known(p.Kind))
	}
	return t
}

// Unbox returns the primitive type that t is or unboxes to, or nil (JLS 5.1.8). Void is not one.
func Unbox(t Type) *Primitive {
	switch t := t.(type) {
	case *Primitive:
		if t != Void {
			return t
		}
	case *ClassType:
		if k := t.Sym.Known; BooleanClass <= k && k <= DoubleClass {
			return &primitives[k-BooleanClass]
		}
	case *TypeVar:
		return Unbox(t.Bound())
	case *Intersection:
		return Unbox(t.Parts[0])
	}
	return nil
}

// IsChecked reports whether t is certainly a checked exception type (JLS 11.1.1).
func IsChecked(t Type) bool {
	c := ClassOf(t)
	return c != nil && c.Extends(ThrowableClass) && !c.Extends(RuntimeExceptionClass) && !c.Extends(ErrorClass)
}
