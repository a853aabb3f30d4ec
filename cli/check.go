package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/report/view"
	"github.com/ambit/ambit/sema"
	"github.com/ambit/ambit/source"
)

func checkCommand(a *app) *cobra.Command {
	var c checkOptions
	command := addFormat(&cobra.Command{
		Use:     "check [PATH...]",
		GroupID: groupCode,
		Short:   "Report the errors that a compiler would",
		Long: `Report the errors that a compiler would, in the files and folders given.

The exit status is 0 if the code is proven valid, 1 if it has errors, and 2 if the job could
not be done. It is 3 if there is no error but some names could not be checked, as when a
jar is missing.

javac's options are accepted too, such as -source, -sourcepath, --module-path and -Xlint.`,
		Example: `  ambit check
  ambit check --allow-unknown
  ambit check --release 17 -cp 'lib/*' src
  ambit check --format sarif > ambit.sarif`,
		RunE: func(command *cobra.Command, paths []string) error {
			if c.format == "course" {
				if len(paths) != 1 {
					return fmt.Errorf("--format course takes one file, not %d", len(paths))
				}
				return a.printCourse(command.Context(), paths[0], sema.StageCheck)
			}
			return a.check(command.Context(), paths, c)
		},
	}, &c.format, "text", "json", "sarif", "course")
	command.Flags().BoolVar(&c.allowUnknown, "allow-unknown", false, "exit with 0, not 3, if there is no error but some names could not be checked")
	command.Flags().BoolVar(&c.listUnknown, "unknown", false, "also list each name that could not be checked")
	return command
}

type checkOptions struct {
	format                    string
	allowUnknown, listUnknown bool
}

// verdict is what check keeps of a file's analysis.
type verdict struct {
	diagnostics      []diag.Diagnostic
	unknown, assumed int
}

func (c checkOptions) verdictOf(analysis *sema.Analysis) verdict {
	v := verdict{diagnostics: analysis.Diagnostics, unknown: len(analysis.Unknown), assumed: len(analysis.Assumed)}
	if c.listUnknown {
		v.diagnostics = withUnknownNames(analysis)
	}
	return v
}

// withUnknownNames returns a file's diagnostics, and one more for each unknown name that has none.
func withUnknownNames(analysis *sema.Analysis) []diag.Diagnostic {
	list, reported := slices.Clone(analysis.Diagnostics), map[source.Pos]bool{}
	for _, d := range list {
		reported[d.Start] = true
	}
	for _, name := range analysis.Unknown {
		if !reported[name.Start] {
			list = append(list, diag.Diagnostic{
				Location: source.Location{File: analysis.File, Span: name}, Severity: diag.Info,
				Code: "unknown.name", Message: analysis.File.Slice(name) + " could not be checked",
			})
		}
	}
	diag.Sort(list)
	return list
}

func (a *app) check(ctx context.Context, paths []string, c checkOptions) error {
	workspace, err := a.openSources(ctx, paths)
	if err != nil {
		return err
	}
	var all []diag.Diagnostic
	var files, unknown, assumed int
	counts := map[diag.Severity]int{}
	for file, err := range ambit.Map(ctx, workspace, workspace.Files(), 0, c.verdictOf) {
		if err != nil {
			a.report(err)
			continue
		}
		files++
		unknown, assumed = unknown+file.unknown, assumed+file.assumed
		for _, d := range file.diagnostics {
			counts[d.Severity]++
		}
		switch c.format {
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
	rest := view.Shortfall{Failures: a.failures}
	// With nothing missing, the errors themselves explain the unknown names.
	if why := explainUnknown(missing); unknown+assumed > 0 && (why != "" || counts[diag.Error] == 0) {
		rest.Unknown, rest.Assumed, rest.Why = unknown, assumed, view.Count(unknown, "name")+" went unchecked"
		if assumed > 0 {
			rest.Why += fmt.Sprintf(", and %d assumed", assumed)
		}
		rest.Why += why
		a.say("%s", rest.Why)
	}
	switch {
	case counts[diag.Error] > 0:
		a.raise(statusNegative)
	case rest.Why != "" && a.status == 0 && !c.allowUnknown:
		a.status = statusUnproven
	}
	switch c.format {
	case "json":
		a.print(a.stdout.ShortfallJSON(nil, rest))
	case "sarif":
		a.print(a.stdout.SARIF(nil, all, rest, Version()))
	}
	summary := view.Count(counts[diag.Error], "error")
	if counts[diag.Warning] > 0 {
		summary += " and " + view.Count(counts[diag.Warning], "warning")
	}
	a.say("%s in %s", summary, view.Count(files, "file"))
	return nil
}
