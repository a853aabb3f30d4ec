package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/ir/vm"
	"github.com/ambit/ambit/sema"
)

// compileCommand completes a command that lowers one file and, if it has no errors, uses the result.
func (a *app) compileCommand(command *cobra.Command, use func(context.Context, sema.Executable) error) *cobra.Command {
	command.GroupID = groupStages
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, path := command.Context(), args[0]
		workspace, file, err := a.openFile(ctx, path)
		if err != nil {
			return err
		}
		program, err := workspace.Program(path)
		if err != nil {
			return err
		}
		compiler, ok := program.(sema.Compiler)
		if !ok {
			return fmt.Errorf("%s works on the teaching languages, not on %s", command.Name(), workspace.Language(path).Name())
		}
		executable, diagnostics, err := compiler.Compile(ctx, file.Path)
		a.reportDiagnostics(diagnostics)
		if err != nil || diag.HasErrors(diagnostics) {
			return err
		}
		return use(ctx, executable)
	}
	return command
}

func (a *app) printSafely(write func(io.Writer) error) error {
	var text strings.Builder
	err := write(&text)
	a.print([]byte(view.SafeLines(text.String())))
	return err
}

func layoutCommand(a *app) *cobra.Command {
	return a.compileCommand(&cobra.Command{
		Use:     "layout FILE",
		Short:   "Print the frame slots, field offsets and method tables of a program",
		Example: "  ambit layout shapes.decaf",
	}, func(_ context.Context, executable sema.Executable) error {
		return a.printSafely(executable.WriteLayout)
	})
}

func irCommand(a *app) *cobra.Command {
	return a.compileCommand(&cobra.Command{
		Use:     "ir FILE",
		Short:   "Print the three-address code of a program",
		Example: "  ambit ir queens.tig",
	}, func(_ context.Context, executable sema.Executable) error { return a.printSafely(executable.WriteCode) })
}

func runCommand(a *app) *cobra.Command {
	var steps int64
	var mebibytes int
	command := a.compileCommand(&cobra.Command{
		Use:   "run FILE",
		Short: "Run a program",
		Long: `Run a program in a teaching language, with this command's standard input and output.
A program that passes a limit stops with a fault, at the same place on every machine.`,
		Example: `  ambit run queens.tig
  ambit run --max-steps 10000000 --max-memory 64 homework.decaf < input.txt`,
		PreRunE: func(*cobra.Command, []string) error {
			if steps < 0 {
				return errors.New("--max-steps cannot be negative")
			}
			if mebibytes < 1 || mebibytes > maxMebibytes {
				return fmt.Errorf("--max-memory takes from 1 to %d MiB", maxMebibytes)
			}
			return nil
		},
	}, func(ctx context.Context, executable sema.Executable) error {
		if limiter, ok := executable.(sema.Limiter); ok {
			executable = limiter.Limit(sema.Limits{Steps: steps, Memory: mebibytes << 20})
		} else if steps > 0 || mebibytes != vm.MaxMemory>>20 {
			return errors.New("this language's programs cannot be given limits")
		}
		outcome, err := executable.Run(ctx, a.stdin, a.stdout.raw)
		if outcome.Fault != nil {
			a.remark(a.stderr.Diagnostics(nil, []diag.Diagnostic{*outcome.Fault}))
		}
		a.status = outcome.Status
		return err
	})
	command.Flags().Int64Var(&steps, "max-steps", 0, "stop after `N` instructions (default: no limit)")
	command.Flags().IntVar(&mebibytes, "max-memory", vm.MaxMemory>>20, "stop a program that keeps more than `MIB` in reach")
	return command
}

// maxMebibytes keeps the machine's sums of bytes within an int.
const maxMebibytes = min(1<<20, math.MaxInt>>21)
