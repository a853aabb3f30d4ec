package vm

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/source"
)

// here is the text that the instruction under test blames; elsewhere is for the rest.
var here, elsewhere = source.Span{Start: 2, End: 3}, source.Span{End: 1}

type build func(p *ir.Program, b *ir.Builder)

func assemble(body build) *ir.Program {
	p := ir.NewProgram(source.New("test", "a\nb"))
	p.Entry = p.NewFunc("main", elsewhere, nil)
	body(p, p.Entry.Build())
	return p
}

func run(t *testing.T, input string, body build) (output string, status int, err error) {
	var out strings.Builder
	status, err = Run(t.Context(), assemble(body), Config{Input: strings.NewReader(input), Output: &out, MaxCalls: 1000, MaxMemory: 1 << 20})
	return out.String(), status, err
}

func call(b *ir.Builder, f ir.Builtin, args ...ir.Operand) ir.Operand {
	return b.CallBuiltin(f, args, here)
}

func expect(t *testing.T, input, want string, body build) {
	t.Helper()
	if got, status, err := run(t, input, body); got != want || status != 0 || err != nil {
		t.Errorf("got %q, status %d, %v; want %q", got, status, err, want)
	}
}

func TestOperations(t *testing.T) {
	nan := ir.Real(math.NaN())
	for _, c := range []struct {
		op    ir.Op
		a, b  ir.Operand
		print ir.Builtin
		want  string
	}{
		{ir.Pow, ir.Int(3), ir.Int(21), ir.PrintInt, "1870418611"},
		{ir.Pow, ir.Int(0), ir.Int(0), ir.PrintInt, "1"},
		{ir.Div, ir.Int(math.MinInt32), ir.Int(-1), ir.PrintInt, "-2147483648"},
		{ir.ToByte, ir.Int(256 + 'a'), nil, ir.PrintChar, "a"},
		{ir.ToReal, ir.Int(-1000000), nil, ir.PrintReal, "-1000000"},
		{ir.FNeg, ir.Real(2.5), nil, ir.PrintReal, "-2.5"},
		{ir.FAdd, ir.Real(0.1), ir.Real(0.2), ir.PrintReal, "0.30000000000000004"},
		{ir.FSub, ir.Real(1), ir.Real(1), ir.PrintReal, "0"},
		{ir.FMul, ir.Real(1e20), ir.Real(100), ir.PrintReal, "1e+22"},
		{ir.FDiv, ir.Real(1), ir.Real(0), ir.PrintReal, "+Inf"},
		{ir.FPow, ir.Real(4), ir.Real(-0.5), ir.PrintReal, "0.5"},
		{ir.FEq, nan, nan, ir.PrintBool, "false"},
		{ir.FNe, nan, nan, ir.PrintBool, "true"},
		{ir.FLt, ir.Real(-1), ir.Real(1), ir.PrintBool, "true"},
		{ir.FLe, ir.Real(1), ir.Real(1), ir.PrintBool, "true"},
		{ir.FGt, ir.Real(1), ir.Real(1), ir.PrintBool, "false"},
		{ir.FGe, ir.Real(1), nan, ir.PrintBool, "false"},
		{ir.CompareStrings, ir.String("\xff"), ir.String("a"), ir.PrintInt, "1"},
		{ir.CompareStrings, ir.Null{}, ir.String(""), ir.PrintInt, "0"},
		{ir.ComparePointers, ir.Null{}, ir.Int(0), ir.PrintInt, "0"},
	} {
		expect(t, "", c.want, func(_ *ir.Program, b *ir.Builder) { call(b, c.print, b.Binary(c.op, c.a, c.b, here)) })
	}
}

func TestStringLibrary(t *testing.T) {
	expect(t, "\xe9", "233 -1 bc\xff3", func(_ *ir.Program, b *ir.Builder) {
		for range 2 {
			call(b, ir.PrintInt, call(b, ir.Ord, call(b, ir.GetChar)))
			call(b, ir.PrintString, ir.String(" "))
		}
		text := call(b, ir.Concat, call(b, ir.Substring, ir.String("abc"), ir.Int(1), ir.Int(2)), call(b, ir.Chr, ir.Int(255)))
		call(b, ir.PrintString, text)
		call(b, ir.PrintInt, call(b, ir.Size, text))
	})
}

