package types

import (
	"sync/atomic"

	"github.com/ambit/ambit/internal/java/names"
)

// Class is a class or interface. Its exported fields are fixed before anyone else sees it. The rest is completed
// in stages, each on first use:
//
//	Supers   the direct supertypes' symbols; needs other classes' Supers, so it can loop
//	Header   type parameter bounds and generic supertypes; needs only Supers
//	Members  fields and methods; needs only Supers. Field and Named may complete just one name
//
// No stage holds a lock on the class. Two goroutines may both work one out, and the first to finish wins.
type Class struct {
	Entity
	// What a walk over supertypes reads shares a cache line with the flags.
	supers    atomic.Pointer[Supers]
	members   atomic.Pointer[Members]
	ancestors atomic.Pointer[ancestry]

	methodSieve methodSieve

	fieldSieve, classSieve atomic.Uint64

	// Known identifies the classes that the language itself refers to.
	Known Known
	// Caution tells what a use of the class may get a warning for.
	Caution Caution
	generic bool
	parts   atomic.Pointer[partialMembers]
	raw     ClassType
	Package *Package

	// Outer is the lexically enclosing class, or nil.
	Outer *Class
	// Module is the name of the class's module, and empty for the unnamed module.
	Module     string
	Completer  Completer
	TypeParams []*TypeVar
	// Method is the one whose body declares a local class, or nil.
	Method *Method
	// BinaryName is dotted, as in "java.util.Map$Entry" (JLS 13.1).
	BinaryName string

	declared ClassType
	array    Array
	header   atomic.Pointer[Header]
	function atomic.Pointer[function]
	meta     atomic.Pointer[AnnotationMeta]
	// Contested belongs to package rules, which remembers there what holds for every heir that has no other supertype.
	Contested atomic.Pointer[[]*Method]
}

// A Caution marks one of the few classes whose uses javac warns about by default.
type Caution uint8

// The cautions.
const (
	// MayHoldWeakly marks the references and what is made of them.
	MayHoldWeakly Caution = iota + 1
	// Internal marks what the JDK exports though it is no part of its API.
	Internal
)

func cautionFor(c *Class) Caution {
	switch {
	case c.Package.Path == "java.lang.ref" || c.BinaryName == "java.util.WeakHashMap":
		return MayHoldWeakly
	case c.Module == "jdk.unsupported" && c.File == nil:
		return Internal
	}
	return 0
}

// Completer fills in a class from source or from a class file.
type Completer interface {
	Supers(c *Class) *Supers
	Header(c *Class) *Header
	Members(c *Class) *Members
	// MemberClass returns the member class that c itself declares under name, or nil. It always returns the same
	// symbol, and completes nothing.
	MemberClass(c *Class, name names.Name) *Class
	// MemberClasses returns all the member classes that c itself declares.
	MemberClasses(c *Class) []*Class
	// Meta is asked only of annotation interfaces.
	Meta(c *Class) *AnnotationMeta
}

// Supers are the symbols of a class's direct supertypes.
type Supers struct {
	// Classes has the superclass first. That of an interface is Object.
	Classes []*Class
	// Incomplete tells that a supertype could not be resolved, and may exist all the same. Object stands in for any
	// superclass that was not resolved.
	Incomplete bool
	// Cyclic tells that the class depends on itself (JLS 8.1.4). Its supertypes are then dropped.
	Cyclic bool
}

// Header is what a class declares before its body.
type Header struct {
	// Bounds has the upper bound of each type parameter.
	Bounds []Type
	// Super is nil for Object, Object for an interface, and *Unknown if it could not be resolved.
	Super Type
	// Interfaces holds *ClassType and *Unknown.
	Interfaces []Type
	// Permitted holds the direct subclasses of a sealed class, with nil for each that could not be resolved.
	Permitted []*Class
	// Assumed tells that a bound or a supertype names a class by an assumption.
	Assumed bool
}

