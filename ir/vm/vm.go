// Package vm runs the three-address code of package ir.
//
// It trusts the code to be well typed, and checks only what a type checker cannot: null pointers, indices, casts,
// divisors, and the program's appetite for stack and memory. Calls use a stack of their own, so a program's
// recursion is never Go's.
package vm

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/source"
)

// The default limits.
const (
	// MaxCalls is how many calls can be in progress at once.
	MaxCalls = 2_000_000
	// MaxMemory is how many bytes a program can keep in reach. Its stack can take half as much again.
	MaxMemory = 512 << 20
)

// Config connects a program to the world. Input and Output may be nil, and a zero limit means the default.
type Config struct {
	Input     io.Reader
	Output    io.Writer
	MaxCalls  int
	MaxMemory int
	// MaxSteps is how many instructions can run, by default any number. Each KiB that is allocated, copied or
	// printed counts as one more, so that the limit bounds the time too.
	MaxSteps int64
}

// Fault is the error for a program that went wrong. Its notes are the innermost calls in progress.
type Fault struct{ diag.Diagnostic }

func (f *Fault) Error() string {
	at := f.File.Position(f.Start)
	return fmt.Sprintf("%d:%d: %s", at.Line, at.Column, f.Message)
}

// Run executes a program and returns its exit status. The error is a *Fault if the program is to blame.
func Run(ctx context.Context, program *ir.Program, config Config) (status int, err error) {
	if program.Entry == nil {
		return 1, &Fault{program.NoEntry}
	}
	m := &machine{
		ctx:       ctx,
		program:   program,
		output:    bufio.NewWriter(cmp.Or(config.Output, io.Discard)),
		maxCalls:  cmp.Or(config.MaxCalls, MaxCalls),
		maxMemory: cmp.Or(config.MaxMemory, MaxMemory),
		maxSteps:  cmp.Or(config.MaxSteps, math.MaxInt64),
	}
	if config.Input != nil {
		m.input = bufio.NewReader(config.Input)
	}
	m.allowance = m.maxMemory

	err = m.execute(m.load())
	if code, ok := errors.AsType[exit](err); ok {
		status, err = int(code), nil
	} else if err != nil {
		status = 1
	}
	return status, cmp.Or(err, m.output.Flush())
}

// machine is the state of one run.
type machine struct {
	ctx     context.Context
	program *ir.Program
	input   *bufio.Reader
	output  *bufio.Writer

	functions []*function
	// statics are the globals, then the constants.
	statics []value
	// classes maps each method table to its class.
	classes map[*block]*ir.Record

	// stack holds the slots of all calls in progress, and calls the places that they return to.
	stack    []value
	calls    []activation
	maxCalls int

	heap
	maxMemory int

	// steps counts the work done. When it passes pause, the machine looks at its limit and at the outside world.
	steps, pause, maxSteps int64
}

// exit is the error that ends a program at its own request.
type exit int

func (e exit) Error() string { return fmt.Sprint("exit status ", int(e)) }

// trap is a fault that has no position yet.
type trap struct {
	kind    ir.Fault
	message string
}

func (t *trap) Error() string { return t.message }

func trapf(kind ir.Fault, format string, args ...any) error {
	return &trap{kind, fmt.Sprintf(format, args...)}
}

// blame turns a trap into a Fault at the instruction that now has just executed.
func (m *machine) blame(err error, now activation) error {
	t, ok := errors.AsType[*trap](err)
	if !ok {
		return err
	}
	if m.program.FaultLine != nil {
		if line := m.program.FaultLine(t.kind, t.message); line != "" {
			_ = m.print(line + "\n") // the last flush reports a failure
		}
	}
	at := m.locate(now)
	if at.Span == (source.Span{}) && t.kind == ir.OutOfSteps {
		at.Span = now.function.source.At // most instructions cannot fault, and so have no place
	}
	fault := &Fault{diag.Diagnostic{Location: at, Code: string(t.kind), Message: "run-time fault: " + t.message}}

	const maxNotes = 5
	callee := now.function
	for i := len(m.calls) - 1; i >= 0 && len(fault.Notes) < maxNotes; {
		caller, times := m.calls[i], 0
		for ; i >= 0 && m.calls[i].function == caller.function && m.calls[i].next == caller.next; i-- {
			times++
		}
		note := fmt.Sprintf("in %s, called here", callee.source.Name)
		if times > 1 {
			note += fmt.Sprintf(" %d times", times)
		}
		if at := m.locate(caller); at.Span != (source.Span{}) {
			fault.Note(at, note)
		}
		callee = caller.function
	}
	return fault
}

func (m *machine) locate(a activation) source.Location {
	return source.Location{File: m.program.File, Span: a.function.code[a.next-1].source.At}
}
