package ir

import (
	"math"
	"slices"

	"github.com/ambit/ambit/source"
)

// Record is the layout of a kind of block.
type Record struct {
	// Kind is the language's word: "record", "struct", "class". Name is unique in the program.
	Kind, Name string
	At         source.Span
	// Parent's fields come first, so that a pointer to this record is also a pointer to a Parent.
	Parent *Record
	// Fields are those that the record adds to its parent's.
	Fields []Field
	// Words is the size. Structs within structs can double it at each level, so it stops at MaxWords.
	Words int
	// Table is the method table that word 0 points to, or nil.
	Table *Table
}

// MaxWords is a size too large for any block to be allocated.
const MaxWords = math.MaxInt32

// Field is a named part of a record.
type Field struct {
	Name, Type    string
	Offset, Words int
}

// NewRecord starts a record that extends parent, which may be nil and must have all its fields.
func (p *Program) NewRecord(kind, name string, at source.Span, parent *Record) *Record {
	r := &Record{Kind: kind, Name: p.recordNames.unique(name), At: at, Parent: parent}
	if parent != nil {
		r.Words = parent.Words
	}
	p.Records = append(p.Records, r)
	return r
}

// AddField appends a field and returns its offset. A field takes one word, unless it holds a struct by value.
func (r *Record) AddField(name, typ string, words int) int {
	offset := r.Words
	r.Fields = append(r.Fields, Field{Name: name, Type: typ, Offset: offset, Words: words})
	r.Words += min(words, MaxWords-offset)
	return offset
}

// Table is a class's method table. As an operand it is a pointer to the table's first entry.
type Table struct {
	Class   *Record
	Methods []Method
}

// Method is an entry of a method table. Code is nil for an abstract method.
type Method struct {
	Name string
	Code *Func
}

// NewClass starts a record whose objects carry a method table. The table begins as a copy of the parent's, so a
// method has one index in a class and in all its descendants.
func (p *Program) NewClass(name string, at source.Span, parent *Record) *Record {
	class := p.NewRecord("class", name, at, parent)
	class.Table = &Table{Class: class}
	if parent == nil {
		class.AddField("$table", "", 1)
	} else {
		class.Table.Methods = slices.Clone(parent.Table.Methods)
	}
	return class
}

// Add appends a method that overrides none, and returns its index.
func (t *Table) Add(name string, code *Func) int {
	t.Methods = append(t.Methods, Method{Name: name, Code: code})
	return len(t.Methods) - 1
}

// Override replaces the code of an inherited method.
func (t *Table) Override(index int, code *Func) { t.Methods[index].Code = code }
