package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/edit"
	"github.com/ambit/ambit/internal/report/view"
)

func fixCommand(a *app) *cobra.Command {
	e := &editing{app: a}
	return e.addFlags(&cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Make the fixes that have one right answer",
		Long: `Make the fixes that have one right answer, such as the only import that fits, in the
files and folders given. The errors that are left, and the warnings of unknown names, are
listed, and make the exit status 1.

The change is printed as a diff that 'git apply' takes. Nothing is written without --write.`,
		Example: `  ambit fix --write src/main/java/shop/Cart.java`,
		RunE: func(command *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return e.refuse(e.fix(command.Context(), paths))
		},
	})
}

func (e *editing) fix(ctx context.Context, paths []string) error {
	workspace, err := e.openWhole(ctx, paths)
	if err != nil {
		return err
	}
	change, left, err := edit.Fix(ctx, workspace, slices.DeleteFunc(slices.Clone(workspace.Files()), func(file string) bool {
		return !slices.ContainsFunc(paths, func(path string) bool { return ambit.Holds(path, file) })
	}))
	if err != nil {
		return err
	}
	// The right class may be in what could not be read.
	if e.reportBroken(ctx, workspace); e.status == statusFailed {
		return nil
	}
	if err := e.deliver(ctx, change); err != nil || len(left) == 0 {
		return err
	}
	if e.format == "json" {
		e.print(e.stdout.DiagnosticsJSON(nil, left))
	} else {
		e.remark(e.stderr.Diagnostics(nil, left))
	}
	e.say("%s without one right fix", view.Count(len(left), "problem"))
	e.raise(statusNegative)
	return nil
}
