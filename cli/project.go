package cli

import (
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/report/view"
)

func projectCommand(a *app) *cobra.Command {
	var format string
	return addFormat(&cobra.Command{
		Use:     "project [PATH]",
		GroupID: groupCode,
		Short:   "Show the modules, roots, release and jars that were found, and what is missing",
		Example: `  ambit project
  ambit project --format json services/billing`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			ctx := command.Context()
			workspace, err := a.open(ctx, paths)
			if err != nil {
				return err
			}
			projects, err := workspace.Projects(ctx)
			if err != nil {
				return err
			}
			for _, project := range projects {
				if format == "json" {
					a.print(a.stdout.ProjectJSON(nil, project))
				} else {
					a.print(a.stdout.Project(nil, project))
				}
			}
			if len(projects) == 0 {
				a.say("%s, each a program of its own", view.Count(len(workspace.Files()), "file"))
			}
			a.reportBroken(ctx, workspace)
			return nil
		},
	}, &format, "text", "json")
}
