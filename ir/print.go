package ir

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// Print writes the method tables and the code as text.
func (p *Program) Print(w io.Writer) error {
	out := &paragraphs{Writer: bufio.NewWriter(w)}
	if len(p.Globals) > 0 {
		out.start("globals %s", joinOperands(p.Globals))
	}
	for _, r := range p.Records {
		if r.Table != nil {
			out.start("%s%s", r.Table, extends(r))
			for i, m := range r.Table.Methods {
				out.line("    [%d] %s", i, m.codeName())
			}
		}
	}
	for _, f := range p.Funcs {
		p.printFunc(out, f)
	}
	return out.Flush()
}

func (p *Program) printFunc(out *paragraphs, f *Func) {
	heading := "function"
	if f == p.Entry {
		heading = "entry function"
	}
	out.start("%s %s(%s)", heading, f, joinOperands(f.Vars[:f.Params]))
	read := f.slotsRead()
	for _, in := range f.Code {
		switch {
		case in.Op == Mark:
			out.line("%s", in.action())
		case in.Dst == nil, (in.Op == Call || in.Op == CallBuiltin) && !read[in.Dst.Slot]:
			out.line("    %s", in.action())
		default:
			out.line("    %s = %s", in.Dst, in.action())
		}
	}
	if len(f.Code) == 0 || f.Code[len(f.Code)-1].Op != Return {
		out.line("    return")
	}
}

// slotsRead finds the slots that some instruction reads, so that a call can be shown without an unused result.
func (f *Func) slotsRead() []bool {
	read := make([]bool, len(f.Vars))
	for _, in := range f.Code {
		for _, x := range append([]Operand{in.A, in.B}, in.Args...) {
			if v, ok := x.(*Var); ok && v.Func == f {
				read[v.Slot] = true
			}
		}
	}
	return read
}

var spellings = [...]string{
	Neg: "-", Not: "!", FNeg: "-.", ToReal: "real ", ToByte: "byte ", Length: "length ",
	Add: "+", Sub: "-", Mul: "*", Div: "/", Mod: "%", Pow: "^", And: "&", Or: "|",
	Eq: "==", Ne: "!=", Lt: "<", Le: "<=", Gt: ">", Ge: ">=",
	FAdd: "+.", FSub: "-.", FMul: "*.", FDiv: "/.", FPow: "^.",
	FEq: "==.", FNe: "!=.", FLt: "<.", FLe: "<=.", FGt: ">.", FGe: ">=.",
	CompareStrings: "strcmp", ComparePointers: "ptrcmp", Displace: "ptradd", InstanceOf: "is", Cast: "as",
}

// action returns the text of an instruction without its destination.
func (in Instr) action() string {
	switch in.Op {
	case Move:
		return in.A.String()
	case Neg, Not, FNeg, ToReal, ToByte, Length:
		return spellings[in.Op] + in.A.String()
	case New:
		return "new " + in.Record.Name
	case NewArray:
		return fmt.Sprintf("new array %s of %s", in.A, in.B)
	case Element:
		return fmt.Sprintf("element %s of %s", in.B, in.A)
	case Climb:
		return fmt.Sprintf("climb %d links from %s", in.N, in.A)
	case Offset:
		return fmt.Sprintf("&%s[%d]", in.A, in.N)
	case Load:
		return fmt.Sprintf("%s[%d]", in.A, in.N)
	case Store:
		return fmt.Sprintf("%s[%d] = %s", in.A, in.N, in.B)
	case CopyWords:
		return fmt.Sprintf("%s[0:%d] = %s[0:%[2]d]", in.A, in.N, in.B)
	case Mark:
		return fmt.Sprintf("L%d:", in.N)
	case Jump:
		return fmt.Sprintf("goto L%d", in.N)
	case JumpIf:
		return fmt.Sprintf("if %s goto L%d", in.A, in.N)
	case JumpUnless:
		return fmt.Sprintf("unless %s goto L%d", in.A, in.N)
	case Call:
		return fmt.Sprintf("call %s(%s)", in.A, joinOperands(in.Args))
	case CallBuiltin:
		return fmt.Sprintf("builtin %s(%s)", Builtin(in.N), joinOperands(in.Args))
	case Return:
		if in.A == nil {
			return "return"
		}
		return "return " + in.A.String()
	default:
		return fmt.Sprintf("%s %s %s", in.A, spellings[in.Op], in.B)
	}
}

func (m Method) codeName() string {
	if m.Code == nil {
		return "abstract"
	}
	return m.Code.Name
}

func extends(r *Record) string {
	if r.Parent == nil {
		return ""
	}
	return " extends " + r.Parent.Name
}

func joinOperands[T Operand](operands []T) string {
	names := make([]string, len(operands))
	for i, x := range operands {
		names[i] = x.String()
	}
	return strings.Join(names, ", ")
}

// paragraphs writes groups of lines with an empty line between them. Flush reports any error.
type paragraphs struct {
	*bufio.Writer
	started bool
}

func (p *paragraphs) start(format string, args ...any) {
	if p.started {
		p.line("")
	}
	p.started = true
	p.line(format, args...)
}

func (p *paragraphs) line(format string, args ...any) { _, _ = fmt.Fprintf(p, format+"\n", args...) }
