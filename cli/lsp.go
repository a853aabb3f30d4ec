package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/ambit/ambit/internal/server/lsp"
)

func lspCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:     "lsp",
		GroupID: groupCode,
		Short:   "Serve an editor, with the Language Server Protocol",
		Long: `Serve an editor on standard input and output, with the Language Server Protocol.
The editor starts this command, and names the folders to read.`,
		Example: `  ambit lsp
  ambit lsp --release 17 --classpath 'lib/*'`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			err := lsp.Serve(command.Context(), a.stdin, a.stdout.raw, lsp.Config{Options: a.options, Version: Version()})
			if errors.Is(err, lsp.ErrNoShutdown) {
				a.raise(statusNegative)
				return nil
			}
			return err
		},
	}
	command.Flags().Bool("stdio", true, "use standard input and output, which some editors ask for")
	command.Flags().Int("clientProcessId", 0, "the editor's process `id`, which some editors pass; the server ends when its input does")
	return command
}
