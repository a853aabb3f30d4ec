package vm

import (
	"context"
	"errors"
	"io"

	"github.com/ambit/ambit/ir"
	"github.com/ambit/ambit/sema"
)

// Executable offers a program to the commands, as a [sema.Executable].
type Executable struct {
	Program *ir.Program
	Limits  sema.Limits
}

// Limit implements [sema.Limiter].
func (e Executable) Limit(limits sema.Limits) sema.Executable { return Executable{e.Program, limits} }

// WriteLayout prints the frames, objects and method tables.
func (e Executable) WriteLayout(w io.Writer) error { return e.Program.PrintLayout(w) }

// WriteCode prints the instructions.
func (e Executable) WriteCode(w io.Writer) error { return e.Program.Print(w) }

// Run executes the program.
func (e Executable) Run(ctx context.Context, stdin io.Reader, stdout io.Writer) (sema.Outcome, error) {
	status, err := Run(ctx, e.Program, Config{Input: stdin, Output: stdout, MaxSteps: e.Limits.Steps, MaxMemory: e.Limits.Memory})
	if fault, ok := errors.AsType[*Fault](err); ok {
		return sema.Outcome{Status: status, Fault: &fault.Diagnostic}, nil
	}
	return sema.Outcome{Status: status}, err
}
