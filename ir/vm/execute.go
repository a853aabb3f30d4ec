package vm

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ambit/ambit/ir"
)

// activation is a call in progress. Its slots start at machine.stack[base].
type activation struct {
	function   *function
	next, base int
}

// pollInterval is how many instructions run between looks at the outside world.
const pollInterval = 1 << 20

// execute is the machine's cycle: fetch the operands, compute, store the result.
func (m *machine) execute(entry *function) error {
	now := activation{function: entry}
	m.stack = make([]value, entry.slots)
	for {
		in := &now.function.code[now.next]
		now.next++
		if m.steps++; m.steps > m.pause {
			if err := m.poll(); err != nil {
				return m.blame(err, now)
			}
		}
		a, b := *m.word(now.base, in.a), *m.word(now.base, in.b)

		var result value
		var err error
		switch in.op {
		case ir.Move:
			result = a
		case ir.Add:
			result = integer(a.n + b.n)
		case ir.Sub:
			result = integer(a.n - b.n)
		case ir.Mul:
			result = integer(a.n * b.n)
		case ir.Eq:
			result = truth(a == b)
		case ir.Ne:
			result = truth(a != b)
		case ir.Lt:
			result = truth(a.n < b.n)
		case ir.Le:
			result = truth(a.n <= b.n)
		case ir.Gt:
			result = truth(a.n > b.n)
		case ir.Ge:
			result = truth(a.n >= b.n)

		case ir.Load:
			if !a.followable() {
				return m.blame(a.unfollowable(), now)
			}
			result = a.words()[in.n]
		case ir.Store:
			if !a.followable() {
				return m.blame(a.unfollowable(), now)
			}
			a.words()[in.n] = b
			continue
		case ir.CopyWords:
			m.charge(int(in.n) * wordSize)
			if err := copyWords(a, b, in.n); err != nil {
				return m.blame(err, now)
			}
			continue

		case ir.Jump, ir.JumpIf, ir.JumpUnless:
			if in.op == ir.Jump || (in.op == ir.JumpIf) == (a.n != 0) {
				now.next = int(in.n)
			}
			continue
		case ir.Call:
			callee, err := m.enter(m.functions[a.n], in.args, now)
			if err != nil {
				return m.blame(err, now)
			}
			now = callee
			continue
		case ir.Return:
			if len(m.calls) == 0 {
				return nil
			}
			now = m.leave(now)
			in, result = &now.function.code[now.next-1], a // the call is finished only now
		case ir.CallBuiltin:
			var args [3]value
			for i, arg := range in.args {
				args[i] = *m.word(now.base, arg)
			}
			m.allocating = now
			result, err = m.builtin(ir.Builtin(in.n), args[0], args[1], args[2])
		default:
			m.allocating = now
			result, err = m.compute(in, a, b)
		}
		if err != nil {
			return m.blame(err, now)
		}
		*m.word(now.base, in.dst) = result
	}
}

func (m *machine) poll() error {
	if m.steps > m.maxSteps {
		return trapf(ir.OutOfSteps, "the program did not end within the limit of %d steps", m.maxSteps)
	}
	m.pause = min(m.steps+pollInterval, m.maxSteps)
	return cmp.Or(m.ctx.Err(), m.output.Flush())
}

// charge counts the steps for an instruction whose work grows with some bytes.
func (m *machine) charge(bytes int) { m.steps += int64(bytes >> 10) }

func (m *machine) word(base int, at address) *value {
	if at < 0 {
		return &m.statics[^at]
	}
	return &m.stack[base+int(at)]
}

// enter pushes the slots of a new call, with the arguments in the first of them.
func (m *machine) enter(f *function, args []address, caller activation) (activation, error) {
	base := len(m.stack)
	if len(m.calls) >= m.maxCalls || (base+f.slots)*wordSize > m.maxMemory/2 {
		return caller, trapf(ir.StackOverflow, "stack overflow: %d calls are in progress", len(m.calls)+1)
	}
	if base+f.slots > cap(m.stack) {
		m.stack = slices.Grow(m.stack, base+f.slots) // doubling leaves less garbage than append's small steps
	}
	m.stack = m.stack[:base+f.slots]
	for i, arg := range args {
		m.stack[base+i] = *m.word(caller.base, arg)
	}
	m.calls = append(m.calls, caller)
	return activation{function: f, base: base}, nil
}

