package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/sema"
)

func scopesCommand(a *app) *cobra.Command {
	return a.stageCommand(&cobra.Command{
		Use:   "scopes FILE",
		Short: "Print the scope tree of a file, with its symbols and their types",
		Example: `  ambit scopes Main.java
  ambit scopes --format list nested.cymbol`,
	}, []string{"text", "list", "json", "course"}, func(ctx context.Context, path, format string) error {
		analysis, err := a.analyzeFile(ctx, path, sema.WantScopes)
		if err != nil {
			return err
		}
		switch format {
		case "list":
			a.print(a.stdout.ScopeList(nil, analysis))
		case "json":
			a.print(a.stdout.ScopesJSON(nil, analysis))
		default:
			a.print(a.stdout.Scopes(nil, analysis))
		}
		a.reportDiagnostics(analysis.Diagnostics)
		return nil
	})
}
