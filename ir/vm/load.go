package vm

import "github.com/ambit/ambit/ir"

// function is an ir.Func made ready to run: operands have become addresses, and labels instruction numbers.
type function struct {
	source *ir.Func
	code   []instruction
	slots  int
	// lifetimes are worked out when they are first needed.
	lifetimes []lifetime
}

type instruction struct {
	op        ir.Op
	dst, a, b address
	n         int32
	args      []address
	source    *ir.Instr
}

func (in *instruction) jumps() bool {
	return in.op == ir.Jump || in.op == ir.JumpIf || in.op == ir.JumpUnless
}

// An address is the number of a slot or, if negative, the complement of an index into machine.statics.
type address int32

type loader struct {
	*machine
	funcIndex map[*ir.Func]int32
	tables    map[*ir.Table]address
	zero      address
}

// load prepares every function, and returns the entry.
func (m *machine) load() *function {
	m.statics = make([]value, len(m.program.Globals))
	m.classes = map[*block]*ir.Record{}
	l := loader{machine: m, funcIndex: map[*ir.Func]int32{}, tables: map[*ir.Table]address{}}
	l.zero = l.constant(value{})
	for i, f := range m.program.Funcs {
		l.funcIndex[f] = int32(i)
	}
	for _, f := range m.program.Funcs {
		m.functions = append(m.functions, l.function(f))
	}
	return m.functions[l.funcIndex[m.program.Entry]]
}

func (l *loader) function(f *ir.Func) *function {
	code := make([]instruction, 0, len(f.Code)+1)
	places := make([]int32, f.Labels)
	for i := range f.Code {
		if in := &f.Code[i]; in.Op == ir.Mark {
			places[in.N] = int32(len(code))
		} else {
			code = append(code, l.instruction(in))
		}
	}
	for i, in := range code {
		if in.jumps() {
			code[i].n = places[in.n]
		}
	}
	code = append(code, l.instruction(&ir.Instr{Op: ir.Return}))
	return &function{source: f, code: code, slots: len(f.Vars)}
}

func (l *loader) instruction(in *ir.Instr) instruction {
	loaded := instruction{op: in.Op, a: l.address(in.A), b: l.address(in.B), n: int32(in.N), source: in}
	if in.Dst != nil {
		loaded.dst = l.address(in.Dst)
	}
	if in.Op == ir.New {
		loaded.n = int32(in.Record.Words)
	}
	for _, arg := range in.Args {
		loaded.args = append(loaded.args, l.address(arg))
	}
	return loaded
}

func (l *loader) address(x ir.Operand) address {
	switch x := x.(type) {
	case *ir.Var:
		if x.Role == ir.Global {
			return ^address(x.Slot)
		}
		return address(x.Slot)
	case ir.Int:
		return l.constant(integer(int32(x)))
	case ir.Real:
		return l.constant(fromReal(float64(x)))
	case ir.String:
		return l.constant(value{block: &block{text: string(x)}})
	case *ir.Func:
		return l.constant(integer(l.funcIndex[x]))
	case *ir.Table:
		return l.table(x)
	default: // null, or no operand
		return l.zero
	}
}

func (l *loader) constant(v value) address {
	l.statics = append(l.statics, v)
	return ^address(len(l.statics) - 1)
}

func (l *loader) table(t *ir.Table) address {
	if _, ok := l.tables[t]; !ok {
		table := &block{words: make([]value, len(t.Methods))}
		for i, method := range t.Methods {
			table.words[i] = integer(l.funcIndex[method.Code])
		}
		l.classes[table] = t.Class
		l.tables[t] = l.constant(value{block: table})
	}
	return l.tables[t]
}
