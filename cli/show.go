package cli

import "github.com/spf13/cobra"

func showCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "show TARGET [PATH...]",
		GroupID: groupCode,
		Short:   "Describe a symbol: signature, doc comment, supertypes, direct subtypes and members",
		Long:    "Describe a symbol: its signature, doc comment, supertypes, direct subtypes and members." + targetHelp,
		Example: `  ambit show java.util.Optional
  ambit show --format json src/Main.java:12:9`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			workspace, target, err := a.resolve(ctx, args[0], args[1:])
			if err != nil {
				return err
			}
			subtypes, err := workspace.Subtypes(ctx, target)
			if format == "json" {
				a.print(a.stdout.ShowJSON(nil, target.Symbol, subtypes))
			} else {
				a.print(a.stdout.Show(nil, target.Symbol, subtypes))
			}
			a.reportBroken(ctx, workspace)
			return err
		},
	}, &format, "text", "json")
}
