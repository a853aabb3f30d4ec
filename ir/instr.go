package ir

import (
	"strconv"

	"github.com/ambit/ambit/source"
)

// Instr is one instruction: Dst = A Op B. Each Op says which parts it uses.
type Instr struct {
	Op   Op
	Dst  *Var
	A, B Operand
	// N is an offset, a size, a label or a built-in function.
	N    int
	Args []Operand
	// Record is the layout that New allocates.
	Record *Record
	// At is the source text that a fault is reported at.
	At source.Span
}

// Op is an operation.
type Op uint8

// The operations. Integers are 32 bits wide and wrap. A truth value is the integer 1 or 0.
const (
	Move Op = iota // Dst = A

	Neg    // Dst = -A
	Not    // Dst = 1 if A is 0, else 0
	FNeg   // Dst = -A, a real
	ToReal // Dst = the integer A as a real
	ToByte // Dst = the low eight bits of A
	Length // Dst = the length of the array A

	Add // Dst = A + B, and so on
	Sub
	Mul
	Div
	Mod
	Pow
	And // bit by bit
	Or
	Eq // also tells whether two pointers are the same
	Ne
	Lt
	Le
	Gt
	Ge

	FAdd // the same for reals
	FSub
	FMul
	FDiv
	FPow
	FEq
	FNe
	FLt
	FLe
	FGt
	FGe

	CompareStrings  // Dst = -1, 0 or 1 as A is before, equal to or after B
	ComparePointers // the same for pointers; an integer counts as null displaced by that much
	Displace        // Dst = the pointer A moved by B; it cannot be followed until it is moved back

	New        // Dst = a block of zeros, laid out as Record
	NewArray   // Dst = a block of A words, each holding B
	Element    // Dst = the address of element B of the array A
	Offset     // Dst = the address N words after A
	Load       // Dst = the word N words after A
	Climb      // Dst = the frame record N static links up from A
	Store      // the word N words after A = B
	CopyWords  // the N words at A = the N words at B
	InstanceOf // Dst = whether A is an object of the class with the table B, or of a descendant
	Cast       // Dst = A, which must be null or such an object

	Mark       // the place of label N
	Jump       // go to label N
	JumpIf     // if A is not 0
	JumpUnless // if A is 0
	Call       // Dst = the result of the code A for Args
	CallBuiltin
	Return // A is the result; without one it is zero
)

// Builtin is a function that the machine provides.
type Builtin uint8

// The built-in functions. None of the Print functions adds a line end.
const (
	PrintInt    Builtin = iota // (integer)
	PrintBool                  // (truth value)
	PrintChar                  // (byte)
	PrintReal                  // (real)
	PrintString                // (string)
	Flush                      // ()
	ReadLine                   // () the next line without its end
	ReadInt                    // () the next line's value, or 0
	GetChar                    // () the next byte as a string
	Ord                        // (string) its first byte, or -1
	Chr                        // (byte) a string
	Size                       // (string) its length
	Substring                  // (string, first, length)
	Concat                     // (string, string)
	Exit                       // (status)
)

var builtinNames = [...]string{
	PrintInt: "print_int", PrintBool: "print_bool", PrintChar: "print_char", PrintReal: "print_real",
	PrintString: "print_string", Flush: "flush", ReadLine: "read_line", ReadInt: "read_int", GetChar: "getchar",
	Ord: "ord", Chr: "chr", Size: "size", Substring: "substring", Concat: "concat", Exit: "exit",
}

func (b Builtin) String() string { return builtinNames[b] }

// Label is a place in one function's code.
type Label int

// Operand is what an instruction reads: a *Var, a *Func, a *Table, or an Int, Real, String or Null.
type Operand interface {
	String() string
	operand()
}

// The constants.
type (
	// Int is an integer, a character or a truth value.
	Int int32
	// Real is an IEEE 754 binary64 number.
	Real float64
	// String is a string of bytes.
	String string
	// Null points nowhere.
	Null struct{}
)

// Bool returns 1 for true and 0 for false.
func Bool(b bool) Int {
	if b {
		return 1
	}
	return 0
}

func (i Int) String() string    { return strconv.Itoa(int(i)) }
func (r Real) String() string   { return strconv.FormatFloat(float64(r), 'g', -1, 64) + "f" }
func (s String) String() string { return strconv.Quote(string(s)) }
func (Null) String() string     { return "null" }
func (f *Func) String() string  { return f.Name }
func (t *Table) String() string { return "table " + t.Class.Name }
func (v *Var) String() string   { return v.Name }

func (Int) operand()    {}
func (Real) operand()   {}
func (String) operand() {}
func (Null) operand()   {}
func (*Func) operand()  {}
func (*Table) operand() {}
func (*Var) operand()   {}
