package ir

import (
	"strconv"

	"github.com/ambit/ambit/source"
)

// Home is where a variable's value is kept.
type Home uint8

// The homes.
const (
	// InSlot is the usual home.
	InSlot Home = iota
	// InFrame is for a variable that escapes: a nested function uses it. It lives in its function's frame record.
	InFrame
	// InCell is for a variable whose address is taken. It has a block of its own, which its slot points to.
	InCell
	// InBlock is for a struct held by value. Its slot points to the block, and that pointer stands for its value.
	InBlock
	// InClosure is for the copy of a variable that a lambda captured.
	InClosure
)

// Role is what a variable is for.
type Role uint8

// The roles.
const (
	Temporary Role = iota
	Local
	Parameter
	Global
	StaticLink
	FramePointer
	ClosurePointer
)

// Decl is what a front end knows about a variable.
type Decl struct {
	// Name and Type are for display.
	Name, Type string
	Home       Home
	// Record is the layout of an InBlock variable.
	Record *Record
}

// Var is a variable. As an operand it is the content of its slot, which is its value only if it is InSlot:
// Builder.Get and Builder.Set work for every home.
type Var struct {
	Decl
	Role Role
	// Func is nil for a global.
	Func *Func
	// Slot counts within Func, or among the globals. It is -1 for a variable that needs none.
	Slot int
	// Offset is the place of an InFrame or InClosure variable in its record.
	Offset int
}

func (f *Func) addSlot(d Decl, role Role) *Var {
	v := &Var{Decl: d, Role: role, Func: f, Slot: len(f.Vars)}
	f.Vars = append(f.Vars, v)
	return v
}

// NewGlobal declares a global variable. One that is InCell or InBlock needs Builder.Create before its first use.
func (p *Program) NewGlobal(d Decl) *Var {
	d.Name = p.globalNames.unique("@" + d.Name)
	v := &Var{Decl: d, Role: Global, Slot: len(p.Globals)}
	p.Globals = append(p.Globals, v)
	return v
}

// Params declares all of the function's parameters, before anything else is built. The argument for an InBlock
// parameter must be a copy that the caller made: see Clone.
func (b *Builder) Params(decls ...Decl) []*Var {
	params := make([]*Var, len(decls))
	for i, d := range decls {
		d.Name = b.Func.varNames.unique(d.Name)
		params[i] = b.Func.addSlot(d, Parameter)
	}
	b.Func.Params += len(params)

	// Every argument arrives in a slot. Those that live elsewhere move home.
	for _, v := range params {
		switch v.Home {
		case InFrame:
			v.Offset = b.frameRecord().AddField(v.Name, v.Type, 1)
			b.Set(v, v)
		case InCell:
			cell := b.New(cellLayout, b.Func.At)
			b.Store(cell, 0, v, b.Func.At)
			b.Move(v, cell)
		}
	}
	return params
}

// Local declares a local variable. Its value is undefined until Set or Create.
func (b *Builder) Local(d Decl) *Var {
	d.Name = b.Func.varNames.unique(d.Name)
	if d.Home == InFrame {
		return &Var{Decl: d, Role: Local, Func: b.Func, Slot: -1, Offset: b.frameRecord().AddField(d.Name, d.Type, 1)}
	}
	return b.Func.addSlot(d, Local)
}

// Temp returns a new slot for an intermediate value. One that carries a value from turn to turn of a loop must first
// be assigned before the loop.
func (b *Builder) Temp() *Var {
	b.Func.temps++
	return b.Func.addSlot(Decl{Name: "$" + strconv.Itoa(b.Func.temps)}, Temporary)
}

var cellLayout = &Record{Kind: "cell", Name: "cell", Words: 1}

// Create makes v a fresh variable that holds zero. An InCell or InBlock variable needs this before any other use,
// each time that its declaration runs: pointers to its last life may still be around.
func (b *Builder) Create(v *Var, at source.Span) {
	switch v.Home {
	case InCell:
		b.emit(Instr{Op: New, Dst: v, Record: cellLayout, At: at})
	case InBlock:
		b.emit(Instr{Op: New, Dst: v, Record: v.Record, At: at})
	default:
		b.Set(v, Int(0))
	}
}

// Get returns the value of v. That may be v's own slot, or its own block, so take a Copy or a Clone if v could be
// assigned before the value is used.
func (b *Builder) Get(v *Var) Operand {
	switch v.Home {
	case InFrame:
		return b.Load(b.frameOf(v.Func), v.Offset, b.Func.At)
	case InClosure:
		return b.Load(b.Func.Vars[0], v.Offset, b.Func.At)
	case InCell:
		return b.Load(v, 0, b.Func.At)
	default:
		return v
	}
}

// Set assigns to v.
func (b *Builder) Set(v *Var, value Operand) {
	switch v.Home {
	case InFrame:
		b.Store(b.frameOf(v.Func), v.Offset, value, b.Func.At)
	case InCell:
		b.Store(v, 0, value, b.Func.At)
	case InBlock:
		b.CopyWords(v, value, v.Record.Words, b.Func.At)
	default:
		b.Move(v, value)
	}
}

// Address returns a pointer to an InCell or InBlock variable.
func (b *Builder) Address(v *Var) Operand { return v }

// frameRecord returns the layout of this function's frame record, which is made when something first needs it.
func (b *Builder) frameRecord() *Record {
	f := b.Func
	if f.Frame == nil {
		f.Frame = &Record{Kind: "frame", Name: "frame " + f.Name}
		f.frame = f.addSlot(Decl{Name: "$frame"}, FramePointer)
		prologue := []Instr{{Op: New, Dst: f.frame, Record: f.Frame, At: f.At}}
		if f.Outer != nil {
			link := f.Frame.AddField("$link", "", 1)
			prologue = append(prologue, Instr{Op: Store, A: f.frame, N: link, B: f.Vars[0], At: f.At})
		}
		f.Code = append(prologue, f.Code...)
	}
	return f.Frame
}

// frameOf returns a pointer to the frame record of this function or of one around it. Each level of nesting
// between the two costs one step along the static links.
func (b *Builder) frameOf(owner *Func) Operand {
	if owner == b.Func {
		b.frameRecord()
		return b.Func.frame
	}
	link, steps := b.Func.Vars[0], 0
	for f := b.Func.Outer; f != owner; f = f.Outer {
		steps++
	}
	// A short way is spelled out, as a textbook does. A long one would make the code grow with the depth.
	if steps > 4 {
		return b.compute(Instr{Op: Climb, A: link, N: steps})
	}
	for range steps {
		link = b.Load(link, 0, b.Func.At)
	}
	return link
}

// NewClosureFunc declares a function that is called through a closure, which it receives before its parameters.
func (p *Program) NewClosureFunc(name string, at source.Span) *Func {
	f := p.NewFunc(name, at, nil)
	f.Closure = &Record{Kind: "closure", Name: "closure " + f.Name}
	f.Closure.AddField("$code", "", 1)
	f.addSlot(Decl{Name: "$closure"}, ClosurePointer)
	f.Params++
	return f
}

// Capture adds a variable to the closure of f. It can be read but not assigned.
func (f *Func) Capture(name, typ string) *Var {
	d := Decl{Name: name, Type: typ, Home: InClosure}
	return &Var{Decl: d, Role: Local, Func: f, Slot: -1, Offset: f.Closure.AddField(name, typ, 1)}
}