// AnnotationMeta is what the meta-annotations of an annotation interface say (JLS 9.6.4).
type AnnotationMeta struct {
	// Targets are names of ElementType constants. HasTarget is false where there is no @Target.
	Targets   []string
	HasTarget bool
	// Retention is "SOURCE", "CLASS" or "RUNTIME".
	Retention string
	// Container is what @Repeatable names, or nil.
	Container             *Class
	Inherited, Documented bool
}

// NewClass finishes a class whose exported fields are set, apart from Known and Caution, and returns it.
// Its TypeParams need only their Entity.
func NewClass(c *Class) *Class {
	if c.Outer == nil {
		c.Known = knownByName[c.BinaryName]
	}
	c.raw.Sym, c.declared.Sym, c.array.Elem, c.Caution = c, c, &c.raw, cautionFor(c)
	for i, p := range c.TypeParams {
		p.Owner, p.Index = c, i
		c.declared.Args = append(c.declared.Args, p)
	}
	if c.Is(Inner) && c.Outer != nil && c.Outer.generic {
		c.declared.outer = c.Outer.Type()
	}
	c.generic = c.declared.Parameterized()
	if observer := c.Universe().Observer; observer != nil {
		observer.Entered(c)
	}
	return c
}

// Universe returns the compilation that c belongs to.
func (c *Class) Universe() *Universe { return c.Package.Universe }

// Generic reports whether c has type parameters, or is an inner class of a class that is generic.
func (c *Class) Generic() bool { return c.generic }

// Raw returns the erased type of c.
func (c *Class) Raw() *ClassType { return &c.raw }

// Type returns the type of "this" in c.
func (c *Class) Type() *ClassType {
	if c.generic {
		return &c.declared
	}
	return &c.raw
}

// Outermost returns the top-level class around c, or c.
func (c *Class) Outermost() *Class {
	for c.Outer != nil {
		c = c.Outer
	}
	return c
}

// InLocal reports whether c is a local or anonymous class, or is declared inside one.
func (c *Class) InLocal() bool {
	for c != nil && !c.Is(Local) {
		c = c.Outer
	}
	return c != nil
}

// Encloses reports whether inner is c or is declared somewhere inside it.
func (c *Class) Encloses(inner *Class) bool {
	for inner != nil && inner != c {
		inner = inner.Outer
	}
	return inner != nil
}

// publish stores value unless another goroutine was first, and returns the winner.
func publish[T any](cell *atomic.Pointer[T], value *T) *T {
	cell.CompareAndSwap(nil, value)
	return cell.Load()
}

// Supers returns the symbols of the direct supertypes.
func (c *Class) Supers() *Supers {
	if s := c.supers.Load(); s != nil {
		return s
	}
	return complete(c, "supertypes", &c.supers, c.Completer.Supers)
}

// Header returns the bounds and the generic supertypes.
func (c *Class) Header() *Header {
	if h := c.header.Load(); h != nil {
		return h
	}
	return complete(c, "header", &c.header, c.Completer.Header)
}

// Members returns the declared fields, methods and constructors.
func (c *Class) Members() *Members {
	if m := c.members.Load(); m != nil {
		return m
	}
	p := c.partial()
	return complete(c, "members", &c.members, func(c *Class) (m *Members) {
		if p == whole {
			m = c.Completer.Members(c)
			noteParams(m.Methods)
		} else {
			m = p.members()
		}
		m.index()
		c.methodSieve.set(absentFrom(&m.methods))
		return m
	})
}

// MemberClass returns the member class that c itself declares under name, or nil.
func (c *Class) MemberClass(name names.Name) *Class { return c.Completer.MemberClass(c, name) }

// MemberClasses returns the member classes that c itself declares.
func (c *Class) MemberClasses() []*Class { return c.Completer.MemberClasses(c) }

// Meta returns the meta-annotations of an annotation interface.
func (c *Class) Meta() *AnnotationMeta {
	if m := c.meta.Load(); m != nil {
		return m
	}
	return publish(&c.meta, c.Completer.Meta(c))
}

// Superclass returns the direct superclass, which is Object for an interface and nil for Object.
func (c *Class) Superclass() *Class {
	if supers := c.Supers().Classes; len(supers) > 0 {
		return supers[0]
	}
	return nil
}
