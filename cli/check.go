package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
)

func checkCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "check [PATH...]",
		GroupID: groupCode,
		Short:   "Report the errors that a compiler would",
		Long: `Report the errors that a compiler would, in the files and folders given.

The exit status is 1 if there are errors. It is 2 if there are none but some names could
not be checked, as when a jar is missing.`,
		Example: `  ambit check
  ambit check --release 17 -cp 'lib/*' src
  ambit check --format sarif > ambit.sarif`,
		RunE: func(command *cobra.Command, paths []string) error {
			if format == "course" {
				if len(paths) != 1 {
					return fmt.Errorf("--format course takes one file, not %d", len(paths))
				}
				return a.printCourse(command.Context(), paths[0], sema.StageCheck)
			}
			return a.check(command.Context(), paths, format)
		},
	}, &format, "text", "json", "sarif", "course")
}

// verdict is what check keeps of a file's analysis.
type verdict struct {
	diagnostics []diag.Diagnostic
	unknown     int
}

func (a *app) check(ctx context.Context, paths []string, format string) error {
	workspace, err := a.openSources(ctx, paths)
	if err != nil {
		return err
	}
	digest := func(analysis *sema.Analysis) verdict { return verdict{analysis.Diagnostics, len(analysis.Unknown)} }
	var all []diag.Diagnostic
	var files, unknown int
	counts := map[diag.Severity]int{}
	for file, err := range ambit.Map(ctx, workspace, workspace.Files(), 0, digest) {
		if err != nil {
			a.report(err)
			continue
		}
		files++
		unknown += file.unknown
		for _, d := range file.diagnostics {
			counts[d.Severity]++
		}
		switch format {
		case "text":
			a.print(a.stdout.Diagnostics(nil, file.diagnostics))
		case "json":
			a.print(a.stdout.DiagnosticsJSON(nil, file.diagnostics))
		default:
			all = append(all, file.diagnostics...)
		}
	}

	missing := workspace.Missing(ctx)
	a.reportProblems(missing)
	why := explainUnknown(missing)
	unchecked := view.Count(unknown, "name") + " went unchecked" + why
	switch {
	case counts[diag.Error] > 0:
		a.raise(statusNegative)
		// With nothing missing, the errors themselves explain the unknown names.
		if unknown > 0 && why != "" {
			a.say("%s", unchecked)
		}
	case unknown > 0:
		a.fail(unchecked)
	}
	if format == "sarif" {
		a.print(a.stdout.SARIF(nil, all, a.failures, Version()))
	}
	summary := view.Count(counts[diag.Error], "error")
	if counts[diag.Warning] > 0 {
		summary += " and " + view.Count(counts[diag.Warning], "warning")
	}
	a.say("%s in %s", summary, view.Count(files, "file"))
	return nil
}