// leave pops a call, leaving zeros for the next one, and returns its caller.
func (m *machine) leave(callee activation) activation {
	clear(m.stack[callee.base:])
	m.stack = m.stack[:callee.base]
	caller := m.calls[len(m.calls)-1]
	m.calls = m.calls[:len(m.calls)-1]
	return caller
}

// compute does the less common operations that give a result.
func (m *machine) compute(in *instruction, a, b value) (value, error) {
	switch in.op {
	case ir.Neg:
		return integer(-a.n), nil
	case ir.Not:
		return truth(a.n == 0), nil
	case ir.And:
		return integer(a.n & b.n), nil
	case ir.Or:
		return integer(a.n | b.n), nil
	case ir.ToByte:
		return integer(a.n & 0xff), nil
	case ir.Div, ir.Mod:
		if b.n == 0 {
			return value{}, trapf(ir.DivisionByZero, "division by zero")
		}
		if in.op == ir.Mod {
			return integer(a.n % b.n), nil
		}
		return integer(a.n / b.n), nil
	case ir.Pow:
		if b.n < 0 {
			return value{}, trapf(ir.NegativeExponent, "an integer cannot be raised to the negative power %d", b.n)
		}
		return integer(power(a.n, b.n)), nil
	case ir.ToReal:
		return fromReal(float64(a.n)), nil

	case ir.CompareStrings:
		m.charge(min(len(a.text()), len(b.text())))
		return integer(int32(strings.Compare(a.text(), b.text()))), nil
	case ir.ComparePointers:
		return integer(int32(comparePointers(a, b))), nil
	case ir.Displace:
		a.n += b.n
		return a, nil

	case ir.New:
		return m.newBlock(int(in.n))
	case ir.NewArray:
		return m.newArray(a.n, b)
	case ir.Length, ir.Element, ir.Offset:
		return follow(in, a, b)
	case ir.Climb:
		for range in.n {
			a = a.words()[0]
		}
		return a, nil
	case ir.InstanceOf:
		return truth(a.block != nil && descends(m.classOf(a), m.classes[b.block])), nil
	case ir.Cast:
		if want := m.classes[b.block]; a.block != nil && !descends(m.classOf(a), want) {
			return value{}, trapf(ir.BadCast, "%s cannot be cast to %s", m.classOf(a).Name, want.Name)
		}
		return a, nil
	default:
		return computeReal(in.op, a.real(), b.real()), nil
	}
}

func computeReal(op ir.Op, a, b float64) value {
	switch op {
	case ir.FNeg:
		return fromReal(-a)
	case ir.FAdd:
		return fromReal(a + b)
	case ir.FSub:
		return fromReal(a - b)
	case ir.FMul:
		return fromReal(a * b)
	case ir.FDiv:
		return fromReal(a / b)
	case ir.FPow:
		return fromReal(math.Pow(a, b))
	case ir.FEq:
		return truth(a == b)
	case ir.FNe:
		return truth(a != b)
	case ir.FLt:
		return truth(a < b)
	case ir.FLe:
		return truth(a <= b)
	case ir.FGt:
		return truth(a > b)
	case ir.FGe:
		return truth(a >= b)
	default:
		panic("vm: unknown operation")
	}
}

// follow does the operations that look at the block behind a pointer.
func follow(in *instruction, pointer, index value) (value, error) {
	if !pointer.followable() {
		return value{}, pointer.unfollowable()
	}
	length := int32(len(pointer.block.words))
	switch {
	case in.op == ir.Length:
		return integer(length), nil
	case in.op == ir.Offset:
		pointer.word += in.n
	case index.n < 0 || index.n >= length:
		return value{}, trapf(ir.OutOfBounds, "index %d is outside an array of length %d", index.n, length)
	default:
		pointer.word = index.n
	}
	return pointer, nil
}

func copyWords(to, from value, n int32) error {
	switch {
	case !to.followable():
		return to.unfollowable()
	case !from.followable():
		return from.unfollowable()
	}
	copy(to.words()[:n], from.words())
	return nil
}

func (m *machine) classOf(object value) *ir.Record { return m.classes[object.words()[0].block] }

func descends(class, ancestor *ir.Record) bool {
	for class != nil && class != ancestor {
		class = class.Parent
	}
	return class != nil
}
