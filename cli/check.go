package cli

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/ambit/ambit"
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/diag"
	"github.com/ambit/ambit/internal/query/since"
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
  ambit check --since HEAD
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
	command.Flags().StringVar(&c.revision, "since", "", "report only what is new since the Git revision `REV`, wherever that is")
	return command
}

type checkOptions struct {
	format, revision          string
	allowUnknown, listUnknown bool
}

// verdict is what check keeps of a file's analysis.
type verdict struct {
	diagnostics      []diag.Diagnostic
	unknown, assumed int
	// old counts the errors that are left out, since the revision had them.
	old int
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

// verdicts returns those of all the files or, with a revision, of those that the changes since then can affect.
func (a *app) verdicts(ctx context.Context, paths []string, c checkOptions) (*ambit.Workspace, iter.Seq2[verdict, error], error) {
	if c.revision == "" {
		if !c.listUnknown {
			a.beBriefOnAll()
		}
		workspace, err := a.openSources(ctx, paths, bytesIfAll)
		if err != nil {
			return nil, nil, err
		}
		return workspace, ambit.Map(ctx, workspace, workspace.Files(), 0, c.verdictOf), nil
	}
	changes, err := a.openSince(ctx, since.Request{Revision: c.revision, Paths: paths})
	if err != nil {
		return nil, nil, err
	}
	if len(changes.Build) > 0 {
		a.say("%s", a.stderr.BuildChanged(changes.Build))
	}
	files, err := changes.Affected(ctx)
	return changes.After, ambit.Map(ctx, changes.After, files, since.Want(files), func(analysis *sema.Analysis) verdict {
		fresh := *analysis
		fresh.Diagnostics = changes.New(ctx, analysis.Diagnostics)
		v := c.verdictOf(&fresh)
		v.old = countErrors(analysis.Diagnostics) - countErrors(fresh.Diagnostics)
		return v
	}), err
}

func countErrors(list []diag.Diagnostic) int {
	return len(slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool { return d.Severity != diag.Error }))
}

func (a *app) check(ctx context.Context, paths []string, c checkOptions) error {
	workspace, verdicts, err := a.verdicts(ctx, paths, c)
	if err != nil {
		return err
	}
	var all []diag.Diagnostic
	var files, unknown, assumed, old int
	counts := map[diag.Severity]int{}
	for file, err := range verdicts {
		if err != nil {
			a.report(err)
			continue
		}
		files++
		unknown, assumed, old = unknown+file.unknown, assumed+file.assumed, old+file.old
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
	if why := explainUnknown(missing); unknown+assumed > 0 && (why != "" || counts[diag.Error]+old == 0) {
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
	summary += " in " + view.Count(files, "file")
	if c.revision != "" {
		summary += " that the changes since " + view.Safe(c.revision) + " can affect"
	}
	if old > 0 {
		summary += ", besides " + view.Count(old, "older error")
	}
	if len(missing.Warnings) > 0 {
		summary += "; ambit does not check -Xlint:" + strings.Join(missing.Warnings, ",")
	}
	a.say("%s", summary)
	return nil
}
