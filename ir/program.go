// Package ir is the three-address code that Decaf, Tiger and Cymbol lower to, as any other language can. It is where
// names end: each variable has become a slot, each field an offset and each method a place in a table.
//
// The machine behind the code is small. A word holds one value: an integer, a real, a string, the address of
// some code, or a pointer to a word in a block. A word that was never written is the zero of every type. Each
// call has numbered slots of one word, and everything else lives in blocks on a garbage-collected heap:
//
//	record, struct  its fields
//	object          its class's method table, then its fields, the inherited ones first
//	array           its elements
//	closure         the code, then copies of the captured variables
//	frame record    the static link, then the variables that nested functions use
//	cell            one variable whose address is taken
//
// A front end starts with [NewProgram], declares functions with [Program.NewFunc], writes the code of each with a
// [Builder], and sets the program's Entry. [Program.Print] and [Program.PrintLayout] show the result, and package vm
// runs it. Nothing checks the code: it must be well typed, as that of a program which passed its type check is.
package ir

import (
	"strconv"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/source"
)

// Program is the code and the layout of one source file.
type Program struct {
	File    *source.File
	Globals []*Var
	Records []*Record
	Funcs   []*Func
	// Entry is where a run starts. It has no parameters. If it is nil, NoEntry says why.
	Entry   *Func
	NoEntry diag.Diagnostic
	// FaultLine, if set, gives the line that the language writes to standard output on a fault, or "" for none.
	FaultLine func(fault Fault, message string) string

	funcNames, recordNames, globalNames namer
}

// NewProgram returns an empty program.
func NewProgram(file *source.File) *Program { return &Program{File: file} }

// Func is a function. As an operand it is the address of its code.
type Func struct {
	// Name is unique in the program.
	Name string
	At   source.Span
	// Outer is the function that this one is nested in, or nil. If set, slot 0 receives the static link.
	Outer *Func
	// Vars has one entry for each slot. The first Params of them receive the arguments.
	Vars   []*Var
	Params int
	// Frame holds the static link and the escaping variables. It is nil if no function is nested in this one.
	Frame *Record
	// Closure holds the captured variables. It is nil unless the function is called through one, in slot 0.
	Closure *Record
	Code    []Instr
	// Labels is the number of labels in Code.
	Labels int

	frame    *Var // points to this call's frame record
	temps    int
	varNames namer
}

// NewFunc declares a function, which can be called before its code is built. A function nested in outer can use
// the InFrame variables of the functions around it. Pass nil for any other.
func (p *Program) NewFunc(name string, at source.Span, outer *Func) *Func {
	f := &Func{Name: p.funcNames.unique(name), At: at, Outer: outer}
	p.Funcs = append(p.Funcs, f)
	if outer != nil {
		f.addSlot(Decl{Name: "$link"}, StaticLink)
		f.Params++
	}
	return f
}

// Fault is a kind of run-time error.
type Fault string

// The faults. Each value is the code of the diagnostic that reports it.
const (
	DivisionByZero   Fault = "division.by.zero"
	NegativeExponent Fault = "negative.exponent"
	NullReference    Fault = "null.reference"
	StrayPointer     Fault = "stray.pointer"
	OutOfBounds      Fault = "index.out.of.bounds"
	NegativeLength   Fault = "negative.array.length"
	BadCast          Fault = "bad.cast"
	BadArgument      Fault = "bad.argument"
	StackOverflow    Fault = "stack.overflow"
	OutOfMemory      Fault = "out.of.memory"
	OutOfSteps       Fault = "out.of.steps"
)

// A namer tells apart things that scopes kept apart in the source: x, x#2, x#3.
type namer map[string]int

func (n *namer) unique(name string) string {
	if *n == nil {
		*n = namer{}
	}
	(*n)[name]++
	if count := (*n)[name]; count > 1 {
		return name + "#" + strconv.Itoa(count)
	}
	return name
}
