package sema

import (
	"context"
	"io"

	"github.com/ambit/ambit/diag"
)

// Compiler is a Program whose files can be lowered to three-address code.
type Compiler interface {
	// Compile checks and lowers one file. If the diagnostics hold an error, the Executable is nil.
	Compile(ctx context.Context, path string) (Executable, []diag.Diagnostic, error)
}

// Executable is a program lowered to three-address code.
type Executable interface {
	// WriteLayout prints the frames, objects and method tables; WriteCode prints the instructions.
	WriteLayout(w io.Writer) error
	WriteCode(w io.Writer) error
	// Run executes the code. An error means that it could not be run, or was cancelled.
	Run(ctx context.Context, stdin io.Reader, stdout io.Writer) (Outcome, error)
}

// Outcome is how a run ended.
type Outcome struct {
	// Status is the program's exit status. It is not zero after a fault.
	Status int
	// Fault is the run-time error that stopped the program, or nil.
	Fault *diag.Diagnostic
}

// Limiter is an Executable whose runs can be given limits.
type Limiter interface {
	// Limit returns the same code with other limits. To pass one is a fault.
	Limit(Limits) Executable
}

// Limits bound a run. A zero field leaves the default.
type Limits struct {
	// Steps is the number of instructions.
	Steps int64
	// Memory is the number of bytes that the program can keep in reach.
	Memory int
}
