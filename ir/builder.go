package ir

import "github.com/ambit/ambit/source"

// Builder appends code to one function. A method that computes a value returns the new temporary that holds it,
// and one that can fault takes the source text to blame. Running off the end of a function returns zero.
type Builder struct{ Func *Func }

// Build returns a builder for f. Several functions can be under construction at once.
func (f *Func) Build() *Builder { return &Builder{Func: f} }

func (b *Builder) emit(in Instr) { b.Func.Code = append(b.Func.Code, in) }

func (b *Builder) compute(in Instr) *Var {
	in.Dst = b.Temp()
	b.emit(in)
	return in.Dst
}

// Move assigns to a temporary. The branches of a conditional expression use it to leave their value in one place.
func (b *Builder) Move(dst *Var, value Operand) { b.emit(Instr{Op: Move, Dst: dst, A: value}) }

// Copy returns an operand that keeps the value that x has now, whatever is assigned later.
func (b *Builder) Copy(x Operand) Operand {
	if v, ok := x.(*Var); ok && v.Role != Temporary {
		return b.compute(Instr{Op: Move, A: x})
	}
	return x
}

// Unary applies an operation from Neg to Length.
func (b *Builder) Unary(op Op, x Operand, at source.Span) *Var {
	return b.compute(Instr{Op: op, A: x, At: at})
}

// Binary applies an operation from Add to Displace, or InstanceOf or Cast.
func (b *Builder) Binary(op Op, x, y Operand, at source.Span) *Var {
	return b.compute(Instr{Op: op, A: x, B: y, At: at})
}

// New allocates a record. If it is a class, the object gets its method table.
func (b *Builder) New(r *Record, at source.Span) *Var {
	block := b.compute(Instr{Op: New, Record: r, At: at})
	if r.Table != nil {
		b.Store(block, 0, r.Table, at)
	}
	return block
}

// NewArray allocates an array with the same value in each element.
func (b *Builder) NewArray(length, fill Operand, at source.Span) *Var {
	return b.compute(Instr{Op: NewArray, A: length, B: fill, At: at})
}

// NewClosure allocates a closure for f, with one value for each variable that f captures.
func (b *Builder) NewClosure(f *Func, captured []Operand, at source.Span) *Var {
	closure := b.New(f.Closure, at)
	b.Store(closure, 0, f, at)
	for i, value := range captured {
		b.Store(closure, 1+i, value, at)
	}
	return closure
}

// Element checks an index and returns the element's address, to Load from or Store to at offset 0.
func (b *Builder) Element(array, index Operand, at source.Span) *Var {
	return b.compute(Instr{Op: Element, A: array, B: index, At: at})
}

// Offset checks that a pointer can be followed, and returns the address of a field of what it points to.
func (b *Builder) Offset(pointer Operand, offset int, at source.Span) *Var {
	return b.compute(Instr{Op: Offset, A: pointer, N: offset, At: at})
}

// Load reads the word at an offset from a pointer.
func (b *Builder) Load(pointer Operand, offset int, at source.Span) *Var {
	return b.compute(Instr{Op: Load, A: pointer, N: offset, At: at})
}

// Store writes the word at an offset from a pointer.
func (b *Builder) Store(pointer Operand, offset int, value Operand, at source.Span) {
	b.emit(Instr{Op: Store, A: pointer, N: offset, B: value, At: at})
}

// CopyWords assigns one struct to another.
func (b *Builder) CopyWords(to, from Operand, words int, at source.Span) {
	b.emit(Instr{Op: CopyWords, A: to, B: from, N: words, At: at})
}

// Clone copies the struct at a pointer into a new block, to be passed or returned by value.
func (b *Builder) Clone(r *Record, from Operand, at source.Span) *Var {
	block := b.New(r, at)
	b.CopyWords(block, from, r.Words, at)
	return block
}

// NewLabel returns a label, to be given its place by Mark.
func (b *Builder) NewLabel() Label {
	b.Func.Labels++
	return Label(b.Func.Labels - 1)
}

// Mark puts a label at the next instruction.
func (b *Builder) Mark(l Label) { b.emit(Instr{Op: Mark, N: int(l)}) }

// Jump goes to a label.
func (b *Builder) Jump(l Label) { b.emit(Instr{Op: Jump, N: int(l)}) }

// JumpIf goes to a label if an integer is not 0.
func (b *Builder) JumpIf(x Operand, l Label) { b.emit(Instr{Op: JumpIf, A: x, N: int(l)}) }

// JumpUnless goes to a label if an integer is 0.
func (b *Builder) JumpUnless(x Operand, l Label) { b.emit(Instr{Op: JumpUnless, A: x, N: int(l)}) }

// Call calls a function that is known now, and passes it its static link if it is nested.
func (b *Builder) Call(f *Func, args []Operand, at source.Span) *Var {
	if f.Outer != nil {
		args = append([]Operand{b.frameOf(f.Outer)}, args...)
	}
	return b.compute(Instr{Op: Call, A: f, Args: args, At: at})
}

// CallMethod calls the method at an index of the receiver's own table.
func (b *Builder) CallMethod(receiver Operand, index int, args []Operand, at source.Span) *Var {
	code := b.Load(b.Load(receiver, 0, at), index, at)
	return b.compute(Instr{Op: Call, A: code, Args: append([]Operand{receiver}, args...), At: at})
}

// CallClosure calls a function value.
func (b *Builder) CallClosure(closure Operand, args []Operand, at source.Span) *Var {
	code := b.Load(closure, 0, at)
	return b.compute(Instr{Op: Call, A: code, Args: append([]Operand{closure}, args...), At: at})
}

// CallBuiltin calls one of the machine's functions.
func (b *Builder) CallBuiltin(f Builtin, args []Operand, at source.Span) *Var {
	return b.compute(Instr{Op: CallBuiltin, N: int(f), Args: args, At: at})
}

// Return leaves the function. The result may be nil.
func (b *Builder) Return(result Operand) { b.emit(Instr{Op: Return, A: result}) }