func TestExitFlushes(t *testing.T) {
	output, status, err := run(t, "", func(_ *ir.Program, b *ir.Builder) {
		call(b, ir.PrintInt, ir.Int(1))
		call(b, ir.Exit, ir.Int(7))
		call(b, ir.PrintInt, ir.Int(2))
	})
	if output != "1" || status != 7 || err != nil {
		t.Errorf("got %q, status %d, %v", output, status, err)
	}
}

// main has x. middle(y) calls inner, which adds y to x and then calls middle's sibling, which prints x.
func TestStaticLinks(t *testing.T) {
	expect(t, "", "1113", func(p *ir.Program, main *ir.Builder) {
		x := main.Local(ir.Decl{Name: "x", Home: ir.InFrame})
		main.Set(x, ir.Int(10))
		show := p.NewFunc("show", here, p.Entry).Build()
		call(show, ir.PrintInt, show.Get(x))

		middle := p.NewFunc("middle", here, p.Entry).Build()
		y := middle.Params(ir.Decl{Name: "y", Home: ir.InFrame})[0]
		inner := p.NewFunc("inner", here, middle.Func).Build()
		inner.Set(x, inner.Binary(ir.Add, inner.Get(x), inner.Get(y), here))
		inner.Call(show.Func, nil, here)
		middle.Call(inner.Func, nil, here)

		main.Call(middle.Func, []ir.Operand{ir.Int(1)}, here)
		main.Call(middle.Func, []ir.Operand{ir.Int(2)}, here)
	})
}

func TestPointersAndStructs(t *testing.T) {
	expect(t, "", "5 7 0 1", func(p *ir.Program, b *ir.Builder) {
		show := func(x ir.Operand, after string) {
			call(b, ir.PrintInt, x)
			call(b, ir.PrintString, ir.String(after))
		}
		escape := p.NewFunc("escape", here, nil).Build()
		escape.Return(escape.Address(escape.Params(ir.Decl{Name: "n", Home: ir.InCell})[0]))
		first := b.Call(escape.Func, []ir.Operand{ir.Int(5)}, here)
		b.Call(escape.Func, []ir.Operand{ir.Int(6)}, here)
		show(b.Load(b.Binary(ir.Displace, b.Binary(ir.Displace, first, ir.Int(1), here), ir.Int(-1), here), 0, here), " ")

		pair := p.NewRecord("struct", "Pair", here, nil)
		pair.AddField("a", "int", 1)
		second := pair.AddField("b", "int", 1)
		original, copied := p.NewGlobal(ir.Decl{Name: "g", Home: ir.InBlock, Record: pair}), b.Local(ir.Decl{Name: "l", Home: ir.InBlock, Record: pair})
		b.Create(original, here)
		b.Create(copied, here)
		field := b.Offset(b.Address(original), second, here)
		b.Store(field, 0, ir.Int(7), here)
		b.Set(copied, b.Get(original))
		b.Store(field, 0, ir.Int(0), here)
		show(b.Load(b.Get(copied), second, here), " ")
		show(b.Load(b.Get(original), second, here), " ")
		show(b.Binary(ir.ComparePointers, field, b.Address(original), here), "")
	})
}

