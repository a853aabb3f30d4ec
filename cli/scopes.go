package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit"
	"github.com/ambit/ambit/internal/report/picture"
	"github.com/ambit/ambit/sema"
)

func scopesCommand(a *app) *cobra.Command {
	var at string
	command := a.stageCommand(&cobra.Command{
		Use:   "scopes FILE",
		Short: "Print or draw the scope tree of a file, with its symbols and their types",
		Example: `  ambit scopes Main.java
  ambit scopes --format svg --at 120:9 Main.java > scopes.svg
  ambit scopes --format list nested.cymbol`,
		PreRunE: func(command *cobra.Command, _ []string) error {
			// JSON's scope numbers must agree with the trace, and a course's output is fixed.
			if format := command.Flag("format").Value.String(); at != "" && (format == "json" || format == "course") {
				return fmt.Errorf("--at does not go with --format %s", format)
			}
			return nil
		},
	}, []string{"text", "list", "json", "dot", "svg", "course"}, func(ctx context.Context, path, format string) error {
		analysis, err := a.analyzeFile(ctx, path, sema.WantScopes)
		if err == nil && at != "" {
			analysis, err = narrowed(*analysis, at)
		}
		if err != nil {
			return err
		}
		switch format {
		case "list":
			a.print(a.stdout.ScopeList(nil, analysis))
		case "json":
			a.print(a.stdout.ScopesJSON(nil, analysis))
		case "dot":
			a.print(picture.DOT(nil, analysis))
		case "svg":
			a.print(picture.SVG(nil, analysis))
		default:
			a.print(a.stdout.Scopes(nil, analysis))
		}
		a.reportDiagnostics(analysis.Diagnostics)
		return nil
	})
	command.Flags().StringVar(&at, "at", "", "show only the scopes around `LINE:COLUMN`, and those that they inherit from")
	return command
}

// narrowed returns an analysis with only the scopes around a place, which is written LINE:COLUMN.
func narrowed(analysis sema.Analysis, place string) (*sema.Analysis, error) {
	path, position, ok := ambit.SplitPlace(analysis.File.Path + ":" + place)
	if !ok || path != analysis.File.Path {
		return nil, fmt.Errorf("--at %s: write LINE:COLUMN, such as 12:9", place)
	}
	offset, ok := analysis.File.Offset(position)
	if !ok {
		return nil, fmt.Errorf("--at %s: the file has no such line and column", place)
	}
	analysis.Scope = picture.Narrow(analysis.Scope, offset)
	return &analysis, nil
}
