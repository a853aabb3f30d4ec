package cli

import (
	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/server/mcp"
)

func mcpCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "mcp [DIR]",
		GroupID: groupCode,
		Short:   "Serve a coding agent, with the Model Context Protocol",
		Long: `Serve a coding agent on standard input and output, with the Model Context Protocol.
The agent's client starts this command. DIR is the folder to serve, by default the working
directory. Nothing outside it is written.`,
		Example: `  ambit mcp
  ambit mcp --release 17 path/to/project`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			config := mcp.Config{Name: a.tool.name(), Version: Version(), Dir: append(args, ".")[0], Options: a.options}
			return mcp.Serve(command.Context(), a.stdin, a.stdout.raw, config)
		},
	}
}