func TestFaults(t *testing.T) {
	builtin := func(f ir.Builtin, args ...ir.Operand) build {
		return func(_ *ir.Program, b *ir.Builder) { call(b, f, args...) }
	}
	for _, c := range []struct {
		want ir.Fault
		body build
	}{
		{ir.DivisionByZero, func(_ *ir.Program, b *ir.Builder) { b.Binary(ir.Div, ir.Int(1), ir.Int(0), here) }},
		{ir.NegativeExponent, func(_ *ir.Program, b *ir.Builder) { b.Binary(ir.Pow, ir.Int(1), ir.Int(-1), here) }},
		{ir.NullReference, func(_ *ir.Program, b *ir.Builder) { b.Load(ir.Null{}, 0, here) }},
		{ir.NullReference, func(_ *ir.Program, b *ir.Builder) { b.Store(ir.Null{}, 0, ir.Int(1), here) }},
		{ir.NullReference, func(_ *ir.Program, b *ir.Builder) { b.Offset(ir.Null{}, 1, here) }},
		{ir.NullReference, func(_ *ir.Program, b *ir.Builder) {
			b.CopyWords(b.NewArray(ir.Int(1), ir.Int(0), elsewhere), ir.Null{}, 1, here)
		}},
		{ir.StrayPointer, func(_ *ir.Program, b *ir.Builder) {
			b.Load(b.Binary(ir.Displace, b.NewArray(ir.Int(2), ir.Int(0), elsewhere), ir.Int(1), elsewhere), 0, here)
		}},
		{ir.OutOfBounds, func(_ *ir.Program, b *ir.Builder) {
			b.Element(b.NewArray(ir.Int(0), ir.Int(0), elsewhere), ir.Int(0), here)
		}},
		{ir.NegativeLength, func(_ *ir.Program, b *ir.Builder) { b.NewArray(ir.Int(-1), ir.Int(0), here) }},
		{ir.BadArgument, builtin(ir.Chr, ir.Int(256))},
		{ir.BadArgument, builtin(ir.Chr, ir.Int(-1))},
		{ir.BadArgument, builtin(ir.Substring, ir.String("abc"), ir.Int(-1), ir.Int(1))},
		{ir.BadArgument, builtin(ir.Substring, ir.String("abc"), ir.Int(1), ir.Int(-1))},
		{ir.BadArgument, builtin(ir.Substring, ir.String("abc"), ir.Int(1), ir.Int(math.MaxInt32))},
		{ir.StackOverflow, func(p *ir.Program, b *ir.Builder) { b.Call(p.Entry, nil, here) }},
		{ir.OutOfMemory, func(_ *ir.Program, b *ir.Builder) { // a string that doubles for ever
			text, again := b.Temp(), b.NewLabel()
			b.Move(text, ir.String("x"))
			b.Mark(again)
			b.Move(text, call(b, ir.Concat, text, text))
			b.Jump(again)
		}},
		{ir.OutOfMemory, func(p *ir.Program, b *ir.Builder) { // a struct too large to have a size
			huge := p.NewRecord("struct", "Huge", here, nil)
			huge.AddField("a", "", ir.MaxWords)
			huge.AddField("b", "", ir.MaxWords)
			b.New(huge, here)
		}},
	} {
		output, status, err := run(t, "", func(p *ir.Program, b *ir.Builder) {
			b.CallBuiltin(ir.PrintString, []ir.Operand{ir.String(".")}, elsewhere)
			c.body(p, b)
		})
		fault, ok := errors.AsType[*Fault](err)
		if !ok || fault.Code != string(c.want) || fault.Span != here || status == 0 || !strings.HasPrefix(output, ".") {
			t.Errorf("%s: got %.10q, status %d, %v", c.want, output, status, err)
		}
	}
}

func TestFaultListsTheCalls(t *testing.T) {
	_, _, err := run(t, "", func(p *ir.Program, b *ir.Builder) {
		f := p.NewFunc("f", here, nil)
		f.Build().Call(f, nil, here)
		b.Call(f, nil, elsewhere)
	})
	fault, _ := errors.AsType[*Fault](err)
	notes := fault.Notes
	if len(notes) != 2 || notes[0].Message != "in f, called here 999 times" || notes[1].Span != elsewhere {
		t.Errorf("got %+v", notes)
	}
}

func forever(body build) *ir.Program {
	return assemble(func(p *ir.Program, b *ir.Builder) {
		again := b.NewLabel()
		b.Mark(again)
		body(p, b)
		b.Jump(again)
	})
}

func TestCancellationEndsALoop(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Run(ctx, forever(func(*ir.Program, *ir.Builder) {}), Config{Output: io.Discard}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestClosedOutputEndsALoop(t *testing.T) {
	reader, writer := io.Pipe()
	_ = reader.Close()
	program := forever(func(_ *ir.Program, b *ir.Builder) { call(b, ir.PrintInt, ir.Int(1)) })
	if _, err := Run(t.Context(), program, Config{Output: writer}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

// prompted is an input that tells what had been written when it was first read.
type prompted struct {
	output *strings.Builder
	seen   string
}

func (p *prompted) Read([]byte) (int, error) {
	p.seen = p.output.String()
	return 0, io.EOF
}

func TestPromptIsSeenBeforeReading(t *testing.T) {
	input := &prompted{output: new(strings.Builder)}
	program := assemble(func(_ *ir.Program, b *ir.Builder) {
		call(b, ir.PrintString, ir.String("? "))
		call(b, ir.ReadLine)
	})
	if _, err := Run(t.Context(), program, Config{Input: input, Output: input.output}); err != nil || input.seen != "? " {
		t.Errorf("saw %q, %v", input.seen, err)
	}
}
