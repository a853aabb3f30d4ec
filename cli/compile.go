package cli

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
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
	return a.compileCommand(&cobra.Command{
		Use:     "run FILE",
		Short:   "Run a Decaf, Tiger or Cymbol program",
		Example: "  ambit run queens.tig",
	}, func(ctx context.Context, executable sema.Executable) error {
		outcome, err := executable.Run(ctx, a.stdin, a.stdout.raw)
		if outcome.Fault != nil {
			a.remark(a.stderr.Diagnostics(nil, []diag.Diagnostic{*outcome.Fault}))
		}
		a.status = outcome.Status
		return err
	})
}
