package cli

import (
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/query"
	"github.com/ambit/ambit/internal/report/view"
)

func implsCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "impls TARGET [PATH...]",
		GroupID: groupCode,
		Short:   "Find all the subtypes of a type, or all that implements a method",
		Long:    "Find all the subtypes of a type, or all that implements a method, lambdas and method\nreferences included." + targetHelp,
		Example: `  ambit impls Shape
  ambit impls Comparator.compare`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			workspace, target, err := a.resolveToSearch(ctx, args[0], args[1:])
			if err != nil {
				return err
			}
			found, err := query.NewIndex(workspace).Implementations(ctx, target)
			if a.refuses(err) {
				return nil
			}
			if format == "json" {
				a.print(a.stdout.ImplementationsJSON(nil, found))
			} else {
				a.print(a.stdout.Implementations(nil, found))
			}
			a.say("%s of %s", view.Count(len(found.Symbols)+len(found.Closures), "implementation"), a.stderr.Mention(target.Symbol))
			a.reportDoubts(ctx, workspace, found.Doubts, view.SameSpelling)
			return nil
		},
	}, &format, "text", "json")
}
