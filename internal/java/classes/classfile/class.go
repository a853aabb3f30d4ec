// Package classfile reads the declarations in a Java class file (JVMS chapter 4).
//
// Parse decodes the class's header, and Member each field or method when it is needed. Code is never looked at.
// The strings in the results point into the file's data. Class names are in the internal form, "java/util/Map$Entry".
package classfile

import "errors"

// Flags are access flags (JVMS 4.1, 4.5, 4.6, 4.7.24, 4.7.25). Some bits have several meanings.
type Flags uint16

// The flags.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Synchronized Flags = 0x0020
	Volatile     Flags = 0x0040
	Transient    Flags = 0x0080
	Native       Flags = 0x0100
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Strict       Flags = 0x0800
	Synthetic    Flags = 0x1000
	IsAnnotation Flags = 0x2000
	Enum         Flags = 0x4000
	Mandated     Flags = 0x8000

	Bridge  Flags = 0x0040 // of a method
	Varargs Flags = 0x0080 // of a method

	Open        Flags = 0x0020 // of a module
	Transitive  Flags = 0x0020 // of a requirement
	StaticPhase Flags = 0x0040 // of a requirement
)

// Attributes are what classes, fields, methods and record components can all carry.
type Attributes struct {
	// Signature is the generic signature, or "" if the descriptor says it all.
	Signature  string
	Deprecated bool
	// Annotations holds both the visible and the invisible ones.
	Annotations []Annotation
}

// Class is a parsed class file. It is immutable.
type Class struct {
	// Release is that of the oldest Java that can load the class.
	Release    int
	Flags      Flags
	Name       string
	Super      string
	Interfaces []string
	Attributes
	// InnerClasses describes every nested class that the file mentions, itself included.
	InnerClasses []InnerClass
	Permitted    []string
	IsRecord     bool
	Components   []Member
	// SourceFile is the name of the file that it was compiled from, without a folder, or "".
	SourceFile string
	// Module is set in a module-info.class.
	Module *Module

	pool    pool
	members string
}

// InnerClass says how a nested class was declared. Outer is "" for a local or anonymous class.
type InnerClass struct {
	Name, Outer, SimpleName string
	Flags                   Flags
}

// Member is a field, a method or a record component.
type Member struct {
	Flags      Flags
	Name       string
	Descriptor string
	Attributes
	// Constant is the value of a constant field: an int32, int64, float32, float64 or string.
	Constant   any
	Exceptions []string
	Parameters []Parameter
	// HasDefault tells that an element of an annotation interface has a default value.
	HasDefault bool
}

// Parameter is an entry of the MethodParameters attribute. Its name may be "".
type Parameter struct {
	Name  string
	Flags Flags
}

// Parse reads the header of a class file.
func Parse(data string) (*Class, error) {
	c := &Class{pool: pool{data: data}}
	r := &reader{pool: &c.pool, rest: data}
	if r.take(4) != "\xCA\xFE\xBA\xBE" {
		return nil, errors.New("not a class file")
	}
	r.take(2)
	c.Release = r.u2() - 44 // Any version will do: attributes that a later one adds are skipped.
	if r.indexConstants(); r.err != nil {
		return nil, r.err
	}
	c.Flags, c.Name, c.Super = Flags(r.u2()), r.className(), r.className()
	c.Interfaces = table(r, r.className)
	c.members = r.rest
	r.skipMembers()
	r.skipMembers()
	r.attributes(func(name string) { r.classAttribute(name, c) })
	if r.err != nil {
		return nil, r.err
	}
	return c, nil
}

// An Entry is the start of a field or a method.
type Entry struct {
	Name  string
	Flags Flags
	// fromEnd is the number of bytes from there to the end of the file.
	fromEnd uint32
}

// Entries lists the fields and the methods, in the order of the file.
func (c *Class) Entries() (fields, methods []Entry, err error) {
	r := &reader{pool: &c.pool, rest: c.members}
	fields, methods = table(r, r.memberEntry), table(r, r.memberEntry)
	if r.err != nil {
		return nil, nil, r.err
	}
	return fields, methods, nil
}

func (r *reader) memberEntry() (e Entry) {
	e.fromEnd = uint32(len(r.rest))
	e.Flags, e.Name = Flags(r.u2()), r.text()
	r.take(2)
	for range r.count() {
		if name, size := r.u2(), r.u4(); size == 0 && r.rawAt(name) == "Synthetic" {
			e.Flags |= Synthetic
		} else {
			r.take(size)
		}
	}
	return e
}

// Member reads the rest of a field or a method.
func (c *Class) Member(e Entry) (Member, error) {
	r := &reader{pool: &c.pool, rest: c.members[len(c.members)-int(e.fromEnd):]}
	r.take(2)
	m := r.member(e.Flags)
	return m, r.err
}

// Nesting returns the entry for a nested class, or nil if the class is not known to be nested.
func (c *Class) Nesting(name string) *InnerClass {
	for i := range c.InnerClasses {
		if c.InnerClasses[i].Name == name {
			return &c.InnerClasses[i]
		}
	}
	return nil
}

func (r *reader) skipMembers() {
	for range r.count() {
		r.take(6)
		for range r.count() {
			r.take(2)
			r.take(r.u4())
		}
	}
}

// attributes calls read for each attribute of a table, with the reader confined to that attribute's bytes.
func (r *reader) attributes(read func(name string)) {
	for range r.count() {
		name := r.rawAt(r.u2())
		body := r.take(r.u4())
		after := r.rest
		r.rest = body
		if read(name); r.err != nil {
			return
		}
		r.rest = after
	}
}

func (r *reader) commonAttribute(name string, a *Attributes) {
	switch name {
	case "Signature":
		a.Signature = r.text()
	case "Deprecated":
		a.Deprecated = true
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations":
		for range r.count() {
			a.Annotations = append(a.Annotations, r.annotation(0))
		}
	}
}

func (r *reader) classAttribute(name string, c *Class) {
	switch name {
	case "InnerClasses":
		c.InnerClasses = table(r, func() InnerClass {
			return InnerClass{Name: r.className(), Outer: r.className(), SimpleName: r.optionalText(), Flags: Flags(r.u2())}
		})
	case "PermittedSubclasses":
		c.Permitted = table(r, r.className)
	case "Record":
		c.IsRecord = true
		c.Components = table(r, func() Member { return r.member(0) })
	case "Synthetic":
		c.Flags |= Synthetic
	case "SourceFile":
		c.SourceFile = r.text()
	case "Module":
		c.Module = r.module()
	default:
		r.commonAttribute(name, &c.Attributes)
	}
}

func (r *reader) member(flags Flags) Member {
	m := Member{Flags: flags, Name: r.text(), Descriptor: r.text()}
	r.attributes(func(name string) {
		switch name {
		case "Code":
		case "ConstantValue":
			m.Constant = r.constant()
		case "Exceptions":
			m.Exceptions = table(r, r.className)
		case "MethodParameters":
			for range r.u1() {
				m.Parameters = append(m.Parameters, Parameter{Name: r.optionalText(), Flags: Flags(r.u2())})
			}
		case "AnnotationDefault":
			m.HasDefault = true
		default:
			r.commonAttribute(name, &m.Attributes)
		}
	})
	return m
}
