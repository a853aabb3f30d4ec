package cli

import (
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/sema"
)

func defCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "def TARGET [PATH...]",
		GroupID: groupCode,
		Short:   "Find where a symbol is declared",
		Long:    "Find where a symbol is declared." + targetHelp,
		Example: `  ambit def src/Main.java:12:9
  ambit def Order.total`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			workspace, target, err := a.resolveNearby(command.Context(), args[0], args[1:])
			if err != nil {
				return err
			}
			at := target.Declaration()
			declaration := []sema.Occurrence{{Span: at.Span, Role: sema.Def, Symbol: target.Symbol}}
			if target.Assumed {
				declaration[0].Usage = sema.Assumed
			}
			switch format {
			case "tsv":
				a.print(a.stdout.Rows(nil, at.File, declaration))
			case "json":
				a.print(a.stdout.RowsJSON(nil, at.File, declaration))
			default:
				a.print(a.stdout.Definition(nil, target.Symbol))
			}
			a.reportBroken(command.Context(), workspace)
			return nil
		},
	}, &format, "text", "tsv", "json")
}
